package gclab.simulator.tune;

import static gclab.parser.Units.MILLISECOND;

import gclab.analysis.stats.Distribution;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;

/**
 * A request as numbers: what it lowers, and what that may cost in other figures.
 *
 * @param today the figures to improve on
 */
record Aim(TuneRequest request, Figures today) {
  private static final double NEGLIGIBLE_SHARE = Constants.of("tune.negligibleShare");
  private static final double NEGLIGIBLE_NANOS = Constants.of("tune.negligibleMs") * MILLISECOND;
  private static final double TOLERABLE_NANOS = Constants.of("tune.tolerableMs") * MILLISECOND;

  private static final double CROWDED_SHARE = Constants.of("tune.crowdedShare");

  private static final int FEWEST_PAUSES = 5;

  /** Of fewer pauses, both percentiles are only the longest one. */
  private static final int FEWEST_FOR_P95 = 20;

  private double constant(String name) {
    return Constants.of("tune." + request.goal().id() + "." + name);
  }

  /** Lower is better. The goal's score, raised for any allowance or limit that is broken. */
  double cost(Figures figures) {
    double allowance = overAllowance(figures);
    double limit = overPauseLimit(figures);
    double crowding = odds(pausedShare(figures)) / odds(CROWDED_SHARE);
    return score(figures)
        * Math.max(1, crowding * crowding)
        * Math.max(1, allowance * allowance)
        * (limit > 1 ? 100 * limit * limit * limit : 1);
  }

  /** Whether these figures would still be as good as today's at so many times their cost. */
  boolean isNoWorse(Figures figures, double times) {
    return times * cost(figures) <= cost(today);
  }

  /** Whether so little is left to gain that no change, or no {@code move} of collector, pays. */
  boolean isQuiet(Figures figures, boolean move) {
    return pausedShare(figures) < Constants.of(move ? "tune.quietShareToMove" : "tune.quietShare")
        && figures.throughput().isPresent()
        && overPauseLimit(figures) <= 1
        && (constant("tailWeight") == 0
            || (figures.asFelt().p99Nanos() <= Constants.of("tune.quietMs") * MILLISECOND
                && figures.asFelt().maxNanos() <= 2 * TOLERABLE_NANOS));
  }

  /** Whether short pauses are the goal, and a percentile falls far enough to matter even so. */
  boolean isFarShorter(Figures figures, Figures than) {
    double gain = Constants.of("tune.quietGain");
    return constant("tailWeight") > 0
        && than.pauseCount() >= FEWEST_FOR_P95
        && than.p99Nanos() > NEGLIGIBLE_NANOS
        && (gain * figures.p95Nanos() <= than.p95Nanos()
            || gain * figures.p99Nanos() <= than.p99Nanos());
  }

  /** Time paused over time run. */
  private static double odds(double share) {
    return share / Math.max(0.01, 1 - share);
  }

  /**
   * Whether short pauses are the goal, and requests would wait so many times as long all the same.
   */
  boolean delaysMore(Figures figures, Figures than, double times) {
    return constant("tailWeight") > 0
        && request.maxPause().isEmpty()
        && !than.outOfMemory()
        && squares(figures) > times * squares(than);
  }

  /** Zero for a log without a clock. */
  private static double pausedShare(Figures figures) {
    return 1 - figures.throughput().orElse(1);
  }

  /** The factor for what pauses leave out: concurrent work, or a full collection still to come. */
  double unseen(CollectorKind kind) {
    return constant(kind.marksConcurrently() ? "concurrentWork" : "fullToCome");
  }

  private double score(Figures figures) {
    // As pauses fill the time, requests queue behind them for longer than any one lasts.
    double queueing = Math.pow(Math.max(0.01, figures.throughput().orElse(1)), -2);
    // A few long pauses at start-up would otherwise hide what becomes of the ordinary ones.
    double ordinary =
        Math.sqrt((p95Nanos(figures) + NEGLIGIBLE_NANOS) / (today.p95Nanos() + NEGLIGIBLE_NANOS));
    return Math.pow(
            figures.asFelt().totalNanos() + NEGLIGIBLE_SHARE * runNanos() + 1,
            constant("totalWeight"))
        * Math.pow(
            ordinary * (queueing * tailNanos(figures) + NEGLIGIBLE_NANOS), constant("tailWeight"));
  }

