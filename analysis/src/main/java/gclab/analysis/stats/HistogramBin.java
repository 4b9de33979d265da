package gclab.analysis.stats;

import java.util.ArrayList;
import java.util.List;

/** The pauses that took at least {@code fromNanos} and less than {@code toNanos}. */
public record HistogramBin(long fromNanos, long toNanos, int count, long totalNanos) {
  /** Bins in steps of 1, 2, 5, 10 from the shortest duration to the longest. */
  static List<HistogramBin> ofSorted(long[] nanos) {
    List<HistogramBin> bins = new ArrayList<>();
    long from = 0;
    long to = 10_000;
    for (int next = 0, step = 0; next < nanos.length; step++) {
      int first = next;
      long total = 0;
      for (; next < nanos.length && (nanos[next] < to || to == Long.MAX_VALUE); next++) {
        total += nanos[next];
      }
      if (next > 0) {
        bins.add(new HistogramBin(from, to, next - first, total));
      }
      from = to;
      to = to > Long.MAX_VALUE / 3 ? Long.MAX_VALUE : step % 3 == 1 ? to / 2 * 5 : to * 2;
    }
    return List.copyOf(bins);
  }
}
