package gclab.simulator.base;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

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

  public static double quantile(DoubleStream values, double share, double fallback) {
    return quantile(values.toArray(), share, fallback);
  }

  public static <T> double median(List<T> items, ToDoubleFunction<T> value, double fallback) {
    return quantile(items.stream().mapToDouble(value), 0.5, fallback);
  }

  /** Zero when there are none. */
  public static <T> double max(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).max().orElse(0);
  }

  public static <T> double sum(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).sum();
  }

  /** How far two positive amounts are apart, on a log scale. */
  public static double apart(double a, double b) {
    return Math.abs(Math.log(a / b));
  }

  /** Unnormalised posterior weights, from negative log likelihoods. */
  public static double[] weights(double[] losses) {
    double least = Arrays.stream(losses).min().orElse(0);
    return Arrays.stream(losses).map(loss -> Math.exp(least - loss)).toArray();
  }

  /** The index, with a fraction, at which the running total of the weights reaches this share. */
  public static double position(double[] weights, double share) {
    double remaining = share * Arrays.stream(weights).sum();
    int index = 0;
    for (; index < weights.length - 1 && remaining >= weights[index]; index++) {
      remaining -= weights[index];
    }
    return index + Math.min(0.999, remaining / weights[index]);
  }

  public static double clamp(double value, double low, double high) {
    return Math.max(low, Math.min(high, value));
  }
}
