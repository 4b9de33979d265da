package gclab.parser.assemble;

import static gclab.parser.assemble.SegmentClock.DRIFT_MILLIS;
import static gclab.parser.assemble.SegmentClock.SECOND;
import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.event.Jvm.Format;
import gclab.parser.event.Timeline.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one file that name the same host, pid or container, or have the same prefix. It
 * sorts them into segments by their stamps, since a JVM may restart and several may write at once.
 */
public final class LogStream {
  private static final int MOST_OPEN = 64;
  private static final int MOST_WRITERS = 4096;

  /**
   * Files or pages that were joined out of order each get a segment. Past so many, single lines are
   * out of order, and their events are sorted within one segment.
   */
  private static final int MOST_JUMPS_BACK = 500;

  /** Rounding alone moves date minus uptime by this much. */
  private static final long JITTER_MILLIS = 2;

  /** The plan of the current line fills this in before it asks for a segment. */
  public final Stamp stamp = new Stamp();

  final FilePosition position;
  private final @Nullable String label;
  private final List<String> prefix;
  private final RunAssembler finished;
  private final List<OpenSegment> open = new ArrayList<>();
  private final Map<Long, OpenSegment> byWriter = new HashMap<>();
  private @Nullable OpenSegment current;
  private int jumpsBack;
  private long formerWriter;
  private boolean hadSeveralWriters;

  public LogStream(
      FilePosition position, @Nullable String label, List<String> prefix, RunAssembler finished) {
    this.position = position;
    this.label = label;
    this.prefix = prefix;
    this.finished = finished;
  }

  /** The segment of the last stamped line. */
  public OpenSegment segment() {
    return current == null ? begin() : current;
  }

  /** Whether every line's stamp must be read, because it may belong to one of several JVMs. */
  public boolean needsStamps() {
    return open.size() != 1;
  }

  /** Moves to the segment that a unified line with this stamp belongs to. */
  public void placeUnified() {
    OpenSegment segment = stamp.writer == ABSENT ? null : byWriter.get(stamp.writer);
    if (segment == null || !admits(segment)) {
      segment = nearest();
    }
    if (segment != null
        && stamp.originMillis() != ABSENT
        && segment.clock.goesBack(stamp)
        && ++jumpsBack <= MOST_JUMPS_BACK) {
      close(segment);
      segment = null;
    }
    enter(segment == null ? begin() : segment, Format.UNIFIED);
  }

  private @Nullable OpenSegment nearest() {
    OpenSegment best = current != null && admits(current) ? current : null;
    if (open.size() > 1 && stamp.originMillis() != ABSENT) {
      long least =
          best == null ? DRIFT_MILLIS : best.clock.originDistanceMillis(stamp) - JITTER_MILLIS;
      for (OpenSegment other : open) {
        long distance = other.clock.originDistanceMillis(stamp);
        if (distance != ABSENT && distance < least) {
          least = distance;
          best = other;
        }
      }
    }
    return best;
  }

  private boolean admits(OpenSegment segment) {
    long distance = segment.clock.originDistanceMillis(stamp);
    return distance == ABSENT ? continues(segment) : distance < DRIFT_MILLIS;
  }

  private boolean continues(OpenSegment segment) {
    return segment.clock.kind == Clock.NONE
        ? !stamp.hasTime() || !segment.hasCollections()
        : !segment.clock.goesBack(stamp);
  }

  public boolean isInLegacyPause() {
    return current != null && current.legacy.current() != null;
  }

  /** Moves to the segment for a record of JDK 8 or earlier that begins here. Clears the stamp. */
  public void placeLegacy(boolean isPause) {
    OpenSegment segment = segment();
    if (segment.clock.originDistanceMillis(stamp) >= DRIFT_MILLIS && !isInLegacyPause()) {
      segment = Objects.requireNonNullElse(nearest(), segment);
    }
    // If the start time changes and the uptime also leaps ahead, this is another JVM.
    boolean leaps =
        segment.clock.originDistanceMillis(stamp) >= DRIFT_MILLIS
            && stamp.uptimeNanos - segment.clock.now > 600 * SECOND;
    if (leaps || !continues(segment)) {
      if (isPause || !isInLegacyPause()) {
        segment = begin();
      } else {
        // Another thread's stamp, garbled by the pause's own output, must not end the pause.
        stamp.clear();
      }
    }
    segment.legacy.stamped = stamp.hasTime();
    enter(segment, null);
    stamp.clear();
  }

  /** The segment for a collection's first line. Without better signs, GC(n) shows a restart. */
  public OpenSegment collectionBegins(long id) {
    OpenSegment segment = segment();
    if (id != ABSENT && segment.lastId > id + 2 && segment.clock.lastOriginMillis == ABSENT) {
      takeBack(segment);
      if (stamp.writer == ABSENT) {
        close();
      }
      segment = begin();
      enter(segment, Format.UNIFIED);
    }
    return segment;
  }

  /** The segment for a line that a JVM prints only as it starts. */
  public OpenSegment header(@Nullable Format format, boolean isBanner) {
    OpenSegment segment = segment();
    if (segment.hasCollections() || (isBanner && segment.hasBanner)) {
      if (format == Format.UNIFIED) {
        takeBack(segment);
      }
      segment = begin();
    }
    if (format != Format.UNIFIED) {
      stamp.clear();
    }
    enter(segment, format);
    segment.hasBanner |= isBanner;
    return segment;
  }

  public boolean hasBegun() {
    return current != null;
  }

  public void close() {
    while (!open.isEmpty()) {
      close(open.get(0));
    }
    current = null;
  }

  private void enter(OpenSegment segment, @Nullable Format format) {
    current = segment;
    segment.clock.advance(stamp);
    if (format != null) {
      segment.facts.format = format;
    }
    if (stamp.writer != ABSENT) {
      formerWriter = segment.writer;
      hadSeveralWriters = segment.hasSeveralWriters;
      segment.hasSeveralWriters |=
          segment.writer != ABSENT && segment.writer != stamp.writer && segment.hasCollections();
      segment.writer = stamp.writer;
      if (byWriter.size() == MOST_WRITERS) {
        byWriter.clear();
      }
      byWriter.put(stamp.writer, segment);
    }
  }

  /** Undoes the last {@link #enter}, whose line has turned out to be a new JVM's first. */
  private void takeBack(OpenSegment segment) {
    segment.clock.takeBack(stamp);
    if (stamp.writer != ABSENT) {
      segment.writer = formerWriter;
      segment.hasSeveralWriters = hadSeveralWriters;
    }
  }

  private OpenSegment begin() {
    if (stamp.writer == ABSENT && stamp.originMillis() == ABSENT) {
      close();
    } else if (open.size() == MOST_OPEN) {
      close(open.get(0));
    }
    finished.listener.anotherSegment(position.file);
    var segment = new OpenSegment(this);
    segment.facts.label = label;
    segment.facts.prefix = prefix;
    open.add(segment);
    current = segment;
    return segment;
  }

  private void close(OpenSegment segment) {
    open.remove(segment);
    byWriter.values().removeIf(segment::equals);
    finished.add(segment.finish());
  }
}
