package gclab.analysis.findings.rules;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Unchecked;
import gclab.analysis.findings.Verdict;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.Statistics;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs the rules in the order of {@link FindingId}, and turns their results into a diagnosis. */
public final class RuleEngine {
  /** These can be cleared without the log of collections; no other rule can. */
  private static final Set<FindingId> NEED_NO_COLLECTIONS =
      EnumSet.of(
          FindingId.LONG_PAUSE,
          FindingId.HIGH_GC_OVERHEAD,
          FindingId.SAFEPOINT_STALL,
          FindingId.MEMORY_OVERCOMMIT,
          FindingId.RISKY_FLAGS,
          FindingId.INCOMPLETE_LOG);

  private RuleEngine() {}

  /** Takes the flags that the user says the JVM had, and the longest pause that they accept. */
  public static Diagnosis diagnose(
      Run run, Statistics statistics, InputSummary input, FlagLine flags, Optional<Duration> goal) {
    var context = new RuleContext(run, statistics, input, flags, goal);
    var leak = new MemoryLeak(context);
    boolean blind = context.hidesPauses() && run.cycles().isEmpty();

    Map<FindingId, FindingBuilder> found = new EnumMap<>(FindingId.class);
    List<Unchecked> unchecked = new ArrayList<>();
    Set<FindingId> notApplicable = EnumSet.noneOf(FindingId.class);
    for (FindingId id : FindingId.values()) {
      RuleResult result =
          canOccur(id, context) ? check(id, context, leak, found) : RuleResult.NOT_APPLICABLE;
      if (result instanceof FindingBuilder finding) {
        new CodeEvidence(context).add(id, finding);
        found.put(id, finding);
      } else if (result instanceof Missing missing) {
        unchecked.add(missing.unchecked(id, context));
      } else if (result == RuleResult.NoFinding.NOT_APPLICABLE) {
        notApplicable.add(id);
      } else if (blind && !NEED_NO_COLLECTIONS.contains(id)) {
        unchecked.add(Missing.PAUSES.unchecked(id, context));
      }
    }
    List<Finding> findings =
        RemedyFlags.of(context.target, new CauseGrouping(found).fold(context.hasClock()));
    Verdict verdict = new Verdicts(context).of(findings, leak.trend);
    return new Diagnosis(verdict, findings, unchecked, notApplicable, leak.trend);
  }

  /** Whether this collector can have the finding at all. Its rule may exclude more cases. */
  private static boolean canOccur(FindingId id, RuleContext context) {
    return switch (id) {
      case MEMORY_LEAK, METASPACE_LEAK, HEAP_TOO_SMALL, HEAP_OVERSIZED ->
          !context.uses(Collector.EPSILON);
      case FREQUENT_YOUNG_GC,
          YOUNG_PAUSE_CREEP,
          PREMATURE_PROMOTION,
          GENERATION_MISFIT,
          HEAP_RESIZING,
          SLOW_REFERENCE_PROCESSING ->
          !context.isPauseless();
      case HUMONGOUS_ALLOCATION, SLOW_ROOT_SCANNING -> context.uses(Collector.G1);
      case ALLOCATION_STALL -> context.uses(Collector.ZGC) || context.uses(Collector.SHENANDOAH);
      case LONG_REMARK -> context.marksOldGeneration();
      case OLD_CYCLE_CHURN -> context.marksOldGeneration() || context.uses(Collector.ZGC);
      case PERIODIC_GC -> !context.collectorKnown() || HeapLimits.hasRegions(context.jvm());
      default -> true;
    };
  }

  private static RuleResult check(
      FindingId id, RuleContext context, MemoryLeak leak, Map<FindingId, FindingBuilder> earlier) {
    boolean heapIsFull =
        CauseGrouping.FULL_HEAP.stream()
            .map(earlier::get)
            .anyMatch(it -> it != null && it.isAlarm());
    return switch (id) {
      case OUT_OF_MEMORY -> new OutOfMemory(context).check();
      case GC_THRASHING -> new GcThrashing(context).check();
      case UNFINISHED_COLLECTION -> new UnfinishedCollection(context).check();
      case MEMORY_LEAK -> leak.check();
      case HEAP_TOO_SMALL -> heapIsFull ? RuleResult.CLEAR : new HeapTooSmall(context).check();
      case HEAP_OVERSIZED ->
          earlier.containsKey(FindingId.MEMORY_LEAK)
              ? RuleResult.CLEAR
              : new HeapOversized(context).check();
      case LONG_PAUSE -> new LongPause(context).check();
      case HIGH_GC_OVERHEAD -> new HighGcOverhead(context).check();
      case FULL_GC -> new FullGc(context).check();
      case EVACUATION_FAILURE -> new EvacuationFailure(context).check();
      case CONCURRENT_MODE_FAILURE -> new ConcurrentModeFailure(context).check();
      case PROMOTION_FAILED -> new PromotionFailed(context).check();
      case PREMATURE_PROMOTION -> new PrematurePromotion(context).check(heapIsFull);
      case YOUNG_PAUSE_CREEP -> new YoungPauseCreep(context).check();
      case CODE_CACHE_GC -> new UnusualCauses(context).codeCache();
      case PREVENTIVE_GC -> new UnusualCauses(context).preventive();
      case PERIODIC_GC -> new UnusualCauses(context).periodic();
      case FREQUENT_YOUNG_GC -> new FrequentYoungGc(context).check();
      case HUMONGOUS_ALLOCATION -> new HumongousAllocation(context).check();
      case ALLOCATION_STALL -> new AllocationStall(context).check();
      case OLD_CYCLE_CHURN -> new OldCycleChurn(context).check();
      case EXPLICIT_GC -> new ExplicitGc(context).check();
      case DIAGNOSTIC_GC -> new DiagnosticGc(context).check();
      case METASPACE_THRESHOLD_GC -> new Metaspace(context).thresholdGc();
      case METASPACE_LEAK -> new Metaspace(context).leak();
      case GC_CPU_STARVED -> new GcCpuStarved(context).check();
      case TOO_FEW_GC_THREADS -> new TooFewGcThreads(context).check(earlier);
      case SLOW_ROOT_SCANNING -> new SlowRootScanning(context).check();
      case HIGH_SYS_TIME -> new HighSysTime(context).check();
      case SAFEPOINT_STALL -> new SafepointStall(context).check();
      case SLOW_REFERENCE_PROCESSING -> new SlowReferenceProcessing(context).check();
      case LONG_REMARK -> new LongRemark(context).check();
      case WRONG_COLLECTOR -> new WrongCollector(context).check();
      case GENERATION_MISFIT -> new GenerationMisfit(context).check();
      case HEAP_RESIZING -> new HeapResizing(context).check();
      case GC_LOCKER -> new GcLocker(context).check();
      case MEMORY_OVERCOMMIT -> new MemoryOvercommit(context).check();
      case RISKY_FLAGS -> new RiskyFlags(context).check();
      case INCOMPLETE_LOG -> new IncompleteLog(context).check();
    };
  }
}
