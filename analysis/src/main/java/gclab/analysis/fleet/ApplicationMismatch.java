package gclab.analysis.fleet;

import static gclab.parser.Units.MB;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Verdict;
import gclab.analysis.stats.Flow;
import gclab.analysis.stats.Metric;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Jvm;
import java.util.List;
import java.util.Optional;

/** Two runs that are too far apart, in what neither traffic nor flags change, to be one program. */
public record ApplicationMismatch(Member lesser, Member greater, Sign sign) {
  /** How they differ. */
  public enum Sign {
    /** They have loaded very different amounts of classes. */
    CLASSES,
    /** With the same collector and heap, one keeps far more, and far more of what it allocates. */
    LIFETIMES
  }

  private static final double CLASSES_RATIO = 2;
  private static final long CLASSES_GAP_BYTES = 3 * MB;

  /** Releases differ in the classes that they have, and in those that they map from an archive. */
  private static final long CLASSES_GAP_ACROSS_RELEASES_BYTES = 32 * MB;

  private static final double KEPT_RATIO = 2.5;
  private static final double PROMOTED_RATIO = 4;

  /** Critical or leaking runs are left out, since they differ even from their own peers. */
  static Optional<ApplicationMismatch> among(List<Member> runs) {
    List<Member> sound =
        runs.stream()
            .filter(run -> run.verdict().status() != Verdict.Status.CRITICAL)
            .filter(run -> !run.has(FindingId.MEMORY_LEAK) && !run.has(FindingId.METASPACE_LEAK))
            .toList();
    return ends(Metric.METASPACE, sound, Sign.CLASSES, CLASSES_RATIO)
        .filter(ApplicationMismatch::differInClasses)
        .or(
            () ->
                ends(Metric.HEAP_AFTER, sound, Sign.LIFETIMES, KEPT_RATIO)
                    .filter(ApplicationMismatch::differInLifetimes));
  }

  private static Optional<ApplicationMismatch> ends(
      Metric metric, List<Member> runs, Sign sign, double ratio) {
    return Spread.of(metric, runs)
        .filter(spread -> spread.valueAt(spread.ranked().size() - 1) >= ratio * spread.valueAt(0))
        .map(Spread::ranked)
        .map(ranked -> new ApplicationMismatch(ranked.get(0), ranked.get(ranked.size() - 1), sign));
  }

  private boolean differInClasses() {
    boolean sameRelease = jvm(lesser).likelyJdk() == jvm(greater).likelyJdk();
    return greater.valueOf(Metric.METASPACE).orElseThrow()
            - lesser.valueOf(Metric.METASPACE).orElseThrow()
        >= (double) (sameRelease ? CLASSES_GAP_BYTES : CLASSES_GAP_ACROSS_RELEASES_BYTES);
  }

  private boolean differInLifetimes() {
    return jvm(lesser).collector().equals(jvm(greater).collector())
        && jvm(lesser).maxHeapBytes().isPresent()
        && jvm(lesser).maxHeapBytes().equals(jvm(greater).maxHeapBytes())
        && promotedShare(lesser) > 0
        && promotedShare(greater) >= PROMOTED_RATIO * promotedShare(lesser);
  }

  private static Jvm jvm(Member run) {
    return run.analysis().run().jvm();
  }

  private static double promotedShare(Member run) {
    Statistics all = run.analysis().statistics();
    return (double) all.promotion().map(Flow::totalBytes).orElse(0L)
        / (double) Math.max(1, all.allocation().map(Flow::totalBytes).orElse(Long.MAX_VALUE));
  }
}
