package gclab.report.chart;

import gclab.analysis.findings.LeakTrend;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.internal.Allocation;
import gclab.analysis.stats.internal.Promotion;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Stall;
import gclab.parser.internal.Units;
import gclab.report.content.Chart;
import gclab.report.content.Chart.Unit;
import gclab.report.content.EventFacts;
import gclab.report.content.Events;
import gclab.report.content.Points;
import gclab.report.content.Series;
import gclab.report.content.Series.Colour;
import gclab.report.content.Series.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A run's charts through time. One that the log has no data for has no series. */
public final class TimeCharts {
  private static final String THINNED =
      " Where points crowd, the highest, the lowest and one other of each stretch are drawn.";

  private final Run run;

  private final TimeAxis time;

  /** {@code runs} is how many runs the document draws, which share its budget of points. */
  public TimeCharts(Run run, int runs) {
    this.run = run;
    time = new TimeAxis(run, runs);
  }

  public Chart heap(Optional<LiveSet> liveSet, Optional<LeakTrend> trend) {
    return new HeapChart(run, time).draw(liveSet, trend);
  }

  public Chart pauses() {
    Map<PauseKind, PointTrace> traces = new EnumMap<>(PauseKind.class);
    Map<PauseKind, String> names = new EnumMap<>(PauseKind.class);
    for (Pause pause : run.pauses()) {
      PauseKind kind = pause.kind();
      traces.computeIfAbsent(kind, any -> time.trace()).add(time.start(pause), millis(pause));
      names.merge(kind, pause.name(), (first, next) -> first.equals(next) ? first : kind.label());
    }
    List<Series> series = new ArrayList<>();
    traces.forEach(
        (kind, trace) -> {
          boolean full = kind == PauseKind.FULL || kind == PauseKind.DEGENERATED;
          series.add(
              new Series(
                  names.getOrDefault(kind, kind.label()),
                  full ? Style.DIAMONDS : Style.DOTS,
                  colour(kind),
                  trace.points(),
                  Optional.of(kind.name())));
        });
    // Full collections are drawn last, on top of the others.
    series.sort(Comparator.comparing(Series::style));
    boolean thinned = traces.values().stream().anyMatch(PointTrace::isThinned);
    return time.chart(
        "Pauses",
        "Each mark is a time that the application stood still, from its start; higher is longer."
            + (thinned ? THINNED : ""),
        Unit.MILLIS,
        series);
  }

  private static Colour colour(PauseKind kind) {
    return switch (kind) {
      case YOUNG -> Colour.BLUE;
      case MIXED -> Colour.GREEN;
      case FULL -> Colour.RED;
      case INITIAL_MARK -> Colour.SKY;
      case REMARK -> Colour.ORANGE;
      case CLEANUP -> Colour.PURPLE;
      case DEGENERATED -> Colour.INK;
      case OTHER -> Colour.GREY;
    };
  }

  private static Colour colour(Cycle cycle) {
    if (cycle.outcome() == Cycle.Outcome.ABORTED) {
      return Colour.RED;
    }
    return cycle.scope() == Cycle.Scope.YOUNG ? Colour.SKY : Colour.GREEN;
  }

  /** The charts after heap and pauses. */
  public List<Chart> others() {
    return List.of(
        generations(),
        rates(),
        durations(
            "Concurrent cycles",
            "Collections that run beside the application. These are not pauses.",
            run.cycles(),
            it ->
                it.outcome() == Cycle.Outcome.ABORTED ? "Cut short" : EventFacts.words(it.scope()),
            TimeCharts::colour),
        durations(
            "Stalls",
            "Single threads that had to wait for memory.",
            run.stalls(),
            EventFacts::name,
            stall -> stall.type() == Stall.Type.ALLOCATION ? Colour.RED : Colour.PURPLE),
        metaspace(),
        safepoints());
  }

  private Chart generations() {
    return time.chart(
        "Generations",
        "New objects start young; those that survive move to the old generation.",
        Unit.BYTES,
        List.of(
            space("Young, before collection", Colour.SKY, Space.YOUNG, SpaceChange::beforeBytes),
            space("Young, after", Colour.GREEN, Space.YOUNG, SpaceChange::afterBytes),
            space("Humongous, before", Colour.PURPLE, Space.HUMONGOUS, SpaceChange::beforeBytes),
            space("Old, after", Colour.ORANGE, Space.OLD, SpaceChange::afterBytes)));
  }

