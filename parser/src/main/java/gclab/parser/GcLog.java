package gclab.parser;

import gclab.parser.event.Run;
import java.util.List;

/**
 * All that one reading found.
 *
 * @param runs at least one, oldest first
 */
public record GcLog(List<Run> runs, InputSummary input) {
  public GcLog {
    runs = List.copyOf(runs);
  }
}
