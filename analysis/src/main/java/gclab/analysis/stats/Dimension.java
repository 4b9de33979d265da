package gclab.analysis.stats;

import gclab.parser.Units;

/** What a figure's values are in. JSON and CSV give {@code NANOS} as milliseconds. */
public enum Dimension {
  NANOS,
  SHARE,
  COUNT,
  NUMBER,
  BYTES,
  BYTES_PER_SECOND;

  public String format(double value) {
    return switch (this) {
      case NANOS -> Units.duration(value);
      case SHARE -> Units.percent(value);
      case COUNT -> Units.count(Math.round(value));
      case NUMBER -> Units.number(value);
      case BYTES -> Units.size(value);
      case BYTES_PER_SECOND -> Units.rate(value);
    };
  }
}
