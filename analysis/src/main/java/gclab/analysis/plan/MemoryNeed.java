package gclab.analysis.plan;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.SpaceUse;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import java.util.Optional;
import java.util.Set;

/**
 * What one run shows of the heap that its JVM needs.
 *
 * @param heapBytes the stated maximum, or else the most that was committed; zero if neither is
 *     known
 * @param liveBytes the peak of the live set if {@code seen}; otherwise the most that any collection
 *     left
 * @param seen whether an old collection showed the live set in the later half of the run
 * @param rising whether what collections leave rose all through the log of a JVM that runs on
 * @param isShort whether the heap was too tight to work in, for however short a time
 */
public record MemoryNeed(
    long heapBytes,
    long committedBytes,
    long liveBytes,
    boolean seen,
    boolean rising,
    boolean isShort) {
  private static final Set<FindingId> FULL_HEAP =
      Set.of(
          FindingId.OUT_OF_MEMORY,
          FindingId.GC_THRASHING,
          FindingId.MEMORY_LEAK,
          FindingId.HEAP_TOO_SMALL);

  /** No heap works with less over the live set. */
  private static final double LEAST_HEADROOM = 1.25;

  /** Over a live set that was seen, which leaves room for young objects and for marking. */
  private static final double HEADROOM_OVER_SEEN = 2;

  /** Over a peak that still holds old garbage. */
  private static final double HEADROOM_OVER_BOUND = 1.5;

  public static MemoryNeed of(Run run, Statistics statistics, Diagnosis diagnosis) {
    Optional<SpaceUse> heap = statistics.space(Space.HEAP);
    long committed = heap.map(use -> use.maxCapacityBytes().orElse(0)).orElse(0L);
    long middle =
        run.pauses().isEmpty() ? 0 : run.pauses().get(run.pauses().size() / 2).startNanos();
    boolean seen =
        statistics.liveSet().stream()
            .flatMap(live -> live.floors().stream())
            .anyMatch(
                floor ->
                    floor.atNanos() >= middle
                        && !(floor.event() instanceof Pause pause
                            && pause.cause().type() == Cause.Type.EXPLICIT));
    long live =
        Math.max(
            statistics.liveSet().map(LiveSet::peakBytes).orElse(0L),
            seen ? 0 : heap.map(SpaceUse::peakAfterBytes).orElse(0L));
    boolean isShort = diagnosis.all().stream().anyMatch(MemoryNeed::meansShortHeap);
    boolean rising = !run.hasExit() && SteadyState.rises(run);
    long heapBytes = run.jvm().maxHeapBytes().orElse(committed);
    return new MemoryNeed(heapBytes, committed, live, seen, rising, isShort);
  }

  private static boolean meansShortHeap(Finding finding) {
    // Overhead's remedy is more heap where full collections take the time, with no other cause.
    boolean fillsUp =
        wantsHeap(finding) && finding.remedy().changesFlags() && finding.stoppedNanos().isPresent();
    return finding.id() == FindingId.HIGH_GC_OVERHEAD
        ? fillsUp || finding.severity() == Severity.CRITICAL
        : meansFullHeap(finding) || (finding.severity().isAlarm() && finding.id().isFailure());
  }

  /** Whether live data fills the heap, under any collector. Full metaspace has a setting. */
  public static boolean meansFullHeap(Finding finding) {
    return finding.severity().isAlarm()
        && FULL_HEAP.contains(finding.id())
        && finding.remedy().kind() != Remedy.Kind.SETTING;
  }

  /** Whether a leak or a runaway request filled the heap, which a larger one would not cure. */
  public static boolean fillsAnyHeap(Finding finding) {
    return meansFullHeap(finding) && finding.remedy().kind() == Remedy.Kind.INVESTIGATION;
  }

  /** Whether more heap cures it, though the logged host may have no room for that. */
  public static boolean wantsHeap(Finding finding) {
    return finding.remedy().intents().stream().anyMatch(Intent.HeapAbove.class::isInstance);
  }

  /** Under traffic that keeps so many times as much alive. */
  public MemoryNeed grown(double factor) {
    long heap = (long) (factor * heapBytes);
    return new MemoryNeed(heap, committedBytes, (long) (factor * liveBytes), seen, rising, isShort);
  }

  /** The least heap to choose freely. What keeps piling up may all be alive, and go on growing. */
  public long comfortableBytes() {
    return atMostToday(seen || rising ? HEADROOM_OVER_SEEN : HEADROOM_OVER_BOUND);
  }

  /** The least heap to accept where a limit leaves no choice. */
  public long leastBytes() {
    return atMostToday(LEAST_HEADROOM);
  }

  /** The least heap for a move to concurrent compaction, which allocates while it collects. */
  public long newcomerBytes() {
    return liveBytes + (long) ((seen ? HEADROOM_OVER_SEEN : 1) * liveBytes);
  }

  /** The least size for an old generation that cannot borrow from the young. */
  public long oldGenerationBytes(boolean shrinks) {
    return (long) ((seen || shrinks ? HEADROOM_OVER_BOUND : LEAST_HEADROOM) * liveBytes);
  }

  private long atMostToday(double headroom) {
    return isShort || liveBytes == 0
        ? heapBytes
        : Math.min(heapBytes, (long) (headroom * liveBytes));
  }
}
