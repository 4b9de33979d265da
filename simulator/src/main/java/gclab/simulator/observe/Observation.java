package gclab.simulator.observe;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Space;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one log shows. Interval {@code i} is step {@code i} of the load; the load has one more step,
 * for what followed the last collection.
 *
 * @param floors by interval
 * @param timings by position
 * @param pauses all of them, to grade replays by. Those of a {@link LogSample} are the whole log's,
 *     and have its {@link Folds#STRETCHES} for steps.
 * @param cycles likewise, of a collector that works in cycles alone
 * @param schedule the steps in the order that makes up the whole log
 * @param unseen of a sample, for each of the {@link Folds}, what the rest foretells of it
 */
public record Observation(
    ResolvedJvm jvm,
    Ageing ageing,
    LoadProfile load,
    List<Interval> intervals,
    List<Floor> floors,
    List<Timing> timings,
    Trace pauses,
    CycleTrace cycles,
    ReplaySchedule schedule,
    List<ReplaySchedule> unseen) {
  /**
   * The rules by which the logged collector kept survivors.
   *
   * @param targetShare of the survivor space, above which the threshold falls; zero where it does
   *     not follow the ages
   * @param drifts whether the threshold instead moves by one at a time, with the collections' costs
   */
  public record Ageing(int firstThreshold, int maxThreshold, double targetShare, boolean drifts) {}

  /** The live set that an old collection revealed; unless it is exact, it may hold garbage. */
  public record Floor(int interval, double liveMb, boolean exact) {}

  /** A piece of old work, and the heap that it found. */
  public record Timing(
      Work work, double at, double ms, double youngMb, double oldMb, int threads) {}

  /** The same log with nothing left of some intervals but their load. */
  public Observation withholding(IntPredicate withheld) {
    return new Observation(
        jvm,
        ageing,
        load,
        IntStream.range(0, intervals.size())
            .mapToObj(i -> withheld.test(i) ? intervals.get(i).withheld() : intervals.get(i))
            .toList(),
        floors.stream().filter(floor -> !withheld.test(floor.interval)).toList(),
        timings.stream().filter(timing -> !withheld.test(Trace.stepAt(timing.at))).toList(),
        pauses.where(withheld.negate()),
        cycles,
        schedule,
        unseen);
  }

  public boolean isSample() {
    return !unseen.isEmpty();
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

  /**
   * By interval, the one to go by. A withheld stretch repeats the allocation of the next stretch,
   * or at the log's end of the one before, and so varies as that did.
   */
  public int[] standIns() {
    int count = intervals.size();
    int[] standIns = IntStream.range(0, count).toArray();
    for (int from = 0, to; from < count; from = to + 1) {
      for (to = from; to < count && !intervals.get(to).given(); ) {
        to++;
      }
      int way = to < count ? 1 : -1;
      int first = to < count ? to : from - 1;
      double aheadMb = 0;
      for (int i = from, like = first; i < to; i++) {
        for (aheadMb += intervals.get(i).allocatedMb() / 2;
            aheadMb > intervals.get(like).allocatedMb(); ) {
          aheadMb -=
              Math.max(intervals.get(like).allocatedMb(), intervals.get(i).allocatedMb() / 100);
          boolean within =
              like + way >= 0 && like + way < count && intervals.get(like + way).given();
          like = within ? like + way : first;
        }
        aheadMb += intervals.get(i).allocatedMb() / 2;
        standIns[i] = like;
      }
    }
    return standIns;
  }

  public boolean isGiven(int step) {
    return intervals.get(Math.min(step, intervals.size() - 1)).given();
  }

  public Stream<Interval> given() {
    return intervals.stream().filter(Interval::given);
  }

  /** Whether large arrays are allocated, and so copied, like any other object. */
  public boolean copiesLargeArrays() {
    return jvm.regionMb() == 0;
  }

  /** Whether the log gives the young generation's size, and not heap totals alone. */
  public boolean showsGenerations() {
    return given().anyMatch(interval -> interval.pause().space(Space.YOUNG).isPresent());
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
