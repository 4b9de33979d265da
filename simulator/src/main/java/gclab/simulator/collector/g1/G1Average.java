package gclab.simulator.collector.g1;

import gclab.simulator.collector.DecayingAverage;

/** G1's predictor: a decaying mean plus half a deviation, which is large while samples are few. */
final class G1Average {
  private static final int ENOUGH_SAMPLES = 5;

  private final DecayingAverage average;
  double prediction;
  int count;

  G1Average(double weight) {
    average = new DecayingAverage(weight);
  }

  /** With a first guess, which counts as a sample or stands only until there is one. */
  G1Average(double guess, boolean counts) {
    this(0.3);
    prediction = guess * (1 + ENOUGH_SAMPLES / 4.0);
    if (counts) {
      add(guess);
    }
  }

  void add(double value) {
    average.add(value);
    int lacking = Math.max(0, ENOUGH_SAMPLES - ++count);
    prediction = Math.max(average.above(0.5), average.above(0) * (1 + lacking / 4.0));
  }
}
