package gclab.simulator.tune;

import java.util.Locale;

/** What the search tries to lower. */
public enum Goal {
  /** Total pause time. */
  THROUGHPUT,
  /** The long pauses: p95, p99 and the longest. */
  LATENCY,
  /** The maximum heap. */
  FOOTPRINT;

  /** The name in JSON and on the command line. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
