package gclab.simulator.collector.g1;

/** G1's predictor: a decaying mean plus half a deviation, which is large while samples are few. */
final class G1Average {
  private static final int ENOUGH_SAMPLES = 5;
  private static final double NEGLIGIBLE = 1e-100;

  private final double weight;
  private double mean;
  private double variance;
  private double prediction;
  private int count;

  G1Average(double weight) {
    this.weight = weight;
  }

  /** With a first guess, which counts as a sample or stands only until there is one. */
  static G1Average seeded(double guess, boolean counts) {
    var forecast = new G1Average(0.3);
    forecast.mean = guess;
    forecast.count = counts ? 1 : 0;
    forecast.update();
    return forecast;
  }

  void add(double value) {
    mean = count++ == 0 ? value : mean + weight * (value - mean);
    variance += weight * ((value - mean) * (value - mean) - variance);
    // What decays for ever would end as subnormal numbers, which are slow.
    mean = Math.abs(mean) < NEGLIGIBLE ? 0 : mean;
    variance = variance < NEGLIGIBLE ? 0 : variance;
    update();
  }

  int count() {
    return count;
  }

  double predict() {
    return prediction;
  }

  private void update() {
    double leastDeviation = count < ENOUGH_SAMPLES ? mean * (ENOUGH_SAMPLES - count) / 2 : 0;
    prediction = mean + 0.5 * Math.max(Math.sqrt(variance), leastDeviation);
  }
}
