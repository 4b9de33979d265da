package gclab.simulator.collector.generational;

import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.beforeMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.Interval;
import gclab.simulator.workload.LargeObjects;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds large arrays in the log of a collector that does not report them. Small objects fill eden
 * to the brim, so a collection that starts with room to spare was set off by an array that did not
 * fit. Each byte is as likely as any other to be the one that overflows, so the share of such
 * collections is the share of bytes in such arrays.
 */
final class LargeArrayDetector {
  private static final double LEAST_MB = Constants.of("shortfall.leastMb");
  private static final double SHOWING = Constants.of("shortfall.showing");

  private LargeArrayDetector() {}

  /** {@code survivorRatio} is NaN where eden's size does not follow from the young generation's. */
  static void addLargeArrays(List<Interval> intervals, double survivorRatio) {
    double[] roomsMb =
        IntStream.range(1, intervals.size())
            .mapToDouble(
                i -> roomMb(intervals.get(i - 1).pause(), intervals.get(i).pause(), survivorRatio))
            .filter(Double::isFinite)
            .toArray();
    long fellShort = DoubleStream.of(roomsMb).filter(mb -> mb > LEAST_MB).count();
    // A few mean nothing; and when nearly all fall short, it is eden's size that was misjudged.
    if (fellShort >= 3 && fellShort <= 0.85 * roomsMb.length) {
      double share = Math.min(0.95, fellShort / SHOWING / roomsMb.length);
      double aliveMb =
          LargeObjects.shareOfSurvivors(share)
              * Samples.median(
                  intervals, it -> it.found().survivorMb() + it.found().promotedMb() / 2, 0);
      intervals.replaceAll(each -> each.withLargeArrays(share * each.step().edenMb(), aliveMb));
    }
  }

  /** What was left of eden when it was collected; NaN if the log does not tell. */
  private static double roomMb(Pause previous, Pause pause, double survivorRatio) {
    if (pause.kind() != PauseKind.YOUNG || pause.cause().type() != Cause.Type.ALLOCATION) {
      return Double.NaN;
    } else if (capacityMb(previous, Space.EDEN) > 0) {
      return capacityMb(previous, Space.EDEN) - beforeMb(pause, Space.EDEN);
    }
    return capacityMb(previous, Space.YOUNG) == 0
        ? Double.NaN
        : capacityMb(previous, Space.YOUNG) * survivorRatio / (survivorRatio + 1)
            - (beforeMb(pause, Space.YOUNG) - afterMb(previous, Space.YOUNG));
  }
}
