package gclab.simulator.collector.parallel;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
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
import gclab.simulator.collector.generational.GenerationalDialects;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.dialect.LegacyDialect;
import gclab.simulator.observe.Observation;
import java.util.List;

/** Parallel scavenges and compactions, in generations that a policy keeps resizing. */
public final class ParallelKind extends CollectorKind {
  static final PolicyCorrection COST_GOAL =
      new PolicyCorrection(
          1,
          "The logged sizes fit a goal for the time in pauses that is %s times the nominal one.");
  static final PolicyCorrection HEADROOM =
      new PolicyCorrection(
          1, "Full collections left %s times the free space that the policy should ask for.");

  static final PolicyCorrection SURVIVORS =
      new PolicyCorrection(
          1, "The survivor spaces were %s times the size that the policy should ask for.");

  private static final String FLAGS =
      """
          MaxGCPauseMillis GCTimeRatio UseAdaptiveSizePolicy InitialSurvivorRatio MinSurvivorRatio
          InitialTenuringThreshold ScavengeBeforeFullGC UseGCOverheadLimit GCTimeLimit GCHeapFreeLimit
          YoungGenerationSizeIncrement TenuredGenerationSizeIncrement AdaptiveSizeDecrementScaleFactor
          MinHeapFreeRatio MaxHeapFreeRatio MarkSweepDeadRatio""";

  public ParallelKind() {
    super(Collector.PARALLEL, true, FLAGS, ParallelExtractor::new, ParallelModel::new);
  }

  @Override
  public Inference inference(Run run, FlagLine known, Machine machine) {
    return new ParallelInference(run, known, machine);
  }

  @Override
  public List<List<Guess>> guesses(Observation observation) {
    return observation.jvm().isOn("UseAdaptiveSizePolicy")
        ? List.of(
            Guess.of(COST_GOAL, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 0.65, 0.8, 1.25, 1.5, 2, 3, 6),
            Guess.of(SURVIVORS, 0.25, 0.5, 0.75, 1.5, 2.5),
            Guess.pauseGoals(),
            Guess.of(HEADROOM, 0.1, 0.25, 0.5, 0.7, 1.5, 2, 4, 10))
        : List.of();
  }

  @Override
  public CostModel costModel(Constants constants, ResolvedJvm jvm) {
    return new CostModel(
        constants, jvm, "parallel", jvm.compactsInParallel() ? "parallel" : "serial");
  }

  @Override
  public List<Knob> knobs(ResolvedJvm jvm) {
    return List.of(
        Knob.pauseThreads(jvm),
        Knob.unset(Knob.Setting.PAUSE_GOAL),
        Knob.youngSize(jvm),
        // Parallel resizes its survivor spaces unless it is told not to.
        Knob.survivorSize(Flag.of("UseAdaptiveSizePolicy", false)));
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    if (Dialect.isUnified(jvm)) {
      return new GenerationalDialects.Unified(jvm, "Parallel", "PSYoungGen", "ParOldGen");
    }
    return new LegacyDialect(jvm, true) {
      @Override
      protected String record(Pause pause) {
        String young = "[PSYoungGen: " + change(pause, Space.YOUNG) + "] ";
        String heap = change(pause, Space.HEAP);
        if (pause.kind() == PauseKind.FULL) {
          String old = "[ParOldGen: " + change(pause, Space.OLD) + "] ";
          return "[Full GC " + cause(pause) + young + old + heap;
        }
        String failure = pause.has(Trait.PROMOTION_FAILED) ? "--" : "";
        return "[GC " + cause(pause) + failure + young + heap;
      }
    };
  }

  /** The young generation over one survivor space, by this flag unless SurvivorRatio sets it. */
  static double survivorParts(ResolvedJvm jvm, String flag) {
    boolean overruled = jvm.given("SurvivorRatio").isPresent() && jvm.given(flag).isEmpty();
    return Math.max(3, overruled ? jvm.number("SurvivorRatio") + 2 : jvm.number(flag));
  }
}
