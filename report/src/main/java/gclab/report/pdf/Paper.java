package gclab.report.pdf;

import gclab.analysis.window.internal.WallTime;
import gclab.parser.event.Timeline;
import gclab.parser.internal.Units;
import gclab.report.content.Block;
import gclab.report.content.Cell;
import gclab.report.content.Chart;
import gclab.report.content.EventFacts;
import gclab.report.content.Events;
import gclab.report.content.Part;
import gclab.report.content.Table;
import gclab.report.content.TimeControls;
import gclab.report.html.internal.Prose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the templates need to lay out one part of a document on paper. Lengths are CSS pixels. */
public record Paper(TimeControls clock, List<Drawing> drawings, int width) {
  private static final int FULL_WIDTH = 612;
  private static final int CELL_WIDTH = 400;
  private static final int HALF_WIDTH = 264;
  private static final int PIXELS_PER_TICK = 56;
  private static final double MARGIN = 0.04;
  private static final int LONGEST_EVENTS = 10;
  private static final double LONG_FLAG_PIXELS = 10;
  private static final double MONO_EM_PER_CHARACTER = 0.6;

  /** A chart's plot area. Its labels are set as text around it, so drawing it needs no font. */
  public record Drawing(int index, Chart chart, Scale x, Scale y, int width, int height) {
    public long left(double value) {
      return Math.round(x.share(value) * width);
    }

    public long top(double value) {
      return Math.round((1 - y.share(value)) * height);
    }

    /** The label of a bar. */
    public String amount(double value) {
      return chart.y().unit() == Chart.Unit.MILLIS
          ? Units.duration(value * Units.MILLISECOND)
          : Units.number(value);
    }
  }

  /** Each chart that is laid out is added to {@code drawings}. */
  public static Paper of(Part part, List<Drawing> drawings) {
    TimeControls clock =
        part.sections().stream()
            .flatMap(section -> section.blocks().stream())
            .filter(TimeControls.class::isInstance)
            .map(TimeControls.class::cast)
            .findFirst()
            .orElse(new TimeControls(Timeline.NO_CLOCK));
    return new Paper(clock, drawings, FULL_WIDTH);
  }

  /** Paper cannot fold, so the log lines of findings go to an appendix, each once. */
  public static List<Block> appendix(Part part) {
    return part.sections().stream()
        .flatMap(section -> quotations(section.blocks()))
        .distinct()
        .toList();
  }

  private static Stream<Block> quotations(List<Block> blocks) {
    return blocks.stream()
        .flatMap(
            block -> {
              if (block instanceof Block.Fold fold) {
                return Stream.concat(
                    fold.excerpts().stream().filter(excerpt -> !excerpt.lines().isEmpty()),
                    quotations(fold.blocks()));
              }
              return block instanceof Block.Card card ? quotations(card.blocks()) : Stream.empty();
            });
  }

  /** Whether no flag in these blocks is too long for one of two columns. */
  public static boolean fitsHalf(List<Block> blocks) {
    return blocks.stream()
        .flatMap(Paper::texts)
        .flatMap(text -> Prose.of(text).stream())
        .noneMatch(Prose.Piece::isLongFlag);
  }

  private static Stream<String> texts(Block block) {
    if (block instanceof Block.Group group) {
      return group.blocks().stream().flatMap(Paper::texts);
    } else if (block instanceof Block.Bullets bullets) {
      return bullets.items().stream();
    } else if (block instanceof Block.Flags flags) {
      return Stream.of(flags.line());
    }
    return block instanceof Block.Text text ? Stream.of(text.text()) : Stream.empty();
  }

  /**
   * Sets a long flag in type that is small enough to fit, since one that wraps cannot be copied.
   */
  public @Nullable String styleOf(Prose.Piece flag) {
    double pixels = width / (MONO_EM_PER_CHARACTER * flag.text().length());
    return flag.isLongFlag()
        ? "font-size: " + (float) Math.min(LONG_FLAG_PIXELS, pixels) + "px"
        : null;
  }

  /** The same, within one of two columns . */
  public Paper halved() {
    return new Paper(clock, drawings, HALF_WIDTH);
  }

  /** The same, within a table's cell. */
  public Paper inCell() {
    return new Paper(clock, drawings, Math.min(width, CELL_WIDTH));
  }

  public Drawing draw(Chart chart) {
    boolean half = width == HALF_WIDTH;
    double top = chart.y().range().to();
    Chart.Axis y =
        Chart.Axis.of(
            chart.y().unit(), -top * MARGIN / 2, top * (1 + (chart.labelsBars() ? 3 : 1) * MARGIN));
    var drawing =
        new Drawing(
            drawings.size(),
            chart,
            Scale.of(chart.x(), (double) width / PIXELS_PER_TICK, clock),
            Scale.of(y, half ? 6 : 7, clock),
            width,
            half ? 105 : 140);
    drawings.add(drawing);
    return drawing;
  }

  /** Paper cannot zoom or sort, so it lists the events that a reader would look for first. */
  public Block longest(Events events) {
    List<List<Cell>> rows =
        events.rows().stream()
            .filter(row -> row.stops() != Events.Stops.NOBODY)
            .sorted(Comparator.comparingLong(Events.Row::durationNanos).reversed())
            .limit(LONGEST_EVENTS)
            .map(this::cells)
            .toList();
    List<Table.Column> columns = new ArrayList<>(Table.words("Time and line"));
    columns.addAll(Table.figures("Event and cause", "Stopped for", "Heap"));
    return rows.isEmpty()
        ? Block.remark("The log shows no stop of the application.")
        : Block.group("Longest stops", new Table(columns, rows));
  }

  private List<Cell> cells(Events.Row row) {
    String line = (row.file().isEmpty() ? "line " : row.file() + ":") + row.line();
    return List.of(
        Cell.of(when(row.x())).noting(row.line() == 0 ? row.file() : line),
        Cell.of(row.name()).noting(row.cause()),
        Cell.of(Units.duration(row.durationNanos())),
        Cell.of(row.heap().map(EventFacts::sizes).orElse("")));
  }

  private String when(double x) {
    return WallTime.of(clock.timeline(), Math.round(x * Units.SECOND))
        .orElse(
            clock.timeline().hasClock()
                ? String.format(Locale.ROOT, "%,.3f s", x)
                : "Pause " + Units.count(Math.round(x)));
  }
}
