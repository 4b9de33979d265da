package gclab.analysis.compare;

import gclab.analysis.stats.Metric;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * One metric before and after. A side is empty when its log does not tell.
 *
 * @param scatter how far the runs' own scatter could have set the two apart; zero if unknown
 */
public record Difference(
    Metric metric,
    OptionalDouble before,
    OptionalDouble after,
    Judgement judgement,
    double scatter) {
  /** Whether a difference exceeds the noise, and which way. */
  public enum Judgement {
    BETTER,
    WORSE,
    LOWER,
    HIGHER,
    WITHIN_NOISE,
    /** A single event, or too few for their spread to be known. */
    TOO_FEW,
    UNKNOWN;

    public String label() {
      return this == TOO_FEW
          ? "too few to judge"
          : name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** After over before, less 1: -0.25 is a quarter less. Empty when there was nothing before. */
  public OptionalDouble change() {
    return before.isPresent() && after.isPresent() && before.getAsDouble() > 0
        ? OptionalDouble.of(after.getAsDouble() / before.getAsDouble() - 1)
        : OptionalDouble.empty();
  }

  /** Whether both logs tell it, and hold enough to know the noise. */
  public boolean isJudged() {
    return judgement != Judgement.UNKNOWN && judgement != Judgement.TOO_FEW;
  }

  /** The same, but judged as noise if the two sides differ by at most {@code reach}. */
  Difference allowing(double reach) {
    boolean explained = isJudged() && Math.abs(after.orElse(0) - before.orElse(0)) <= reach;
    return new Difference(
        metric,
        before,
        after,
        explained ? Judgement.WITHIN_NOISE : judgement,
        Math.max(scatter, reach));
  }

  static Difference of(
      Metric metric, OptionalDouble before, OptionalDouble after, boolean isClear, double scatter) {
    boolean fell = after.orElse(0) < before.orElse(0);
    Judgement judgement = fell ? Judgement.LOWER : Judgement.HIGHER;
    if (before.isEmpty() || after.isEmpty()) {
      judgement = Judgement.UNKNOWN;
    } else if (!isClear) {
      judgement = Judgement.WITHIN_NOISE;
    } else if (metric.lowerIsBetter()) {
      judgement = fell ? Judgement.BETTER : Judgement.WORSE;
    }
    return new Difference(metric, before, after, judgement, scatter);
  }
}
