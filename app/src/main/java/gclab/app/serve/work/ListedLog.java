package gclab.app.serve.work;

import gclab.app.serve.store.StoredLog;
import java.util.List;
import java.util.Optional;

/**
 * A stored log as the list shows it.
 *
 * @param summary empty while it is being rebuilt
 */
public record ListedLog(StoredLog log, Optional<Summary> summary) {
  public String name() {
    return log.name(summary.map(Summary::filesRead).orElse(List.of()));
  }
}
