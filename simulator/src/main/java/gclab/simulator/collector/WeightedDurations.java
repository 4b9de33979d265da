package gclab.simulator.collector;

import gclab.analysis.stats.Delay;
import gclab.analysis.stats.Distribution;
import java.util.Arrays;
import java.util.Optional;

/** Durations that each count some number of times. Packed together, they sort as plain longs. */
final class WeightedDurations {
  private static final int TIMES_BITS = 16;
  private static final long LONGEST_NANOS = Long.MAX_VALUE >> TIMES_BITS;

  private long[] packed = new long[64];
  private int size;

  void add(long nanos, int times) {
    if (size == packed.length) {
      packed = Arrays.copyOf(packed, 2 * size);
    }
    packed[size++] = Math.min(nanos, LONGEST_NANOS) << TIMES_BITS | times;
  }

  Optional<Distribution> distribution() {
    Arrays.sort(packed, 0, size);
    return Distribution.ofSorted(size, this::nanos, this::times);
  }

  Delay delay(long observedNanos) {
    Arrays.sort(packed, 0, size);
    return Delay.ofSorted(size, this::nanos, this::times, observedNanos);
  }

  private long nanos(int index) {
    return packed[index] >> TIMES_BITS;
  }

  private int times(int index) {
    return (int) (packed[index] & ((1 << TIMES_BITS) - 1));
  }
}
