/** Says what happened in a run, and what is wrong. */
@NullMarked
package gclab.analysis;

import org.jspecify.annotations.NullMarked;
