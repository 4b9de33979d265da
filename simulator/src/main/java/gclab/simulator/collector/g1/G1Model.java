package gclab.simulator.collector.g1;

import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.collector.Simulation;
import gclab.simulator.collector.g1.G1Cycle.Phase;
import gclab.simulator.collector.g1.G1OldRegions.Evacuation;
import gclab.simulator.observe.Requests;
import gclab.simulator.workload.Application;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.CostResiduals.PauseTime;
import gclab.simulator.workload.LargeObjects;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Survivors;
import gclab.simulator.workload.Work;
import java.util.EnumSet;
import java.util.Set;

/** The G1 collector. */
final class G1Model extends Simulation {
  private static final Cause EVACUATION = Cause.of("G1 Evacuation Pause");
  private static final Cause HUMONGOUS = Cause.of("G1 Humongous Allocation");
  private static final Cause PREVENTIVE = Cause.of("G1 Preventive Collection");
  private static final Cause PERIODIC = Cause.of("G1 Periodic Collection");

  private static final double FAILURE_SCATTER = Constants.of("g1.failureScatter");
  private static final double SPARSEST_REGIONS = Constants.of("g1.sparsestRegions");
  private static final double FAILURE_COST = Constants.of("young.failureCost");
  private static final double LEGACY_FAILURE_COST = Constants.of("g1.legacyFailureCost");

  private final double maxMb = jvm.heap().maxMb();
  private final double regionMb = jvm.regionMb();
  private final double goalMs =
      jvm.number("MaxGCPauseMillis") * experiment.correction(G1Kind.PAUSE_GOAL);
  private final double survivorRatio = jvm.number("SurvivorRatio");
  private final double targetShare = jvm.share("TargetSurvivorRatio");
  private final int maxThreshold = jvm.maxTenuringThreshold();

  /** Taken by the class data archive's objects. */
  private final int archiveRegions =
      jvm.has(JdkTrait.G1_ARCHIVE_REGIONS)
          ? 2
          : jvm.has(JdkTrait.G1_ARCHIVE_IN_OLD) ? regions(2) : 0;

  private final boolean rebuilds = jvm.has(JdkTrait.G1_REBUILDS_REMEMBERED_SETS);
  private final boolean preventive = jvm.isOn("G1UsePreventiveGC");
  private final double periodMs;
  private final G1Predictor predictor = new G1Predictor(jvm);
  private final G1YoungSize youngSize = new G1YoungSize(jvm, predictor, goalMs);
  private final G1HeapSize heap = new G1HeapSize(jvm, experiment.correction(G1Kind.GROWTH_GOAL));
  private final G1Threshold threshold =
      new G1Threshold(jvm, experiment.correction(G1Kind.MARKING_THRESHOLD));
  private final G1OldRegions old;
  private final G1Humongous humongous;
  private final G1Cycle cycle;
  private double survivorMb;
  private int survivorLimit;
  private int tenuring;
  private int edenTarget;
  private int edenLimit;
  private double resumedMs;
  private double occupiedAfterMb;

  /** What the application allocates in a heap that a full collection left full; else zero. */
  private double crowdedEdenMb;

  G1Model(Experiment experiment) {
    super(experiment, jvm -> jvm.regionMb() / 2);
    double interval = jvm.find("G1PeriodicGCInterval").orElse(0);
    periodMs = interval > 0 ? interval : NEVER;
    Application application = experiment.workload().application();
    old = new G1OldRegions(jvm, application.lifetimes(), experiment.correction(G1Kind.CLUMPS));
    cycle = new G1Cycle(jvm, old, threshold);
    humongous = new G1Humongous(regionMb, application.large());
    plan();
  }

