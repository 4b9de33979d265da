package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.FindingId;
import gclab.analysis.intent.Intent;
import gclab.analysis.jvm.Ergonomics;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.Jvm;
import java.util.List;
import java.util.Map;

/** Pauses are long, or concurrent cycles fall behind, while CPUs have no GC thread to run. */
record TooFewGcThreads(RuleContext context) {
  /** A shorter pause or cycle is mostly fixed cost, which more threads do not share. */
  private static final long LEAST_MEAN_PAUSE = 5 * MILLISECOND,
      LEAST_MEAN_CYCLE = 100 * MILLISECOND;

  RuleResult check(Map<FindingId, FindingBuilder> earlier) {
    if (!context.collectorKnown()
        || context.uses(Collector.SERIAL)
        || context.uses(Collector.EPSILON)) {
      return RuleResult.NOT_APPLICABLE;
    } else if (compactsAlone()) {
      PauseSet fulls = context.pauses.fulls;
      String title = "Full collections run on one thread, for up to ";
      String cure = "Let all GC threads share each full collection.";
      return FindingBuilder.warning(title + duration(fulls.longestNanos()))
          .summary(context.cost(fulls))
          .pauses("Full collections", fulls)
          .stopped(fulls.totalNanos() / 2)
          .mechanism("PSOldGen is the serial old collector, Parallel's default before JDK 7u4.")
          .remedy(Remedies.set(cure, Intent.Setting.PARALLEL_FULL_COLLECTIONS));
    } else if (context.target.cpus().isEmpty()) {
      return Missing.CPUS;
    }
    int cpus = context.target.cpus().getAsInt();
    RuleResult inPauses = context.isPauseless() ? RuleResult.CLEAR : parallel(cpus);
    return inPauses instanceof FindingBuilder || context.uses(Collector.PARALLEL)
        ? inPauses
        : concurrent(cpus, earlier);
  }

  private boolean compactsAlone() {
    PauseSet fulls = context.pauses.fulls;
    return context.jvm().has(Jvm.Feature.SERIAL_OLD)
        && context.isLegacyLog()
        && context.target.cpus().orElse(2) > 1
        && fulls.where(full -> full.durationNanos() > context.pauseLimitNanos()).size() > 2
        && HostDelays.behind(context, fulls).isEmpty();
  }

  private RuleResult parallel(int cpus) {
    int usual = Ergonomics.defaultThreads(cpus);
    long threads = context.target.flags().number("ParallelGCThreads").orElse(usual);
    PauseSet young = context.pauses.young;
    if (threads < 1
        || threads > usual / 2
        || young.totalNanos() <= LEAST_MEAN_PAUSE * young.size()) {
      return RuleResult.CLEAR;
    }
    return FindingBuilder.warning(
            "Pauses have only " + count(threads, "GC thread") + " for " + cpus + " CPUs")
        .summary(
            "The JVM would choose %s for these %s."
                .formatted(usual, count(young.size(), "young pause")))
        .summary(context.cost(young))
        .count("GC threads", (double) threads)
        .pauses("Young pauses", young)
        .stopped(context.statistics.pausedNanos() / usual * (usual - threads))
        .infoUnlessSignificant(context)
        .because(HostDelays.behind(context, young))
        .because(FindingId.SLOW_ROOT_SCANNING)
        .mechanism(
            "The application stands still for a whole pause, so every CPU is free to collect. With fewer threads the same work takes longer.")
        .remedy(
            Remedies.tune(
                "Use the CPUs for collecting, unless other processes need them just then.",
                new Intent.ParallelThreads(usual)));
  }

  /**
   * By default a quarter of the CPUs collect. That is too few where cycles fall behind although the
   * heap has room, or cannot grow much; fewer than that is too few wherever they do.
   */
  private RuleResult concurrent(int cpus, Map<FindingId, FindingBuilder> earlier) {
    long threads = context.target.flags().number("ConcGCThreads").orElse(0);
    List<Cycle> cycles = context.run.cycles();
    boolean heapIsNoCure =
        context.target.largestHeapBytes() < 1.5 * context.limits.heapBytes()
            || (context.liveBytes() > 0 && context.liveBytes() <= context.limits.heapBytes() / 4);
    boolean few =
        threads > 0
            && (threads <= Ergonomics.defaultThreads(cpus) / 8
                || (context.isPauseless()
                    && heapIsNoCure
                    && threads * 4 <= cpus
                    && !new AllocationStall(context).couldBeGenerational()));
    long busyNanos = few ? context.cycleNanos() : 0;
    FindingBuilder failures =
        earlier.getOrDefault(
            FindingId.ALLOCATION_STALL, earlier.get(FindingId.CONCURRENT_MODE_FAILURE));
    boolean behind = context.isPauseless() || context.shareOfRun(busyNanos) >= 0.25;
    boolean slow = behind && busyNanos > LEAST_MEAN_CYCLE * cycles.size();
    if (!slow || failures == null || !failures.isAlarm()) {
      return RuleResult.CLEAR;
    }
    int usual = context.isPauseless() ? cpus / 2 : Ergonomics.defaultThreads(cpus) / 4;
    int more = (int) Math.max(2 * threads, usual);
    String having = count(threads, "concurrent GC thread");
    return FindingBuilder.warning("Cycles fall behind with " + having + " on " + cpus + " CPUs")
        .summary(
            "They took %s each, and ran for %s of the time. The application lost %s to waiting for them."
                .formatted(
                    duration(busyNanos / cycles.size()),
                    percent(context.shareOfRun(busyNanos)),
                    duration(failures.stoppedNanos())))
        .count("Concurrent threads", (double) threads)
        .stopped(failures.stoppedNanos())
        .longestOf(cycles)
        .because(CauseGrouping.FULL_HEAP)
        .mechanism(
            "A cycle has to finish before the application has used up the free memory. More threads shorten it, and take their CPUs from the application meanwhile.")
        .remedy(
            Remedies.tune(
                "Give cycles more threads. If the application keeps every CPU busy, raise the heap instead.",
                new Intent.ConcurrentThreads(more)));
  }
}
