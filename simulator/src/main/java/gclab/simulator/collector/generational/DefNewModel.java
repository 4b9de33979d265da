package gclab.simulator.collector.generational;

import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.Occupancy;
import java.util.EnumSet;
import java.util.Set;

/** DefNew or ParNew, beside an old generation that one thread compacts. */
public abstract class DefNewModel extends Generations {
  /** The flags that it reads. */
  public static final String FLAGS =
      "TargetSurvivorRatio PretenureSizeThreshold MinHeapFreeRatio MaxHeapFreeRatio ShrinkHeapInSteps";

  private static final double[] SHRINK_STEPS = {0, 0.1, 0.4, 1};

  /** As it is logged. */
  private static final double REFUSED_SCAVENGE_MS = 0.1;

  private final double survivorParts = jvm.number("SurvivorRatio") + 2;
  private final double targetShare = jvm.share("TargetSurvivorRatio");
  private final double waste = GenerationalExtractor.waste(jvm);
  private final int maxThreshold = threshold;
  private double youngMb = jvm.young().initialMb();
  private int shrinkStep;

  /** What promotion added to the old generation, which the full collection after it gives back. */
  private double borrowedMb;

  protected DefNewModel(Experiment experiment) {
    super(experiment, jvm -> jvm.givenMb("PretenureSizeThreshold").orElse(NEVER));
  }

  /** The garbage that this full collection may leave where it lies. */
  protected double deadSpaceMb() {
    return 0;
  }

  /** Whether a full collection follows a scavenge that made the old generation grow. */
  protected boolean collectsAfterGrowth() {
    return false;
  }

  /** Brings the old generation up to date, and says how much of it promotion can use. */
  protected double usableOldMb() {
    return oldFreeMb();
  }

  protected void scavenged(double promotedMb) {}

  @Override
  protected void request(Cause cause) {
    if (cause.type() == Cause.Type.GC_LOCKER) {
      collectYoung(PauseKind.YOUNG, cause, 0);
    } else {
      collectFull(cause, Set.of(), 0, occupancy());
    }
  }

  @Override
  protected final void allocationFailed(boolean inOld) {
    if (inOld) {
      collectFull(ALLOCATION_FAILURE, Set.of(), 0, occupancy());
    } else {
      collectYoung(PauseKind.YOUNG, ALLOCATION_FAILURE, 0);
    }
  }

  /** A young collection beside other work in one pause, or the full one that it turns into. */
  protected final void collectYoung(PauseKind kind, Cause cause, double otherMs, Trait... traits) {
    double usableMb = usableOldMb();
    Occupancy before = occupancy();
    if (!promotionLikelyFits(oldFreeMb())) {
      promotion.sample(0);
      boolean logged = jvm.has(JdkTrait.SERIAL_LOGS_REFUSED_SCAVENGE);
      youngThenFull(cause, logged ? REFUSED_SCAVENGE_MS : 0, before);
      return;
    }
    Copying copying = scavenge(threshold, survivorCapacityMb());
    double ms = youngMs(copying, before.edenMb(), 0).totalMs();
    fillOld(Math.max(copying.promotedMb(), missingMb(oldMb)));
    promotion.sample(copying.promotedMb());
    if (copying.promotedMb() > usableMb) {
      app.resetEden(before.edenMb());
      survivorMb = before.survivorMb();
      youngThenFull(cause, FAILED_SCAVENGE * ms, before, Trait.PROMOTION_FAILED);
      return;
    }
    survivorMb = Math.min(survivorCapacityMb(), waste * copying.survivorMb());
    threshold = app.young().threshold(targetShare * survivorCapacityMb(), maxThreshold);
    ms += costs.growthMs(oldCapacityMb - before.oldCapacityMb());
    if (oldCapacityMb > before.oldCapacityMb() && collectsAfterGrowth()) {
      borrowedMb = oldCapacityMb - before.oldCapacityMb();
      youngThenFull(cause, ms, before);
    } else {
      pause(kind, cause, ms + otherMs, before, traits);
      scavenged(copying.promotedMb());
    }
  }

  private void youngThenFull(Cause cause, double youngMs, Occupancy before, Trait... traits) {
    if (jvm.has(JdkTrait.YOUNG_PAUSE_ENCLOSES_FULL)) {
      collectFull(cause, EnumSet.of(Trait.BEGAN_AS_YOUNG, traits), youngMs, before);
      return;
    } else if (youngMs > 0) {
      pause(PauseKind.YOUNG, cause, youngMs, before, traits);
    }
    collectFull(cause, Set.of(), 0, occupancy());
  }

  /** A full collection, after so much other work in the same pause. */
  protected void collectFull(Cause cause, Set<Trait> traits, double spentMs, Occupancy before) {
    double committedMb = youngMb + oldCapacityMb;
    if (app.liveMb() > oldBounds.maxMb()) {
      youngMb = jvm.young().maxMb();
    }
    // With the old generation full, objects are allocated in the occupied survivor space too.
    double youngRoomMb = youngMb - survivorCapacityMb();
    double ms = compact(deadSpaceMb(), oldBounds.maxMb(), youngRoomMb);
    resize();
    double growthMs = costs.growthMs(youngMb + oldCapacityMb - committedMb);
    pause(PauseKind.FULL, cause, spentMs + ms + growthMs, before, traits);
    if (app.edenMb() > youngMb) {
      pause(PauseKind.FULL, cause, ms, occupancy(), Trait.LAST_DITCH);
      outOfMemory(Listener.Shortage.HEAP);
    }
  }

  private void resize() {
    oldCapacityMb -= borrowedMb;
    borrowedMb = 0;
    growOld();
    double highMb = Math.max(oldBounds.initialMb(), capacityFor(oldMb, "MaxHeapFreeRatio", jvm));
    if (oldCapacityMb > highMb) {
      boolean inSteps = jvm.find("ShrinkHeapInSteps").orElse(1) != 0;
      double share = inSteps ? SHRINK_STEPS[Math.min(shrinkStep++, SHRINK_STEPS.length - 1)] : 1;
      oldCapacityMb -= (oldCapacityMb - highMb) * share;
    } else {
      shrinkStep = 0;
    }
    double leastMb = app.edenMb() > 0 ? youngMb : jvm.young().initialMb();
    youngMb = Math.max(leastMb, jvm.young().clamp(oldCapacityMb / jvm.number("NewRatio")));
  }

  /** Keeps the free share that MinHeapFreeRatio asks for. */
  protected final void growOld() {
    oldCapacityMb =
        oldBounds.clamp(Math.max(oldCapacityMb, capacityFor(oldMb, "MinHeapFreeRatio", jvm)));
  }

  @Override
  protected final void inheritYoung(Experiment.Start start, double mb) {
    youngMb = mb;
  }

  @Override
  protected final double survivorCapacityMb() {
    return youngMb / survivorParts;
  }

  @Override
  protected final double edenCapacityMb() {
    return youngMb - 2 * survivorCapacityMb();
  }
}
