package gclab.report.compose;

import gclab.analysis.flags.Change;
import gclab.parser.Units;
import gclab.report.chart.CurveCharts;
import gclab.report.model.Banner;
import gclab.report.model.Block;
import gclab.report.model.Cell;
import gclab.report.model.Depth;
import gclab.report.model.Document;
import gclab.report.model.Origin;
import gclab.report.model.Part;
import gclab.report.model.Section;
import gclab.report.model.Table;
import gclab.report.model.Tone;
import gclab.simulator.Figures;
import gclab.simulator.tune.HeapCurve;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code tune} says: the flags to run with, what they should bring, and at what risk. */
public final class TuningDocument {
  private static final String MORE_MEMORY = "More memory";

  private final Tuning tuning;
  private final Depth depth;

  /** The advice by its short name, best first. */
  private final Map<String, Recommendation> advice = new LinkedHashMap<>();

  private TuningDocument(Tuning tuning, Depth depth) {
    this.tuning = tuning;
    this.depth = depth;
    tuning
        .recommendations()
        .forEach(recommendation -> advice.put("Option " + (advice.size() + 1), recommendation));
    tuning.withMoreMemory().ifPresent(recommendation -> advice.put(MORE_MEMORY, recommendation));
  }

  public static Document of(Tuning tuning, Origin origin, Depth depth) {
    var composer = new TuningDocument(tuning, depth);
    String caption =
        origin.description()
            + ": "
            + Words.run(tuning.run())
            + "; goal: "
            + tuning.request().goal().id();
    List<Section> sections =
        new ArrayList<>(depth == Depth.SUMMARY ? composer.summary() : composer.sections());
    sections.add(Background.shortfalls(origin));
    return new Document(
        "Tuning advice",
        origin.name(),
        List.of(new Part("tune", "Tuning", caption, composer.banner(), Blocks.filled(sections))));
  }

  private Banner banner() {
    String summary = tuning.summary();
    return switch (tuning.outcome()) {
      case CHANGE_FLAGS -> new Banner(Tone.PREDICTED, "Change flags", summary);
      case KEEP_FLAGS -> new Banner(Tone.GOOD, "No change", summary);
      case OUT_OF_REACH -> new Banner(Tone.WARNING, "Out of reach", summary);
      case FIX_LEAK -> new Banner(Tone.CRITICAL, "Leak", summary);
      case NOT_SIMULATED -> new Banner(Tone.INFO, "Not simulated", summary);
    };
  }

  /** The first advice in full, and of the rest only the flags. */
  private List<Section> summary() {
    List<Block> cards = new ArrayList<>();
    advice.forEach(
        (name, recommendation) ->
            cards.add(
                card(
                    name,
                    recommendation,
                    cards.isEmpty() ? body(recommendation) : flags(recommendation))));
    var notes =
        new Blocks()
            .addAll(tuning.fit().value().map(Simulations::quality).stream().toList())
            .add(new Block.Bullets(tuning.notes()));
    var more =
        new Blocks()
            .add(
                Block.remark(
                    tuning.fit().value().isPresent()
                        ? "For assumptions and the heap curve, add --details or -o tune.html."
                        : ""));
    return List.of(
        new Section("", cards), table().section(""), notes.section(""), more.section(""));
  }

  private static List<Block> body(Recommendation recommendation) {
    var reasons =
        new Block.Bullets(recommendation.changes().stream().map(TuningDocument::change).toList());
    Block why =
        new Blocks()
            .group("What changes, and why", reasons)
            .group("Risks", new Block.Bullets(recommendation.risks()))
            .columns();
    return new Blocks().addAll(flags(recommendation)).add(why).list();
  }

  private List<Section> sections() {
    List<Block> cards = new ArrayList<>();
    advice.forEach(
        (name, recommendation) -> cards.add(card(name, recommendation, body(recommendation))));
    List<Section> sections = new ArrayList<>();
    sections.add(new Section("", cards.stream().limit(1).toList()));
    sections.add(table().section("Before and after"));
    sections.add(new Section("Other options", cards.stream().skip(1).toList()));
    tuning.curve().ifPresent(curve -> sections.add(curve(curve)));
    sections.add(Simulations.charts(tuning.run(), rows(), depth));
    sections.add(
        new Blocks()
            .add(new Block.Flags("Today's flags", Words.flags(tuning.currentFlags())))
            .group("Worth knowing", new Block.Bullets(tuning.notes()))
            .section("Notes"));
    tuning.fit().value().ifPresent(fit -> sections.add(Simulations.fit(fit, depth)));
    return sections;
  }

  private static Block card(String name, Recommendation recommendation, List<Block> body) {
    boolean simulated = recommendation.prediction().value().isPresent();
    return new Block.Card(
        simulated ? Tone.PREDICTED : Tone.INFO,
        name,
        recommendation.title(),
        simulated ? "" : "not simulated",
        Optional.empty(),
        body);
  }

  private static List<Block> flags(Recommendation recommendation) {
    return new Blocks()
        .add(new Block.Flags("Run with", recommendation.flags()))
        .add(new Block.Flags("Or, in a container", recommendation.containerFlags().orElse("")))
        .add(new Block.Flags("Remove", Words.flags(recommendation.remove())))
        .list();
  }

  private static String change(Change change) {
    String removed = Words.flags(change.removed());
    String added = Words.flags(change.added());
    String what =
        added.isEmpty()
            ? "Drop " + removed
            : removed.isEmpty() ? added : added + " in place of " + removed;
    return what + ": " + change.reason();
  }

  private List<ScenarioTable.Row> rows() {
    List<ScenarioTable.Row> rows = new ArrayList<>();
    tuning.fit().value().ifPresent(fit -> rows.add(Simulations.replay(fit, depth)));
    advice.forEach(
        (name, recommendation) ->
            rows.add(
                new ScenarioTable.Row(
                    name,
                    depth == Depth.CHARTS ? recommendation.title() : "",
                    recommendation.prediction())));
    return rows;
  }

  private Blocks table() {
    return new Blocks()
        .addAll(
            tuning.fit().value().isPresent()
                ? ScenarioTable.of(tuning.run(), tuning.logged(), rows())
                : List.of());
  }

  private Section curve(HeapCurve curve) {
    List<List<Cell>> rows = new ArrayList<>(List.of(point(curve.today(), "today")));
    curve.points().forEach(point -> rows.add(point(point, point.safe() ? "" : "too risky")));
    List<Table.Column> columns =
        new ArrayList<>(Table.figures("Heap", "Time paused", "99% of pauses", "Full GCs"));
    columns.addAll(Table.words("Flags"));
    var table = new Table(columns, rows);
    List<Block> blocks =
        depth == Depth.CHARTS
            ? List.of(
                new Block.Columns(CurveCharts.of(curve)),
                new Block.Fold("The flags at each size", List.of(table)))
            : List.of(table);
    return new Section("Heap against pauses", blocks);
  }

  private static List<Cell> point(HeapCurve.Point point, String note) {
    Figures figures = point.figures();
    return List.of(
        Cell.of(Words.size(point.heapBytes())).noting(note),
        ScenarioTable.predicted(Words.duration(figures.totalNanos())),
        ScenarioTable.predicted(Words.duration(figures.p99Nanos())),
        ScenarioTable.predicted(Units.count(figures.collections().full())),
        Cell.of(point.flags()));
  }
}
