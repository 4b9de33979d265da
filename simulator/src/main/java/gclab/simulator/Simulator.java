package gclab.simulator;

import gclab.parser.event.Run;

/** The module's entry point: fits a model to a logged run. */
public final class Simulator {
  private Simulator() {}

  /**
   * Declines a log with too few collections or no heap sizes, or of ZGC or Shenandoah.
   *
   * @param currentFlags the logged JVM's flags, with {@code jdk=N} and {@code cpus=N}; may be empty
   */
  public static Answer<Model> fit(Run run, String currentFlags) {
    return Answer.decline("This version has no collector models.");
  }
}
