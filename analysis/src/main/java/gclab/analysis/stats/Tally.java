package gclab.analysis.stats;

/** Count, total and longest of the durations that share a name, where percentiles are of no use. */
public record Tally(String name, int count, long totalNanos, long maxNanos) {
  public double meanNanos() {
    return (double) totalNanos / count;
  }
}
