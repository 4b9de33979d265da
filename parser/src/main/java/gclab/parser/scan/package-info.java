/** Splits bytes into lines, and lines into a shape and its numbers. Internal to the parser. */
@NullMarked
package gclab.parser.scan;

import org.jspecify.annotations.NullMarked;
