/**
 * Reads the text of each file line by line, and accounts for every line. Internal to the parser.
 */
@NullMarked
package gclab.parser.read;

import org.jspecify.annotations.NullMarked;
