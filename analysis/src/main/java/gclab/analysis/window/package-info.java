/** Chooses part of a log: a window of time, or one run. */
@NullMarked
package gclab.analysis.window;

import org.jspecify.annotations.NullMarked;
