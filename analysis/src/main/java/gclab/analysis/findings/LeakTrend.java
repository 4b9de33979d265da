package gclab.analysis.findings;

import gclab.parser.event.Span;
import gclab.parser.internal.Units;
import java.util.Optional;

/**
 * A straight line from the first floor of a rise to the last. The range of its slope takes in the
 * 95% interval of a fit through all of them.
 *
 * @param span from the first floor that was fitted to the last
 * @param startBytes the line's value at the start of the span
 * @param untilFull empty when the log does not show the heap's limit, or the heap is already full
 */
public record LeakTrend(
    Span span,
    double startBytes,
    double bytesPerSecond,
    double lowBytesPerSecond,
    double highBytesPerSecond,
    Optional<Forecast> untilFull) {
  /** How long after the last floor the line reaches the limit, with the slope's interval. */
  public record Forecast(long limitBytes, long nanos, long earliestNanos, long latestNanos) {}

  public double bytesAt(long nanos) {
    return startBytes + bytesPerSecond * Units.seconds((double) (nanos - span.startNanos()));
  }
}
