package gclab.analysis.findings;

import java.util.Locale;

/** How much a finding matters, least first. */
public enum Severity {
  /** Worth knowing; a run with only these is healthy. */
  INFO,
  WARNING,
  /** The application was, or soon will be, unable to work. */
  CRITICAL;

  /** The name in JSON. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isAlarm() {
    return this != INFO;
  }
}
