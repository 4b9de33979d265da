package gclab.analysis.advice;

import static gclab.parser.internal.Units.MB;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.stats.Statistics;
import gclab.analysis.stats.internal.HostUse;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.internal.Units;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The memory that a JVM's process needs, in parts.
 *
 * @param shares in the order of {@link Use}
 */
public record ContainerLimit(List<Share> shares) {
  /** What memory is used for. */
  public enum Use {
    HEAP,
    METASPACE,
    COLLECTOR,
    CODE_CACHE,
    THREADS,
    /** Symbols, the class archive, the compilers' work space, and what malloc keeps back. */
    RUNTIME,
    /** Direct buffers and native libraries. */
    NATIVE,
    /** Metaspace, code, threads, runtime and native together, where the process was measured. */
    OUTSIDE_HEAP
  }

  /** Where a figure comes from. */
  public enum Basis {
    FLAGS,
    LOGGED,
    /** Worked out from the collector and the heap. */
    ESTIMATED,
    /** The log cannot show it. */
    ALLOWANCE
  }

  /** One part of the limit. */
  public record Share(Use use, long bytes, Basis basis) {}

  /**
   * What runs have shown of the memory beside their heaps.
   *
   * @param outsideHeapBytes all of it, from a recording or a measured resident size
   * @param assumedMetaspaceBytes for where they show none
   * @param heldBytes the collector's fixed structures, which a measurement of these runs includes
   */
  public record Seen(
      OptionalLong metaspaceBytes,
      OptionalLong outsideHeapBytes,
      long assumedMetaspaceBytes,
      long heldBytes) {
    public Seen(OptionalLong metaspaceBytes, OptionalLong outsideHeapBytes, long heldBytes) {
      this(metaspaceBytes, outsideHeapBytes, UNLOGGED_METASPACE_BYTES, heldBytes);
    }

    /** Whoever chooses a container too small for a usual framework runs a smaller program. */
    public Seen inContainerOf(long limitBytes) {
      long fitting = (limitBytes - SMALLEST_FRAMEWORK_CONTAINER_BYTES) / 8;
      long assumed = Math.max(LEAST_METASPACE_BYTES, Math.min(assumedMetaspaceBytes, fitting));
      return new Seen(metaspaceBytes, outsideHeapBytes, assumed, heldBytes);
    }

    /** The most that any of them needed. */
    public static Seen mostOf(List<Seen> each) {
      return new Seen(
          each.stream().flatMapToLong(seen -> seen.metaspaceBytes.stream()).max(),
          each.stream().flatMapToLong(seen -> seen.outsideHeapBytes.stream()).max(),
          each.stream().mapToLong(Seen::heldBytes).min().orElse(0));
    }

    /** Remembered sets and mark stacks fill only once the old generation is collected. */
    public static Seen in(Run run, Statistics statistics, int jdk) {
      Optional<Collector> marked = statistics.liveSet().flatMap(any -> run.jvm().collector());
      return new Seen(
          statistics.space(Space.METASPACE).stream()
              .mapToLong(use -> Math.max(use.peakBytes(), use.maxCapacityBytes().orElse(0)))
              .max(),
          HostUse.of(run).outsideHeapBytes(),
          marked.map(own -> fixedBytes(own, jdk, run.jvm().has(Feature.GENERATIONAL))).orElse(0L));
    }
  }

  /** Classes go on being loaded after a log's end, and a recording samples memory only at times. */
  private static final double GROWTH = 1.25;

  /** That of a service on a usual framework. */
  private static final long UNLOGGED_METASPACE_BYTES = 96 * MB;

  private static final long LEAST_METASPACE_BYTES = 16 * MB;
  private static final long SMALLEST_FRAMEWORK_CONTAINER_BYTES = 384 * MB;
  private static final long LEAST_CODE_BYTES = 24 * MB;
  private static final long DEFAULT_CODE_CACHE_BYTES = 240 * MB;
  private static final long RUNTIME_BYTES = 40 * MB;
  private static final double RUNTIME_PER_METASPACE = 0.5;

  /** The threads of a default Tomcat, each of which touches a part of its stack. */
  public static final int THREADS = 200;

  private static final double STACK_TOUCHED = 0.2;
  private static final long DEFAULT_STACK_BYTES = MB;
  private static final long BYTES_PER_GC_THREAD = 2 * MB;
  private static final long LEAST_NATIVE_BYTES = 32 * MB;
  private static final long MOST_NATIVE_BYTES = Units.GB;
  private static final double NATIVE_PER_HEAP = 0.03;

  /** A bit for every 8 bytes. */
  private static final double BITMAP = 1.0 / 64;

  /** A byte for every 512: a card table, an offset table, or the kernel's page tables. */
  private static final double TABLE = 1.0 / 512;

  /** A limit is a round figure: a multiple of this, or of more for a large one. */
  private static final long STEP_BYTES = 16 * MB;

  public ContainerLimit {
    shares = List.copyOf(shares);
  }

