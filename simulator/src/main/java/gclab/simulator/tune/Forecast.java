package gclab.simulator.tune;

import gclab.simulator.Figures;

/**
 * What one JVM's model expects of a line, beside what it expects of today's flags.
 *
 * @param load as a factor of the logged one
 * @param allowed the failures that would not be new
 */
record Forecast(double load, Figures line, Figures today, Failures allowed) {
  /** Whether the log is too short to fill the line's young generation more than once or twice. */
  boolean hardlyCollects() {
    return !line.outOfMemory() && line.pauseCount() < Math.min(3, today.pauseCount() / 2);
  }

  /**
   * The ways in which a collector falls behind.
   *
   * @param failedPauses evacuation failures and concurrent mode failures
   */
  record Failures(boolean outOfMemory, int fulls, int stalls, int failedPauses) {
    static Failures of(Figures run) {
      return new Failures(
          run.outOfMemory(),
          run.collections().full(),
          run.concurrent().stalls(),
          run.failedPauses());
    }

    Failures times(double factor) {
      return new Failures(
          outOfMemory,
          (int) (factor * fulls),
          (int) (factor * stalls),
          (int) (factor * failedPauses));
    }

    Failures atLeast(Failures other) {
      return new Failures(
          outOfMemory || other.outOfMemory,
          Math.max(fulls, other.fulls),
          Math.max(stalls, other.stalls),
          Math.max(failedPauses, other.failedPauses));
    }
  }
}
