package gclab.parser.jfr;

import gclab.parser.assemble.TimelineBuilder;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Notice;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.EventList;
import gclab.parser.event.internal.PauseList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one run of a JVM's log and its recording. Where both cover a moment, the events are those
 * of the one that says more, which is usually the log; elsewhere they are those of the other.
 */
record RunMerger(Run first, Run second) {
  /** So near the edge of what the first covers, an event of the second may be in it or not. */
  private static final long EDGE_NANOS = 200_000_000;

  private static final long SAME_START_NANOS = 20_000_000;

  /** The log's times are later than the recording's by {@code shift}. */
  static Run of(Run log, Run recorded, long shift) {
    var files = Stream.concat(log.files().stream(), recorded.files().stream()).toList();
    if (!log.timeline().hasClock()) {
      // Their events cannot be put in one order.
      Run fuller = log.pauses().size() > recorded.pauses().size() ? log : recorded;
      Jvm jvm = jvm(log.jvm(), recorded.jvm(), fuller, fuller);
      return new Run(
          jvm,
          fuller.timeline(),
          files,
          fuller.pauses(),
          fuller.concurrentPhases(),
          fuller.cycles(),
          fuller.safepoints(),
          fuller.stalls(),
          fuller.notices(),
          recorded.flightData());
    }
    // A log's uptime is the JVM's own. One with dates alone takes the recording's clock.
    return log.timeline().clock() == Timeline.Clock.UPTIME
        ? onOneClock(log, shifted(recorded, shift), files)
        : onOneClock(shifted(log, -shift), recorded, files);
  }

  private static Run onOneClock(Run log, Run recorded, List<String> files) {
    boolean logSaysLess =
        log.jvm().has(Jvm.Feature.PAUSES_NOT_LOGGED)
            || (!hasGenerations(log) && hasGenerations(recorded));
    RunMerger union = logSaysLess ? new RunMerger(recorded, log) : new RunMerger(log, recorded);
    return new Run(
        jvm(log.jvm(), recorded.jvm(), union.first, log.safepoints().isEmpty() ? recorded : log),
        timeline(log.timeline(), recorded.timeline()),
        files,
        union.events(Run::pauses),
        union.events(Run::concurrentPhases),
        union.events(Run::cycles),
        new RunMerger(log, recorded).events(Run::safepoints),
        union.events(Run::stalls),
        notices(log, recorded),
        recorded.flightData());
  }

  private static boolean hasGenerations(Run run) {
    return run.pauses().stream().anyMatch(pause -> pause.space(Space.YOUNG).isPresent());
  }

  private <E extends GcEvent> List<E> events(Function<Run, List<E>> kind) {
    List<E> own = kind.apply(first);
    if (own.isEmpty()) {
      return kind.apply(second);
    }
    List<E> more =
        kind.apply(second).stream()
            .filter(event -> !isWellCovered(event) && !RecordingMatcher.isAmong(event, own))
            .toList();
    return more.isEmpty() ? own : RecordedJvm.inOrder(Stream.concat(own.stream(), more.stream()));
  }

  private boolean isWellCovered(GcEvent event) {
    Timeline timeline = first.timeline();
    if (timeline.covered().isEmpty()) {
      return false;
    }
    Span span = timeline.covered().get(timeline.stretchAt(event.startNanos()));
    return event.startNanos() > span.startNanos() + EDGE_NANOS
        && event.endNanos() < span.endNanos() - EDGE_NANOS;
  }

  private static Timeline timeline(Timeline log, Timeline recorded) {
    var union = new TimelineBuilder();
    Stream.concat(log.covered().stream(), recorded.covered().stream())
        .sorted(Comparator.comparingLong(Span::startNanos))
        .forEach(span -> union.cover(span.startNanos(), span.endNanos(), 0));
    (log.anchors().isEmpty() ? recorded : log)
        .anchors()
        .forEach(at -> union.anchor(at.atNanos(), at.time()));
    return union.build(Timeline.Clock.UPTIME);
  }

