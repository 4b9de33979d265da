package gclab.simulator.tune;

import static gclab.parser.Units.MB;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.SpaceUse;
import gclab.analysis.stats.Statistics;
import gclab.parser.BadInputException;
import gclab.parser.Units;
import gclab.parser.event.Space;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * A container's memory, shared between the heap and the rest of the JVM.
 *
 * @param roomBytes for metaspace, compiled code, thread stacks, direct buffers and the collector's
 *     tables
 */
record MemoryLimit(long limitBytes, long roomBytes) {
  private static final double ROOM_SHARE = 0.25;
  private static final long ROOM_BESIDE_METASPACE_BYTES = 128 * MB;

  /** Below this the JVM sizes the heap by MinRAMPercentage. */
  private static final long TINY_BYTES = 256 * MB;

  static MemoryLimit of(long limitBytes, Statistics statistics) {
    long metaspace = statistics.space(Space.METASPACE).map(SpaceUse::peakBytes).orElse(0L);
    long room = Math.max((long) (ROOM_SHARE * limitBytes), metaspace + ROOM_BESIDE_METASPACE_BYTES);
    return new MemoryLimit(limitBytes, room);
  }

  long heapBytes() {
    return limitBytes - roomBytes;
  }

  MemoryLimit requireRoomForHeap() {
    if (heapBytes() < Heaps.SMALLEST_BYTES) {
      throw new BadInputException(
          "A memory limit of "
              + Units.size((double) limitBytes)
              + " leaves no room for a heap: the rest of this JVM needs about "
              + Units.size((double) roomBytes)
              + ". Raise --memory-limit, and give its unit, as in 2g.");
    }
    return this;
  }

  /** The limit that a heap of this size needs. */
  long neededFor(long heapBytes) {
    return Math.max((long) (heapBytes / (1 - ROOM_SHARE)), heapBytes + roomBytes);
  }

  String note() {
    return "Of the "
        + Units.size((double) limitBytes)
        + " memory limit, "
        + Units.size((double) roomBytes)
        + " is left for what is not heap: metaspace, compiled code, threads and direct buffers. That allows a heap of "
        + Units.size((double) heapBytes())
        + ". A GC log does not show native memory, so check the process's resident size.";
  }

  /** The line with its heap as a share of the limit. */
  FlagLine asShares(FlagLine line) {
    if (line.number("MaxHeapSize").isEmpty()) {
      return line;
    }
    String max = percent(line.number("MaxHeapSize").getAsLong());
    FlagLine shares = line.filter(flag -> flag.topic() == Flag.Topic.COLLECTOR);
    if (line.number("InitialHeapSize").isPresent()) {
      shares =
          shares.plus(
              Flag.of("InitialRAMPercentage", percent(line.number("InitialHeapSize").getAsLong())));
    }
    shares = shares.plus(Flag.of("MaxRAMPercentage", max));
    shares = limitBytes < TINY_BYTES ? shares.plus(Flag.of("MinRAMPercentage", max)) : shares;
    return shares.plus(
        line.filter(
            flag -> flag.topic() != Flag.Topic.COLLECTOR && flag.topic() != Flag.Topic.HEAP));
  }

  /** Always with a decimal point, without which JDK 8 refuses it. */
  private String percent(long bytes) {
    return BigDecimal.valueOf(100.0 * bytes / limitBytes)
        .setScale(1, RoundingMode.HALF_UP)
        .toPlainString();
  }
}
