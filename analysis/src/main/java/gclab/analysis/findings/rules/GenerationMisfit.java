package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.FindingId;
import gclab.analysis.intent.Intent;
import gclab.analysis.intent.IntentFlags;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;
import java.util.List;

/** The split between young and old does not suit the work. */
record GenerationMisfit(RuleContext context) {
  private static final int FEWEST_PAUSES = 20;

  /** G1 starts at its smallest young generation, and needs some pauses to learn their cost. */
  private static final int LEARNING_PAUSES = 20;

  /** G1 keeps the young generation between these shares of the committed heap. */
  private static final double G1_LEAST_YOUNG = 0.05, G1_MOST_YOUNG = 0.6;

  /** A share of the maximum heap. */
  private static final double TINY_YOUNG = 0.1;

  RuleResult check() {
    if (!context.hasGenerations()) {
      return Missing.GENERATIONS.when(!context.pauses.young.isEmpty());
    }
    RuleResult split = context.uses(Collector.G1) ? underG1() : oldTooSmall();
    return split instanceof FindingBuilder ? split : youngTooSmall();
  }

  private RuleResult underG1() {
    PauseSet sample =
        context.pauses.youngSample.where(pause -> Occupancy.before(pause, Space.EDEN) >= 0.5);
    if (sample.size() < FEWEST_PAUSES) {
      return RuleResult.CLEAR;
    }
    long young = sample.medianOf(GenerationMisfit::youngTarget);
    double share =
        Occupancy.share(young, sample.medianOf(pause -> Occupancy.capacity(pause, Space.HEAP)));
    double paused = context.shareOfRun(context.pauses.young.totalNanos());
    long goal = context.flaggedGoalNanosOr(200 * MILLISECOND);
    long typical = sample.medianOf(Pause::durationNanos);
    boolean failed = !context.pauses.failures.isEmpty();
    List<String> pins = context.flags.filter(IntentFlags::pinsYoung).words();
    // A steady load gives a steady size too, so only one beyond G1's own limits shows a flag. A
    // full heap leaves it less than the least, though.
    boolean roomy =
        sample.medianOf(pause -> (long) (100 * Occupancy.after(pause, Space.HEAP))) < 70;
    boolean below = roomy && share < 0.75 * G1_LEAST_YOUNG;
    boolean above = failed && share > G1_MOST_YOUNG + 0.03;
    // Between those limits G1 changes the size whenever a pause misses its goal.
    boolean rigid =
        share > 2 * G1_LEAST_YOUNG
            && share < G1_MOST_YOUNG - G1_LEAST_YOUNG
            && sample.where(pause -> pause.durationNanos() > 2 * goal).size() >= FEWEST_PAUSES
            && sample.where(pause -> Math.abs(youngTarget(pause) - young) > young / 50).isEmpty();
    if (!pins.isEmpty() || (context.flags.isEmpty() && (below || above || rigid))) {
      String text =
          "Leave the size to G1: take out -Xmn, NewSize, MaxNewSize and NewRatio, and any G1NewSizePercent or G1MaxNewSizePercent.";
      var unpin = new Intent.Remove(pins.isEmpty() ? List.of("-Xmn") : pins);
      boolean hurts =
          failed
              || paused >= FrequentYoungGc.LEAST_PAUSED
              || context.statistics.pauses().orElseThrow().p95Nanos() > goal;
      String how =
          rigid ? "so in slow pauses too" : (below ? "below" : "above") + " G1's own limit";
      String why = pins.isEmpty() ? "stays " + how : "is set by " + String.join(" ", pins);
      return FindingBuilder.warningIf(hurts, "G1's young generation is pinned at " + size(young))
          .summary("It " + why + ", and is " + percent(share) + " of the heap.")
          .bytes("Young generation", young)
          .stopped(context.pauses.young.totalNanos())
          .spreadOf(sample)
          .mechanism(
              "Resizing the young generation is how G1 meets its pause goal and keeps room for survivors. A fixed size switches that off.")
          .remedy(
              typical > goal
                  ? Remedies.tune(
                      text
                          + " Set a goal that it can meet, or it will shrink the young generation to its minimum.",
                      unpin,
                      goalAbove(typical))
                  : Remedies.tune(text, unpin));
    }
    double least = G1_LEAST_YOUNG + 0.02;
    PauseSet smallest =
        sample
            .where(pause -> youngTarget(pause) <= least * Occupancy.capacity(pause, Space.HEAP))
            .where(pause -> Occupancy.after(pause, Space.HEAP) < 0.7);
    // Other things than the goal can hold it there, and a higher goal is then no cure.
    long neededNanos = Math.max(200 * MILLISECOND, 2 * typical);
    boolean goalKnown = !context.flags.isEmpty() || context.jvm().pauseGoalNanos().isPresent();
    if (context.jvm().alwaysMetPauseGoal()
        || (goalKnown && goal >= neededNanos)
        || smallest.size() < 0.7 * sample.size()
        || paused < FrequentYoungGc.LEAST_PAUSED
        || (smallest.size() < LEARNING_PAUSES && typical < goal)) {
      return RuleResult.CLEAR;
    }
    return FindingBuilder.warning(
            "G1 cannot reach its pause goal, and keeps the young generation at its minimum")
        .summary(
            "With room to spare, the young generation stayed near %s in %s of young pauses. They typically took %s, and together %s of the run."
                .formatted(
                    size(young),
                    percent((double) smallest.size() / sample.size()),
                    duration(typical),
                    percent(paused)))
        .bytes("Young generation", young)
        .nanos("Typical young pause", typical)
        .stopped(context.pauses.young.totalNanos())
        .spreadOf(smallest)
        .because(CauseGrouping.SLOW_YOUNG)
        .mechanism(
            "G1 shrinks the young generation until it expects to meet the goal. A goal below a pause's fixed cost only makes collections more frequent and promotes more.")
        .remedy(Remedies.tune("Set a goal that G1 can meet.", goalAbove(neededNanos)));
  }

