package gclab.parser.assemble;

import static gclab.parser.assemble.SegmentClock.DRIFT_MILLIS;
import static gclab.parser.assemble.SegmentClock.MILLI;
import static gclab.parser.assemble.SegmentClock.REORDERING_NANOS;
import static gclab.parser.assemble.SegmentClock.SECOND;
import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.assemble.Guesses.Assumption;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Pause;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/** One run's segments, in order of time. It judges whether another is of the same JVM. */
final class RunMatcher {
  static final long UNRELATED = Long.MAX_VALUE;

  // Ranks of evidence, best first. Within a rank the nearer segment wins.
  private static final long REPEATS = 0;
  private static final long SAME_START = 1L << 40;
  private static final long FOLLOWS = 2L << 40;
  private static final long SAME_NAME = 3L << 40;
  private static final long CLOCK_STEP = 4L << 40;

  private static final int PAUSES_COMPARED = 3;

  /** Without GC numbers, so many pauses in a row show that two JVMs are not taking turns. */
  private static final int UNBROKEN_PAUSES = 8;

  /** Without GC numbers, a longer step back is more likely another JVM's log. */
  private static final long LONGEST_UNNUMBERED_STEP = 60 * SECOND;

  final List<LogSegment> segments = new ArrayList<>();
  private final JvmFacts facts = new JvmFacts();

  /** The segment that reaches furthest. */
  private LogSegment last;

  private boolean hasCollections;
  private boolean hasBanner;

  /** Of the first {@code measured} segments. A lone segment's pauses are spared the pass. */
  private final LongSummaryStatistics heapSizes = new LongSummaryStatistics();

  private int measured;

  RunMatcher(LogSegment first) {
    last = first;
    add(first, false);
  }

  /** Takes a segment at the distance that {@link #distanceTo} gave. */
  void join(LogSegment segment, long distance, Guesses guesses) {
    noteWhyJoined(segment, distance, guesses);
    segment.repeats = distance == REPEATS;
    segment.clockStepsNanos =
        last.clockStepsNanos
            + (distance == CLOCK_STEP ? last.extent.endNanos() - segment.extent.startNanos() : 0);
    add(segment, distance == CLOCK_STEP);
  }

  private void add(LogSegment segment, boolean stepsBack) {
    segments.add(segment);
    facts.merge(segment.facts);

    boolean collects = segment.events.hasCollections();
    boolean later =
        stepsBack
            || segment.clock.kind == Clock.NONE
            || segment.clock.lastStamp >= last.clock.lastStamp;
    if (collects ? later || !hasCollections : later && !hasCollections) {
      last = segment;
    }
    hasCollections |= collects;
    hasBanner |= segment.introducesJvm;
  }

  int order() {
    return segments.stream().mapToInt(segment -> segment.order).min().orElseThrow();
  }

  /** The rank of the evidence that a segment, which starts no earlier than these, belongs here. */
  long distanceTo(LogSegment segment) {
    while (measured < segments.size()) {
      heapSizes.combine(segments.get(measured++).heapSizes());
    }
    if (segment.clock.kind != last.clock.kind
        || !facts.mayBeSameJvm(segment.facts)
        || !facts.mayCommit(segment.heapSizes().getMax())
        || !segment.facts.mayCommit(heapSizes.getMax())) {
      return UNRELATED;
    }
    long distance = distanceInTime(segment);
    // A prefix may name the file that a line was in, and some flags can be set while a JVM runs.
    boolean isSure = distance == REPEATS || (distance < FOLLOWS && segment.follows(last));
    return (!isSure && (hasOtherPrefix(segment) || facts.hasOtherFlags(segment.facts)))
            || (distance >= FOLLOWS && isFarFrom(segment.heapSizes()))
        ? UNRELATED
        : distance;
  }

  /** Collectors resize a heap in steps of up to twice its size, so three times is another heap. */
  private boolean isFarFrom(LongSummaryStatistics other) {
    return heapSizes.getCount() > 0
        && other.getCount() > 0
        && (heapSizes.getMin() > 3 * other.getMax() || other.getMin() > 3 * heapSizes.getMax());
  }

