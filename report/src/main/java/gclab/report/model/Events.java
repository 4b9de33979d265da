package gclab.report.model;

import gclab.parser.event.SourceRef;
import gclab.parser.event.SpaceChange;
import java.util.List;
import java.util.Optional;

/**
 * The events behind a part's time charts.
 *
 * @param total how many the run has; where that is more than the rows, each row is the longest
 *     event of its stretch of time
 */
public record Events(List<Row> rows, long total) implements Block {

  @Override
  public boolean isEmpty() {
    return rows.isEmpty();
  }

  /** One event, at {@code x} on the time axis. It {@code stops} the application or a thread. */
  public record Row(
      double x,
      String name,
      String cause,
      long durationNanos,
      boolean stops,
      Optional<SpaceChange> heap,
      SourceRef source) {}
}
