package gclab.simulator.logs;

import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** One family of log syntax. Each method appends whole lines. */
interface Dialect {
  void header(StringBuilder out);

  void pause(StringBuilder out, Pause pause);

  /** Follows the pause that starts a cycle. */
  void markingBegan(StringBuilder out, long atNanos);

  /** Precedes the remark. */
  void markingEnded(StringBuilder out, long atNanos, long durationNanos);

  /** {@code sweptNanos} is the time since the cycle's last pause. */
  void cycleEnded(StringBuilder out, Cycle cycle, long sweptNanos);

  /** Nanoseconds in a unit of 10^{@code exponent} of them, as C's printf would write it. */
  static String decimal(long nanos, int exponent, int places) {
    return BigDecimal.valueOf(nanos, exponent)
        .setScale(places, RoundingMode.HALF_UP)
        .toPlainString();
  }
}
