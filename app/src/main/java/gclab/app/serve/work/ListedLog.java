package gclab.app.serve.work;

import gclab.app.serve.store.StoredLog;
import java.util.Optional;

/**
 * A stored log as the list shows it.
 *
 * @param summary empty while it is being rebuilt
 */
public record ListedLog(StoredLog log, Optional<Summary> summary) {}
