package gclab.simulator.tune;

import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.Ranges;

/**
 * Widens the ranges of flags that a search chose. The best of many predictions tends to be one on
 * which the model errs in the flags' favour, which a range for flags chosen blindly leaves out.
 */
final class Optimism {
  private static final double LONGER = 1.4;
  private static final double SHORTER = 1.2;

  private Optimism() {}

  static Prediction allowedFor(Prediction prediction) {
    Ranges plain = prediction.range();
    var wide =
        new Ranges(
            ofPauses(plain.totalNanos()),
            ofPauses(plain.p99Nanos()),
            plain.throughput().map(Optimism::ofThroughput));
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
    return new Range(nanos.low() / SHORTER, nanos.high() * LONGER);
  }

  private static Range ofThroughput(Range share) {
    return new Range(
        share.low() / (share.low() + (1 - share.low()) * LONGER),
        share.high() / (share.high() + (1 - share.high()) / SHORTER));
  }
}