  /** A collection that the log ends in is not unfinished if the recording goes on. */
  private static List<Notice> notices(Run log, Run recorded) {
    List<Notice> own = log.notices().stream().filter(notice -> !endsIn(recorded, notice)).toList();
    Set<Notice.Type> logged = own.stream().map(Notice::type).collect(Collectors.toSet());
    var more = recorded.notices().stream().filter(notice -> !logged.contains(notice.type()));
    return RecordedJvm.inOrder(Stream.concat(own.stream(), more));
  }

  private static boolean endsIn(Run recorded, Notice notice) {
    long nanos = notice.startNanos();
    var start = new Span(nanos - SAME_START_NANOS, nanos + SAME_START_NANOS);
    return notice.type() == Notice.Type.UNFINISHED_COLLECTION
        && !Run.startingIn(recorded.pauses(), start).isEmpty();
  }

  private static Jvm jvm(Jvm log, Jvm recorded, Run givesPauses, Run givesSafepoints) {
    Set<Jvm.Feature> features = EnumSet.noneOf(Jvm.Feature.class);
    features.addAll(log.features());
    features.addAll(recorded.features());
    features.removeIf(
        feature ->
            switch (feature) {
              case PAUSES_NOT_LOGGED -> !givesPauses.jvm().has(feature);
              case LONG_SAFEPOINTS_ONLY -> !givesSafepoints.jvm().has(feature);
              case PACING_NOT_LOGGED -> true;
              case REGION_SIZE_ESTIMATED -> recorded.regionBytes().isPresent();
              default -> false;
            });
    Jvm stated = recorded.jdk().isPresent() ? recorded : log;
    return new Jvm(
        log.format(),
        stated.likelyJdk(),
        recorded.collector().or(log::collector),
        stated.jdk(),
        stated.version(),
        log.label().or(recorded::label),
        recorded.flags().isEmpty() ? log.flags() : recorded.flags(),
        (log.cpus().isPresent() ? log : recorded).cpus(),
        either(recorded.memoryBytes(), log.memoryBytes()),
        either(recorded.minHeapBytes(), log.minHeapBytes()),
        either(recorded.initialHeapBytes(), log.initialHeapBytes()),
        either(recorded.maxHeapBytes(), log.maxHeapBytes()),
        log.softMaxHeapBytes(),
        either(recorded.regionBytes(), log.regionBytes()),
        (log.parallelWorkers().isPresent() ? log : recorded).parallelWorkers(),
        (log.concurrentWorkers().isPresent() ? log : recorded).concurrentWorkers(),
        log.pauseGoalNanos(),
        recorded.compressedOops().or(log::compressedOops),
        recorded.preTouch().or(log::preTouch),
        features);
  }

  private static OptionalLong either(OptionalLong one, OptionalLong other) {
    return one.isPresent() ? one : other;
  }

  private static Run shifted(Run run, long nanos) {
    PauseList.Builder pauses = PauseList.builder();
    run.pauses().forEach(pauses::add);
    var timeline = new TimelineBuilder();
    for (Span span : run.timeline().covered()) {
      timeline.cover(Math.max(0, span.startNanos() + nanos), span.endNanos() + nanos, -1);
    }
    run.timeline().anchors().forEach(at -> timeline.anchor(at.atNanos() + nanos, at.time()));
    return new Run(
        run.jvm(),
        timeline.build(Timeline.Clock.UPTIME),
        run.files(),
        pauses.build().shifted(nanos),
        EventList.concurrentPhases().build(run.concurrentPhases()).shifted(nanos),
        EventList.cycles().build(run.cycles()).shifted(nanos),
        EventList.safepoints().build(run.safepoints()).shifted(nanos),
        EventList.stalls().build(run.stalls()).shifted(nanos),
        EventList.notices().build(run.notices()).shifted(nanos),
        run.flightData().map(data -> data.shifted(nanos)));
  }
}
