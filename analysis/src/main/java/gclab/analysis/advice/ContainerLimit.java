package gclab.analysis.advice;

import static gclab.parser.Units.MB;

import gclab.analysis.RunAnalysis;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Sizes;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.stats.HostUse;
import gclab.analysis.stats.Statistics;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The memory that a JVM's process needs, in parts. {@code docs/fleet.md} has the rules, and how
 * they compare with real JVMs.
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
    NATIVE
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
   * @param outsideHeapBytes all of it, which only a Flight Recorder file shows
   * @param assumedMetaspaceBytes for where they show none
   */
  public record Seen(
      OptionalLong metaspaceBytes, OptionalLong outsideHeapBytes, long assumedMetaspaceBytes) {
    public Seen(OptionalLong metaspaceBytes, OptionalLong outsideHeapBytes) {
      this(metaspaceBytes, outsideHeapBytes, UNLOGGED_METASPACE_BYTES);
    }

    /** Whoever chooses a container too small for a usual framework runs a smaller program. */
    public Seen inContainerOf(long limitBytes) {
      long fitting = (limitBytes - SMALLEST_FRAMEWORK_CONTAINER_BYTES) / 8;
      return new Seen(
          metaspaceBytes,
          outsideHeapBytes,
          Math.max(LEAST_METASPACE_BYTES, Math.min(assumedMetaspaceBytes, fitting)));
    }

    /** The most that any of them needed. */
    public static Seen in(List<RunAnalysis> runs) {
      List<Seen> each = runs.stream().map(run -> in(run.run(), run.statistics())).toList();
      return new Seen(
          each.stream().flatMapToLong(seen -> seen.metaspaceBytes.stream()).max(),
          each.stream().flatMapToLong(seen -> seen.outsideHeapBytes.stream()).max());
    }

    public static Seen in(Run run, Statistics statistics) {
      return new Seen(
          statistics.space(Space.METASPACE).stream()
              .mapToLong(use -> Math.max(use.peakBytes(), use.maxCapacityBytes().orElse(0)))
              .max(),
          HostUse.of(run).outsideHeapBytes());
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
  private static final double NATIVE_PER_HEAP = 0.03;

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
    long stack =
        flags.words().stream()
            .filter(word -> word.matches("(?i)-Xss\\d{1,9}[kmg]?"))
            .map(word -> Sizes.parse(word.substring("-Xss".length())))
            .reduce((first, last) -> last)
            .orElse(positive(flags, "ThreadStackSize", 0) * Units.KB);
    long threads = (long) (THREADS * STACK_TOUCHED * Math.max(stack, DEFAULT_STACK_BYTES));
    long collector =
        (long) (heap * structuresPerHeap(jvm))
            + fixedStructuresBytes(jvm)
            + BYTES_PER_GC_THREAD * (jvm.threads() + jvm.concurrentThreads());
    long runtime = RUNTIME_BYTES + (long) (RUNTIME_PER_METASPACE * classes);
    long allowed = Math.max(LEAST_NATIVE_BYTES, (long) (NATIVE_PER_HEAP * heap));
    long direct = positive(flags, "MaxDirectMemorySize", 0);
    // What a recording shows beyond the other parts is native. The collector's part is not taken
    // off, since the recorded JVM may have needed far less of it.
    long recorded =
        (long) (GROWTH * seen.outsideHeapBytes().orElse(0)) - metaspace - code - threads - runtime;
    return new ContainerLimit(
        List.of(
            new Share(Use.HEAP, heap, Basis.FLAGS),
            new Share(
                Use.METASPACE,
                metaspace,
                seen.metaspaceBytes().isPresent() ? Basis.LOGGED : Basis.ALLOWANCE),
            new Share(Use.COLLECTOR, collector, Basis.ESTIMATED),
            new Share(Use.CODE_CACHE, code, Basis.ALLOWANCE),
            new Share(Use.THREADS, threads, Basis.ALLOWANCE),
            new Share(Use.RUNTIME, runtime, Basis.ALLOWANCE),
            Stream.of(
                    new Share(Use.NATIVE, allowed, Basis.ALLOWANCE),
                    new Share(
                        Use.NATIVE, direct == 0 ? 0 : direct + LEAST_NATIVE_BYTES, Basis.FLAGS),
                    new Share(Use.NATIVE, recorded, Basis.LOGGED))
                .max(Comparator.comparingLong(Share::bytes))
                .orElseThrow()));
  }

  /**
   * Card tables and mark bitmaps are fixed shares of the heap. Remembered sets, mark stacks and
   * forwarding tables grow with the references between objects, and are taken at their worst.
   */
  private static double structuresPerHeap(ResolvedJvm jvm) {
    return switch (jvm.collector()) {
      case EPSILON -> 0;
      case SERIAL -> 0.04;
      case PARALLEL, CMS -> 0.08;
      case SHENANDOAH -> jvm.generational() ? 0.12 : 0.08;
      case ZGC -> 0.15;
      case G1 -> jvm.has(JdkTrait.G1_LARGE_REMEMBERED_SETS) ? 0.2 : 0.15;
    };
  }

  /** What some collectors were measured to take beyond that share, under heavy mutation. */
  private static long fixedStructuresBytes(ResolvedJvm jvm) {
    if (jvm.collector() == Collector.G1 && jvm.has(JdkTrait.G1_LARGE_REMEMBERED_SETS)) {
      return (jvm.has(JdkTrait.G1_REBUILDS_REMEMBERED_SETS) ? 224 : 96) * MB;
    }
    if (jvm.collector().collectsInCycles() && jvm.generational()) {
      return 64 * MB;
    }
    return jvm.collector() == Collector.CMS ? 96 * MB : 0;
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
