package gclab.parser.assemble;

import static gclab.parser.assemble.SegmentClock.DRIFT_MILLIS;
import static gclab.parser.assemble.SegmentClock.MILLI;
import static gclab.parser.assemble.SegmentClock.OVERTAKING;
import static gclab.parser.assemble.SegmentClock.SECOND;
import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.assemble.Guesses.Assumption;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline.Clock;
import java.util.ArrayList;
import java.util.List;

/**
 * The pieces of one run, in order of time. It judges whether a further piece is of the same JVM.
 */
final class Chain {
  static final long UNRELATED = Long.MAX_VALUE;

  // Ranks of evidence, best first. Within a rank the nearer piece wins.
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

  final List<Piece> pieces = new ArrayList<>();
  private final JvmFacts facts = new JvmFacts();

  /** The piece that reaches furthest. */
  private Piece last;

  private boolean hasCollections;
  private boolean hasBanner;
  private HeapRange heap = HeapRange.UNKNOWN;

  Chain(Piece first) {
    last = first;
    add(first, false);
  }

  /** Takes a piece at the distance that {@link #distanceTo} gave. */
  void join(Piece piece, long distance, Guesses guesses) {
    noteWhyJoined(piece, distance, guesses);
    piece.repeats = distance == REPEATS;
    piece.clockStepsNanos =
        last.clockStepsNanos
            + (distance == CLOCK_STEP ? last.extent.endNanos() - piece.extent.startNanos() : 0);
    add(piece, distance == CLOCK_STEP);
  }

  private void add(Piece piece, boolean stepsBack) {
    pieces.add(piece);
    facts.absorb(piece.facts);
    heap = heap.with(piece.heap());
    boolean collects = piece.events.hasCollections();
    boolean later =
        stepsBack
            || piece.clock.kind == Clock.NONE
            || piece.clock.lastStamp >= last.clock.lastStamp;
    if (collects ? later || !hasCollections : later && !hasCollections) {
      last = piece;
    }
    hasCollections |= collects;
    hasBanner |= piece.introducesJvm;
  }

  int order() {
    int least = Integer.MAX_VALUE;
    for (Piece piece : pieces) {
      least = Math.min(least, piece.order);
    }
    return least;
  }

  /** How weak the evidence is that a piece, which starts no earlier than these, belongs here. */
  long distanceTo(Piece piece) {
    if (piece.clock.kind != last.clock.kind
        || !facts.mayBeSameJvm(piece.facts)
        || !facts.mayCommit(piece.heap().mostBytes())
        || !piece.facts.mayCommit(heap.mostBytes())) {
      return UNRELATED;
    }
    long distance = distanceInTime(piece);
    // A prefix may name the file that a line was in, and some flags can be set while a JVM runs.
    boolean isSure = distance == REPEATS || (distance < FOLLOWS && piece.follows(last));
    return (!isSure && (hasOtherPrefix(piece) || facts.hasOtherFlags(piece.facts)))
            || (distance >= FOLLOWS && heap.isFarFrom(piece.heap()))
        ? UNRELATED
        : distance;
  }

  private boolean hasOtherPrefix(Piece piece) {
    return !piece.facts.prefix.isEmpty()
        && !last.facts.prefix.isEmpty()
        && !piece.facts.prefix.equals(last.facts.prefix);
  }

  private void noteWhyJoined(Piece piece, long distance, Guesses guesses) {
    if (distance == CLOCK_STEP) {
      guesses.add(Assumption.CLOCK_STEP, piece, last);
    } else if (distance >= FOLLOWS
        && originDistanceMillis(piece) == ABSENT
        && (distance >= SAME_NAME || !isNumbered(piece))) {
      guesses.add(
          piece.file.equals(last.file)
              ? Assumption.LATER_IN_FILE
              : distance < SAME_NAME ? Assumption.CONTINUES : Assumption.SAME_NAME,
          piece,
          last);
    }
  }

  private boolean isNumbered(Piece piece) {
    return piece.firstId != ABSENT && last.lastId != ABSENT;
  }

  /** For a piece that joins no chain. */
  void noteWhyApart(Piece piece, Guesses guesses) {
    if (piece.clock.kind != last.clock.kind) {
      return;
    }
    boolean sameFile = piece.file.equals(last.file);
    if (hasOtherPrefix(piece)) {
      if (sameFile) {
        guesses.add(Assumption.OTHER_PREFIX, piece, last);
      }
    } else if (facts.mayBeSameJvm(piece.facts) && !facts.hasOtherFlags(piece.facts)) {
      Piece later = piece.linesBefore > last.linesBefore ? piece : last;
      if (distanceInTime(piece) != UNRELATED) {
        guesses.add(Assumption.OTHER_HEAP, piece, last);
      } else if (sameFile
          && !later.hasBanner
          && !later.hasJvmStart
          && originDistanceMillis(piece) == ABSENT) {
        guesses.add(Assumption.GOES_BACK, piece, last);
      }
    }
  }

