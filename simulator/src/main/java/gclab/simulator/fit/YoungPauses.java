package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.cost.CostModel;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.PauseLogExtractor;
import gclab.simulator.workload.CostResiduals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** One log's young pauses that show both their work and their time, beside a costs. */
final class YoungPauses {
  private static final int SAMPLE = (int) Constants.of("roots.sample");
  private static final int PHASE_REACH = (int) Constants.of("density.phaseReach");
  private static final int LEVEL_REACH = (int) Constants.of("density.levelReach");
  private static final double NOISE = Constants.of("roots.noise");
  private static final double INDEPENDENT = Constants.of("roots.independent");
  private static final double LARGEST_RESIDUAL = Constants.of("pace.largestResidual");
  private static final double LEAST_DENSITY = 0.01;

  /** A pause's time, and the tariff's for it at no roots, for each root and for each density. */
  private record Timed(
      int interval, double ms, double bareMs, double perRoot, double perDensity, double weight) {
    double tariffMs(double roots, double density) {
      return bareMs + perRoot * roots + perDensity * density;
    }
  }

  /** How badly some roots explain the pauses, and the usual density that they leave. */
  record Explained(double loss, double density) {}

  private final int[] standIns;
  private final List<Timed> pauses = new ArrayList<>();
  private final List<Timed> sample;
  private final Map<Double, double[]> densities = new ConcurrentHashMap<>();

  YoungPauses(Observation observation, CostModel costs) {
    List<Interval> intervals = observation.intervals();
    standIns = observation.standIns();
    boolean promoted = !observation.load().fromStart();
    for (int i = 0; i < intervals.size(); i++) {
      Interval interval = intervals.get(i);
      Interval.Found found = interval.found();
      if (interval.measured()) {
        double copiedMb = found.copiedMb() + 0.01;
        double largeMb =
            observation.copiesLargeArrays()
                ? Math.min(found.largeAliveMb(), 0.9 * found.copiedMb())
                : 0;
        int threads = PauseLogExtractor.threads(interval.pause(), observation.jvm());
        var work =
            new CostModel.Scavenge(
                interval.allocatedMb(), copiedMb, found.promotedMb(), largeMb, !promoted, threads);
        promoted |= found.promotedMb() > 0;
        double ms = Math.max(0.01, PauseLogExtractor.ms(interval.pause()));
        pauses.add(
            new Timed(
                i,
                Math.max(ms / 5, ms - costs.growthMs(interval.grownMb())),
                costs.baseMs(work, 0) + costs.moveMs(work),
                costs.baseMs(work, 1) - costs.baseMs(work, 0),
                costs.traceMs(work) * (copiedMb - largeMb),
                Math.sqrt(copiedMb)));
      }
    }
    sample = pauses.subList(0, Math.min(SAMPLE, pauses.size()));
  }

  /** The roots that would explain a usual pause all by themselves. */
  double mostRoots(double fallback) {
    return Samples.quantile(
        sample.stream().mapToDouble(pause -> pause.ms / pause.perRoot), 0.5, fallback);
  }

  /** The right roots leave a density that stays put while the copied bytes vary. */
  Explained explain(double roots, double usualDensity) {
    double[] densities = densities(sample, roots, LEVEL_REACH);
    double loss = 0;
    for (int m = 0; m < densities.length; m++) {
      double z = Math.log(sample.get(m).ms / sample.get(m).tariffMs(roots, densities[m])) / NOISE;
      loss += Math.min(1, INDEPENDENT / densities.length) * 2 * Math.log1p(z * z / 3);
    }
    return new Explained(loss, Samples.median(densities, usualDensity));
  }

  /** The one density that makes as much work as the changing one. */
  double meanDensity(double roots) {
    double[] densities = densities(roots);
    return IntStream.range(0, densities.length)
            .mapToDouble(m -> densities[m] * pauses.get(m).perDensity)
            .sum()
        / (pauses.stream().mapToDouble(Timed::perDensity).sum() + 1e-9);
  }

  /**
   * The pauses' time, without stalls, over the tariff's for such an application; on a log scale.
   */
  double level(double roots, double density) {
    List<CostResiduals.Young> pace = pace(roots, density);
    return Math.log(
        (pauses.stream().mapToDouble(pause -> pace.get(pause.interval).tookMs()).sum() + 1e-9)
            / (pauses.stream().mapToDouble(pause -> pause.tariffMs(roots, density)).sum() + 1e-9));
  }

  /** By interval. One that shows no time has the tariff's, at the density of those before it. */
  List<CostResiduals.Young> pace(double roots, double usualDensity) {
    double[] densities = densities(roots);
    var pace = new ArrayList<CostResiduals.Young>();
    for (int i = 0, m = 0; i < standIns.length; i++) {
      if (m < densities.length && pauses.get(m).interval == i) {
        double ms = pauses.get(m).ms;
        double tariffMs = pauses.get(m).tariffMs(roots, densities[m]);
        double tookMs = clamp(ms, tariffMs / LARGEST_RESIDUAL, tariffMs * LARGEST_RESIDUAL);
        pace.add(
            new CostResiduals.Young(densities[m++], tariffMs, tookMs, Math.max(0, ms - tookMs)));
      } else {
        pace.add(
            new CostResiduals.Young(
                pauses.isEmpty() ? usualDensity : densities[Math.max(0, m - 1)], 1, 1, 0));
      }
    }
    for (int i = 0; i < standIns.length; i++) {
      CostResiduals.Young like = pace.get(standIns[i]);
      pace.set(
          i,
          standIns[i] == i
              ? like
              : new CostResiduals.Young(like.density(), like.tariffMs(), like.tookMs(), 0));
    }
    return pace;
  }

  private double[] densities(double roots) {
    return densities.computeIfAbsent(roots, any -> densities(pauses, roots, PHASE_REACH));
  }

  /** A running median, in which pauses that copy more count for more. */
  private static double[] densities(List<Timed> pauses, double roots, int reach) {
    double[] own =
        pauses.stream()
            .mapToDouble(
                pause ->
                    Math.max(
                        LEAST_DENSITY, (pause.ms - pause.tariffMs(roots, 0)) / pause.perDensity))
            .toArray();
    double[] weights = pauses.stream().mapToDouble(Timed::weight).toArray();
    var smooth = new double[own.length];
    for (int m = 0; m < own.length; m++) {
      int from = Math.max(0, m - reach);
      int to = Math.min(own.length, m + reach + 1);
      double best = Double.POSITIVE_INFINITY;
      for (int candidate = from; candidate < to; candidate++) {
        double distance = 0;
        for (int other = from; other < to; other++) {
          distance += weights[other] * Math.abs(own[other] - own[candidate]);
        }
        if (distance < best) {
          best = distance;
          smooth[m] = own[candidate];
        }
      }
    }
    return smooth;
  }
}
