package gclab.analysis.compare;

import gclab.analysis.stats.Dimension;

/** What two runs are compared by. Each is free of the runs' lengths. */
public enum Metric {
  PAUSE_TIME_PER_GB("pauseMsPerGb", "Pause time per GB allocated", Dimension.NANOS, true),
  PAUSED_SHARE("pausedShare", "Share of time paused", Dimension.SHARE, true),
  P50("p50Ms", "Median pause", Dimension.NANOS, true),
  P95("p95Ms", "95th percentile pause", Dimension.NANOS, true),
  P99("p99Ms", "99th percentile pause", Dimension.NANOS, true),
  MAX("maxMs", "Longest pause", Dimension.NANOS, true),
  DELAY_P99("delayP99Ms", "99th percentile delay", Dimension.NANOS, false),
  PAUSES_PER_GB("pausesPerGb", "Pauses per GB allocated", Dimension.NUMBER, false),
  PAUSES_PER_SECOND("pausesPerSecond", "Pauses per second", Dimension.NUMBER, false),
  FULL_PER_GB("fullPerGb", "Full collections per GB allocated", Dimension.NUMBER, true),
  FULL_PER_HOUR("fullPerHour", "Full collections per hour", Dimension.NUMBER, true),
  STALL_TIME_PER_GB("stallMsPerGb", "Stall time per GB allocated", Dimension.NANOS, true),
  PROMOTED_PER_GB("promotedBytesPerGb", "Promoted per GB allocated", Dimension.BYTES, false),
  ALLOCATION_RATE(
      "allocationBytesPerSecond", "Allocation rate (load)", Dimension.BYTES_PER_SECOND, false),
  GC_CORES("gcCores", "CPU cores for collection", Dimension.NUMBER, false),
  COMMITTED_HEAP("committedHeapBytes", "Committed heap, at most", Dimension.BYTES, false),
  LIVE_SET("liveSetBytes", "Live set", Dimension.BYTES, false);

  private final String id;
  private final String label;
  private final Dimension unit;
  private final boolean lowerIsBetter;

  Metric(String id, String label, Dimension unit, boolean lowerIsBetter) {
    this.id = id;
    this.label = label;
    this.unit = unit;
    this.lowerIsBetter = lowerIsBetter;
  }

  public String id() {
    return id;
  }

  public String label() {
    return label;
  }

  public Dimension unit() {
    return unit;
  }

  /** False for what is neither good nor bad in itself, such as the load. */
  public boolean lowerIsBetter() {
    return lowerIsBetter;
  }

  /** Whether the same work takes more of it on a slower host. Stalls come of a race instead. */
  boolean followsTheHost() {
    return switch (this) {
      case PAUSE_TIME_PER_GB, PAUSED_SHARE, P50, P95, P99, MAX, DELAY_P99 -> true;
      default -> false;
    };
  }
}
