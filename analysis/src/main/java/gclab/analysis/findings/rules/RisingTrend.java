package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.DAY;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.Figure;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.internal.Allocation;
import gclab.parser.event.Collector;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Run;
import gclab.parser.event.internal.Bisection;
import gclab.parser.internal.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.correlation.KendallsCorrelation;

/**
 * A steady rise, which still goes on, in what old collections leave in the heap or in metaspace. It
 * is a Theil-Sen line that passes the Mann-Kendall test.
 *
 * @param points the lowest of each of up to 60 equal stretches
 * @param byWork bytes against {@link Point#work}
 * @param confidence that the rise is no accident, by the Mann-Kendall test
 * @param afterWarmUp whether it was seen in a JVM that had been running for a while
 */
record RisingTrend(
    List<Point> points, TheilSenLine byWork, double confidence, boolean afterWarmUp) {
  /**
   * What a space held after an old collection.
   *
   * @param work the bytes allocated by then where the log tells, else the time. Leaks grow with
   *     work done, and work slows at night and in a thrashing heap.
   */
  record Point(GcEvent event, long bytes, double work) {
    long atNanos() {
      return event.endNanos();
    }
  }

  static final int FEWEST_POINTS = 4;
  private static final int MOST_POINTS = 60;
  private static final double LEAST_TAU = 0.6;
  private static final double LEAST_RELATIVE_GROWTH = 0.1;

  /** The last third must keep this share of the whole slope; less is a cache that is filling up. */
  private static final double STILL_RISING = 0.4;

  /** Fits a measure of each floor, leaving out zeros. Growth must reach {@code leastBytes}. */
  static Optional<RisingTrend> in(
      RuleContext context, ToLongFunction<LiveSet.Floor> measure, double leastBytes) {
    List<Point> timed =
        context.floors().stream()
            .map(at -> new Point(at.event(), measure.applyAsLong(at), (double) at.atNanos()))
            .filter(point -> point.bytes > 0)
            .toList();
    if (timed.size() < FEWEST_POINTS || !endsHigher(timed, leastBytes)) {
      return Optional.empty();
    }
    List<Point> all = countsBytes(context) ? byAllocation(context.run, timed) : timed;
    List<Point> warm =
        all.stream().filter(point -> point.atNanos() >= LiveSet.WARM_UP_NANOS).toList();
    if (!context.hasClock()
        || warm.size() < FEWEST_POINTS
        || last(warm).atNanos() - warm.get(0).atNanos() < LiveSet.WARM_UP_NANOS) {
      return fit(all, leastBytes, false);
    }
    return fit(warm, leastBytes, true).or(() -> lateOnset(warm, leastBytes));
  }

  /** Spares most logs the fit, and its pass over all pauses. */
  private static boolean endsHigher(List<Point> points, double leastBytes) {
    long lowest = points.stream().mapToLong(Point::bytes).min().orElseThrow();
    return points.stream()
        .skip(points.size() - FEWEST_POINTS)
        .anyMatch(point -> point.bytes - lowest >= leastBytes);
  }

  /** Whether work is measured in bytes. Shenandoah does not log all that it frees. */
  static boolean countsBytes(RuleContext context) {
    return context.statistics.allocation().isPresent() && !context.uses(Collector.SHENANDOAH);
  }

  private static List<Point> byAllocation(Run run, List<Point> points) {
    var allocated = new double[points.size() + 1];
    long[] times = points.stream().mapToLong(Point::atNanos).toArray();
    Allocation.forEachStep(
        run,
        (fromNanos, toNanos, bytes) -> {
          int at = Arrays.binarySearch(times, toNanos);
          allocated[at < 0 ? -at - 1 : at] += (double) bytes;
        });
    Arrays.parallelPrefix(allocated, Double::sum);
    return IntStream.range(0, points.size())
        .mapToObj(i -> new Point(points.get(i).event, points.get(i).bytes, allocated[i]))
        .toList();
  }

  /** A leak can begin late. Unlike the day's load, it then passes every earlier level by far. */
  private static Optional<RisingTrend> lateOnset(List<Point> points, double leastBytes) {
    double length = last(points).work() - points.get(0).work();
    for (int part = 2; part <= 8; part *= 2) {
      double from = last(points).work() - length / part;
      List<Point> earlier = points.stream().filter(point -> point.work() < from).toList();
      long highest = lowestOfEachStretch(earlier).stream().mapToLong(Point::bytes).max().orElse(0);
      RisingTrend rise =
          fit(points.subList(earlier.size(), points.size()), leastBytes, true).orElse(null);
      if (rise != null
          && rise.points.size() >= 2 * FEWEST_POINTS
          && rise.last().bytes() > 1.25 * highest) {
        return Optional.of(rise);
      }
    }
    return Optional.empty();
  }

  private static Optional<RisingTrend> fit(
      List<Point> all, double leastBytes, boolean afterWarmUp) {
    List<Point> points = lowestOfEachStretch(all);
    int count = points.size();
    if (count < FEWEST_POINTS) {
      return Optional.empty();
    }
    double[] work = points.stream().mapToDouble(Point::work).toArray();
    double[] bytes = points.stream().mapToDouble(point -> (double) point.bytes()).toArray();
    TheilSenLine line = TheilSenLine.through(work, bytes);
    double growth = line.slope() * (work[count - 1] - work[0]);
    if (growth < Math.max(leastBytes, LEAST_RELATIVE_GROWTH * bytes[0])) {
      return Optional.empty();
    }
    double tau = new KendallsCorrelation().correlation(work, bytes);
    double z = tau * count * (count - 1) / 2 / TheilSenLine.deviationOfKendallsS(count);
    double scatter = 0;
    for (int i = 0; i < count; i++) {
      scatter += Math.abs(bytes[i] - line.at(work[i])) / count;
    }
    // A live set that swings can rise by chance at a few samples, but seldom along a line.
    boolean straight = growth >= scatter * (count <= 6 ? 15 : 5);
    double lastThird = work[count - 1] - (work[count - 1] - work[0]) / 3;
    int late = Math.min(count - 3, Bisection.countWhile(points, point -> point.work < lastThird));
    double lateSlope = lineThrough(points.subList(late, count), Point::work).slope();
    // Sen's interval excludes zero where the Mann-Kendall test is significant.
    if (tau < LEAST_TAU
        || line.lowSlope() <= 0
        || !straight
        || lateSlope < STILL_RISING * line.slope()
        || falls(points, growth)) {
      return Optional.empty();
    }
    double confidence = new NormalDistribution(null, 0, 1).cumulativeProbability(z);
    return Optional.of(new RisingTrend(points, line, confidence, afterWarmUp));
  }

  private static TheilSenLine lineThrough(List<Point> points, ToDoubleFunction<Point> x) {
    return TheilSenLine.through(
        points.stream().mapToDouble(x).toArray(),
        points.stream().mapToDouble(point -> (double) point.bytes).toArray());
  }

  /**
   * Leaked memory is never freed. Garbage only adds to a floor, so one that ends far below the
   * lowest of three earlier ones shows that their data was let go.
   */
  private static boolean falls(List<Point> points, double growth) {
    long reached = 0;
    for (int i = 3; i < points.size(); i++) {
      long held = points.subList(i - 3, i).stream().mapToLong(Point::bytes).min().orElseThrow();
      reached = Math.max(reached, held);
    }
    long end = Math.min(last(points).bytes(), points.get(points.size() - 2).bytes());
    return reached - end > Math.max(growth / 5, 0.1 * reached);
  }

  /** Garbage only ever adds to a floor, so the lowest of a stretch is nearest to the live set. */
  private static List<Point> lowestOfEachStretch(List<Point> points) {
    List<Point> lowest = new ArrayList<>();
    long previous = -1;
    for (Point point : points) {
      double origin = points.get(0).work();
      double share = Occupancy.share(point.work() - origin, last(points).work() - origin);
      long stretch = Math.round(share * (MOST_POINTS - 1));
      if (stretch != previous) {
        lowest.add(point);
      } else if (point.bytes() < last(lowest).bytes()) {
        lowest.set(lowest.size() - 1, point);
      }
      previous = stretch;
    }
    return lowest;
  }

  private static Point last(List<Point> points) {
    return points.get(points.size() - 1);
  }

  /** Whether it was seen too often, or for too long, to be one morning's rise in load. */
  boolean isLasting() {
    return afterWarmUp && (points.size() >= 10 || nanos() >= DAY);
  }

  /**
   * The lowest of the first three floors, since the others hold more garbage. Where nearly all of
   * the rise came in the last quarter of the time, the floor at which it set in.
   */
  Point first() {
    Point first =
        Collections.min(
            points.subList(0, points.size() > 6 ? 3 : 1), Comparator.comparingLong(Point::bytes));
    Point end = points.get(points.size() - 2);
    long lowBytes = first.bytes() + (end.bytes() - first.bytes()) / 5;
    var low = points.subList(0, points.size() - 2).stream().filter(it -> it.bytes() <= lowBytes);
    Point onset = low.max(Comparator.comparingLong(Point::atNanos)).orElse(first);
    return 4 * (end.atNanos() - onset.atNanos()) < end.atNanos() - first.atNanos() ? onset : first;
  }

  /** The last floor, or the one before where the last is a passing peak far above the line. */
  Point last() {
    Point last = last(points);
    double onLine = byWork.at(last.work());
    return last.bytes() - onLine > (onLine - first().bytes()) / 5
        ? points.get(points.size() - 2)
        : last;
  }

  /** Between the two floors that are stated. */
  long nanos() {
    return last().atNanos() - first().atNanos();
  }

  double bytesPerSecond() {
    return (last().bytes() - first().bytes()) / Units.seconds((double) nanos());
  }

  /** Bytes against seconds. Only for a log with a clock. */
  TheilSenLine byTime() {
    return lineThrough(points, point -> Units.seconds((double) point.atNanos()));
  }

  boolean hasGrownByHalf() {
    return last().bytes() >= 1.5 * first().bytes();
  }

  /** Adds the two stated floors, the collections between them, and the rate. */
  FindingBuilder addEvidence(RuleContext context, FindingBuilder finding) {
    List<Point> stated = points.subList(points.indexOf(first()), points.indexOf(last()) + 1);
    finding
        .bytes("First floor", first().bytes())
        .bytes("Last floor", last().bytes())
        .spreadOf(stated.stream().map(Point::event).toList());
    return context.hasClock() && nanos() > 0
        ? finding.figure("Growth", bytesPerSecond() * 3600, Figure.Unit.BYTES_PER_HOUR)
        : finding;
  }

  /** "from 120 MB to 480 MB in 3 h". */
  String describe(RuleContext context) {
    String time = context.hasClock() ? " in " + duration(nanos()) : "";
    return "from " + size(first().bytes()) + " to " + size(last().bytes()) + time;
  }
}
