package gclab.analysis.hotspot;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;

import gclab.parser.event.Collector;
import java.util.Optional;

/**
 * Where compressed references end for one JVM, as {@code max_heap_for_compressed_oops} and {@code
 * set_heap_size} in HotSpot decide it on a host with 4 KB pages.
 */
public record CompressedReferences(int jdk, boolean supported, long addressableBytes) {
  /** The default of {@code ObjectAlignmentInBytes}. */
  public static final int USUAL_ALIGNMENT_BYTES = 8;

  /** {@code HeapBaseMinAddress}: a heap that the JVM sizes itself is to start above it. */
  private static final long LOWEST_HEAP_BASE_BYTES = 2 * GB;

  /** What one page of the card table covers. */
  private static final long CARD_TABLE_ALIGNMENT_BYTES = 2 * MB;

  private static final long LARGEST_SHENANDOAH_REGION_BYTES = 32 * MB;

  /**
   * A heap that the JVM sized from the machine's memory.
   *
   * @param maxBytes before the collector aligns it
   */
  public record MemoryShare(long maxBytes, boolean compressed) {}

  /**
   * For a JVM with these settings.
   *
   * @param regionSizeGiven whether the flags name {@code G1HeapRegionSize}, at any value
   */
  public static CompressedReferences of(
      Collector collector, int jdk, int objectAlignmentBytes, boolean regionSizeGiven) {
    // The null page lies before the heap, padded to the widest alignment that the heap may need.
    long nullPageBytes =
        switch (collector) {
          case G1 ->
              regionSizeGiven || JdkTrait.G1_ALWAYS_ALIGNS_FOR_LARGEST_REGION.in(jdk)
                  ? G1Regions.largestBytes(jdk)
                  : G1Regions.LARGEST_ERGONOMIC_BYTES;
          case SHENANDOAH -> LARGEST_SHENANDOAH_REGION_BYTES;
          default -> CARD_TABLE_ALIGNMENT_BYTES;
        };
    return new CompressedReferences(
        jdk, collector != Collector.ZGC, (1L << 32) * objectAlignmentBytes - nullPageBytes);
  }

  /** The largest {@code -Xmx} that keeps them; 0 for ZGC, which never has them. */
  public long largestHeapBytes() {
    return supported ? addressableBytes : 0;
  }

  /** The largest heap that keeps them when it is given as a share of memory; 0 for ZGC. */
  public long largestShareBytes() {
    return supported ? capBytes() : 0;
  }

  /**
   * What becomes of a heap without {@code -Xmx}. Past {@link #largestShareBytes} the JVM either
   * caps it or gives up compressed references, and says nothing of either. It caps ZGC's heap too.
   * A larger {@code -Xms} raises the heap again afterwards.
   *
   * @param wantedBytes the machine's memory times the percentage
   * @param shareGiven whether the flags name {@code MaxRAM} or any RAM percentage or fraction
   * @param useCompressedOops that flag, where it is given
   */
  public MemoryShare share(
      long wantedBytes, boolean shareGiven, Optional<Boolean> useCompressedOops) {
    boolean outgrown =
        wantedBytes > capBytes()
            && shareGiven
            && useCompressedOops.isEmpty()
            && JdkTrait.MEMORY_SHARE_OUTRANKS_COMPRESSED_REFERENCES.in(jdk);
    return outgrown || !useCompressedOops.orElse(true)
        ? new MemoryShare(wantedBytes, false)
        : new MemoryShare(Math.min(wantedBytes, capBytes()), supported);
  }

  private long capBytes() {
    return addressableBytes - LOWEST_HEAP_BASE_BYTES;
  }
}
