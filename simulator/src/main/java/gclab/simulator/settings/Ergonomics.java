package gclab.simulator.settings;

import static gclab.simulator.settings.Config.megabytes;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import java.util.OptionalDouble;

/** The choices that HotSpot makes for whatever its flags leave open. */
public final class Ergonomics {
  private static final double SERVER_CLASS_MB = 1792;
  private static final double SMALL_HEAP_MB = 124.8;
  private static final double COMPRESSED_OOPS_DEFAULT_CAP_MB = 30_718;
  private static final double COMPRESSED_OOPS_LIMIT_MB = 32_736;
  private static final double CMS_YOUNG_PER_THREAD_MB = 64 * 1.3;
  private static final int TARGET_REGIONS = 2048;

  private Ergonomics() {}

  public static Config apply(FlagLine flags, Machine machine) {
    Collector collector = flags.collector().orElseGet(() -> defaultCollector(machine));
    int threads =
        (int) Math.max(1, flags.number("ParallelGCThreads").orElse(defaultThreads(machine.cpus())));
    long concurrent =
        flags.number("ConcGCThreads").orElse((threads + (collector == Collector.CMS ? 3 : 2)) / 4);
    Bounds heap = heap(flags, machine, 2);
    double regionMb = 0;
    Bounds young;
    if (collector == Collector.G1) {
      regionMb = regionMb(flags, machine.jdk(), heap);
      heap = heap(flags, machine, Math.max(2, regionMb));
      young =
          new Bounds(
              g1YoungMb(flags, heap.minMb(), false),
              g1YoungMb(flags, heap.initialMb(), false),
              g1YoungMb(flags, heap.maxMb(), true));
    } else {
      young = young(flags, collector, threads, heap);
    }
    boolean compressedOops =
        flags.bool("UseCompressedOops").orElse(true) && heap.maxMb() <= COMPRESSED_OOPS_LIMIT_MB;
    return new Config(
        machine,
        flags,
        new Config.Choices(
            collector,
            threads,
            (int) Math.max(1, concurrent),
            heap,
            young,
            regionMb,
            compressedOops));
  }

  /** G1's lower or upper bound for the young generation, which follows the committed heap. */
  public static double g1YoungMb(FlagLine flags, double committedMb, boolean upper) {
    OptionalDouble least = megabytes(flags, "NewSize");
    OptionalDouble most = megabytes(flags, "MaxNewSize");
    if (least.isEmpty() && most.isEmpty() && flags.has("NewRatio")) {
      return committedMb / (flags.number("NewRatio").orElse(2) + 1);
    }
    double lowMb = least.orElse(committedMb * flags.decimal("G1NewSizePercent").orElse(5) / 100);
    double highMb =
        most.orElse(committedMb * flags.decimal("G1MaxNewSizePercent").orElse(60) / 100);
    if (least.isPresent()) {
      return upper ? Math.max(lowMb, highMb) : lowMb;
    }
    return upper ? highMb : Math.min(lowMb, highMb);
  }

  static Collector defaultCollector(Machine machine) {
    if (machine.cpus() < 2 || machine.memoryMb() < SERVER_CLASS_MB) {
      return Collector.SERIAL;
    }
    return machine.jdk() <= 8 ? Collector.PARALLEL : Collector.G1;
  }

  public static int defaultThreads(int cpus) {
    return cpus <= 8 ? cpus : 8 + 5 * (cpus - 8) / 8;
  }

  /** The fewest CPUs that give so many threads. */
  static int cpusFor(int threads) {
    return threads <= 8 ? threads : 8 + (8 * (threads - 8) + 4) / 5;
  }

  private static Bounds heap(FlagLine flags, Machine machine, double alignmentMb) {
    double memoryMb = megabytes(flags, "MaxRAM").orElse(machine.memoryMb());
    OptionalDouble initial = megabytes(flags, "InitialHeapSize");
    double youngMb = megabytes(flags, "NewSize").orElse(0);
    double maxMb =
        megabytes(flags, "MaxHeapSize")
            .orElse(Math.max(initial.orElse(0), defaultMaxMb(flags, machine.jdk(), memoryMb)));
    double defaultInitialMb =
        Math.max(Math.max(8, youngMb + 5), memoryMb * ramShare(flags, "Initial", 1.0 / 64));
    double initialMb = Math.min(maxMb, initial.orElse(defaultInitialMb));
    double minMb = Math.min(initialMb, megabytes(flags, "MinHeapSize").orElse(initial.orElse(8)));
    return new Bounds(
        alignUp(minMb, alignmentMb), alignUp(initialMb, alignmentMb), alignUp(maxMb, alignmentMb));
  }

