package gclab.analysis;

import gclab.parser.InputSummary;
import java.util.List;

/**
 * The result of {@link Analyzer}.
 *
 * @param runs in the log's order
 */
public record Analysis(InputSummary input, List<RunAnalysis> runs) {
  public Analysis {
    runs = List.copyOf(runs);
  }
}