  @Override
  protected Mutator.Stop step(double until) {
    awaitsCycle &= cycle.concurrent();
    waited(awaitsCycle ? Math.max(0, cycle.dueMs() - nowMs()) : 0);
    double roomMb = crowdedEdenMb > 0 ? crowdedEdenMb : freeRegions(maxMb) * regionMb;
    double freeMb = Math.max(0, roomMb - app.edenMb());
    double toMarkingMb =
        cycle.in(Phase.YOUNG_ONLY) ? threshold.mb(heap.mb()) - occupiedMb() : NEVER;
    double limitMs =
        cycle.concurrent() ? cycle.dueMs() - nowMs() : resumedMs + periodMs - app.elapsedMs();
    Mutator.Stop stop =
        app.run(
            (crowdedEdenMb > 0 ? crowdedEdenMb : edenLimit * regionMb) - app.edenMb(),
            humongous.bytesToExceedMb(Math.min(toMarkingMb, freeMb)),
            freeMb,
            Math.max(0, limitMs),
            until);
    humongous.allocate(app.takeOutsideMb());
    heap.growTo(occupancy().usedMb());
    if (stop == Mutator.Stop.EDEN_FULL) {
      collect(edenLimit < edenTarget ? PREVENTIVE : EVACUATION);
    } else if (stop == Mutator.Stop.OUTSIDE_LIMIT) {
      cycle.requestIf(occupiedMb() > threshold.mb(heap.mb()));
      collect(occupiedMb() > occupiedAfterMb ? HUMONGOUS : EVACUATION);
    } else if (stop == Mutator.Stop.TIME_UP && !cycle.concurrent()) {
      request(PERIODIC);
    } else if (stop == Mutator.Stop.TIME_UP && cycle.in(Phase.MARKING)) {
      remark();
    } else if (stop == Mutator.Stop.TIME_UP) {
      cleanup();
    }
    return stop;
  }

  @Override
  protected void request(Cause cause) {
    Cause.Type type = cause.type();
    if (Requests.isByUser(cause)
        ? !jvm.isOn("ExplicitGCInvokesConcurrent")
        : type == Cause.Type.DIAGNOSTIC || type == Cause.Type.UNSTATED) {
      collectFull(cause);
    } else if (type == Cause.Type.GC_LOCKER) {
      collect(cause);
    } else if (!cycle.concurrent()) {
      abandonCycle();
      cycle.requestIf(true);
      collect(cause);
    }
  }

