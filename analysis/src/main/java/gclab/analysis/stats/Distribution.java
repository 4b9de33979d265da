package gclab.analysis.stats;

import gclab.parser.event.GcEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * One or more durations. Percentiles are exact, by nearest rank. Where a window cuts an event, the
 * total has the part inside, and the other figures its whole length.
 */
public record Distribution(
    int count,
    long totalNanos,
    long minNanos,
    long p50Nanos,
    long p90Nanos,
    long p95Nanos,
    long p99Nanos,
    long p999Nanos,
    long maxNanos,
    long rootMeanSquareNanos) {
  private static final double[] PERCENTS = {50, 90, 95, 99, 99.9};

  /** Empty when there are no events. */
  public static Optional<Distribution> of(List<? extends GcEvent> events) {
    return ofSorted(sortedDurations(events));
  }

  /** Of durations, shortest first. Empty when there are none. */
  public static Optional<Distribution> ofSorted(long[] nanos) {
    return ofSorted(nanos.length, i -> nanos[i], i -> 1);
  }

  /** From {@code size} durations, shortest first, each weighted by {@code times}. */
  public static Optional<Distribution> ofSorted(
      int size, IntToLongFunction nanos, IntUnaryOperator times) {
    long count = 0;
    for (int i = 0; i < size; i++) {
      count += times.applyAsInt(i);
    }
    long total = 0;
    double squares = 0;
    var at = new long[PERCENTS.length];
    long seen = 0;
    long wanted = rank(count, PERCENTS[0]);
    for (int i = 0, next = 0; i < size; i++) {
      long length = nanos.applyAsLong(i);
      int repeats = times.applyAsInt(i);
      seen += repeats;
      total += repeats * length;
      squares += (double) repeats * (double) length * (double) length;
      while (seen >= wanted) {
        at[next++] = length;
        wanted = next < at.length ? rank(count, PERCENTS[next]) : Long.MAX_VALUE;
      }
    }
    if (size == 0) {
      return Optional.empty();
    }
    long min = nanos.applyAsLong(0);
    long max = nanos.applyAsLong(size - 1);
    long rms = Math.round(Math.sqrt(squares / (double) count));
    return Optional.of(
        new Distribution((int) count, total, min, at[0], at[1], at[2], at[3], at[4], max, rms));
  }

  /** Any percentile, given in percent; empty when there are no events. */
  public static Optional<Long> percentileNanos(List<? extends GcEvent> events, double percent) {
    return events.isEmpty()
        ? Optional.empty()
        : Optional.of(percentileNanos(sortedDurations(events), percent));
  }

  /** The same, of at least one duration, shortest first. */
  public static long percentileNanos(long[] sorted, double percent) {
    return sorted[(int) rank(sorted.length, percent) - 1];
  }

  /** With a part of the total left out, as where a window cuts a pause. */
  Distribution less(long nanos) {
    return with(count, totalNanos - nanos);
  }

  /** The same percentiles, for another number of durations. */
  public Distribution with(int newCount, long newTotalNanos) {
    return new Distribution(
        newCount,
        newTotalNanos,
        minNanos,
        p50Nanos,
        p90Nanos,
        p95Nanos,
        p99Nanos,
        p999Nanos,
        maxNanos,
        rootMeanSquareNanos);
  }

  public double meanNanos() {
    return (double) totalNanos / count;
  }

  /** Shortest first. */
  public static long[] sortedDurations(List<? extends GcEvent> events) {
    var nanos = new long[events.size()];
    Arrays.setAll(nanos, i -> events.get(i).durationNanos());
    Arrays.sort(nanos);
    return nanos;
  }

  /** Counted from one. */
  private static long rank(long count, double percent) {
    // In whole numbers, since a double would put 99.9% of 1,000 just past rank 999.
    long millionths = Math.round(percent * 10_000);
    return Math.max(1, (millionths * count + 999_999) / 1_000_000);
  }
}
