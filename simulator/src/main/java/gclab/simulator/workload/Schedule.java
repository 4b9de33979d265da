package gclab.simulator.workload;

import gclab.parser.event.Collector;
import gclab.parser.event.Tenuring;
import gclab.simulator.settings.Config;
import java.util.Arrays;
import java.util.List;

/**
 * The logged collections and the tenuring rules they followed, unpacked once for many {@link
 * Inversion}s.
 */
final class Schedule {
  private static final double[] NO_AGES = {};

  final List<Interval> intervals;
  final boolean fromStart;
  final Collector collector;
  final boolean adaptive;
  final int maxThreshold;
  final int firstThreshold;
  final double targetShare;
  final double typicalMb;
  final double largeKeptShare;

  /** Differences in copied MB below this are rounding. */
  final double resolutionMb;

  /** The threshold that each collection applied; negative where the log does not say. */
  final int[] thresholds;

  /** The logged age table of each collection; empty where there is none. */
  final double[][] ages;

  Schedule(History history) {
    Config config = history.config();
    intervals = history.intervals();
    fromStart = history.fromStart();
    collector = config.collector();
    adaptive = collector == Collector.PARALLEL && config.isOn("UseAdaptiveSizePolicy");
    maxThreshold = config.maxTenuringThreshold();
    firstThreshold =
        adaptive
            ? Math.min(
                maxThreshold, fromStart ? (int) config.number("InitialTenuringThreshold") : 1)
            : maxThreshold;
    targetShare = config.share("TargetSurvivorRatio");
    typicalMb = history.typicalIntervalMb();
    largeKeptShare = history.large().keptShare();
    resolutionMb = Math.max(3 * config.regionMb(), typicalMb / 200);
    thresholds = new int[intervals.size()];
    ages = new double[intervals.size()][];
    Arrays.fill(thresholds, -1);
    Arrays.fill(ages, NO_AGES);
    for (int i = 0; i < thresholds.length; i++) {
      Tenuring tenuring = intervals.get(i).pause().tenuring().orElse(null);
      // G1 prints the threshold that it is about to use, the others the next one.
      int applied = collector == Collector.G1 ? i : i + 1;
      if (tenuring != null) {
        ages[i] = tenuring.ageBytes().stream().mapToDouble(bytes -> bytes / Config.MB).toArray();
        if (applied < thresholds.length) {
          thresholds[applied] = Math.min(Survivors.MAX_AGE, tenuring.threshold());
        }
      }
    }
  }
}
