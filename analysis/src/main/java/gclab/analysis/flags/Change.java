package gclab.analysis.flags;

import java.util.List;

/**
 * One step from an old flag line to a new one.
 *
 * @param removed empty when flags are only added
 * @param added empty when flags are only dropped
 * @param reason whole sentences
 */
public record Change(List<String> removed, List<String> added, String reason) {
  public Change {
    removed = List.copyOf(removed);
    added = List.copyOf(added);
  }
}
