package gclab.report.chart;

import gclab.analysis.findings.LeakTrend;
import gclab.analysis.stats.Allocation;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.Promotion;
import gclab.parser.Units;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Safepoint;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Span;
import gclab.parser.event.Stall;
import gclab.report.model.Chart;
import gclab.report.model.Chart.Axis;
import gclab.report.model.Chart.Unit;
import gclab.report.model.EventFacts;
import gclab.report.model.Events;
import gclab.report.model.Points;
import gclab.report.model.Series;
import gclab.report.model.Series.Colour;
import gclab.report.model.Series.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A run's charts through time. One that the log has no data for has no series. */
public final class TimeCharts {
  private static final int STRETCHES = 2400;
  private static final int FEWEST_STRETCHES = 100;
  private static final String THINNED =
      " Where points crowd, the highest, the lowest and one other of each stretch are drawn.";

  /** A limit far above the heap would flatten everything else. */
  private static final double FARTHEST_LIMIT = 3;

  private final Run run;
  private final TimeAxis time;
  private final Axis axis;
  private final double[] gaps;
  private final int stretches;

  /** {@code runs} is how many runs the document draws, which share its budget of points. */
  public TimeCharts(Run run, int runs) {
    this.run = run;
    time = new TimeAxis(run);
    axis = time.axis();
    gaps = time.gaps();
    stretches = Math.max(FEWEST_STRETCHES, STRETCHES / runs);
  }

  public Chart heap(Optional<LiveSet> liveSet, Optional<LeakTrend> trend) {
    Trace used = trace();
    Trace after = trace();
    var committed = new Levels();
    EventFacts.inOrder(
        List.of(run.pauses(), run.cycles()),
        event ->
            EventFacts.heap(event)
                .ifPresent(
                    heap -> {
                      used.add(time.start(event), (double) heap.beforeBytes());
                      used.add(time.end(event), (double) heap.afterBytes());
                      if (collected(event, heap)) {
                        after.add(time.end(event), (double) heap.afterBytes());
                      }
                      heap.capacityBytes()
                          .ifPresent(bytes -> committed.add(time.end(event), bytes));
                    }));
    Points inUse = used.points(gaps);
    Points capacity = committed.points();
    return chart(
        "Heap",
        "Memory fills, and each collection frees some. What is left after old collections is the live set: it should level off.",
        Unit.BYTES,
        List.of(
            new Series("In use", Style.AREA, Colour.SKY, inUse),
            new Series("Committed", Style.LINE, Colour.GREY, capacity),
            new Series("Maximum", Style.DASHED, Colour.GREY, limit(inUse, capacity)),
            new Series("After collection", Style.LINE, Colour.BLUE, after.points(gaps)),
            new Series(
                trend.isPresent() ? "Live-set trend" : "Typical live set",
                Style.DASHED,
                trend.isPresent() ? Colour.RED : Colour.INK,
                trend(liveSet, trend)),
            new Series("Live set", Style.DOTS, Colour.ORANGE, floors(liveSet))));
  }

  private static boolean collected(GcEvent event, SpaceChange heap) {
    return event instanceof Cycle cycle
        ? cycle.outcome() == Cycle.Outcome.COMPLETED
        : heap.freedBytes() > 0 || (event instanceof Pause pause && pause.kind().collectsYoung());
  }

  private Points limit(Points inUse, Points capacity) {
    double limit = (double) run.jvm().maxHeapBytes().orElse(0);
    boolean telling =
        limit > 1.05 * capacity.maxY()
            && limit < FARTHEST_LIMIT * Math.max(capacity.maxY(), inUse.maxY());
    return telling ? Points.of(axis.range().from(), limit, axis.range().to(), limit) : Points.of();
  }

  private Points floors(Optional<LiveSet> liveSet) {
    Trace floors = trace();
    liveSet.ifPresent(
        live ->
            live.floors()
                .forEach(floor -> floors.add(time.end(floor.event()), (double) floor.bytes())));
    return floors.points();
  }

