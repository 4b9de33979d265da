package gclab.analysis.findings.rules;

import gclab.parser.Units;
import java.math.BigDecimal;
import java.math.MathContext;

/** Figures as they read best in a sentence. */
final class Prose {
  private Prose() {}

  /** Two significant digits, "5.2%" or "71%". Only the whole is 100%. */
  static String percent(double share) {
    return Units.percent(
        share >= 1
            ? share
            : Math.min(0.99, BigDecimal.valueOf(share).round(new MathContext(2)).doubleValue()));
  }

  /** "once", "3 times". */
  static String times(long count) {
    return count == 1 ? "once" : Units.count(count, "time");
  }
}
