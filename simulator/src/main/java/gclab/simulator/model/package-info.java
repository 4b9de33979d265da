/** Joins workload, costs and collectors into predictions with ranges and reasons. */
@NullMarked
package gclab.simulator.model;

import org.jspecify.annotations.NullMarked;
