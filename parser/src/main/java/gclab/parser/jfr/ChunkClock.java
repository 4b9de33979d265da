package gclab.parser.jfr;

import gclab.parser.event.Span;
import java.time.Instant;
import jdk.jfr.consumer.RecordedEvent;

/** Places one chunk's events on the recorder's clock, which starts with the JVM or soon after. */
record ChunkClock(ChunkHeader header) {
  /** Nine years. A garbled time stops here, so that sums cannot overflow. */
  static final long LONGEST_NANOS = 1L << 58;

  long of(Instant time) {
    long epochNanos = time.getEpochSecond() * 1_000_000_000 + time.getNano();
    return bounded(epochNanos - header.originEpochNanos());
  }

  Span of(RecordedEvent event) {
    long startNanos = of(event.getStartTime());
    return new Span(startNanos, Math.max(startNanos, of(event.getEndTime())));
  }

  static long bounded(long amount) {
    return Math.max(0, Math.min(LONGEST_NANOS, amount));
  }
}
