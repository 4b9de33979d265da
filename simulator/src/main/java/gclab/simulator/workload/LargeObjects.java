package gclab.simulator.workload;

import static gclab.simulator.workload.Samples.clamp;

import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.simulator.settings.Config;
import java.util.List;

/**
 * The arrays that are large enough to be humongous under G1.
 *
 * @param smallestMb the size from which they were counted
 * @param keptShare of their bytes; the rest are buffers that die as soon as they are outgrown
 * @param lifetimeMb the kept ones' mean age at death
 * @param eagerShare of the dead ones, the share that any young pause of G1 frees
 * @param survivorShare their likely share of survivors that the log could not tell from small
 *     objects
 */
public record LargeObjects(
    double smallestMb,
    double keptShare,
    double lifetimeMb,
    double eagerShare,
    double survivorShare) {
  /** Humongous regions over the bytes in them. */
  public static final double PADDING = 1.45;

  /** Their bytes are taken to spread evenly over so many doublings of size. */
  private static final double DOUBLINGS = 3.5;

  private static final double USUALLY_KEPT = 0.4;

  /** The share of their bytes in arrays of at least this size. */
  public double shareAbove(double sizeMb) {
    return clamp(1 - Math.log(sizeMb / smallestMb) / Math.log(2) / DOUBLINGS, 0, 1);
  }

  static LargeObjects of(List<Interval> intervals, Config config) {
    double allocatedMb = 0;
    double largeMb = 0;
    double eagerMb = 0;
    for (Interval interval : intervals) {
      allocatedMb += interval.allocatedMb();
      largeMb += interval.largeMb();
      if (interval.pause().kind() != PauseKind.FULL) {
        eagerMb +=
            interval
                .pause()
                .space(Space.HUMONGOUS)
                .map(space -> space.freedBytes() / Config.MB / PADDING)
                .orElse(interval.largeMb());
      }
    }
    double[] alive =
        intervals.stream().skip(intervals.size() / 4).mapToDouble(Interval::largeAliveMb).toArray();
    double keptMb = alive.length == 0 ? 0 : alive[alive.length - 1];
    double eagerShare =
        config.regionMb() > 0 && largeMb - keptMb > 1e-3
            ? clamp(eagerMb / (largeMb - keptMb), 0, 1)
            : 1;
    // Little's law: what is alive is the rate of allocation times the mean lifetime.
    double aliveMb = Samples.quantile(alive, eagerShare > 0.5 ? 0.5 : 0.05, 0);
    double keptShare = largeMb > 0 ? clamp(2 * aliveMb / largeMb, USUALLY_KEPT, 1) : 1;
    double lifetimeMb =
        largeMb > 0 ? clamp(aliveMb * allocatedMb / (keptShare * largeMb), 1, 10 * allocatedMb) : 1;
    return new LargeObjects(
        Math.max(1, config.regionMb()) / 2,
        keptShare,
        lifetimeMb,
        eagerShare,
        config.regionMb() > 0 ? 0 : Shortfalls.survivorShare(largeMb / allocatedMb));
  }
}
