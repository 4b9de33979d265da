/**
 * What an application allocates and keeps alive, free of any collector, and its fit to a log. Sizes
 * are in MB and times in ms.
 */
@NullMarked
package gclab.simulator.workload;

import org.jspecify.annotations.NullMarked;
