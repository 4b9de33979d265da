package gclab.analysis.findings.rules;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.LeakTrend;
import gclab.analysis.findings.Unchecked;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.Statistics;
import gclab.parser.InputSummary;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs every rule on a run, and orders what they find into a diagnosis. Rules run in any order:
 * what one needs of another is worked out once here, and handed to it as an argument.
 */
public final class Diagnostician {
  /** These can be cleared without the log of collections; no other rule can. */
  private static final Set<FindingId> NEED_NO_COLLECTIONS =
      EnumSet.of(
          FindingId.LONG_PAUSE,
          FindingId.HIGH_GC_OVERHEAD,
          FindingId.SAFEPOINT_STALL,
          FindingId.MEMORY_OVERCOMMIT,
          FindingId.RISKY_FLAGS,
          FindingId.INCOMPLETE_LOG);

  private final Subject subject;
  private final Optional<Pause> ending;
  private final Optional<Exhaustion> exhaustion;
  private final Optional<LeakTrend> trend;
  private final Ruling leak;
  private final Ruling tooSmall;

  private Diagnostician(Subject subject, Optional<Pause> ending) {
    this.subject = subject;
    this.ending = ending;
    exhaustion = Exhaustion.of(subject);
    MemoryLeak rise = MemoryLeak.of(subject, exhaustion);
    trend = rise.trend();
    leak = rise.check();
    tooSmall = HeapTooSmall.check(subject, exhaustion, leak);
  }

  /** Takes the flags that the user says the JVM had, and the longest pause that they accept. */
  public static Diagnosis diagnose(
      Run run,
      Statistics statistics,
      InputSummary input,
      FlagLine currentFlags,
      Optional<Duration> pauseGoal) {
    Optional<Pause> ending = UnfinishedCollection.endOf(run);
    Optional<Run> longer =
        ending
            .filter(UnfinishedCollection::isTelling)
            .map(last -> UnfinishedCollection.including(run, last));
    Subject subject =
        Subject.of(
            longer.orElse(run),
            longer.map(Statistics::of).orElse(statistics),
            input,
            currentFlags,
            pauseGoal);
    return new Diagnostician(subject, ending).diagnose();
  }

  private Diagnosis diagnose() {

    Map<FindingId, Draft> found = new EnumMap<>(FindingId.class);
    List<Unchecked> unchecked = new ArrayList<>();
    boolean blind = subject.hidesPauses() && subject.run().cycles().isEmpty();
    Set<FindingId> notApplicable = EnumSet.noneOf(FindingId.class);
    for (FindingId id : FindingId.values()) {
      Ruling outcome = check(id);
      if (blind && outcome == Ruling.Quiet.CLEAR && !NEED_NO_COLLECTIONS.contains(id)) {
        outcome = Lack.PAUSES.in(subject);
      }
      if (outcome instanceof Draft draft) {
        CodeEvidence.add(subject, id, draft);
        found.put(id, draft);
      } else if (outcome instanceof Ruling.Missing missing) {
        unchecked.add(new Unchecked(id, missing.reason(), missing.needs()));
      } else if (outcome == Ruling.Quiet.NOT_APPLICABLE) {
        notApplicable.add(id);
      }
    }
    List<Finding> findings =
        Reconciliation.of(subject.target(), Stories.fold(found, subject.hasClock()));
    return new Diagnosis(
        Verdicts.of(subject, findings, trend, ending), findings, unchecked, notApplicable, trend);
  }

  private Ruling check(FindingId id) {
    return switch (id) {
      case OUT_OF_MEMORY -> OutOfMemory.check(subject, exhaustion);
      case GC_THRASHING -> GcThrashing.check(subject);
      case UNFINISHED_COLLECTION -> UnfinishedCollection.check(subject, ending);
      case MEMORY_LEAK -> leak;
      case HEAP_TOO_SMALL -> tooSmall;
      case HEAP_OVERSIZED -> HeapOversized.check(subject, exhaustion, leak);
      case LONG_PAUSE -> LongPause.check(subject);
      case HIGH_GC_OVERHEAD -> HighGcOverhead.check(subject);
      case FULL_GC -> FullGc.check(subject);
      case EVACUATION_FAILURE -> EvacuationFailure.check(subject);
      case CONCURRENT_MODE_FAILURE -> ConcurrentModeFailure.check(subject);
      case PROMOTION_FAILED -> PromotionFailed.check(subject);
      case PREMATURE_PROMOTION -> PrematurePromotion.check(subject, leak, tooSmall);
      case YOUNG_PAUSE_CREEP -> YoungPauseCreep.check(subject);
      case CODE_CACHE_GC -> CodeCacheGc.check(subject);
      case PREVENTIVE_GC -> PreventiveGc.check(subject);
      case PERIODIC_GC -> PeriodicGc.check(subject);
      case FREQUENT_YOUNG_GC -> FrequentYoungGc.check(subject);
      case HUMONGOUS_ALLOCATION -> HumongousAllocation.check(subject);
      case ALLOCATION_STALL -> AllocationStall.check(subject);
      case OLD_CYCLE_CHURN -> OldCycleChurn.check(subject);
      case EXPLICIT_GC -> ExplicitGc.check(subject);
      case DIAGNOSTIC_GC -> DiagnosticGc.check(subject);
      case METASPACE_THRESHOLD_GC -> MetaspaceThresholdGc.check(subject);
      case METASPACE_LEAK -> MetaspaceLeak.check(subject, exhaustion);
      case GC_CPU_STARVED -> HostEvidence.throttling(subject, GcCpuStarved.check(subject));
      case TOO_FEW_GC_THREADS -> TooFewGcThreads.check(subject);
      case SLOW_ROOT_SCANNING -> SlowRootScanning.check(subject);
      case HIGH_SYS_TIME -> HighSysTime.check(subject);
      case SAFEPOINT_STALL -> SafepointStall.check(subject);
      case SLOW_REFERENCE_PROCESSING -> SlowReferenceProcessing.check(subject);
      case LONG_REMARK -> LongRemark.check(subject);
      case WRONG_COLLECTOR -> WrongCollector.check(subject);
      case GENERATION_MISFIT -> GenerationMisfit.check(subject);
      case HEAP_RESIZING -> HeapResizing.check(subject);
      case GC_LOCKER -> GcLocker.check(subject);
      case MEMORY_OVERCOMMIT -> MemoryOvercommit.check(subject);
      case RISKY_FLAGS -> RiskyFlags.check(subject);
      case INCOMPLETE_LOG -> IncompleteLog.check(subject, ending);
    };
  }
}
