package gclab.report.compose;

import static gclab.report.content.Table.join;

import gclab.parser.internal.Units;
import gclab.report.chart.LoadChart;
import gclab.report.content.Banner;
import gclab.report.content.Block;
import gclab.report.content.Cell;
import gclab.report.content.Depth;
import gclab.report.content.Section;
import gclab.report.content.Table;
import gclab.report.content.Tone;
import gclab.simulator.Answer;
import gclab.simulator.Headroom;
import gclab.simulator.Scenario;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** How much load each scenario bears, and what gives way there. */
record HeadroomSection(Map<String, Scenario> named) {
  /** The headline: what today's flags bear, and which scenario bears the most. */
  Optional<Banner> banner() {
    Map<String, Headroom> found = found();
    if (found.isEmpty()) {
      return named.values().stream()
          .flatMap(scenario -> scenario.headroom().flatMap(Answer::declined).stream())
          .findFirst()
          .map(reason -> new Banner(Tone.INFO, "Headroom unknown", reason));
    }
    var sentences = new StringJoiner(" ");
    Headroom today = found.remove(WhatIfDocument.TODAY);
    if (today != null) {
      sentences.add("Today's flags bear " + load(today) + ".");
      if (today.limit() != Headroom.Limit.NONE) {
        sentences.add("Beyond that, " + StringUtils.uncapitalize(limit(today)));
      }
    }
    if (!found.isEmpty()) {
      var best = Collections.max(found.entrySet(), Comparator.comparing(e -> e.getValue().load()));
      String flags = WhatIfDocument.flags(Objects.requireNonNull(named.get(best.getKey())));
      String lead =
          found.size() > 1 ? "The best scenario, " + flags + "," : "With " + flags + " it";
      sentences.add(lead + " bears " + load(best.getValue()) + ".");
    }
    Tone tone = today != null && today.load() < 1 ? Tone.CRITICAL : Tone.PREDICTED;
    return Optional.of(new Banner(tone, "Headroom", sentences.toString()));
  }

  private static String load(Headroom headroom) {
    String bound = headroom.limit() == Headroom.Limit.NONE ? "at least " : "about ";
    return headroom.load() == 0
        ? "none of the loads that were tried"
        : bound + Units.number(headroom.load()) + " times the logged load";
  }

  private Map<String, Headroom> found() {
    Map<String, Headroom> found = new LinkedHashMap<>();
    named.forEach(
        (name, one) -> one.headroom().flatMap(Answer::value).ifPresent(h -> found.put(name, h)));
    return found;
  }

  Section compose(Depth depth) {
    Map<String, Headroom> found = found();
    var asked = named.entrySet().stream().filter(each -> each.getValue().headroom().isPresent());
    var columns = join(Table.figures("", "Most load"), Table.words("What gives way there"));
    String limits =
        "Load is a factor of the logged allocation rate. Only GC is modelled: the application's own CPU or its database may give way first.";
    return Section.of(
        depth.heading("Headroom"),
        Table.of(columns, asked.toList(), each -> row(each.getKey(), each.getValue())),
        Block.remark(found.isEmpty() ? "" : limits),
        found.isEmpty() || depth != Depth.CHARTS ? Block.NONE : LoadChart.of(found));
  }

  private static List<Cell> row(String name, Scenario scenario) {
    Cell title =
        Cell.of(name).noting(scenario.flags().isBlank() ? "" : WhatIfDocument.flags(scenario));
    Answer<Headroom> answer = scenario.headroom().orElseThrow();
    Headroom found = answer.value().orElse(null);
    if (found == null) {
      return List.of(title, Cell.UNKNOWN, Cell.muted(answer.declined().orElseThrow()));
    }
    Cell load = ScenarioTable.predicted(Units.number(found.load()) + "x");
    return List.of(title, found.load() < 1 ? load.in(Tone.CRITICAL) : load, Cell.of(limit(found)));
  }

  private static String limit(Headroom headroom) {
    return switch (headroom.limit()) {
      case OUT_OF_MEMORY -> "The heap may run out.";
      case ALLOCATION_STALLS -> "The collector falls behind, and threads wait for memory.";
      case FULL_COLLECTIONS -> "The collector falls back on full collections.";
      case TIME_PAUSED ->
          "Pauses take over " + Units.percent(headroom.pausedShareLimit()) + " of the time.";
      case GC_CPU -> "Collection takes too much of the CPUs.";
      case PAUSE_LENGTH -> "More than 1 pause in 100 is longer than is acceptable.";
      case NONE -> "Nothing, as far as was tried.";
    };
  }
}
