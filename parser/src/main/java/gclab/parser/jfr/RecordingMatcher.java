package gclab.parser.jfr;

import static gclab.parser.assemble.SegmentClock.MILLI;

import gclab.parser.assemble.JvmFacts;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.Timeline.Anchor;
import gclab.parser.event.Timeline.Clock;
import gclab.parser.event.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the log of a recording's JVM, and makes one run of the two. */
final class RecordingMatcher {
  /** A log stamps an event when its thread gets to write the line, which a busy host delays. */
  private static final long STAMPS_APART_NANOS = 100 * MILLI;

  /** A timeline follows the wall clock only once that has moved by a second. */
  private static final long DATES_APART_NANOS = 1000 * MILLI + STAMPS_APART_NANOS;

  /** How much later than the JVM a recording's clock may start, if no events can show it. */
  private static final long HEAP_SETUP_NANOS = 2000 * MILLI;

  private static final int DRIFT_PARTS = 10_000;
  private static final int PAUSES_COMPARED = 40;

  private RecordingMatcher() {}

  /** Tells whether one of the runs was this JVM's log, and now has the recording too. */
  static boolean joinInto(List<Run> runs, Run recorded) {
    Optional<Alignment> best =
        runs.stream()
            .filter(log -> log.flightData().isEmpty() && agree(log.jvm(), recorded.jvm()))
            .flatMap(log -> Stream.ofNullable(align(log, recorded)))
            .min(
                Comparator.comparing((Alignment one) -> !one.sharesEvents)
                    .thenComparingLong(one -> Math.abs(one.shiftNanos)));
    best.ifPresent(
        found ->
            runs.set(runs.indexOf(found.log), RunMerger.of(found.log, recorded, found.shiftNanos)));
    return best.isPresent();
  }

  /**
   * @param shiftNanos what to add to the recording's times to get the log's
   * @param sharesEvents false if the two do not overlap, and only began at about the same time
   */
  private record Alignment(Run log, long shiftNanos, boolean sharesEvents) {}

  private static boolean agree(Jvm log, Jvm recorded) {
    return JvmFacts.mayBeSameCollector(
            log.collector().orElse(null), recorded.collector().orElse(null))
        && (log.jdk().isEmpty() || recorded.jdk().isEmpty() || log.jdk().equals(recorded.jdk()));
  }

  /**
   * The two clocks need not share their zero. Where HotSpot records with the CPU's time stamp
   * counter, as on most Intel hosts, it starts that clock only after it has set up the heap. So the
   * shift is measured: by pauses with the same GC number, or else by the dates.
   */
  private static @Nullable Alignment align(Run log, Run recorded) {
    if (!log.timeline().hasClock()) {
      return haveSameNumbered(log.pauses(), recorded.pauses()) ? new Alignment(log, 0, true) : null;
    }
    OptionalLong byDates = byDates(log.timeline(), recorded.timeline());
    long shift = byNumbers(log.pauses(), recorded.pauses()).orElse(byDates.orElse(0));
    if (Math.abs(shift - byDates.orElse(shift)) > DATES_APART_NANOS) {
      return null;
    }
    Optional<Boolean> same =
        log.pauses().isEmpty()
            ? sameEvents(log, log.cycles(), recorded.cycles(), shift)
            : sameEvents(log, log.pauses(), recorded.pauses(), shift);
    long slack = slackNanos(recorded.timeline().anchors().get(0).atNanos());
    boolean sameStart =
        log.timeline().clock() == Clock.UPTIME
            && byDates.isPresent()
            && shift > -slack
            && shift < slack + HEAP_SETUP_NANOS;
    return same.orElse(sameStart) ? new Alignment(log, shift, same.isPresent()) : null;
  }

  /** The median distance between pauses of the same number and name. It takes at least three. */
  private static OptionalLong byNumbers(List<Pause> logged, List<Pause> recorded) {
    long[] shifts =
        twins(logged, recorded)
            .filter(twins -> twins.logged.name().equals(twins.recorded.name()))
            .limit(PAUSES_COMPARED)
            .mapToLong(twins -> twins.logged.startNanos() - twins.recorded.startNanos())
            .sorted()
            .toArray();
    return shifts.length > 2 ? OptionalLong.of(shifts[shifts.length / 2]) : OptionalLong.empty();
  }

