/** Puts what lines say together into events, and events into runs. Internal to the parser. */
@NullMarked
package gclab.parser.assemble;

import org.jspecify.annotations.NullMarked;
