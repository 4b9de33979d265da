/** Conditions that fail a pipeline. Start at {@link gclab.analysis.gate.Condition}. */
@NullMarked
package gclab.analysis.gate;

import org.jspecify.annotations.NullMarked;
