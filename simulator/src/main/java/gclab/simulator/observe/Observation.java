package gclab.simulator.observe;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Space;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Work;
import java.util.BitSet;
import java.util.List;

/**
 * What one log shows. Interval {@code i} is step {@code i} of the load; the load has one more step,
 * for what followed the last collection.
 *
 * @param floors by interval
 * @param timings by position
 * @param totals those of a {@link LogSample} are the whole log's
 * @param schedule the steps in the order that makes up the whole log
 */
public record Observation(
    ResolvedJvm jvm,
    Ageing ageing,
    LoadProfile load,
    List<Interval> intervals,
    List<Floor> floors,
    List<Timing> timings,
    Totals totals,
    ReplaySchedule schedule) {
  /**
   * The rules by which the logged collector kept survivors.
   *
   * @param targetShare of the survivor space, above which the threshold falls; zero where it does
   *     not follow the ages
   */
  public record Ageing(int firstThreshold, int maxThreshold, double targetShare) {}

  /**
   * The live set that an old collection revealed.
   *
   * @param exact whether it holds no garbage
   */
  public record Floor(int interval, double liveMb, boolean exact) {
    public Floor with(double otherMb) {
      return new Floor(interval, otherMb, exact);
    }
  }

  /**
   * A piece of old work, and the heap that it found.
   *
   * @param markingMs of a full collection, the part that its first phase took; NaN if not logged
   */
  public record Timing(
      Work work,
      double at,
      double ms,
      double markingMs,
      double youngMb,
      double oldMb,
      double committedMb,
      int threads) {}

  /** The intervals that end in a {@linkplain Trigger#quiet quiet} moment. */
  public BitSet quiet() {
    var quiet = new BitSet();
    boolean chosen = load.triggers().stream().anyMatch(Trigger::quiet);
    for (int i = 0; i < intervals.size() && chosen; i++) {
      quiet.set(i, intervals.get(i).pause().cause().type() == Cause.Type.EXPLICIT);
    }
    return quiet;
  }

  public boolean isSample() {
    return !schedule.isUnbroken();
  }

  /** The time that the application ran in the whole log. */
  public double ranMs() {
    int[] times = times();
    double ms = 0;
    for (int step = 0; step < times.length; step++) {
      ms += times[step] * load.steps().get(step).mutatorMs();
    }
    return ms;
  }

  /** By step, how often it counts: never, if it only leads from a gap in a sample to a leg. */
  public int[] times() {
    return schedule.timesByStep(load.steps().size());
  }

  /** Whether large arrays are allocated, and so copied, like any other object. */
  public boolean copiesLargeArrays() {
    return jvm.regionMb() == 0;
  }

  /** Whether the log gives the young generation's size, and not heap totals alone. */
  public boolean showsGenerations() {
    return intervals.stream().anyMatch(interval -> interval.pause().space(Space.YOUNG).isPresent());
  }

  /** Whether an old collection after start-up measured the live set. */
  public boolean showsLiveSet() {
    return !floors.isEmpty() && floors.get(floors.size() - 1).interval >= intervals.size() / 4;
  }

  /** The interval in the middle of allocation, so that bursts of tiny collections do not count. */
  public static double typicalMb(List<Interval> intervals) {
    double[] sorted = intervals.stream().mapToDouble(Interval::allocatedMb).sorted().toArray();
    return sorted[(int) Samples.position(sorted, 0.5)];
  }
}
