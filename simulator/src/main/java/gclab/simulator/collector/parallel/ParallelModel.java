package gclab.simulator.collector.parallel;

import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.collector.generational.Generations;
import java.util.Set;

/** The Parallel collector. */
final class ParallelModel extends Generations {
  private static final int OVERHEAD_LIMIT_COLLECTIONS = 5;

  private final ParallelSpaces spaces = new ParallelSpaces(jvm.young());
  private final ParallelPolicy policy;
  private final boolean adaptive = jvm.isOn("UseAdaptiveSizePolicy");
  private final double initialSurvivorParts =
      ParallelKind.survivorParts(jvm, "InitialSurvivorRatio");
  private final double leastSurvivorParts = ParallelKind.survivorParts(jvm, "MinSurvivorRatio");
  private final boolean keepsFreeRatios =
      jvm.share("MinHeapFreeRatio") != 0 || jvm.share("MaxHeapFreeRatio") != 1;
  private final Cause policyCause =
      jvm.has(JdkTrait.PARALLEL_ERGONOMICS_CAUSE) ? Cause.of("Ergonomics") : ALLOCATION_FAILURE;
  private double wantedEdenMb;
  private double wantedSurvivorMb;
  private int overheadCount;

  ParallelModel(Experiment experiment) {
    super(experiment, any -> NEVER);
    spaces.layOut(jvm.young().initialMb(), initialSurvivorParts);
    wantedEdenMb = spaces.edenMb();
    wantedSurvivorMb = spaces.toMb();
    double goalFactor = experiment.correction(ParallelKind.COST_GOAL);
    policy = new ParallelPolicy(jvm, goalFactor, Math.min(spaces.edenMb(), oldCapacityMb));
    if (adaptive) {
      threshold = (int) Math.min(threshold, jvm.number("InitialTenuringThreshold"));
    }
  }

  @Override
  protected void request(Cause cause) {
    boolean locker = cause.type() == Cause.Type.GC_LOCKER;
    if (locker || (jvm.isOn("ScavengeBeforeFullGC") && cause.type() != Cause.Type.DIAGNOSTIC)) {
      scavenge(cause);
    }
    if (!locker) {
      collectFull(cause);
    }
  }

  @Override
  protected void allocationFailed(boolean inOld) {
    if (inOld
        || !scavenge(ALLOCATION_FAILURE)
        || (jvm.has(JdkTrait.PARALLEL_CHECKS_ROOM_AFTER_SCAVENGE)
            && promotion.padded() > oldRoomMb() - oldMb)) {
      collectFull(policyCause);
    }
  }

  private double oldRoomMb() {
    return jvm.has(JdkTrait.PARALLEL_COUNTS_UNCOMMITTED_ROOM) ? oldBounds.maxMb() : oldCapacityMb;
  }

  /** Whether it ran and succeeded. */
  private boolean scavenge(Cause cause) {
    if (!promotionLikelyFits(oldRoomMb() - oldMb)) {
      return false;
    }
    Occupancy before = occupancy();
    double committedMb = spaces.committedMb() + oldCapacityMb;
    Copying copying = scavenge(threshold, spaces.toMb());
    double ms = youngMs(copying, before.edenMb(), 0).totalMs();
    boolean fits = copying.promotedMb() <= oldFreeMb();
    fillOld(Math.max(copying.promotedMb(), missingMb(oldMb)));
    promotion.sample(copying.promotedMb());
    if (!fits) {
      app.resetEden(before.edenMb());
      pause(PauseKind.YOUNG, cause, FAILED_SCAVENGE * ms, before, Trait.PROMOTION_FAILED);
      return false;
    }
    survivorMb = copying.survivorMb();
    spaces.swap();
    overheadCount = 0;
    if (adaptive) {
      policy.survivedMb.sample(copying.overflowed() ? copying.copiedMb() : survivorMb);
      if (adapts(cause)) {
        policy.minorEnded(nowMs() + ms, ms);
      }
      if (policy.ready()) {
        double limitMb = mostYoungMb() / leastSurvivorParts;
        wantedSurvivorMb =
            policy.survivorMb(experiment.correction(ParallelKind.SURVIVORS), limitMb);
        threshold = policy.threshold(threshold, copying.overflowed(), limitMb);
      }
      resizeYoung(cause);
    }
    ms += costs.growthMs(spaces.committedMb() + oldCapacityMb - committedMb);
    pause(PauseKind.YOUNG, cause, ms, before);
    return true;
  }

