package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collectors.Recorder.Step;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.Mutator;
import java.util.EnumSet;
import java.util.Set;

/** ParNew, and an old generation that a concurrent cycle sweeps in a race with promotion. */
final class CmsModel extends SerialModel {
  private static final Cause INITIAL_MARK = Cause.of("CMS Initial Mark");
  private static final Cause FINAL_REMARK = Cause.of("CMS Final Remark");

  /** Between looks at eden, abortable preclean sleeps this long or until a scavenge wakes it. */
  private static final double PRECLEAN_SLEEP_MS = 100;

  /**
   * The share of the old generation that is free only in blocks too small to use, once it has been
   * swept.
   */
  private static final double USUAL_FRAGMENTATION = 0.01;

  private enum Phase {
    IDLE,
    MARKING,
    PRECLEANING,
    SWEEPING
  }

  private final PaddedAverage cycleMs = new PaddedAverage(0.5, 0);
  private final PaddedAverage scavengePeriodMs = new PaddedAverage(0.5, 0);
  private final PaddedAverage growthMb = new PaddedAverage(0.5, 0);
  private final double initiatingShare;
  private final boolean occupancyOnly;
  private final boolean onlyAsLogged;
  private final double waitMs;
  private Phase phase = Phase.IDLE;
  private double dueMs;
  private double cycleStartMs;
  private double precleanEndMs;
  private double lastScavengeMs;
  private double oldAfterScavengeMb;
  private double garbageMb;
  private double sweptToMs;
  private double fragmentedMb;
  private boolean sampling;

  CmsModel(Experiment experiment) {
    super(experiment);
    double minFree = config.share("MinHeapFreeRatio");
    double given = config.flags().decimal("CMSInitiatingOccupancyFraction").orElse(-1);
    initiatingShare =
        given >= 0 ? given / 100 : 1 - minFree + config.share("CMSTriggerRatio") * minFree;
    occupancyOnly = config.isOn("UseCMSInitiatingOccupancyOnly");
    Config logged = experiment.workload().history().config();
    onlyAsLogged =
        experiment.habits().loggedCycles()
            && experiment.load() == 1
            && oldBounds.maxMb() >= logged.old().maxMb()
            && given == logged.flags().decimal("CMSInitiatingOccupancyFraction").orElse(-1);
    waitMs = Math.max(10, config.number("CMSWaitDuration"));
    dueMs = waitMs;
  }

  @Override
  Mutator.Stop step(double untilMb) {
    // While idle, only allocation straight into the old generation can change the answer between
    // scavenges.
    boolean waiting = phase == Phase.IDLE && oldMb == oldAfterScavengeMb && !cycleWanted();
    Mutator.Stop stop = allocate(waiting ? NEVER : Math.max(0, dueMs - nowMs()), untilMb);
    if (stop == Mutator.Stop.TIME_UP) {
      advanceCycle();
    }
    return stop;
  }

  private void advanceCycle() {
    switch (phase) {
      case IDLE -> {
        dueMs = nowMs() + waitMs;
        oldAfterScavengeMb = oldMb;
        if (cycleWanted()) {
          startCycle(Cause.UNSTATED);
        }
      }
      case MARKING -> {
        phase = Phase.PRECLEANING;
        sampling = app.edenMb() < 0.1 * edenCapacityMb();
        precleanEndMs =
            nowMs() + (app.edenMb() <= 2 ? 0 : config.number("CMSMaxAbortablePrecleanTime"));
        dueMs = Math.min(precleanEndMs, nowMs() + PRECLEAN_SLEEP_MS);
      }
      case PRECLEANING -> {
        boolean halfFull =
            sampling
                && app.edenMb()
                    > config.share("CMSScheduleRemarkEdenPenetration") * edenCapacityMb();
        if (halfFull
            || nowMs() >= precleanEndMs - 1e-6
            || !promotionLikelyFits(oldBounds.maxMb() - oldMb)) {
          remark();
        } else {
          dueMs = Math.min(precleanEndMs, nowMs() + PRECLEAN_SLEEP_MS);
        }
      }
      case SWEEPING -> finishCycle();
    }
  }

  private boolean cycleWanted() {
    double occupancy = oldMb / oldCapacityMb;
    if (onlyAsLogged) {
      return false;
    } else if (occupancy > initiatingShare || !promotionLikelyFits(oldBounds.maxMb() - oldMb)) {
      return true;
    } else if (occupancyOnly) {
      return false;
    } else if (cycleMs.mean() == 0) {
      return occupancy >= config.share("CMSBootstrapOccupancy");
    }
    double fillMs =
        0.9
            * (oldCapacityMb - oldMb - promotion.padded())
            * scavengePeriodMs.mean()
            / (growthMb.mean() + 1e-9);
    return cycleMs.mean() + scavengePeriodMs.mean() > fillMs;
  }

