package gclab.report.compose;

import gclab.analysis.compare.Objective;
import gclab.parser.internal.Units;
import gclab.report.content.Banner;
import gclab.report.content.Tone;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;
import gclab.simulator.Scenario;
import gclab.simulator.WhatIf;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What gets better and worse under the scenario to choose. Scenarios are held against the model's
 * prediction for today's flags, so that its error against the log never reads as a change.
 *
 * @param today empty where today's flags were not predicted at this load, or do not get through the
 *     work
 */
record WhatIfHeadline(WhatIf whatIf, Optional<Prediction> today) {
  private record Choice(
      String name,
      String flags,
      Prediction prediction,
      boolean overLimit,
      List<String> gains,
      List<String> losses) {
    Figures felt() {
      return prediction.figures().asFelt();
    }

    String risk() {
      String verb = felt().outOfMemory() ? " would" : prediction.mayRunOut() ? " may" : "";
      return verb.isEmpty() ? "" : " " + name + verb + " run out of memory.";
    }

    boolean isClearGain() {
      return !gains.isEmpty() && losses.isEmpty();
    }
  }

  private static final Comparator<Choice> BEST_FIRST =
      Comparator.comparing((Choice choice) -> choice.prediction().mayRunOut())
          .thenComparing(Choice::overLimit)
          .thenComparing(choice -> !choice.isClearGain())
          .thenComparing(choice -> choice.gains().isEmpty())
          .thenComparingInt(choice -> choice.losses().size())
          .thenComparingLong(choice -> choice.felt().totalNanos());

  WhatIfHeadline {
    today = today.filter(known -> !known.figures().outOfMemory() && !whatIf.logged().outOfMemory());
  }

  static Banner of(WhatIf whatIf, Map<String, Scenario> named, Optional<Duration> maxPause) {
    Fit fit = whatIf.fit().value().orElse(null);
    if (fit == null
        || named.values().stream().allMatch(each -> each.prediction().value().isEmpty())) {
      Stream<String> refusals =
          named.values().stream().flatMap(each -> each.prediction().declined().stream());
      String none = "No scenario was given, so this is only the replay of the log.";
      String reason = whatIf.fit().declined().or(refusals::findFirst).orElse(none);
      return new Banner(Tone.INFO, "No prediction", reason);
    }
    Optional<Prediction> today =
        whatIf.load() == 1
            ? Optional.of(fit.replay())
            : Optional.ofNullable(named.get(WhatIfDocument.TODAY))
                .flatMap(same -> same.prediction().value());
    var headline = new WhatIfHeadline(whatIf, today);
    long limitNanos = maxPause.map(Duration::toNanos).orElse(Long.MAX_VALUE);
    return headline.banner(
        named.entrySet().stream()
            .filter(each -> each.getValue().prediction().value().isPresent())
            .map(each -> headline.weigh(each.getKey(), each.getValue(), limitNanos))
            .toList());
  }

  private Banner banner(List<Choice> all) {
    List<Choice> asked =
        all.stream()
            .filter(choice -> all.size() == 1 || !choice.name().equals(WhatIfDocument.TODAY))
            .toList();
    boolean several = asked.size() > 1;
    Choice best =
        asked.stream().filter(choice -> !choice.felt().outOfMemory()).min(BEST_FIRST).orElse(null);
    if (best == null) {
      return new Banner(
          Tone.CRITICAL,
          "Prediction",
          (several ? "Every scenario" : "The scenario") + " would run out of memory.");
    }
    String which = best.name() + " (" + best.flags() + ")";
    String lead;
    if (best.prediction().mayRunOut()) {
      lead =
          (several
                  ? "No scenario is safe from OutOfMemoryError"
                  : "This heap may run out of memory")
              + ": it is near the most that may be alive at once. If "
              + (several ? which : "it")
              + " holds, ";
    } else if (!several) {
      lead = "With " + best.flags() + ", ";
    } else if (best.isClearGain() || (today.isEmpty() && !best.overLimit())) {
      lead = "Of these, choose " + which + ": ";
    } else {
      lead = "No scenario is a clear and safe gain. With " + which + ", ";
    }
    String risks =
        all.stream()
            .filter(other -> !other.name().equals(best.name()))
            .map(Choice::risk)
            .collect(Collectors.joining());
    return new Banner(
        best.prediction().mayRunOut() ? Tone.WARNING : Tone.PREDICTED,
        "Prediction",
        lead + effects(best) + "." + price(best.prediction()) + risks);
  }

