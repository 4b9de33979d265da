package gclab.simulator.tune;

import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.Flag.Topic;
import gclab.analysis.flags.FlagLine;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Accounts for every difference between today's flags and recommended ones. */
final class Reasons {
  private final Baseline baseline;
  private final FlagLine line;
  private final Settings before;
  private final Settings after;
  private final long p95Nanos;
  private final List<Change> changes = new ArrayList<>();
  private FlagLine removed;
  private FlagLine added;

  private Reasons(Baseline baseline, FlagLine line, Prediction prediction) {
    this.baseline = baseline;
    this.line = line;
    this.before = baseline.settings();
    this.after = prediction.settings();
    this.p95Nanos = prediction.figures().p95Nanos();
    this.removed = Differences.missingFrom(line, baseline.today());
    this.added = Differences.missingFrom(baseline.today(), line);
  }

  static List<Change> of(Baseline baseline, FlagLine line, Prediction prediction) {
    return new Reasons(baseline, line, prediction).all();
  }

  private List<Change> all() {
    explain(
        flag -> flag.topic() == Topic.COLLECTOR || !flag.collectors().contains(after.collector()),
        collector());
    explain(flag -> flag.topic() == Topic.HEAP, heap());
    explain(named(Knobs.YOUNG), young());
    explain(named(Knobs.PAUSE_GOAL), pauseGoal());
    explain(named(Knobs.SURVIVORS), survivors());
    explain(named(Knobs.TENURING), tenuring());
    explain(
        named(Knobs.REGIONS),
        line.has("G1HeapRegionSize")
            ? "Larger regions let more of the large objects be allocated as ordinary young ones."
            : "G1's own choice of region size does as well.");
    explain(named(Knobs.MARKING), marking());
    for (Change remedy : baseline.start().changes()) {
      FlagLine concerned = FlagLine.of(remedy.removed()).plus(FlagLine.of(remedy.added()));
      explain(flag -> concerned.has(flag.name()), remedy.reason());
    }
    explain(
        named(Knobs.THREADS),
        "The JVM then fits its GC threads to the " + Units.count(after.cpus(), "CPU") + ".");
    explain(flag -> flag.topic() == Topic.UNLOCK, "An experimental flag on the line needs it.");
    explain(flag -> true, "These only repeat a default.");
    return changes;
  }

  private static Predicate<Flag> named(List<String> names) {
    return flag -> names.contains(flag.name());
  }

  private void explain(Predicate<Flag> concerns, String reason) {
    var change =
        new Change(removed.filter(concerns).words(), added.filter(concerns).words(), reason);
    if (!change.removed().isEmpty() || !change.added().isEmpty()) {
      changes.add(change);
      removed = removed.filter(concerns.negate());
      added = added.filter(concerns.negate());
    }
  }

  private String collector() {
    if (after.collector() == before.collector()) {
      return "The collector stays "
          + after.collector().label()
          + "; one flag names it, and flags that it does not read can go.";
    }
    String threads = Units.count(after.gcThreads(), "thread");
    String why =
        switch (after.collector()) {
          case G1 ->
              "G1 collects with "
                  + threads
                  + ", sizes each pause to a goal, and frees the old generation in steps instead of full collections.";
          case PARALLEL ->
              "Parallel collects with " + threads + " and does no GC work beside the application.";
          case SERIAL ->
              "With "
                  + Units.count(after.cpus(), "CPU")
                  + " and this heap, one thread without coordination is the cheapest way to collect.";
          default ->
              after.collector().label() + " frees the old generation while the application runs.";
        };
    return before.collector() == Collector.CMS && after.jdk() > 8
        ? "CMS is "
            + (after.jdk() < 14 ? "deprecated in" : "gone from")
            + " JDK "
            + after.jdk()
            + ". "
            + why
        : why;
  }

  private String heap() {
    String fixed =
        after.initialHeapBytes() == after.maxHeapBytes()
                && before.initialHeapBytes() < 0.9 * before.maxHeapBytes()
            ? " Starting at full size spares the collections that growing costs."
            : "";
    if (after.maxHeapBytes() > before.maxHeapBytes()) {
      return "A heap of "
          + Wording.size(after.maxHeapBytes())
          + " instead of "
          + Wording.size(before.maxHeapBytes())
          + " fills less often, so more objects have died by each collection."
          + fixed;
    } else if (after.maxHeapBytes() < before.maxHeapBytes()) {
      return "At most "
          + Wording.size(baseline.liveBytes())
          + " was live, and a heap of "
          + Wording.size(after.maxHeapBytes())
          + " is "
          + Units.number((double) after.maxHeapBytes() / Math.max(1, baseline.liveBytes()))
          + " times that."
          + fixed;
    }
    return "The heap's limit stays at " + Wording.size(after.maxHeapBytes()) + "." + fixed;
  }

  private String young() {
    String size = Wording.size(after.maxYoungBytes());
    if (after.collector() == Collector.G1) {
      if (line.has("MaxNewSize")) {
        return "Capping the young generation at " + size + " bounds what one pause has to copy.";
      }
      return line.has("NewSize")
          ? "A floor under the young generation keeps G1 from collecting more often than it needs to."
          : "Without a fixed young size, G1 fits the young generation to its pause goal and to the free heap.";
    } else if (before.collector() == Collector.G1
        || after.maxYoungBytes() == before.maxYoungBytes()) {
      return "The young generation gets " + size + " and the old one the rest.";
    }
    String sizes =
        "A young generation of " + size + " instead of " + Wording.size(before.maxYoungBytes());
    return sizes
        + (after.maxYoungBytes() > before.maxYoungBytes()
            ? " is collected less often, and fewer objects live long enough to be copied."
            : " holds less to copy in each pause, and leaves more to the old generation.");
  }

  private String pauseGoal() {
    if (!line.has("MaxGCPauseMillis")) {
      return "The old pause goal held the young generation back; the default lets it grow.";
    }
    long goal = line.number("MaxGCPauseMillis").orElseThrow();
    return goal < baseline.today().number("MaxGCPauseMillis").orElse(200)
        ? "G1 shrinks the young generation towards this goal. It is no limit: the predicted p95 is "
            + Wording.duration(p95Nanos)
            + "."
        : "A goal of " + goal + " ms lets G1 use a larger young generation and collect less often.";
  }

  private String survivors() {
    if (!line.has("SurvivorRatio")) {
      return "The default survivor spaces do as well.";
    }
    String fixed =
        line.has("UseAdaptiveSizePolicy")
            ? " Parallel keeps these sizes only with its adaptive sizing off."
            : "";
    return (line.number("SurvivorRatio").orElseThrow()
                < baseline.today().number("SurvivorRatio").orElse(8)
            ? "Larger survivor spaces let objects die young instead of overflowing into the old generation."
            : "Smaller survivor spaces leave more of the young generation to eden.")
        + fixed;
  }

  private String tenuring() {
    if (!line.has("MaxTenuringThreshold")) {
      return "The default promotion age does as well.";
    }
    return line.number("MaxTenuringThreshold").orElseThrow()
            < baseline.today().number("MaxTenuringThreshold").orElse(6)
        ? "What survives here tends to live long, so promoting it early saves copying it again and again."
        : "Objects get more collections to die in before they are promoted.";
  }

  private String marking() {
    long percent =
        line.number("InitiatingHeapOccupancyPercent")
            .orElse(line.number("CMSInitiatingOccupancyFraction").orElse(0));
    return percent == 0
        ? "The collector's own choice of when to start marking does as well."
        : "Marking from "
            + percent
            + "% finishes before the old generation fills, without running more often than it pays.";
  }
}
