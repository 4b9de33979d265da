package gclab.parser.assemble;

import static gclab.parser.assemble.LogSegment.SAME_MOMENT;
import static gclab.parser.assemble.SegmentClock.MILLI;
import static gclab.parser.assemble.SegmentClock.SECOND;

import gclab.parser.assemble.EventMerger.Repeats;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Notice;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Span;
import gclab.parser.event.Stall;
import gclab.parser.event.Timeline;
import gclab.parser.event.Timeline.Anchor;
import gclab.parser.event.Timeline.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes one run of its segments, which come in order of time. */
final class RunBuilder {
  private final List<LogSegment> segments;
  private final Clock clock;
  private final JvmFacts facts = new JvmFacts();
  private final Set<String> files = new LinkedHashSet<>();
  private final List<Span> covered = new ArrayList<>();
  private final List<Anchor> anchors = new ArrayList<>();
  private final EventMerger<Pause> pauses = new EventMerger<>();
  private final EventMerger<ConcurrentPhase> phases = new EventMerger<>();
  private final EventMerger<Cycle> cycles = new EventMerger<>();
  private final EventMerger<Safepoint> safepoints = new EventMerger<>();
  private final EventMerger<Safepoint> tabledSafepoints = new EventMerger<>();
  private final EventMerger<Stall> stalls = new EventMerger<>();
  private final EventMerger<Notice> notices = new EventMerger<>();

  RunBuilder(List<LogSegment> segments) {
    this.segments = segments;
    LogSegment first = segments.get(0);
    // A start-up header stamped later than 10 s is in System.nanoTime, not in uptime.
    boolean nanoTime =
        first.clock.mayBeNanoTime && first.hasBanner && first.clock.firstStamp > 10 * SECOND;
    clock = nanoTime ? Clock.ELAPSED : first.clock.kind;
  }

  Run build() {
    long shift = 0;
    if (clock == Clock.ELAPSED) {
      shift = Long.MIN_VALUE;
      for (LogSegment segment : segments) {
        shift = Math.max(shift, -segment.extent.startNanos() - segment.clockStepsNanos);
      }
    }
    LogSegment furthest = segments.get(0);
    for (int i = 0; i < segments.size(); i++) {
      LogSegment segment = segments.get(i);
      boolean follows = i > 0 && segment.follows(furthest);
      if (clock == Clock.NONE && follows && segment.firstId > furthest.firstId) {
        shift += furthest.extent.endNanos() + MILLI;
      }
      boolean stepped = segment.clockStepsNanos > furthest.clockStepsNanos;
      boolean overlaps =
          segment.repeats
              || (i > 0 && !stepped && segment.clock.firstStamp < furthest.clock.lastStamp);
      Repeats repeats =
          segment.clock.rewound ? Repeats.ANY : overlaps ? Repeats.OTHER_PARTS : Repeats.NONE;
      long ownShift = shift + segment.clockStepsNanos;
      add(
          segment,
          ownShift,
          repeats,
          i + 1 < segments.size() && segments.get(i + 1).follows(segment));
      if (clock != Clock.NONE) {
        cover(segment, ownShift, follows);
      }
      if (clock == Clock.NONE
          || stepped
          || segment.extent.endNanos() >= furthest.extent.endNanos()) {
        furthest = segment;
      }
    }
    if (pauses.isEmpty() && leavesOutPauses()) {
      facts.feature(Feature.PAUSES_NOT_LOGGED);
    }
    Timeline timeline =
        clock == Clock.NONE ? Timeline.NO_CLOCK : new Timeline(clock, covered, anchors);
    List<Pause> finished = pauses.merged();
    return new Run(
        facts.toJvm(),
        timeline,
        List.copyOf(files),
        finished,
        phases.merged(),
        cycles.merged(),
        SafepointStatistics.join(safepoints.merged(), tabledSafepoints.merged()),
        stalls.merged(),
        segments.size() == 1
            ? notices.merged()
            : notices.merged().stream()
                .filter(notice -> !endsElsewhere(notice, finished))
                .toList());
  }

