package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.FindingId;
import gclab.parser.event.Pause;
import java.util.Optional;

/** Young pauses go mostly on their roots, which no size of heap or generation changes. */
record SlowRootScanning(RuleContext context) {
  /** Roots take most of any pause that has next to nothing to copy. */
  private static final long LEAST_MEAN_NANOS = 20 * MILLISECOND;

  RuleResult check() {
    PauseSet sample = context.pauses.youngSample;
    Bottleneck roots = Bottleneck.behind(sample).orElse(null);
    if (roots == null
        || (roots != Bottleneck.ROOTS && roots != Bottleneck.CODE_ROOTS)
        || sample.totalNanos() <= LEAST_MEAN_NANOS * sample.size()) {
      return RuleResult.CLEAR;
    }
    PauseSet pauses = sample.where(pause -> Bottleneck.in(pause).equals(Optional.of(roots)));
    long inRoots =
        pauses.stream()
            .mapToLong(it -> Bottleneck.dominantPhase(it).orElseThrow().durationNanos())
            .sum();
    double share = Math.min(1, Occupancy.share(inRoots, sample.totalNanos()));
    long nanos = (long) (share * context.pauses.young.totalNanos());
    Pause longest = pauses.longest();
    String took = duration(longest.durationNanos()) + Bottleneck.describe(longest);
    return FindingBuilder.warning("Scanning roots took " + percent(share) + " of the young pauses")
        .summary("That is about " + duration(nanos) + ".")
        .summary("One pause" + context.at(longest) + " took " + took + ".")
        .pauses("Pauses", pauses)
        .stopped(nanos)
        .infoUnlessSignificant(context)
        .because(HostDelays.behind(context, pauses))
        .because(FindingId.YOUNG_PAUSE_CREEP)
        .mechanism(roots.mechanism)
        .remedy(roots.remedy(context));
  }
}
