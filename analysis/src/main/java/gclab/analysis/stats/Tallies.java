package gclab.analysis.stats;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums durations by name, in memory that does not grow with the log. */
final class Tallies {
  private final Map<String, Sum> byName = new HashMap<>();

  private static final class Sum {
    int count;
    long totalNanos;
    long maxNanos;
  }

  void add(String name, long nanos) {
    Sum sum = byName.get(name);
    if (sum == null) {
      sum = new Sum();
      byName.put(name, sum);
    }
    sum.count++;
    sum.totalNanos += nanos;
    sum.maxNanos = Math.max(sum.maxNanos, nanos);
  }

  List<Tally> costliestFirst() {
    return byName.entrySet().stream()
        .map(
            e ->
                new Tally(
                    e.getKey(), e.getValue().count, e.getValue().totalNanos, e.getValue().maxNanos))
        .sorted(
            Comparator.comparingLong((Tally tally) -> -tally.totalNanos())
                .thenComparing(Tally::name))
        .toList();
  }
}
