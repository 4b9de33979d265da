package gclab.bench;

import gclab.bench.Outcome.Metric;
import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.cost.Factors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Derives the simulator's cost factors from the recordings and rewrites {@code factors.properties}:
 * {@code bench/run Calibration}. It then fits them again without each workload in turn, and scores
 * that workload with those.
 *
 * <p>The fit is Gauss-Newton on the logarithms of the factors. It minimises a robust loss on the
 * predicted totals and p95s, under a log-normal prior on each factor.
 */
public final class Calibration {
  private static final String RESOURCE =
      "simulator/src/main/resources/gclab/simulator/cost/factors.properties";

  /** Each factor's name, prior and spread on a log scale. Those without spread fix the units. */
  private static final String PRIORS =
      """
      serial.fixed 0.3 0.4     serial.move 0.12 0.5    serial.roots 1 0        serial.trace 1 0
      serial.promotion 1 0.3   serial.full 1.5 0.4     serial.jdk8 1.1 0.1     serial.jdk21 1 0.1
      parallel.fixed 0.4 0.4   parallel.move 0.17 0.5  parallel.roots 0.8 0.4  parallel.trace 0.6 0.4
      parallel.promotion 1 0.3 parallel.full 0.9 0.4   parallel.jdk8 1 0.1     parallel.jdk21 1 0.1
      cms.fixed 0.6 0.4        cms.move 0.17 0.5       cms.roots 0.7 0.4       cms.trace 0.7 0.4
      cms.promotion 1.6 0.3    cms.full 1.8 0.4        cms.jdk8 1 0.1          cms.initialMark 0.05 0.3
      cms.remark 0.15 0.4      g1.fixed 0.8 0.4        g1.move 0.17 0.5        g1.roots 0.6 0.4
      g1.trace 0.55 0.4        g1.promotion 1 0.3      g1.full 0.8 0.4         g1.jdk8 1.2 0.1
      g1.jdk21 1 0.1           g1.mixed 0.3 0.4        g1.remark 0.008 0.3     oneThread 1.5 0.2
      fewObjects 0.7 0.5       rootsGrowth 0.35 0.3    fullDensity 0.3 0.3     preTouch 0.7 0.3
      usualRoots 2 0.5         usualDensity 1.3 0.3    largeMove 0.15 0.3      cachedEden 0.4 0.6
      rootsPerLasting 0.4 0.5  cms.firstPromotion 1.5 0.3
      """;

  private static final int ROUNDS = 4;
  private static final double STEP = 0.15;

  /** The error at which a case starts to count for less, on a log scale. */
  private static final double SCALE = 0.2;

  /** The cases of one log share its errors, so each counts as a fraction of an independent one. */
  private static final double CASE_WEIGHT = 0.12;

  private static final List<Metric> METRICS = List.of(Metric.TOTAL, Metric.P95);

  private record Prior(String name, double value, double spread) {}

  private final List<Prior> priors = new ArrayList<>();
  private final List<Trial> trials;

  /** The workload of each row of residuals. */
  private final List<String> rows = new ArrayList<>();

  private Calibration(List<Trial> trials) {
    this.trials = trials;
    String[] words = PRIORS.strip().split("\\s+", -1);
    for (int i = 0; i < words.length; i += 3) {
      priors.add(
          new Prior(words[i], Double.parseDouble(words[i + 1]), Double.parseDouble(words[i + 2])));
    }
    trials.forEach(
        trial ->
            trial
                .targets()
                .forEach(target -> METRICS.forEach(metric -> rows.add(trial.workload()))));
  }

  public static void main(String[] args) throws IOException {
    Map<Path, List<Trial>> sets = new LinkedHashMap<>();
    Trial.bundledSets().forEach(set -> sets.put(set, Trial.in(set, false)));
    var calibration = new Calibration(sets.values().stream().flatMap(List::stream).toList());
    RealVector at = new ArrayRealVector(calibration.priors.size());
    RealVector residuals = calibration.residuals(at);
    RealMatrix slopes = calibration.slopes(at);
    for (int round = 0; round < ROUNDS; round++) {
      at = calibration.solve(at, residuals, slopes, "");
      residuals = calibration.residuals(at);
      slopes = round == 0 ? calibration.slopes(at) : slopes;
    }
    calibration.write(calibration.factors(at));

    Map<String, Factors> without = new HashMap<>();
    for (String workload : calibration.rows.stream().distinct().toList()) {
      without.put(
          workload, calibration.factors(calibration.solve(at, residuals, slopes, workload)));
    }
    sets.forEach(
        (set, trials) ->
            Accuracy.report(
                set.getFileName() + ", each workload left out of the fit",
                trials.stream()
                    .flatMap(
                        trial ->
                            Outcome.of(
                                trial,
                                trial
                                    .model()
                                    .with(Objects.requireNonNull(without.get(trial.workload()))))
                                .stream())
                    .toList()));
  }