  public static ContainerLimit of(ResolvedJvm jvm, Seen seen) {
    FlagLine flags = jvm.flags();
    long heap = (long) (jvm.heap().maxMb() * MB);
    long classes = seen.metaspaceBytes().orElse(seen.assumedMetaspaceBytes());
    long metaspace =
        Math.min((long) (GROWTH * classes), positive(flags, "MaxMetaspaceSize", Long.MAX_VALUE));
    long code =
        Math.min(
            Math.max(LEAST_CODE_BYTES, classes),
            positive(flags, "ReservedCodeCacheSize", DEFAULT_CODE_CACHE_BYTES));
    long stack = positive(flags, "-Xss", positive(flags, "ThreadStackSize", 0) * Units.KB);
    long threads = (long) (THREADS * STACK_TOUCHED * Math.max(stack, DEFAULT_STACK_BYTES));
    long held = seen.outsideHeapBytes().isPresent() ? seen.heldBytes() : 0;
    long collector =
        (long) (heap * (reservedPerHeap(jvm) + growingPerHeap(jvm) + TABLE))
            + Math.max(0, fixedBytes(jvm.collector(), jvm.jdk(), jvm.generational()) - held)
            + BYTES_PER_GC_THREAD * (jvm.threads() + jvm.concurrentThreads());
    long runtime = RUNTIME_BYTES + (long) (RUNTIME_PER_METASPACE * classes);
    long allowed =
        Math.max(LEAST_NATIVE_BYTES, Math.min(MOST_NATIVE_BYTES, (long) (NATIVE_PER_HEAP * heap)));
    long direct = positive(flags, "MaxDirectMemorySize", 0);
    if (seen.outsideHeapBytes().isPresent()) {
      // A measurement replaces the allowances, unless it is too low to be of a JVM at work. The
      // heap's share is not taken off, since the measured JVM may have needed far less of it.
      long least = seen.metaspaceBytes().orElse(0) + LEAST_CODE_BYTES + RUNTIME_BYTES + direct;
      long measured = (long) (GROWTH * seen.outsideHeapBytes().getAsLong());
      return new ContainerLimit(
          List.of(
              new Share(Use.HEAP, heap, Basis.FLAGS),
              new Share(Use.COLLECTOR, collector, Basis.ESTIMATED),
              measured >= least
                  ? new Share(Use.OUTSIDE_HEAP, measured, Basis.LOGGED)
                  : new Share(Use.OUTSIDE_HEAP, least, Basis.ALLOWANCE)));
    }
    Basis ofClasses = seen.metaspaceBytes().isPresent() ? Basis.LOGGED : Basis.ALLOWANCE;
    return new ContainerLimit(
        List.of(
            new Share(Use.HEAP, heap, Basis.FLAGS),
            new Share(Use.METASPACE, metaspace, ofClasses),
            new Share(Use.COLLECTOR, collector, Basis.ESTIMATED),
            new Share(Use.CODE_CACHE, code, Basis.ALLOWANCE),
            new Share(Use.THREADS, threads, Basis.ALLOWANCE),
            new Share(Use.RUNTIME, runtime, Basis.ALLOWANCE),
            direct + LEAST_NATIVE_BYTES > allowed && direct > 0
                ? new Share(Use.NATIVE, direct + LEAST_NATIVE_BYTES, Basis.FLAGS)
                : new Share(Use.NATIVE, allowed, Basis.ALLOWANCE)));
  }

  /** The bitmaps and tables that the JVM reserves at its start, as a share of the heap. */
  static double reservedPerHeap(ResolvedJvm jvm) {
    return switch (jvm.collector()) {
      case EPSILON, ZGC -> 0;
      case SERIAL -> 2 * TABLE;
      case CMS -> BITMAP + 2 * TABLE;
      case PARALLEL ->
          jvm.has(JdkTrait.PARALLEL_TWO_MARK_BITMAPS) ? 2 * BITMAP + 3 * TABLE : BITMAP + 2 * TABLE;
      case G1 ->
          jvm.has(JdkTrait.G1_TWO_MARK_BITMAPS) ? 2 * BITMAP + 3 * TABLE : BITMAP + 2 * TABLE;
      case SHENANDOAH -> 4 * BITMAP + (jvm.generational() ? 4 * TABLE : 0);
    };
  }

  /**
   * What is allocated as the heap fills, as a share of it: remembered sets, mark stacks, and ZGC's
   * bitmaps and forwarding tables. Each is above what a dense, changing object graph was seen to
   * take.
   */
  private static double growingPerHeap(ResolvedJvm jvm) {
    return switch (jvm.collector()) {
      case EPSILON, SERIAL, PARALLEL -> 0;
      case CMS -> 0.02;
      case G1 -> jvm.has(JdkTrait.G1_LARGE_REMEMBERED_SETS) ? 0.08 : 0.04;
      case SHENANDOAH -> jvm.generational() ? 0.03 : 0;
      case ZGC -> 0.03 + (jvm.generational() ? 4 : 2) * BITMAP;
    };
  }

  /** What some collectors were measured to take beyond that share, under heavy mutation. */
  private static long fixedBytes(Collector collector, int jdk, boolean generational) {
    if (collector == Collector.G1 && JdkTrait.G1_LARGE_REMEMBERED_SETS.in(jdk)) {
      return (JdkTrait.G1_REBUILDS_REMEMBERED_SETS.in(jdk) ? 224 : 96) * MB;
    }
    boolean concurrentYoung = collector.collectsInCycles() && generational;
    return (concurrentYoung ? 64 : collector == Collector.CMS ? 96 : 0) * MB;
  }

  private static long positive(FlagLine flags, String name, long otherwise) {
    long given = flags.number(name).orElse(0);
    return given > 0 ? given : otherwise;
  }

  /** The sum, rounded up. */
  public long bytes() {
    long sum = sumBytes();
    long step = Math.max(STEP_BYTES, Long.highestOneBit(sum) / 32);
    return (sum + step - 1) / step * step;
  }

  public long sumBytes() {
    return shares.stream().mapToLong(Share::bytes).sum();
  }
}