  private boolean hasOtherPrefix(LogSegment segment) {
    return !segment.facts.prefix.isEmpty()
        && !last.facts.prefix.isEmpty()
        && !segment.facts.prefix.equals(last.facts.prefix);
  }

  private void noteWhyJoined(LogSegment segment, long distance, Guesses guesses) {
    if (distance == CLOCK_STEP) {
      guesses.add(Assumption.CLOCK_STEP, segment, last);
    } else if (distance >= FOLLOWS
        && originDistanceMillis(segment) == ABSENT
        && (distance >= SAME_NAME || !isNumbered(segment))) {
      Assumption byFiles = distance < SAME_NAME ? Assumption.CONTINUES : Assumption.SAME_NAME;
      guesses.add(
          segment.file.equals(last.file) ? Assumption.LATER_IN_FILE : byFiles, segment, last);
    }
  }

  private boolean isNumbered(LogSegment segment) {
    return segment.firstId != ABSENT && last.lastId != ABSENT;
  }

  /** Reports why a segment that joins no run was kept from this one, if that was a guess. */
  void noteWhyApart(LogSegment segment, Guesses guesses) {
    if (segment.clock.kind != last.clock.kind) {
      return;
    }
    boolean sameFile = segment.file.equals(last.file);
    if (hasOtherPrefix(segment)) {
      if (sameFile) {
        guesses.add(Assumption.OTHER_PREFIX, segment, last);
      }
    } else if (facts.mayBeSameJvm(segment.facts) && !facts.hasOtherFlags(segment.facts)) {
      LogSegment later = segment.linesBefore > last.linesBefore ? segment : last;
      if (distanceInTime(segment) != UNRELATED) {
        guesses.add(Assumption.OTHER_HEAP, segment, last);
      } else if (sameFile
          && !later.hasBanner
          && !later.hasJvmStart
          && originDistanceMillis(segment) == ABSENT) {
        guesses.add(Assumption.GOES_BACK, segment, last);
      }
    }
  }

  private long distanceInTime(LogSegment segment) {
    long gapMillis = Math.max(0, segment.clock.firstStamp - last.clock.lastStamp) / MILLI;
    long originMillis = originDistanceMillis(segment);
    // Clocks drift apart by up to 100 parts in a million.
    boolean sameStart = originMillis != ABSENT && originMillis < DRIFT_MILLIS + gapMillis / 10_000;
    boolean otherStart = originMillis != ABSENT && !sameStart;
    if (!otherStart && repeats(segment)) {
      return REPEATS;
    }
    if (segment.clock.firstStamp < last.clock.lastStamp - REORDERING_NANOS) {
      return otherStart ? UNRELATED : distanceInOverlap(segment, originMillis);
    }
    boolean renumbered =
        segment.firstId != ABSENT && segment.firstId < last.lastId && !segment.follows(last);
    if (renumbered || (segment.introducesJvm && (hasCollections || last.hasBanner))) {
      return UNRELATED;
    }
    if (sameStart) {
      return SAME_START + originMillis + (segment.follows(last) ? 0 : DRIFT_MILLIS);
    }
    boolean sameFile = segment.file.equals(last.file);
    boolean laterInFile = sameFile && segment.linesBefore > last.linesBefore;
    boolean numbered = isNumbered(segment);
    // A restarted JVM starts at least the old one's uptime later. A smaller shift is a clock step.
    boolean samePlace =
        otherStart
            ? laterInFile
                || (segment.stem().equals(last.stem())
                    && originMillis < last.clock.lastStamp / MILLI)
            : segment.folder().equals(last.folder());
    if (segment.follows(last) && (numbered || samePlace)) {
      return FOLLOWS + gapMillis;
    }
    boolean rotatedSet = sameFile ? laterInFile : segment.stem().equals(last.stem());
    return rotatedSet
            && !otherStart
            && segment.clock.kind != Clock.NONE
            && (!numbered || segment.firstId > last.lastId)
        ? SAME_NAME + gapMillis
        : UNRELATED;
  }

