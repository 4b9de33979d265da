package gclab.simulator.logs;

import gclab.parser.Units;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;

/** The pieces that JDK 8's records are made of. */
final class LegacyText {
  private LegacyText() {}

  static String stamp(long nanos) {
    return Dialect.decimal(nanos, 9, 3) + ": ";
  }

  /** Closes a record or a part of one. */
  static String took(long nanos) {
    return ", " + Dialect.decimal(nanos, 9, 7) + " secs]";
  }

  static String cause(Pause pause) {
    return pause.cause().text().isEmpty() ? "" : "(" + pause.cause().text() + ") ";
  }

  /** {@code 9120K->804K(31744K)}; unified logging writes generations the same way. */
  static String change(Pause pause, Space space) {
    SpaceChange change = pause.space(space).orElseThrow();
    return kilobytes(change.beforeBytes()) + "->" + occupancy(change);
  }

  /** {@code 804K(31744K)}. */
  static String occupancy(SpaceChange change) {
    return kilobytes(change.afterBytes())
        + "("
        + kilobytes(change.capacityBytes().orElse(change.afterBytes()))
        + ")";
  }

  static String kilobytes(long bytes) {
    return bytes / Units.KB + "K";
  }
}
