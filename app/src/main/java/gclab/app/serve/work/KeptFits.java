package gclab.app.serve.work;

import gclab.app.ask.Field;
import gclab.app.ask.Fits;
import gclab.app.ask.Fits.Footing;
import gclab.app.ask.Fits.Trying;
import gclab.app.ask.Values;
import gclab.parser.Units;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import java.util.Optional;

/** The latest fits and scenarios of all logs, so that a further scenario costs only its replay. */
final class KeptFits {
  /** With the run itself, which a model holds on to after its log has been closed. */
  private static final long BYTES_PER_FITTED_PAUSE = 384;

  private static final long BYTES_PER_SIMULATED_PAUSE = 64;
  private static final long LEAST_BYTES = 256 * Units.KB;

  private record Key<T>(String logId, T question) {}

  private final Recent<Key<Footing>, Answer<Model>> models;
  private final Recent<Key<Trying>, Scenario> scenarios;

  KeptFits(long maxBytes) {
    models = new Recent<>(maxBytes / 2);
    scenarios = new Recent<>(maxBytes / 2);
  }

  Fits of(String logId) {
    return new Fits() {
      @Override
      public Optional<Answer<Model>> model(Footing footing) {
        return models.get(new Key<>(logId, footing));
      }

      @Override
      public void keep(Footing footing, Answer<Model> model, long pauses) {
        models.put(new Key<>(logId, footing), model, LEAST_BYTES + BYTES_PER_FITTED_PAUSE * pauses);
      }

      @Override
      public Optional<Scenario> scenario(Trying trying) {
        return scenarios.get(new Key<>(logId, trying));
      }

      @Override
      public void keep(Trying trying, Scenario scenario) {
        long pauses =
            scenario.prediction().value().map(each -> each.figures().pauseCount()).orElse(0);
        scenarios.put(
            new Key<>(logId, trying), scenario, LEAST_BYTES + BYTES_PER_SIMULATED_PAUSE * pauses);
      }
    };
  }

  /** Whether some run of the log has been fitted as these values ask. */
  boolean isFitted(String logId, Values values) {
    String flags = values.textOrEmpty(Field.CURRENT_FLAGS);
    return models.hasAny(
        key -> key.equals(new Key<>(logId, Footing.of(values, key.question().run(), flags, true))));
  }

  /** Drops all that came from the log, also where it was only learned from. */
  void forget(String logId) {
    models.removeIf(key -> restsOn(logId, key, key.question()));
    scenarios.removeIf(key -> restsOn(logId, key, key.question().footing()));
  }

  private static boolean restsOn(String logId, Key<?> key, Footing footing) {
    return key.logId().equals(logId) || footing.learnFrom().contains(logId);
  }
}