  /** How many times the longest pause is over the user's limit; at most 1 when it is met. */
  double overPauseLimit(Figures figures) {
    return request
        .maxPause()
        .map(limit -> (double) figures.asFelt().maxNanos() / limit.toNanos())
        .orElse(0.0);
  }

  /**
   * How many times the worst of the other figures is over what it may be; at most 1 if all hold.
   */
  double overAllowance(Figures figures) {
    if (today.outOfMemory()) {
      return 0;
    }
    double share =
        overPauseLimit(today) > 1 ? Constants.of("tune.shareForPauseLimit") : NEGLIGIBLE_SHARE;
    double total =
        figures.asFelt().totalNanos()
            / Math.max(1 + constant("mostTotal") * today.asFelt().totalNanos(), share * runNanos());
    double tail =
        tailNanos(figures)
            / (constant("mostTail") * tailNanos(today) + constant("tailSlackMs") * MILLISECOND);
    double longest =
        figures.asFelt().maxNanos()
            / Math.max(
                Constants.of("tune.mostLongest") * today.asFelt().maxNanos(), TOLERABLE_NANOS);
    return request.maxPause().isPresent() ? total : Math.max(total, Math.max(tail, longest));
  }

  /** Zero when no worse off than today, and higher the nearer to failure. */
  double danger(Figures figures, CollectorKind kind) {
    if (kind.collector().collectsInCycles() && !figures.outOfMemory()) {
      return Math.log1p(figures.concurrent().stalls());
    } else if (figures.outOfMemory() || today.outOfMemory()) {
      return figures.outOfMemory() ? 1000 : 0;
    }
    // Marking that never rests takes CPU that no pause shows, unless it replaces full collections.
    if (isChurning(figures)
        && !isChurning(today)
        && figures.collections().concurrentCycles() > today.collections().full()) {
      return 1;
    }
    // So few pauses show only that the log is too short for this young generation.
    if (figures.pauseCount() < Math.min(FEWEST_PAUSES, today.pauseCount())) {
      return 1;
    }
    // Full collections are normal work for some collectors, and do no harm while they are short.
    boolean routine =
        !kind.marksConcurrently()
            && constant("tailWeight") == 0
            && figures.asFelt().maxNanos() <= TOLERABLE_NANOS
            && figures.asFelt().totalNanos() <= constant("mostTotal") * today.asFelt().totalNanos();
    return routine
        ? 0
        : Math.log1p(Math.max(0, figures.collections().full() - today.collections().full()));
  }

  /**
   * Beside p95 stands the root of the pauses' squares. With stalls and pacing in it, their sum is
   * the mean delay of a request times twice the run's length.
   */
  private double tailNanos(Figures figures) {
    return p95Nanos(figures) + Math.sqrt(squares(figures) / Math.max(1, today.pauseCount()));
  }

  /** Many tiny pauses would hide a few long ones, so it counts as lower only as the squares are. */
  private double p95Nanos(Figures figures) {
    double share = Math.min(1, squares(figures) / Math.max(1, squares(today)));
    return Math.max((double) figures.p95Nanos(), share * today.p95Nanos());
  }

  private static boolean isChurning(Figures figures) {
    return figures.collections().concurrentCycles()
        > FEWEST_PAUSES + Constants.of("tune.mostCycles") * figures.collections().young();
  }

  private static double squares(Figures figures) {
    Figures felt = figures.asFelt();
    return felt.pauseCount()
        * Math.pow((double) felt.pauses().map(Distribution::rootMeanSquareNanos).orElse(0L), 2);
  }

  /** Zero for a log without a clock. */
  private double runNanos() {
    double paused = pausedShare(today);
    return paused > 0 ? today.totalNanos() / paused : 0;
  }
}
