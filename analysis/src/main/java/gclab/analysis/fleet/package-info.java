/** Compares the runs of a service. Start at {@link gclab.analysis.fleet.Fleet}. */
@NullMarked
package gclab.analysis.fleet;

import org.jspecify.annotations.NullMarked;
