package gclab.parser.event;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * A whole concurrent collection, from its first step to its last: CMS's initial mark to reset, G1's
 * marking, or a cycle of ZGC or Shenandoah. The pauses within it are also events of their own.
 *
 * @param heap heap use when it began and when it ended, where the JVM logs them for the cycle
 * @param reclaimedBytes what it freed, which exceeds the fall in use when the application allocates
 * @param liveBytes what marking found alive in the generations that it covered. Shenandoah logs
 *     only the mean of its last five markings, and that only in the next cycle.
 * @param metaspaceBytes metaspace in use at its end
 * @param promotedBytes the live data that generational ZGC moved to the old generation
 * @param survivorBytes the live data of generational ZGC's young generation; otherwise, what the
 *     cycle moved
 * @param peakBytes the most heap in use while it ran, from the High column of ZGC's table
 */
public record Cycle(
    SourceRef source,
    long startNanos,
    long durationNanos,
    Scope scope,
    Outcome outcome,
    Cause cause,
    Optional<SpaceChange> heap,
    OptionalLong reclaimedBytes,
    OptionalLong liveBytes,
    OptionalLong metaspaceBytes,
    OptionalLong promotedBytes,
    OptionalLong survivorBytes,
    OptionalLong peakBytes)
    implements GcEvent {
  /** A cycle of a collector that does not log what it promotes. */
  public Cycle(
      SourceRef source,
      long startNanos,
      long durationNanos,
      Scope scope,
      Outcome outcome,
      Cause cause,
      Optional<SpaceChange> heap,
      OptionalLong reclaimedBytes,
      OptionalLong liveBytes,
      OptionalLong metaspaceBytes) {
    this(
        source,
        startNanos,
        durationNanos,
        scope,
        outcome,
        cause,
        heap,
        reclaimedBytes,
        liveBytes,
        metaspaceBytes,
        OptionalLong.empty(),
        OptionalLong.empty(),
        OptionalLong.empty());
  }

  /** A cycle for which only times are known, as under CMS and G1. */
  public Cycle(
      SourceRef source, long startNanos, long durationNanos, Outcome outcome, Cause cause) {
    this(
        source,
        startNanos,
        durationNanos,
        Scope.OLD,
        outcome,
        cause,
        Optional.empty(),
        OptionalLong.empty(),
        OptionalLong.empty(),
        OptionalLong.empty());
  }

  /** What a cycle collects. */
  public enum Scope {
    YOUNG,
    OLD,
    WHOLE_HEAP
  }

  /** How a cycle ended. */
  public enum Outcome {
    COMPLETED,
    /** Overtaken by a full or degenerated collection, or cancelled. */
    ABORTED,
    /** G1 found that marking was no longer needed. */
    UNDONE
  }
}
