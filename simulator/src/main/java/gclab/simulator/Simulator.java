package gclab.simulator;

import gclab.parser.event.Run;
import gclab.simulator.model.FittedModel;

/** The module's entry point: fits a model to a logged run. */
public final class Simulator {
  private Simulator() {}

  /**
   * Declines a log with too few collections or no heap sizes, or of ZGC or Shenandoah.
   *
   * @param currentFlags the logged JVM's flags, with {@code jdk=N} and {@code cpus=N}; may be empty
   */
  public static Answer<Model> fit(Run run, String currentFlags) {
    Answer<FittedModel> fitted = FittedModel.of(run, currentFlags);
    return new Answer<>(fitted.value().map(Model.class::cast), fitted.declined());
  }
}
