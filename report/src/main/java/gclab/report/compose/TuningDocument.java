package gclab.report.compose;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.flags.internal.PastedFlags;
import gclab.parser.internal.Units;
import gclab.report.chart.CurveCharts;
import gclab.report.content.Banner;
import gclab.report.content.Block;
import gclab.report.content.Cell;
import gclab.report.content.Depth;
import gclab.report.content.EventFacts;
import gclab.report.content.Part;
import gclab.report.content.Section;
import gclab.report.content.Table;
import gclab.report.content.Tone;
import gclab.report.model.Document;
import gclab.report.model.Origin;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.base.ModelNote;
import gclab.simulator.tune.FindingOutcome;
import gclab.simulator.tune.HeapCurve;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code tune} says: what is wrong, the line, what it should change, and at what risk. */
public final class TuningDocument {
  private static final String MORE_MEMORY = "More memory";

  private final Tuning tuning;
  private final TuningWords words;
  private final CaveatWords caveats;
  private final Depth depth;
  private final UnaryOperator<String> mask;

  /** The advice by its short name, best first. */
  private final Map<String, Recommendation> advice = new LinkedHashMap<>();

  private TuningDocument(Tuning tuning, Depth depth, UnaryOperator<String> mask) {
    this.mask = mask;
    this.tuning = tuning;
    this.words = new TuningWords(tuning);
    this.caveats = new CaveatWords(tuning);
    this.depth = depth;
    tuning.recommendations().forEach(each -> advice.put("Option " + (advice.size() + 1), each));
    tuning.withMoreMemory().ifPresent(recommendation -> advice.put(MORE_MEMORY, recommendation));
  }

  /** {@code mask} is applied to the advised flags, which may hold the path of the user's log. */
  public static Document of(Tuning tuning, Origin origin, Depth depth, UnaryOperator<String> mask) {
    var composer = new TuningDocument(tuning, depth, mask);
    String question =
        composer.words.question().stream()
            .map(fact -> fact.label() + ": " + fact.value())
            .collect(Collectors.joining("; "));
    List<Section> sections =
        new ArrayList<>(depth == Depth.SUMMARY ? composer.summary() : composer.sections());
    if (depth == Depth.SUMMARY) {
      String startUp = Background.unseenStartUp(tuning.today().analysis().run());
      sections.add(Section.untitled(Block.remark(startUp)));
    }
    sections.add(Background.shortfalls(origin));
    String about = origin.description() + ": " + Words.run(tuning.run()) + "; " + question;
    var part = new Part("tune", "Tuning", about, composer.banner(), sections);
    return new Document("Tuning advice", origin.name(), List.of(part));
  }

  private Banner banner() {
    String summary = words.summary();
    return switch (tuning.outcome()) {
      case CHANGE_FLAGS -> new Banner(Tone.PREDICTED, "Change flags", summary);
      case KEEP_FLAGS ->
          new Banner(tuning.findings().isEmpty() ? Tone.GOOD : Tone.WARNING, "No change", summary);
      case OUT_OF_REACH -> new Banner(Tone.WARNING, "Out of reach", summary);
      case FIX_LEAK -> new Banner(Tone.CRITICAL, "Leak", summary);
      case NOT_SIMULATED ->
          new Banner(Tone.INFO, new TuningHeadline(tuning).unsimulatedAnswer(), summary);
    };
  }

  /** One screen. As it gets short, the table goes, then the detail, then the uncured findings. */
  private List<Section> summary() {
    List<Block> table = words.lacksWork() ? List.of() : CollectorTable.of(tuning, false, mask);
    List<List<Block>> answers =
        List.of(
            Stream.concat(answer(any -> true, false).stream(), table.stream()).toList(),
            Stream.concat(answer(any -> true, true).stream(), table.stream()).toList(),
            answer(any -> true, false),
            answer(any -> true, true),
            answer(FindingOutcome.Result::isBetter, true),
            answer(any -> false, true));
    String more = advice.size() > 1 ? "other options" : "notes";
    String hint = "For figures, " + more + " and all risks, add --details or -o tune.html.";
    return List.of(
        Section.untitled(new Block.Choice(answers)), Section.untitled(Block.remark(hint)));
  }

  /** What is wrong, the line, what bounded it, and the main risk. */
  private List<Block> answer(Predicate<FindingOutcome.Result> shown, boolean brief) {
    var blocks = new ArrayList<>(troubles(shown, brief));
    boolean keeps = tuning.outcome() == Tuning.Outcome.KEEP_FLAGS;
    for (var named : Words.first(keeps ? 0 : 1, List.copyOf(advice.entrySet()))) {
      Recommendation first = named.getValue();
      var body = new ArrayList<>(flags(first));
      body.add(new Block.Bullets(changes(first, brief)));
      Words.first(1, caveats.sentences(first.risks()))
          .forEach(risk -> body.add(warning("Main risk: " + risk)));
      blocks.add(card(named.getKey(), first, body));
    }
    blocks.add(tuning.service().map(TuningWords::service).orElse(Block.NONE));
    tuning.fit().value().stream()
        .flatMap(fit -> fit.assumed().stream())
        .filter(remark -> remark.kind() == ModelNote.Kind.LOG_LEFT_OUT)
        .forEach(remark -> blocks.add(warning(remark.text())));
    caveats.limits().forEach(limit -> blocks.add(Block.text(limit)));
    tuning.request().jdk().stream()
        .filter(jdk -> jdk != tuning.run().jvm().likelyJdk())
        .forEach(jdk -> blocks.add(warning(FlagTable.newerNote(jdk).orElse(""))));
    tuning.today().analysis().flagNotes().forEach(note -> blocks.add(warning(note)));
    return Block.listOf(blocks.toArray(Block[]::new));
  }

