package gclab.simulator.cost;

import static gclab.simulator.workload.Samples.clamp;

import gclab.parser.Units;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Interval;
import gclab.simulator.workload.Samples;
import gclab.simulator.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Splits the logged young pauses into roots and copying. Density follows the log's phases; what is
 * left over is kept as a residual at its place, so that simulated pauses vary as the real ones did.
 */
final class YoungCostFit {
  private static final int SAMPLE = 300;
  private static final int GRID = 24;
  private static final double LEAST_DENSITY = 0.01;

  // The pauses to either side over which density is smoothed: to follow phases, and to judge roots.
  private static final int PHASE_REACH = 5;
  private static final int LEVEL_REACH = 15;

  // The log-normal priors' spreads, and that of a pause around its model.
  private static final double ROOTS_SPREAD = 1;
  private static final double DENSITY_SPREAD = 0.8;
  private static final double NOISE = 0.2;
  private static final double INDEPENDENT_PAUSES = 25;

  /** A pause further than this from its model was stretched by something other than its work. */
  private static final double LARGEST_RESIDUAL = 5;

  final double roots;

  /** By logged interval. */
  final double[] density;

  /** Running totals, by logged interval, of modelled time without and with its residual. */
  private final double[] modelledMs;

  private final double[] adjustedMs;
  private final Tariff tariff;
  private final History history;
  private final List<Interval> intervals;

  /** The intervals whose pauses show both their work and their time. */
  private final int[] measured;

  /**
   * The interval whose pause was the JVM's first to promote; past the end if the log does not have
   * it.
   */
  private final int firstPromotion;

  YoungCostFit(Factors factors, Tariff tariff, Workload workload, double quantile) {
    History history = workload.history();
    this.tariff = tariff;
    this.history = history;
    intervals = history.intervals();
    measured =
        IntStream.range(0, intervals.size()).filter(i -> intervals.get(i).measured()).toArray();
    firstPromotion =
        IntStream.of(measured)
            .filter(i -> history.fromStart() && intervals.get(i).promotedMb() > 0)
            .findFirst()
            .orElse(intervals.size());
    roots = fitRoots(factors, usualRoots(factors, workload), quantile);
    density = new double[intervals.size()];
    modelledMs = new double[intervals.size() + 1];
    adjustedMs = new double[intervals.size() + 1];
    double[] smooth = smoothed(densities(roots, measured.length), PHASE_REACH);
    for (int i = 0, m = 0; i < density.length; i++) {
      m += m < measured.length - 1 && measured[m] < i ? 1 : 0;
      density[i] = measured.length == 0 ? factors.get("usualDensity") : smooth[m];
      double modelMs = measured.length == 0 ? 1 : modelMs(m, roots, smooth[m]);
      double loggedMs = intervals.get(i).measured() ? pauseMs(m) : modelMs;
      modelledMs[i + 1] = modelledMs[i] + modelMs;
      adjustedMs[i + 1] =
          adjustedMs[i] + clamp(loggedMs, modelMs / LARGEST_RESIDUAL, modelMs * LARGEST_RESIDUAL);
    }
  }

  /** The residual of a pause that collects what these logged intervals allocated. */
  double residual(double fromInterval, double toInterval) {
    int last = density.length - 1;
    boolean narrow = toInterval - fromInterval < 1.5;
    int from =
        Math.min(last, (int) (narrow ? (fromInterval + toInterval) / 2 : fromInterval + 0.5));
    int to = narrow ? from + 1 : Math.max(from + 1, Math.min(last + 1, (int) (toInterval + 0.5)));
    return (adjustedMs[to] - adjustedMs[from]) / (modelledMs[to] - modelledMs[from]);
  }

