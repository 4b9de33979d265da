package gclab.app.serve.work;

import gclab.app.ask.Field;
import gclab.app.ask.FitCache;
import gclab.app.ask.FitCache.FitKey;
import gclab.app.ask.FitCache.ScenarioKey;
import gclab.app.ask.Values;
import gclab.parser.Units;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Scenario;
import java.util.Optional;

/** The latest fits and scenarios of all logs, so that a further scenario costs only its replay. */
final class LruFitCache {
  /** With the run itself, which a model holds on to after its log has been closed. */
  private static final long BYTES_PER_FITTED_PAUSE = 384;

  private static final long BYTES_PER_SIMULATED_PAUSE = 64;
  private static final long LEAST_BYTES = 256 * Units.KB;

  private record Key<T>(String logId, T question) {}

  private final LruCache<Key<FitKey>, Answer<Model>> models;
  private final LruCache<Key<ScenarioKey>, Scenario> scenarios;

  LruFitCache(long maxBytes) {
    models = new LruCache<>(maxBytes / 2);
    scenarios = new LruCache<>(maxBytes / 2);
  }

  FitCache of(String logId) {
    return new FitCache() {
      @Override
      public Optional<Answer<Model>> model(FitKey fitKey) {
        return models.get(new Key<>(logId, fitKey));
      }

      @Override
      public void keep(FitKey fitKey, Answer<Model> model, long pauses) {
        models.put(new Key<>(logId, fitKey), model, LEAST_BYTES + BYTES_PER_FITTED_PAUSE * pauses);
      }

      @Override
      public Optional<Scenario> scenario(ScenarioKey scenarioKey) {
        return scenarios.get(new Key<>(logId, scenarioKey));
      }

      @Override
      public void keep(ScenarioKey scenarioKey, Scenario scenario) {
        long pauses =
            scenario.prediction().value().map(each -> each.figures().pauseCount()).orElse(0);
        scenarios.put(
            new Key<>(logId, scenarioKey),
            scenario,
            LEAST_BYTES + BYTES_PER_SIMULATED_PAUSE * pauses);
      }
    };
  }

  /** Whether some run of the log has been fitted as these values ask. */
  boolean isFitted(String logId, Values values) {
    String flags = values.textOrEmpty(Field.CURRENT_FLAGS);
    return models.hasAny(
        key -> key.equals(new Key<>(logId, FitKey.of(values, key.question().run(), flags, true))));
  }

  /** Drops all that came from the log, also where it was only learned from. */
  void forget(String logId) {
    models.removeIf(key -> dependsOn(logId, key, key.question()));
    scenarios.removeIf(key -> dependsOn(logId, key, key.question().fitKey()));
  }

  private static boolean dependsOn(String logId, Key<?> key, FitKey fitKey) {
    return key.logId().equals(logId) || fitKey.learnFrom().contains(logId);
  }
}
