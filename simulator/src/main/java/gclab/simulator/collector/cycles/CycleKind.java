package gclab.simulator.collector.cycles;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.CurrentLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.PolicyCorrection;
import gclab.simulator.collector.Simulation;
import gclab.simulator.cost.CostModel;
import gclab.simulator.cost.Workers;
import gclab.simulator.observe.CycleLogExtractor;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.ObservationExtractor;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;

/** What the kinds of ZGC and Shenandoah have in common. */
public abstract class CycleKind extends CollectorKind {
  static final PolicyCorrection BURSTS =
      new PolicyCorrection(1, "Cycles began as if allocation came in %s times the usual bursts.");
  static final PolicyCorrection SCATTER =
      new PolicyCorrection(1, "Survivors lay %s times as scattered over the heap as is usual.");
  public static final PolicyCorrection PACED_THREADS =
      new PolicyCorrection(1, "Under pacing, %s times the usual threads went on allocating.");
  static final PolicyCorrection WASTE =
      new PolicyCorrection(1, "Cycles left %s times the usual garbage among the live data.");

  private final JdkTrait shortPauses;
  private final JdkTrait generationalOnRequest;

  /**
   * @param shortPauses the releases that no longer scan stacks in pauses, which takes milliseconds
   * @param generationalOnRequest those in which a flag chooses the generational form
   */
  protected CycleKind(
      Collector collector,
      boolean generational,
      String flags,
      BiFunction<Run, ResolvedJvm, ObservationExtractor> extractors,
      Function<Experiment, Simulation> models,
      JdkTrait shortPauses,
      JdkTrait generationalOnRequest) {
    super(collector, generational, flags, extractors, models);
    this.shortPauses = shortPauses;
    this.generationalOnRequest = generationalOnRequest;
  }

  /** The flag that chooses one of its forms. */
  protected abstract Flag form(boolean generational);

  /** The flag that the causes of its cycles reveal. */
  protected abstract Optional<Flag> revealed(Run run);

  @Override
  public final Optional<ModelNote> lacks(Run run) {
    return CycleLogExtractor.canRead(run)
        ? Optional.empty()
        : Optional.of(ModelNote.Kind.NO_CYCLE_DETAILS.with());
  }

  @Override
  public final Inference inference(Run run, FlagLine known, Machine machine) {
    return new Inference(run, known, machine) {
      @Override
      protected double[] committedMb() {
        return run.cycles().stream()
            .flatMap(cycle -> cycle.heap().stream())
            .mapToDouble(heap -> heap.capacityBytes().orElse(heap.beforeBytes()) / MB)
            .toArray();
      }

      @Override
      protected void stated() {
        if (jvm().generational() != generational()) {
          add(form(generational()));
        }
        revealed(run).ifPresent(this::add);
        CurrentLine.softMaximum(run.jvm()).ifPresent(this::add);
      }
    };
  }

  /** Logs show neither bursts nor where survivors lie. */
  @Override
  public final List<List<Guess>> guesses(Observation observation) {
    return List.of(
        Guess.of(WASTE, 0.2, 2),
        Guess.of(BURSTS, 0.2, 0.5, 1.6, 2.5, 4),
        collector() == Collector.SHENANDOAH ? Guess.of(SCATTER, 0.1, 0.3, 0.6, 1.7, 3) : List.of(),
        observation.totals().stalledMs > 0 && collector() == Collector.SHENANDOAH
            ? Guess.of(PACED_THREADS, 3, 9)
            : List.of());
  }

  /** More workers and earlier cycles buy room against stalls, and cost CPU. */
  @Override
  public final List<Knob> knobs(ResolvedJvm jvm) {
    boolean canSwitch = !jvm.generational() && jvm.has(generationalOnRequest);
    List<FlagLine> forms = canSwitch ? List.of(FlagLine.of(form(true))) : List.of();
    var early = collector() == Collector.SHENANDOAH ? LongStream.of(20, 35) : LongStream.empty();
    return List.of(
        Knob.concurrentThreads(jvm),
        Knob.of(Knob.Setting.CYCLE_START, early),
        new Knob(Knob.Setting.GENERATIONAL, forms));
  }

  /** Its times are one thread's. */
  @Override
  public final CostModel costModel(Constants constants, ResolvedJvm jvm) {
    String prefix = collector().id();
    return new CostModel(constants, jvm, "cycles", "g1") {
      /** A gang is no faster at handshakes and tables, so for it they count as more work. */
      private double unshared(int workers) {
        return Workers.speed(workers, 0, jvm) / Workers.speed(1, 0, jvm);
      }

      @Override
      public double fixedMs(Scavenge work) {
        return fixedMs * unshared(work.threads());
      }

      @Override
      public double oldMs(Work work, Job job) {
        return switch (work) {
          case INITIAL_MARK, REMARK, CLEANUP ->
              constants.get(jvm.has(shortPauses) ? prefix + ".pause" : "cycles.stackPause");
          case MARKING ->
              constants.get(prefix + ".markFixed") * unshared(job.threads())
                  + constants.get("cycles.mark")
                      * Math.max(job.liveMb() / 10, job.liveMb() - job.youngMb())
                  + constants.get("cycles.markNew") * job.oldMb();
          case UNLOADING ->
              unshared(job.threads())
                  * (constants.get("cycles.unloadFixed")
                      + constants.get(prefix + ".classes") * job.metaspaceMb()
                      + constants.get("cycles.tables") * job.oldMb());
          case RELOCATING -> 0.1 + constants.get("cycles.move") * job.oldMb();
          case UPDATING ->
              0.1
                  + constants.get("cycles.update") * job.liveMb()
                  + constants.get("cycles.updateNew") * job.youngMb();
          case FULL_MARKING, COMPACTION -> super.oldMs(work, job) / Workers.pauseSpeed(jvm);
          default -> super.oldMs(work, job);
        };
      }
    };
  }
}
