package gclab.analysis.findings.rules;

import gclab.parser.event.Pause;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;

/** Some of a run's pauses, in order of time, at four bytes each. */
final class PauseSet extends AbstractList<Pause> implements RandomAccess {
  private final List<Pause> all;
  private int[] rows = new int[8];
  private int size;
  private long totalNanos;
  private long longestNanos;

  PauseSet(List<Pause> all) {
    this.all = all;
  }

  /** Adds the pause with this index in the run. */
  void include(int row) {
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, size + size / 2);
    }
    rows[size++] = row;
    long nanos = all.get(row).durationNanos();
    totalNanos += nanos;
    longestNanos = Math.max(longestNanos, nanos);
  }

  PauseSet where(Predicate<Pause> test) {
    var subset = new PauseSet(all);
    for (int i = 0; i < size; i++) {
      if (test.test(get(i))) {
        subset.include(rows[i]);
      }
    }
    return subset;
  }

  /** Whether such pauses make up at least half of the time. */
  boolean mostly(Predicate<Pause> test) {
    return size > 0 && where(test).totalNanos * 2 >= totalNanos;
  }

  /** Whether those that are also in the other set make up at least half of the time. */
  boolean isMostlyIn(PauseSet other) {
    long nanos = 0;
    for (int i = 0; i < other.size; i++) {
      nanos +=
          Arrays.binarySearch(rows, 0, size, other.rows[i]) < 0 ? 0 : other.get(i).durationNanos();
    }
    return nanos > 0 && nanos * 2 >= totalNanos;
  }

  /** At most about this many, evenly spread. */
  PauseSet sample(int most) {
    var subset = new PauseSet(all);
    // The golden ratio's multiples never fall into step with a cycle in the log.
    for (int stride = size / most + 1, i = 0; i < size; i += stride) {
      int offset = (int) (subset.size * 0.618034 % 1 * stride);
      subset.include(rows[Math.min(size - 1, i + offset)]);
    }
    return subset;
  }

  @Override
  public Pause get(int index) {
    return all.get(row(index));
  }

  /** A member's index in the run. */
  int row(int index) {
    return rows[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }

  long totalNanos() {
    return totalNanos;
  }

  long longestNanos() {
    return longestNanos;
  }

  /** The set must not be empty. */
  Pause longest() {
    int index = 0;
    while (get(index).durationNanos() < longestNanos) {
      index++;
    }
    return get(index);
  }
}
