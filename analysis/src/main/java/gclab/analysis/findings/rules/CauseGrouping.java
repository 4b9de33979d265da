package gclab.analysis.findings.rules;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Folds symptoms under their first cause, and puts what costs most first. */
record CauseGrouping(Map<FindingId, FindingBuilder> found) {
  /** A heap that is filling up explains most else that a collector does. */
  static final List<FindingId> FULL_HEAP = List.of(FindingId.MEMORY_LEAK, FindingId.HEAP_TOO_SMALL);

  /** What starts young collections before eden is full. */
  static final List<FindingId> UNUSUAL_CAUSES =
      List.of(
          FindingId.PREVENTIVE_GC,
          FindingId.CODE_CACHE_GC,
          FindingId.METASPACE_THRESHOLD_GC,
          FindingId.PERIODIC_GC);

  /** What makes young pauses slow, whatever they have to copy. */
  static final List<FindingId> SLOW_YOUNG =
      List.of(FindingId.SLOW_ROOT_SCANNING, FindingId.TOO_FEW_GC_THREADS);

  private static final List<FindingId> OF_THE_HOST =
      List.of(FindingId.HIGH_SYS_TIME, FindingId.GC_CPU_STARVED);

  /** The share of a symptom's stopped time that its cause must account for. */
  private static final double EXPLAINED = 0.4;

  List<Finding> fold(boolean hasClock) {
    return found.keySet().stream()
        .filter(id -> root(id) == id)
        .map(id -> builder(id).build(id, hasClock, symptoms(id, hasClock)))
        .sorted(CauseGrouping::byImportance)
        .toList();
  }

  private List<Finding> symptoms(FindingId cause, boolean hasClock) {
    return found.keySet().stream()
        .filter(id -> id != cause && root(id) == cause)
        .map(id -> builder(id).build(id, hasClock, List.of()))
        .sorted(CauseGrouping::byImportance)
        .toList();
  }

  private FindingBuilder builder(FindingId id) {
    return Objects.requireNonNull(found.get(id));
  }

  /** Follows the chain of causes to its end. In a cycle, the first in {@link FindingId} wins. */
  private FindingId root(FindingId id) {
    List<FindingId> path = new ArrayList<>();
    FindingId at = id;
    while (!path.contains(at)) {
      path.add(at);
      at = cause(at);
    }
    return Collections.min(path.subList(path.indexOf(at), path.size()));
  }

  /** The finding itself if none explains it. */
  private FindingId cause(FindingId id) {
    return builder(id).causes().stream()
        .filter(it -> found.containsKey(it) && builder(it).canBeCause() && accountsFor(it, id))
        .findFirst()
        .orElse(id);
  }

  /**
   * The host, or the cause of mere stopped time, must account for much of that time, or for the
   * longest pause if that is an outage.
   */
  private boolean accountsFor(FindingId causeId, FindingId id) {
    FindingBuilder cause = builder(causeId);
    FindingBuilder symptom = builder(id);
    boolean byTime =
        (isMeasure(id) && !FULL_HEAP.contains(causeId)) || OF_THE_HOST.contains(causeId);
    return !byTime
        || cause.stoppedNanos() >= EXPLAINED * symptom.stoppedNanos()
        || (id == FindingId.LONG_PAUSE
            && symptom.isCritical()
            && cause.longestNanos() >= symptom.longestNanos());
  }

  /** These only measure stopped time, which other findings may explain. */
  private static boolean isMeasure(FindingId id) {
    return id == FindingId.LONG_PAUSE || id == FindingId.HIGH_GC_OVERHEAD;
  }

  /** A heap of regions has less room for new objects as it fills; a fixed eden does not. */
  static List<FindingId> behindSmallYoung(RuleContext context) {
    return HeapLimits.hasRegions(context.jvm()) ? FULL_HEAP : List.of();
  }

  private static int byImportance(Finding one, Finding other) {
    int severity = other.severity().compareTo(one.severity());
    return severity != 0 ? severity : Long.compare(weight(other), weight(one));
  }

  /** The most stopped time of it or any symptom. An outage, past or coming, outweighs any pause. */
  private static long weight(Finding finding) {
    if (finding.severity().isAlarm() && finding.id().endsTheJvm()) {
      // Why a JVM hung says more than that it did.
      return Long.MAX_VALUE - (finding.id() == FindingId.UNFINISHED_COLLECTION ? 1 : 0);
    }
    // A finding that explains stopped time ranks above one that only measures it.
    long nanos = finding.stoppedNanos().orElse(0) / (isMeasure(finding.id()) ? 2 : 1);
    // A failure's time comes in lumps, so it hurts more than its sum says.
    nanos *= finding.severity().isAlarm() && finding.id().isFailure() ? 4 : 1;
    for (Finding symptom : finding.symptoms()) {
      nanos = Math.max(nanos, weight(symptom));
    }
    return nanos;
  }

  /** What may lie behind the trigger that cost most among these full collections. */
  static List<FindingId> behindFulls(RuleContext context, PauseSet fulls) {
    Map<FullTrigger, Long> nanos = new EnumMap<>(Map.of(FullTrigger.ALLOCATION, 0L));
    fulls.forEach(
        it -> nanos.merge(FullTrigger.of(it, context.jvm()), it.durationNanos(), Long::sum));
    return switch (Collections.max(nanos.entrySet(), Map.Entry.comparingByValue()).getKey()) {
      case ALLOCATION ->
          List.of(
              FindingId.MEMORY_LEAK,
              FindingId.HEAP_TOO_SMALL,
              FindingId.GC_THRASHING,
              FindingId.FULL_GC,
              FindingId.ALLOCATION_STALL,
              FindingId.TOO_FEW_GC_THREADS,
              FindingId.WRONG_COLLECTOR,
              FindingId.PROMOTION_FAILED,
              FindingId.HEAP_RESIZING,
              FindingId.PREMATURE_PROMOTION);
      case EXPLICIT, UNKNOWN -> List.of(FindingId.EXPLICIT_GC);
      case DIAGNOSTIC -> List.of(FindingId.DIAGNOSTIC_GC);
      case METADATA -> List.of(FindingId.METASPACE_THRESHOLD_GC);
      case CODE_CACHE -> List.of(FindingId.CODE_CACHE_GC);
      case PERIODIC -> List.of(FindingId.PERIODIC_GC);
      case OTHER -> List.of();
    };
  }
}
