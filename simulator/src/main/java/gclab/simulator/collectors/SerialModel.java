package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collectors.Recorder.Step;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Survivors;
import java.util.EnumSet;
import java.util.Set;

/** DefNew or ParNew, beside an old generation that one thread compacts. */
class SerialModel extends Generations {
  private static final double[] SHRINK_STEPS = {0, 0.1, 0.4, 1};
  private static final int ALWAYS_COMPACT_COUNT = 4;

  /** A scavenge that fails must also undo its forwarding. */
  private static final double FAILED_SCAVENGE_WEIGHT = 1.5;

  /** JDK 13 to 22 log a young pause of this length where a full collection replaces it. */
  private static final double REFUSED_SCAVENGE_MS = 0.1;

  private final double survivorParts;
  private final double targetShare;
  private final double waste;
  private final int maxThreshold;
  private double youngMb;
  private int fullCollections;
  private int shrinkStep;

  SerialModel(Experiment experiment) {
    super(experiment);
    survivorParts = config.number("SurvivorRatio") + 2;
    targetShare = config.share("TargetSurvivorRatio");
    maxThreshold = threshold;
    waste = config.youngThreads() > 1 ? Survivors.PAR_NEW_WASTE : 1;
    youngMb = config.young().initialMb();
  }

  @Override
  Mutator.Stop step(double untilMb) {
    return allocate(NEVER, untilMb);
  }

  @Override
  void request(Cause cause) {
    if (cause.type() == Cause.Type.GC_LOCKER) {
      collectYoung(cause);
    } else {
      collectFull(cause, EnumSet.noneOf(Trait.class), 0, occupancy());
    }
  }

  @Override
  final void allocationFailed(boolean inOld) {
    if (inOld) {
      collectFull(ALLOCATION_FAILURE, EnumSet.noneOf(Trait.class), 0, occupancy());
    } else {
      collectYoung(ALLOCATION_FAILURE);
    }
  }

  /** The old generation's free space that promotion can use. */
  double usableOldMb() {
    return oldBounds.maxMb() - oldMb;
  }

  /** Whether a full collection follows a scavenge that made the old generation grow. */
  boolean collectsAfterGrowth() {
    return config.jdk() < 23;
  }

  void beforeScavenge() {}

  void scavenged(double promotedMb) {}

  final void collectYoung(Cause cause) {
    collectYoung(new Step(PauseKind.YOUNG, cause), 0);
  }

  /** A young collection as part of this step, or the full one that it turns into. */
  final void collectYoung(Step step, double otherMs) {
    beforeScavenge();
    Occupancy before = occupancy();
    if (!promotionLikelyFits(oldBounds.maxMb() - oldMb)) {
      youngThenFull(step.cause(), REFUSED_SCAVENGE_MS, false, before, config.jdk() < 23);
      return;
    }
    double usableMb = usableOldMb();
    Copying copying = scavenge(threshold, survivorCapacityMb());
    double ms = time(copying, before.edenMb(), 0).totalMs();
    fillOld(copying.promotedMb());
    promotion.sample(copying.promotedMb());
    if (copying.promotedMb() > usableMb) {
      app.resetEden(before.edenMb());
      survivorMb = before.survivorMb();
      youngThenFull(step.cause(), FAILED_SCAVENGE_WEIGHT * ms, true, before, true);
      return;
    }
    survivorMb = Math.min(survivorCapacityMb(), waste * copying.survivorMb());
    threshold = app.young().threshold(targetShare * survivorCapacityMb(), maxThreshold);
    ms += timings.growthMs(oldCapacityMb - before.oldCapacityMb());
    if (oldCapacityMb > before.oldCapacityMb() && collectsAfterGrowth()) {
      youngThenFull(step.cause(), ms, false, before, true);
    } else {
      pause(step, ms + otherMs, before);
      scavenged(copying.promotedMb());
    }
  }

  /** Up to JDK 12 the two are one pause. */
  private void youngThenFull(
      Cause cause, double youngMs, boolean promotionFailed, Occupancy before, boolean logged) {
    Set<Trait> traits =
        promotionFailed ? EnumSet.of(Trait.PROMOTION_FAILED) : EnumSet.noneOf(Trait.class);
    if (config.jdk() < 13) {
      traits.add(Trait.BEGAN_AS_YOUNG);
      collectFull(cause, traits, youngMs, before);
      return;
    }
    if (logged) {
      pause(new Step(PauseKind.YOUNG, cause, traits), youngMs, before);
    }
    collectFull(cause, EnumSet.noneOf(Trait.class), 0, occupancy());
  }

  /** A full collection, after so much other work in the same pause. */
  void collectFull(Cause cause, Set<Trait> traits, double spentMs, Occupancy before) {
    double committedMb = youngMb + oldCapacityMb;
    double ms = compact(++fullCollections % ALWAYS_COMPACT_COUNT == 0 ? 0 : deadSpaceMb());
    resize();
    pause(
        new Step(PauseKind.FULL, cause, traits),
        spentMs + ms + timings.growthMs(youngMb + oldCapacityMb - committedMb),
        before);
    if (exhausted()) {
      Occupancy last = occupancy();
      pause(new Step(PauseKind.FULL, cause, Trait.LAST_DITCH), compact(0), last);
      outOfMemory(HEAP_SPACE);
    }
  }

  double deadSpaceMb() {
    return config.share("MarkSweepDeadRatio") * oldCapacityMb;
  }

  private void resize() {
    growOld();
    double highMb =
        Math.max(
            oldBounds.initialMb(), oldMb / Math.max(1e-9, 1 - config.share("MaxHeapFreeRatio")));
    if (oldCapacityMb > highMb) {
      boolean inSteps = config.flags().bool("ShrinkHeapInSteps").orElse(true);
      oldCapacityMb -=
          (oldCapacityMb - highMb)
              * (inSteps ? SHRINK_STEPS[Math.min(shrinkStep++, SHRINK_STEPS.length - 1)] : 1);
    } else {
      shrinkStep = 0;
    }
    youngMb =
        Math.max(
            app.edenMb() > 0 ? youngMb : config.young().initialMb(),
            config.young().clamp(oldCapacityMb / config.number("NewRatio")));
  }

  /** Keeps the free share that MinHeapFreeRatio asks for. */
  final void growOld() {
    oldCapacityMb =
        oldBounds.clamp(
            Math.max(oldCapacityMb, oldMb / Math.max(1e-9, 1 - config.share("MinHeapFreeRatio"))));
  }

  @Override
  final void inheritYoung(double mb) {
    youngMb = mb;
  }

  @Override
  final double survivorCapacityMb() {
    return youngMb / survivorParts;
  }

  @Override
  final double edenCapacityMb() {
    return youngMb - 2 * survivorCapacityMb();
  }
}
