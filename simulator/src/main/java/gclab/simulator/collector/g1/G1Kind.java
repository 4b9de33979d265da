package gclab.simulator.collector.g1;

import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.PolicyCorrection;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A heap of regions, collected a few at a time towards a pause goal. */
public final class G1Kind extends CollectorKind {
  static final PolicyCorrection PAUSE_GOAL =
      new PolicyCorrection(
          1, "The logged young sizes fit a pause goal that is %s times the nominal one.");
  static final PolicyCorrection CLUMPS =
      new PolicyCorrection(1, "Old regions emptied as if they held %s times the usual clumps.");
  static final PolicyCorrection MARKING_THRESHOLD =
      new PolicyCorrection(1, "Marking began at %s times the occupancy that its rule gives.");
  static final PolicyCorrection PINNING =
      new PolicyCorrection(1, "Failed pauses left %s times the usual regions in place.");
  static final PolicyCorrection GROWTH_GOAL =
      new PolicyCorrection(
          1, "The heap grew as if pauses were allowed %s times their nominal share of the time.");

  private static final String FLAGS =
      """
          TargetSurvivorRatio MaxGCPauseMillis GCTimeRatio ExplicitGCInvokesConcurrent
          InitiatingHeapOccupancyPercent G1UseAdaptiveIHOP G1ReservePercent G1HeapWastePercent
          G1MixedGCLiveThresholdPercent G1MixedGCCountTarget G1OldCSetRegionThresholdPercent
          G1ExpandByPercentOfAvailable G1UsePreventiveGC G1PeriodicGCInterval MinHeapFreeRatio
          MaxHeapFreeRatio""";

  public G1Kind() {
    super(Collector.G1, true, FLAGS, G1Extractor::new, G1Model::new);
  }

  @Override
  public Inference inference(Run run, FlagLine known, Machine machine) {
    return new G1Inference(run, known, machine);
  }

  @Override
  public List<List<Guess>> guesses(Observation observation) {
    double[] shares =
        observation.intervals().stream()
            .filter(each -> each.pause().has(Trait.CONCURRENT_START) && !isHumongous(each))
            .mapToDouble(each -> each.found().oldMb() / capacityMb(each.pause(), Space.HEAP))
            .filter(Double::isFinite)
            .toArray();
    Guess fixed = Guess.of(Flag.of("G1UseAdaptiveIHOP", false));
    // A goal shows only where a full eden starts most collections.
    long otherwise =
        observation.intervals().stream()
            .filter(each -> each.pause().kind() == PauseKind.FULL || isHumongous(each))
            .count();
    boolean failed =
        observation.intervals().stream().anyMatch(it -> it.pause().has(Trait.EVACUATION_FAILURE));
    return List.of(
        Guess.of(CLUMPS, 0.085, 0.25),
        failed ? Guess.of(PINNING, 0.1, 0.3) : List.of(),
        3 * otherwise > observation.intervals().size() ? List.of() : Guess.pauseGoals(),
        Guess.of("InitiatingHeapOccupancyPercent", Guess.percentagesBelow(shares)).stream()
            .flatMap(threshold -> Stream.of(threshold, threshold.plus(fixed)))
            .toList(),
        observation.jvm().heap().minMb() < observation.jvm().heap().maxMb()
            ? Guess.of(GROWTH_GOAL, 0.3, 0.6, 2, 4)
            : List.of(),
        Guess.of(PAUSE_GOAL, 0.6, 0.75, 0.9, 1.15, 1.4, 1.7),
        Guess.of(MARKING_THRESHOLD, 0.2, 0.5, 0.75, 1.3));
  }

  private static boolean isHumongous(Interval interval) {
    return interval.pause().cause().type() == Cause.Type.HUMONGOUS_ALLOCATION;
  }

  @Override
  public CostModel costModel(Constants constants, ResolvedJvm jvm) {
    // Without concurrent rebuilding, remark and cleanup do that work too.
    double legacy = jvm.has(JdkTrait.G1_REBUILDS_REMEMBERED_SETS) ? 0 : 1;
    return new CostModel(constants, jvm, "g1", jvm.compactsInParallel() ? "g1" : "serial") {
      @Override
      public double oldMs(Work work, Job job) {
        return switch (work) {
          case REMARK -> (1 + legacy) * (fixedMs + constants.get("g1.remark") * job.metaspaceMb());
          case CLEANUP ->
              0.1 + legacy * constants.get("g1.legacyCleanup") * job.oldMb() / speed(job.threads());
          case REMEMBERED_SETS -> constants.get("g1.mixed") * job.oldMb() / speed(job.threads());
          default -> super.oldMs(work, job);
        };
      }
    };
  }

  @Override
  public List<Knob> knobs(ResolvedJvm jvm) {
    // What every pause costs grows with the heap, and a goal under that cannot be met. Kafka
    // ships with 20 ms for heaps of 6 GB.
    double leastGoalMs = Math.min(50, jvm.heap().maxMb() / 320);
    LongStream goalsMs = LongStream.of(10, 20, 30, 50, 100, 200).filter(ms -> ms >= leastGoalMs);
    // An adaptive threshold changes only how G1 starts out.
    double below = jvm.isOn("G1UseAdaptiveIHOP") ? 0 : jvm.number("InitiatingHeapOccupancyPercent");
    Flag concurrent = Flag.of("ExplicitGCInvokesConcurrent", true);
    return List.of(
        Knob.pauseThreads(jvm),
        new Knob(Knob.Setting.REQUESTED_GC, List.of(FlagLine.of(concurrent))),
        Knob.unset(Knob.Setting.YOUNG_SIZE),
        Knob.of(Knob.Setting.PAUSE_GOAL, goalsMs).orUnset(),
        Knob.of(Knob.Setting.MARKING_START, LongStream.of(25, 35).filter(ihop -> ihop < below)),
        Knob.ofShares(Knob.Setting.YOUNG_CAP, "-XX:MaxNewSize=", jvm, 0.25, 0.125, 0.063));
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    return Dialect.isUnified(jvm) ? new G1UnifiedDialect(jvm) : new G1LegacyDialect(jvm);
  }
}