  /** A point is each factor's distance from its prior, in spreads. */
  private Factors factors(RealVector point) {
    Map<String, Double> values = new HashMap<>();
    for (int i = 0; i < priors.size(); i++) {
      values.put(
          priors.get(i).name,
          priors.get(i).value * Math.exp(priors.get(i).spread * point.getEntry(i)));
    }
    return new Factors(values);
  }

  /** Log errors; zero for a case in which either run died. */
  private RealVector residuals(RealVector point) {
    Factors factors = factors(point);
    return new ArrayRealVector(
        trials.parallelStream()
            .flatMapToDouble(
                trial -> {
                  Model model = trial.model().with(factors);
                  return trial.targets().stream()
                      .flatMapToDouble(
                          target -> {
                            Figures predicted =
                                model
                                    .estimate(Model.Base.LOGGED_FLAGS, target.scenario(), 1)
                                    .value()
                                    .orElseThrow();
                            return METRICS.stream()
                                .mapToDouble(
                                    metric ->
                                        target.outOfMemory() || predicted.outOfMemory()
                                            ? 0
                                            : Math.log(
                                                metric.of(predicted) / metric.real(trial, target)));
                          });
                })
            .toArray());
  }

  private RealMatrix slopes(RealVector point) {
    RealVector here = residuals(point);
    RealMatrix slopes = MatrixUtils.createRealMatrix(rows.size(), priors.size());
    for (int i = 0; i < priors.size(); i++) {
      double spread = priors.get(i).spread;
      if (spread > 0) {
        RealVector moved = point.copy();
        moved.addToEntry(i, STEP / spread);
        // A full collection that comes or goes is a jump and not a slope, so no slope may exceed
        // proportion.
        slopes.setColumnVector(
            i,
            residuals(moved)
                .subtract(here)
                .map(change -> Math.abs(change) > 1.5 * STEP ? 0 : change * spread / STEP));
      }
    }
    return slopes;
  }

  /** The best point for the model as linearised here, by reweighted least squares. */
  private RealVector solve(
      RealVector point, RealVector residuals, RealMatrix slopes, String leftOut) {
    RealVector atPriors = residuals.subtract(slopes.operate(point));
    RealVector best = point;
    for (int round = 0; round < 10; round++) {
      RealVector errors = atPriors.add(slopes.operate(best));
      RealMatrix weighted = slopes.copy();
      for (int row = 0; row < rows.size(); row++) {
        double z = errors.getEntry(row) / SCALE;
        double weight =
            rows.get(row).equals(leftOut) ? 0 : CASE_WEIGHT / (SCALE * SCALE) / (1 + z * z / 2);
        weighted.setRowVector(row, slopes.getRowVector(row).mapMultiply(weight));
      }
      RealMatrix normal =
          weighted
              .transpose()
              .multiply(slopes)
              .add(MatrixUtils.createRealIdentityMatrix(priors.size()));
      best =
          new CholeskyDecomposition(normal, 1e-6, 1e-10)
              .getSolver()
              .solve(weighted.preMultiply(atPriors).mapMultiply(-1));
    }
    return best;
  }

  private void write(Factors factors) throws IOException {
    var lines =
        new ArrayList<>(
            List.of(
                "# Written by bench/run Calibration. Times are in ms, or ms per MB, on two threads."));
    priors.forEach(
        prior ->
            lines.add(
                String.format(
                    Locale.ROOT, "%s=%.3g", prior.name, factors.values().get(prior.name))));
    Files.write(Path.of(System.getProperty("gclab.root", "."), RESOURCE), lines);
    System.out.println("Wrote " + RESOURCE);
  }
}
