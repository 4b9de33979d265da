package gclab.report;

import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.analysis.Analysis;
import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.compare.Comparison;
import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Evidence;
import gclab.analysis.findings.Figure;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.findings.Unchecked;
import gclab.analysis.findings.Verdict;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagReview;
import gclab.analysis.stats.Statistics;
import gclab.parser.InputSummary;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.LogLine;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.PauseDraft;
import gclab.parser.event.internal.PauseList;
import gclab.report.model.Origin;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;
import gclab.simulator.Scenario;
import gclab.simulator.Settings;
import gclab.simulator.WhatIf;
import gclab.simulator.base.ModelNote;
import gclab.simulator.fit.Agreement;
import gclab.simulator.internal.Doubts;
import gclab.simulator.internal.Playback;
import gclab.simulator.tune.Amendment;
import gclab.simulator.tune.Caveat;
import gclab.simulator.tune.Effect;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.HeapCurve;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Results whose every figure is known beforehand. */
final class Examples {
  static final OffsetDateTime START = OffsetDateTime.parse("2026-03-04T14:00:00+01:00");
  static final InputSummary INPUT =
      new InputSummary(List.of("gc.log"), 600, 7, 3, 0, List.of(), List.of(), List.of());
  static final Origin ORIGIN = Origin.of("gc.log", INPUT);
  static final String FULL_LINE =
      "[200.000s][info][gc] GC(199) Pause Full (System.gc()) 300M->100M(512M) 900.000ms";

  private Examples() {}

  static Jvm.Builder g1() {
    return Jvm.builder(Jvm.Format.UNIFIED, 17)
        .collector(Collector.G1)
        .jdk(17)
        .maxHeapBytes(512 * MB);
  }

