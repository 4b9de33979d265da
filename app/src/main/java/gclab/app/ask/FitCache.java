package gclab.app.ask;

import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What earlier questions about one log have worked out. By default nothing is kept. */
public interface FitCache {
  FitCache NONE = new FitCache() {};

  /**
   * All that shapes a fit, besides the log.
   *
   * @param run its number within the window
   */
  record FitKey(String from, String to, int run, String currentFlags, List<String> learnFrom) {
    public static FitKey of(Values values, int run, String currentFlags, boolean learns) {
      return new FitKey(
          values.textOrEmpty(Field.FROM),
          values.textOrEmpty(Field.TO),
          run,
          currentFlags,
          learns ? values.filled(Field.LEARN_FROM) : List.of());
    }
  }

  /** All that shapes one scenario of a what-if. */
  record ScenarioKey(
      FitKey fitKey, String flags, double load, boolean headroom, Optional<Duration> maxPause) {}

  default Optional<Answer<Model>> model(FitKey fitKey) {
    return Optional.empty();
  }

  /** {@code pauses} counts those of all the runs that it was fitted to. */
  default void keep(FitKey fitKey, Answer<Model> model, long pauses) {}

  default Optional<Scenario> scenario(ScenarioKey scenarioKey) {
    return Optional.empty();
  }

  default void keep(ScenarioKey scenarioKey, Scenario scenario) {}
}
