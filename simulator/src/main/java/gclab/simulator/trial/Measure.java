package gclab.simulator.trial;

import gclab.analysis.compare.Objective;
import gclab.parser.internal.Units;
import gclab.simulator.tune.Goal;

/** What trials are ranked by. Lower is better. */
public enum Measure {
  /** Wall time, in nanoseconds. */
  TIME(Objective.RUN_TIME),
  /** As {@link Objective#tailNanos}. */
  DELAY(Objective.DELAY),
  /** The user's own figure. Its unit is unknown, so any share of it matters, as of a run's time. */
  METRIC(Objective.RUN_TIME),
  /** Peak resident memory, in bytes. */
  MEMORY(Objective.MEMORY);

  private final Objective objective;

  Measure(Objective objective) {
    this.objective = objective;
  }

  public static Measure of(Goal goal, boolean hasMetric) {
    return goal == Goal.THROUGHPUT
        ? TIME
        : goal == Goal.FOOTPRINT ? MEMORY : hasMetric ? METRIC : DELAY;
  }

  /** Of a trial that did its work. */
  public double of(Trial trial) {
    return switch (this) {
      case TIME -> trial.seconds() * Units.SECOND;
      case DELAY -> trial.jvm().orElseThrow().figures().tailNanos();
      case METRIC -> trial.metric();
      case MEMORY -> trial.residentBytes();
    };
  }

  /** A judgement: the factor to hope for from a change that the model cannot fully judge. */
  public double luck() {
    return this == TIME ? 0.95 : this == MEMORY ? 0.9 : 0.75;
  }

  /** What stands for zero, which has no logarithm. No request feels a delay below this. */
  double least() {
    return this == DELAY ? 0.1 * Units.MILLISECOND : 1e-6;
  }

  /** Whether a person would care that it falls from one value to the other. */
  public boolean matters(double from, double to) {
    return objective.matters(from, to);
  }
}
