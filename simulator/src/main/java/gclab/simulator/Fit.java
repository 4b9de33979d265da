package gclab.simulator;

import java.util.List;

/**
 * How well the model reproduces the log that it was fitted to, and what it rests on.
 *
 * @param replay the logged work under the logged flags
 * @param countError the replay's pause count over the log's, less one
 * @param totalError likewise for total pause time
 * @param assumptions sentences: what the log does not say, and what was taken in its place. Unless
 *     the fit is good, the first says where and why the replay departs.
 * @param wouldNarrow sentences: which logging flag or run would narrow the ranges
 */
public record Fit(
    Prediction replay,
    Quality quality,
    double countError,
    double totalError,
    List<String> assumptions,
    List<String> wouldNarrow) {
  /** How close the replay is to the log. */
  public enum Quality {
    /** Within 10% of the pause count and 20% of the total. */
    GOOD,
    /** Within 25% and 50%. */
    FAIR,
    POOR
  }

  public Fit {
    assumptions = List.copyOf(assumptions);
    wouldNarrow = List.copyOf(wouldNarrow);
  }
}
