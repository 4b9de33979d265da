package gclab.simulator.workload;

import static gclab.simulator.settings.Config.MB;

import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.simulator.settings.Config;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds large arrays in the log of a collector that does not report them. Small objects fill eden
 * to the brim, so a collection that starts with room to spare was set off by an array that did not
 * fit. Each byte is as likely as any other to be the one that overflows, so the share of such
 * collections is the share of bytes in such arrays.
 */
final class Shortfalls {
  private static final double LEAST_MB = 0.25;

  /**
   * The share of arrays above half a MB that leave that much room. A thread's last allocation
   * buffer hides the rest.
   */
  private static final double SHOWING = 0.58;

  private static final double MOST_SHORT = 0.85;

  private static final int FEWEST = 3;
  private static final int REACH = 15;

  private Shortfalls() {}

  /** The same intervals, with the large arrays in them. */
  static List<Interval> withLargeArrays(List<Interval> intervals, Config config) {
    var shortSoFar = new int[intervals.size() + 1];
    var knownSoFar = new int[intervals.size() + 1];
    for (int i = 1; i < intervals.size(); i++) {
      double roomMb = roomMb(intervals.get(i - 1).pause(), intervals.get(i).pause(), config);
      knownSoFar[i + 1] = knownSoFar[i] + (Double.isNaN(roomMb) ? 0 : 1);
      shortSoFar[i + 1] = shortSoFar[i] + (roomMb > LEAST_MB ? 1 : 0);
    }
    int all = shortSoFar[intervals.size()];
    // When every collection falls short, it is eden's size that was misjudged.
    if (all < FEWEST || all > MOST_SHORT * knownSoFar[intervals.size()]) {
      return intervals;
    }
    double share = Math.min(0.95, all / SHOWING / knownSoFar[intervals.size()]);
    double usualMb =
        Samples.median(
            intervals.stream()
                .mapToDouble(interval -> interval.survivorMb() + interval.promotedMb() / 2)
                .toArray(),
            0);
    var enriched = new ArrayList<Interval>();
    for (int i = 0; i < intervals.size(); i++) {
      int from = Math.max(0, i - REACH);
      int to = Math.min(intervals.size(), i + REACH + 1);
      double local =
          (shortSoFar[to] - shortSoFar[from] + REACH * SHOWING * share)
              / (knownSoFar[to] - knownSoFar[from] + REACH)
              / SHOWING;
      Interval interval = intervals.get(i);
      boolean begun = shortSoFar[Math.min(intervals.size(), i + 1 + (int) (0.5 / share))] > 0;

      enriched.add(
          begun
              ? interval.withLarge(
                  Math.min(0.95, local) * interval.edenMb(), survivorShare(share) * usualMb)
              : interval);
    }
    return enriched;
  }

  /** Large arrays live longer than the usual byte, so they make up more of the survivors. */
  static double survivorShare(double allocatedShare) {
    return 1 - Math.pow(1 - allocatedShare, 5);
  }

  /** What was left of eden when it was collected; NaN if the log does not tell. */
  private static double roomMb(Pause previous, Pause pause, Config config) {
    if (pause.kind() != PauseKind.YOUNG || pause.cause().type() != Cause.Type.ALLOCATION) {
      return Double.NaN;
    }
    var eden = pause.space(Space.EDEN).orElse(null);
    var earlier = previous.space(eden == null ? Space.YOUNG : Space.EDEN).orElse(null);
    if (earlier == null || earlier.capacityBytes().isEmpty()) {
      return Double.NaN;
    } else if (eden != null) {
      return (earlier.capacityBytes().getAsLong() - eden.beforeBytes()) / MB;
    } else if (config.collector() == Collector.PARALLEL) {
      return Double.NaN;
    }
    double capacityMb = earlier.capacityBytes().getAsLong() / MB;
    double ratio = config.number("SurvivorRatio");
    return pause
        .space(Space.YOUNG)
        .map(
            young ->
                capacityMb * ratio / (ratio + 1)
                    - (young.beforeBytes() - earlier.afterBytes()) / MB)
        .orElse(Double.NaN);
  }
}