  private void startCycle(Cause cause) {
    cycleStarted(cause);
    cycleStartMs = nowMs();
    double liveMb = Math.max(0, app.liveMb() - app.young().liveMbFrom(0));
    garbageMb = Math.max(0, oldMb - liveMb);
    pause(
        new Step(PauseKind.INITIAL_MARK, INITIAL_MARK),
        timings.initialMarkMs(app.edenMb() + survivorMb),
        occupancy());
    phase = Phase.MARKING;
    dueMs = nowMs() + timings.markingMs(liveMb);
  }

  private void remark() {
    phase = Phase.SWEEPING;
    if (config.isOn("CMSScavengeBeforeRemark")) {
      collectYoung(
          new Step(PauseKind.REMARK, FINAL_REMARK, Trait.SCAVENGED_FIRST),
          timings.remarkMs(survivorMb, oldMb));
    } else {
      pause(
          new Step(PauseKind.REMARK, FINAL_REMARK),
          timings.remarkMs(app.edenMb() + survivorMb, oldMb),
          occupancy());
    }
    dueMs = nowMs() + timings.afterRemarkMs(oldMb);
    sweptToMs = nowMs();
  }

  /** Frees the garbage that the sweep has passed by now. */
  private void sweep() {
    if (phase == Phase.SWEEPING && dueMs > sweptToMs) {
      double freedMb = garbageMb * Math.min(1, (nowMs() - sweptToMs) / (dueMs - sweptToMs));
      garbageMb -= freedMb;
      oldMb -= freedMb;
      oldAfterScavengeMb -= freedMb;
      sweptToMs = nowMs();
    }
  }

  private void finishCycle() {
    sweep();
    growOld();
    fragmentedMb = Math.max(fragmentedMb, USUAL_FRAGMENTATION * oldCapacityMb);
    cycleMs.sample(nowMs() - cycleStartMs);
    endCycle(Cycle.Outcome.COMPLETED);
  }

  private void endCycle(Cycle.Outcome outcome) {
    cycleEnded(outcome);
    phase = Phase.IDLE;
    dueMs = nowMs() + waitMs;
  }

  @Override
  void beforeScavenge() {
    sweep();
  }

  @Override
  void scavenged(double promotedMb) {
    scavengePeriodMs.sample(nowMs() - lastScavengeMs);
    growthMb.sample(Math.max(promotedMb, oldMb - oldAfterScavengeMb));
    lastScavengeMs = nowMs();
    oldAfterScavengeMb = oldMb;
    fragmentedMb += experiment.habits().fragmentation() * promotedMb;
    if (phase == Phase.IDLE) {
      dueMs = nowMs();
    } else if (phase == Phase.PRECLEANING) {
      sampling = true;
      dueMs =
          Math.min(
              precleanEndMs,
              nowMs() + (promotionLikelyFits(oldBounds.maxMb() - oldMb) ? PRECLEAN_SLEEP_MS : 0));
    }
  }

  @Override
  void request(Cause cause) {
    boolean concurrent =
        cause.type() == Cause.Type.METADATA
            || cause.type() == Cause.Type.OTHER
            || (cause.type() == Cause.Type.EXPLICIT
                && (config.isOn("ExplicitGCInvokesConcurrent")
                    || config.isOn("ExplicitGCInvokesConcurrentAndUnloadsClasses")));
    if (!concurrent) {
      super.request(cause);
      return;
    }
    if (cause.type() == Cause.Type.EXPLICIT) {
      collectYoung(cause);
    }
    if (phase == Phase.IDLE) {
      startCycle(cause);
    }
  }

  @Override
  void collectFull(Cause cause, Set<Trait> traits, double spentMs, Occupancy before) {
    Set<Trait> all = EnumSet.noneOf(Trait.class);
    all.addAll(traits);
    boolean forSpace = cause.type() == Cause.Type.ALLOCATION;
    if (phase != Phase.IDLE) {
      all.add(forSpace ? Trait.CONCURRENT_MODE_FAILURE : Trait.CONCURRENT_MODE_INTERRUPTED);
      endCycle(Cycle.Outcome.ABORTED);
    }
    super.collectFull(cause, all, spentMs, before);
    if (forSpace) {
      oldCapacityMb = oldBounds.maxMb();
    }
    fragmentedMb = 0;
    oldAfterScavengeMb = oldMb;
  }

  @Override
  void inherit(double committedMb, double liveMb, double garbage) {
    super.inherit(committedMb, liveMb, garbage);
    endCycle(Cycle.Outcome.ABORTED);
    oldAfterScavengeMb = oldMb;
    fragmentedMb = 0;
    cycleMs.sample(timings.markingMs(liveMb) + timings.afterRemarkMs(oldMb));
  }

  @Override
  double usableOldMb() {
    return super.usableOldMb() - fragmentedMb;
  }

  @Override
  boolean collectsAfterGrowth() {
    return false;
  }

  @Override
  double deadSpaceMb() {
    return 0;
  }
}
