package gclab.simulator.tune;

import static gclab.parser.Units.MB;

import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The few, well-known flags that the search turns, and the values it tries. */
final class Knobs {
  static final List<Collector> MODELLED =
      List.of(Collector.G1, Collector.PARALLEL, Collector.SERIAL, Collector.CMS);

  static final List<String> YOUNG =
      List.of(
          "NewSize",
          "MaxNewSize",
          "NewRatio",
          "OldSize",
          "G1NewSizePercent",
          "G1MaxNewSizePercent");
  static final List<String> SURVIVORS =
      List.of(
          "SurvivorRatio",
          "InitialSurvivorRatio",
          "MinSurvivorRatio",
          "TargetSurvivorRatio",
          "UseAdaptiveSizePolicy");
  static final List<String> TENURING =
      List.of("MaxTenuringThreshold", "InitialTenuringThreshold", "AlwaysTenure", "NeverTenure");
  static final List<String> PAUSE_GOAL = List.of("MaxGCPauseMillis", "GCPauseIntervalMillis");
  static final List<String> REGIONS = List.of("G1HeapRegionSize");
  static final List<String> MARKING =
      List.of(
          "InitiatingHeapOccupancyPercent",
          "G1UseAdaptiveIHOP",
          "CMSInitiatingOccupancyFraction",
          "UseCMSInitiatingOccupancyOnly");
  static final List<String> THREADS = List.of("ParallelGCThreads", "ConcGCThreads");

  /** What an old generation must hold beyond the live set, since a short log may never fill it. */
  private static final double OLD_HEADROOM = 1.25;

  private static final long G1_MARKING_PERCENT = 45;
  private static final long CMS_MARKING_PERCENT = 92;
  private static final double ROUNDING = 0.99;
  private static final int FEWEST_REGIONS = 64;

  /** A size overrules G1's pause goal, which would otherwise follow a change in load. */
  private static final int OVERRULES_G1 = 3;

  /** Early promotion is paid for in old collections, some of which come after the log's end. */
  private static final int PROMOTES_MORE = 2;

  /**
   * One decision.
   *
   * @param names the flags that it replaces
   * @param choices besides leaving all of them at their defaults
   * @param margins how many times over a choice must clear the model's error
   */
  record Knob(List<String> names, List<FlagLine> choices, int margins) {
    FlagLine reset(FlagLine line) {
      return line.without(names.toArray(String[]::new));
    }

    FlagLine setting(FlagLine line) {
      return Differences.missingFrom(reset(line), line);
    }

    List<FlagLine> turns(FlagLine line) {
      return Stream.concat(Stream.of(FlagLine.EMPTY), choices.stream())
          .map(reset(line)::plus)
          .toList();
    }
  }

  private Knobs() {}

  static boolean isConcurrent(Collector collector) {
    return collector == Collector.G1 || collector == Collector.CMS;
  }

  static List<Knob> of(Baseline baseline, Collector collector, long heapBytes) {
    var knobs =
        new ArrayList<>(
            collector == Collector.G1
                ? g1(baseline, heapBytes)
                : generational(baseline, collector, heapBytes));
    // Thread counts are often set for a shared machine, so only too many for the CPUs are
    // questioned.
    if (baseline.today().number("ParallelGCThreads").orElse(0) > baseline.cpus()) {
      knobs.add(new Knob(THREADS, List.of(), 1));
    }
    return knobs;
  }

  private static List<Knob> g1(Baseline baseline, long heapBytes) {
    Stream<FlagLine> floors =
        sizes(
            "-XX:NewSize=",
            heapBytes,
            DoubleStream.of(0.15, 0.25, 0.35, 0.5)
                .filter(
                    share ->
                        baseline.request().goal() == Goal.THROUGHPUT
                            && leavesOld(baseline, heapBytes, share)));
    Stream<FlagLine> ceilings =
        sizes("-XX:MaxNewSize=", heapBytes, DoubleStream.of(0.032, 0.063, 0.125, 0.25));
    boolean shortPauses = wantsShortPauses(baseline);
    boolean humongous =
        baseline.known().diagnosis().find(FindingId.HUMONGOUS_ALLOCATION).isPresent();
    LongStream regions =
        LongStream.of(2, 4, 8, 16, 32)
            .map(size -> size * MB)
            .filter(size -> humongous && size * FEWEST_REGIONS <= heapBytes);
    // A goal far above today's pauses changes only how G1 starts out, and so does an IHOP that
    // adapts.
    double p99Ms = Units.millis((double) baseline.model().fit().replay().figures().p99Nanos());
    long[] goals =
        LongStream.of(5, 10, 15, 20, 30, 50, 75, 100, 150, 300, 500)
            .filter(
                goal ->
                    shortPauses
                        ? goal < 2 * p99Ms
                        : goal > 200
                            && goal < 3 * p99Ms
                            && baseline.request().goal() == Goal.THROUGHPUT)
            .toArray();
    long[] thresholds =
        baseline.jdk() == 8
            ? new long[] {25, 35, 55, 65}
            : lostRace(baseline) ? new long[] {25, 35} : new long[0];
    return List.of(
        new Knob(PAUSE_GOAL, values("MaxGCPauseMillis", goals), 1),
        new Knob(YOUNG, (shortPauses ? ceilings : floors).toList(), OVERRULES_G1),
        new Knob(
            REGIONS,
            regions
                .mapToObj(size -> FlagLine.of(Flag.size("-XX:G1HeapRegionSize=", size)))
                .toList(),
            1),
        new Knob(MARKING, values("InitiatingHeapOccupancyPercent", thresholds), 1),
        new Knob(TENURING, values("MaxTenuringThreshold", 1, 3), PROMOTES_MORE),
        new Knob(SURVIVORS, List.of(), 1));
  }