  private Series space(String name, Colour colour, Space space, ToLongFunction<SpaceChange> bytes) {
    PointTrace trace = time.trace();
    for (Pause pause : run.pauses()) {
      if (pause.kind().collectsYoung()) {
        pause
            .space(space)
            .ifPresent(change -> trace.add(time.end(pause), (double) bytes.applyAsLong(change)));
      }
    }
    Points points = trace.points(time.gaps());
    return new Series(name, Style.LINE, colour, points.maxY() > 0 ? points : Points.of());
  }

  private Chart rates() {
    return time.chart(
        "Allocation and promotion",
        "How fast objects are created, and how fast survivors turn old, as means between collections.",
        Unit.BYTES_PER_SECOND,
        List.of(
            new Series(
                "Allocation",
                Style.AREA,
                Colour.BLUE,
                Rates.of(run, Allocation::forEachStep, time)),
            new Series(
                "Promotion",
                Style.LINE,
                Colour.ORANGE,
                Rates.of(run, Promotion::forEachStep, time))));
  }

  private <E extends GcEvent> Chart durations(
      String title,
      String caption,
      List<E> events,
      Function<E, String> name,
      Function<E, Colour> colour) {
    Map<String, List<E>> byKind =
        events.stream()
            .filter(event -> EventFacts.durationNanos(event).isPresent())
            .collect(
                Collectors.groupingBy(EventFacts::kind, LinkedHashMap::new, Collectors.toList()));
    List<Series> series = new ArrayList<>();
    for (List<E> alike : byKind.values()) {
      E first = alike.get(0);
      series.add(dots(name.apply(first), colour.apply(first), alike));
    }
    return time.chart(title, caption, Unit.MILLIS, series);
  }

  /** A mark for each of these events, which are of one kind, at its start and length. */
  private Series dots(String name, Colour colour, List<? extends GcEvent> events) {
    PointTrace trace = time.trace();
    events.forEach(event -> trace.add(time.start(event), millis(event)));
    return new Series(
        name,
        Style.DOTS,
        colour,
        trace.points(),
        events.stream().findFirst().map(EventFacts::kind));
  }

  private Chart metaspace() {
    PointTrace used = time.trace();
    PointTrace committed = time.trace();
    for (Pause pause : run.pauses()) {
      SpaceChange change = pause.space(Space.METASPACE).orElse(null);
      if (change != null) {
        used.add(time.end(pause), (double) change.afterBytes());
        change.capacityBytes().ifPresent(bytes -> committed.addLevel(time.end(pause), bytes));
      }
    }
    for (Cycle cycle : run.cycles()) {
      cycle.metaspaceBytes().ifPresent(bytes -> used.add(time.end(cycle), (double) bytes));
    }
    return time.chart(
        run.jvm().has(Jvm.Feature.PERM_GEN) ? "PermGen" : "Metaspace",
        "Memory for loaded classes. It should level off after start-up.",
        Unit.BYTES,
        List.of(
            new Series("In use", Style.AREA, Colour.GREEN, used.points(time.gaps())),
            new Series("Committed", Style.LINE, Colour.GREY, committed.points())));
  }

  private Chart safepoints() {
    PointTrace reaching = time.trace();
    for (Safepoint safepoint : run.safepoints()) {
      safepoint
          .reachingNanos()
          .ifPresent(nanos -> reaching.add(time.start(safepoint), Units.millis((double) nanos)));
    }
    return time.chart(
        "Safepoints",
        "Every stop of the application, for GC or any other reason.",
        Unit.MILLIS,
        List.of(
            dots("Whole stop", Colour.BLUE, run.safepoints()),
            new Series(
                "Waiting for threads to stop", Style.DOTS, Colour.ORANGE, reaching.points())));
  }

  /** {@code fileName} shortens the name of an event's file. */
  public Events events(UnaryOperator<String> fileName) {
    return new EventPicker(run, time, fileName).pick();
  }

  private static double millis(GcEvent event) {
    return Units.millis((double) event.durationNanos());
  }
}