  /** One young pause of 10 ms each second from 14:00:01, but a full one of 900 ms at 14:03:20. */
  static Run run(int pauses, Jvm jvm, String file, String fullCause) {
    var list = PauseList.builder();
    var draft = new PauseDraft();
    Cause evacuation = Cause.of("G1 Evacuation Pause");
    for (int second = 1; second <= pauses; second++) {
      boolean full = second == 200;
      list.add(
          draft
              .clear()
              .source(new SourceRef(file, second, second))
              .startNanos(second * SECOND)
              .durationNanos((full ? 900 : 10) * MILLISECOND)
              .kind(full ? PauseKind.FULL : PauseKind.YOUNG)
              .cause(full ? Cause.of(fullCause) : evacuation)
              .space(Space.HEAP, 300 * MB, 100 * MB, 512 * MB));
    }
    var timeline =
        new Timeline(
            Timeline.Clock.UPTIME,
            List.of(new Span(0, (pauses + 1) * SECOND)),
            List.of(new Timeline.Anchor(0, START)));
    return new Run(
        jvm,
        timeline,
        List.of(file),
        list.build(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  static Run run(int pauses) {
    return run(pauses, g1().build(), "gc.log", "System.gc()");
  }

  /** A run with one finding, about its full collection. */
  static RunAnalysis diagnosed(Run run, String title, String flag) {
    Pause full = run.pauses().get(199);
    var evidence =
        new Evidence(
            "One call stopped the application.",
            List.of(new Figure("Longest", 900e6, Figure.Unit.NANOS)),
            Optional.of(new Span(full.startNanos(), full.endNanos())),
            List.of(full));
    var finding =
        new Finding(
            FindingId.EXPLICIT_GC,
            Severity.WARNING,
            title,
            OptionalLong.of(full.durationNanos()),
            evidence,
            "Code asked for it.",
            new Remedy(
                "Make it concurrent.", Remedy.Kind.SETTING, List.of(), List.of(flag), List.of()),
            List.of());
    var unchecked =
        new Unchecked(FindingId.SAFEPOINT_STALL, "Safepoints are not logged.", "-Xlog:safepoint");
    return new RunAnalysis(
        run,
        Statistics.of(run),
        new Diagnosis(
            new Verdict(Verdict.Status.WARNING, title + "."),
            List.of(finding),
            List.of(unchecked),
            Set.of(),
            Optional.empty()));
  }

  static RunAnalysis diagnosed(int pauses) {
    return diagnosed(
        run(pauses), "An explicit collection took 900 ms", "-XX:+ExplicitGCInvokesConcurrent");
  }

  static Report analysis(RunAnalysis... runs) {
    return Reports.analysis(
        new Analysis(INPUT, List.of(runs)),
        ORIGIN,
        events -> Map.of(new SourceRef("gc.log", 200, 200), List.of(new LogLine(200, FULL_LINE))));
  }

  /** The same text as a file's name, a cause, a flag, a title, a log line and an unread line. */
  static Report everywhere(String text) {
    Run run = run(300, g1().version(text).label(text).build(), text, text);
    var line = new InputSummary.UnreadLine(new SourceRef(text, 5, 5), text);
    var input =
        new InputSummary(
            List.of(text),
            300,
            0,
            0,
            1,
            List.of(line),
            List.of(new InputSummary.FileProblem(text, text)),
            List.of());
    return Reports.analysis(
        new Analysis(input, List.of(diagnosed(run, text, text))),
        Origin.of(text, input),
        events -> Map.of(events.iterator().next(), List.of(new LogLine(1, text))));
  }

  /** A prediction of the given run, with ranges of a fifth either way. */
  static Prediction prediction(Run run, boolean outOfMemory) {
    Figures real = Figures.of(run);
    var figures =
        new Figures(
            real.pauses(),
            real.collections(),
            real.throughput(),
            outOfMemory,
            real.delay(),
            real.concurrent(),
            real.gcCores(),
            real.elapsedSeconds(),
            0,
            0);
    LongFunction<Range> around = nanos -> new Range(0.8 * (double) nanos, 1.2 * (double) nanos);
    var settings =
        new Settings(
            Collector.G1,
            17,
            List.of("-XX:+UseG1GC", "-Xmx1g"),
            2,
            2,
            1024 * MB,
            1024 * MB,
            600 * MB,
            OptionalLong.empty());
    var ranges =
        new Ranges(
            around.apply(figures.totalNanos()),
            around.apply(figures.p99Nanos()),
            Optional.of(new Range(0.98, 0.995)),
            around.apply(real.busyNanos()),
            Optional.of(new Range(250, 350)),
            new Doubts(Map.of()));
    Supplier<Run> events = () -> run;
    return new Prediction(
        settings,
        figures,
        ranges,
        false,
        "Eden is larger.",
        List.of("-XX:+UseNUMA"),
        List.of(),
        new Playback(events, events));
  }

  static Answer<Fit> fit() {
    var exact =
        new Agreement(
            Stream.of(Agreement.Measure.values())
                .map(measure -> new Agreement.Gap(measure, 1, 1, 0))
                .toList());
    return Answer.of(
        new Fit(
            prediction(run(300), false),
            Fit.Quality.GOOD,
            0.3,
            exact,
            List.of(ModelNote.Kind.GUESSED_CPUS.with(2)),
            List.of()));
  }

  /**
   * Three scenarios: 100 pauses of 10 ms, one that runs out of memory, and one that is declined.
   */
  static Report whatIf() {
    Run run = run(300);
    List<Scenario> scenarios =
        List.of(
            new Scenario("-Xmx1g", Answer.of(prediction(run(100), false))),
            new Scenario("-Xmx64m", Answer.of(prediction(run(20), true))),
            new Scenario("-XX:+UseZGC", Answer.decline("ZGC is not modelled.")));
    return Reports.whatIf(new WhatIf(run, Figures.of(run), 1, fit(), scenarios), ORIGIN);
  }

  static Report tune() {
    Figures logged = Figures.of(run(300));
    FlagLine was = FlagLine.parse("-Xmx512m");
    FlagLine larger = FlagLine.parse("-Xmx1g");
    var advice =
        new Recommendation(
            FlagLine.parse("-XX:+UseG1GC -Xmx1g"),
            1024 * MB,
            Optional.empty(),
            was,
            List.of(new Amendment(was, larger, Amendment.Plain.HEAP)),
            Answer.of(prediction(run(100), false)),
            Optional.empty(),
            List.of(
                new Effect(
                    Effect.Figure.TIME_PAUSED,
                    (double) logged.totalNanos(),
                    (double) Figures.of(run(100)).totalNanos())),
            List.of(Caveat.MORE_MEMORY),
            Optional.empty(),
            Optional.empty());
    var today = new HeapCurve.Point(512 * MB, was, logged, true);
    var curve =
        new HeapCurve(
            Collector.G1,
            List.of(today, new HeapCurve.Point(1024 * MB, larger, Figures.of(run(100)), true)),
            today);
    RunAnalysis analysis = Analyzer.analyze(run(300), ORIGIN.input(), AnalysisOptions.DEFAULT);
    return Reports.tune(
        new Tuning(
            new Tuning.Today(
                analysis,
                logged,
                was.withJdk(17),
                512 * MB,
                100 * MB,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()),
            TuneRequest.of(Goal.THROUGHPUT),
            Tuning.Outcome.CHANGE_FLAGS,
            fit(),
            List.of(),
            List.of(advice),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.of(curve),
            List.of(),
            Optional.empty(),
            List.of()),
        ORIGIN);
  }

  static Report comparison() {
    RunAnalysis after = Analyzer.analyze(run(150), INPUT, AnalysisOptions.DEFAULT);
    return Reports.compare(
        Comparison.of(diagnosed(300), after),
        Origin.of("old.log", INPUT),
        Origin.of("new.log", INPUT));
  }

  static Report flags() {
    return Reports.flags(
        FlagReview.of(
            "-Xmx4g -XX:+UseConcMarkSweepGC -XX:+PrintGCDateStamps -Dmode=fast",
            FlagReview.Options.DEFAULT.withFromJdk(8).withJdk(21)));
  }

  static byte[] bytes(Report report, Format format, TextOptions options) {
    var out = new ByteArrayOutputStream();
    try {
      report.write(format, out, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static String text(Report report, Format format) {
    return new String(bytes(report, format, TextOptions.DEFAULT), UTF_8);
  }
}
