package gclab.simulator.cost;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.base.Constants;

/** How fast threads work that share the CPUs with the application. */
public final class Workers {
  private static final double SERIAL_SHARE = Constants.of("threads.serialShare");
  private static final double APPLICATION_SHARE = Constants.of("cycles.applicationShare");

  private static final double OVERLAP_COST = Constants.of("cycles.overlapCost");

  private Workers() {}

  /**
   * Relative to one thread with a CPU of its own, while {@code others} do other work of the
   * collector's.
   */
  public static double speed(int workers, int others, ResolvedJvm jvm) {
    int cpus = jvm.machine().cpus();
    double cores =
        workers * Math.min(1, cpus / (workers + OVERLAP_COST * others + APPLICATION_SHARE * cpus));
    return cores > 1 ? 1 / (SERIAL_SHARE + (1 - SERIAL_SHARE) / cores) : cores;
  }

  /** With the application stopped. */
  public static double pauseSpeed(ResolvedJvm jvm) {
    return 1 / (SERIAL_SHARE + (1 - SERIAL_SHARE) / Math.min(jvm.threads(), jvm.machine().cpus()));
  }
}
