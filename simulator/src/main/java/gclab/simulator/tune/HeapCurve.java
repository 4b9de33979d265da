package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import java.util.List;

/**
 * What heap buys: one collector at several sizes.
 *
 * @param points simulated, by rising heap; sizes that run out of memory are left out
 * @param today the log's own figures, whatever its collector
 */
public record HeapCurve(Collector collector, List<Point> points, Point today) {
  /**
   * One heap size with its flags.
   *
   * @param safe whether it passes the tests that a recommendation must
   */
  public record Point(long heapBytes, FlagLine flags, Figures figures, boolean safe) {}

  public HeapCurve {
    points = List.copyOf(points);
  }
}
