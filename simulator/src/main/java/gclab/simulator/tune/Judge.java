package gclab.simulator.tune;

import static gclab.parser.Units.MILLISECOND;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.CollectionCounts;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.Model.Base;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Replays flag lines on one model, and measures them against today's and against the request. */
final class Judge {
  /** A recommendation must survive this much of the logged load on the most demanding workload. */
  static final double STRESS_LOAD = 1.25;

  /** Nobody notices less than this share of the time, or a pause this much shorter. */
  private static final double NEGLIGIBLE_SHARE = 0.005;

  private static final long NEGLIGIBLE_PAUSE_NANOS = 2 * MILLISECOND;

  /** What a goal may cost in the figures that it does not aim at. */
  private static final double LATENCY_TOTAL_GROWTH = 1.75;

  private static final double FOOTPRINT_GROWTH = 1.5;
  private static final long FOOTPRINT_TAIL_SLACK_NANOS = 10 * MILLISECOND;
  private static final double THROUGHPUT_LONGEST_GROWTH = 2;
  private static final long TOLERABLE_PAUSE_NANOS = 500 * MILLISECOND;

  /** A stated pause limit may be bought with up to this share of the time. */
  private static final double SHARE_FOR_PAUSE_LIMIT = 0.03;

  /** Stands for a replay that was given up, having too many pauses. */
  private static final Figures FAILED =
      new Figures(
          Optional.empty(), new CollectionCounts(0, 0, 0, 0, 0), OptionalDouble.empty(), true);

  private final Baseline baseline;
  private final Model model;
  private final Figures today;
  private final Figures todayStressed;
  private final Map<String, Figures> likely = new ConcurrentHashMap<>();
  private final Map<String, Figures> stressed = new ConcurrentHashMap<>();

  Judge(Baseline baseline, Model model) {
    this.baseline = baseline;
    this.model = model;
    this.today = model.estimate(Base.LOGGED_FLAGS, "", 1).value().orElse(FAILED);
    this.todayStressed =
        model.estimatePessimistic(Base.LOGGED_FLAGS, "", STRESS_LOAD).value().orElse(FAILED);
  }

  Figures today() {
    return today;
  }

  Figures figures(FlagLine line) {
    return replay(likely, line, flags -> model.estimate(Base.NO_FLAGS, flags, 1));
  }

  private Figures stressed(FlagLine line) {
    return replay(
        stressed, line, flags -> model.estimatePessimistic(Base.NO_FLAGS, flags, STRESS_LOAD));
  }

  private Figures replay(
      Map<String, Figures> done, FlagLine line, Function<String, Answer<Figures>> run) {
    String question = baseline.question(line);
    Figures figures = done.get(question);
    if (figures == null) {
      figures = run.apply(question).value().orElse(FAILED);
      done.put(question, figures);
    }
    return figures;
  }

  /** No OutOfMemoryError and no new full collections, as logged and under stress. */
  boolean isSafe(FlagLine line) {
    return Stream.<BooleanSupplier>of(
            () -> isSafeAsLogged(line), () -> danger(stressed(line), todayStressed) == 0)
        .parallel()
        .allMatch(BooleanSupplier::getAsBoolean);
  }

  boolean isSafeAsLogged(FlagLine line) {
    return danger(figures(line), today) == 0;
  }

  boolean todayIsSafe() {
    return !today.outOfMemory() && !todayStressed.outOfMemory();
  }

  /** Zero when safe, and higher the further from it. */
  double danger(FlagLine line) {
    double asLogged = danger(figures(line), today);
    return asLogged > 0 ? 1 + asLogged : danger(stressed(line), todayStressed);
  }

  private static double danger(Figures figures, Figures reference) {
    if (figures.outOfMemory()) {
      return 1000;
    }
    // A run that died stopped counting, so it sets no limit.
    return reference.outOfMemory()
        ? 0
        : Math.log1p(Math.max(0, figures.collections().full() - reference.collections().full()));
  }

  /**
   * The pauses as the goal weighs them; lower is better. For footprint the heap is compared apart.
   */
  double score(Figures figures) {
    double total = figures.totalNanos() + NEGLIGIBLE_SHARE / 2 * runNanos() + 1;
    return switch (baseline.request().goal()) {
      case THROUGHPUT -> total;
      case LATENCY -> {
        // Shorter long pauses are not to be bought at any price in the total, or in the common
        // pause.
        double common =
            (double) (figures.p95Nanos() + NEGLIGIBLE_PAUSE_NANOS)
                / (today.p95Nanos() + NEGLIGIBLE_PAUSE_NANOS);
        yield (tailNanos(figures) + NEGLIGIBLE_PAUSE_NANOS)
            * Math.pow(total, 0.2)
            * Math.max(1, common);
      }
      case FOOTPRINT -> Math.pow(total, 0.3);
    };
  }

  /** How many times the longest pause is over the user's limit; at most 1 when it is met. */
  double overPauseLimit(Figures figures) {
    return baseline
        .request()
        .maxPause()
        .map(Duration::toNanos)
        .map(limit -> (double) figures.maxNanos() / limit)
        .orElse(0.0);
  }

  /**
   * How many times over its allowance the worst of the other figures is; at most 1 when all hold.
   */
  double overAllowance(Figures figures) {
    if (today.outOfMemory()) {
      return 0;
    }
    double forLimit = overPauseLimit(today) > 1 ? SHARE_FOR_PAUSE_LIMIT * runNanos() : 0;
    return switch (baseline.request().goal()) {
      case THROUGHPUT ->
          baseline.request().maxPause().isPresent()
              ? 0
              : figures.maxNanos()
                  / Math.max(
                      THROUGHPUT_LONGEST_GROWTH * today.maxNanos(), (double) TOLERABLE_PAUSE_NANOS);
      case LATENCY ->
          figures.totalNanos() / Math.max(1 + LATENCY_TOTAL_GROWTH * today.totalNanos(), forLimit);
      case FOOTPRINT ->
          Math.max(
              figures.totalNanos() / Math.max(1 + FOOTPRINT_GROWTH * today.totalNanos(), forLimit),
              tailNanos(figures)
                  / (FOOTPRINT_GROWTH * tailNanos(today) + FOOTPRINT_TAIL_SLACK_NANOS));
    };
  }

  /** Whether shorter pauses than these would be no reason, under the goal, to change flags. */
  boolean leavesNothingToGain(Figures figures) {
    return overPauseLimit(figures) <= 1
        && switch (baseline.request().goal()) {
          case THROUGHPUT -> figures.throughput().orElse(0) >= 1 - NEGLIGIBLE_SHARE;
          case LATENCY -> false;
          case FOOTPRINT -> true;
        };
  }

  /** Percentiles alone would reward many tiny pauses that hide a few long ones. */
  private static double tailNanos(Figures figures) {
    return Math.pow((double) figures.p95Nanos(), 0.4)
        * Math.pow((double) figures.p99Nanos(), 0.3)
        * Math.pow((double) figures.maxNanos(), 0.3);
  }

  /** Zero for a log without a clock. */
  private double runNanos() {
    double paused = 1 - today.throughput().orElse(1);
    return paused > 0 ? today.totalNanos() / paused : 0;
  }
}
