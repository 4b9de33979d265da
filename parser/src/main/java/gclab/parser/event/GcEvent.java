package gclab.parser.event;

/** Something that a JVM logged, placed in time and in its file. */
public sealed interface GcEvent permits Pause, ConcurrentPhase, Cycle, Safepoint, Stall, Notice {
  SourceRef source();

  /**
   * When it began. Without a clock in the log (see {@link Timeline}), this only gives the order.
   */
  long startNanos();

  long durationNanos();

  default long endNanos() {
    return startNanos() + durationNanos();
  }
}
