package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.parser.BadInputException;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import gclab.simulator.Setup;

/** A model whose logged work has been raised by a factor, so that a search need not know of it. */
record LoadedModel(Model logged, double load, Fit fit) implements Model {
  /** The fit's replay becomes that of today's flags at this load, if the model can give one. */
  static Model of(Model logged, double load) {
    if (load == 1) {
      return logged;
    }
    Fit own = logged.fit();
    Prediction today =
        logged
            .predict(new Setup(Base.LOGGED_FLAGS, FlagLine.EMPTY, load))
            .value()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "At that load this log has too many pauses to simulate. Give a lower load, or a shorter window."));
    return new LoadedModel(logged, load, own.withReplay(today));
  }

  private Setup raised(Setup setup) {
    return new Setup(setup.base(), setup.flags(), Math.min(Model.MOST_LOAD, load * setup.load()));
  }

  @Override
  public Settings settings() {
    return logged.settings();
  }

  @Override
  public double liveGrowth(double more) {
    return logged.liveGrowth(load * more) / logged.liveGrowth(load);
  }

  @Override
  public Answer<Prediction> predict(Setup setup) {
    return logged.predict(raised(setup));
  }

  @Override
  public Answer<Figures> estimate(Setup setup) {
    return logged.estimate(raised(setup));
  }

  @Override
  public Answer<Figures> estimatePessimistic(Setup setup) {
    return logged.estimatePessimistic(raised(setup));
  }

  @Override
  public boolean mayRunOut(Setup setup) {
    return logged.mayRunOut(raised(setup));
  }

  @Override
  public Model shortened(int collections) {
    return new LoadedModel(logged.shortened(collections), load, fit);
  }
}
