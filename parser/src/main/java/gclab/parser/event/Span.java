package gclab.parser.event;

/** A stretch of a run's time. */
public record Span(long startNanos, long endNanos) {
  public long durationNanos() {
    return endNanos - startNanos;
  }
}
