package gclab.simulator.tune;

import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The answer to "what should I run with?".
 *
 * @param summary the answer in a sentence or two
 * @param currentFlags today's heap and GC flags, as given or inferred
 * @param fit its replay is the "before" of every prediction; declined when nothing was simulated
 * @param recommendations at most three, best first
 * @param withMoreMemory what a heap above the limit would buy, where that is clearly more
 * @param notes sentences: how the heap was sized, what the log cannot show, what else to try
 */
public record Tuning(
    Run run,
    TuneRequest request,
    Outcome outcome,
    String summary,
    List<String> currentFlags,
    Figures logged,
    Answer<Fit> fit,
    List<Recommendation> recommendations,
    Optional<Recommendation> withMoreMemory,
    Optional<HeapCurve> curve,
    List<String> notes) {
  /** What kind of answer it is. */
  public enum Outcome {
    CHANGE_FLAGS,
    /** Nothing clearly wins. There are no recommendations. */
    KEEP_FLAGS,
    /** No flags meet the limits. Recommendations, if any, are the nearest that are safe. */
    OUT_OF_REACH,
    /** Flags would only put the failure off. There are no recommendations. */
    FIX_LEAK,
    /** The log could not be simulated. Recommendations, if any, come from the findings. */
    NOT_SIMULATED;

    /** The name in JSON. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Tuning {
    currentFlags = List.copyOf(currentFlags);
    recommendations = List.copyOf(recommendations);
    notes = List.copyOf(notes);
  }
}
