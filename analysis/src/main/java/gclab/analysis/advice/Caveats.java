package gclab.analysis.advice;

import static gclab.parser.Units.DAY;
import static gclab.parser.Units.MILLISECOND;

import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.plan.HeapSizes;
import gclab.analysis.plan.Lines;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Finds what bounded an answer, what could go wrong with it, and what it rests on. */
public final class Caveats {
  /** A figure that grows by this factor is worth a warning. */
  private static final double NOTABLE_GROWTH = 1.2;

  /** Latency that is still above this after tuning calls for another kind of collector. */
  private static final long LONG_TAIL_NANOS = 200 * MILLISECOND;

  private static final long UNFELT_NANOS = 20 * MILLISECOND;

  private final List<Caveat> found = new ArrayList<>();

  /** The figures of a run, logged or predicted, that caveats turn on. */
  public record Paused(
      long totalNanos,
      long p99Nanos,
      long maxNanos,
      int fulls,
      boolean outOfMemory,
      double gcCores) {}

  private Caveats() {}

  private void note(boolean holds, Caveat.Kind kind, long... amounts) {
    if (holds) {
      found.add(kind.with(amounts));
    }
  }

  /**
   * The gravest first. A figure rises only if it does so over the log's replay too. {@code
   * stressLoad} is present if the line is not safe under that load.
   */
  public static List<Caveat> risks(
      Situation now,
      FlagLine line,
      Paused logged,
      Paused replayed,
      Optional<Paused> prediction,
      OptionalDouble stressLoad) {
    var risks = new Caveats();
    Run run = now.analysis.run();

    Paused after = prediction.orElse(logged);
    long heap = line.number("MaxHeapSize").orElse(0);
    boolean resized =
        heap != now.heapBytes
            || !line.collector().equals(now.today.collector())
            || !line.number("MaxNewSize").equals(now.today.number("MaxNewSize"));
    boolean wasConcurrent = isConcurrent(now.today);
    // A heap that always had one size has shown its maximum, and so has one that was full.
    boolean grew = now.today.number("InitialHeapSize").orElse(0) < now.heapBytes || oldGrew(now);
    risks.note(
        stressLoad.isPresent() && resized,
        Caveat.Kind.UNSAFE,
        Math.round(100 * stressLoad.orElse(1)));
    risks.note(
        heap > 0 && grew && !now.isCrowded() && !now.knowsMaximum() && heap >= now.heapBytes,
        Caveat.Kind.MAXIMUM_UNSTATED,
        now.heapBytes);
    risks.note(
        resized
            && !logged.outOfMemory()
            && after.maxNanos()
                > NOTABLE_GROWTH * Math.max(logged.maxNanos(), replayed.maxNanos()) + UNFELT_NANOS,
        Caveat.Kind.LONGEST_RISES,
        logged.maxNanos(),
        after.maxNanos());
    risks.note(
        heap < now.heapBytes && now.need.liveBytes() > 0,
        Caveat.Kind.SMALLER_HEAP,
        Math.max(now.need.liveBytes(), now.peersLiveBytes));
    risks.note(
        !logged.outOfMemory()
            && after.totalNanos()
                > NOTABLE_GROWTH * Math.max(logged.totalNanos(), replayed.totalNanos()),
        Caveat.Kind.TOTAL_RISES,
        logged.totalNanos(),
        after.totalNanos());
    risks.note(
        heap > now.heapBytes
            || line.number("InitialHeapSize").orElse(0)
                > NOTABLE_GROWTH
                    * Math.max(
                        now.need.committedBytes(), now.today.number("InitialHeapSize").orElse(0)),
        Caveat.Kind.MORE_MEMORY,
        heap,
        now.need.committedBytes());
    risks.note(prediction.isEmpty(), Caveat.Kind.NOT_SIMULATED);
    risks.note(now.isCrowded(), Caveat.Kind.HEAP_WAS_FULL);
    boolean inCycles =
        prediction.isPresent() && line.collector().filter(Collector::collectsInCycles).isPresent();
    boolean moves = !line.collector().equals(now.today.collector());
    risks.note(
        isConcurrent(line)
            && moves
            && !inCycles
            && !now.today.collector().filter(Collector::collectsInCycles).isPresent(),
        Caveat.Kind.CONCURRENT_WORK);
    risks.note(
        inCycles && moves,
        Caveat.Kind.CYCLES_COST,
        Math.round(1000 * logged.gcCores()),
        Math.round(1000 * after.gcCores()));
    risks.note(
        prediction.isPresent()
            && !isConcurrent(line)
            && (wasConcurrent || (resized && after.fulls() == 0)),
        Caveat.Kind.FULL_TO_COME);
    FlagLine set = Lines.beyond(line, now.today);
    risks.note(
        set.has("UseAdaptiveSizePolicy") || set.has("NewSize") || set.has("MaxNewSize"),
        Caveat.Kind.FIXED_YOUNG);
    FlagLine inferred =
        line.filter(
            flag ->
                flag.topic() == Flag.Topic.TUNING
                    && !flag.name().equals("AlwaysPreTouch")
                    && !now.current.stated().has(flag.name())
                    && !set.has(flag.name()));
    if (!inferred.isEmpty()) {
      risks.found.add(new Caveat(Caveat.Kind.INFERRED, List.of(), inferred));
    }
    risks.note(
        run.timeline().observedNanos() < DAY,
        Caveat.Kind.SHORT_LOG,
        run.timeline().observedNanos());
    risks.note(
        !now.current.stated().has("-Xloggc")
            && JdkTrait.UNIFIED_LOGGING.in(now.jdk)
            && !JdkTrait.UNIFIED_LOGGING.in(now.current.jdk()),
        Caveat.Kind.LOG_PATH);
    risks.note(now.jdk != now.current.jdk(), Caveat.Kind.OTHER_RELEASE, now.current.jdk(), now.jdk);
    return risks.found;
  }

