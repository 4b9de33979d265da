package gclab.bench;

import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.Replay;
import gclab.simulator.fit.Fitted;
import gclab.simulator.internal.FittedModel;
import gclab.simulator.workload.CostLevels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Fits the constants that {@code constants.txt} marks as fitted, to all programs or without some.
 *
 * <p>The fit is Gauss-Newton on their logarithms, with a line search. It minimises a robust loss on
 * what the likeliest workload predicts of the other runs, under a log-normal prior on each
 * constant.
 */
final class Calibration {
  private static final int ROUNDS = 4;
  private static final double STEP = 0.15;

  /** The error at which a case starts to count for less, on a log scale. */
  private static final double SCALE = 0.2;

  /** The cases of one program share its errors, so together they count as so many. */
  private static final double CASES_PER_PROGRAM = 20;

  /** Further targets of a log add little, and each is replayed for every constant. */
  private static final int MOST_TARGETS = 7;

  /** What is compared in each case, and what it counts for. */
  private enum Figure {
    COST(1),
    YOUNG_TIME(0.3),
    FULL_TIME(0.3),
    COUNT(1),
    P95(0.15),
    RUN_TIME(3);

    final double weight;

    Figure(double weight) {
      this.weight = weight;
    }
  }

  /** What a log's own level of one kind of work counts for, which centres the usual application. */
  private static final double LEVEL_WEIGHT = 0.05;

  private record Case(Measured real, Fitted.Target target) {}

  private record Problem(Trial trial, List<Case> cases) {}

  private record Row(String program, double weight, double error) {}

  private final ConstantsTable table;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, Integer> casesByProgram = new HashMap<>();
  private final List<Row> rows;
  private final RealMatrix slopes;
  private RealVector point;
  private RealVector errors;

  /** Starts from the shipped values, and moves to the best for all the trials. */
  Calibration(ConstantsTable table, List<Trial> trials) {
    this.table = table;
    var random = new Random(1);
    for (Trial trial : trials) {
      var targets = new ArrayList<>(trial.targets().stream().filter(Measured::isScored).toList());
      Collections.shuffle(targets, random);
      List<Case> cases =
          targets.stream()
              .limit(MOST_TARGETS)
              .flatMap(
                  real ->
                      trial
                          .model()
                          .target(real.recording().scenario(), real.recording().load())
                          .value()
                          .stream()
                          .map(target -> new Case(real, target)))
              .toList();
      problems.add(new Problem(trial, cases));
      casesByProgram.merge(trial.program(), cases.size(), Integer::sum);
    }
    point = table.shipped();
    rows = rows(point);
    errors = errors(rows);
    slopes = slopes();
    RealVector step = solve(Set.of()).subtract(point);
    for (int round = 0; round < ROUNDS; round++) {
      RealVector next = point.add(step);
      RealVector nextErrors = errors(rows(next));
      if (loss(next, nextErrors) < loss(point, errors)) {
        point = next;
        errors = nextErrors;
        step = solve(Set.of()).subtract(point).mapMultiply(0.5);
      } else {
        step = step.mapMultiply(0.4);
      }
    }
  }

  /** The best constants for all programs but these: the fit to all, less their influence on it. */
  Constants without(Set<String> programs) {
    return table.constants(point.add(solve(programs)).subtract(solve(Set.of())));
  }

  private double loss(RealVector at, RealVector rowErrors) {
    double loss = at.dotProduct(at) / 2;
    for (int row = 0; row < rows.size(); row++) {
      loss += rows.get(row).weight * Math.log1p(Math.pow(rowErrors.getEntry(row) / SCALE, 2) / 2);
    }
    return loss;
  }

  private static RealVector errors(List<Row> rows) {
    return new ArrayRealVector(rows.stream().mapToDouble(Row::error).toArray());
  }

  private List<Row> rows(RealVector at) {
    Constants constants = table.constants(at);
    return problems.parallelStream().flatMap(problem -> rows(problem, constants).stream()).toList();
  }

