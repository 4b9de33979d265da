package gclab.analysis.intent;

import static gclab.parser.internal.Units.GB;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.CurrentLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.hotspot.CompressedReferences;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Space;
import java.util.ArrayList;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The JVM that flags are made for: the logged one, or that one on another release, collector or
 * machine.
 *
 * @param flags today's, stated or shown by the log, without private values. A maximum heap is among
 *     them only if it was stated as a flag.
 * @param heapBytes today's maximum, or else the most that was committed; zero without sizes
 * @param memoryBytes the machine's or container's
 * @param seen what the log shows of the memory beside the heap
 */
public record TargetJvm(
    int jdk,
    Optional<Collector> collector,
    FlagLine flags,
    long heapBytes,
    OptionalInt cpus,
    OptionalLong memoryBytes,
    ContainerLimit.Seen seen) {
  /** The JVM that wrote the log. */
  public static TargetJvm of(CurrentLine current, Statistics statistics) {
    Jvm jvm = current.run().jvm();
    FlagLine stated = current.stated().redacted();
    var shown = new ArrayList<>(current.gcFlags().without("MaxHeapSize").flags());
    jvm.initialHeapBytes().ifPresent(bytes -> shown.add(Flag.size("-Xms", bytes)));
    jvm.parallelWorkers().ifPresent(count -> shown.add(Flag.of("ParallelGCThreads", count)));
    jvm.concurrentWorkers().ifPresent(count -> shown.add(Flag.of("ConcGCThreads", count)));
    jvm.preTouch().filter(on -> on).ifPresent(on -> shown.add(Flag.of("AlwaysPreTouch", on)));
    FlagLine flags =
        FlagLine.EMPTY.withFlags(shown).filter(flag -> !stated.has(flag.name())).plus(stated);
    return new TargetJvm(
        current.jdk(),
        jvm.collector(),
        flags,
        Math.max(
            jvm.maxHeapBytes().orElse(stated.number("MaxHeapSize").orElse(0)),
            statistics.space(Space.HEAP).map(heap -> heap.maxCapacityBytes().orElse(0)).orElse(0L)),
        jvm.cpus().isPresent() ? jvm.cpus() : stated.cpus(),
        jvm.memoryBytes(),
        ContainerLimit.Seen.in(current.run(), statistics, current.jdk()));
  }

  public TargetJvm withJdk(int release) {
    return new TargetJvm(release, collector, flags, heapBytes, cpus, memoryBytes, seen);
  }

  public TargetJvm withCollector(Collector other) {
    return new TargetJvm(jdk, Optional.of(other), flags, heapBytes, cpus, memoryBytes, seen);
  }

  public boolean uses(Collector candidate) {
    return collector.equals(Optional.of(candidate));
  }

  /** Whether one thread handles references in the pauses, and a flag would let all of them. */
  public boolean canShareReferences() {
    boolean byDefault =
        uses(Collector.G1)
            ? JdkTrait.G1_SHARES_REFERENCE_PROCESSING.in(jdk)
            : uses(Collector.PARALLEL) && JdkTrait.PARALLEL_SHARES_REFERENCE_PROCESSING.in(jdk);
    return !uses(Collector.SERIAL)
        && collector.filter(Collector::collectsInCycles).isEmpty()
        && !flags.bool("ParallelRefProcEnabled").orElse(byDefault);
  }

  /** The memory that the process needs with this maximum heap. */
  public ContainerLimit processWith(long maxHeapBytes) {
    FlagLine line = collector.map(chosen -> Lines.under(flags, chosen)).orElse(flags);
    return ContainerLimit.of(
        Ergonomics.apply(
            Lines.withMaxHeap(line, maxHeapBytes),
            new Machine(jdk, cpus.orElse(2), Double.MAX_VALUE)),
        seen.inContainerOf(memoryBytes.orElse(Long.MAX_VALUE)));
  }

  /** The largest round heap that leaves the rest of the process its memory; zero if none does. */
  public long largestHeapBytes() {
    return memoryBytes.isEmpty()
        ? Long.MAX_VALUE
        : HeapSizes.largest(memoryBytes.getAsLong(), heap -> processWith(heap).bytes());
  }

  /** The largest heap, in whole gigabytes, whose references take four bytes; zero under ZGC. */
  public long largestCompressedBytes() {
    return references().largestHeapBytes() / GB * GB;
  }

  /** A log that does not show its collector is held to G1's limit, which is among the lowest. */
  public CompressedReferences references() {
    return flags.compressedReferences(collector.orElse(Collector.G1), jdk);
  }

  /** Three times the live data and half as much again as today, whether or not memory allows it. */
  public long heapAbove(long liveBytes) {
    long wanted = HeapSizes.roundUp(Math.max(1.5 * (double) heapBytes, 3.0 * (double) liveBytes));
    long useful = HeapSizes.within(wanted, references());
    // Just past the end of compressed references a heap holds no more than one just short of it.
    return useful < wanted && useful < 1.2 * (double) heapBytes
        ? HeapSizes.smallestWideBytes(references())
        : useful;
  }

  /** Whether the memory allows a heap that is larger by enough to matter. */
  public boolean canGrow() {
    return heapBytes > 0
        && HeapSizes.within(largestHeapBytes(), references()) >= 1.1 * (double) heapBytes;
  }
}
