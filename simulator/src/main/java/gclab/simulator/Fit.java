package gclab.simulator;

import gclab.simulator.base.ModelNote;
import gclab.simulator.fit.Agreement;
import java.util.List;
import java.util.stream.Stream;

/**
 * How well the model reproduces the log that it was fitted to, and what it rests on.
 *
 * @param replay the logged work under the logged flags
 * @param whole that replay beside the log
 * @param withheld a second fit's replay, beside the stretches of the log that it was not given
 * @param assumed what the log does not say, and what was taken in its place. Unless the fit is
 *     good, the first says why not.
 * @param narrowing which logging flag or run would narrow the ranges
 */
public record Fit(
    Prediction replay,
    Quality quality,
    Agreement whole,
    Agreement withheld,
    List<ModelNote> assumed,
    List<ModelNote> narrowing) {
  /** How close both replays are to the log; {@code docs/whatif.md} has the limits. */
  public enum Quality {
    GOOD,
    FAIR,
    POOR
  }

  public Fit {
    assumed = List.copyOf(assumed);
    narrowing = List.copyOf(narrowing);
  }

  Fit saying(List<ModelNote> more) {
    return new Fit(
        replay,
        quality,
        whole,
        withheld,
        Stream.concat(assumed.stream(), more.stream()).toList(),
        narrowing);
  }

  public Fit withReplay(Prediction other) {
    return new Fit(other, quality, whole, withheld, assumed, narrowing);
  }

  /** The replay's pause count over the log's, less one. */
  public double countError() {
    return whole.gap(Agreement.Measure.COUNT).change();
  }

  /** Likewise for total pause time. */
  public double totalError() {
    return whole.gap(Agreement.Measure.TOTAL).change();
  }

  /** {@link #assumed} as sentences. */
  public List<String> assumptions() {
    return assumed.stream().map(ModelNote::text).toList();
  }

  /** {@link #narrowing} as sentences. */
  public List<String> wouldNarrow() {
    return narrowing.stream().map(ModelNote::text).toList();
  }
}
