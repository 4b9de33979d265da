/** The command line, which only wires the other modules together. */
@NullMarked
package gclab.app;

import org.jspecify.annotations.NullMarked;