  /** A collection that the application asked for tells of its survivors, but not of GC's cost. */
  private boolean adapts(Cause cause) {
    return adaptive && cause.type() != Cause.Type.EXPLICIT && cause.type() != Cause.Type.UNSTATED;
  }

  private void collectFull(Cause cause) {
    Occupancy before = occupancy();
    double committedMb = spaces.committedMb() + oldCapacityMb;
    // Without its policy the old generation grows only for what eden cannot hold either.
    boolean grows = adaptive || app.liveMb() > oldRoomMb() + spaces.edenMb();
    double deadShare = cause.type() == Cause.Type.EXPLICIT ? 0 : jvm.share("MarkSweepDeadRatio");
    double roomMb = grows ? oldBounds.maxMb() : oldRoomMb();
    double ms = compact(deadShare * oldCapacityMb, roomMb, spaces.edenMb());
    if (adapts(cause)) {
      policy.majorEnded(nowMs() + ms, ms);
      double freeMb = policy.headroomMb(spaces.edenMb(), oldFreeMb(), nowMs()) + promotion.padded();
      double wantedMb = oldMb + experiment.correction(ParallelKind.HEADROOM) * freeMb;
      oldCapacityMb = oldBounds.clamp(withinFreeRatios(wantedMb));
      if (app.edenMb() == 0) {
        resizeYoung(cause);
      }
    }
    boolean overLimit = overheadLimitExceeded();
    ms += costs.growthMs(spaces.committedMb() + oldCapacityMb - committedMb);
    pause(PauseKind.FULL, cause, ms, before, overLimit ? Set.of(Trait.OVERHEAD_LIMIT) : Set.of());
    if (app.edenMb() > jvm.young().maxMb()) {
      outOfMemory(Listener.Shortage.HEAP);
    } else if (overLimit) {
      outOfMemory(Listener.Shortage.OVERHEAD);
    }
  }

  private boolean overheadLimitExceeded() {
    double freeLimit = jvm.share("GCHeapFreeLimit");
    boolean over =
        adaptive
            && policy.cost() > jvm.share("GCTimeLimit")
            && oldFreeMb() < freeLimit * oldBounds.maxMb()
            && spaces.edenMb() - app.edenMb() < freeLimit * spaces.edenMb();
    overheadCount = over ? overheadCount % OVERHEAD_LIMIT_COLLECTIONS + 1 : 0;
    return overheadCount == OVERHEAD_LIMIT_COLLECTIONS && jvm.isOn("UseGCOverheadLimit");
  }

  private void resizeYoung(Cause cause) {
    double limitMb = mostYoungMb() - spaces.fromMb() - spaces.toMb();
    wantedEdenMb = adapts(cause) ? policy.edenMb(spaces.edenMb(), limitMb, nowMs()) : wantedEdenMb;
    spaces.resize(wantedEdenMb, wantedSurvivorMb, survivorMb);
  }

  private double withinFreeRatios(double capacityMb) {
    double mostMb = capacityFor(oldMb, "MaxHeapFreeRatio", jvm);
    return Math.max(capacityFor(oldMb, "MinHeapFreeRatio", jvm), Math.min(mostMb, capacityMb));
  }

  private double mostYoungMb() {
    return keepsFreeRatios
        ? jvm.young().clamp(oldCapacityMb / jvm.number("NewRatio"))
        : jvm.young().maxMb();
  }

  @Override
  protected void inheritYoung(Experiment.Start start, double youngMb) {
    boolean adapted = adaptive && start.survivorMb() > 0;
    double parts = Math.max(leastSurvivorParts, youngMb / start.survivorMb());
    spaces.layOut(youngMb, adapted ? parts : initialSurvivorParts);
    wantedEdenMb = spaces.edenMb();
    wantedSurvivorMb = spaces.toMb();
    survivorMb = Math.min(survivorMb, wantedSurvivorMb);
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    policy.mature(oldCapacityMb - liveMb);
  }

  @Override
  protected double edenCapacityMb() {
    return spaces.edenMb();
  }

  @Override
  protected double survivorCapacityMb() {
    return spaces.fromMb();
  }
}
