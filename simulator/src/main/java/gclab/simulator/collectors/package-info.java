/** One model per collector, following HotSpot's policies. Sizes are in MB and times in ms. */
@NullMarked
package gclab.simulator.collectors;

import org.jspecify.annotations.NullMarked;
