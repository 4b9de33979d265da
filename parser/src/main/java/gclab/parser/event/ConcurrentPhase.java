package gclab.parser.event;

/**
 * One step that a collector took beside the application. It is not pause time. Steps within another
 * step are left out, so the phases of one cycle do not overlap.
 */
public record ConcurrentPhase(SourceRef source, long startNanos, long durationNanos, String name)
    implements GcEvent {}
