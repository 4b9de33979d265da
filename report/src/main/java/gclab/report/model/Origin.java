package gclab.report.model;

import gclab.analysis.window.ChosenRun;
import gclab.parser.InputSummary;
import java.util.Optional;

/**
 * Where a result came from.
 *
 * @param name the input as its user would call it, such as a file's name
 * @param window the time window that was applied, in words
 * @param run the one run that was used, if the result is about only one
 */
public record Origin(
    String name, InputSummary input, Optional<String> window, Optional<ChosenRun> run) {
  public static Origin of(String name, InputSummary input) {
    return new Origin(name, input, Optional.empty(), Optional.empty());
  }

  public Origin within(String description) {
    return new Origin(name, input, Optional.of(description), run);
  }

  public Origin choosing(ChosenRun chosen) {
    return new Origin(name, input, window, Optional.of(chosen));
  }

  /** "gc.log, run 2 of 3, from 90 s". */
  public String description() {
    return name
        + run.filter(chosen -> chosen.runCount() > 1)
            .map(chosen -> ", run " + chosen.number() + " of " + chosen.runCount())
            .orElse("")
        + window.map(words -> ", " + words).orElse("");
  }
}
