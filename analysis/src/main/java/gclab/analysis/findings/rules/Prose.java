package gclab.analysis.findings.rules;

import gclab.parser.Units;
import java.math.BigDecimal;
import java.math.MathContext;

/** Figures as they read best in a sentence. */
final class Prose {
  private Prose() {}

  /** Two significant digits, "5.2%" or "71%", and more only to stay short of 100%. */
  static String percent(double share) {
    return Units.percent(
        share > 0.99 ? share : BigDecimal.valueOf(share).round(new MathContext(2)).doubleValue());
  }

  /** "once", "3 times". */
  static String times(long count) {
    return count == 1 ? "once" : Units.count(count, "time");
  }
}
