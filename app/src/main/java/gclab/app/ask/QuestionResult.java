package gclab.app.ask;

import gclab.analysis.gate.Condition;
import gclab.report.Report;
import gclab.simulator.Scenario;
import java.util.List;

/**
 * The answer to a question.
 *
 * @param conditions those of a pipeline, which the report also shows
 * @param scenarios those of a what-if
 */
public record QuestionResult(
    Report report, List<Condition.Result> conditions, List<Scenario> scenarios) {
  static QuestionResult of(Report report, List<Condition.Result> conditions) {
    return new QuestionResult(report.gated(conditions), conditions, List.of());
  }
}
