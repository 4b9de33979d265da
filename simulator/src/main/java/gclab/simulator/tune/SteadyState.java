package gclab.simulator.tune;

import gclab.analysis.RunAnalysis;
import gclab.analysis.stats.Flow;
import gclab.parser.Units;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import java.util.List;

/**
 * Tells a log of real work from that of a JVM which started, idled and stopped. Only the first says
 * how little memory would do.
 */
final class SteadyState {
  private static final double LEAST_WORK_NANOS = Constants.of("tune.steadySeconds") * Units.SECOND;

  private static final double TURNOVER = Constants.of("tune.steadyTurnover");

  private SteadyState() {}

  /**
   * It had loaded its classes halfway through its collections, and allocated far more than it
   * keeps.
   */
  static boolean isShownBy(RunAnalysis analysis) {
    Run run = analysis.run();
    List<Pause> pauses = run.pauses();
    if (pauses.isEmpty()
        || (run.timeline().hasClock()
            && pauses.get(pauses.size() - 1).endNanos() - pauses.get(0).startNanos()
                < LEAST_WORK_NANOS)) {
      return false;
    }
    long[] classes =
        pauses.stream()
            .skip(pauses.size() / 2)
            .mapToLong(pause -> pause.afterBytesOr(Space.METASPACE, 0))
            .filter(bytes -> bytes > 0)
            .toArray();
    boolean loaded =
        classes.length > 0 && classes[classes.length - 1] <= Effect.NOTABLE * classes[0];
    double turnover =
        (double) analysis.statistics().allocation().map(Flow::totalBytes).orElse(0L)
            / Math.max(1, analysis.memoryNeed().liveBytes());
    // Start-up alone makes garbage of a few times what it keeps, and seldom of many times.
    return turnover > (loaded ? 2 : TURNOVER);
  }
}
