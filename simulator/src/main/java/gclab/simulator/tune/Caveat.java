package gclab.simulator.tune;

/** A limit that shaped the advice, a risk in it, or what it rests on. Reports make words of it. */
public sealed interface Caveat {
  /**
   * More heap would help. {@code byUser} says whether a limit withheld it, or nobody offered it.
   */
  record HeapHeld(boolean byUser) implements Caveat {}

  /** The findings call for more heap than the host has room for. */
  record HostIsFull(long hostBytes) implements Caveat {}

  /** Why the heap is no smaller. */
  record NoSmaller(Breach breach) implements Caveat {}

  /** The process has touched no more heap than the new one, so it will not take less than this. */
  record TakesNoLess(long residentBytes, long touchedHeapBytes) implements Caveat {}

  /** Why no line can be recommended within the limits. */
  record Blocked(Breach breach) implements Caveat {}

  /** The heap shrinks towards this peak of the live set, or its bound. */
  record SmallerHeap(long liveBytes) implements Caveat {}

  /** Without a flag of its own, the limit on direct buffers falls with the heap, from this. */
  record DirectMemory(long heapBytes) implements Caveat {}

  /** The log does not state the maximum; this is the most that the heap took. */
  record MaximumUnstated(long heapBytes) implements Caveat {}

  /** The log is too brief to be sure of the peak load; zero without a clock. */
  record ShortLog(long observedNanos) implements Caveat {}

  record OtherRelease(int fromJdk, int toJdk) implements Caveat {}

  /** The log does not state its release, and its form suggests this one. */
  record ReleaseGuessed(int jdk) implements Caveat {}

  /** The caveats that have no amount. */
  enum Plain implements Caveat {
    NOT_SIMULATED,
    /** The log shows little but start-up. */
    NO_STEADY_STATE,
    HEAP_WAS_FULL,
    MORE_MEMORY,
    FULL_TO_COME,
    OTHER_COLLECTOR,
    FIXED_YOUNG,
    /** The line names a file for the log, since the log does not state its own. */
    LOG_PATH,
    FLAGS_UNKNOWN,
    /** The line names no heap, since the log does not state today's. */
    KEEP_MAXIMUM,
    /** Shorter pauses take a collector that this release lacks. */
    NEWER_RELEASE
  }
}
