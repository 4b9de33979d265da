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
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.PolicyCorrection;
import gclab.simulator.collector.Simulation;
import gclab.simulator.collector.generational.GenerationalDialects;
import gclab.simulator.collector.generational.GenerationalKnobs;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.dialect.LegacyDialect;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.PauseLogExtractor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Parallel scavenges and compactions, in generations that a policy keeps resizing. */
public final class ParallelKind implements CollectorKind {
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

  private static final Set<String> FLAGS =
      CollectorKind.names(
          """
          MaxGCPauseMillis GCTimeRatio UseAdaptiveSizePolicy InitialSurvivorRatio MinSurvivorRatio
          InitialTenuringThreshold ScavengeBeforeFullGC UseGCOverheadLimit GCTimeLimit GCHeapFreeLimit
          YoungGenerationSizeIncrement TenuredGenerationSizeIncrement AdaptiveSizeDecrementScaleFactor
          MinHeapFreeRatio MaxHeapFreeRatio MarkSweepDeadRatio""");

  @Override
  public Collector collector() {
    return Collector.PARALLEL;
  }

  @Override
  public Set<String> flags() {
    return FLAGS;
  }

  @Override
  public boolean marksConcurrently() {
    return false;
  }

  @Override
  public Inference inference(Run run, FlagLine known, Machine machine) {
    return new ParallelInference(run, known, machine);
  }

  @Override
  public PauseLogExtractor extractor(Run run, ResolvedJvm jvm) {
    return new ParallelExtractor(run, jvm);
  }

  @Override
  public List<List<Guess>> guesses(Observation observation) {
    return observation.ageing().drifts()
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
  public Simulation model(Experiment experiment) {
    return new ParallelModel(experiment);
  }

  @Override
  public List<Knob> knobs(ResolvedJvm jvm) {
    // Parallel resizes its survivor spaces unless it is told not to.
    var knobs = new ArrayList<>(GenerationalKnobs.of(jvm, Flag.of("UseAdaptiveSizePolicy", false)));
    knobs.addAll(
        0,
        List.of(
            Knob.pauseThreads(jvm),
            Knob.of(Knob.Setting.PAUSE_GOAL, LongStream.empty()).orUnset()));
    return knobs;
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    if (Dialect.isUnified(jvm)) {
      return new GenerationalDialects.Unified(jvm, "Parallel", "PSYoungGen", "ParOldGen");
    }
    return new LegacyDialect(jvm, "-XX:+PrintGCDetails ") {
      @Override
      protected String record(Pause pause) {
        String young = "[PSYoungGen: " + change(pause, Space.YOUNG) + "] ";
        return (pause.kind() == PauseKind.FULL
                ? "[Full GC "
                    + cause(pause)
                    + young
                    + "[ParOldGen: "
                    + change(pause, Space.OLD)
                    + "] "
                : "[GC " + cause(pause) + (pause.has(Trait.PROMOTION_FAILED) ? "--" : "") + young)
            + change(pause, Space.HEAP);
      }
    };
  }

  /** The young generation over one survivor space, by this flag unless SurvivorRatio sets it. */
  static double survivorParts(ResolvedJvm jvm, String flag) {
    boolean overruled = jvm.given("SurvivorRatio").isPresent() && jvm.given(flag).isEmpty();
    return Math.max(3, overruled ? jvm.number("SurvivorRatio") + 2 : jvm.number(flag));
  }
}