  private String effects(Choice choice) {
    if (today.isEmpty() || choice.name().equals(WhatIfDocument.TODAY)) {
      return "pauses and stalls take about "
          + Units.duration(choice.felt().totalNanos())
          + " in all"
          + (whatIf.logged().outOfMemory()
              ? ". The logged run ran out of memory, so it may need more heap than the log can show"
              : "");
    }
    String gains = listed(choice.gains());
    String losses = listed(choice.losses());
    return gains.isEmpty() && losses.isEmpty()
        ? "the model can tell no clear change in pauses or run time from today's flags"
        : gains + (gains.isEmpty() || losses.isEmpty() ? "" : ", but ") + losses;
  }

  private static String listed(List<String> clauses) {
    return String.join(", ", clauses).replaceFirst(", (?!.*, )", " and ");
  }

  private Choice weigh(String name, Scenario scenario, long limitNanos) {
    Prediction prediction = scenario.prediction().value().orElseThrow();
    String flags = WhatIfDocument.flags(scenario);
    boolean over = prediction.figures().maxNanos() > limitNanos;
    var choice = new Choice(name, flags, prediction, over, new ArrayList<>(), new ArrayList<>());
    today.ifPresent(before -> compare(before.figures(), choice));
    if (over) {
      choice.losses().add("the longest pause exceeds " + Units.duration(limitNanos));
    }
    return choice;
  }

  private void compare(Figures before, Choice choice) {
    Figures after = choice.prediction().figures();
    Ranges range = choice.prediction().range();
    if (range.elapsedSeconds().isPresent()) {
      Range factors = relative(range.elapsedSeconds().get(), after.elapsedSeconds().orElse(0));
      weigh(choice, "the run time", Figures::runNanos, factors, Objective.RUN_TIME);
    }
    String paused = stalls(after) || stalls(before) ? "time paused or stalled" : "time paused";
    Range total = relative(range.totalNanos(), (double) after.totalNanos());
    weigh(choice, paused, Figures::totalNanos, total, Objective.DELAY);
    Range tail = relative(range.p99Nanos(), (double) after.p99Nanos());
    weigh(choice, "the tail delay", Figures::tailNanos, tail, Objective.DELAY);
    if (stalls(after) && !stalls(before) && !stalls(whatIf.logged())) {
      choice.losses().add("threads begin to wait for memory");
    }
  }

  /** A change counts if today's figure is outside its range, and it would matter to a person. */
  private void weigh(
      Choice choice,
      String subject,
      ToDoubleFunction<Figures> figure,
      Range factors,
      Objective objective) {
    double from = figure.applyAsDouble(today.orElseThrow().figures().asFelt());
    double to = figure.applyAsDouble(choice.felt());
    // A figure between the replay's and the log's is within the model's error.
    double logged = whatIf.load() == 1 ? figure.applyAsDouble(whatIf.logged().asFelt()) : from;
    if (!factors.contains(from / to)
        && (to - from) * (to - logged) > 0
        && objective.matters(Math.max(from, to), Math.min(from, to))) {
      String by =
          to >= 2 * from
              ? Words.change(to / from - 1)
              : "by " + Math.min(99, Math.round(100 * Math.abs(to / from - 1))) + "%";
      String moves = (to < from ? " falls" : " rises") + (from == 0 ? "" : " " + by);
      String clause = subject + moves + " (to about " + Units.duration(to) + ")";
      (to < from ? choice.gains() : choice.losses()).add(clause);
    }
  }

  /** Stalls and delay have no range of their own, and are taken to be as uncertain as pauses. */
  private static Range relative(Range range, double figure) {
    return figure > 0 ? new Range(range.low() / figure, range.high() / figure) : new Range(1, 1);
  }

  private static boolean stalls(Figures figures) {
    return figures.asFelt().totalNanos() > figures.totalNanos();
  }

  /** In memory and, where a collector that works in cycles is on either side, in CPU. */
  private String price(Prediction best) {
    Prediction before = today.orElse(best);
    long heap = best.settings().maxHeapBytes();
    long todaysHeap = before.settings().maxHeapBytes();
    String cores = Words.cores(best.figures().gcCores().orElse(0));
    String todaysCores = Words.cores(before.figures().gcCores().orElse(0));
    boolean cycles =
        best.settings().collector().collectsInCycles()
            || before.settings().collector().collectsInCycles();
    return (heap == todaysHeap
            ? ""
            : " The heap is " + Units.size(heap) + ", against " + Units.size(todaysHeap) + ".")
        + (cycles && !cores.equals(todaysCores)
            ? " Collection takes about " + cores + " cores, against " + todaysCores + "."
            : "");
  }
}
