package gclab.simulator.tune;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Problem;
import gclab.analysis.stats.SpaceUse;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Space;
import gclab.simulator.Model;
import gclab.simulator.Settings;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Where a search starts, and the bounds that it keeps to.
 *
 * @param today the logged JVM's heap and GC flags
 * @param start those flags with the settled remedies, for the target release
 */
record Baseline(Case known, Model model, FlagLine today, Remedies start) {
  /**
   * Over a live set that old collections have shown, which leaves room for young objects and
   * marking.
   */
  private static final double HEADROOM_OVER_SEEN = 2;

  /** Over a peak that still holds old garbage. */
  private static final double HEADROOM_OVER_BOUND = 1.5;

  /** The model is not trusted further from the logged heap than this. */
  private static final int MOST_GROWTH = 8;

  /**
   * Up to here a full collection takes seconds at most, so a collector that needs them is an
   * option.
   */
  private static final long SMALL_LIVE_SET_BYTES = Units.GB;

  private static final long LARGEST_SERIAL_HEAP_BYTES = 2 * Units.GB;

  static Baseline of(Case known, Model model) {
    FlagLine today = FlagLine.of(model.settings().flags()).filter(Flag::shapesGc).effective();
    if (today.number("InitialHeapSize").orElse(0)
        > today.number("MaxHeapSize").orElse(Long.MAX_VALUE)) {
      // Sizes inferred from a log can cross by a rounding error.
      today = Heaps.sized(today, model.settings().maxHeapBytes(), model.settings().maxHeapBytes());
    }
    return new Baseline(known, model, today, Remedies.settings(known, today));
  }

  Settings settings() {
    return model.settings();
  }

  TuneRequest request() {
    return known.request();
  }

  int jdk() {
    return request().jdk().orElse(settings().jdk());
  }

  int cpus() {
    return request().cpus().orElse(settings().cpus());
  }

  /** Today's collector, or its successor on the target release. */
  Collector collector() {
    return start.flags().collector().orElse(settings().collector());
  }

  long heapBytes() {
    return settings().maxHeapBytes();
  }

  long liveBytes() {
    return model.liveSetUpperBoundBytes();
  }

  boolean ranOutOfHeap() {
    return model.fit().replay().figures().outOfMemory()
        || known.trouble(FindingId.OUT_OF_MEMORY).isPresent()
        || known.trouble(FindingId.GC_THRASHING).isPresent();
  }

  /**
   * Whether the JVM died in a heap this large. The log then ends before it shows what was needed.
   */
  boolean diedIn(long heapBytes) {
    return heapBytes <= heapBytes()
        && known
            .trouble(FindingId.OUT_OF_MEMORY)
            .filter(finding -> finding.remedy().kind() != Remedy.Kind.SETTING)
            .isPresent();
  }

  boolean sawLiveSet() {
    return known.statistics().liveSet().isPresent();
  }

  double headroom() {
    return sawLiveSet() ? HEADROOM_OVER_SEEN : HEADROOM_OVER_BOUND;
  }

  /** The least that a heap smaller than today's may be. */
  long leastHeapBytes() {
    return Math.min(heapBytes(), Math.max(Heaps.SMALLEST_BYTES, (long) (headroom() * liveBytes())));
  }

  long mostHeapBytes() {
    OptionalLong allowed = known.allowedHeapBytes();
    return allowed.isEmpty() || allowed.getAsLong() == heapBytes()
        ? heapBytes()
        : Heaps.within(Math.min(allowed.getAsLong(), MOST_GROWTH * heapBytes()));
  }

  /** Today's heap, or as much of it as is allowed. */
  long startHeapBytes() {
    return Math.min(heapBytes(), mostHeapBytes());
  }

  /** The most that the logged JVM took from the operating system for its heap. */
  long committedBytes() {
    return known
        .statistics()
        .space(Space.HEAP)
        .map(SpaceUse::maxCapacityBytes)
        .orElse(OptionalLong.empty())
        .orElse(heapBytes());
  }

  /** The collectors worth a search, today's first. */
  List<Collector> collectors() {
    if (request().collector().isPresent()) {
      return List.of(request().collector().get());
    }
    return Stream.concat(Stream.of(collector()), Knobs.MODELLED.stream())
        .distinct()
        .filter(this::isOption)
        .toList();
  }

  private boolean isOption(Collector candidate) {
    if (candidate == Collector.CMS) {
      return candidate == collector() && jdk() == 8;
    } else if (candidate == collector() || known.targetJdk() < 8) {
      return candidate == collector();
    } else if (candidate == Collector.G1) {
      return true;
    }
    // Serial and Parallel free old garbage only by full collections, even if the log is too short
    // to need one.
    boolean fullsAreNoNews =
        !Knobs.isConcurrent(collector())
            || (request().goal() == Goal.THROUGHPUT
                && (liveBytes() <= SMALL_LIVE_SET_BYTES
                    || known.trouble(FindingId.FULL_GC).isPresent()));
    return fullsAreNoNews
        && (candidate == Collector.PARALLEL
            ? cpus() > 1
            : cpus() == 1 || (cpus() == 2 && mostHeapBytes() <= LARGEST_SERIAL_HEAP_BYTES));
  }

  /** The starting flags under this collector and heap, less those that no longer do anything. */
  FlagLine moved(Collector collector, long heapBytes) {
    FlagLine line = start.flags().filter(Flag::shapesGc).switchedTo(collector);
    // A heap that the JVM never filled is not committed up front: that would raise its footprint.
    boolean elastic =
        settings().initialHeapBytes() < heapBytes()
            && committedBytes() < 0.9 * Math.min(heapBytes, heapBytes());
    FlagLine sized =
        Heaps.sized(
            line,
            elastic ? Math.min(heapBytes, Heaps.within(settings().initialHeapBytes())) : heapBytes,
            heapBytes);
    List<String> idle =
        FlagCheck.problems(sized.unlockedFor(jdk()), known.targetJdk()).stream()
            .filter(problem -> problem.kind() == Problem.Kind.DEFAULT && known.targetJdk() >= 8)
            .map(Problem::flag)
            .toList();
    return sized.filter(flag -> !idle.contains(flag.word()));
  }

  /** The line as the model takes it, with the release and CPUs that were asked for. */
  String question(FlagLine line) {
    // An older release is modelled as JDK 8, which has lost some of its flags.
    FlagLine modelled =
        known.targetJdk() < 8 ? line.filter(flag -> FlagTable.accepts(flag.name(), jdk())) : line;
    return "jdk="
        + jdk()
        + (request().cpus().isPresent() ? " cpus=" + cpus() : "")
        + " "
        + modelled.unlockedFor(jdk());
  }
}
