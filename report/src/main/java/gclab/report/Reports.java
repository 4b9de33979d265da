package gclab.report;

import gclab.analysis.Analysis;
import gclab.analysis.compare.Comparison;
import gclab.report.compose.AnalysisDocument;
import gclab.report.compose.ComparisonDocument;
import gclab.report.compose.WhatIfDocument;
import gclab.report.data.AnalysisJson;
import gclab.report.data.ComparisonData;
import gclab.report.data.EventCsv;
import gclab.report.data.PredictionCsv;
import gclab.report.data.PredictionJson;
import gclab.report.model.Origin;
import gclab.simulator.WhatIf;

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
    return new Report(
        depth -> AnalysisDocument.of(analysis, origin, depth, lines::of),
        json -> AnalysisJson.write(analysis, origin, json),
        csv -> EventCsv.write(analysis, origin, csv));
  }

  public static Report whatIf(WhatIf whatIf, Origin origin) {
    return new Report(
        depth -> WhatIfDocument.of(whatIf, origin, depth),
        json -> PredictionJson.whatIf(whatIf, origin, json),
        csv -> PredictionCsv.whatIf(whatIf, csv));
  }

  public static Report compare(Comparison comparison, Origin before, Origin after) {
    return new Report(
        depth -> ComparisonDocument.of(comparison, before, after, depth),
        json -> ComparisonData.json(comparison, before, after, json),
        csv -> ComparisonData.csv(comparison, csv));
  }
}
