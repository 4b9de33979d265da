/**
 * What {@code gclab capture} stores beside a log, and how that joins the run. Internal to gclab.
 */
@NullMarked
package gclab.parser.capture;

import org.jspecify.annotations.NullMarked;