  private static List<Knob> generational(Baseline baseline, Collector collector, long heapBytes) {
    DoubleStream shares =
        DoubleStream.of(0.75, 0.63, 0.57, 0.5, 0.44, 0.38, 0.25, 0.19, 0.125, 0.094, 0.063)
            .filter(share -> leavesOld(baseline, heapBytes, share));
    // Small young generations are slow to replay, and only ever serve short pauses.
    shares = wantsShortPauses(baseline) ? shares : shares.limit(6);
    List<FlagLine> survivors = values("SurvivorRatio", 2, 4, 6);
    if (collector == Collector.PARALLEL) {
      // Parallel resizes its survivors as it likes unless it is told not to.
      survivors =
          survivors.stream()
              .map(FlagLine.of(Flag.of("UseAdaptiveSizePolicy", false))::plus)
              .toList();
    }
    var knobs = new ArrayList<Knob>();
    knobs.add(new Knob(YOUNG, sizes("-Xmn", heapBytes, shares).toList(), 1));
    knobs.add(new Knob(SURVIVORS, survivors, collector == Collector.PARALLEL ? 2 : 1));
    knobs.add(
        new Knob(
            TENURING,
            collector == Collector.CMS
                ? values("MaxTenuringThreshold", 1, 3, 15)
                : values("MaxTenuringThreshold", 1, 3),
            PROMOTES_MORE));
    if (collector == Collector.CMS) {
      knobs.add(
          new Knob(
              MARKING,
              values("CMSInitiatingOccupancyFraction", 50, 60, 70, 80).stream()
                  .map(line -> line.plus(Flag.of("UseCMSInitiatingOccupancyOnly", true)))
                  .toList(),
              1));
    } else if (collector == Collector.PARALLEL) {
      knobs.add(new Knob(PAUSE_GOAL, List.of(), 1));
    }
    return knobs;
  }

  /** A collector that has lost the race against promotion must not start marking any later. */
  static boolean marksInTime(Baseline baseline, FlagLine line) {
    return !lostRace(baseline)
        || !line.collector().equals(baseline.today().collector())
        || markingPercent(line) <= markingPercent(baseline.today());
  }

  private static boolean lostRace(Baseline baseline) {
    return Stream.of(
            FindingId.CONCURRENT_MODE_FAILURE,
            FindingId.PROMOTION_FAILED,
            FindingId.EVACUATION_FAILURE)
        .anyMatch(id -> baseline.known().trouble(id).isPresent());
  }

  private static long markingPercent(FlagLine line) {
    return line.isOn("UseG1GC")
        ? line.number("InitiatingHeapOccupancyPercent").orElse(G1_MARKING_PERCENT)
        : line.number("CMSInitiatingOccupancyFraction").orElse(CMS_MARKING_PERCENT);
  }

  private static boolean wantsShortPauses(Baseline baseline) {
    return baseline.request().goal() == Goal.LATENCY || baseline.request().maxPause().isPresent();
  }

  /** Whether the old generation holds the live set with headroom, or is no smaller than today's. */
  static boolean leavesOld(Baseline baseline, long heapBytes, double youngShare) {
    double needed = OLD_HEADROOM * baseline.liveBytes();
    if (baseline.settings().collector() != Collector.G1) {
      needed =
          Math.min(needed, (double) (baseline.heapBytes() - baseline.settings().maxYoungBytes()));
    }
    return (1 - youngShare) * heapBytes >= ROUNDING * needed;
  }

  private static Stream<FlagLine> sizes(String prefix, long heapBytes, DoubleStream shares) {
    return shares
        .mapToLong(share -> Heaps.roundDown(share * heapBytes))
        .filter(bytes -> bytes >= 8 * MB)
        .distinct()
        .mapToObj(bytes -> FlagLine.of(Flag.size(prefix, bytes)));
  }

  private static List<FlagLine> values(String name, long... values) {
    return LongStream.of(values).mapToObj(value -> FlagLine.of(Flag.of(name, value))).toList();
  }
}
