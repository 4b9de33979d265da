package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collectors.Recorder.Step;
import gclab.simulator.workload.Mutator;

/** The Parallel collector. */
final class ParallelModel extends Generations {
  private static final int OVERHEAD_LIMIT_COLLECTIONS = 5;

  private final ParallelSpaces spaces;
  private final ParallelPolicy policy;
  private final boolean adaptive;
  private final double initialSurvivorParts;
  private final double leastSurvivorParts;
  private final double leastFree;
  private final double mostFree;
  private final Cause policyCause;
  private double wantedSurvivorMb;
  private int overheadCount;

  ParallelModel(Experiment experiment) {
    super(experiment);
    adaptive = config.isOn("UseAdaptiveSizePolicy");
    initialSurvivorParts = survivorParts("InitialSurvivorRatio");
    leastSurvivorParts = survivorParts("MinSurvivorRatio");
    leastFree = config.flags().decimal("MinHeapFreeRatio").orElse(0) / 100;
    mostFree = config.flags().decimal("MaxHeapFreeRatio").orElse(100) / 100;
    policyCause = config.jdk() >= 23 ? ALLOCATION_FAILURE : Cause.of("Ergonomics");
    spaces = new ParallelSpaces(config.young());
    spaces.layOut(config.young().initialMb(), initialSurvivorParts);
    wantedSurvivorMb = spaces.toMb();
    policy =
        new ParallelPolicy(
            config, experiment.habits().goalFactor(), Math.min(spaces.edenMb(), oldCapacityMb));
    if (adaptive) {
      threshold = (int) Math.min(threshold, config.number("InitialTenuringThreshold"));
    }
  }

  private double survivorParts(String flag) {
    return Math.max(
        3,
        config.flags().has("SurvivorRatio") && !config.flags().has(flag)
            ? config.number("SurvivorRatio") + 2
            : config.number(flag));
  }

  @Override
  Mutator.Stop step(double untilMb) {
    return allocate(NEVER, untilMb);
  }

  @Override
  void request(Cause cause) {
    boolean locker = cause.type() == Cause.Type.GC_LOCKER;
    if (locker || (config.isOn("ScavengeBeforeFullGC") && cause.type() != Cause.Type.DIAGNOSTIC)) {
      scavenge(cause);
    }
    if (!locker) {
      collectFull(cause);
    }
  }

  @Override
  void allocationFailed(boolean inOld) {
    // Up to JDK 11 the check before a scavenge is made again right after it.
    if (inOld
        || !scavenge(ALLOCATION_FAILURE)
        || (config.jdk() < 17 && promotion.padded() > oldFreeMb())) {
      collectFull(policyCause);
    }
  }

  private double oldFreeMb() {
    return (config.jdk() >= 21 ? oldBounds.maxMb() : oldCapacityMb) - oldMb;
  }

  /** Whether it ran and succeeded. */
  private boolean scavenge(Cause cause) {
    if (!promotionLikelyFits(oldFreeMb())) {
      return false;
    }
    Occupancy before = occupancy();
    double committedMb = spaces.committedMb() + oldCapacityMb;
    Copying copying = scavenge(threshold, spaces.toMb());
    double ms = time(copying, before.edenMb(), 0).totalMs();
    boolean fits = copying.promotedMb() <= oldBounds.maxMb() - oldMb;
    fillOld(copying.promotedMb());
    promotion.sample(copying.promotedMb());
    if (!fits) {
      app.resetEden(before.edenMb());
      pause(new Step(PauseKind.YOUNG, cause, Trait.PROMOTION_FAILED), 1.5 * ms, before);
      return false;
    }
    survivorMb = copying.survivorMb();
    spaces.swap();
    overheadCount = 0;
    if (adaptive && cause.type() != Cause.Type.EXPLICIT) {
      policy.minorEnded(
          nowMs() + ms,
          ms,
          before.edenCapacityMb(),
          copying.overflowed() ? copying.copiedMb() : survivorMb);
      if (policy.ready()) {
        double limitMb = mostYoungMb() / leastSurvivorParts;
        wantedSurvivorMb = policy.survivorMb(limitMb);
        threshold = policy.threshold(threshold, copying.overflowed(), limitMb);
      }
      resizeYoung();
    }
    pause(
        new Step(PauseKind.YOUNG, cause),
        ms + timings.growthMs(spaces.committedMb() + oldCapacityMb - committedMb),
        before);
    return true;
  }

  private void collectFull(Cause cause) {
    Occupancy before = occupancy();
    double committedMb = spaces.committedMb() + oldCapacityMb;
    boolean explicit = cause.type() == Cause.Type.EXPLICIT;
    double ms = compact(explicit ? 0 : config.share("MarkSweepDeadRatio") * oldCapacityMb);
    if (adaptive && !explicit) {
      policy.majorEnded(nowMs() + ms, ms);
      double freeMb =
          policy.headroomMb(spaces.edenMb(), oldBounds.maxMb() - oldMb, nowMs())
              + promotion.padded();
      oldCapacityMb = oldBounds.clamp(withinFreeRatios(oldMb + freeMb));
      if (app.edenMb() == 0) {
        resizeYoung();
      }
    }
    boolean overLimit = overheadLimitExceeded();
    Step step =
        overLimit
            ? new Step(PauseKind.FULL, cause, Trait.OVERHEAD_LIMIT)
            : new Step(PauseKind.FULL, cause);
    pause(step, ms + timings.growthMs(spaces.committedMb() + oldCapacityMb - committedMb), before);
    if (overLimit || exhausted()) {
      outOfMemory(overLimit ? "GC overhead limit exceeded" : HEAP_SPACE);
    }
  }

  private boolean overheadLimitExceeded() {
    double freeLimit = config.share("GCHeapFreeLimit");
    boolean over =
        adaptive
            && policy.cost() > config.share("GCTimeLimit")
            && oldBounds.maxMb() - oldMb < freeLimit * oldBounds.maxMb()
            && spaces.edenMb() - app.edenMb() < freeLimit * spaces.edenMb();
    overheadCount = over ? overheadCount + 1 : 0;
    return overheadCount >= OVERHEAD_LIMIT_COLLECTIONS && config.isOn("UseGCOverheadLimit");
  }

  private void resizeYoung() {
    spaces.resize(
        policy.edenMb(spaces.edenMb(), mostYoungMb() - spaces.fromMb() - spaces.toMb(), nowMs()),
        wantedSurvivorMb,
        survivorMb);
  }

  private double withinFreeRatios(double capacityMb) {
    double lowMb = oldMb / Math.max(1e-9, 1 - leastFree);
    double highMb = oldMb / Math.max(1e-9, 1 - mostFree);
    return Math.max(lowMb, Math.min(highMb, capacityMb));
  }

  private double mostYoungMb() {
    return (leastFree != 0 || mostFree != 1)
        ? config.young().clamp(oldCapacityMb / config.number("NewRatio"))
        : config.young().maxMb();
  }

  @Override
  void inheritYoung(double youngMb) {
    if (!policy.ready()) {
      spaces.layOut(youngMb, initialSurvivorParts);
      wantedSurvivorMb = spaces.toMb();
      policy.mature();
    }
  }

  @Override
  double edenCapacityMb() {
    return spaces.edenMb();
  }

  @Override
  double survivorCapacityMb() {
    return spaces.fromMb();
  }
}
