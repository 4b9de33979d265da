package gclab.app.serve.work;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.window.Durations;
import gclab.analysis.window.TimeWindow;
import gclab.app.OpenLog;
import gclab.app.TuneForm;
import gclab.parser.BadInputException;
import gclab.report.Report;
import gclab.report.Reports;
import gclab.simulator.WhatIf;
import gclab.simulator.tune.Progress;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import java.util.List;
import java.util.function.Function;

/** All that decides a result. */
public record Question(Kind kind, String logId, Values values) {
  public static final int MAX_SCENARIOS = 16;

  List<String> logIds() {
    return kind == Kind.COMPARE ? List.of(logId, values.textOrEmpty(Field.AFTER)) : List.of(logId);
  }

  /**
   * Checks the values now, so that a mistake does not wait in a queue.
   *
   * @return the heavy work, which takes the logs of {@link #logIds}
   */
  Function<List<OpenLog>, Report> plan() {
    TimeWindow window = TimeWindow.parse(values.text(Field.FROM), values.text(Field.TO));
    Function<List<OpenLog>, Report> work =
        switch (kind) {
          case REPORT -> report();
          case WHATIF -> whatIf();
          case TUNE -> tune();
          case COMPARE -> compare();
        };
    return logs -> work.apply(logs.stream().map(log -> log.within(window)).toList());
  }

  private Function<List<OpenLog>, Report> report() {
    String flags = values.text(Field.CURRENT_FLAGS);
    String maxPause = values.text(Field.MAX_PAUSE);
    AnalysisOptions known =
        flags == null ? AnalysisOptions.DEFAULT : AnalysisOptions.DEFAULT.withCurrentFlags(flags);
    AnalysisOptions options =
        maxPause == null
            ? known
            : known.withPauseGoal(Durations.parse("The maximum pause", maxPause));
    return logs -> logs.get(0).report(Analyzer.analyze(logs.get(0).log(), options));
  }

  private Function<List<OpenLog>, Report> whatIf() {
    List<String> flags = values.all(Field.FLAGS);
    if (flags.size() > MAX_SCENARIOS) {
      throw new BadInputException(
          "A request may have "
              + MAX_SCENARIOS
              + " scenarios at most, not "
              + flags.size()
              + ". Ask for the rest in another.");
    } else if (flags.isEmpty() && !values.has(Field.LOAD)) {
      throw new BadInputException(
          "Give the flags to try, as in {\"flags\": [\"-Xmx4g\"]}, or a load.");
    }
    double load = values.factor(Field.LOAD);
    Integer run = values.wholeNumber(Field.RUN);
    return logs -> {
      OpenLog.OneRun one = logs.get(0).run(run);
      return Reports.whatIf(
          WhatIf.of(
              one.chosen().run(),
              values.textOrEmpty(Field.CURRENT_FLAGS),
              flags.isEmpty() ? List.of("") : flags,
              load),
          one.origin());
    };
  }

  private Function<List<OpenLog>, Report> tune() {
    TuneRequest request =
        new TuneForm(
                values.text(Field.GOAL),
                values.text(Field.CURRENT_FLAGS),
                values.text(Field.MAX_HEAP),
                values.text(Field.MEMORY_LIMIT),
                values.text(Field.MAX_PAUSE),
                values.text(Field.JDK),
                values.text(Field.CPUS),
                values.text(Field.COLLECTOR))
            .request();
    Integer run = values.wholeNumber(Field.RUN);
    return logs -> {
      OpenLog.OneRun one = logs.get(0).run(run);
      return Reports.tune(
          Tuner.tune(one.chosen().run(), one.origin().input(), request, Progress.NONE),
          one.origin());
    };
  }

  private Function<List<OpenLog>, Report> compare() {
    if (values.text(Field.AFTER) == null) {
      throw new BadInputException("Give the id of the later log as 'after'.");
    }
    Integer before = values.wholeNumber(Field.RUN);
    Integer after = values.wholeNumber(Field.AFTER_RUN);
    return logs -> OpenLog.compare(logs.get(0).run(before), logs.get(1).run(after));
  }
}
