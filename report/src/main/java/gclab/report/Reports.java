package gclab.report;

import gclab.analysis.Analysis;
import gclab.analysis.compare.Comparison;
import gclab.analysis.flags.FlagReview;
import gclab.analysis.fleet.Fleet;
import gclab.report.compose.AnalysisDocument;
import gclab.report.compose.AnalysisDocument.Medium;
import gclab.report.compose.ComparisonDocument;
import gclab.report.compose.FlagsDocument;
import gclab.report.compose.TuningDocument;
import gclab.report.compose.WhatIfDocument;
import gclab.report.content.Depth;
import gclab.report.data.AnalysisJson;
import gclab.report.data.ComparisonData;
import gclab.report.data.EventCsv;
import gclab.report.data.FlagsData;
import gclab.report.data.PredictionCsv;
import gclab.report.data.PredictionJson;
import gclab.report.model.Document;
import gclab.report.model.Origin;
import gclab.report.text.Secrets;
import gclab.simulator.Answer;
import gclab.simulator.Expectation;
import gclab.simulator.Scenario;
import gclab.simulator.WhatIf;
import gclab.simulator.tune.Tuning;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * This module's entry point.
 *
 * <pre>{@code
 * Reports.analysis(Analyzer.analyze(log), Origin.of("gc.log", log.input()), LogLines.NONE)
 *     .write(Format.HTML, out);
 * }</pre>
 */
public final class Reports {
  private Reports() {}

  public static Report analysis(Analysis analysis, Origin origin, LogLines lines) {
    Fleet fleet = Fleet.of(analysis.runs());
    BiFunction<Depth, Medium, Document> compose =
        (depth, medium) -> new AnalysisDocument(fleet, origin, depth, medium).compose(lines::of);
    var report =
        new Report(
            depth -> compose.apply(depth, Medium.SERVER),
            json -> AnalysisJson.write(fleet, origin, json),
            csv -> EventCsv.write(fleet, origin, csv));
    return analysis.runs().size() <= AnalysisDocument.FEW_RUNS
        ? report
        : report.withFiles(
            format ->
                compose.apply(Depth.CHARTS, format == Format.PDF ? Medium.PAPER : Medium.FILE));
  }

  public static Report whatIf(WhatIf whatIf, Origin origin) {
    return whatIf(whatIf, Optional.empty(), Optional.empty(), origin);
  }

  /**
   * The same, with today's flags beside the scenarios.
   *
   * @param today the logged flags under the same question, unless they are among its scenarios
   * @param maxPause the longest acceptable pause
   */
  public static Report whatIf(
      WhatIf whatIf, Optional<Scenario> today, Optional<Duration> maxPause, Origin origin) {
    return new Report(
        depth -> WhatIfDocument.of(whatIf, today, maxPause, origin, depth),
        json -> PredictionJson.whatIf(whatIf, today, origin, json),
        csv -> PredictionCsv.whatIf(whatIf, today, csv));
  }

  public static Report tune(Tuning tuning, Origin origin) {
    return new Report(
            depth -> TuningDocument.of(tuning, origin, depth, UnaryOperator.identity()),
            json -> PredictionJson.tune(tuning, origin, json),
            csv -> PredictionCsv.tune(tuning, csv))
        .withFiles(any -> TuningDocument.of(tuning, origin, Depth.CHARTS, Secrets::withoutPaths));
  }

  public static Report flags(FlagReview review) {
    return new Report(
        depth -> FlagsDocument.of(review, depth),
        json -> FlagsData.json(review, json),
        csv -> FlagsData.csv(review, csv));
  }

  public static Report compare(Comparison comparison, Origin before, Origin after) {
    return compare(comparison, Optional.empty(), before, after);
  }

  /** With what the earlier log predicts of the later one. */
  public static Report compare(
      Comparison comparison, Optional<Answer<Expectation>> expected, Origin before, Origin after) {
    return new Report(
        depth -> new ComparisonDocument(comparison, depth).compose(expected, before, after),
        json -> {
          ComparisonData.json(comparison, before, after, json);
          PredictionJson.expected(expected, json);
        },
        csv -> ComparisonData.csv(comparison, expected.flatMap(Answer::value), csv));
  }
}
