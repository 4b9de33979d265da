package gclab.analysis.findings.rules;

/** What a rule answers. */
sealed interface Outcome permits Draft, Outcome.Quiet, Outcome.Missing {
  Outcome CLEAR = Quiet.CLEAR;
  Outcome NOT_APPLICABLE = Quiet.NOT_APPLICABLE;

  /** There is nothing to report. */
  enum Quiet implements Outcome {
    CLEAR,
    NOT_APPLICABLE
  }

  /** The log lacks the evidence; see {@link gclab.analysis.findings.Unchecked}. */
  record Missing(String reason, String needs) implements Outcome {}
}