  private void collect(Cause cause) {
    Occupancy before = occupancy();
    double capacityMb = heap.mb();
    boolean mixed = cycle.in(Phase.MIXED);
    boolean starts = cycle.requested();
    boolean crowded = crowdedEdenMb > 0;
    int edenRegions = regions(app.edenMb());
    double roomMb = (freeRegions(maxMb) - edenRegions) * regionMb;
    double allocatedMb = app.edenMb() + occupiedMb() - occupiedAfterMb;

    Survivors young = app.young();
    predictor.observeYoung(young, edenRegions, survivorMb);
    Cohort eden = young.eden();
    double lastingMb = eden.liveMb() - eden.mb(Cohort.BRIEF) - eden.mb(Cohort.LARGE);
    double inhabitedEdenMb = Math.min(before.edenMb(), lastingMb / SPARSEST_REGIONS);
    double spareMs = youngSize.fixed() ? 0 : goalMs - predictor.pauseMs(edenRegions, survivorMb);
    Copying copying = scavenge(tenuring, survivorLimit * regionMb);
    Evacuation evacuated =
        mixed
            ? old.evacuate(heap.mb(), spareMs, this::predictedOldMs, app.clockMb())
            : Evacuation.NONE;
    PauseTime split = youngMs(copying, Math.max(0, allocatedMb), evacuated.liveMb());
    double ms = split.totalMs() + rememberedMs(evacuated.regionsMb());

    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    double neededMb = copying.copiedMb() + evacuated.liveMb();
    double pinnedMb = 0;
    survivorMb = Math.max(0, Math.min(copying.survivorMb(), maxMb - occupiedMb()));
    if (neededMb > Math.max(0, roomMb)) {
      double failedShare = 1 - Math.max(0, roomMb) / neededMb;
      double pinnedShare = 1 - Math.pow(1 - failedShare, FAILURE_SCATTER);
      double collectedMb = inhabitedEdenMb + before.survivorMb() + evacuated.regionsMb();
      pinnedMb = Math.max(0, pinnedShare * collectedMb - failedShare * neededMb);
      pinnedMb *= experiment.correction(G1Kind.PINNING);
      ms *= 1 + failedShare * (rebuilds ? FAILURE_COST : LEGACY_FAILURE_COST);
      traits.add(Trait.EVACUATION_FAILURE);
    } else {
      predictor.observePause(split, neededMb);
    }
    old.retain(0);
    double leftMb = Math.max(0, maxMb - occupiedMb() - survivorMb);
    boolean retains = jvm.has(JdkTrait.G1_RETAINS_FAILED_REGIONS);
    double tenuredMb = copying.promotedMb() + (retains ? 0 : pinnedMb);
    double addedMb =
        Math.min(leftMb, Math.max(tenuredMb, missingMb(old.usedMb() + app.outsideAliveMb())));
    old.add(promoted, addedMb, app.clockMb());
    old.retain(retains ? Math.min(pinnedMb, leftMb - addedMb) : 0);
    humongous.reclaimEagerly(app.outsideAliveMb());
    heap.growTo(Math.max(before.usedMb() + neededMb, occupiedMb() + survivorMb + regionMb));
    heap.growIfPausesDominate();
    ms += costs.growthMs(heap.mb() - capacityMb);
    heap.observePause(nowMs() + ms, ms);
    if (!mixed) {
      threshold.observeGrowth(
          occupiedMb() - occupiedAfterMb, app.elapsedMs() - resumedMs, youngSize.unreservedMb());
    }

    boolean undone =
        starts
            && jvm.has(JdkTrait.G1_UNDOES_MARKING)
            && cause.equals(HUMONGOUS)
            && occupiedMb() <= threshold.mb(heap.mb());
    if (starts) {
      traits.add(Trait.CONCURRENT_START);
    } else if (cycle.in(Phase.BEFORE_MIXED) && rebuilds) {
      traits.add(Trait.PREPARE_MIXED);
    }
    if (starts && !undone) {
      double liveMb = Math.max(0, oldLiveMb() - app.outsideAliveMb());
      old.snapshot(liveMb, app.clockMb());
      double markMs = oldMs(Work.MARKING, liveMb, 0, occupiedMb());
      cycle.start(app.elapsedMs(), concurrently("Concurrent Mark", nowMs() + ms, markMs));
    } else {
      cycle.paused(app.elapsedMs(), occupiedMb(), heap.mb());
    }
    plan();
    pause(mixed ? PauseKind.MIXED : PauseKind.YOUNG, cause, ms, before, traits);
    if (starts) {
      cycleStarted(cause);
    }
    if (undone) {
      cycleEnded(Cycle.Outcome.UNDONE);
    }
    if (crowded || freeRegions(maxMb) < 1) {
      collectFull(
          jvm.has(JdkTrait.G1_COMPACTION_CAUSE)
              ? Cause.of("G1 Compaction Pause")
              : rebuilds ? cause : ALLOCATION_FAILURE);
    }
  }

  private void remark() {
    Occupancy before = occupancy();
    double ms = oldMs(Work.REMARK, 0, 0, occupiedMb());

    if (rebuilds) {
      freeMarked();
    }
    if (jvm.has(JdkTrait.G1_RESIZES_AT_REMARK)) {
      resize(jvm.has(JdkTrait.G1_RESIZES_WITHOUT_EDEN) ? 0 : app.edenMb());
      heap.growTo(occupancy().usedMb());
    }
    ms += costs.growthMs(heap.mb() - before.heapCapacityMb());
    pause(PauseKind.REMARK, Cause.UNSTATED, ms, before);
    String phase = "Concurrent Rebuild Remembered Sets";
    cycle.remarked(
        rebuilds
            ? concurrently(phase, nowMs(), oldMs(Work.AFTER_REMARK, 0, 0, old.usedMb()))
            : nowMs() + 1);
  }

  private void cleanup() {
    Occupancy before = occupancy();
    if (!rebuilds) {
      freeMarked();
    }
    cycle.cleanedUp(heap.mb());
    pause(PauseKind.CLEANUP, Cause.UNSTATED, oldMs(Work.CLEANUP, 0, 0, occupiedMb()), before);
    cycleEnded(Cycle.Outcome.COMPLETED);
  }

  private void freeMarked() {
    double beforeMb = occupiedMb();
    old.freeEmpty();
    humongous.reclaimMarked();
    occupiedAfterMb -= beforeMb - occupiedMb();
  }

