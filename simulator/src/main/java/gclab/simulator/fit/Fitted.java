package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.PolicyCorrection;
import gclab.simulator.collector.Replay;
import gclab.simulator.cost.CostModel;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Workload;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** An ensemble of workloads that explain one log. Immutable. */
public final class Fitted {
  /** A log, and the collector that wrote it. */
  public record Source(CollectorKind kind, Observation observation) {
    CostModel costModel(Constants constants) {
      return kind.costModel(constants, observation.jvm().readingOnly(kind::reads));
    }
  }

  private record Member(LifetimeFit.Life life, double costQuantile) {}

  private final Source source;
  private final List<Fitted> teachers;
  private final Constants constants;
  private final List<Member> members;
  private final List<Workload> workloads;

  private Fitted(Source source, List<Fitted> teachers, Constants constants, List<Member> members) {
    this.source = source;
    this.teachers = List.copyOf(teachers);
    this.constants = constants;
    this.members = members;
    var costs = new CostFit(source, teachers, constants);
    workloads = Tasks.map(members, member -> costs.workload(member.life, member.costQuantile));
  }

  /** An odd number of workloads, from the one that keeps the least alive to the most. */
  public static Fitted of(Source source, int size) {
    List<LifetimeFit.Life> lives = LifetimeFit.ensemble(source.observation, size);
    // The middle workload gets the middle costs, and the others are paired off in no order.
    return new Fitted(
        source,
        List.of(),
        Constants.SHIPPED,
        IntStream.range(0, size)
            .mapToObj(
                i ->
                    new Member(
                        lives.get(i),
                        (Math.floorMod(size / 2 + 2 * (i - size / 2), size) + 0.5) / size))
            .toList());
  }

  /**
   * A workload whose replay misses the log, where another's does not, is no explanation of it, and
   * gives way to the nearest that is. The last stays, to be the worst case.
   */
  public Fitted following(LoggedJvm jvm, Guess guess) {
    Observation log = source().observation;
    Target target = asLogged(jvm, guess, 10);
    List<Double> errors =
        Tasks.map(
            workloads,
            each ->
                Agreement.of(log, Replay.of(experiment(each, target), Replay.Effort.FIT))
                    .worst()
                    .error());
    double limit = Math.max(1, Collections.min(errors));
    int last = members.size() - 1;
    List<Member> kept =
        IntStream.rangeClosed(0, last)
            .mapToObj(
                i ->
                    IntStream.rangeClosed(0, last)
                        .filter(j -> errors.get(j) <= limit || (i == last && j == last))
                        .boxed()
                        .min(Comparator.comparingInt(j -> Math.abs(j - i)))
                        .map(members::get)
                        .orElseThrow())
            .toList();
    return kept.equals(members) ? this : new Fitted(source, teachers, constants, kept);
  }

  /** The same lifetimes, with their costs fitted again. */
  public Fitted with(Constants others) {
    return new Fitted(source, teachers, others, members);
  }

  /** The same lifetimes, with costs that fits to other logs of the application have a say in. */
  public Fitted learning(List<Fitted> others) {
    return new Fitted(source, others, constants, members);
  }

  public List<Fitted> teachers() {
    return teachers;
  }

  public Source source() {
    return source;
  }

  public List<Workload> workloads() {
    return workloads;
  }

  public Workload likeliest() {
    return workloads.get(workloads.size() / 2);
  }

  /** What to replay, on which JVM; {@code corrections} hold only under the logged collector. */
  public record Target(
      CollectorKind kind,
      ResolvedJvm jvm,
      Map<PolicyCorrection, Double> corrections,
      double load,
      ReplaySchedule schedule,
      int mostPauses) {
    public Target along(ReplaySchedule other) {
      return new Target(kind, jvm, corrections, load, other, mostPauses);
    }
  }

  /** The logged JVM with what is guessed about it, given up at so many times the logged pauses. */
  public Target asLogged(LoggedJvm jvm, Guess guess, double mostTimesLogged) {
    Observation log = source().observation;
    return new Target(
        source().kind,
        jvm.assuming(guess).resolved(),
        guess.corrections(),
        1,
        log.schedule(),
        (int) (mostTimesLogged * (double) log.pauses().pauses()));
  }

  public Experiment experiment(Workload workload, Target target) {
    boolean same = target.kind.collector() == source().kind.collector();
    int from = target.schedule.firstStep();
    Optional<Experiment.Start> start =
        from == 0 && workload.load().fromStart()
            ? Optional.empty()
            : Optional.of(start(workload, from, same));
    return new Experiment(
        target.kind,
        target.jvm,
        same ? target.corrections : Map.of(),
        constants,
        workload,
        target.load,
        target.schedule,
        start,
        target.mostPauses);
  }

  /** The heap as it was logged before a step. Another collector lays its spaces out for itself. */
  private Experiment.Start start(Workload workload, int step, boolean sameCollector) {
    int index = Math.max(0, step - 1);
    List<Interval> intervals = source().observation.intervals();
    Interval logged = intervals.get(index);
    Pause pause = logged.pause();
    double oldMb = logged.found().oldMb() - (step == 0 ? logged.found().promotedMb() : 0);
    double garbageMb = Math.max(0, oldMb - workload.retention().liveMb(index, 1));
    double youngMb = sameCollector ? capacityMb(pause, Space.YOUNG) : 0;
    double edenMb = clamp(intervals.get(index + 1).step().edenMb(), youngMb / 2, youngMb);
    return new Experiment.Start(
        capacityMb(pause, Space.HEAP) + youngMb - edenMb,
        edenMb,
        youngMb - edenMb,
        sameCollector ? capacityMb(pause, Space.OLD) : 0,
        garbageMb);
  }
}
