/** Searches for flags with the simulator. Start at {@link gclab.simulator.tune.Tuner}. */
@NullMarked
package gclab.simulator.tune;

import org.jspecify.annotations.NullMarked;
