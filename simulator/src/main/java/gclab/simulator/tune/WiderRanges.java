package gclab.simulator.tune;

import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;

/**
 * Widens the ranges of flags that a search chose. They lie further from the logged flags than most
 * scenarios do, and real reruns miss the simulator's own ranges on both sides.
 */
final class WiderRanges {
  private static final double FACTOR = 1.3;

  private WiderRanges() {}

  static Prediction of(Prediction prediction) {
    Ranges plain = prediction.range();
    var wide =
        new Ranges(
            ofPauses(plain.totalNanos()),
            ofPauses(plain.p99Nanos()),
            plain.throughput().map(WiderRanges::ofThroughput));
    return new Prediction(
        prediction.settings(),
        prediction.figures(),
        wide,
        prediction.explanation(),
        prediction.ignoredFlags(),
        prediction.notes(),
        prediction.run());
  }

  private static Range ofPauses(Range nanos) {
    return new Range(nanos.low() / FACTOR, nanos.high() * FACTOR);
  }

  private static Range ofThroughput(Range share) {
    return new Range(
        share.low() / (share.low() + (1 - share.low()) * FACTOR),
        share.high() / (share.high() + (1 - share.high()) / FACTOR));
  }
}
