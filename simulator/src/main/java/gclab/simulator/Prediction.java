package gclab.simulator;

import gclab.parser.event.Run;
import java.util.List;

/**
 * What the logged work would do under other settings.
 *
 * @param figures those of {@code run}
 * @param explanation a sentence on why it differs from the logged run
 * @param ignoredFlags valid flags that were typed, and have no effect on the model
 * @param notes sentences: flags migrated or dropped, and why the ranges are wider than usual
 * @param run the simulated run in the middle of the ensemble
 */
public record Prediction(
    Settings settings,
    Figures figures,
    Ranges range,
    String explanation,
    List<String> ignoredFlags,
    List<String> notes,
    Run run) {
  public Prediction {
    ignoredFlags = List.copyOf(ignoredFlags);
    notes = List.copyOf(notes);
  }
}
