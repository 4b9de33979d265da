package gclab.simulator.tune;

import static gclab.parser.Units.GB;
import static gclab.parser.Units.MB;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import java.util.ArrayList;
import java.util.List;

/** Sizes that a person would choose. */
final class Heaps {
  static final long SMALLEST_BYTES = 32 * MB;

  /** Just past this, pointers widen, and a heap holds less until it is half as large again. */
  private static final long LARGEST_COMPRESSED_BYTES = 31 * GB;

  private static final long SMALLEST_WIDE_BYTES = 48 * GB;

  private Heaps() {}

  /** Down to one of eight steps per doubling, and whole megabytes. */
  static long roundDown(double bytes) {
    long step = Math.max(MB, Long.highestOneBit((long) bytes) / 8);
    return Math.max(MB, (long) bytes / step * step);
  }

  /** The largest sensible heap within a limit. */
  static long within(long limitBytes) {
    return limitBytes > LARGEST_COMPRESSED_BYTES && limitBytes < SMALLEST_WIDE_BYTES
        ? LARGEST_COMPRESSED_BYTES
        : Math.max(MB, limitBytes / (2 * MB) * (2 * MB));
  }

  /**
   * Round sizes from at least {@code from} to under {@code to}, each about {@code ratio} times the
   * last.
   */
  static List<Long> ladder(long fromBytes, long toBytes, double ratio) {
    var sizes = new ArrayList<Long>();
    for (double wanted = (double) Math.max(fromBytes, SMALLEST_BYTES);
        wanted < toBytes;
        wanted *= ratio) {
      long size = roundDown(wanted);
      size = size < fromBytes ? size + Long.highestOneBit(size) / 8 : size;
      if (size < toBytes && size == within(size) && !sizes.contains(size)) {
        sizes.add(size);
      }
    }
    return sizes;
  }

  /** The line with these sizes in place of whatever sized its heap. */
  static FlagLine sized(FlagLine line, long initialBytes, long maxBytes) {
    return FlagLine.of(Flag.size("-Xms", initialBytes), Flag.size("-Xmx", maxBytes))
        .plus(line.filter(flag -> flag.topic() != Flag.Topic.HEAP));
  }
}
