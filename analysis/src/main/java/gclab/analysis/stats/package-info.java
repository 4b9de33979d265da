/** The figures of a real or simulated run. Start at {@link gclab.analysis.stats.Statistics}. */
@NullMarked
package gclab.analysis.stats;

import org.jspecify.annotations.NullMarked;
