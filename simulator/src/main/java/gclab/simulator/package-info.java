/** Predicts what other flags would do to a logged workload. */
@NullMarked
package gclab.simulator;

import org.jspecify.annotations.NullMarked;
