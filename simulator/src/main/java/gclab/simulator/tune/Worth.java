package gclab.simulator.tune;

import gclab.analysis.compare.Objective;
import gclab.analysis.findings.FindingId;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.internal.Doubt;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What can make a change worth making, the gravest first. The first of these in which two runs
 * clearly differ decides between them.
 */
enum Worth {
  SURVIVAL,
  /** Half as many of those that the log warns of. */
  FEWER_FAILURES,
  /** Less time in a JVM that is paused for a third of it, where work queues up without end. */
  LESS_THRASHING,
  /** An end to waits that pass the user's limit, or that the log warns of. */
  CURE,
  /** A gain in the objective that matters, and exceeds the prediction's uncertainty. */
  GOAL;

  /** What stands for a prediction's range in the search, whose replays have none. */
  private static final double DOUBT = Constants.of("tune.doubt");

  /** The part of its range that a gain must clear, where the collector stays. */
  private static final double CONFIDENCE = Constants.of("tune.confidence");

  static final double NOTICED_NANOS = Constants.of("tune.noticedMs") * Units.MILLISECOND;
  private static final double LEAST_MOVE = Constants.of("tune.leastMove");

  /** Whether the line is better than these figures, by this or a graver reason. */
  boolean favours(Candidate line, Figures from) {
    return decide(EnumSet.range(SURVIVAL, this), line, from);
  }

  /**
   * The goal's verdict, but stricter for a collector that nothing calls for. Fewer failures are no
   * reason to move, since each collector has its own. Nor are pauses that nobody feels; and
   * concurrent compaction, which slows the whole application, needs pauses that people notice.
   */
  static boolean justifies(Candidate line, Figures from, double longestNanos) {
    TuningContext context = line.context();
    Set<Worth> reasons = EnumSet.range(SURVIVAL, GOAL);
    if (line.isRival()) {
      boolean felt =
          (line.inCycles() || context.inCycles())
              ? longestNanos > NOTICED_NANOS
              : from.tailNanos() > (double) Goal.LATENCY.unfeltNanos;
      boolean forPauses = context.seeks(Goal.LATENCY) || context.request.maxPause().isPresent();
      boolean sought = context.seeks(Goal.LATENCY) ? felt : context.seeks(Goal.THROUGHPUT);
      reasons.removeIf(
          reason ->
              (reason == FEWER_FAILURES && !reason.isShown(line.figures(), from, line))
                  || (reason == CURE && line.inCycles() && !forPauses)
                  || (reason == GOAL && !sought));
    }
    return decide(reasons, line, from);
  }

  private static boolean decide(Set<Worth> reasons, Candidate line, Figures from) {
    Figures to = line.figures();
    return reasons.stream()
        .filter(reason -> reason.isShown(from, to, line) || reason.isShown(to, from, line))
        .findFirst()
        .filter(reason -> reason.isShown(from, to, line) && !to.outOfMemory())
        .isPresent();
  }

  /** By this reason alone, between figures that are as uncertain as the line's. */
  boolean isShown(Figures from, Figures to, Candidate line) {
    TuningContext context = line.context();
    return switch (this) {
      case SURVIVAL -> from.outOfMemory() && !to.outOfMemory();
      case FEWER_FAILURES ->
          failures(from, context) > 0 && 2 * failures(to, context) <= failures(from, context);
      case LESS_THRASHING -> from.throughput().orElse(1) < 2.0 / 3 && endsSooner(from, to, line);
      case CURE -> endsLongWaits(from.asFelt().maxNanos(), to.asFelt().maxNanos(), context);
      case GOAL ->
          context.seeks(Goal.LATENCY)
              ? !context.delaysOnlyAtStart(from)
                  && Objective.DELAY.isWorthChanging(
                      from.tailNanos(), to.tailNanos(), waitDoubt(line) * to.tailNanos())
              : endsSooner(from, to, line);
    };
  }

  /** What lines in the same heap are compared by, in nanoseconds. */
  static double cost(Figures run, TuningContext context) {
    return context.seeks(Goal.LATENCY) ? run.tailNanos() : run.runNanos();
  }

  private static boolean endsSooner(Figures from, Figures to, Candidate line) {
    // No log shows the application's speed under other barriers. Serial and Parallel share theirs.
    boolean barriers = !(line.compacts() && line.context().compacts());
    Set<Doubt> unseen =
        barriers ? Set.of(Doubt.TIME_OTHER_BARRIERS, Doubt.TIME_CONCURRENT) : Set.of();
    double between = doubt(line, unseen::contains, 1).orElse(0.0);
    double within = doubt(line, Doubt::isAboutCost, confidence(line)).orElse(DOUBT);
    double outside = to.runNanos() * Math.max(line.moves() ? LEAST_MOVE : 0, between);
    return Objective.RUN_TIME.isWorthChanging(
        from.runNanos(), to.runNanos(), Math.hypot(within * to.totalNanos(), outside));
  }

  /** How far a delay may be above its prediction, as a share of it. */
  static double waitDoubt(Candidate line) {
    return doubt(line, doubt -> !doubt.isAboutTime(), confidence(line)).orElse(DOUBT);
  }

  private static double confidence(Candidate line) {
    return line.moves() ? 1 : CONFIDENCE;
  }

  private static Optional<Double> doubt(Candidate line, Predicate<Doubt> which, double part) {
    var doubts = line.prediction().map(whole -> whole.range().doubts());
    return doubts.map(known -> Math.expm1(part * known.halfWidth(which, Constants.SHIPPED)));
  }

  static boolean isMostlyPaused(Figures run) {
    return run.throughput().orElse(1) < 0.5;
  }

  private static boolean endsLongWaits(long beforeNanos, long afterNanos, TuningContext context) {
    long limitNanos = context.request.pauseLimitNanos();
    boolean warned =
        context.request.maxPause().isEmpty()
            && context.warnsOf(finding -> finding.id() == FindingId.LONG_PAUSE)
            && beforeNanos > Goal.THROUGHPUT.unfeltNanos;
    long aimNanos = beforeNanos > limitNanos ? limitNanos : aimNanos(context);
    return ((warned || beforeNanos > limitNanos) && 2 * afterNanos <= beforeNanos)
        || (beforeNanos > aimNanos && afterNanos <= aimNanos);
  }

  /** Somewhat under the limit on pauses, since no two runs have the same longest. */
  static long aimNanos(TuningContext context) {
    return (long) (context.request.pauseLimitNanos() / (1 + DOUBT));
  }

  /** Of the kinds that the log warns of. Full collections are none where they are routine. */
  static int failures(Figures run, TuningContext context) {
    int fulls = context.compacts() ? 0 : run.collections().full();
    int failed = context.inCycles() ? 0 : run.failedPauses();
    return context.need.isShort() ? fulls + run.concurrent().stalls() + failed : 0;
  }
}
