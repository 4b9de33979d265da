package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.Distribution;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import java.util.List;

/** Pauses beyond the goal. */
record LongPause(RuleContext context) {
  /** The most that a full collection takes per MB alive; one slow thread needs a fifth. */
  private static final long SLOWEST_PER_MB = 50 * MILLISECOND;

  private static final int FEWEST_TO_RECUR = 3;

  RuleResult check() {
    long limit = context.pauseLimitNanos();
    if (context.longestPauseNanos() <= limit) {
      return Missing.PAUSES.when(context.hidesPauses() && !context.bySafepoints());
    }
    List<Pause> all = context.run.pauses();
    PauseSet over = PauseSet.of(all, pause -> pause.durationNanos() > limit);
    Pause longest = over.longest();
    if (over.size() == 1
        && context.atStartUp(longest)
        && longest.durationNanos() < RuleContext.OUTAGE_NANOS) {
      return RuleResult.CLEAR;
    }
    boolean recurs =
        context.pauseGoal.isPresent()
            || over.longestNanos() >= RuleContext.OUTAGE_NANOS
            || over.size() >= FEWEST_TO_RECUR;
    String took = Phrases.length(longest);
    Distribution lengths = context.statistics.pauses().orElseThrow();
    String others =
        all.size() < 100
            ? "half took at most " + duration(lengths.p50Nanos())
            : "99% took at most " + duration(lengths.p99Nanos());
    String cause =
        (longest.kind().collectsYoung() || context.bySafepoints())
                && !longest.cause().text().isEmpty()
            ? " (" + longest.cause().text() + ")"
            : "";
    String kind = context.bySafepoints() ? "collection" : Phrases.kindOf(longest.kind());
    String title =
        over.size() == 1
            ? "One " + kind + " took " + took
            : "%s pauses took over %s, the longest a %s of %s"
                .formatted(count(over.size()), duration(limit), kind, took);
    String which = (over.size() == 1 ? "It was a " : "The longest was a ") + kind + cause;
    FindingBuilder finding =
        new FindingBuilder(severity(over), title)
            .summary(which + context.at(longest) + Bottleneck.describe(longest) + ".")
            .summary(bulk(over, longest))
            .summary("Of all " + count(all.size(), "pause") + ", " + others + ".")
            .pauses("Pauses over the limit", over)
            .nanos("Limit", limit);
    if (context.bySafepoints()) {
      finding.summary(VmOperation.named(longest.name()).advice).because(FindingId.OUT_OF_MEMORY);
      return IncompleteLog.explainBySafepoints(finding);
    }
    // An outage needs a cause of its own, whatever most of the other pauses are.
    PauseSet worst =
        finding.isCritical()
            ? over.where(pause -> pause.durationNanos() == over.longestNanos())
            : over;
    // A host that holds the collector up makes any phase look slow, so it comes first.
    List<FindingId> host = HostDelays.behind(context, worst);
    explain(finding.because(host), worst, recurs);
    boolean inKernel = worst.isMostlyIn(context.hostDelays.inKernel());
    if (!host.isEmpty() || (inKernel && finding.isCritical())) {
      finding.mechanism(HostDelays.MECHANISM).remedy(Remedies.investigate(HostDelays.CHECK));
    } else if (inKernel) {
      // No log shows that the host can spare the whole heap, so no line gets this flag unasked.
      finding.remedy(
          Remedies.tune(
              "Their time went on page faults in memory that the heap used for the first time, so they end once it has all been used. If the host can spare the whole heap, -XX:+AlwaysPreTouch with -Xms equal to -Xmx moves the faults to start-up."));
    }
    return finding;
  }

  private Severity severity(PauseSet over) {
    long twice = 2 * context.pauseLimitNanos();
    boolean significant =
        context.pauseGoal.isPresent()
            || over.longestNanos() >= Math.max(SECOND, twice)
            || over.size() >= Math.max(FEWEST_TO_RECUR, context.run.pauses().size() / 100);
    return over.longestNanos() >= Math.max(RuleContext.OUTAGE_NANOS, twice)
        ? Severity.CRITICAL
        : significant ? Severity.WARNING : Severity.INFO;
  }

  /** Names the kind that takes most of the time, where that is not the longest pause's. */
  private static String bulk(PauseSet over, Pause longest) {
    for (PauseKind kind : PauseKind.values()) {
      if (kind != longest.kind() && over.mostly(pause -> pause.kind() == kind)) {
        return "Most of their time went on pauses of the kind \"" + kind.label() + "\".";
      }
    }
    return "";
  }

