package gclab.simulator.collector.cms;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.collector.generational.DefNewModel;
import gclab.simulator.collector.generational.PaddedAverage;
import gclab.simulator.observe.Requests;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Work;
import java.util.EnumSet;
import java.util.Set;

/** ParNew, and an old generation that a concurrent cycle sweeps in a race with promotion. */
final class CmsModel extends DefNewModel {
  private static final Cause FINAL_REMARK = Cause.of("CMS Final Remark");

  /** Between looks at eden, abortable preclean sleeps this long or until a scavenge wakes it. */
  private static final double PRECLEAN_SLEEP_MS = 100;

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
  private final boolean occupancyOnly = jvm.isOn("UseCMSInitiatingOccupancyOnly");
  private final double sleepMs;
  private final double precleanMs;
  private final double waitMs =
      Math.max(10, experiment.correction(CmsKind.RESTING) * jvm.number("CMSWaitDuration"));
  private Phase phase = Phase.IDLE;
  private double dueMs = waitMs;
  private double markedMs;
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
    double minFree = jvm.share("MinHeapFreeRatio");
    double given = jvm.number("CMSInitiatingOccupancyFraction");
    initiatingShare =
        given >= 0 ? given / 100 : 1 - minFree + jvm.share("CMSTriggerRatio") * minFree;
    double waiting = experiment.correction(CmsKind.WAITING);
    sleepMs = waiting * PRECLEAN_SLEEP_MS;
    precleanMs = waiting * jvm.number("CMSMaxAbortablePrecleanTime");
  }

  @Override
  protected Mutator.Stop step(double until) {
    // Between scavenges, only allocation straight into the old generation can start a cycle.
    boolean waiting = phase == Phase.IDLE && oldMb == oldAfterScavengeMb && !cycleWanted();
    Mutator.Stop stop = allocate(waiting ? NEVER : Math.max(0, dueMs - nowMs()), until);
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
        precleanEndMs = nowMs() + (app.edenMb() <= 2 ? 0 : precleanMs);
        dueMs = Math.min(precleanEndMs, nowMs() + napMs());
      }
      case PRECLEANING -> {
        double dueMb = jvm.share("CMSScheduleRemarkEdenPenetration") * edenCapacityMb();
        boolean halfFull = sampling && app.edenMb() > dueMb;
        if (halfFull || nowMs() >= precleanEndMs - 1e-6 || !promotionLikelyFits(oldFreeMb())) {
          remark();
        } else {
          dueMs = Math.min(precleanEndMs, nowMs() + napMs());
        }
      }
      case SWEEPING -> finishCycle();
    }
  }

  /** While eden hardly fills, one long sleep ends where many short ones would. */
  private double napMs() {
    return Math.max(sleepMs, Math.min(precleanMs, app.msToAllocate(edenCapacityMb() / 20)));
  }

  private boolean cycleWanted() {
    double occupancy = oldMb / oldCapacityMb;
    if (occupancy > initiatingShare || !promotionLikelyFits(oldFreeMb())) {
      return true;
    } else if (occupancyOnly) {
      return false;
    } else if (cycleMs.mean() == 0) {
      return occupancy >= jvm.share("CMSBootstrapOccupancy");
    }
    double roomMb = oldCapacityMb - oldMb - promotion.padded();
    double fillMs = 0.9 * roomMb * scavengePeriodMs.mean() / (growthMb.mean() + 1e-9);
    return cycleMs.mean() + scavengePeriodMs.mean() > fillMs;
  }

  private void startCycle(Cause cause) {
    cycleStarted(cause);
    cycleStartMs = nowMs();
    double liveMb = oldLiveMb();
    garbageMb = crowded() ? 0 : Math.max(0, oldMb - liveMb);
    double ms = oldMs(Work.INITIAL_MARK, liveMb, app.edenMb() + survivorMb, oldMb);
    pause(PauseKind.INITIAL_MARK, CmsKind.INITIAL_MARK, ms, occupancy());
    phase = Phase.MARKING;
    dueMs = concurrently("Concurrent Mark", nowMs(), oldMs(Work.MARKING, liveMb, 0, oldMb));
    markedMs = dueMs;
  }

  private void remark() {
    concurrently("Concurrent Abortable Preclean", markedMs, Math.max(0, nowMs() - markedMs));
    phase = Phase.SWEEPING;
    boolean scavenges = jvm.isOn("CMSScavengeBeforeRemark");
    double ms = oldMs(Work.REMARK, 0, (scavenges ? 0 : app.edenMb()) + survivorMb, oldMb);
    if (scavenges) {
      collectYoung(PauseKind.REMARK, FINAL_REMARK, ms, Trait.SCAVENGED_FIRST);
    } else {
      pause(PauseKind.REMARK, FINAL_REMARK, ms, occupancy());
    }
    dueMs = concurrently("Concurrent Sweep", nowMs(), oldMs(Work.AFTER_REMARK, 0, 0, oldMb));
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
    cycleMs.sample(nowMs() - cycleStartMs);
    endCycle(Cycle.Outcome.COMPLETED);
  }

  private void endCycle(Cycle.Outcome outcome) {
    cycleEnded(outcome);
    phase = Phase.IDLE;
    dueMs = nowMs() + waitMs;
  }

  @Override
  protected void scavenged(double promotedMb) {
    scavengePeriodMs.sample(nowMs() - lastScavengeMs);
    growthMb.sample(Math.max(promotedMb, oldMb - oldAfterScavengeMb));
    lastScavengeMs = nowMs();
    oldAfterScavengeMb = oldMb;
    fragmentedMb += experiment.correction(CmsKind.FRAGMENTATION) * promotedMb;
    if (phase == Phase.IDLE) {
      dueMs = nowMs();
    } else if (phase == Phase.PRECLEANING) {
      sampling = true;
      dueMs = Math.min(precleanEndMs, nowMs() + (promotionLikelyFits(oldFreeMb()) ? sleepMs : 0));
    }
  }

  @Override
  protected void request(Cause cause) {
    boolean concurrent =
        cause.type() == Cause.Type.METADATA
            || cause.type() == Cause.Type.OTHER
            || (Requests.isByUser(cause)
                && (jvm.isOn("ExplicitGCInvokesConcurrent")
                    || jvm.isOn("ExplicitGCInvokesConcurrentAndUnloadsClasses")));
    if (!concurrent) {
      super.request(cause);
      return;
    }
    if (Requests.isByUser(cause)) {
      collectYoung(PauseKind.YOUNG, cause, 0);
    }
    if (phase == Phase.IDLE) {
      startCycle(cause);
    }
  }

  @Override
  protected void collectFull(Cause cause, Set<Trait> traits, double spentMs, Occupancy before) {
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
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    endCycle(Cycle.Outcome.ABORTED);
    oldAfterScavengeMb = oldMb;
    fragmentedMb = 0;
    cycleMs.sample(oldMs(Work.MARKING, liveMb, 0, oldMb) + oldMs(Work.AFTER_REMARK, 0, 0, oldMb));
  }

  @Override
  protected double usableOldMb() {
    sweep();
    return super.usableOldMb() - fragmentedMb;
  }
}
