package gclab.simulator.collector.generational;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.beforeMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;
import static gclab.simulator.observe.LoggedSizes.freedMb;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.PauseLogExtractor;

/** Reads the log of a heap whose spaces have fixed boundaries. */
public class GenerationalExtractor extends PauseLogExtractor {
  private static final double PAR_NEW_WASTE = Constants.of("parNew.waste");
  private static final int FULLS_NEARBY = 2;
  private static final double ROOM_TO_SPARE = Constants.of("observe.roomToSpare");

  /** The allocation of the latest interval that filled eden. */
  protected double filledMb;

  public GenerationalExtractor(Run run, ResolvedJvm jvm) {
    super(run, jvm);
  }

  /** ParNew's half-used copy buffers make its survivor space look this much fuller. */
  static double waste(ResolvedJvm jvm) {
    return jvm.parNew() && jvm.threads() > 1 ? PAR_NEW_WASTE : 1;
  }

  /** The survivor space's size, where the log does not give it. */
  protected double survivorRoomMb(Pause pause, double edenMb) {
    double youngCapacityMb = capacityMb(previous(), Space.YOUNG);
    double ratio = jvm.number("SurvivorRatio");
    return youngCapacityMb > 0
        ? youngCapacityMb / (ratio + 1)
        : jvm.young().clamp(edenMb * (ratio + 2) / ratio) / (ratio + 2);
  }

  /** What filled eden, going by the growth of the whole heap. */
  protected double edenMb(Pause pause, double grownMb) {
    return grownMb;
  }

  /** Whether eden has one size, so that room left in it tells of an array that did not fit. */
  protected boolean fixesEden() {
    return true;
  }

  @Override
  protected final Interval collection(Pause pause) {
    boolean split = pause.space(Space.YOUNG).isPresent();
    double grownMb = Math.max(0, beforeMb(pause, Space.HEAP) - heapMb);
    // Where a full collection follows at once, Serial logs the sizes of both under that alone.
    boolean follows = previous().space(Space.YOUNG).isEmpty() && !intervals.isEmpty();
    double edenMb =
        split && !follows
            ? Math.max(0, beforeMb(pause, Space.YOUNG) - youngMb)
            : edenMb(pause, grownMb);
    double roundingMb = jvm.has(JdkTrait.UNIFIED_LOGGING) ? 2 : 0.01;
    double directMb = grownMb - edenMb > roundingMb ? grownMb - edenMb : 0;
    double roomMb =
        capacityMb(pause, Space.SURVIVOR) > 0
            ? capacityMb(pause, Space.SURVIVOR)
            : survivorRoomMb(pause, edenMb);
    double promotedMb = split ? freedMb(pause, Space.YOUNG) - freedMb(pause, Space.HEAP) : 0;
    double stayedMb;
    if (split) {
      stayedMb =
          agedMb(pause).orElse(withoutWaste(afterMb(pause, Space.YOUNG), promotedMb, roomMb));
    } else {
      stayedMb = hiddenSurvivorMb(pause, edenMb - freedMb(pause, Space.HEAP), roomMb);
      promotedMb = edenMb - freedMb(pause, Space.HEAP) + survivorMb - stayedMb;
    }
    filledMb = pause.kind() == PauseKind.YOUNG ? edenMb : filledMb;
    double afterMb = afterMb(pause, Space.HEAP);
    double oldMb =
        split
            ? afterMb - afterMb(pause, Space.YOUNG)
            : Math.min(afterMb - stayedMb, oldCapacityMb(pause));
    promotedMb = promotedMb(pause, promotedMb, split ? 0 : roomMb);
    var found = new Interval.Found(stayedMb, promotedMb, roomMb, 0, 0, afterMb, oldMb);
    // Each pause prints the threshold for the next.
    return interval(pause, step(edenMb + directMb, 0, directMb), found, previous().tenuring());
  }

  private double withoutWaste(double occupiedMb, double promotedMb, double roomMb) {
    // The buffers start small, so the first collection wastes nothing. Later a full space may be
    // full of waste; only heavy promotion shows a true overflow.
    double overflow =
        heapMb == 0
            ? 1
            : occupiedMb < 0.98 * roomMb ? 0 : clamp((promotedMb / roomMb - 0.4) / 0.6, 0.05, 1);
    return occupiedMb * (overflow + (1 - overflow) / waste(jvm));
  }

  @Override
  protected void complete() {
    LargeArrayDetector.addLargeArrays(
        intervals, fixesEden() ? jvm.number("SurvivorRatio") : Double.NaN);
  }

  /**
   * The dead space that a compaction may have left, as far as there was garbage to leave. Every few
   * full collections leave none, so the lowest of those nearby shows how much there was.
   */
  @Override
  protected double garbageMb(int index) {
    Interval interval = intervals.get(index);
    double usedMb = interval.found().heapMb();
    double lowestMb = usedMb;
    int others = 0;
    for (int way = -1; way <= 1; way += 2) {
      for (int i = index + way, seen = 0;
          i >= 0 && i < intervals.size() && seen < FULLS_NEARBY;
          i += way) {
        if (intervals.get(i).pause().kind() == PauseKind.FULL) {
          lowestMb = Math.min(lowestMb, intervals.get(i).found().heapMb());
          seen++;
          others++;
        }
      }
    }
    double freedOldMb = freedMb(interval.pause(), Space.HEAP) - interval.step().edenMb();
    double allowedMb = jvm.share("MarkSweepDeadRatio") * oldCapacityMb(interval.pause());
    return Math.min(
        allowedMb,
        others >= 2 * FULLS_NEARBY - 1 ? usedMb - lowestMb : clamp(freedOldMb, 0, usedMb / 7));
  }

  @Override
  protected final boolean hadRoom(int index, double usualPromotionMb) {
    Interval interval = intervals.get(index);
    Interval earlier = intervals.get(Math.max(0, index - 1));
    double capacityMb = oldCapacityMb(earlier.pause());
    double oldMb = index == 0 ? 0 : earlier.found().oldMb() + interval.step().directMb();
    // A collection for lack of space finds eden full, unless a scavenge has just emptied it.
    boolean early =
        fixesEden() && interval.allocatedMb() < ROOM_TO_SPARE * edenCapacityMb(earlier.pause());
    return oldMb + Math.min(3 * usualPromotionMb, capacityMb / 4) < ROOM_TO_SPARE * capacityMb
        || (early && interval.found().heapMb() < capacityMb);
  }

  protected final double oldCapacityMb(Pause pause) {
    double loggedMb = capacityMb(pause, Space.OLD);
    double heapCapacityMb = capacityMb(pause, Space.HEAP);
    return loggedMb > 0
        ? loggedMb
        : heapCapacityMb - youngMb(heapCapacityMb) * (1 - survivorShare());
  }

  private double edenCapacityMb(Pause pause) {
    return youngMb(capacityMb(pause, Space.HEAP)) * (1 - 2 * survivorShare());
  }

  private double youngMb(double heapCapacityMb) {
    return jvm.young().clamp(heapCapacityMb / (jvm.number("NewRatio") + 1));
  }

  private double survivorShare() {
    return 1 / (jvm.number("SurvivorRatio") + 2);
  }
}
