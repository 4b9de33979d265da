package gclab.app.cli;

/** What the process tells its caller. */
final class ExitStatus {
  static final int DONE = 0;
  static final int CONDITION_MET = 1;
  static final int BAD_INPUT = 2;
  static final int BUG = 3;

  private ExitStatus() {}
}