  /** A leak's fitted line, or else the level at which the live set settled. */
  private Points trend(Optional<LiveSet> liveSet, Optional<LeakTrend> leak) {
    if (leak.isPresent()) {
      Span span = leak.get().span();
      return Points.of(
          time.at(span.startNanos()),
          Math.max(0, leak.get().startBytes()),
          time.at(span.endNanos()),
          leak.get().bytesAt(span.endNanos()));
    }
    return liveSet.filter(live -> live.floors().size() > 2).map(this::level).orElse(Points.of());
  }

  /** The typical live set, over the later half of the floors, from which it was taken. */
  private Points level(LiveSet live) {
    List<LiveSet.Floor> floors = live.floors();
    double bytes = (double) live.typicalBytes();
    return Points.of(
        time.end(floors.get(floors.size() / 2).event()),
        bytes,
        time.end(floors.get(floors.size() - 1).event()),
        bytes);
  }

  public Chart pauses() {
    Map<PauseKind, Trace> traces = new EnumMap<>(PauseKind.class);
    Map<PauseKind, String> names = new EnumMap<>(PauseKind.class);
    for (Pause pause : run.pauses()) {
      PauseKind kind = pause.kind();
      traces.computeIfAbsent(kind, any -> trace()).add(time.start(pause), millis(pause));
      names.merge(kind, pause.name(), (first, next) -> first.equals(next) ? first : kind.label());
    }
    List<Series> series = new ArrayList<>();
    traces.forEach(
        (kind, trace) -> {
          boolean grave = kind == PauseKind.FULL || kind == PauseKind.DEGENERATED;
          series.add(
              new Series(
                  names.getOrDefault(kind, kind.label()),
                  grave ? Style.DIAMONDS : Style.DOTS,
                  colour(kind),
                  trace.points()));
        });
    // The gravest are drawn last, on top of the others.
    series.sort(Comparator.comparing(Series::style));
    boolean thinned = traces.values().stream().anyMatch(Trace::isThinned);
    return chart(
        "Pauses",
        "Each mark is a time that the application stood still; higher is longer."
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
        chart(
            "Generations",
            "New objects start young; those that survive move to the old generation.",
            Unit.BYTES,
            List.of(
                new Series(
                    "Young, before collection",
                    Style.LINE,
                    Colour.SKY,
                    space(Space.YOUNG, SpaceChange::beforeBytes)),
                new Series(
                    "Young, after",
                    Style.LINE,
                    Colour.GREEN,
                    space(Space.YOUNG, SpaceChange::afterBytes)),
                new Series(
                    "Humongous, before",
                    Style.LINE,
                    Colour.PURPLE,
                    space(Space.HUMONGOUS, SpaceChange::beforeBytes)),
                new Series(
                    "Old, after",
                    Style.LINE,
                    Colour.ORANGE,
                    space(Space.OLD, SpaceChange::afterBytes)))),
        chart(
            "Allocation and promotion",
            "How fast objects are created, and how fast survivors turn old.",
            Unit.BYTES_PER_SECOND,
            List.of(
                new Series(
                    "Allocation",
                    Style.AREA,
                    Colour.BLUE,
                    Rates.of(run, Allocation::forEachStep, trace()).points(gaps)),
                new Series(
                    "Promotion",
                    Style.LINE,
                    Colour.ORANGE,
                    Rates.of(run, Promotion::forEachStep, trace()).points(gaps)))),
        durations(
            "Concurrent cycles",
            "Collections that run beside the application. These are not pauses.",
            run.cycles(),
            cycle ->
                cycle.outcome() == Cycle.Outcome.ABORTED
                    ? "Cut short"
                    : EventFacts.words(cycle.scope()),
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

  private Points space(Space space, ToLongFunction<SpaceChange> bytes) {
    Trace trace = trace();
    for (Pause pause : run.pauses()) {
      if (pause.kind().collectsYoung()) {
        pause
            .space(space)
            .ifPresent(change -> trace.add(time.end(pause), (double) bytes.applyAsLong(change)));
      }
    }
    Points points = trace.points(gaps);
    return points.maxY() > 0 ? points : Points.of();
  }

  private <E extends GcEvent> Chart durations(
      String title,
      String caption,
      List<E> events,
      Function<E, String> name,
      Function<E, Colour> colour) {
    Map<String, Trace> traces = new LinkedHashMap<>();
    Map<String, Colour> colours = new HashMap<>();
    for (E event : events) {
      if (EventFacts.durationNanos(event).isEmpty()) {
        continue;
      }
      String label = name.apply(event);
      traces.computeIfAbsent(label, any -> trace()).add(time.start(event), millis(event));
      colours.put(label, colour.apply(event));
    }
    List<Series> series = new ArrayList<>();
    traces.forEach(
        (label, trace) ->
            series.add(
                new Series(
                    label, Style.DOTS, colours.getOrDefault(label, Colour.GREY), trace.points())));
    return chart(title, caption, Unit.MILLIS, series);
  }

  private Chart metaspace() {
    Trace used = trace();
    var committed = new Levels();
    for (Pause pause : run.pauses()) {
      pause
          .space(Space.METASPACE)
          .ifPresent(
              change -> {
                used.add(time.end(pause), (double) change.afterBytes());
                change.capacityBytes().ifPresent(bytes -> committed.add(time.end(pause), bytes));
              });
    }
    for (Cycle cycle : run.cycles()) {
      cycle.metaspaceBytes().ifPresent(bytes -> used.add(time.end(cycle), (double) bytes));
    }
    return chart(
        run.jvm().has(Jvm.Feature.PERM_GEN) ? "PermGen" : "Metaspace",
        "Memory for loaded classes. It should level off after start-up.",
        Unit.BYTES,
        List.of(
            new Series("In use", Style.AREA, Colour.GREEN, used.points(gaps)),
            new Series("Committed", Style.LINE, Colour.GREY, committed.points())));
  }

  private Chart safepoints() {
    Trace stopped = trace();
    Trace reaching = trace();
    for (Safepoint safepoint : run.safepoints()) {
      stopped.add(time.start(safepoint), millis(safepoint));
      safepoint
          .reachingNanos()
          .ifPresent(nanos -> reaching.add(time.start(safepoint), Units.millis((double) nanos)));
    }
    return chart(
        "Safepoints",
        "Every stop of the application, for GC or any other reason.",
        Unit.MILLIS,
        List.of(
            new Series("Whole stop", Style.DOTS, Colour.BLUE, stopped.points()),
            new Series(
                "Waiting for threads to stop", Style.DOTS, Colour.ORANGE, reaching.points())));
  }

  public Events events() {
    return EventPicker.pick(run, time, stretches * Trace.POINTS_PER_STRETCH);
  }

  private Chart chart(String title, String caption, Unit unit, List<Series> series) {
    Chart chart = Chart.of(title, caption, axis, unit, series);
    return run.jvm().has(Jvm.Feature.SIMULATED) ? chart.simulated() : chart;
  }

  private Trace trace() {
    return new Trace(axis.range(), stretches);
  }

  private static double millis(GcEvent event) {
    return Units.millis((double) event.durationNanos());
  }

  /** A size that holds until it changes. */
  private final class Levels {
    private final Trace trace = trace();
    private OptionalLong level = OptionalLong.empty();
    private double lastX;

    void add(double x, long bytes) {
      if (level.isEmpty() || level.getAsLong() != bytes) {
        level.ifPresent(before -> trace.add(x, (double) before));
        trace.add(x, (double) bytes);
        level = OptionalLong.of(bytes);
      }
      lastX = x;
    }

    Points points() {
      level.ifPresent(bytes -> trace.add(lastX, (double) bytes));
      return trace.points();
    }
  }
}
