/** How long a collector takes for a given amount of work. Sizes are in MB and times in ms. */
@NullMarked
package gclab.simulator.cost;

import org.jspecify.annotations.NullMarked;
