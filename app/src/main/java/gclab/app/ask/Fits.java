package gclab.app.ask;

import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What earlier questions about one log have worked out. By default nothing is kept. */
public interface Fits {
  Fits NONE = new Fits() {};

  /**
   * All that shapes a fit, besides the log.
   *
   * @param run its number within the window
   */
  record Footing(String from, String to, int run, String currentFlags, List<String> learnFrom) {
    public static Footing of(Values values, int run, String currentFlags, boolean learns) {
      return new Footing(
          values.textOrEmpty(Field.FROM),
          values.textOrEmpty(Field.TO),
          run,
          currentFlags,
          learns ? values.filled(Field.LEARN_FROM) : List.of());
    }
  }

  /** All that shapes one scenario of a what-if. */
  record Trying(
      Footing footing, String flags, double load, boolean headroom, Optional<Duration> maxPause) {}

  default Optional<Answer<Model>> model(Footing footing) {
    return Optional.empty();
  }

  /** {@code pauses} counts those of all the runs that it was fitted to. */
  default void keep(Footing footing, Answer<Model> model, long pauses) {}

  default Optional<Scenario> scenario(Trying trying) {
    return Optional.empty();
  }

  default void keep(Trying trying, Scenario scenario) {}
}