  /** Beside a large young generation, that hardly shows in the heap. G1 has no boundary. */
  private static boolean oldGrew(Situation now) {
    return !now.analysis.run().jvm().uses(Collector.G1)
        && now.analysis
            .statistics()
            .space(Space.OLD)
            .filter(
                old ->
                    old.maxCapacityBytes().orElse(0)
                        > NOTABLE_GROWTH * old.minCapacityBytes().orElse(0))
            .isPresent();
  }

  private static boolean isConcurrent(FlagLine line) {
    return line.collector()
        .filter(
            chosen ->
                chosen == Collector.G1 || chosen == Collector.CMS || chosen.collectsInCycles())
        .isPresent();
  }

  /** What kept the heap from being smaller or larger than {@code heap}, or the pauses shorter. */
  public static List<Caveat> limits(
      Situation now, long heap, boolean moreWouldHelp, boolean searched) {
    var limits = new Caveats();
    long allowed = now.allowedBytes().orElse(Long.MAX_VALUE);
    boolean tooLittle = now.startBytes() < now.leastBytes();
    if (heap == now.mostBytes() && (moreWouldHelp || heap < now.wantedBytes())) {
      boolean byUser = heap >= 0.95 * allowed;
      limits.note(byUser, Caveat.Kind.HEAP_LIMIT, heap);
      limits.note(
          !byUser && !now.seeksLessMemory(),
          now.allowedBytes().isEmpty() ? Caveat.Kind.UNASKED_HEAP : Caveat.Kind.LARGEST_STEP,
          heap);
    }
    if (now.seeksLessMemory()
        || tooLittle
        || now.ofPeers(MemoryNeed::comfortableBytes) > now.heapBytes) {
      limits.floor(now, heap, tooLittle, searched);
    }
    now.wishes
        .maxPause()
        .map(Duration::toNanos)
        .ifPresent(
            limit ->
                limits.note(
                    searched
                        && now.analysis
                            .statistics()
                            .pauses()
                            .filter(all -> all.maxNanos() > limit)
                            .isPresent(),
                    Caveat.Kind.PAUSE_LIMIT,
                    limit));
    limits.note(now.wishes.collector().isPresent(), Caveat.Kind.ONE_COLLECTOR);
    boolean longPauses =
        now.wishes.shortPauses()
            || now.analysis
                .diagnosis()
                .find(FindingId.LONG_PAUSE)
                .filter(finding -> finding.severity().isAlarm())
                .isPresent();
    limits.note(
        !JdkTrait.METASPACE.in(now.jdk)
            && longPauses
            && !now.analysis.run().jvm().uses(Collector.G1)
            && now.obstacle.isEmpty()
            && !now.seeksLessMemory(),
        Caveat.Kind.OLD_RELEASE,
        now.jdk);
    return limits.found;
  }

  private void floor(Situation now, long heap, boolean tooLittle, boolean searched) {
    long floor =
        tooLittle ? now.leastBytes() : Math.max(HeapSizes.SMALLEST_BYTES, now.comfortableBytes());
    if (now.ofPeers(tooLittle ? MemoryNeed::leastBytes : MemoryNeed::comfortableBytes) == floor
        && floor > now.need.comfortableBytes()) {
      note(true, Caveat.Kind.OTHER_JVM, now.peersLiveBytes, floor);
    } else if (now.need.isShort()) {
      note(true, Caveat.Kind.SHORT_OF_MEMORY);
    } else if (heap > NOTABLE_GROWTH * floor) {
      note(searched, Caveat.Kind.PAUSES_GROW);
    } else if (floor == now.oneStepBytes()) {
      note(true, Caveat.Kind.ONE_STEP, floor);
    } else {
      note(
          now.need.liveBytes() > 0,
          now.need.seen() ? Caveat.Kind.LIVE_SET : Caveat.Kind.PEAK_USE,
          now.need.liveBytes(),
          floor);
    }
  }

  public static List<Caveat> notes(Situation now, Optional<Paused> reached) {
    var notes = new Caveats();
    boolean tooLong =
        reached
            .filter(
                figures ->
                    now.wishes
                        .maxPause()
                        .map(limit -> figures.maxNanos() > limit.toNanos())
                        .orElse(now.wishes.shortPauses() && figures.p99Nanos() > LONG_TAIL_NANOS))
            .isPresent();
    notes.note(
        tooLong && now.obstacle.isEmpty() && !JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND.in(now.jdk),
        Caveat.Kind.TRY_PAUSELESS,
        now.jdk);
    now.memoryLimit.ifPresent(
        limit -> notes.note(true, Caveat.Kind.MEMORY_LIMIT, limit.limitBytes(), limit.roomBytes()));
    notes.note(now.current.stated().isEmpty(), Caveat.Kind.FLAGS_UNKNOWN);
    notes.note(
        now.analysis.run().jvm().jdk().isEmpty()
            && now.current.stated().jdk().isEmpty()
            && now.wishes.jdk().isEmpty(),
        Caveat.Kind.RELEASE_GUESSED,
        now.jdk);
    return notes.found;
  }
}
