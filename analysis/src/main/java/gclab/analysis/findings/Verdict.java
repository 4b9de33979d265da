package gclab.analysis.findings;

import java.util.Locale;

/** The state of a run, in a word and in one sentence. */
public record Verdict(Status status, String sentence) {
  /** The worst that was found. */
  public enum Status {
    HEALTHY,
    /** Nothing was found, but the log holds too little to call the run healthy. */
    UNKNOWN,
    WARNING,
    CRITICAL;

    /** The name in JSON. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
