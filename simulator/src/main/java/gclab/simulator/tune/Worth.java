package gclab.simulator.tune;

import gclab.analysis.compare.Objective;
import gclab.analysis.findings.FindingId;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.internal.Doubt;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Says whether a line is worth the change from other figures: by the goal, or as a cure. */
final class Worth {
  /** What stands for a prediction's range in the search, whose replays have none. */
  private static final double DOUBT = Constants.of("tune.doubt");

  /** The part of its range that a gain must clear, where the collector stays. */
  private static final double CONFIDENCE = Constants.of("tune.confidence");

  private static final double NOTICED_NANOS = Constants.of("tune.noticedMs") * Units.MILLISECOND;
  private static final double LEAST_MOVE = Constants.of("tune.leastMove");

  private Worth() {}

  /**
   * What lines in the same heap are compared by, in nanoseconds. In a JVM that is mostly paused,
   * requests queue up for as long as it runs.
   */
  static double cost(Figures run, TuningContext context) {
    return context.seeks(Goal.LATENCY) && !isMostlyPaused(run) ? run.tailNanos() : run.runNanos();
  }

  /** Whether a line cures these figures, or pays at the goal without undoing a cure. */
  static boolean improves(Figures from, Candidate to) {
    return cures(from, to.figures(), to.context())
        || (!cures(to.figures(), from, to.context()) && pays(from, to.figures(), to));
  }

  /**
   * The same, but stricter for a collector that nothing calls for. Fewer failures are no reason to
   * move, since each collector has its own. Nor are pauses that nobody feels; and concurrent
   * compaction, which changes the speed of the whole application, needs pauses that people notice.
   */
  static boolean justifies(Figures from, Candidate to) {
    TuningContext context = to.context();
    if (!to.isRival() || from.outOfMemory()) {
      return improves(from, to);
    }
    long longestNanos = from.asFelt().maxNanos();
    boolean felt =
        (to.inCycles() || context.inCycles())
            ? (double) longestNanos > NOTICED_NANOS
            : cost(from, context) > (double) Goal.LATENCY.unfeltNanos;
    boolean forPauses = context.seeks(Goal.LATENCY) || context.request.maxPause().isPresent();
    boolean relieves = context.need.isShort() && to.figures().asFelt().maxNanos() < longestNanos;
    boolean sought =
        context.seeks(Goal.LATENCY) ? felt : context.seeks(Goal.THROUGHPUT) || relieves;
    boolean gains = sought && pays(from, to.figures(), to);
    return (gains && !cures(to.figures(), from, context))
        || ((forPauses || !to.inCycles()) && endsLongPauses(from, to.figures(), context));
  }

  /** Whether people would still notice the line's pauses, given their doubt. */
  static boolean mayBeNoticed(Candidate line) {
    return (1 + waitDoubt(line)) * (double) line.figures().asFelt().maxNanos() > NOTICED_NANOS;
  }

  /** Whether pauses that people notice shrink to a quarter, which is worth more of the run time. */
  static boolean endsNoticedPauses(Figures from, Figures to) {
    return from.maxNanos() > Math.max(NOTICED_NANOS, 4.0 * to.asFelt().maxNanos());
  }

  /** Whether the gain matters, and exceeds the uncertainty of the line's prediction. */
  static boolean pays(Figures from, Figures to, Candidate line) {
    TuningContext context = line.context();
    double part = line.moves() ? 1 : CONFIDENCE;
    double after = cost(to, context);
    if (to.outOfMemory()) {
      return false;
    } else if (context.seeks(Goal.LATENCY)) {
      return Objective.DELAY.isWorthChanging(cost(from, context), after, waitDoubt(line) * after);
    }
    // No log shows the application's speed under other barriers. Serial and Parallel share theirs.
    Set<Doubt> betweenPauses =
        line.compacts() && context.compacts()
            ? Set.of()
            : Set.of(Doubt.TIME_OTHER_BARRIERS, Doubt.TIME_CONCURRENT);
    double between = doubt(line, betweenPauses::contains, 1).orElse(0.0);
    double uncertainty =
        Math.hypot(
            (double) to.totalNanos() * doubt(line, Doubt::isAboutCost, part).orElse(DOUBT),
            after * Math.max(line.moves() ? LEAST_MOVE : 0, between));
    return Objective.RUN_TIME.isWorthChanging(cost(from, context), after, uncertainty);
  }

  /** How far a delay may be above its prediction, as a share of it. */
  static double waitDoubt(Candidate line) {
    return doubt(line, doubt -> !doubt.isAboutTime(), line.moves() ? 1 : CONFIDENCE).orElse(DOUBT);
  }

  static boolean pausesLess(Candidate from, Candidate to) {
    return (1 + DOUBT) * to.figures().totalNanos() < from.figures().totalNanos()
        && to.figures().runNanos() < from.figures().runNanos();
  }

  /** How far a figure may be above its prediction, as a share of it. */
  private static Optional<Double> doubt(Candidate line, Predicate<Doubt> which, double part) {
    var doubts = line.prediction().map(whole -> whole.range().doubts());
    return doubts.map(known -> Math.expm1(part * known.halfWidth(which, Constants.SHIPPED)));
  }

  /** Whether {@code to} survives, or halves the failures or long pauses that are the trouble. */
  static boolean cures(Figures from, Figures to, TuningContext context) {
    if (from.outOfMemory() || to.outOfMemory()) {
      return !to.outOfMemory();
    }
    return halvesFailures(from, to, context)
        || (!halvesFailures(to, from, context) && endsLongPauses(from, to, context));
  }

  static boolean isMostlyPaused(Figures run) {
    return run.throughput().orElse(1) < 0.5;
  }

  static boolean endsLongPauses(Figures from, Figures to, TuningContext context) {
    long before = from.asFelt().maxNanos();
    long after = to.asFelt().maxNanos();
    long limit = context.request.pauseLimitNanos();
    boolean warned =
        context.request.maxPause().isEmpty()
            && context.warnsOf(finding -> finding.id() == FindingId.LONG_PAUSE)
            && before > Goal.THROUGHPUT.unfeltNanos;
    long aim = before > limit ? limit : aimNanos(context);
    return ((warned || before > limit) && 2 * after <= before) || (before > aim && after <= aim);
  }

  /** Somewhat under the limit on pauses, since no two runs have the same longest. */
  static long aimNanos(TuningContext context) {
    return (long) (context.request.pauseLimitNanos() / (1 + DOUBT));
  }

  static boolean halvesFailures(Figures from, Figures to, TuningContext context) {
    return failures(from, context) > 0 && 2 * failures(to, context) <= failures(from, context);
  }

  /** Of the kinds that the log warns of. Full collections are none where they are routine. */
  static int failures(Figures run, TuningContext context) {
    int fulls = context.compacts() ? 0 : run.collections().full();
    int failed = context.inCycles() ? 0 : run.failedPauses();
    return context.need.isShort() ? fulls + run.concurrent().stalls() + failed : 0;
  }
}
