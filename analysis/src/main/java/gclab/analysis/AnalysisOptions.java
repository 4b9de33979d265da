package gclab.analysis;

import java.time.Duration;
import java.util.Optional;

/**
 * What the user knows that the log does not say.
 *
 * @param currentFlags the JVM's real flags as typed, with {@code jdk=N} and {@code cpus=N} allowed
 * @param pauseGoal the longest acceptable pause
 */
public record AnalysisOptions(Optional<String> currentFlags, Optional<Duration> pauseGoal) {
  public static final AnalysisOptions DEFAULT =
      new AnalysisOptions(Optional.empty(), Optional.empty());

  public AnalysisOptions withCurrentFlags(String flags) {
    return new AnalysisOptions(Optional.of(flags), pauseGoal);
  }

  public AnalysisOptions withPauseGoal(Duration goal) {
    return new AnalysisOptions(currentFlags, Optional.of(goal));
  }
}
