package gclab.simulator;

import gclab.parser.BadInputException;
import gclab.simulator.internal.Setup;

/**
 * A workload and its pause costs, fitted to one log. It is immutable and safe for many threads, and
 * the same question always gets the same answer.
 *
 * <p>{@code flags} are appended to the logged JVM's, the last winning. They may hold {@code jdk=N}
 * and {@code cpus=N}. Naming another collector drops the old collector's flags and keeps the heap
 * size. A typed flag that the JDK would reject throws {@link gclab.parser.BadInputException}.
 * {@code load} multiplies the bytes allocated in the same time.
 */
public interface Model {
  double MOST_LOAD = 100;

  /** Whether a question's flags add to the logged JVM's, or are all the heap and GC flags. */
  enum Base {
    LOGGED_FLAGS,
    NO_FLAGS
  }

  static boolean isLoad(double load) {
    return load >= 0.01 && load <= MOST_LOAD;
  }

  /** Throws {@link BadInputException} for a load that is not a factor from 0.01 to 100. */
  static void checkLoad(double load) {
    if (!isLoad(load)) {
      throw new BadInputException(
          "A load of "
              + load
              + " is out of range. Give a factor from 0.01 to 100, such as 1.5 for half as much traffic again.");
    }
  }

  /** The logged JVM's settings, as stated or inferred. */
  Settings settings();

  Fit fit();

  /** The most that may be alive at once under this load, over that under the logged one. */
  double liveGrowth(double load);

  /** Replays every workload that explains the log. A collector without a model is declined. */
  @SuppressWarnings("exports")
  Answer<Prediction> predict(Setup setup);

  /** One replay of the likeliest workload: cheap enough to search with. */
  @SuppressWarnings("exports")
  Answer<Figures> estimate(Setup setup);

  /** One replay of the workload that keeps the most alive. */
  @SuppressWarnings("exports")
  Answer<Figures> estimatePessimistic(Setup setup);

  /** Whether the heap may be too small for the peak that the log allows. Needs no replay. */
  @SuppressWarnings("exports")
  boolean mayRunOut(Setup setup);

  // The same questions, with flags as people type them.

  default Answer<Prediction> predict(String flags, double load) {
    return predict(Base.LOGGED_FLAGS, flags, load);
  }

  default Answer<Prediction> predict(Base base, String flags, double load) {
    return predict(Setup.pasted(base, flags, load, settings().jdk()));
  }

  default Answer<Figures> estimate(Base base, String flags, double load) {
    return estimate(Setup.pasted(base, flags, load, settings().jdk()));
  }

  /**
   * A model of only so much of the work as about {@code collections} logged collections did, taken
   * around the peak of the live set; this model if the log is no longer. Its counts and totals
   * compare only with each other, so estimate the current flags ({@code ""}) on it too.
   */
  Model shortened(int collections);
}
