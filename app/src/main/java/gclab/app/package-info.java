/** The command line and the web server, which only wire the other modules together. */
@NullMarked
package gclab.app;

import org.jspecify.annotations.NullMarked;
