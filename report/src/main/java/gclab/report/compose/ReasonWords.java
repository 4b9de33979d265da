package gclab.report.compose;

import gclab.analysis.findings.Finding;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.collector.Knob;
import gclab.simulator.tune.Amendment;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.List;

/** Words why each flag of a recommendation differs from today's. */
public final class ReasonWords {
  private static final String CONCURRENT_REQUESTS =
      "With it, the application's calls of System.gc() start a concurrent cycle instead of a full collection.";

  private ReasonWords() {}

  public static List<Change> changes(Recommendation advice, Tuning tuning) {
    return advice.changes().stream()
        .map(
            each ->
                new Change(
                    each.removed().words(), each.added().words(), reason(each, advice, tuning)))
        .toList();
  }

  private static String reason(Amendment amendment, Recommendation advice, Tuning tuning) {
    Amendment.Reason reason = amendment.reason();
    FlagLine added = amendment.added();
    if (reason instanceof Amendment.Cure cure) {
      return cure(cure.finding(), added, advice.heapBytes());
    } else if (reason instanceof Amendment.Turn turn) {
      return turn(turn.setting(), turn.raised(), added.isEmpty())
          + (added.has("UseAdaptiveSizePolicy")
              ? " The sizes hold only with adaptive sizing off."
              : "");
    } else if (reason instanceof Amendment.Carried carried) {
      return carried.change().reason();
    }
    return switch ((Amendment.Plain) reason) {
      case COLLECTOR -> merit(advice.line().collector().orElseThrow());
      case SUCCESSOR ->
          tuning.today().flags().collector().orElseThrow().label()
              + " is deprecated or gone on this release. "
              + merit(advice.line().collector().orElseThrow());
      case HEAP -> heap(advice, added, tuning.today().heapBytes());
      case CONSEQUENCE ->
          added.isEmpty()
              ? "It was chosen for the old heap and flags, and does not suit the new."
              : "The young generation has to shrink with the heap, or it would crowd old data out.";
      case GIVEN -> "You asked for this.";
    };
  }

  /** The remedy's own words are for the logged JVM, so they serve only for its flags there. */
  private static String cure(Finding finding, FlagLine added, long heapBytes) {
    if (added.equals(FlagLine.of(Flag.of("ExplicitGCInvokesConcurrent", true)))) {
      return CONCURRENT_REQUESTS;
    } else if (added.has("SurvivorRatio")) {
      return turn(Knob.Setting.SURVIVOR_SIZE, true, false);
    }
    FlagLine usual = finding.remedy().added();
    boolean whole =
        usual.number("MaxHeapSize").orElse(0) <= heapBytes
            && added.flags().stream().allMatch(flag -> usual.has(flag.name()));
    return whole ? finding.remedy().text() : "It deals with this finding: " + finding.title() + ".";
  }

  private static String merit(Collector collector) {
    return switch (collector) {
      case SERIAL ->
          "Serial's one thread needs no coordination, which is cheapest with so few CPUs and this heap.";
      case PARALLEL ->
          "Parallel shares each pause among the CPUs, and does no GC work beside the application.";
      case CMS -> "CMS frees the old generation while the application runs.";
      case G1 ->
          "G1 sizes each pause to a goal, and frees the old generation in steps instead of full collections.";
      case ZGC ->
          "ZGC collects while the application runs, and pauses for under a millisecond. It pays for that in CPU and memory.";
      case SHENANDOAH ->
          "Shenandoah collects while the application runs, and pays for that in CPU. Oracle's JDK builds leave it out.";
      case EPSILON -> "This is the collector that was asked for.";
    };
  }

  private static String heap(Recommendation advice, FlagLine added, long todayBytes) {
    boolean startsLow = added.number("InitialHeapSize").orElse(Long.MAX_VALUE) < advice.heapBytes();
    String start = startsLow ? " It starts no larger than the process has needed." : "";
    if (advice.heapBytes() == todayBytes) {
      return "This is today's heap, stated so that it no longer depends on the machine.";
    }
    return "This heap "
        + (advice.line().collector().filter(Collector::collectsInCycles).isPresent()
            ? "holds the live data and what is allocated while a cycle runs."
            : advice.heapBytes() > todayBytes
                ? "leaves more room above the live data, so it is collected less often."
                : "still has room above the live data." + start);
  }

  private static String turn(Knob.Setting setting, boolean up, boolean unset) {
    return switch (setting) {
      case YOUNG_SIZE ->
          unset
              ? "The collector's own sizing of the young generation suits this heap better."
              : up
                  ? "This is more young generation than the heap would have without it. That means fewer collections, and fewer objects that live long enough to be copied."
                  : "A smaller young generation leaves more room for old data, and less to copy in each pause.";
      case SURVIVOR_SIZE ->
          unset
              ? "The default survivor spaces do better."
              : "Larger survivor spaces let objects die young instead of overflowing into the old generation.";
      case PAUSE_GOAL ->
          up || unset
              ? "A higher pause goal allows a larger young generation, which is collected less often."
              : "G1 shrinks the young generation towards this goal. It is an aim, and some pauses will pass it.";
      case INITIAL_HEAP ->
          "A heap that starts larger has room for a larger young generation at once. The process takes that memory sooner.";
      case PAUSE_THREADS -> "The CPUs allow more threads to share each pause.";
      case CONCURRENT_THREADS -> "More threads finish a concurrent cycle before the heap runs out.";
      case GENERATIONAL ->
          "With a young generation, most cycles leave the old data alone and end sooner.";
      case YOUNG_CAP ->
          "A cap on the young generation bounds what one pause has to copy, and keeps room for old and large objects.";
      case MARKING_START, CYCLE_START ->
          "Cycles that start this early free memory before the heap fills.";
      case REQUESTED_GC -> CONCURRENT_REQUESTS;
    };
  }
}
