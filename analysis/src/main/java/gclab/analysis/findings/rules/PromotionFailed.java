package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.size;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.Flow;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import java.util.List;

/** A young collection found no room in the old generation. */
final class PromotionFailed {
  private PromotionFailed() {}

  static Ruling check(Subject subject) {
    PauseSet failures = subject.survey().promotionFailures;
    if (failures.isEmpty()) {
      if (Room.hasRegions(subject.jvm()) || subject.uses(Collector.EPSILON)) {
        return Ruling.NOT_APPLICABLE;
      }
      return subject.hasGenerations() || subject.survey().fulls(FullTrigger.ALLOCATION).isEmpty()
          ? Ruling.CLEAR
          : Lack.GENERATIONS.in(subject);
    }
    PauseSet fragmented = failures.where(pause -> hadRoom(subject, pause));
    Draft draft =
        new Draft(
                Severity.WARNING,
                "Promotion failed "
                    + Phrases.times(failures.size())
                    + (fragmented.size() * 2 > failures.size()
                        ? " in a fragmented old generation"
                        : subject.hasGenerations() && !failures.get(0).has(Trait.UNFINISHED)
                            ? " in a full old generation"
                            : ""))
            .pauses("Failures", failures);
    if (!subject.uses(Collector.CMS)) {
      // The full collection that follows was due anyway.
      draft.onlyIfFelt(subject);
    }
    if (fragmented.size() * 2 > failures.size()) {
      double free = Fill.median(fragmented, pause -> (double) freeBytes(subject, pause));
      return draft
          .summary(
              subject.cost(failures)
                  + " The old generation still had about "
                  + size(free)
                  + " free.")
          .bytes("Free in the old generation", Math.round(free))
          .mechanism(
              "CMS does not compact, so its free memory ends up in pieces too small for the objects being promoted. The young collection is then undone, and a full collection compacts the heap on a single thread.")
          .remedy(
              subject.has(JdkTrait.G1_UNLOADS_CLASSES_CONCURRENTLY)
                  ? Remedies.tune(
                      "Use G1, which compacts as it goes. If CMS has to stay, start its cycles earlier and avoid large arrays that live long.",
                      new Intent.UseCollector(Collector.G1))
                  : ConcurrentModeFailure.earlierCycle(
                      subject,
                      "Leave more room for free pieces to merge by starting the cycle earlier"));
    }
    return draft
        .summary(subject.cost(failures))
        .because(Stories.FULL_HEAP)
        .because(FindingId.GENERATION_MISFIT)
        .because(
            failures.mostly(pause -> pause.has(Trait.CONCURRENT_MODE_FAILURE))
                    && fragmented.isEmpty()
                ? List.of(FindingId.CONCURRENT_MODE_FAILURE)
                : List.of())
        .mechanism(
            "A young collection goes ahead when the old generation has room for what is usually promoted. If more arrives, the work is wasted and a full collection follows at once.")
        .remedy(
            subject.uses(Collector.CMS)
                ? ConcurrentModeFailure.earlierCycle(subject, "Start the cycle earlier")
                : Remedies.largerHeap(
                    subject,
                    "This collector needs a full collection whenever its old generation fills, so the aim is to make them rare."));
  }

  /** Whether CMS's old generation was left with much free room by the promotion that failed. */
  static boolean hadRoom(Subject subject, Pause pause) {
    if (!subject.uses(Collector.CMS) || pause.space(Space.YOUNG).isEmpty()) {
      return false;
    }
    long free = freeBytes(subject, pause);
    double usual =
        Fill.share(
            (double) subject.statistics().promotion().map(Flow::totalBytes).orElse(Long.MAX_VALUE),
            Math.max(1, subject.survey().young.size()));
    // Either the whole young generation would have fitted, or far more than usually survives.
    return free > Fill.beforeBytes(pause, Space.YOUNG)
        || (free > Math.max(10 * usual, Fill.capacity(pause, Space.OLD) * 0.1)
            && pause.space(Space.OLD).isPresent()
            && Fill.after(pause, Space.OLD) < 0.7);
  }

  /** An unfinished pause has not logged its old generation, so the one before it stands in. */
  private static long freeBytes(Subject subject, Pause pause) {
    List<Pause> all = subject.run().pauses();
    if (pause.has(Trait.UNFINISHED) && all.size() > 1) {
      Pause before = all.get(all.size() - 2);
      return Fill.capacity(before, Space.OLD) - Fill.afterBytes(before, Space.OLD);
    }
    return Fill.capacity(pause, Space.OLD) - Fill.beforeBytes(pause, Space.OLD);
  }
}