  private List<Row> rows(Problem problem, Constants constants) {
    Trial trial = problem.trial;
    FittedModel model = trial.modelWith(constants, true);
    Fitted fitted = model.fitted();
    double weight =
        Math.min(1, CASES_PER_PROGRAM / casesByProgram.getOrDefault(trial.program(), 1));
    var found = new ArrayList<Row>();
    for (Case each : problem.cases) {
      Replay replay = fitted.replay(fitted.likeliest(), each.target, Replay.Effort.SEARCH);
      Figures predicted = model.figures(replay);
      for (Figure figure : Figure.values()) {
        double error = Math.log(ratio(figure, trial, each.real, replay, predicted));
        boolean known = Double.isFinite(error) && !predicted.outOfMemory();
        found.add(new Row(trial.program(), known ? weight * figure.weight : 0, known ? error : 0));
      }
    }
    for (CostLevels.Measured level : fitted.measured()) {
      found.add(
          new Row(
              trial.program(),
              weight * LEVEL_WEIGHT * Math.min(MOST_TARGETS, level.evidence()),
              level.level()));
    }
    return found;
  }

  /** Predicted over real; not finite where there is nothing to compare. */
  private static double ratio(
      Figure figure, Trial trial, Measured real, Replay replay, Figures predicted) {
    double scale = trial.scale(real);
    Figures figures = real.figures();
    double pausing = real.recording().inCycles() ? Double.NaN : 1;
    double predictedFullMs = replay.sums().fullMs;
    return switch (figure) {
      case COST -> real.costMs(predicted) / real.costMs(figures) / scale;
      case YOUNG_TIME ->
          pausing
              * (real.costMs(predicted) - predictedFullMs)
              / (real.costMs(figures) - real.fullMs())
              / scale;
      case FULL_TIME ->
          pausing
              * predictedFullMs
              / predicted.collections().full()
              / (real.fullMs() / figures.collections().full());
      case COUNT -> real.count(predicted) / real.count(figures) / scale;
      case P95 -> pausing * (double) predicted.p95Nanos() / (double) figures.p95Nanos();
      case RUN_TIME ->
          trial.source().recording().seconds() > 0
              ? predicted.elapsedSeconds().orElse(0) / real.recording().seconds()
              : Double.NaN;
    };
  }

  private RealMatrix slopes() {
    RealMatrix found = MatrixUtils.createRealMatrix(rows.size(), table.size());
    for (int i = 0; i < table.size(); i++) {
      double step = Math.min(STEP, table.spread(i));
      double spreads = step / table.spread(i);
      RealVector moved = point.copy();
      moved.addToEntry(i, spreads);
      // A full collection that comes or goes is a jump, so no slope may exceed proportion by much.
      found.setColumnVector(
          i,
          errors(rows(moved))
              .subtract(errors)
              .map(change -> Math.abs(change) > 2 * step ? 0 : change / spreads));
    }
    return found;
  }

  /** The best point for the model as linearised here, by reweighted least squares. */
  private RealVector solve(Set<String> leftOut) {
    int size = table.size();
    double[][] slope = slopes.getData();
    RealVector atPriors = errors.subtract(slopes.operate(point));
    RealVector best = new ArrayRealVector(size);
    for (int round = 0; round < 12; round++) {
      RealVector now = atPriors.add(slopes.operate(best));
      double[][] normal = MatrixUtils.createRealIdentityMatrix(size).getData();
      var gradient = new double[size];
      for (int row = 0; row < rows.size(); row++) {
        double z = now.getEntry(row) / SCALE;
        double weight =
            leftOut.contains(rows.get(row).program)
                ? 0
                : rows.get(row).weight / (SCALE * SCALE) / (1 + z * z / 2);
        for (int i = 0; i < size; i++) {
          double weighted = weight * slope[row][i];
          gradient[i] -= weighted * atPriors.getEntry(row);
          for (int j = 0; j < size && weighted != 0; j++) {
            normal[i][j] += weighted * slope[row][j];
          }
        }
      }
      best =
          new CholeskyDecomposition(MatrixUtils.createRealMatrix(normal), 1e-6, 1e-10)
              .getSolver()
              .solve(new ArrayRealVector(gradient));
    }
    return best;
  }
}
