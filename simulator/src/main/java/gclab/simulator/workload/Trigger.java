package gclab.simulator.workload;

import gclab.parser.event.Cause;

/**
 * A collection that something other than a full heap asked for.
 *
 * @param atMb its place on the clock of allocation
 * @param metaspaceMb for a metadata threshold, the metaspace in use when it was crossed
 */
public record Trigger(double atMb, Cause cause, double metaspaceMb) {}
