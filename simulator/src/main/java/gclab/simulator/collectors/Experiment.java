package gclab.simulator.collectors;

import gclab.simulator.cost.Costs;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.Workload;

/**
 * One replay of a workload on a JVM. The same experiment always gives the same events.
 *
 * @param from the first logged interval to play
 * @param to the logged interval to stop before
 */
public record Experiment(
    Workload workload, Costs costs, Config config, Habits habits, double load, int from, int to) {
  /**
   * What the logged collector did that a model of bytes cannot foresee.
   *
   * @param goalFactor times G1's pause goal, or Parallel's cost goal, explains the logged young
   *     sizes
   * @param fragmentation the MB of CMS's free space made useless by each MB promoted
   * @param loggedCycles whether CMS's cycles start when they were logged, for no reason in the heap
   */
  public record Habits(double goalFactor, double fragmentation, boolean loggedCycles) {
    public static final Habits NONE = new Habits(1, 0, false);
  }

  public void run(Recorder recorder) {
    Simulation simulation =
        switch (config.collector()) {
          case SERIAL -> new SerialModel(this);
          case PARALLEL -> new ParallelModel(this);
          case CMS -> new CmsModel(this);
          case G1 -> new G1Model(this);
          default -> throw new IllegalArgumentException("No model of " + config.collector());
        };
    simulation.run(recorder);
  }
}
