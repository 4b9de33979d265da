package gclab.parser.assemble;

import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.ReferenceWork;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Trait;
import gclab.parser.event.UnfinishedPause;
import gclab.parser.event.internal.PauseDraft;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the lines of one pause have said so far. One instance serves pause after pause. */
public final class PendingPause extends PauseDraft {
  /** No real pause has more; a damaged log must not pile them up. */
  private static final int MOST_PHASES = 64;

  private static final long LEAST_INNER_NANOS = 5 * SegmentClock.MILLI;

  public final JvmFacts facts;

  long firstLine;
  long lastLine;

  /** Whether its spaces hold G1's counts of regions, which become bytes once the pause is whole. */
  boolean countsRegions;

  /** The sum of its steps so far, which is the least that it can have taken. */
  long stepsNanos;

  private final OpenSegment segment;

  /** The count and the time for each type. */
  private final Map<ReferenceWork.Type, long[]> work = new EnumMap<>(ReferenceWork.Type.class);

  private int phaseCount;

  PendingPause(OpenSegment segment) {
    this.segment = segment;
    facts = segment.facts;
  }

  void begin(long nanos) {
    clear().startNanos(nanos);
    firstLine = segment.position.line;
    lastLine = firstLine;
    countsRegions = false;
    work.clear();
    phaseCount = 0;
    stepsNanos = 0;
  }

  void describe(PauseTitle title) {
    kind(title.kind()).name(title.name()).cause(title.cause);
    for (int i = 0; i < title.traits().size(); i++) {
      trait(title.traits().get(i));
    }
    facts.collector = title.collector() == null ? facts.collector : title.collector();
    facts.jdkRange(title.oldestJdk, title.newestJdk);
  }

  void changeKind(PauseKind newKind) {
    kind = newKind;
    name = null;
  }

  void turnFull() {
    changeKind(PauseKind.FULL);
    trait(Trait.BEGAN_AS_YOUNG);
  }

  void space(Space space, @Nullable SpaceChange sizes) {
    if (sizes != null) {
      space(space, sizes.beforeBytes(), sizes.afterBytes(), sizes.capacityBytes().orElse(ABSENT));
    }
  }

  /** G1's counts of regions, which {@code add} to those that the space has. */
  public void regions(Space space, long before, long after, long target, boolean add) {
    countsRegions = true;
    boolean adds = add && has(space);
    space(space, before + (adds ? before(space) : 0), after + (adds ? after(space) : 0), target);
  }

  @Override
  public PauseDraft innerPhase(String step, long nanos) {
    return nanos >= LEAST_INNER_NANOS && phaseCount++ < MOST_PHASES
        ? super.innerPhase(step, nanos)
        : this;
  }

  @Override
  public PauseDraft phase(String step, long nanos) {
    stepsNanos += nanos;
    return phaseCount++ < MOST_PHASES ? super.phase(step, nanos) : this;
  }

  /** Adds to the work on one type of reference. Either figure may be absent. */
  public void references(ReferenceWork.Type type, long count, long nanos) {
    long[] sums = work.computeIfAbsent(type, first -> new long[] {ABSENT, ABSENT});
    sums[0] = sum(sums[0], count);
    sums[1] = sum(sums[1], nanos);
  }

  boolean hasReferenceTotal() {
    return work.containsKey(ReferenceWork.Type.ALL);
  }

  /** Records that it never ended; {@code atEnd} if the output stops within it. */
  void abandon(boolean atEnd) {
    long leastNanos = Math.max(stepsNanos, atEnd ? segment.events.stoppedSince(startNanos) : 0);
    Pause known = source(new SourceRef(segment.position.file, firstLine, lastLine)).build();
    var pause =
        new UnfinishedPause(kind, cause, known.traits(), known.space(Space.YOUNG), leastNanos);
    segment.events.unfinished(known.source(), startNanos, known.name(), pause);
  }

  void commit() {
    if (!work.isEmpty()) {
      work.forEach(
          (type, sums) -> reference(new ReferenceWork(type, optional(sums[0]), optional(sums[1]))));
    }
    if (cause.type() == Cause.Type.LAST_DITCH) {
      trait(Trait.LAST_DITCH);
    }
    segment.events.pause(source(new SourceRef(segment.position.file, firstLine, lastLine)));
  }

  static long sum(long one, long other) {
    return one == ABSENT ? other : other == ABSENT ? one : one + other;
  }

  public static OptionalLong optional(long value) {
    return value == ABSENT ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
