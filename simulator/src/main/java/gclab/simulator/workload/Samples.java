package gclab.simulator.workload;

import java.util.Arrays;

/** Small statistics over plain arrays. */
public final class Samples {
  private Samples() {}

  /** The value below which this share of them lies; {@code fallback} when there are none. */
  public static double quantile(double[] values, double share, double fallback) {
    if (values.length == 0) {
      return fallback;
    }
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double position = share * (sorted.length - 1);
    int below = (int) position;
    return sorted[below]
        + (position - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
  }

  public static double median(double[] values, double fallback) {
    return quantile(values, 0.5, fallback);
  }

  public static double clamp(double value, double low, double high) {
    return Math.max(low, Math.min(high, value));
  }
}
