package gclab.simulator.collector.cms;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Trait;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.PolicyCorrection;
import gclab.simulator.collector.generational.DefNewModel;
import gclab.simulator.collector.generational.GenerationalInference;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** ParNew, beside an old generation that is swept and not compacted. */
public final class CmsKind extends CollectorKind {
  static final Cause INITIAL_MARK = Cause.of("CMS Initial Mark");
  private static final Flag ONLY = Flag.of("UseCMSInitiatingOccupancyOnly", true);
  static final PolicyCorrection FRAGMENTATION =
      new PolicyCorrection(
          0,
          "Promotion failed with room to spare, as if each MB promoted had made %s MB of free space useless.");
  static final PolicyCorrection WAITING =
      new PolicyCorrection(1, "Cycles waited %s times as long as usual before their remark.");
  static final PolicyCorrection RESTING =
      new PolicyCorrection(1, "CMS rested %s times as long as usual between cycles.");

  private static final String FLAGS =
      DefNewModel.FLAGS
          + """
               ExplicitGCInvokesConcurrent ExplicitGCInvokesConcurrentAndUnloadsClasses
              CMSInitiatingOccupancyFraction UseCMSInitiatingOccupancyOnly CMSTriggerRatio
              CMSBootstrapOccupancy CMSScavengeBeforeRemark CMSMaxAbortablePrecleanTime
              CMSWaitDuration CMSScheduleRemarkEdenPenetration""";

  public CmsKind() {
    super(Collector.CMS, true, FLAGS, CmsExtractor::new, CmsModel::new);
  }

  @Override
  public Inference inference(Run run, FlagLine known, Machine machine) {
    return new GenerationalInference(run, known, machine) {
      @Override
      protected void stated() {
        super.stated();
        concurrentRequests();
        if (run.pauses().stream().anyMatch(pause -> pause.has(Trait.SCAVENGED_FIRST))) {
          add(Flag.of("CMSScavengeBeforeRemark", true));
        }
      }
    };
  }

  @Override
  public List<List<Guess>> guesses(Observation observation) {
    double[] shares =
        observation.timings().stream()
            .filter(timing -> timing.work() == Work.INITIAL_MARK)
            .mapToDouble(timing -> timing.oldMb() / observation.jvm().old().maxMb())
            .toArray();
    List<Guess> thresholds =
        Stream.concat(
                Stream.of(Guess.NONE),
                Guess.of("CMSInitiatingOccupancyFraction", Guess.percentagesBelow(shares)).stream())
            .flatMap(threshold -> Stream.of(threshold, threshold.plus(Guess.of(ONLY))))
            .toList();
    double rate = fragmentation(observation);
    DoubleStream rates = DoubleStream.of(0.5, 0.7, 0.85, 1.02, 1.2, 1.5, 2.5).map(x -> x * rate);
    return List.of(
        rate > 0 ? Guess.of(FRAGMENTATION, rates.toArray()) : List.of(),
        thresholds,
        Guess.of(WAITING, 0.03, 0.1, 0.3, 0.6, 1.5, 3, 10),
        Guess.of(RESTING, 0.1, 0.4, 2, 4));
  }

  /** Promotion that fails with space to spare shows how fast that space breaks up. */
  private static double fragmentation(Observation observation) {
    double uselessMb = 0;
    double promotedMb = 0;
    double sinceFullMb = 0;
    double oldMb = 0;
    int[] times = observation.times();
    for (int i = 0; i < observation.intervals().size(); i++) {
      Interval interval = observation.intervals().get(i);
      sinceFullMb += times[i] * interval.found().promotedMb();
      if (interval.pause().has(Trait.PROMOTION_FAILED)) {
        uselessMb += times[i] * Math.max(0, observation.jvm().old().maxMb() - oldMb);
        promotedMb += sinceFullMb;
      }
      sinceFullMb = interval.pause().kind() == PauseKind.FULL ? 0 : sinceFullMb;
      oldMb = interval.found().oldMb();
    }
    return promotedMb > 0 ? uselessMb / promotedMb : 0;
  }

  @Override
  public CostModel costModel(Constants constants, ResolvedJvm jvm) {
    return new CostModel(constants, jvm, jvm.parNew() ? "parNew" : "serial", "serial") {
      /** Free lists have no top, so the cards of the whole old generation are scanned. */
      @Override
      public double fixedMs(Scavenge work) {
        double oldMb = Math.min(work.committedMb(), jvm.old().maxMb());
        return super.fixedMs(work) + constants.get("cms.cards") * oldMb / speed(work.threads());
      }

      /** Both marking pauses scan the young generation for roots. */
      @Override
      public double oldMs(Work work, Job job) {
        return switch (work) {
          case INITIAL_MARK ->
              fixedMs + constants.get("cms.initialMark") * job.youngMb() / speed(job.threads());
          case REMARK ->
              2 * fixedMs
                  + constants.get("cms.remark")
                      * (job.youngMb() + job.metaspaceMb())
                      / speed(job.threads());
          default -> super.oldMs(work, job);
        };
      }
    };
  }

  @Override
  public List<Knob> knobs(ResolvedJvm jvm) {
    double percent = jvm.given("CMSInitiatingOccupancyFraction").orElse(100);
    List<FlagLine> earlier =
        LongStream.of(50, 60, 70)
            .filter(start -> start < percent)
            .mapToObj(start -> FlagLine.of(Flag.of("CMSInitiatingOccupancyFraction", start), ONLY))
            .toList();
    return List.of(
        Knob.pauseThreads(jvm),
        new Knob(Knob.Setting.MARKING_START, earlier),
        Knob.youngSize(jvm),
        Knob.survivorSize());
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    return Dialect.isUnified(jvm) ? new CmsDialects.Unified(jvm) : new CmsDialects.Legacy(jvm);
  }
}
