package gclab.analysis.gate;

/** What one run has to say about a condition. */
record Reading(State state, String detail) {
  enum State {
    MET,
    NOT_MET,
    /** The run has no pauses to measure, which matters only if no other run has any. */
    EMPTY,
    UNANSWERABLE
  }

  static Reading of(boolean met, String detail) {
    return new Reading(met ? State.MET : State.NOT_MET, detail);
  }

  static Reading unanswerable(String why) {
    return new Reading(State.UNANSWERABLE, why);
  }
}
