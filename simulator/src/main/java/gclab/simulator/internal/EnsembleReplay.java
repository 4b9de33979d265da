package gclab.simulator.internal;

import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.ConcurrentWork;
import gclab.analysis.stats.Delay;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Samples;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Replay;
import gclab.simulator.collector.ReplaySums;
import gclab.simulator.fit.Fitted;
import gclab.simulator.workload.Workload;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * The ensemble's replays on one JVM. The majority decides on OutOfMemoryError, full collections and
 * stalls, and the most typical member of that majority stands for all.
 *
 * @param typical that member, replayed as far as its rare events call for
 * @param fallsBehind whether the majority stalls or runs out of memory
 * @param finished false if a replay was given up
 */
record EnsembleReplay(
    List<Figures> members, Replay typical, boolean fallsBehind, boolean finished) {
  static final double SLOW_RUN = Constants.of("cycles.slowRun");

  static EnsembleReplay of(Fitted fitted, List<Workload> ensemble, Fitted.Target target) {
    List<Replay> replays =
        Tasks.map(ensemble, each -> fitted.replay(each, target, Replay.Effort.GLANCE));
    List<Figures> members = replays.stream().map(replay -> figuresOf(replay, true, 1)).toList();
    boolean fails = most(members, Figures::outOfMemory);
    boolean compacts = most(members, EnsembleReplay::compacts);
    List<Figures> alike =
        members.stream()
            .filter(it -> it.outOfMemory() == fails && (fails || compacts(it) == compacts))
            .toList();
    boolean stalls = most(alike, EnsembleReplay::stalls);
    List<Figures> majority = alike.stream().filter(it -> stalls(it) == stalls).toList();
    Figures middle =
        Collections.min(majority, Comparator.comparingDouble(it -> distance(it, majority)));
    Replay typical = replays.get(members.indexOf(middle)).refined(Replay.Effort.ALL);
    boolean finished = typical.finished() && replays.stream().allMatch(Replay::finished);
    return new EnsembleReplay(members, typical, fails || stalls, finished);
  }

  /** A stall that comes only on a slow day is still one that production will see. */
  EnsembleReplay orSlowerIfThatStalls() {
    if (fallsBehind) {
      return this;
    }
    Replay slower = Replay.of(experiment().slower(SLOW_RUN), Replay.Effort.ALL);
    return slower.finished() && slower.sums().shortage.isEmpty() && slower.sums().stalls > 0
        ? new EnsembleReplay(members, slower, false, finished)
        : this;
  }

  Experiment experiment() {
    return typical.experiment();
  }

  ReplaySums sums() {
    return typical.sums();
  }

  /**
   * Half the distance between the lowest and highest cost of those that survive, on a log scale.
   */
  double spread() {
    double[] costs =
        members.stream()
            .filter(it -> !it.outOfMemory())
            .mapToDouble(
                it -> Math.log1p((double) (sums().inCycles ? it.busyNanos() : it.totalNanos())))
            .toArray();
    return (Samples.quantile(costs, 0.92, 0) - Samples.quantile(costs, 0.08, 0)) / 2;
  }

  /** Counts the members that foresee trouble where the majority does not. */
  Optional<ModelNote> dissent() {
    long compacting = members.stream().filter(EnsembleReplay::compacts).count();
    long stalling = members.stream().filter(EnsembleReplay::stalls).count();
    if (compacting > 0 && 2 * compacting < members.size()) {
      return Optional.of(ModelNote.Kind.SOME_COMPACT.with(compacting, members.size()));
    }
    return stalling > 0 && !fallsBehind
        ? Optional.of(ModelNote.Kind.SOME_STALL.with(stalling, members.size()))
        : Optional.empty();
  }

  private static boolean most(List<Figures> all, Predicate<Figures> outcome) {
    return 2 * all.stream().filter(outcome).count() > all.size();
  }

  private static boolean stalls(Figures figures) {
    return figures.concurrent().stalls() > 0;
  }

  private static boolean compacts(Figures figures) {
    return figures.outOfMemory() || figures.collections().full() > 0;
  }

  /** How far one member's figures are from the medians of some, on a log scale. */
  private static double distance(Figures one, List<Figures> all) {
    List<ToDoubleFunction<Figures>> compared =
        List.of(
            Figures::pauseCount,
            it -> it.collections().full(),
            it -> (double) it.p95Nanos(),
            it -> (double) it.totalNanos(),
            it -> it.collections().young() > 0 ? 0 : (double) it.busyNanos());
    return Samples.sum(
        compared, of -> Samples.apart(1 + of.applyAsDouble(one), 1 + Samples.median(all, of, 0)));
  }

  /** {@code slowdown} is how much longer the application takes for its work than in the log. */
  static Figures figuresOf(Replay replay, boolean hasClock, double slowdown) {
    ReplaySums sums = replay.sums();
    double clockMs = hasClock ? sums.ranMs + sums.pausedMs : 0;
    double clockNanos = clockMs * Units.MILLISECOND;
    boolean timed = clockNanos >= 1;
    Optional<Delay> delay = timed ? Optional.of(sums.delay((long) clockNanos)) : Optional.empty();
    int cpus = replay.experiment().jvm().machine().cpus();
    return new Figures(
        delay.filter(any -> !sums.inCycles).flatMap(Delay::lengths).or(sums::lengths),
        new CollectionCounts(
            sums.young - sums.mixed, sums.mixed, sums.fulls, sums.degenerated, sums.cycles),
        known(hasClock && sums.ranMs > 0, sums.ranMs / clockMs),
        sums.shortage.isPresent(),
        delay,
        new ConcurrentWork(
            sums.cycles, OptionalLong.of(Math.round(Units.MILLISECOND * sums.busyMs)), sums.stalls),
        known(timed, Math.min(cpus, sums.cpuNanos / clockNanos)),
        known(hasClock, (slowdown * sums.ranMs + sums.pausedMs) / 1000),
        sums.failed,
        sums.forcedFulls);
  }

  private static OptionalDouble known(boolean isKnown, double value) {
    return isKnown ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
