package gclab.analysis.plan;

import gclab.analysis.stats.Flow;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.internal.Units;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Tells a log of real work from that of a JVM which started, idled and stopped. Only the first says
 * how little memory would do.
 */
public final class SteadyState {
  /** Collections over less time show only start-up. Judged, like the others. */
  private static final long LEAST_WORK_NANOS = 3 * Units.SECOND;

  /** So many times the live set allocated show work, though classes may still be loading. */
  private static final double TURNOVER = 20;

  /** The factor from which classes or data count as growing. */
  private static final double GROWTH = 1.1;

  private SteadyState() {}

  /** It worked for a while, had most classes by half-time, and allocated far more than it keeps. */
  public static boolean isShownBy(Run run, Statistics statistics, MemoryNeed need) {
    Timeline timeline = run.timeline();
    List<Pause> pauses = run.pauses();
    if (pauses.isEmpty()) {
      return false;
    }
    long workNanos = pauses.get(pauses.size() - 1).endNanos() - pauses.get(0).startNanos();
    long[] classes =
        LongStream.concat(
                pauses.stream().mapToLong(pause -> pause.afterBytesOr(Space.METASPACE, 0)),
                run.cycles().stream().mapToLong(cycle -> cycle.metaspaceBytes().orElse(0)))
            .filter(bytes -> bytes > 0)
            .toArray();
    int count = classes.length;
    double classGrowth = count == 0 ? 0 : (double) classes[count - 1] / classes[count / 2];
    // A framework's start-up makes much garbage too. Its classes give it away, or idling after it.
    boolean startedOnly = classGrowth > 1.5 || 2 * workNanos < timeline.observedNanos();
    if (timeline.hasClock()
        && workNanos < (startedOnly ? LiveSet.WARM_UP_NANOS : LEAST_WORK_NANOS)) {
      return false;
    }
    long allocatedBytes = statistics.allocation().map(Flow::totalBytes).orElse(0L);
    boolean loaded = count > 0 && classGrowth <= GROWTH;
    return allocatedBytes > (loaded ? 2 : TURNOVER) * need.liveBytes();
  }

  /** Whether the lowest heap use in each quarter of the run is above that in the one before. */
  public static boolean rises(Run run) {
    return IntStream.range(1, 4).allMatch(at -> lowBytes(run, at) > GROWTH * lowBytes(run, at - 1));
  }

  /** Whether it rises to over a third of the heap. */
  public static boolean keepsFilling(Run run, MemoryNeed need) {
    return 3 * lowBytes(run, 3) > need.heapBytes() && rises(run);
  }

  private static long lowBytes(Run run, int quarter) {
    Span whole = run.timeline().extent().orElse(new Span(0, 0));
    long startNanos = whole.startNanos() + quarter * whole.durationNanos() / 4;
    var part = new Span(startNanos, startNanos + whole.durationNanos() / 4);
    var in = Run.startingIn(run.pauses(), part).stream();
    return in.mapToLong(it -> it.afterBytesOr(Space.HEAP, 0)).filter(it -> it > 0).min().orElse(0);
  }

  /** Whether a young JVM had long pauses of these kinds only in the first quarter of its log. */
  public static boolean pausesLongAtStartOnly(Run run, Predicate<Pause> kinds, long unfeltNanos) {
    long endNanos = run.timeline().observedNanos();
    Span later = new Span(endNanos / 4, Long.MAX_VALUE);
    ToLongFunction<List<Pause>> longest =
        some -> some.stream().filter(kinds).mapToLong(Pause::durationNanos).max().orElse(0);
    long laterNanos = longest.applyAsLong(Run.startingIn(run.pauses(), later));
    return run.timeline().clock() == Timeline.Clock.UPTIME
        && run.timeline().extent().filter(all -> all.startNanos() == 0).isPresent()
        && endNanos < LiveSet.WARM_UP_NANOS
        && laterNanos > 0
        && laterNanos <= unfeltNanos
        && longest.applyAsLong(run.pauses()) > 2 * unfeltNanos;
  }
}
