package gclab.parser.event;

import gclab.parser.event.internal.Bisection;
import java.util.List;
import java.util.Optional;

/**
 * One JVM's life, or the part of it that the input holds. Each list is immutable, has constant-time
 * access and is in order of start. They are not copied, since they are usually packed.
 *
 * @param files the files that it was read from, in order of time
 * @param flightData present if a Flight Recorder file or a capture is among them
 */
public record Run(
    Jvm jvm,
    Timeline timeline,
    List<String> files,
    List<Pause> pauses,
    List<ConcurrentPhase> concurrentPhases,
    List<Cycle> cycles,
    List<Safepoint> safepoints,
    List<Stall> stalls,
    List<Notice> notices,
    Optional<FlightData> flightData) {
  /** A run that only a log tells of. */
  public Run(
      Jvm jvm,
      Timeline timeline,
      List<String> files,
      List<Pause> pauses,
      List<ConcurrentPhase> concurrentPhases,
      List<Cycle> cycles,
      List<Safepoint> safepoints,
      List<Stall> stalls,
      List<Notice> notices) {
    this(
        jvm,
        timeline,
        files,
        pauses,
        concurrentPhases,
        cycles,
        safepoints,
        stalls,
        notices,
        Optional.empty());
  }

  /** A run with only pauses and cycles, as simulations yield. */
  public Run(Jvm jvm, Timeline timeline, List<Pause> pauses, List<Cycle> cycles) {
    this(jvm, timeline, List.of(), pauses, List.of(), cycles, List.of(), List.of(), List.of());
  }

  /** Whether the JVM logged its own exit, as one that is killed does not. */
  public boolean hasExit() {
    return notices.stream().anyMatch(notice -> notice.type() == Notice.Type.EXIT);
  }

  /** The least length of the longest pause that never ended; zero if there is none. */
  public long longestUnfinishedNanos() {
    long nanos = 0;
    for (Notice notice : notices) {
      nanos = Math.max(nanos, notice.durationNanos());
    }
    return nanos;
  }

  /** The events that start within a window, which is stretched to hold its last pause whole. */
  public Run within(Span window) {
    List<Pause> inside = startingIn(pauses, window);
    long endNanos =
        inside.isEmpty()
            ? window.endNanos()
            : Math.max(window.endNanos(), inside.get(inside.size() - 1).endNanos());
    return new Run(
        jvm,
        timeline.within(new Span(window.startNanos(), endNanos)),
        files,
        inside,
        startingIn(concurrentPhases, window),
        startingIn(cycles, window),
        startingIn(safepoints, window),
        startingIn(stalls, window),
        startingIn(notices, window),
        flightData.map(data -> data.within(window)));
  }

  /**
   * The run as a window shows it. A pause, stop or stall that reaches into the window is kept
   * whole, but the timeline ends at the window's edges; see {@link Timeline#insideNanos}.
   */
  public Run overlapping(Span window) {
    return new Run(
        jvm,
        timeline.within(window),
        files,
        reachingInto(pauses, window),
        startingIn(concurrentPhases, window),
        startingIn(cycles, window),
        reachingInto(safepoints, window),
        stalls.stream().filter(stall -> reaches(stall, window)).toList(),
        notices.stream().filter(notice -> reaches(notice, window)).toList(),
        flightData.map(data -> data.within(window)));
  }

  /** For events that do not overlap each other. */
  private static <E extends GcEvent> List<E> reachingInto(List<E> events, Span window) {
    List<E> begun = startingIn(events, new Span(Long.MIN_VALUE, window.endNanos()));
    return begun.subList(
        Bisection.countWhile(begun, event -> !reaches(event, window)), begun.size());
  }

  private static boolean reaches(GcEvent event, Span window) {
    return event.startNanos() <= window.endNanos()
        && (event.startNanos() >= window.startNanos() || event.endNanos() > window.startNanos());
  }

  /** Those of a run's events that start within a window, both ends included. */
  public static <E extends GcEvent> List<E> startingIn(List<E> events, Span window) {
    int from = Bisection.countWhile(events, event -> event.startNanos() < window.startNanos());
    int to = Bisection.countWhile(events, event -> event.startNanos() <= window.endNanos());
    return events.subList(from, Math.max(from, to));
  }
}
