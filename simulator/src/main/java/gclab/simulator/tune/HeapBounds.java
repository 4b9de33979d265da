package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.intent.TargetJvm;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;

/**
 * The heaps that one collector may have, from the least that holds the data to the most that is
 * allowed.
 *
 * @param allowedBytes by the question and the container
 */
record HeapBounds(TuningContext context, Optional<Collector> collector, long allowedBytes) {
  /** Between the heaps that are tried; a heap grows by two steps at a time. */
  static final double STEP = Constants.of("tune.heapStep");

  /** One step goes no further from the logged heap than real reruns have checked. */
  static final double MOST_STEP = Constants.of("tune.mostStep");

  static HeapBounds of(TuningContext context, Optional<Collector> collector) {
    long askedBytes = context.request.maxHeapBytes().orElse(Long.MAX_VALUE);
    long goalBytes = context.seeks(Goal.FOOTPRINT) ? context.heapBytes : Long.MAX_VALUE;
    long bytes = Math.min(Math.min(askedBytes, goalBytes), inContainer(context, collector));
    return new HeapBounds(context, collector, bytes);
  }

  private static long inContainer(TuningContext context, Optional<Collector> collector) {
    OptionalLong asked = context.request.memoryLimitBytes();
    if (asked.isEmpty() && context.containerBytes.isEmpty()) {
      return Long.MAX_VALUE;
    }
    long limitBytes = asked.orElseGet(context.containerBytes::getAsLong);
    var draft = new Draft(collector, context.heapBytes, context.warnings);
    FlagLine line = new Line(draft, context).inForce();
    LongUnaryOperator needed = bytes -> context.processBytes(Lines.withMaxHeap(line, bytes));
    long fitsBytes = HeapSizes.largest(limitBytes, needed);
    if (fitsBytes == 0 && asked.isPresent() && collector.equals(context.plannedCollector)) {
      long restBytes = needed.applyAsLong(HeapSizes.SMALLEST_BYTES) - HeapSizes.SMALLEST_BYTES;
      throw new BadInputException(
          "A memory limit of %s leaves no room for a heap: the rest of this JVM needs about %s. Raise the limit, with its unit, or give the process's measured resident size."
              .formatted(Units.size((double) limitBytes), Units.size((double) restBytes)));
    }
    // If today's heap does not fit the container that it runs in, a finding says so.
    boolean keepsToday = asked.isEmpty() || context.processBytes(line) <= limitBytes;
    return keepsToday ? Math.max(fitsBytes, context.heapBytes) : fitsBytes;
  }

  /** The least heap for every JVM of the input. A limit may take part of their room. */
  long leastBytes(long limitBytes) {
    long squeezedBytes =
        context.hasModel() ? Math.max(context.barestHeapBytes, limitBytes) : Long.MAX_VALUE;
    long bytes = Math.min(context.neediest.comfortableBytes(), squeezedBytes);
    // The log may round a heap that the flags state exactly.
    bytes = bytes <= context.need.heapBytes() ? Math.min(bytes, context.heapBytes) : bytes;
    if (collector.filter(next -> next.collectsInCycles() && !context.uses(next)).isPresent()) {
      bytes = Math.max(bytes, context.neediest.newcomerBytes());
    }
    return ranOut() ? Math.max(bytes, context.heapBytes + context.heapBytes / 8) : bytes;
  }

  /** What the warnings call for, whether or not the question allows it. */
  long wantedBytes(boolean modelled) {
    long calledBytes = context.heapAfter(context.changeFor(context.warnings, collector));
    // Where nothing can tell how much is enough, memory on offer is better taken. A heap that
    // thrashes has cut the live set off, so what that calls for is too little.
    boolean thrashes = Worth.isMostlyPaused(context.logged);
    boolean cutOff = context.logged.outOfMemory() || (thrashes && context.crowded);
    boolean unsized = context.need.isShort() && (!modelled || cutOff);
    boolean offered = context.request.offersMemory();
    long stepBytes = usable(HeapSizes.roundUp((offered ? MOST_STEP : 3) * context.heapBytes));
    return unsized && calledBytes > context.heapBytes && (offered || thrashes)
        ? Math.max(calledBytes, Math.min(stepBytes, allowedBytes))
        : calledBytes;
  }

