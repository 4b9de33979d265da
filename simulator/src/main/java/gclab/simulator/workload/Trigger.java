package gclab.simulator.workload;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import java.util.function.Predicate;

/**
 * A collection that something other than a full heap asks for.
 *
 * @param at its position in the load
 * @param heededBy the JVMs in which it happens
 * @param quiet whether it comes between two jobs, when no work in progress is alive
 * @param awaited whether all work waits until it is over, even if it is concurrent
 */
public record Trigger(
    double at, Cause cause, Predicate<ResolvedJvm> heededBy, boolean quiet, boolean awaited) {
  public Trigger(double at, Cause cause, Predicate<ResolvedJvm> heededBy) {
    this(at, cause, heededBy, false, false);
  }
}