  private static Block warning(String text) {
    return new Block.Text(text, Tone.WARNING);
  }

  /** The first cause and the others {@code shown}, each with its fate and what is left to do. */
  private List<Block> troubles(Predicate<FindingOutcome.Result> shown, boolean brief) {
    List<FindingOutcome> causes = tuning.findings().stream().filter(words::isCause).toList();
    List<Block> cards = new ArrayList<>();
    List<Finding> rest = new ArrayList<>();
    for (FindingOutcome outcome : causes) {
      if (!cards.isEmpty() && !shown.test(outcome.result())) {
        rest.add(outcome.finding());
        continue;
      }
      String toDo = shortened(words.toDo(outcome), brief);
      Remedy remedy = outcome.finding().remedy();
      List<String> symptoms =
          tuning.findings().stream()
              .filter(other -> outcome.finding().symptoms().contains(other.finding()))
              .map(other -> EventFacts.words(other.result()) + ": " + other.finding().title() + ".")
              .toList();
      Block evidence = Block.text(outcome.finding().evidence().summary());
      cards.add(
          new Block.Card(
              outcome.result().isBetter() ? Tone.GOOD : Words.tone(outcome.finding().severity()),
              EventFacts.words(outcome.result()),
              outcome.finding().title(),
              "",
              toDo.equals(remedy.text()) ? FindingCards.remedy("", remedy) : Block.text(toDo),
              depth == Depth.SUMMARY
                  ? Block.remark(brief ? "" : FindingCards.ledTo(outcome.finding()))
                  : Block.all(evidence, new Block.Bullets(symptoms))));
    }
    boolean room = cards.isEmpty() || shown.test(FindingOutcome.Result.REMAINS);
    for (Finding minor : room ? words.lesserCauses() : List.<Finding>of()) {
      long heapBytes = minor.remedy().added().number("MaxHeapSize").orElse(0);
      boolean open = !brief && tuning.recommendations().isEmpty() && !words.rulesOut(heapBytes);
      Block remedy = open ? FindingCards.remedy("If it matters: ", minor.remedy()) : Block.NONE;
      cards.add(new Block.Card(Tone.INFO, "Minor", minor.title(), "", remedy));
    }
    return Block.listOf(new Block.Sequence(cards), FindingCards.also(rest));
  }

  /** A remedy's first sentence says what to do. */
  private static String shortened(String text, boolean brief) {
    return brief ? text.split("(?<=\\.) (?=[A-Z])", 2)[0] : text;
  }

  private List<String> changes(Recommendation recommendation, boolean brief) {
    return ReasonWords.changes(recommendation, tuning).stream()
        .map(change -> shortened(change(change), brief))
        .map(mask)
        .toList();
  }

  private List<Block> body(Recommendation recommendation) {
    Block why =
        Block.columns(
            Block.group("What changes, and why", new Block.Bullets(changes(recommendation, false))),
            Block.group("Risks", new Block.Bullets(caveats.sentences(recommendation.risks()))));
    return Block.listOf(new Block.Sequence(flags(recommendation)), why);
  }

  private List<Section> sections() {
    List<Block> cards = new ArrayList<>();
    advice.forEach((name, each) -> cards.add(card(name, each, body(each))));
    int leading = tuning.outcome() == Tuning.Outcome.KEEP_FLAGS ? 0 : 1;
    List<Section> sections = new ArrayList<>();
    sections.add(
        Section.untitled(
            new Block.Sequence(Words.first(leading, cards)),
            tuning.service().map(TuningWords::service).orElse(Block.NONE),
            new Block.Bullets(caveats.limits())));
    sections.add(
        new Section("What is wrong, and what becomes of it", troubles(any -> true, false)));
    if (isSimulated()) {
      Block table = ScenarioTable.of("Logged run", tuning.run(), tuning.logged(), rows());
      sections.add(Section.of("Before and after", table));
    }
    sections.add(
        new Section("The best line for each collector", CollectorTable.of(tuning, true, mask)));
    sections.add(container());
    sections.add(new Section("Other options", cards.stream().skip(leading).toList()));
    tuning.curve().ifPresent(curve -> sections.add(curve(curve)));
    sections.add(Simulations.charts(tuning.run(), isSimulated() ? rows() : List.of(), depth));
    sections.add(
        Section.of(
            "Notes",
            new Block.Flags("Today's flags", tuning.today().flags().toString()),
            Block.group("Worth knowing", new Block.Bullets(caveats.notes()))));
    tuning.fit().value().ifPresent(fit -> sections.add(Simulations.fit(fit, depth)));
    return sections;
  }

