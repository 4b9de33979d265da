package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MINUTE;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.number;

import gclab.analysis.findings.FindingId;
import gclab.analysis.stats.Throughput;
import gclab.analysis.stats.Utilisation;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import java.util.List;
import java.util.Optional;

/** Collection takes too much of the run, of its worst minute, or of the CPUs. */
record HighGcOverhead(RuleContext context) {
  static final double OVERALL = 0.1;
  static final double CRITICAL_SHARE = 0.5;
  private static final double IN_A_MINUTE = 0.5;

  /** A fragment starts and ends with a pause, so a few of them overstate their share. */
  private static final int FEWEST_PAUSES = 5;

  RuleResult check() {
    long pausedNanos = context.statistics.pausedNanos();
    if (context.hidesPauses() && !context.bySafepoints()) {
      return Missing.PAUSES;
    } else if (context.observedNanos() <= 0) {
      return Missing.CLOCK.when(!context.run.pauses().isEmpty());
    }
    Optional<Throughput> throughput = context.statistics.throughput();
    double overall = throughput.map(it -> 1 - it.share()).orElse(context.shareOfRun(pausedNanos));
    Optional<Utilisation> worst = throughput.flatMap(Throughput::worstWindow);
    Optional<Utilisation> badMinute =
        worst.filter(it -> it.window().durationNanos() >= MINUTE && 1 - it.share() >= IN_A_MINUTE);
    if (badMinute.isEmpty() && overall < OVERALL) {
      return context.isPauseless() ? inCycles() : RuleResult.CLEAR;
    } else if (badMinute.isEmpty()
        && (context.run.pauses().size() < FEWEST_PAUSES || context.observedNanos() < SECOND)) {
      return Missing.LENGTH;
    }
    Optional<Utilisation> only = badMinute.filter(any -> overall < OVERALL);
    Span span = only.map(Utilisation::window).or(context.run.timeline()::extent).orElseThrow();
    List<Pause> pauses = Run.startingIn(context.run.pauses(), span);
    long nanos =
        only.isPresent() ? pauses.stream().mapToLong(Pause::durationNanos).sum() : pausedNanos;
    boolean inFulls = 2 * context.pauses.fulls.startingIn(span).totalNanos() > nanos;
    String title =
        "Pauses took "
            + percent(only.map(it -> 1 - it.share()).orElse(overall))
            + (only.isPresent() ? " of the worst minute" : " of the run")
            + (inFulls ? ", mostly in full collections" : "");
    FindingBuilder finding =
        FindingBuilder.criticalIf(overall >= CRITICAL_SHARE, title)
            .summary(
                "The application was stopped for %s of %s%s."
                    .formatted(
                        duration(pausedNanos),
                        duration(context.observedNanos()),
                        worst.map(it -> describe(it)).orElse("")))
            .share("Paused overall", overall)
            .stopped(nanos)
            .longestOf(pauses)
            .during(span)
            .mechanism(
                "Time in pauses is the number of collections times their cost. The number follows allocation divided by free room, and the cost follows the data that survives.");
    if (worst.isPresent()) {
      String window = duration(worst.get().window().durationNanos());
      finding.share("Paused in the worst " + window, 1 - worst.get().share());
    }
    return context.bySafepoints()
        ? IncompleteLog.explainBySafepoints(finding)
        : explain(finding, span);
  }

  /** ZGC and Shenandoah hardly pause, and cost CPU instead. */
  private RuleResult inCycles() {
    double cores = context.statistics.gcCores().orElse(0);
    double share = Math.min(1, Occupancy.share(cores, context.target.cpus().orElse(0)));
    if (share < 0.25 || context.run.cycles().size() < FEWEST_PAUSES) {
      return RuleResult.CLEAR;
    }
    String title = "Concurrent collection took about " + percent(share) + " of the CPUs";
    return FindingBuilder.warningIf(share >= 0.4, title)
        .summary("GC threads kept about " + number(cores) + " cores busy, which no pause shows.")
        .share("Share of the CPUs", share)
        .longestOf(context.run.cycles())
        .because(FindingId.MEMORY_LEAK, FindingId.HEAP_TOO_SMALL, FindingId.ALLOCATION_STALL)
        .mechanism(
            "A cycle costs as much CPU as there is live data, and buys the room that is left. So cycles come closer together as allocation rises or that room shrinks.")
        .remedy(Remedies.largerHeap(context, "Otherwise allocate less."));
  }

  private String describe(Utilisation worst) {
    Span window = worst.window();
    return ", and for %s of the %s that began%s"
        .formatted(
            percent(1 - worst.share()),
            duration(window.durationNanos()),
            context.at(window.startNanos()));
  }

  /** Takes causes and remedy from the pauses that make up at least half of the time. */
  private FindingBuilder explain(FindingBuilder finding, Span span) {
    long half = finding.stoppedNanos() / 2;
    PauseSet fulls = context.pauses.fulls.startingIn(span);
    PauseSet slow = context.pauses.slow.startingIn(span);
    PauseSet outages = slow.where(pause -> pause.durationNanos() >= RuleContext.OUTAGE_NANOS / 2);
    finding.becauseIf(
        context.longestPauseNanos() >= RuleContext.OUTAGE_NANOS && outages.totalNanos() >= half,
        FindingId.LONG_PAUSE);
    List<FindingId> host = slow.totalNanos() >= half ? HostDelays.behind(context, slow) : List.of();
    String otherwise = "Otherwise allocate less.";
    if (!host.isEmpty() || fulls.totalNanos() >= half) {
      return finding
          .because(host)
          .because(CauseGrouping.behindFulls(context, fulls))
          .remedy(
              host.isEmpty()
                  ? Remedies.largerHeap(context, otherwise)
                  : Remedies.investigate(HostDelays.CHECK));
    }
    Bottleneck bottleneck = Bottleneck.behind(context.pauses.youngSample).orElse(null);
    return finding
        .becauseIf(bottleneck == Bottleneck.REFERENCES, FindingId.SLOW_REFERENCE_PROCESSING)
        .because(CauseGrouping.behindSmallYoung(context))
        .because(CauseGrouping.UNUSUAL_CAUSES)
        .because(CauseGrouping.SLOW_YOUNG)
        .because(
            FindingId.YOUNG_PAUSE_CREEP,
            FindingId.HUMONGOUS_ALLOCATION,
            FindingId.GENERATION_MISFIT,
            FindingId.FREQUENT_YOUNG_GC,
            FindingId.WRONG_COLLECTOR,
            FindingId.PREMATURE_PROMOTION,
            FindingId.EVACUATION_FAILURE,
            FindingId.OLD_CYCLE_CHURN)
        .remedy(
            bottleneck != null && context.longestPauseNanos() >= PauseIndex.SLOW_NANOS
                ? bottleneck.remedy(context)
                : context.isPauseless()
                    ? Remedies.largerHeap(context, otherwise)
                    : Remedies.largerYoung(context, otherwise));
  }
}
