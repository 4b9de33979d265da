package gclab.app.serve.store;

import gclab.parser.LogInput;
import java.time.Instant;
import java.util.List;

/**
 * One upload.
 *
 * @param files at least one, in the order sent, under distinct names that hold no path
 */
public record StoredLog(String id, Instant uploaded, List<LogInput> files, long bytes) {
  public StoredLog {
    files = List.copyOf(files);
  }

  public String name() {
    return files.get(0).name() + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
  }
}
