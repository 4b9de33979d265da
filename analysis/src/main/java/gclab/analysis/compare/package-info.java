/** Tells whether a change helped. Start at {@link gclab.analysis.compare.Comparison}. */
@NullMarked
package gclab.analysis.compare;

import org.jspecify.annotations.NullMarked;
