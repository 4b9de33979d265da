package gclab.simulator.collector.g1;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.simulator.collector.Knob;
import java.time.Duration;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a search turns under G1. */
final class G1Knobs {
  private static final String GOAL = "MaxGCPauseMillis";
  private static final String THRESHOLD = "InitiatingHeapOccupancyPercent";
  private static final int FEWEST_REGIONS = 64;

  private G1Knobs() {}

  static Knob.Panel of(Knob.Brief brief) {
    return new Knob.Panel(
        List.of(goal(brief), young(brief), regions(brief), marking(brief)),
        "G1 sizes each pause to a goal, and frees and compacts the old generation in steps instead of full collections.",
        true);
  }

  /** A goal far from the pauses steers nothing, or only pins the young generation at its least. */
  private static Knob goal(Knob.Brief brief) {
    // What every pause costs grows with the heap, and a goal under that cannot be met.
    double usualMs = Math.min(50, Math.max(brief.p95Ms() / 8, brief.start().heap().maxMb() / 100));
    double limitMs = brief.maxPause().map(Duration::toMillis).orElse(0L);
    double leastMs = limitMs > 0 ? Math.min(usualMs, limitMs / 2) : usualMs;
    // Only a log of G1 shows that its pauses are under such a goal without one.
    double guardMs =
        brief.logged().run().jvm().uses(Collector.G1) && brief.p95Ms() < Math.max(10, usualMs)
            ? 0
            : 1.5 * Math.max(10, usualMs);
    double mostMs =
        Math.min(
            brief.start().number(GOAL) - 1,
            Math.max(guardMs, Math.max(0.8 * brief.p95Ms(), limitMs)));
    LongStream goals =
        brief.shortPauses()
            ? LongStream.of(10, 15, 20, 30, 50, 75, 100, 150, 300)
                .filter(ms -> ms >= leastMs && ms <= mostMs)
            : LongStream.of(300, 500, 750, 1000).filter(ms -> ms < 2 * brief.p95Ms());
    return new Knob(
        List.of(GOAL, "GCPauseIntervalMillis"),
        Knob.values(GOAL, goals),
        // A goal corrects itself where the model errs, so short pauses are safer with one than
        // without.
        brief.shortPauses() ? -1 : 1,
        jvm -> jvm.number(GOAL),
        new Knob.Purpose(
            "A higher goal lets G1 use a larger young generation and collect less often.",
            "G1 shrinks the young generation towards this goal. It is an aim, and some pauses will pass it.",
            "The default pause goal does as well."));
  }

  /**
   * A size overrules the pause goal, which would otherwise follow a change in load. So a cap takes
   * a limit that the goal may miss, or a heap that runs out of free regions.
   */
  private static Knob young(Knob.Brief brief) {
    boolean mayCap =
        brief.maxPause().isPresent()
            || brief.found(FindingId.EVACUATION_FAILURE)
            || brief.startFails().getAsBoolean();
    return new Knob(
        List.of("NewSize", "MaxNewSize", "NewRatio", "G1NewSizePercent", "G1MaxNewSizePercent"),
        Stream.concat(
                brief
                    .sizes(
                        "-XX:MaxNewSize=",
                        DoubleStream.of(0.063, 0.125, 0.25).filter(any -> mayCap))
                    .stream(),
                brief
                    .sizes(
                        "-XX:NewSize=",
                        DoubleStream.of(0.25, 0.35, 0.5).filter(any -> !brief.shortPauses()))
                    .stream())
            .distinct()
            .toList(),
        3,
        jvm -> jvm.given("MaxNewSize").isPresent() ? -1 : jvm.young().minMb(),
        new Knob.Purpose(
            "A floor under the young generation keeps G1 from collecting more often than it needs to.",
            "A cap on the young generation bounds what one pause has to copy, and keeps room for old and large objects.",
            "Without a fixed size, G1 fits the young generation to its pause goal and to the free heap."));
  }

  private static Knob regions(Knob.Brief brief) {
    DoubleStream sizesMb =
        DoubleStream.of(4, 8, 16, 32)
            .filter(
                mb ->
                    brief.found(FindingId.HUMONGOUS_ALLOCATION)
                        && mb > brief.start().regionMb()
                        && mb * FEWEST_REGIONS <= brief.start().heap().maxMb());
    String larger =
        "Larger regions let more of the large objects be allocated as ordinary young ones.";
    return new Knob(
        List.of("G1HeapRegionSize"),
        sizesMb
            .mapToObj(mb -> FlagLine.of(Flag.size("-XX:G1HeapRegionSize=", (long) (mb * MB))))
            .toList(),
        1,
        ResolvedJvm::regionMb,
        new Knob.Purpose(larger, larger, "G1's own choice of region size does as well."));
  }

  /** A threshold that adapts changes only how G1 starts out. */
  private static Knob marking(Knob.Brief brief) {
    double now = brief.start().number(THRESHOLD);
    return new Knob(
            List.of(THRESHOLD),
            Knob.values(
                THRESHOLD,
                brief.start().isOn("G1UseAdaptiveIHOP")
                    ? LongStream.empty()
                    : LongStream.of(25, 35, 55, 65)),
            2,
            jvm -> jvm.number(THRESHOLD),
            new Knob.Purpose(
                "Marking that starts later runs less often, and still finishes in time.",
                "Marking that starts earlier frees old regions before the heap fills.",
                "G1's own choice of when to start marking does as well."))
        .keeping(
            choice ->
                brief.mayMoveMarking(choice.decimal(THRESHOLD).orElse(Double.MAX_VALUE) > now));
  }
}
