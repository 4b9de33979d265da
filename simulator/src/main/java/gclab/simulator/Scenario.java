package gclab.simulator;

import gclab.simulator.base.ModelNote;
import java.time.Duration;
import java.util.Optional;

/**
 * One question and its answer.
 *
 * @param flags as typed
 * @param headroom empty unless it was asked for
 */
public record Scenario(
    String flags, Answer<Prediction> prediction, Optional<Answer<Headroom>> headroom) {
  public Scenario(String flags, Answer<Prediction> prediction) {
    this(flags, prediction, Optional.empty());
  }

  /**
   * With the most load that it bears, unless there is an obstacle in the log. {@code model} is the
   * one that predicted it at {@code load}.
   */
  Scenario withHeadroom(
      Answer<Model> model, double load, Optional<Duration> maxPause, Optional<ModelNote> obstacle) {
    Prediction predicted = prediction.value().orElse(null);
    Answer<Headroom> found;
    if (predicted == null) {
      found = Answer.decline(prediction.declined().orElseThrow());
    } else if (obstacle.isPresent()) {
      found = Answer.decline(obstacle.get());
    } else if (predicted.figures().throughput().isEmpty() && !predicted.figures().outOfMemory()) {
      found = Answer.decline(ModelNote.Kind.HEADROOM_NEEDS_CLOCK.with());
    } else if (model.value().orElseThrow().fit().quality() == Fit.Quality.POOR) {
      found = Answer.decline(ModelNote.Kind.REPLAY_MISSES.with());
    } else {
      found =
          Answer.of(
              new HeadroomSearch(model.value().orElseThrow(), flags, predicted, load, maxPause)
                  .find());
    }
    return new Scenario(flags, prediction, Optional.of(found));
  }
}