  /** That of the first recommendation or, where there is none, of today's flags. */
  private Section container() {
    Optional<Recommendation> first = tuning.best();
    FlagLine line = first.map(Recommendation::line).orElse(tuning.today().flags());
    return new Section(
        first.isPresent() ? "The container" : "The container for today's flags",
        first
            .map(Recommendation::container)
            .orElse(tuning.today().container())
            .filter(any -> line.has("MaxHeapSize"))
            .map(limit -> masked(ContainerWords.inFull(limit, line, tuning.request())))
            .orElse(List.of()));
  }

  private boolean isSimulated() {
    return tuning.fit().value().isPresent() && tuning.outcome() != Tuning.Outcome.NOT_SIMULATED;
  }

  private static Block card(String name, Recommendation recommendation, List<Block> body) {
    boolean simulated = recommendation.prediction().value().isPresent();
    return new Block.Card(
        simulated ? Tone.PREDICTED : Tone.INFO,
        name,
        TuningWords.title(recommendation),
        simulated ? "" : "not simulated",
        new Block.Sequence(body));
  }

  private List<Block> flags(Recommendation recommendation) {
    Optional<FlagLine> shares = recommendation.containerLine();
    boolean same = shares.equals(Optional.of(recommendation.line()));
    long limitMb = tuning.request().memoryLimitBytes().orElse(0) / Units.MB;
    String within = "Or, if the limit is " + Units.count(limitMb) + " MB";
    // A log also shows values that the JVM chose by itself, such as an initial heap.
    FlagLine typed = PastedFlags.read(tuning.request().currentFlags()).line(tuning.run().jvm());
    boolean unseen =
        recommendation.remove().flags().stream().anyMatch(flag -> !typed.has(flag.name()));
    String remove = unseen ? "Remove, if set" : "Remove";
    return masked(
        Block.listOf(
            new Block.Flags("Run with", recommendation.flags()),
            same
                ? Block.remark(
                    "Keep -Xmx in the container too: no percentage gives this heap on this JDK.")
                : new Block.Flags(within, shares.map(FlagLine::toString).orElse("")),
            new Block.Flags(remove, recommendation.remove().toString()),
            recommendation.container().map(ContainerWords::sentence).orElse(Block.NONE)));
  }

  private List<Block> masked(List<Block> blocks) {
    List<Block> shown = new ArrayList<>();
    for (Block block : blocks) {
      if (block instanceof Block.Flags flags) {
        shown.add(new Block.Flags(flags.label(), mask.apply(flags.line())));
        flags.warningIfMasked(mask).ifPresent(shown::add);
      } else {
        shown.add(block);
      }
    }
    return Block.listOf(new Block.Sequence(shown));
  }

  private static String change(Change change) {
    String removed = Words.flags(change.removed());
    String added = Words.flags(change.added());
    String old = removed.isEmpty() || change.removed().size() > 2 ? "" : " in place of " + removed;
    return (added.isEmpty() ? "Drop " + removed : added + old) + ": " + change.reason();
  }

  private List<ScenarioTable.Row> rows() {
    List<ScenarioTable.Row> rows = new ArrayList<>();
    tuning.fit().value().ifPresent(fit -> rows.add(Simulations.replay(fit, depth)));
    String atLoad = "Today at " + Units.number(tuning.request().load()) + "x";
    Optional<Answer<Prediction>> today = tuning.today().atLoad().map(Answer::of);
    today.ifPresent(known -> rows.add(new ScenarioTable.Row(atLoad, "", known)));
    advice.forEach(
        (name, each) -> {
          String title = depth == Depth.CHARTS ? TuningWords.title(each) : "";
          rows.add(new ScenarioTable.Row(name, title, each.prediction()));
        });
    return rows;
  }

  private Section curve(HeapCurve curve) {
    List<List<Cell>> rows = new ArrayList<>();
    boolean predicted = tuning.today().atLoad().isPresent();
    rows.add(point(curve.today(), "today", predicted ? ScenarioTable::predicted : Cell::of));
    for (HeapCurve.Point point : curve.points()) {
      rows.add(point(point, point.safe() ? "" : "too risky", ScenarioTable::predicted));
    }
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

  private static List<Cell> point(HeapCurve.Point point, String note, Function<String, Cell> cell) {
    Figures figures = point.figures();
    return List.of(
        Cell.of(Units.size(point.heapBytes())).noting(note),
        cell.apply(Units.duration(figures.totalNanos())),
        cell.apply(Units.duration(figures.p99Nanos())),
        cell.apply(Units.count(figures.collections().full())),
        Cell.of(point.flags().toString()));
  }
}