  private static Intent goalAbove(long nanos) {
    return new Intent.PauseGoal((long) Math.ceil(nanos / (50.0 * MILLISECOND)) * 50);
  }

  /** G1 logs eden's next target, which is the young generation's less the survivors. */
  private static long youngTarget(Pause pause) {
    return Occupancy.capacity(pause, Space.EDEN) + Occupancy.afterBytes(pause, Space.SURVIVOR);
  }

  /** A flag can keep it small, and so can a heap that started small and never had to grow. */
  private RuleResult youngTooSmall() {
    PauseSet youngs = context.pauses.young;
    double paused = context.shareOfRun(youngs.totalNanos());
    boolean g1 = context.uses(Collector.G1);
    if (youngs.size() < FEWEST_PAUSES || paused < FrequentYoungGc.LEAST_PAUSED / (g1 ? 1 : 2)) {
      return RuleResult.CLEAR;
    }
    PauseSet sample = context.pauses.youngSample;
    long young =
        sample.medianOf(pause -> g1 ? youngTarget(pause) : Occupancy.capacity(pause, Space.YOUNG));
    long committed = sample.medianOf(pause -> Occupancy.capacity(pause, Space.HEAP));
    long heap = context.limits.heapBytes();
    boolean startsSmall =
        committed <= heap / 2
            && context.target.flags().number("InitialHeapSize").orElse(0) <= heap / 4
            && !context.flags.has("MaxNewSize");
    if (young == 0 || young >= TINY_YOUNG * heap || (g1 && !startsSmall)) {
      return RuleResult.CLEAR;
    }
    // Aim for pauses of 1% of the run, in a young generation that is a third of the heap.
    long initial = Math.max(2 * committed, (long) (3 * young * Math.min(16, paused / 0.01)));
    String title =
        startsSmall
            ? "A small initial heap keeps the young generation at "
            : "The young generation is only ";
    return FindingBuilder.warning(title + size(young) + ", in a heap of up to " + size(heap))
        .summary(
            count(youngs.size()) + " young collections took " + percent(paused) + " of the run.")
        .bytes("Young generation", young)
        .stopped(youngs.totalNanos())
        .spreadOf(youngs)
        .because(HostDelays.behind(context, youngs))
        .because(CauseGrouping.SLOW_YOUNG)
        .mechanism(
            "A small young generation fills before its objects have had time to die. Collections are then frequent, and each copies and promotes more than it need.")
        .remedy(
            startsSmall
                ? Remedies.tune(
                    "Start the heap larger: the young generation is a share of what is committed.",
                    new Intent.InitialHeap(initial))
                : Remedies.largerYoung(context, ""));
  }

  private RuleResult oldTooSmall() {
    long heap = context.limits.committedBytes();
    long old = HeapLimits.greatestCapacity(context.statistics, Space.OLD);
    PauseSet fulls = context.fulls(FullTrigger.ALLOCATION);
    long live = context.liveBytes();
    if (fulls.size() < 3
        || old == 0
        || old >= heap / 2
        || live < HeapTooSmall.CROWDED * old
        || live >= heap / 2
        || context.limits.maxBytes().isEmpty()) {
      return RuleResult.CLEAR;
    }
    long smaller = Math.min(heap / 2, Math.max(heap / 4, heap - 2 * live));
    return FindingBuilder.warning(
            "The old generation of %s is too small for %s of live data"
                .formatted(size(old), size(live)))
        .summary(
            "The young generation takes %s of the heap, and %s full collections ran."
                .formatted(percent(1 - (double) old / heap), count(fulls.size())))
        .summary(context.cost(fulls))
        .pauses("Full collections", fulls)
        .bytes("Old generation", old)
        .becauseIf(heap < 0.85 * context.limits.heapBytes(), FindingId.HEAP_RESIZING)
        .mechanism(
            "Long-lived data has to fit in the old generation, however empty the young one is. Once it does not, nearly every collection is a full one.")
        .remedy(
            Remedies.tune(
                "Give the old generation more of the same heap.",
                new Intent.Generations(smaller, heap - smaller)));
  }
}
