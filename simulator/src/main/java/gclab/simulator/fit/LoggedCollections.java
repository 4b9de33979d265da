package gclab.simulator.fit;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.base.Samples.clamp;

import gclab.parser.event.PauseKind;
import gclab.parser.event.Tenuring;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.LargeObjects;
import java.util.BitSet;
import java.util.List;

/** An observation's collections, unpacked once for many {@link Inversion}s. */
final class LoggedCollections {
  private static final double USUALLY_KEPT = Constants.of("large.usuallyKept");

  final Observation observation;
  final List<Interval> intervals;
  final Observation.Ageing ageing;
  final LargeObjects large;
  final BitSet quiet;
  final double typicalMb;

  /** Differences in copied MB below this are rounding. */
  final double resolutionMb;

  /** The logged age table of each collection; empty where there is none. */
  final double[][] agesMb;

  LoggedCollections(Observation observation) {
    this.observation = observation;
    intervals = observation.intervals();
    ageing = observation.ageing();
    large = largeObjects();
    quiet = observation.quiet();
    typicalMb = Observation.typicalMb(intervals);
    resolutionMb = Math.max(3 * observation.jvm().regionMb(), typicalMb / 200);
    agesMb =
        intervals.stream()
            .map(each -> each.pause().tenuring().map(Tenuring::ageBytes).orElse(List.of()))
            .map(ages -> ages.stream().mapToDouble(bytes -> bytes / MB).toArray())
            .toArray(double[][]::new);
  }

  private LargeObjects largeObjects() {
    double allocatedMb = Samples.sum(intervals, Interval::allocatedMb);
    double largeMb = Samples.sum(intervals, each -> each.step().largeMb());
    double freedMb = Samples.sum(intervals, each -> each.found().largeFreedMb());
    double[] alive =
        intervals.stream()
            .skip(intervals.size() / 4)
            .mapToDouble(each -> each.found().largeAliveMb())
            .toArray();
    // A full collection frees the dead arrays whether or not a young one could have.
    double diedMb =
        Samples.sum(intervals, it -> it.pause().kind() == PauseKind.FULL ? 0 : it.step().largeMb())
            - alive[alive.length - 1];
    boolean hidden = observation.copiesLargeArrays();
    double eagerShare = hidden || diedMb < 1e-3 ? 1 : clamp(freedMb / diedMb, 0, 1);
    // Little's law: what is alive is the rate of death times the mean lifetime.
    double aliveMb = Samples.quantile(alive, eagerShare > 0.5 ? 0.5 : 0.05, 0);
    double keptShare = largeMb > 0 ? clamp(2 * aliveMb / largeMb, USUALLY_KEPT, 1) : 1;
    double keptDiedMb = Math.max(1e-3, keptShare * largeMb - alive[alive.length - 1]);
    double lifetimeMb = clamp(aliveMb * allocatedMb / keptDiedMb, 1, 10 * allocatedMb);
    return new LargeObjects(
        Math.max(1, observation.jvm().regionMb()) / 2,
        keptShare,
        largeMb > 0 ? lifetimeMb : 1,
        eagerShare,
        hidden ? LargeObjects.shareOfSurvivors(largeMb / allocatedMb) : 0);
  }
}
