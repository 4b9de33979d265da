package gclab.simulator.workload;

import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LARGE;
import static gclab.simulator.workload.Cohort.PERMANENT;

import java.util.List;

/** Plays a workload into a young generation. Mutable. */
public final class Mutator {
  /** Why {@link #run} returned. */
  public enum Stop {
    POSITION_REACHED,
    EDEN_FULL,
    /** The limit outside eden, or on both together, was reached. */
    OUTSIDE_LIMIT,
    TIME_UP
  }

  private static final double EPSILON_MB = 1e-7;

  private final Workload workload;
  private final List<LoadProfile.Step> steps;
  private final Lifetimes lifetimes;
  private final double load;
  private final double sizeFactor;
  private final double largeOutside;
  private final Survivors young = new Survivors();
  private final Cohort born = new Cohort();
  private final double[] surviving = new double[CLASSES];
  private int step;

  private double doneMb;
  private double clockMb;
  private double agedToMb;
  private double edenMb;
  private double outsideMb;
  private double outsideAliveMb;
  private double elapsedMs;

  /**
   * @param load times the bytes in the same time
   * @param sizeFactor times the size of every object, as without compressed references
   * @param largeOutside the share of large arrays that bypasses eden
   */
  public Mutator(Workload workload, double load, double sizeFactor, double largeOutside) {
    this.workload = workload;
    this.load = load;
    this.sizeFactor = sizeFactor;
    this.largeOutside = largeOutside;
    steps = workload.load().steps();
    lifetimes = workload.application().lifetimes();
  }

  /** Jumps to the start of a step with an empty eden, keeping the survivors. */
  public void seek(int index) {
    jump(index);
    edenMb = 0;
    young.eden().clear();
    double largeMb = workload.retention().births(LARGE, index) * lifetimes.largeMb();
    outsideAliveMb = largeOutside * Math.min(largeMb, liveMb());
  }

  /** Goes on at the start of a step, as if that came next. */
  public void jump(int index) {
    step = index;
    doneMb = 0;
  }

  /** Allocates until the first of these limits, which are on what this call adds, or a position. */
  public Stop run(
      double edenLimitMb,
      double outsideLimitMb,
      double jointLimitMb,
      double limitMs,
      double until) {
    double scale = load * sizeFactor;
    while (true) {
      LoadProfile.Step now = steps.get(step);
      double outsideRate =
          scale * (now.directMb() + largeOutside * now.largeMb()) / now.allocatedMb();
      double edenRate = Math.max(1e-9, scale - outsideRate);
      double msRate = Math.max(1e-9, now.mutatorMs() / now.allocatedMb());
      double toPosition =
          until > step + 1 ? Double.POSITIVE_INFINITY : (until - step) * now.allocatedMb() - doneMb;
      double toEden = edenLimitMb / edenRate;
      double toOutside = Math.min(outsideLimitMb / (outsideRate + 1e-30), jointLimitMb / scale);
      double toTime = limitMs / msRate;
      double nearest = Math.min(Math.min(toPosition, toEden), Math.min(toOutside, toTime));
      double mb = Math.max(0, Math.min(nearest, now.allocatedMb() - doneMb));
      bear(mb);
      edenMb += mb * edenRate;
      outsideMb += mb * outsideRate;
      elapsedMs += mb * msRate;
      double reachedMb = mb + EPSILON_MB;
      if (toPosition <= reachedMb) {
        return Stop.POSITION_REACHED;
      } else if (toEden <= reachedMb) {
        return Stop.EDEN_FULL;
      } else if (toOutside <= reachedMb) {
        return Stop.OUTSIDE_LIMIT;
      } else if (toTime <= mb) {
        // Without slack: in an idle step, a negligible amount of bytes is a long time.
        return Stop.TIME_UP;
      }
      edenLimitMb -= mb * edenRate;
      outsideLimitMb -= mb * outsideRate;
      jointLimitMb -= mb * scale;
      limitMs -= mb * msRate;
      step++;
      doneMb = 0;
    }
  }

  private void bear(double mb) {
    lifetimes.survivalOver(mb, surviving);
    double largeShare = workload.application().large().survivorShare();
    double small = steps.get(step).largeMb() > 0 ? 1 - largeOutside * largeShare : 1;
    for (int k = 0; k < CLASSES; k++) {
      double loaded = k == PERMANENT ? 1 : load * (k == LARGE ? 1 : small);
      double share = workload.retention().births(k, step) * sizeFactor * loaded;
      born.mb[k] = share * lifetimes.aliveMb(k, mb, surviving[k]);
    }
    outsideAliveMb = outsideAliveMb * surviving[LARGE] + largeOutside * born.mb[LARGE];
    born.mb[LARGE] *= 1 - largeOutside;
    young.eden().age(surviving);
    young.eden().add(born, 1);
    doneMb += mb;
    clockMb += mb;
  }

  /** The young generation, aged to this moment. */
  public Survivors young() {
    if (clockMb > agedToMb) {
      lifetimes.survivalOver(clockMb - agedToMb, surviving);
      young.age(surviving);
      agedToMb = clockMb;
    }
    return young;
  }

  /** The whole live set, at this moment. */
  public double liveMb() {
    double toMb = workload.retention().liveMb(step, load);
    double firstMb = workload.load().fromStart() ? 0 : toMb;
    double fromMb = step > 0 ? workload.retention().liveMb(step - 1, load) : firstMb;
    return sizeFactor * (fromMb + (toMb - fromMb) * (position() - step));
  }

  /** What is allocated until the next step ends. */
  public double restOfStepMb() {
    double restMb = steps.get(step).allocatedMb() - doneMb;
    if (restMb <= EPSILON_MB) {
      restMb = steps.get(Math.min(step + 1, steps.size() - 1)).allocatedMb();
    }
    return load * sizeFactor * restMb;
  }

  /** How long allocating so much takes, at the present rate and within this step. */
  public double msToAllocate(double mb) {
    LoadProfile.Step now = steps.get(step);
    return now.mutatorMs() * Math.min(mb / load, now.allocatedMb() - doneMb) / now.allocatedMb();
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

  /** The clock by which objects age: what has been allocated, at the logged load. */
  public double clockMb() {
    return clockMb;
  }

  public double position() {
    return step + Math.min(1, doneMb / steps.get(step).allocatedMb());
  }
}