  /** Takes causes, mechanism and remedy from the pauses that make up at least half of the time. */
  private void explain(FindingBuilder finding, PauseSet pauses, boolean recurs) {
    Bottleneck bottleneck = Bottleneck.behind(pauses).orElse(null);
    finding.becauseIf(bottleneck == Bottleneck.REFERENCES, FindingId.SLOW_REFERENCE_PROCESSING);
    PauseSet fulls = pauses.where(PauseIndex::isFull);
    if (fulls.totalNanos() * 2 >= pauses.totalNanos()) {
      finding
          .because(CauseGrouping.behindFulls(context, fulls))
          .mechanism(
              "A full collection marks and moves all live data with the application stopped. Its length follows the live set, so a larger heap makes it rarer but no shorter.")
          .remedy(
              bottleneck == Bottleneck.DIAGNOSTICS
                  ? bottleneck.remedy(context)
                  : againstFulls(fulls));
    } else if (context.isPauseless()) {
      finding
          .mechanism(
              "This collector stops the application only to switch phases and, in older releases, to scan its roots. The heap's size plays no part.")
          .remedy(
              Remedies.investigate(
                  "Look for very many threads or very deep stacks, which are roots; from JDK 17 they are scanned concurrently. Otherwise: "
                      + HostDelays.CHECK));
    } else if (pauses.mostly(
        pause -> pause.kind() == PauseKind.REMARK || pause.kind() == PauseKind.INITIAL_MARK)) {
      Pause marking = pauses.where(pause -> !pause.kind().collectsYoung()).longest();
      finding
          .because(FindingId.LONG_REMARK)
          .mechanism(
              "A concurrent cycle stops the application to begin and to finish marking. Those pauses grow with what must be scanned there, which under CMS is the whole young generation.")
          .remedy(new LongRemark(context).remedy(marking));
    } else {
      boolean failed = pauses.mostly(PauseIndex::hasFailed);
      finding
          .becauseIf(failed, FindingId.EVACUATION_FAILURE, FindingId.PROMOTION_FAILED)
          .because(FindingId.YOUNG_PAUSE_CREEP)
          .becauseIf(context.uses(Collector.G1), FindingId.GENERATION_MISFIT)
          .because(CauseGrouping.SLOW_YOUNG);
      if (bottleneck != null) {
        finding.mechanism(bottleneck.mechanism).remedy(bottleneck.remedy(context));
      } else {
        finding
            .because(FindingId.WRONG_COLLECTOR)
            .mechanism(
                "A young or mixed collection copies what survives, and scans old objects that point to young ones. It is long when much survives at once, or when its threads wait for CPU or memory.")
            .remedy(
                context.uses(Collector.G1)
                    ? lowerGoal(pauses.longest())
                    : recurs
                        ? concurrentCollector()
                        : Remedies.tune(
                            "So few such pauses are no reason to change the collector. If they recur, use G1: it works to a pause goal."));
      }
    }
  }

  private Remedy againstFulls(PauseSet fulls) {
    Pause longest = fulls.longest();
    long live = Occupancy.afterBytes(longest, Space.HEAP);
    if (longest.heap().isPresent()
        && longest.durationNanos() > RuleContext.OUTAGE_NANOS + live / MB * SLOWEST_PER_MB) {
      return Remedies.investigate(
          "Collecting %s of live data does not take that long on a sound machine. %s"
              .formatted(size(live), HostDelays.CHECK));
    }
    return context.marksOldGeneration() || context.isPauseless()
        ? Remedies.investigate(
            "This collector needs no full collections in normal work: remove what triggers them.")
        : concurrentCollector();
  }

  private Remedy concurrentCollector() {
    String why = ": it works to a pause goal and collects the old generation in steps.";
    String text =
        context.has(JdkTrait.G1_UNLOADS_CLASSES_CONCURRENTLY) && context.collectorKnown()
            ? "If these pauses matter more than a few percent of throughput, use G1" + why
            : "Keep less data live, or move to G1 on a current JDK" + why;
    return context.collectorKnown()
        ? Remedies.tune(text, new Intent.UseCollector(Collector.G1))
        : Remedies.tune(text);
  }

  private Remedy lowerGoal(Pause longest) {
    long goal = context.flaggedGoalNanosOr(200 * MILLISECOND);
    long millis = Math.max(10, Math.min(goal, context.pauseLimitNanos()) / 2 / MILLISECOND);
    String next =
        context.has(JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND)
            ? " If that is not enough, ZGC keeps pauses under a millisecond for more CPU and memory."
            : "";
    if (context.statistics.pauses().orElseThrow().p50Nanos() > goal) {
      String text = "G1 misses its goal even in ordinary pauses, so a lower one will not help. ";
      String steps = "Log their steps: more CPUs help only if the time goes on copying objects.";
      return Bottleneck.isMostlyCopying(longest)
          ? Remedies.investigate(text + "Give it more CPUs, or let less data survive." + next)
          : Remedies.investigate(text + steps + next, Intent.Setting.LOG_PHASES);
    }
    return Remedies.tune(
        "Lower the pause goal and leave the young generation's size to G1, so that a burst of survivors has less to copy."
            + next,
        new Intent.PauseGoal(millis),
        Intent.Setting.ADAPTIVE_YOUNG);
  }
}