  private long distanceInTime(Piece piece) {
    long gapMillis = Math.max(0, piece.clock.firstStamp - last.clock.lastStamp) / MILLI;
    long originMillis = originDistanceMillis(piece);
    // Clocks drift apart by up to 100 parts in a million.
    boolean sameStart = originMillis != ABSENT && originMillis < DRIFT_MILLIS + gapMillis / 10_000;
    boolean otherStart = originMillis != ABSENT && !sameStart;
    if (!otherStart && repeats(piece)) {
      return REPEATS;
    }
    if (piece.clock.firstStamp < last.clock.lastStamp - OVERTAKING) {
      return otherStart ? UNRELATED : distanceInOverlap(piece, originMillis);
    }
    boolean renumbered =
        piece.firstId != ABSENT && piece.firstId < last.lastId && !piece.follows(last);
    if (renumbered || (piece.introducesJvm && (hasCollections || last.hasBanner))) {
      return UNRELATED;
    }
    if (sameStart) {
      return SAME_START + originMillis + (piece.follows(last) ? 0 : DRIFT_MILLIS);
    }
    boolean sameFile = piece.file.equals(last.file);
    boolean laterInFile = sameFile && piece.linesBefore > last.linesBefore;
    boolean numbered = isNumbered(piece);
    // Two lives in one place start at least a life apart. Less than that is a step of the clock.
    boolean samePlace =
        otherStart
            ? laterInFile
                || (piece.stem().equals(last.stem()) && originMillis < last.clock.lastStamp / MILLI)
            : piece.folder().equals(last.folder());
    if (piece.follows(last) && (numbered || samePlace)) {
      return FOLLOWS + gapMillis;
    }
    boolean rotatedSet = sameFile ? laterInFile : piece.stem().equals(last.stem());
    return rotatedSet
            && !otherStart
            && piece.clock.kind != Clock.NONE
            && (!numbered || piece.firstId > last.lastId)
        ? SAME_NAME + gapMillis
        : UNRELATED;
  }

  /** For a piece that starts before the last one ends, and has other pauses. */
  private long distanceInOverlap(Piece piece, long originMillis) {
    boolean bothCollect = hasCollections && piece.events.hasCollections();
    if (piece.introducesJvm && hasBanner && (bothCollect || originMillis == ABSENT)) {
      return UNRELATED;
    }
    if (followsClockStep(piece)) {
      return CLOCK_STEP;
    }
    boolean sameMoment = originMillis != ABSENT && originMillis < OVERTAKING / MILLI;
    if (piece.file.equals(last.file)) {
      // Files or pages were joined in another order than they were written.
      return sameMoment ? SAME_START + originMillis : fillsAGap(piece) ? FOLLOWS : UNRELATED;
    }
    // A JVM may log its safepoints to a file of their own.
    boolean accompanies =
        originMillis == ABSENT
            ? hasCollections != piece.events.hasCollections()
                && piece.folder().equals(last.folder())
            : sameMoment && !bothCollect;
    return accompanies ? SAME_NAME : UNRELATED;
  }

  /** Whether the collections carry on, although the time went back. */
  private boolean followsClockStep(Piece piece) {
    long stepNanos = last.clock.lastStamp - piece.clock.firstStamp;
    boolean startsWithin = piece.clock.firstStamp > last.clock.firstStamp;
    if (piece.introducesJvm || piece.firstId == 0) {
      return false;
    }
    if (isNumbered(piece)) {
      return piece.firstId >= last.lastId
          && piece.follows(last)
          && (piece.isNextInFile(last)
              || (startsWithin
                  && !piece.file.equals(last.file)
                  && piece.stem().equals(last.stem())));
    }
    return piece.isNextInFile(last)
        && last.lastId == ABSENT
        && last.events.pauses().size() >= UNBROKEN_PAUSES
        && stepNanos
            < Math.min(LONGEST_UNNUMBERED_STEP, piece.clock.firstStamp - last.clock.firstStamp)
        && !fillsAGap(piece);
  }

  /** Whether its first pauses fall where this run has none, and its GC numbers fit there. */
  private boolean fillsAGap(Piece piece) {
    List<? extends GcEvent> own = piece.collections();
    if (own.size() < (isNumbered(piece) ? 1 : PAUSES_COMPARED)) {
      return own.isEmpty() && !piece.introducesJvm;
    }
    // The very first may be the rest of a pause that began in another part.
    int end = Math.min(own.size(), UNBROKEN_PAUSES) - 1;
    var first = new Span(own.get(Math.min(1, end)).startNanos(), own.get(end).startNanos());
    return (!isNumbered(piece)
            || (piece.firstId > pieces.get(0).firstId && piece.firstId < last.lastId))
        && pieces.stream().allMatch(other -> Run.startingIn(other.collections(), first).isEmpty());
  }

  private long originDistanceMillis(Piece piece) {
    long origin = piece.clock.firstOriginMillis;
    SegmentClock clock = last.clock;
    return origin == ABSENT || clock.lastOriginMillis == ABSENT
        ? ABSENT
        : Math.min(
            Math.abs(origin - clock.lastOriginMillis), Math.abs(origin - clock.firstOriginMillis));
  }

  /** Whether the piece begins with pauses that are here already. */
  private boolean repeats(Piece piece) {
    List<Pause> pauses = piece.events.pauses();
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
    for (int i = pieces.size() - 1; i >= 0; i--) {
      Piece piece = pieces.get(i);
      if (piece.extent.endNanos() >= pause.startNanos() && piece.has(pause)) {
        return true;
      }
    }
    return false;
  }
}
