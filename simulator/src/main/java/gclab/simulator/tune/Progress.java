package gclab.simulator.tune;

/** Hears how far the tuner has come, on the thread that called it. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (stage, share) -> {};

  /**
   * Called as each stage starts.
   *
   * @param stage what starts now, such as "Searching G1"
   * @param share of all the work, from 0 to 1; it never falls
   */
  void report(String stage, double share);
}
