package gclab.parser.assemble;

import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.SpaceChange;
import java.util.Optional;

/** The least and the most that a segment shows its heap to have been. Both are zero if unknown. */
record HeapRange(long leastBytes, long mostBytes) {
  static final HeapRange UNKNOWN = new HeapRange(0, 0);

  /** Collectors resize a heap in steps of up to twice its size. */
  private static final int FAR_APART = 3;

  static HeapRange of(SegmentEvents events) {
    HeapRange range = UNKNOWN;
    for (Pause pause : events.pauses()) {
      range = range.with(pause.heap());
    }
    for (Cycle cycle : events.cycles()) {
      range = range.with(cycle.heap());
    }
    return range;
  }

  private HeapRange with(Optional<SpaceChange> heap) {
    long capacity = heap.isEmpty() ? 0 : heap.get().capacityBytes().orElse(0);
    return capacity == 0
        ? this
        : with(new HeapRange(capacity, Math.max(capacity, heap.get().beforeBytes())));
  }

  HeapRange with(HeapRange other) {
    if (mostBytes == 0 || other.mostBytes == 0) {
      return mostBytes == 0 ? other : this;
    }
    return new HeapRange(
        Math.min(leastBytes, other.leastBytes), Math.max(mostBytes, other.mostBytes));
  }

  boolean isFarFrom(HeapRange other) {
    return mostBytes > 0
        && other.mostBytes > 0
        && (leastBytes > FAR_APART * other.mostBytes || other.leastBytes > FAR_APART * mostBytes);
  }
}