  /** A pause whose first and last lines were delivered apart looks unfinished where it starts. */
  private static boolean endsElsewhere(Notice notice, List<Pause> pauses) {
    var start = new Span(notice.startNanos() - SAME_MOMENT, notice.startNanos() + SAME_MOMENT);
    return notice.type() == Notice.Type.UNFINISHED_COLLECTION
        && Run.startingIn(pauses, start).stream()
            .anyMatch(
                pause -> pause.startNanos() + pause.durationNanos() / 2 > notice.startNanos());
  }

  /** A log of details or safepoints alone does not say that there were no pauses. */
  private boolean leavesOutPauses() {
    return segments.stream().anyMatch(segment -> segment.hasLoneDetails)
        || (!(safepoints.isEmpty() && tabledSafepoints.isEmpty())
            && segments.stream().noneMatch(segment -> segment.hasBanner));
  }

  private void add(LogSegment segment, long shift, Repeats repeats, boolean isContinued) {
    facts.absorb(segment.facts);
    files.add(segment.file);
    SegmentEvents events = segment.events.shifted(shift);

    addPauses(events.pauses(), repeats);
    phases.add(events.phases(), repeats);
    cycles.add(events.cycles(), repeats);
    safepoints.add(events.safepoints(), repeats);
    tabledSafepoints.add(events.tabledSafepoints(), repeats);
    stalls.add(events.stalls(), repeats);
    List<Notice> said = events.notices();
    // Rotation may fall within a pause, which then ends in the next file.
    boolean endsLater =
        segment.endsInPause
            && isContinued
            && said.get(said.size() - 1).type() == Notice.Type.UNFINISHED_COLLECTION;
    notices.add(endsLater ? said.subList(0, said.size() - 1) : said, repeats);
    for (Anchor anchor : segment.clock.anchors) {
      addAnchor(new Anchor(anchor.atNanos() + shift, anchor.time()));
    }
  }

  private void addPauses(List<Pause> own, Repeats repeats) {
    Optional<Pause> joined =
        own.isEmpty() || pauses.isEmpty()
            ? Optional.empty()
            : NestedPauses.joined(pauses.last(), own.get(0));
    if (joined.isPresent()) {
      pauses.replaceLast(joined.get());
    }
    pauses.add(joined.isPresent() ? own.subList(1, own.size()) : own, repeats);
  }

  private void addAnchor(Anchor anchor) {
    if (!anchors.isEmpty()) {
      Anchor last = anchors.get(anchors.size() - 1);
      long elapsedNanos = anchor.atNanos() - last.atNanos();
      long driftMillis =
          Duration.between(last.time(), anchor.time()).toMillis() - elapsedNanos / MILLI;
      boolean agrees =
          Math.abs(driftMillis) < SegmentClock.DRIFT_MILLIS
              && last.time().getOffset().equals(anchor.time().getOffset());
      if (agrees || elapsedNanos <= 0) {
        return;
      }
    }
    anchors.add(anchor);
  }

  private void cover(LogSegment segment, long shift, boolean follows) {
    long start =
        segment.hasJvmStart && clock == Clock.UPTIME && covered.isEmpty()
            ? 0
            : segment.extent.startNanos() + shift;
    boolean bridges = follows;
    for (Span gap : segment.gaps) {
      if (segments.stream().anyMatch(other -> !other.equals(segment) && other.collectsIn(gap))) {
        continue;
      }
      cover(start, gap.startNanos() + shift, bridges);
      start = gap.endNanos() + shift;
      bridges = false;
    }
    cover(start, segment.extent.endNanos() + shift, bridges);
  }

  private void cover(long startNanos, long endNanos, boolean bridges) {
    Span last = covered.isEmpty() ? null : covered.get(covered.size() - 1);
    if (last != null && (bridges || startNanos <= last.endNanos())) {
      covered.set(
          covered.size() - 1, new Span(last.startNanos(), Math.max(last.endNanos(), endNanos)));
    } else if (endNanos >= startNanos) {
      covered.add(new Span(startNanos, endNanos));
    }
  }
}
