package gclab.analysis.advice;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.CompressedReferences;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/** Sizes of a heap, as a person would type them. */
public final class HeapSizes {
  /** The most of a machine's or a container's memory to give a heap. */
  public static final double SHARE_OF_MEMORY = 0.75;

  public static final long SMALLEST_BYTES = 32 * MB;

  /** Wide references make objects up to half as large again, so a smaller heap holds no more. */
  private static final double WIDE_REFERENCE_GROWTH = 1.5;

  /** Sizes that are chosen as a part of the heap. */
  private static final List<String> PARTS = List.of("NewSize", "MaxNewSize", "SoftMaxHeapSize");

  private HeapSizes() {}

  /** Down to one of eight steps between powers of two, and to whole megabytes. */
  public static long roundDown(double bytes) {
    long step = Math.max(MB, Long.highestOneBit((long) bytes) / 8);
    return Math.max(1, (long) bytes / step) * step;
  }

  /** Up to the same steps. */
  public static long roundUp(double bytes) {
    long down = roundDown(bytes);
    return (double) down >= bytes ? down : down + Math.max(MB, Long.highestOneBit(down) / 8);
  }

  /** The smallest heap without compressed references that holds more than the largest with them. */
  public static long smallestWideBytes(CompressedReferences references) {
    return roundUp(WIDE_REFERENCE_GROWTH * references.largestHeapBytes());
  }

  /** The largest heap within a limit that is not just past the end of compressed references. */
  public static long within(long limitBytes, CompressedReferences references) {
    long compressed = references.largestHeapBytes() / GB * GB;
    return limitBytes > compressed
            && limitBytes < WIDE_REFERENCE_GROWTH * references.largestHeapBytes()
        ? compressed
        : Math.max(1, limitBytes / (2 * MB)) * 2 * MB;
  }

  /** The largest round heap whose process needs no more than the limit; zero if there is none. */
  public static long largest(long limitBytes, LongUnaryOperator processBytes) {
    // Each size costs a run of the ergonomics, and one of the first few nearly always fits.
    long bytes = roundDown(SHARE_OF_MEMORY * limitBytes);
    while (bytes >= SMALLEST_BYTES && processBytes.applyAsLong(bytes) > limitBytes) {
      bytes = roundDown(bytes - 1.0);
    }
    return bytes < SMALLEST_BYTES ? 0 : bytes;
  }

  /** Parts keep their share of a heap that was larger, but need not fall below the JVM's third. */
  public static FlagLine shrunk(FlagLine line, long fromBytes, long toBytes) {
    UnaryOperator<Flag> resized =
        flag -> {
          long bytes = PARTS.contains(flag.name()) ? flag.number().orElse(0) : 0;
          double most = toBytes * Math.max(1.0 / 3, (double) bytes / fromBytes);
          boolean stays = toBytes >= fromBytes || (double) bytes <= most;
          return stays
              ? flag
              : Flag.size(flag.word().replaceFirst("\\d+\\D?$", ""), roundDown(most));
        };
    return line.withFlags(line.flags().stream().map(resized).toList());
  }

  /**
   * The line with its heap as a share of the limit. Where no percentage gives the same heap and the
   * same references, the line itself.
   */
  public static FlagLine asShares(FlagLine line, long limitBytes, int jdk) {
    if (!JdkTrait.METASPACE.in(jdk)) {
      return line;
    }
    // A container's CPUs do not change the sizes that are compared.
    var machine = new Machine(jdk, 2, (double) limitBytes / MB);
    ResolvedJvm wanted = Ergonomics.apply(line, machine);
    for (int decimals = 1; decimals <= 4; decimals++) {
      String max = percent(wanted.heap().maxMb() * MB / limitBytes, decimals);
      String initial = percent(wanted.heap().initialMb() * MB / limitBytes, decimals);
      FlagLine shares =
          line.filter(
                  flag -> flag.topic() == Flag.Topic.UNLOCK || flag.topic() == Flag.Topic.COLLECTOR)
              .plus(Flag.of("InitialRAMPercentage", initial), Flag.of("MaxRAMPercentage", max));
      FlagLine rest =
          line.filter(flag -> flag.topic() != Flag.Topic.HEAP && !shares.flags().contains(flag));
      // In very little memory the JVM goes by MinRAMPercentage instead.
      for (FlagLine form :
          List.of(shares.plus(rest), shares.plus(Flag.of("MinRAMPercentage", max)).plus(rest))) {
        ResolvedJvm got = Ergonomics.apply(form, machine);
        if (got.heap().maxMb() == wanted.heap().maxMb()
            && got.compressedOops() == wanted.compressedOops()
            && got.regionMb() == wanted.regionMb()) {
          return form;
        }
      }
    }
    return line;
  }

  /** Down, since the JVM aligns the heap up; and with a point, without which JDK 8 refuses it. */
  private static String percent(double share, int decimals) {
    return BigDecimal.valueOf(100 * share).setScale(decimals, RoundingMode.DOWN).toPlainString();
  }
}
