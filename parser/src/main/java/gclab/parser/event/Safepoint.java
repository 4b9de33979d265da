package gclab.parser.event;

import java.util.OptionalLong;

/**
 * A stop of all application threads. It contains any GC pauses within it, so never add the two.
 *
 * @param durationNanos the whole stop, reaching the safepoint included
 * @param operation the VM operation; empty when the log does not name it
 */
public record Safepoint(
    SourceRef source,
    long startNanos,
    long durationNanos,
    OptionalLong reachingNanos,
    String operation)
    implements GcEvent {}
