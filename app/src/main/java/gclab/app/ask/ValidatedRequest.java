package gclab.app.ask;

import gclab.analysis.Analysis;
import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.compare.Comparison;
import gclab.analysis.gate.Condition;
import gclab.analysis.gate.ReleaseCondition;
import gclab.analysis.window.Durations;
import gclab.analysis.window.TimeWindow;
import gclab.app.OpenLog;
import gclab.parser.BadInputException;
import gclab.parser.event.Run;
import gclab.report.Reports;
import gclab.simulator.Answer;
import gclab.simulator.Expectation;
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

/** A question whose values have been checked, so that a mistake waits for no reading or queue. */
public final class ValidatedRequest {
  private static final int MOST_TO_LEARN_FROM = 16;

  private interface Work {
    QuestionResult on(List<OpenLog> logs, FitCache fits, Progress progress);
  }

  private final Values values;
  private final TimeWindow window;
  private final Work work;

  /** Throws {@link BadInputException} for a value that is wrong whatever the log says. */
  public ValidatedRequest(Kind kind, Values values) {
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
          case COMPARE -> compare();
        };
  }

  /**
   * Takes the log that is asked about, and then the later one of a comparison or those to learn
   * from.
   */
  public QuestionResult answer(List<OpenLog> logs, FitCache fits, Progress progress) {
    return work.on(logs, fits, progress);
  }

  private Optional<Duration> maxPause() {
    return Optional.ofNullable(values.text(Field.MAX_PAUSE))
        .map(typed -> Durations.parse("The maximum pause", typed));
  }

  private Work report() {
    List<Condition> conditions =
        values.filled(Field.FAIL_IF).stream().map(Condition::parse).toList();
    var options =
        new AnalysisOptions(Optional.ofNullable(values.text(Field.CURRENT_FLAGS)), maxPause());
    return (logs, fits, progress) -> {
      OpenLog log = logs.get(0).within(window).only(values.text(Field.RUN));
      Analysis analysis = Analyzer.analyze(log.log(), options);
      return QuestionResult.of(
          log.report(analysis), conditions.stream().map(each -> each.evaluate(analysis)).toList());
    };
  }

  private Work whatIf() {
    List<String> flags = values.has(Field.FLAGS) ? values.all(Field.FLAGS) : List.of("");
    double load = values.factor(Field.LOAD);
    Model.checkLoad(load);
    boolean headroom = values.isOn(Field.HEADROOM);
    Optional<Duration> maxPause = maxPause();
    return (logs, fits, progress) -> {
      OpenLog.OneRun one = logs.get(0).within(window).run(values.text(Field.RUN));
      Run run = one.chosen().run();
      FitCache.FitKey fitKey =
          FitCache.FitKey.of(
              values, one.chosen().number(), values.textOrEmpty(Field.CURRENT_FLAGS), true);
      Answer<Model> model = fit(run, fitKey, logs, fits);
      Function<String, FitCache.ScenarioKey> scenarioKey =
          line -> new FitCache.ScenarioKey(fitKey, line, load, headroom, maxPause);
      Map<String, Scenario> known = new HashMap<>();
      flags.forEach(
          line -> fits.scenario(scenarioKey.apply(line)).ifPresent(old -> known.put(line, old)));
      List<String> untried = flags.stream().filter(line -> !known.containsKey(line)).toList();
      WhatIf tried = WhatIf.of(run, model, untried, load);
      if (headroom) {
        progress.report("Raising the load", 0.5);
        tried = tried.withHeadroom(model, maxPause);
      }
      for (int i = 0; i < untried.size(); i++) {
        known.put(untried.get(i), tried.scenarios().get(i));
        fits.keep(scenarioKey.apply(untried.get(i)), tried.scenarios().get(i));
      }
      List<Scenario> all = flags.stream().map(known::get).toList();
      var whatIf = new WhatIf(run, tried.logged(), load, tried.fit(), all);
      return new QuestionResult(Reports.whatIf(whatIf, one.origin()), List.of(), all);
    };
  }

  /** Tunes the run that is named alone or, given none, the longest with all others in mind. */
  private Work tune() {
    TuneRequest request = TuneFields.request(values);
    String named = values.text(Field.RUN);
    return (logs, fits, progress) -> {
      OpenLog log = logs.get(0).within(window);
      OpenLog.OneRun one = log.run(named);
      List<Run> runs = log.log().runs();
      Tuning tuning =
          Tuner.tune(
              one.chosen().run(),
              named == null ? runs : List.of(),
              log.log().input(),
              request,
              progress,
              (run, flags) -> {
                boolean asked = run.equals(one.chosen().run());
                int number = asked ? one.chosen().number() : runs.indexOf(run) + 1;
                return fit(run, FitCache.FitKey.of(values, number, flags, asked), logs, fits);
              });
      return QuestionResult.of(Reports.tune(tuning, one.origin()), List.of());
    };
  }

  /** Learns from the longest run of each other log, whole: the window is the asked log's. */
  private static Answer<Model> fit(
      Run run, FitCache.FitKey fitKey, List<OpenLog> logs, FitCache fits) {
    return fits.model(fitKey)
        .orElseGet(
            () -> {
              List<Run> otherRuns =
                  logs.stream()
                      .skip(1)
                      .limit(fitKey.learnFrom().size())
                      .map(log -> log.run(null).chosen().run())
                      .toList();
              Answer<Model> model = Simulator.fit(run, fitKey.currentFlags(), otherRuns);
              long learned = otherRuns.stream().mapToLong(each -> each.pauses().size()).sum();
              fits.keep(fitKey, model, run.pauses().size() + learned);
              return model;
            });
  }

  private Work compare() {
    List<ReleaseCondition> conditions =
        values.filled(Field.FAIL_IF).stream().map(ReleaseCondition::parse).toList();
    Field earlier = values.text(Field.BEFORE_RUN) == null ? Field.RUN : Field.BEFORE_RUN;
    return (logs, fits, progress) -> {
      OpenLog before = logs.get(0).within(window).only(values.text(earlier));
      OpenLog after = logs.get(1).within(window).only(values.text(Field.AFTER_RUN));
      String beforeFlags = values.textOrEmpty(Field.CURRENT_FLAGS);
      String afterFlags = values.textOrEmpty(Field.AFTER_FLAGS);
      Comparison comparison =
          Comparison.of(before.analyses(beforeFlags), after.analyses(afterFlags));
      Answer<Expectation> expected =
          Expectation.of(
              comparison.before().run(), beforeFlags, comparison.after().run(), afterFlags);
      return QuestionResult.of(
          Reports.compare(comparison, Optional.of(expected), before.origin(), after.origin()),
          conditions.stream().map(each -> each.evaluate(comparison)).toList());
    };
  }
}