  /** The first pause with one GC number in each. */
  private record Twins(Pause logged, Pause recorded) {}

  private static Stream<Twins> twins(List<Pause> logged, List<Pause> recorded) {
    Map<OptionalLong, Pause> firsts = new HashMap<>();
    recorded.forEach(pause -> firsts.putIfAbsent(pause.gcId(), pause));
    return logged.stream()
        .flatMap(
            pause ->
                Stream.ofNullable(firsts.remove(pause.gcId())).map(twin -> new Twins(pause, twin)));
  }

  private static OptionalLong byDates(Timeline log, Timeline recorded) {
    Anchor start = recorded.anchors().get(0);
    return log.timeAt(start.time()).stream()
        .mapToLong(at -> at.toNanos() - start.atNanos())
        .findAny();
  }

  private static long slackNanos(long uptimeNanos) {
    return STAMPS_APART_NANOS + Math.abs(uptimeNanos) / DRIFT_PARTS;
  }

  /** Whether the log has most of the recorded events that it covers; empty if it covers none. */
  private static <E extends GcEvent> Optional<Boolean> sameEvents(
      Run log, List<E> logged, List<E> recorded, long shift) {
    List<E> within = new ArrayList<>();
    for (Span span : logged.isEmpty() ? List.<Span>of() : log.timeline().covered()) {
      List<E> events =
          Run.startingIn(recorded, new Span(span.startNanos() - shift, span.endNanos() - shift));
      within.addAll(events.subList(0, Math.min(PAUSES_COMPARED, events.size())));
    }
    long found =
        within.stream()
            .filter(event -> near(event, shift, logged).anyMatch(other -> matches(event, other)))
            .count();
    return within.isEmpty() ? Optional.empty() : Optional.of(4 * found >= 3L * within.size());
  }

  /** Whether one JVM's event is also among these others of its kind. */
  static <E extends GcEvent> boolean isAmong(E event, List<E> others) {
    return near(event, 0, others).anyMatch(other -> isSame(event, other));
  }

  private static <E extends GcEvent> Stream<E> near(E event, long shift, List<E> others) {
    long startNanos = event.startNanos() + shift;
    long slack = slackNanos(event.startNanos());
    return Run.startingIn(others, new Span(startNanos - slack, startNanos + slack)).stream();
  }

  /** For two that begin at about the same time. */
  private static boolean isSame(GcEvent one, GcEvent other) {
    if (one instanceof Pause a
        && other instanceof Pause b
        && a.gcId().isPresent()
        && b.gcId().isPresent()) {
      // A log numbers a young pause that turned full as the young one.
      long apart = Math.abs(a.gcId().getAsLong() - b.gcId().getAsLong());
      boolean turnedFull = a.has(Trait.BEGAN_AS_YOUNG) != b.has(Trait.BEGAN_AS_YOUNG);
      return a.kind() == b.kind() && apart <= (turnedFull ? 1 : 0);
    }
    return Math.abs(one.startNanos() - other.startNanos())
            <= Math.max(5 * MILLI, one.durationNanos() / 2)
        || lastsAsLong(one, other);
  }

  private static boolean matches(GcEvent one, GcEvent other) {
    return isSame(one, other) && lastsAsLong(one, other);
  }

  /** The two time an event from slightly different points, and a log's cycles in milliseconds. */
  private static boolean lastsAsLong(GcEvent one, GcEvent other) {
    long apartNanos = Math.abs(one.durationNanos() - other.durationNanos());
    return apartNanos <= (one instanceof Cycle ? 2 * MILLI : MILLI / 2) + one.durationNanos() / 20;
  }

  /** Without stamps, only the pauses' numbers and lengths can tell. */
  private static boolean haveSameNumbered(List<Pause> logged, List<Pause> recorded) {
    List<Twins> shared = twins(logged, recorded).toList();
    long alike = shared.stream().filter(twins -> matches(twins.recorded, twins.logged)).count();
    return shared.size() > 2 && 10 * alike >= 9L * shared.size();
  }
}
