package gclab.analysis.stats;

import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A space's size and use over a run. The figures "after" are taken after collections; those of the
 * heap and the old generation include old garbage, so they are not the live set.
 */
public record SpaceUse(
    OptionalLong minCapacityBytes,
    OptionalLong maxCapacityBytes,
    long peakBytes,
    long meanAfterBytes,
    long peakAfterBytes,
    long lastAfterBytes) {
  private static final long UNKNOWN = -1;

  /** Each space that the log reports. */
  static Map<Space, SpaceUse> of(Run run) {
    Space[] spaces = Space.values();
    var sums = new Sum[spaces.length];
    Arrays.setAll(sums, i -> new Sum());
    Sum heapSum = sums[List.of(spaces).indexOf(Space.HEAP)];
    Sum metaspaceSum = sums[List.of(spaces).indexOf(Space.METASPACE)];
    for (Pause pause : run.pauses()) {
      boolean collected = pause.kind().collectsYoung();
      long endNanos = pause.endNanos();
      for (int i = 0; i < sums.length; i++) {
        long before = pause.beforeBytesOr(spaces[i], UNKNOWN);
        if (before != UNKNOWN) {
          long after = pause.afterBytesOr(spaces[i], 0);
          long capacity = pause.capacityBytesOr(spaces[i], UNKNOWN);
          sums[i].add(before, after, capacity, collected || after < before, endNanos);
        }
      }
    }
    for (Cycle cycle : run.cycles()) {
      boolean completed = cycle.outcome() == Cycle.Outcome.COMPLETED;
      heapSum.peak = Math.max(heapSum.peak, cycle.peakBytes().orElse(0));
      long endNanos = cycle.endNanos();
      SpaceChange heap = cycle.heap().orElse(null);
      if (heap != null) {
        long capacity = heap.capacityBytes().orElse(UNKNOWN);
        heapSum.add(heap.beforeBytes(), heap.afterBytes(), capacity, completed, endNanos);
      }
      cycle
          .metaspaceBytes()
          .ifPresent(used -> metaspaceSum.add(used, used, UNKNOWN, true, endNanos));
    }
    Map<Space, SpaceUse> uses = new EnumMap<>(Space.class);
    for (int i = 0; i < sums.length; i++) {
      if (sums[i].afters.getCount() > 0) {
        uses.put(spaces[i], sums[i].use());
      }
    }
    return Collections.unmodifiableMap(uses);
  }

  private static final class Sum {
    final LongSummaryStatistics capacities = new LongSummaryStatistics();
    final LongSummaryStatistics afters = new LongSummaryStatistics();
    long peak;
    long lastAfter;
    long lastNanos = Long.MIN_VALUE;

    void add(long before, long after, long capacity, boolean collected, long endNanos) {
      if (capacity != UNKNOWN) {
        capacities.accept(capacity);
      }
      peak = Math.max(peak, Math.max(before, after));
      if (collected) {
        afters.accept(after);
        lastAfter = endNanos >= lastNanos ? after : lastAfter;
        lastNanos = Math.max(lastNanos, endNanos);
      }
    }

    SpaceUse use() {
      boolean sized = capacities.getCount() > 0;
      OptionalLong min = sized ? OptionalLong.of(capacities.getMin()) : OptionalLong.empty();
      OptionalLong max = sized ? OptionalLong.of(capacities.getMax()) : OptionalLong.empty();
      long mean = Math.round(afters.getAverage());
      return new SpaceUse(min, max, peak, mean, afters.getMax(), lastAfter);
    }
  }
}
