package gclab.simulator.collectors;

/** HotSpot's decaying average, with a margin of some mean deviations. Early samples weigh more. */
final class PaddedAverage {
  private final double weight;
  private final double padding;
  private int count;
  private double mean;
  private double deviation;

  PaddedAverage(double weight, double padding) {
    this.weight = weight;
    this.padding = padding;
  }

  /** A sample of zero leaves the deviation alone. */
  void sample(double value) {
    double share = Math.max(weight, 1.0 / ++count);
    mean += share * (value - mean);
    if (value != 0) {
      deviation += share * (Math.abs(value - mean) - deviation);
    }
  }

  double mean() {
    return mean;
  }

  double padded() {
    return mean + padding * deviation;
  }
}
