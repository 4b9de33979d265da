package gclab.report.compose;

import gclab.analysis.advice.ContainerLimit;
import gclab.parser.internal.Units;
import gclab.report.content.Block;
import gclab.report.content.Cell;
import gclab.report.content.Table;
import gclab.simulator.Figures;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The best line for each collector beside today's figures, and why the others are not advised. */
final class CollectorTable {
  private CollectorTable() {}

  /** Empty where the question allows one collector. */
  static List<Block> of(Tuning tuning, boolean withFlags, UnaryOperator<String> mask) {
    Tuning.Today today = tuning.today();
    Function<String, Cell> shown = today.atLoad().isPresent() ? ScenarioTable::predicted : Cell::of;
    List<List<Cell>> rows = new ArrayList<>();
    rows.add(row("Today", today.heapBytes(), today.container(), tuning.baseline(), "", shown));
    var refusals = new LinkedHashMap<String, StringJoiner>();
    // A replay of today's own flags would only show the model's error.
    for (Recommendation option :
        tuning.collectors().stream().filter(each -> !each.changes().isEmpty()).toList()) {
      Figures figures = option.prediction().value().orElseThrow().figures();
      boolean moves = option.moves();
      String name = option.line().collector().orElseThrow().label() + (moves ? "" : " (tuned)");
      String time = option.runTime().map(known -> runTime(known, moves)).orElse("");
      Function<String, Cell> cell = ScenarioTable::predicted;
      rows.add(row(name, option.heapBytes(), option.container(), figures, time, cell));
      if (tuning.best().filter(best -> best.line().equals(option.line())).isEmpty()) {
        Optional<String> objection = option.objection().map(new CaveatWords(tuning)::because);
        String reason = objection.orElse("it is not clearly better than the line above");
        refusals
            .computeIfAbsent(reason, any -> new StringJoiner(" or "))
            .add(name + (withFlags ? " (" + mask.apply(option.flags()) + ")" : ""));
      }
    }
    List<String> remarks = new ArrayList<>();
    refusals.forEach((reason, names) -> remarks.add("Not " + names + ", because " + reason + "."));
    var columns =
        Table.figures("", "Heap", "Memory limit", "Est. 99.9% delay", "GC cores", "Run time");
    return rows.size() < 2
        ? List.of()
        : Block.listOf(new Table(columns, rows), new Block.Bullets(remarks));
  }

  private static String runTime(Recommendation.RunTime time, boolean moves) {
    return moves
        ? Words.change(time.range().low() - 1) + " to " + Words.change(time.range().high() - 1)
        : Words.change(time.factor() - 1);
  }

  private static List<Cell> row(
      String name,
      long heapBytes,
      Optional<ContainerLimit> limit,
      Figures figures,
      String runTime,
      Function<String, Cell> cell) {
    Optional<Figures> finished = Optional.of(figures).filter(run -> !run.outOfMemory());
    Optional<String> delay =
        finished.flatMap(Figures::delay).map(known -> EffectWords.duration(known.p999Nanos()));
    Optional<String> cores =
        finished.flatMap(run -> run.gcCores().stream().mapToObj(Words::cores).findFirst());
    return List.of(
        Cell.of(name),
        Cell.of(Units.size(heapBytes)),
        limit.map(known -> Cell.of(Units.size(known.bytes()))).orElse(Cell.UNKNOWN),
        delay
            .map(text -> text.startsWith("under") ? Cell.of(text) : cell.apply(text))
            .orElse(Cell.UNKNOWN),
        cores.map(cell).orElse(Cell.UNKNOWN),
        Cell.of(figures.outOfMemory() ? "out of memory" : runTime));
  }
}
