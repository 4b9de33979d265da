package gclab.simulator.collector;

import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.workload.ReplaySchedule;

/**
 * What an experiment came to, without the cost of keeping its events.
 *
 * @param schedule the experiment's, thinned to about {@code steps}
 * @param finished false if it was given up
 */
public record Replay(
    Experiment experiment,
    ReplaySchedule schedule,
    double steps,
    ReplaySums sums,
    boolean finished) {
  /** How much of a long log may be played, for the sake of rare events. */
  public enum Effort {
    GLANCE(1),
    SEARCH(4),
    FIT(16),
    ALL(Double.POSITIVE_INFINITY);

    private final double steps;

    Effort(double glances) {
      steps = glances * Constants.of("sample.glance");
    }
  }

  /** Playing more is worth it only by a margin, since what is rare comes irregularly. */
  private static final double MARGIN = 1.5;

  /** One or two rare events say too little of their rate to play far more at once. */
  private static final double MOST_GROWTH = 6;

  /** Thins a long schedule as far as the rare events in it allow. */
  public static Replay of(Experiment experiment, Effort effort) {
    return of(experiment, Effort.GLANCE.steps).refined(effort);
  }

  private static Replay of(Experiment experiment, double steps) {
    ReplaySchedule schedule = experiment.schedule().thinned((long) steps);
    var sums = new ReplaySums(experiment.jvm());
    return new Replay(experiment, schedule, steps, sums, experiment.along(schedule).run(sums));
  }

  /** This replay, or a longer one if this saw too few rare events. */
  public Replay refined(Effort effort) {
    // A cycle takes far longer to play than a pause, and a stall needs no exact count to show.
    double mostSteps = sums.inCycles ? Math.min(effort.steps, Effort.SEARCH.steps) : effort.steps;
    double more = Math.min(mostSteps, Math.min(MOST_GROWTH, MARGIN * sums.shortfall()) * steps);
    return isSettled() || steps >= mostSteps ? this : of(experiment, more).refined(effort);
  }

  /** Whether playing more would change little. */
  private boolean isSettled() {
    return !finished || sums.shortage.isPresent() || sums.shortfall() <= 1;
  }

  /**
   * The application's time for the same work, over that beside Parallel. No log shows how barriers
   * and concurrent work slow it, so this is the usual program's, and only ratios mean anything.
   */
  public double slowdown() {
    Constants constants = experiment.constants();
    double barriers =
        switch (experiment.jvm().collector()) {
          case G1, CMS -> constants.get("runTime.writeBarriers");
          case ZGC, SHENANDOAH -> constants.get("runTime.loadBarriers");
          default -> 1;
        };
    double busyShare = concurrentMsPerCpu() / Math.max(1, sums.ranMs);
    return barriers * (1 + constants.get("runTime.concurrentWork") * Math.min(1, busyShare));
  }

  public double concurrentMsPerCpu() {
    return Units.millis(sums.concurrentCpuNanos) / experiment.jvm().machine().cpus();
  }
}
