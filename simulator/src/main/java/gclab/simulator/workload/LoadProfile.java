package gclab.simulator.workload;

import java.util.Comparator;
import java.util.List;

/**
 * Allocation and outside requests through time, idle time included. A position in it counts steps,
 * with a fraction for a part of one.
 *
 * @param triggers by position
 * @param fromStart whether the heap is empty at the beginning
 * @param leadMs the time before the first step; negative if that step began before the clock did
 * @param peakMetaspaceMb zero if it is not known
 */
public record LoadProfile(
    List<Step> steps,
    List<Trigger> triggers,
    boolean fromStart,
    double leadMs,
    double peakMetaspaceMb) {
  /**
   * A stretch of even allocation.
   *
   * @param allocatedMb in all, and never zero
   * @param largeMb of it, in arrays that are large enough to be humongous
   * @param directMb of it, in arrays too large for any young generation
   * @param mutatorMs the time that the application runs
   */
  public record Step(double allocatedMb, double largeMb, double directMb, double mutatorMs) {
    public Step lasting(double times) {
      return new Step(allocatedMb, largeMb, directMb, times * mutatorMs);
    }

    public double edenMb() {
      return allocatedMb - largeMb - directMb;
    }
  }

  public LoadProfile {
    steps = List.copyOf(steps);
    triggers = List.copyOf(triggers);
  }

  /** The first step of the leg that allocates fastest. */
  public int busiestStep(ReplaySchedule schedule) {
    return schedule.distinctLegs().max(Comparator.comparingDouble(this::rate)).orElseThrow().from();
  }

  private double rate(ReplaySchedule.Leg leg) {
    List<Step> some = steps.subList(leg.from(), leg.to());
    return some.stream().mapToDouble(Step::allocatedMb).sum()
        / (some.stream().mapToDouble(Step::mutatorMs).sum() + 1e-9);
  }
}
