package gclab.analysis.stats;

import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import java.util.Collections;
import java.util.EnumMap;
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
    var heapSum = new Sum();
    var metaspaceSum = new Sum();
    for (int i = 0; i < sums.length; i++) {
      sums[i] =
          spaces[i] == Space.HEAP
              ? heapSum
              : spaces[i] == Space.METASPACE ? metaspaceSum : new Sum();
    }
    for (Pause pause : run.pauses()) {
      boolean collected = pause.kind().collectsYoung();
      long endNanos = pause.endNanos();
      for (int i = 0; i < sums.length; i++) {
        long before = pause.beforeBytesOr(spaces[i], UNKNOWN);
        if (before != UNKNOWN) {
          long after = pause.afterBytesOr(spaces[i], 0);
          sums[i].add(
              before,
              after,
              pause.capacityBytesOr(spaces[i], UNKNOWN),
              collected || after < before,
              endNanos);
        }
      }
    }
    for (Cycle cycle : run.cycles()) {
      boolean completed = cycle.outcome() == Cycle.Outcome.COMPLETED;
      heapSum.peak = Math.max(heapSum.peak, cycle.peakBytes().orElse(0));
      cycle
          .heap()
          .ifPresent(
              heap ->
                  heapSum.add(
                      heap.beforeBytes(),
                      heap.afterBytes(),
                      heap.capacityBytes().orElse(UNKNOWN),
                      completed,
                      cycle.endNanos()));
      cycle
          .metaspaceBytes()
          .ifPresent(bytes -> metaspaceSum.add(bytes, bytes, UNKNOWN, true, cycle.endNanos()));
    }
    Map<Space, SpaceUse> uses = new EnumMap<>(Space.class);
    for (int i = 0; i < sums.length; i++) {
      if (sums[i].collections > 0) {
        uses.put(spaces[i], sums[i].use());
      }
    }
    return Collections.unmodifiableMap(uses);
  }

  private static final class Sum {
    long minCapacity = Long.MAX_VALUE;
    long maxCapacity = Long.MIN_VALUE;
    long peak;
    long peakAfter;
    long lastAfter;
    long lastNanos = Long.MIN_VALUE;
    double totalAfter;
    int collections;

    void add(long before, long after, long capacity, boolean collected, long endNanos) {
      if (capacity != UNKNOWN) {
        minCapacity = Math.min(minCapacity, capacity);
        maxCapacity = Math.max(maxCapacity, capacity);
      }
      peak = Math.max(peak, Math.max(before, after));
      if (collected) {
        collections++;
        totalAfter += (double) after;
        peakAfter = Math.max(peakAfter, after);
        if (endNanos >= lastNanos) {
          lastNanos = endNanos;
          lastAfter = after;
        }
      }
    }

    SpaceUse use() {
      boolean sized = minCapacity <= maxCapacity;
      return new SpaceUse(
          sized ? OptionalLong.of(minCapacity) : OptionalLong.empty(),
          sized ? OptionalLong.of(maxCapacity) : OptionalLong.empty(),
          peak,
          Math.round(totalAfter / collections),
          peakAfter,
          lastAfter);
    }
  }
}
