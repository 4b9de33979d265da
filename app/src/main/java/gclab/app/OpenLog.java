package gclab.app;

import gclab.analysis.Analysis;
import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.fleet.Fleet;
import gclab.analysis.window.TimeWindow;
import gclab.analysis.window.internal.ChosenRun;
import gclab.analysis.window.internal.RunNames;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.LogInput;
import gclab.parser.ReadOptions;
import gclab.report.Report;
import gclab.report.Reports;
import gclab.report.model.Origin;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log that has been read, as the command line and the server both work on it. */
public record OpenLog(List<LogInput> inputs, GcLog log, Origin origin) {
  /** "gc.log.0 and 4 more", counting only those of the given files and folders that held a log. */
  public static String nameOf(List<String> given, List<String> filesRead) {
    List<String> used =
        given.stream()
            .filter(
                name ->
                    filesRead.stream()
                        .anyMatch(
                            file ->
                                file.equals(name)
                                    || file.startsWith(name.endsWith("/") ? name : name + "/")))
            .toList();
    List<String> names = used.isEmpty() ? given : used;
    return names.get(0) + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "");
  }

  public static OpenLog read(List<LogInput> inputs, ReadOptions options) {
    GcLog log = GcLogReader.read(inputs, options);
    String name = nameOf(inputs.stream().map(LogInput::name).toList(), log.input().files());
    return new OpenLog(List.copyOf(inputs), log, Origin.of(name, log.input()));
  }

  public OpenLog within(TimeWindow window) {
    return new OpenLog(
        inputs, window.apply(log), window.description().map(origin::within).orElse(origin));
  }

  /** The run with that name or number or, given none, the longest. */
  public ChosenRun run(@Nullable String which) {
    return which == null ? ChosenRun.of(log, null) : ChosenRun.named(log, which);
  }

  /** With only that run or, given none, with all. */
  public OpenLog only(@Nullable String which) {
    if (which == null) {
      return this;
    }
    ChosenRun one = run(which);
    return new OpenLog(inputs, new GcLog(List.of(one.run()), log.input()), origin.choosing(one));
  }

  /** Analyzes all runs, or one. A crash loop shows only beside its pod's other runs. */
  public Analysis analysis(@Nullable String which, AnalysisOptions options) {
    if (which == null) {
      return Analyzer.analyze(log, options);
    }
    int index = run(which).number() - 1;
    List<String> pods = RunNames.of(log.runs()).pods();
    if (Collections.frequency(pods, pods.get(index)) == 1) {
      return Analyzer.analyze(only(which).log(), options);
    }
    Fleet fleet = Fleet.of(Analyzer.analyze(log, options).runs());
    return new Analysis(log.input(), List.of(fleet.members().get(index).analysis()));
  }

  public List<RunAnalysis> analyses(String currentFlags) {
    return Analyzer.analyze(log, AnalysisOptions.DEFAULT.withCurrentFlags(currentFlags)).runs();
  }

  /** The report on an analysis of this log, with the lines behind its evidence. */
  public Report report(Analysis analysis) {
    return Reports.analysis(analysis, origin, events -> GcLogReader.excerpts(inputs, events));
  }
}