  /** For a segment that starts before the last one ends, and has other pauses. */
  private long distanceInOverlap(LogSegment segment, long originMillis) {
    boolean bothCollect = hasCollections && segment.events.hasCollections();
    if (segment.introducesJvm && hasBanner && (bothCollect || originMillis == ABSENT)) {
      return UNRELATED;
    }
    if (followsClockStep(segment)) {
      return CLOCK_STEP;
    }
    boolean sameMoment = originMillis != ABSENT && originMillis < REORDERING_NANOS / MILLI;
    if (segment.file.equals(last.file)) {
      // Files or pages were joined in another order than they were written.
      return sameMoment ? SAME_START + originMillis : fillsAGap(segment) ? FOLLOWS : UNRELATED;
    }
    // A JVM may log its safepoints to a file of their own.
    boolean accompanies =
        originMillis == ABSENT
            ? hasCollections != segment.events.hasCollections()
                && segment.folder().equals(last.folder())
            : sameMoment && !bothCollect;
    return accompanies ? SAME_NAME : UNRELATED;
  }

  /** Whether the collections carry on, although the time went back. */
  private boolean followsClockStep(LogSegment segment) {
    long stepNanos = last.clock.lastStamp - segment.clock.firstStamp;
    boolean startsWithin = segment.clock.firstStamp > last.clock.firstStamp;
    if (segment.introducesJvm || segment.firstId == 0) {
      return false;
    }
    if (isNumbered(segment)) {
      return segment.firstId >= last.lastId
          && segment.follows(last)
          && (segment.isNextInFile(last)
              || (startsWithin
                  && !segment.file.equals(last.file)
                  && segment.stem().equals(last.stem())));
    }
    return segment.isNextInFile(last)
        && last.lastId == ABSENT
        && last.events.pauses().size() >= UNBROKEN_PAUSES
        && stepNanos
            < Math.min(LONGEST_UNNUMBERED_STEP, segment.clock.firstStamp - last.clock.firstStamp)
        && !fillsAGap(segment);
  }

  /** Whether its first pauses fall where this run has none, and carry on from those before. */
  private boolean fillsAGap(LogSegment segment) {
    List<? extends GcEvent> own = segment.collections();
    if (segment.introducesJvm || own.size() < (isNumbered(segment) ? 1 : PAUSES_COMPARED)) {
      return own.isEmpty() && !segment.introducesJvm;
    }
    // The very first may be the rest of a pause that began in another part.
    int end = Math.min(own.size(), UNBROKEN_PAUSES) - 1;
    var first = new Span(own.get(Math.min(1, end)).startNanos(), own.get(end).startNanos());
    long startNanos = segment.extent.startNanos();
    var justBefore =
        new Span(startNanos - Math.max(SECOND, 2 * segment.clock.longestQuiet), startNanos);
    boolean carriesOn =
        isNumbered(segment)
            ? segment.firstId > segments.get(0).firstId && segment.firstId < last.lastId
            : collectsIn(justBefore);
    return carriesOn && !collectsIn(first);
  }

  private boolean collectsIn(Span span) {
    return segments.stream().anyMatch(segment -> segment.collectsIn(span));
  }

  private long originDistanceMillis(LogSegment segment) {
    long origin = segment.clock.firstOriginMillis;
    SegmentClock clock = last.clock;
    return origin == ABSENT || clock.lastOriginMillis == ABSENT
        ? ABSENT
        : Math.min(
            Math.abs(origin - clock.lastOriginMillis), Math.abs(origin - clock.firstOriginMillis));
  }

  /** Whether the segment begins with pauses that are here already. */
  private boolean repeats(LogSegment segment) {
    List<Pause> pauses = segment.events.pauses();
    int compared = 0;
    for (Pause pause : pauses.subList(0, Math.min(PAUSES_COMPARED, pauses.size()))) {
      if (pause.startNanos() > last.extent.endNanos()) {
        break;
      }
      if (!has(pause)) {
        return false;
      }
      compared++;
    }
    return compared > 0;
  }

  private boolean has(Pause pause) {
    return segments.stream()
        .anyMatch(one -> one.extent.endNanos() >= pause.startNanos() && one.has(pause));
  }
}
