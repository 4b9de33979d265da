package gclab.app.ask;

import gclab.analysis.Analysis;
import gclab.analysis.AnalysisOptions;
import gclab.analysis.gate.Condition;
import gclab.analysis.window.TimeWindow;
import gclab.analysis.window.internal.ChosenRun;
import gclab.app.Cache;
import gclab.app.OpenLog;
import gclab.parser.BadInputException;
import gclab.parser.LogInput;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.report.Reports;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import gclab.simulator.Simulator;
import gclab.simulator.WhatIf;
import gclab.simulator.tune.Progress;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import gclab.simulator.tune.Tuning;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A question whose values have been checked, so that a mistake waits for no reading or queue. */
public final class ValidatedRequest {
  private static final int MOST_TO_LEARN_FROM = 16;

  /** What the cache counts for a fit, which holds on to its runs, and for a scenario. */
  private static final long BYTES_PER_FITTED_PAUSE = 384;

  private static final long BYTES_PER_SIMULATED_PAUSE = 64;
  private static final long LEAST_BYTES = 256 * Units.KB;

  /** {@code run} is its number within the window. */
  record FitKey(List<LogInput> inputs, Values window, int run, String currentFlags)
      implements Cache.Key<Answer<Model>> {}

  private record ScenarioKey(List<LogInput> inputs, Values question)
      implements Cache.Key<Scenario> {}

  interface Work {
    QuestionResult on(List<OpenLog> logs, Cache cache, Progress progress);
  }

  private final Kind kind;
  private final Values values;
  private final TimeWindow window;
  private final Work work;

  /** Throws {@link BadInputException} for a value that is wrong whatever the log says. */
  public ValidatedRequest(Kind kind, Values values) {
    this.kind = kind;
    this.values = values;
    if (values.filled(Field.LEARN_FROM).size() > MOST_TO_LEARN_FROM) {
      throw new BadInputException(
          "gclab learns from "
              + MOST_TO_LEARN_FROM
              + " other logs at most. Keep those whose flags differ most.");
    }
    window = TimeWindow.parse(values.text(Field.FROM), values.text(Field.TO));
    work =
        switch (kind) {
          case REPORT -> report();
          case WHATIF -> whatIf();
          case TUNE -> tune();
          case COMPARE -> CompareQuestion.of(values, window);
        };
  }

  /** Takes the log in question, then the later one of a comparison or those to learn from. */
  public QuestionResult answer(List<OpenLog> logs, Cache cache, Progress progress) {
    QuestionResult result = work.on(logs, cache, progress);
    return new QuestionResult(
        RequestEcho.addTo(result.report(), kind, values, logs),
        result.conditions(),
        result.scenarios());
  }

  private Work report() {
    List<Condition> conditions =
        values.filled(Field.FAIL_IF).stream().map(Condition::parse).toList();
    var options =
        new AnalysisOptions(values.find(Field.CURRENT_FLAGS), TuneFields.maxPause(values));
    return (logs, cache, progress) -> {
      OpenLog all = logs.get(0).within(window);
      OpenLog log = all.only(values.text(Field.RUN));
      Analysis analysis = all.analysis(values.text(Field.RUN), options);
      return QuestionResult.of(
          log.report(analysis), conditions.stream().map(each -> each.evaluate(analysis)).toList());
    };
  }

  private Work whatIf() {
    List<String> flags = values.has(Field.FLAGS) ? values.all(Field.FLAGS) : List.of("");
    double load = values.factor(Field.LOAD);
    Model.checkLoad(load);
    boolean headroom = values.isOn(Field.HEADROOM);
    Optional<Duration> maxPause = TuneFields.maxPause(values);
    // At the logged load the log itself shows today's flags. At any other they must be predicted.
    boolean addsToday = (headroom || load != 1) && flags.stream().noneMatch(String::isBlank);
    List<String> lines = addsToday ? Stream.concat(flags.stream(), Stream.of("")).toList() : flags;
    return (logs, cache, progress) -> {
      OpenLog log = logs.get(0).within(window);
      ChosenRun one = log.run(values.text(Field.RUN));
      Run run = one.run();
      Answer<Model> model =
          fit(run, one.number(), values.textOrEmpty(Field.CURRENT_FLAGS), logs, cache);
      Function<String, ScenarioKey> key =
          line -> new ScenarioKey(inputsOf(logs), values.with(Field.FLAGS, List.of(line)));
      Map<String, Scenario> known = new HashMap<>();
      lines.forEach(line -> cache.get(key.apply(line)).ifPresent(old -> known.put(line, old)));
      List<String> untried = lines.stream().filter(line -> !known.containsKey(line)).toList();
      WhatIf tried = WhatIf.of(run, model, untried, load);
      if (headroom) {
        progress.report("Raising the load", 0.5);
        tried = tried.withHeadroom(model, maxPause);
      }
      for (int i = 0; i < untried.size(); i++) {
        Scenario scenario = tried.scenarios().get(i);
        long pauses =
            scenario.prediction().value().map(each -> each.figures().pauseCount()).orElse(0);
        known.put(untried.get(i), scenario);
        cache.put(
            key.apply(untried.get(i)), scenario, LEAST_BYTES + BYTES_PER_SIMULATED_PAUSE * pauses);
      }
      List<Scenario> all = flags.stream().map(known::get).toList();
      var whatIf = new WhatIf(run, tried.logged(), load, tried.fit(), all);
      return new QuestionResult(
          Reports.whatIf(
              whatIf,
              Optional.ofNullable(addsToday ? known.get("") : null),
              maxPause,
              log.origin().choosing(one)),
          List.of(),
          all);
    };
  }

  /** Tunes the run that is named alone or, given none, the longest with all others in mind. */
  private Work tune() {
    TuneRequest request = TuneFields.request(values);
    String named = values.text(Field.RUN);
    return (logs, cache, progress) -> {
      OpenLog log = logs.get(0).within(window);
      ChosenRun one = log.run(named);
      List<Run> runs = log.log().runs();
      Tuning tuning =
          Tuner.tune(
              one.run(),
              named == null ? runs : List.of(),
              log.log().input(),
              request,
              progress,
              (run, flags) ->
                  run.equals(one.run())
                      ? fit(run, one.number(), flags, logs, cache)
                      : fit(run, runs.indexOf(run) + 1, flags, logs.subList(0, 1), cache));
      return QuestionResult.of(Reports.tune(tuning, log.origin().choosing(one)), List.of());
    };
  }

  /** Fits a run of the first log. It also learns from the longest run of each other log, whole. */
  private Answer<Model> fit(Run run, int number, String flags, List<OpenLog> logs, Cache cache) {
    var key = new FitKey(inputsOf(logs), values.only(List.of(Field.FROM, Field.TO)), number, flags);
    List<Run> others = logs.stream().skip(1).map(log -> log.run(null).run()).toList();
    long pauses =
        run.pauses().size() + others.stream().mapToLong(other -> other.pauses().size()).sum();
    long bytes = LEAST_BYTES + BYTES_PER_FITTED_PAUSE * pauses;
    return cache.get(key).orElseGet(() -> cache.put(key, Simulator.fit(run, flags, others), bytes));
  }

  private static List<LogInput> inputsOf(List<OpenLog> logs) {
    return logs.stream().flatMap(log -> log.inputs().stream()).toList();
  }
}