  private static double defaultMaxMb(FlagLine flags, int jdk, double memoryMb) {
    double smallMb = memoryMb * ramShare(flags, "Min", 0.5);
    double maxMb =
        smallMb < SMALL_HEAP_MB
            ? smallMb
            : Math.max(SMALL_HEAP_MB, memoryMb * ramShare(flags, "Max", 0.25));
    boolean lifted = jdk >= 13 && (flags.has("MaxRAM") || flags.has("MaxRAMPercentage"));
    return lifted ? maxMb : Math.min(maxMb, COMPRESSED_OOPS_DEFAULT_CAP_MB);
  }

  private static double ramShare(FlagLine flags, String prefix, double standard) {
    OptionalDouble percent = flags.decimal(prefix + "RAMPercentage");
    return percent.isPresent()
        ? percent.getAsDouble() / 100
        : 1 / Math.max(1, flags.decimal(prefix + "RAMFraction").orElse(1 / standard));
  }

  private static double regionMb(FlagLine flags, int jdk, Bounds heap) {
    OptionalDouble asked = megabytes(flags, "G1HeapRegionSize");
    double wantedMb =
        Math.max(
            1,
            asked.orElse(
                jdk >= 15
                    ? heap.maxMb() / TARGET_REGIONS
                    : (heap.initialMb() + heap.maxMb()) / 2 / TARGET_REGIONS));
    double downMb = (double) Long.highestOneBit((long) wantedMb);
    double regionMb = jdk >= 15 && downMb < wantedMb ? 2 * downMb : downMb;
    return Math.min(regionMb, asked.isPresent() && jdk >= 18 ? 512 : 32);
  }

  private static Bounds young(FlagLine flags, Collector collector, int threads, Bounds heap) {
    double alignmentMb = collector == Collector.PARALLEL ? 0.5 : 1.0 / 16;
    double parts = Math.max(1, flags.decimal("NewRatio").orElse(2)) + 1;
    OptionalDouble least = megabytes(flags, "NewSize");
    OptionalDouble most = megabytes(flags, "MaxNewSize");
    double maxMb = most.orElse(heap.maxMb() / parts);
    double initialMb = heap.initialMb() / parts;
    if (collector == Collector.CMS && most.isEmpty() && !flags.has("NewRatio")) {
      maxMb = Math.min(maxMb, CMS_YOUNG_PER_THREAD_MB * threads);
      initialMb = heap.minMb() > maxMb ? maxMb : initialMb;
    } else if (heap.initialMb() == heap.maxMb()) {
      maxMb = most.isEmpty() ? least.orElse(maxMb) : maxMb;
      initialMb = maxMb;
    }
    maxMb = Math.min(Math.max(maxMb, least.orElse(0)), heap.maxMb() - alignmentMb);
    initialMb = Math.min(Math.min(least.orElse(initialMb), maxMb), heap.initialMb() - alignmentMb);
    if (heap.initialMb() == heap.maxMb()) {
      initialMb = maxMb;
    }
    double minMb =
        least.isPresent() || heap.minMb() == heap.initialMb()
            ? initialMb
            : Math.min(initialMb, heap.minMb() / parts);
    return new Bounds(
        alignYoung(minMb, alignmentMb),
        alignYoung(initialMb, alignmentMb),
        alignYoung(maxMb, alignmentMb));
  }

  /** A young generation holds at least its three spaces. */
  private static double alignYoung(double mb, double alignmentMb) {
    return Math.max(3, Math.floor(mb / alignmentMb)) * alignmentMb;
  }

  private static double alignUp(double mb, double alignmentMb) {
    return Math.ceil(mb / alignmentMb) * alignmentMb;
  }
}
