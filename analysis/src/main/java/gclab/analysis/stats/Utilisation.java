package gclab.analysis.stats;

import gclab.parser.event.GcEvent;
import gclab.parser.event.Span;
import java.util.List;

/**
 * The window of a given length that left the application the least time: minimum mutator
 * utilisation.
 *
 * @param share of the window not spent in pauses, from 0 to 1
 */
public record Utilisation(Span window, double share) {
  /** Some worst window starts with a pause, so only those are tried. */
  public static Utilisation worst(List<? extends GcEvent> pauses, long windowNanos) {
    long worstNanos = 0;
    long worstStart = 0;
    long insideNanos = 0;
    int end = 0;
    long nextStart = pauses.isEmpty() ? 0 : pauses.get(0).startNanos();
    long lastEnd = 0;
    for (int first = 0, count = pauses.size(); first < count; first++) {
      GcEvent pause = pauses.get(first);
      long start = pause.startNanos();
      long limit = start + windowNanos;
      while (nextStart < limit) {
        long nanos = pauses.get(end++).durationNanos();
        insideNanos += nanos;
        lastEnd = nextStart + nanos;
        nextStart = end < count ? pauses.get(end).startNanos() : Long.MAX_VALUE;
      }
      long pausedNanos = insideNanos - Math.max(0, lastEnd - limit);
      if (pausedNanos > worstNanos) {
        worstNanos = pausedNanos;
        worstStart = start;
      }
      insideNanos -= pause.durationNanos();
    }
    return new Utilisation(
        new Span(worstStart, worstStart + windowNanos),
        Math.max(0, 1 - (double) worstNanos / windowNanos));
  }
}