  /**
   * The right roots leave a density that stays put while the copied bytes vary. Where they do not
   * vary, priors decide.
   */
  private double fitRoots(Factors factors, double usualRoots, double quantile) {
    int count = Math.min(SAMPLE, measured.length);
    double[] ceilings =
        IntStream.range(0, count)
            .mapToDouble(m -> pauseMs(m) / tariff.rootsMs(1, interval(m).allocatedMb() + 1))
            .toArray();
    double most = Samples.quantile(ceilings, 0.5, usualRoots);
    var losses = new double[GRID];
    for (int g = 0; g < GRID && count > 0; g++) {
      double candidate = candidate(most, g);
      double[] smooth = smoothed(densities(candidate, count), LEVEL_REACH);
      for (int m = 0; m < count; m++) {
        double z = Math.log(pauseMs(m) / modelMs(m, candidate, smooth[m])) / NOISE;
        losses[g] += Math.min(1, INDEPENDENT_PAUSES / count) * 2 * Math.log(1 + z * z / 3);
      }

      losses[g] += Math.pow(Math.log(candidate / usualRoots) / ROOTS_SPREAD, 2) / 2;
      losses[g] +=
          Math.pow(
                  Math.log((Samples.median(smooth, 1) + 0.2) / factors.get("usualDensity"))
                      / DENSITY_SPREAD,
                  2)
              / 2;
    }
    return candidate(most, Samples.position(Samples.weights(losses), quantile) - 0.5);
  }

  /**
   * New data that lasts is linked from old data, and each such link dirties a card that the next
   * pause scans.
   */
  private static double usualRoots(Factors factors, Workload workload) {
    int count = workload.history().intervals().size();
    double lastingShare =
        IntStream.range(count / 2, count)
            .mapToDouble(i -> workload.births(Cohort.LONG, i))
            .average()
            .orElse(0);
    return factors.get("usualRoots")
        * Math.pow(0.2 + 100 * lastingShare, factors.get("rootsPerLasting"));
  }

  private static double candidate(double most, double step) {
    return most * Math.pow(0.01, 1 - step / (GRID - 1));
  }

  private double[] densities(double roots, int count) {
    var own = new double[count];
    for (int m = 0; m < count; m++) {
      double baseMs = modelMs(m, roots, 0);
      own[m] = Math.max(LEAST_DENSITY, (pauseMs(m) - baseMs) / (modelMs(m, roots, 1) - baseMs));
    }
    return own;
  }

  /** A running median in which pauses that copy more count for more. */
  private double[] smoothed(double[] values, int reach) {
    var weights = new double[values.length];
    Arrays.setAll(weights, m -> Math.sqrt(interval(m).copiedMb()) + 1e-3);
    var smooth = new double[values.length];
    for (int m = 0; m < values.length; m++) {
      int from = Math.max(0, m - reach);
      int to = Math.min(values.length, m + reach + 1);
      double best = Double.POSITIVE_INFINITY;
      for (int candidate = from; candidate < to; candidate++) {
        double distance = 0;
        for (int other = from; other < to; other++) {
          distance += weights[other] * Math.abs(values[other] - values[candidate]);
        }
        if (distance < best) {
          best = distance;
          smooth[m] = values[candidate];
        }
      }
    }
    return smooth;
  }

  private double modelMs(int m, double roots, double density) {
    Interval interval = interval(m);
    double copiedMb = interval.copiedMb() + 0.01;
    return tariff.fixedMs
        + tariff.rootsMs(roots, interval.allocatedMb())
        + tariff.moveMs(copiedMb, history.largeCopiedMb(interval))
        + tariff.traceMs(
                interval.allocatedMb(),
                copiedMb,
                interval.promotedMb(),
                measured[m] == firstPromotion)
            * density
            * (copiedMb - history.largeCopiedMb(interval));
  }

  private double pauseMs(int m) {
    double ms = Math.max(0.01, Units.millis((double) interval(m).pause().durationNanos()));
    return Math.max(0.2 * ms, ms - tariff.preTouchMsPerMb * interval(m).grownMb());
  }

  private Interval interval(int m) {
    return intervals.get(measured[m]);
  }
}
