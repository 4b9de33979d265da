package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import java.util.List;
import java.util.Optional;

/** The pause that finishes marking is long. */
record LongRemark(RuleContext context) {
  RuleResult check() {
    long limit = context.pauseLimitNanos();
    PauseSet all = context.pauses.remarks;
    PauseSet remarks = all.where(pause -> pause.durationNanos() > limit / 2);
    if (remarks.isEmpty() || (remarks.size() < 3 && remarks.longestNanos() <= limit)) {
      return RuleResult.CLEAR;
    }
    Pause longest = remarks.longest();
    boolean costly =
        remarks.longestNanos() >= Math.max(SECOND, limit)
            || remarks.where(pause -> pause.durationNanos() > limit).size()
                >= Math.max(3, all.size() / 10);
    String which =
        all.size() == 1
            ? "The only remark came"
            : "%s of %s remarks took over %s. The longest came"
                .formatted(count(remarks.size()), count(all.size()), duration(limit / 2.0));
    String when =
        context.hasClock() ? context.at(longest) : " at line " + count(longest.source().line());
    List<FindingId> host = HostDelays.behind(context, remarks);
    PauseSet starts =
        PauseSet.of(
            context.run.pauses(),
            pause -> pause.kind() == PauseKind.INITIAL_MARK && pause.durationNanos() > limit);
    boolean both = context.uses(Collector.CMS) && host.isEmpty() && starts.size() >= 3;
    String also = both ? ", and initial marks up to " + duration(starts.longestNanos()) : "";
    return FindingBuilder.warningIf(
            costly, "Remark pauses took up to " + duration(longest.durationNanos()) + also)
        .summary(which + when + Bottleneck.describe(longest) + ".")
        .pauses("Long remarks", remarks)
        .because(host)
        .becauseIf(
            remarks.mostly(SlowReferenceProcessing::dominates), FindingId.SLOW_REFERENCE_PROCESSING)
        .mechanism(
            "Remark catches up with what the application changed during marking, then processes references and unloads classes. "
                + (context.uses(Collector.CMS)
                    ? "CMS also rescans the whole young generation there, live or not."
                    : "None of that is held to G1's pause goal."))
        .remedy(host.isEmpty() ? remedy(longest) : Remedies.investigate(HostDelays.CHECK))
        .remedyAlso(both ? remedy(starts.longest()).text() : "");
  }

  Remedy remedy(Pause remark) {
    Optional<Bottleneck> bottleneck = Bottleneck.in(remark);
    if (bottleneck.isPresent()) {
      return bottleneck.get().remedy(context);
    } else if (!context.uses(Collector.CMS)) {
      return Remedies.investigate(
          "Log the phases of remark to see where its time goes.", Intent.Setting.LOG_PHASES);
    } else if (remark.kind() == PauseKind.INITIAL_MARK) {
      return Remedies.investigate(
          context.has(JdkTrait.CMS_PARALLEL_INITIAL_MARK)
              ? "Initial mark scans the young generation, so a smaller one shortens it."
              : "Initial mark scans the young generation on one thread before JDK 8. Use a newer JDK, or a smaller young generation.");
    }
    return remark.has(Trait.SCAVENGED_FIRST)
        ? Remedies.investigate(
            "The young generation is already emptied first, so the time goes on that collection or on old objects that changed during marking. G1 needs neither in its remark.")
        : Remedies.set(
            "Empty the young generation just before remark, so that there is little to rescan.",
            Intent.Setting.SCAVENGE_BEFORE_REMARK);
  }
}