  /** The least heap that one step may shrink to. Without a model, only a finding can say. */
  long oneStepBytes() {
    long fromBytes =
        context.residentBytes.isPresent() ? context.touchedHeapBytes : context.heapBytes;
    var oversized = context.analysis.diagnosis().find(FindingId.HEAP_OVERSIZED).stream().toList();
    return context.hasModel()
        ? (long) (fromBytes / MOST_STEP)
        : context.heapAfter(context.changeFor(oversized, collector));
  }

  private boolean ranOut() {
    return context.logged.outOfMemory() && context.wantedHeapBytes > context.heapBytes;
  }

  /** Today's heap may do, unless live data fills it or the model cannot see what fails in it. */
  long startBytes() {
    // A JVM that died shows only that it needs more, so it gets what the question offers.
    if (ranOut() && !context.hasModel() && context.request.offersMemory()) {
      return usable(ceilingBytes());
    }
    boolean unseen = context.missesTheTrouble && collector.equals(context.today.collector());
    long wantedBytes = context.wantedHeapBytes;
    long bytes = context.crowded || unseen ? wantedBytes : Math.min(wantedBytes, context.heapBytes);
    long leastBytes = leastBytes(Long.MAX_VALUE);
    boolean tooSmall = leastBytes > Math.max(bytes, context.heapBytes);
    return Math.min(mostBytes(), tooSmall ? HeapSizes.roundUp((double) leastBytes) : bytes);
  }

  /** As far as the question, the host and one step allow. */
  long mostBytes() {
    long leastBytes = HeapSizes.roundUp((double) leastBytes(Long.MAX_VALUE));
    long stepBytes = (long) (MOST_STEP * context.heapBytes);
    long bytes = Math.max(Math.max(context.wantedHeapBytes, leastBytes), stepBytes);
    bytes = context.heapBytes == 0 ? 0 : Math.min(ceilingBytes(), bytes);
    return bytes == context.heapBytes || bytes == context.wantedHeapBytes ? bytes : usable(bytes);
  }

  private long ceilingBytes() {
    return context.hostBytes().isEmpty()
        ? allowedBytes
        : Math.min(allowedBytes, Math.max(context.heapBytes, target().largestHeapBytes()));
  }

  long grown(long heapBytes) {
    long bytes = usable(HeapSizes.roundUp(STEP * STEP * heapBytes));
    return bytes > heapBytes ? bytes : HeapSizes.smallestWideBytes(target().references());
  }

  /** By rising size, from the least that holds the data. */
  Set<Long> below(long startBytes) {
    long leastBytes = Math.max(leastBytes(Long.MAX_VALUE), HeapSizes.SMALLEST_BYTES);
    leastBytes = Math.max(leastBytes, oneStepBytes());
    // A maximum that was only inferred is no memory that the process is known to take.
    long takenBytes = context.statesMaximum ? startBytes : context.need.committedBytes();
    long mostBytes = HeapSizes.roundDown(Math.min(startBytes, takenBytes) / STEP);
    // A measured process gets no more heap than it has touched, or than its data needs.
    if (context.residentBytes.isPresent()) {
      long neededBytes = Math.max(leastBytes, context.touchedHeapBytes);
      mostBytes = Math.min(mostBytes, HeapSizes.roundUp((double) neededBytes));
    }
    var sizes = new TreeSet<>(List.of(usable(mostBytes)));
    for (double bytes = (double) leastBytes; bytes <= (double) mostBytes; bytes *= STEP) {
      long round =
          bytes > (double) leastBytes ? HeapSizes.roundDown(bytes) : HeapSizes.roundUp(bytes);
      sizes.add(usable(Math.min(round, mostBytes)));
    }
    return sizes.tailSet(leastBytes);
  }

  private long usable(long bytes) {
    return HeapSizes.within(bytes, target().references());
  }

  TargetJvm target() {
    return context.target(collector);
  }
}
