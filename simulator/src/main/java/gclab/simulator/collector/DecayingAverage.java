package gclab.simulator.collector;

/** HotSpot's decaying mean and deviation. */
public final class DecayingAverage {
  private final double weight;
  private double mean = Double.NaN;
  private double variance;

  /** {@code weight} is the latest value's. */
  public DecayingAverage(double weight) {
    this.weight = weight;
  }

  public void add(double value) {
    double off = Double.isNaN(mean) ? 0 : value - mean;
    // What decays for ever would end as subnormal numbers, which are slow.
    mean = value - (1 - weight) * off + 1e-100;
    variance = (1 - weight) * (variance + weight * off * off) + 1e-100;
  }

  /** The mean and so many deviations; zero before any value. */
  public double above(double deviations) {
    return Double.isNaN(mean) ? 0 : mean + deviations * Math.sqrt(variance);
  }
}