  private void collectFull(Cause cause) {
    Occupancy before = occupancy();
    abandonCycle();
    double liveMb = Math.min(before.usedMb(), app.liveMb());
    emptyYoung(0);
    survivorMb = 0;
    humongous.reset(app.outsideAliveMb());
    double smallMb = Math.max(0, liveMb - app.outsideAliveMb());
    old.reset(Math.min(maxMb - humongous.usedMb(), smallMb), 0, app.clockMb());
    resize(0);
    cycle.requestIf(rebuilds && occupiedMb() > threshold.mb(heap.mb()));
    plan();
    double ms = fullMs(liveMb, before.usedMb());
    pause(PauseKind.FULL, cause, ms + costs.growthMs(heap.mb() - before.heapCapacityMb()), before);
    double freeMb = freeRegions(maxMb) * regionMb;
    if (app.liveMb() + (LargeObjects.PADDING - 1) * app.outsideAliveMb() > maxMb) {
      pause(PauseKind.FULL, cause, ms, occupancy(), Trait.LAST_DITCH);
      outOfMemory(Listener.Shortage.HEAP);
    } else if (usableMb(freeMb) != freeMb) {
      crowdedEdenMb = usableMb(freeMb);
    }
  }

  /** G1 sizes its heap by the regions in use, however little they hold. */
  private void resize(double edenMb) {
    heap.follow((regions(heap.mb()) - freeRegions(heap.mb()) + regions(edenMb)) * regionMb);
  }

  private void abandonCycle() {
    cycleEnded(Cycle.Outcome.ABORTED);
    cycle.abandon();
  }

  /** Sizes the next eden and survivor space. */
  private void plan() {
    crowdedEdenMb = 0;
    boolean mixed = cycle.in(Phase.MIXED);
    Evacuation least = mixed ? old.least() : Evacuation.NONE;
    int survivors = regions(survivorMb);
    double oldMs = predictedOldMs(least.regionsMb(), least.liveMb());
    var next =
        new G1YoungSize.Outlook(
            heap.mb(), freeRegions(heap.mb()), survivors, survivorMb, mixed, oldMs);
    edenTarget = youngSize.edenRegions(next);
    edenLimit =
        preventive
            ? youngSize.preventiveRegions(
                edenTarget, freeRegions(maxMb), survivorMb, least.liveMb())
            : edenTarget;
    survivorLimit = (int) Math.ceil((edenTarget + survivors) / survivorRatio);
    tenuring = app.young().threshold(targetShare * survivorLimit * regionMb, maxThreshold);
    resumedMs = app.elapsedMs();
    occupiedAfterMb = occupiedMb();
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    abandonCycle();
    heap.set(Math.max(start.heapMb(), liveMb));
    humongous.reset(app.outsideAliveMb());
    double oldLiveMb = Math.min(maxMb, Math.max(0, liveMb - app.outsideAliveMb()));
    double roomMb = (1 - jvm.share("G1ReservePercent")) * heap.mb() - liveMb;
    old.reset(oldLiveMb, clamp(roomMb, 0, start.garbageMb()), app.clockMb());
    plan();
  }

  @Override
  protected double committedMb() {
    return heap.mb();
  }

  @Override
  protected Occupancy occupancy() {
    // What does not fit is still waiting for its regions.
    double roomMb = Math.max(0, maxMb - survivorMb - old.usedMb());
    double edenMb = Math.min(roomMb, app.edenMb());
    double humongousMb = Math.max(0, Math.min(humongous.usedMb(), roomMb - edenMb));
    return new Occupancy(
        edenMb,
        edenTarget * regionMb,
        survivorMb,
        Math.max(survivorMb, survivorLimit * regionMb),
        old.usedMb(),
        0,
        humongousMb,
        heap.mb());
  }

  private double predictedOldMs(double regionsMb, double liveMb) {
    return predictor.copyMs(liveMb) + rememberedMs(regionsMb);
  }

  private double rememberedMs(double regionsMb) {
    return regionsMb > 0 ? oldMs(Work.REMEMBERED_SETS, 0, 0, regionsMb) : 0;
  }

  /** What counts towards the marking threshold. */
  private double occupiedMb() {
    return old.usedMb() + humongous.usedMb();
  }

  /** In a heap of this size, before eden takes any. */
  private int freeRegions(double capacityMb) {
    return regions(capacityMb) - archiveRegions - regions(occupiedMb()) - regions(survivorMb);
  }

  private int regions(double mb) {
    return (int) Math.ceil(mb / regionMb - 1e-6);
  }
}
