package gclab.simulator.collector.cycles;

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
    mean = value - (1 - weight) * off;
    variance = (1 - weight) * (variance + weight * off * off);
  }

  /** The mean and so many deviations; zero before any value. */
  public double above(double deviations) {
    return Double.isNaN(mean) ? 0 : mean + deviations * Math.sqrt(variance);
  }
}
