package gclab.simulator.workload;

import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LARGE;
import static gclab.simulator.workload.Cohort.PERMANENT;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Plays a workload into a young generation. Its position is on the log's clock of allocation,
 * whatever the load. Mutable.
 */
public final class Mutator {
  /** Why {@link #run} returned. */
  public enum Stop {
    EDEN_FULL,
    /** The limit outside eden, or on both together, was reached. */
    OUTSIDE_LIMIT,
    TIME_UP,
    POSITION_REACHED
  }

  /**
   * How a scenario changes what is allocated.
   *
   * @param load times the bytes in the same time
   * @param swell times the size of every object, as without compressed references
   * @param largeOutside the share of large arrays that bypasses eden
   */
  public record Demand(double load, double swell, double largeOutside) {}

  private static final double EPSILON_MB = 1e-7;

  private final Workload workload;
  private final List<Interval> intervals;
  private final Lifetimes lifetimes;
  private final Demand demand;
  private final IntToDoubleFunction density;
  private final Survivors young = new Survivors();
  private final Cohort born = new Cohort();
  private final double[] surviving = new double[CLASSES];
  private int interval;
  private double intervalStartMb;
  private double positionMb;
  private double agedToMb;
  private double edenMb;
  private double outsideMb;
  private double outsideAliveMb;
  private double elapsedMs;

  /**
   * @param density by logged interval, how costly its objects are to copy
   */
  public Mutator(Workload workload, Demand demand, IntToDoubleFunction density) {
    this.workload = workload;
    this.demand = demand;
    this.density = density;
    intervals = workload.history().intervals();
    lifetimes = workload.lifetimes();
  }

  /** Jumps to the start of a logged interval, keeping what is in the young generation. */
  public void seek(int index, double startMb) {
    interval = index;
    intervalStartMb = startMb;
    positionMb = startMb;
    agedToMb = startMb;
    outsideAliveMb =
        Math.min(intervals.get(index).largeAliveMb(), liveMb())
            * demand.largeOutside
            * (index == 0 && workload.history().fromStart() ? 0 : 1);
  }

  /** Allocates until the first of these limits. The MB limits are on what this call adds. */
  public Stop run(
      double edenLimitMb,
      double outsideLimitMb,
      double jointLimitMb,
      double limitMs,
      double untilMb) {
    double scale = demand.load * demand.swell;
    double toEdenMb = 0;
    double toOutsideMb = 0;
    double spentMs = 0;
    while (true) {
      Interval current = intervals.get(interval);
      boolean last = interval == intervals.size() - 1;
      double outsideRate =
          scale
              * (current.directMb() + demand.largeOutside * current.largeMb())
              / current.allocatedMb();
      double edenRate = Math.max(1e-9, scale - outsideRate);
      double msRate = Math.max(1e-9, current.mutatorMs() / current.allocatedMb());
      double leftMb =
          last ? Double.POSITIVE_INFINITY : intervalStartMb + current.allocatedMb() - positionMb;
      double toEden = (edenLimitMb - toEdenMb) / edenRate;
      double toOutside =
          Math.min(
              outsideRate > 0
                  ? (outsideLimitMb - toOutsideMb) / outsideRate
                  : Double.POSITIVE_INFINITY,
              (jointLimitMb - toEdenMb - toOutsideMb) / scale);
      double toTime = (limitMs - spentMs) / msRate;
      double toPosition = untilMb - positionMb;
      double stepMb =
          Math.max(
              0,
              Math.min(
                  Math.min(leftMb, toPosition), Math.min(Math.min(toEden, toOutside), toTime)));
      bear(stepMb);
      toEdenMb += stepMb * edenRate;
      toOutsideMb += stepMb * outsideRate;
      spentMs += stepMb * msRate;
      double reachedMb = stepMb + EPSILON_MB;
      Stop stop =
          toPosition <= reachedMb
              ? Stop.POSITION_REACHED
              : toEden <= reachedMb
                  ? Stop.EDEN_FULL
                  : toOutside <= reachedMb
                      ? Stop.OUTSIDE_LIMIT
                      : toTime <= reachedMb ? Stop.TIME_UP : null;
      if (stop != null) {
        edenMb += toEdenMb;
        outsideMb += toOutsideMb;
        elapsedMs += spentMs;
        return stop;
      }
      intervalStartMb += current.allocatedMb();
      interval++;
    }
  }

  private void bear(double stepMb) {
    lifetimes.survivalOver(stepMb, surviving);
    double small =
        intervals.get(interval).largeMb() > 0
            ? 1 - demand.largeOutside * workload.history().large().survivorShare()
            : 1;
    for (int k = 0; k < CLASSES; k++) {
      double share =
          workload.births(k, interval)
              * demand.swell
              * (k == PERMANENT ? 1 : demand.load * (k == LARGE ? 1 : small));
      born.mb[k] = share * lifetimes.aliveMb(k, stepMb, surviving[k]);
    }
    outsideAliveMb = outsideAliveMb * surviving[LARGE] + demand.largeOutside * born.mb[LARGE];
    born.mb[LARGE] *= 1 - demand.largeOutside;
    born.density = density.applyAsDouble(interval) / demand.swell;
    young.eden().age(surviving);
    young.eden().add(born, 1);
    positionMb += stepMb;
  }

  /** The young generation, aged to this moment. */
  public Survivors young() {
    if (positionMb > agedToMb) {
      lifetimes.survivalOver(positionMb - agedToMb, surviving);
      young.age(surviving);
      agedToMb = positionMb;
    }
    return young;
  }

  /** The whole live set, at this moment. */
  public double liveMb() {
    double toMb = workload.live().atEndOf(interval, demand.load);
    double fromMb =
        interval > 0
            ? workload.live().atEndOf(interval - 1, demand.load)
            : workload.history().fromStart() ? 0 : toMb;
    return demand.swell * (fromMb + (toMb - fromMb) * (progress() - interval));
  }

  /** The live large arrays that bypassed eden. */
  public double outsideAliveMb() {
    return outsideAliveMb;
  }

  public double edenMb() {
    return edenMb;
  }

  /** After a collection; a full one may leave in eden what the old generation cannot take. */
  public void resetEden(double usedMb) {
    edenMb = usedMb;
  }

  /** What bypassed eden since the last call. */
  public double takeOutsideMb() {
    double mb = outsideMb;
    outsideMb = 0;
    return mb;
  }

  /** Time that the application ran, without pauses. */
  public double elapsedMs() {
    return elapsedMs;
  }

  public double positionMb() {
    return positionMb;
  }

  /** The logged intervals that it has been through, with the part of the current one. */
  public double progress() {
    return interval
        + Math.min(1, (positionMb - intervalStartMb) / intervals.get(interval).allocatedMb());
  }

  public Lifetimes lifetimes() {
    return lifetimes;
  }
}
