package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.collectors.G1Cycle.Phase;
import gclab.simulator.collectors.G1OldRegions.Evacuation;
import gclab.simulator.collectors.Recorder.Step;
import gclab.simulator.cost.Timings;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Survivors;
import java.util.EnumSet;
import java.util.Set;

/** The G1 collector. */
final class G1Model extends Simulation {
  private static final Cause EVACUATION = Cause.of("G1 Evacuation Pause");
  private static final Cause HUMONGOUS = Cause.of("G1 Humongous Allocation");
  private static final Cause PREVENTIVE = Cause.of("G1 Preventive Collection");
  private static final Cause PERIODIC = Cause.of("G1 Periodic Collection");

  /**
   * Objects that fail to move are scattered, so each pins this many times its share of the regions.
   */
  private static final double FAILURE_SCATTER = 3;

  /** With a smaller live share than this, some of eden's regions hold nothing to pin them. */
  private static final double SPARSEST_REGIONS = 0.01;

  /** Compaction leaves the ends of regions and nearly full regions as they are. */
  private static final double COMPACTION_WASTE = 1.02;

  private final double regionMb;
  private final double goalMs;
  private final double survivorRatio;
  private final double targetShare;
  private final int maxThreshold;

  /** Taken by the class data archive's objects. */
  private final int archiveRegions;

  private final boolean preventive;
  private final double periodMs;
  private final G1Predictor predictor;
  private final G1YoungSize youngSize;
  private final G1HeapSize heap;
  private final G1Threshold threshold;
  private final G1OldRegions old;
  private final G1Humongous humongous;
  private final G1Cycle cycle;
  private double survivorMb;
  private int survivorLimit;
  private int tenuring;
  private int edenTarget;
  private int edenLimit;
  private double resumedMs;
  private double resumedAtMb;
  private double occupiedAfterMb;

  G1Model(Experiment experiment) {
    super(experiment);
    regionMb = config.regionMb();
    goalMs = config.pauseGoalMs() * experiment.habits().goalFactor();
    survivorRatio = config.number("SurvivorRatio");
    targetShare = config.share("TargetSurvivorRatio");
    maxThreshold = config.maxTenuringThreshold();
    archiveRegions = config.jdk() < 12 ? 0 : config.jdk() < 21 ? 2 : regions(2);
    preventive = config.isOn("G1UsePreventiveGC");
    double interval = config.find("G1PeriodicGCInterval").orElse(0);
    periodMs = interval > 0 ? interval : NEVER;
    predictor = new G1Predictor(config, app.lifetimes());
    youngSize = new G1YoungSize(config, predictor, goalMs);
    heap = new G1HeapSize(config);
    threshold = new G1Threshold(config);
    old = new G1OldRegions(config, app.lifetimes());
    cycle = new G1Cycle(config, old, threshold);
    humongous = new G1Humongous(regionMb, experiment.workload().history().large());
    plan();
  }

  @Override
  Mutator.Stop step(double untilMb) {
    double freeMb = Math.max(0, freeRegions(config.heap().maxMb()) * regionMb - app.edenMb());
    double toMarkingMb =
        cycle.in(Phase.YOUNG_ONLY) ? threshold.mb(heap.mb()) - occupiedMb() : NEVER;
    double limitMs =
        cycle.concurrent() ? cycle.dueMs() - nowMs() : resumedMs + periodMs - app.elapsedMs();
    Mutator.Stop stop =
        app.run(
            edenLimit * regionMb - app.edenMb(),
            humongous.bytesToExceedMb(Math.min(toMarkingMb, freeMb)),
            freeMb,
            Math.max(0, limitMs),
            untilMb);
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
  void request(Cause cause) {
    Cause.Type type = cause.type();
    if (type == Cause.Type.DIAGNOSTIC
        || type == Cause.Type.UNSTATED
        || (type == Cause.Type.EXPLICIT && !config.isOn("ExplicitGCInvokesConcurrent"))) {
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
    int edenRegions = regions(app.edenMb());
    double roomMb = (freeRegions(config.heap().maxMb()) - edenRegions) * regionMb;
    double allocatedMb = app.edenMb() + occupiedMb() - occupiedAfterMb;

    Survivors young = app.young();
    predictor.observeEden(
        young.eden(), edenRegions, (app.positionMb() - resumedAtMb) / Math.max(1, edenRegions));
    if (survivorMb > 0) {
      predictor.observeSurvivors(young.liveMbFrom(1) / survivorMb);
    }
    double inhabitedEdenMb =
        Math.min(
            before.edenMb(),
            (young.eden().liveMb() - young.eden().mb(Cohort.BRIEF) - young.eden().mb(Cohort.LARGE))
                / SPARSEST_REGIONS);
    double spareMs = youngSize.fixed() ? 0 : goalMs - predictor.pauseMs(edenRegions, survivorMb);
    Copying copying = scavenge(tenuring, survivorLimit * regionMb);
    Evacuation evacuated =
        mixed
            ? old.evacuate(heap.mb(), spareMs, this::predictedOldMs, app.positionMb())
            : Evacuation.NONE;
    Timings.Split split = time(copying, Math.max(0, allocatedMb), evacuated.liveMb());
    double ms = split.totalMs() + timings.rememberedMs(evacuated.regionsMb());

    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    double neededMb = copying.copiedMb() + evacuated.liveMb();
    double pinnedMb = 0;
    survivorMb = Math.max(0, Math.min(copying.survivorMb(), config.heap().maxMb() - occupiedMb()));
    if (neededMb > Math.max(0, roomMb)) {
      double failedShare = 1 - Math.max(0, roomMb) / neededMb;
      pinnedMb =
          Math.max(
              0,
              Math.min(1, FAILURE_SCATTER * failedShare)
                      * (inhabitedEdenMb + before.survivorMb() + evacuated.regionsMb())
                  - failedShare * neededMb);
      ms *= 1 + failedShare * (config.jdk() < 11 ? 4 : 0.5);
      traits.add(Trait.EVACUATION_FAILURE);
    } else {
      predictor.observePause(split, neededMb);
    }
    old.add(
        promoted,
        Math.min(
            copying.promotedMb() + pinnedMb, config.heap().maxMb() - occupiedMb() - survivorMb),
        app.positionMb());
    humongous.reclaimEagerly(app.outsideAliveMb());
    heap.growTo(Math.max(before.usedMb() + neededMb, occupiedMb() + survivorMb + regionMb));
    heap.growIfPausesDominate();
    ms += timings.growthMs(heap.mb() - capacityMb);
    heap.observePause(nowMs() + ms, ms);
    if (!mixed) {
      threshold.observeGrowth(
          occupiedMb() - occupiedAfterMb, app.elapsedMs() - resumedMs, youngSize.unreservedMb());
    }

    boolean undone =
        starts
            && config.jdk() >= 17
            && cause.equals(HUMONGOUS)
            && occupiedMb() <= threshold.mb(heap.mb());
    if (starts) {
      traits.add(Trait.CONCURRENT_START);
    } else if (cycle.in(Phase.BEFORE_MIXED) && config.jdk() >= 11) {
      traits.add(Trait.PREPARE_MIXED);
    }
    if (starts && !undone) {
      double liveMb = oldLiveMb();
      old.snapshot(liveMb, app.positionMb());
      cycle.start(app.elapsedMs(), nowMs() + ms + timings.markingMs(liveMb));
    } else {
      cycle.paused(app.elapsedMs(), occupiedMb(), heap.mb());
    }
    plan();
    pause(new Step(mixed ? PauseKind.MIXED : PauseKind.YOUNG, cause, traits), ms, before);
    if (starts) {
      cycleStarted(cause);
    }
    if (undone) {
      cycleEnded(Cycle.Outcome.UNDONE);
    }
    if (freeRegions(config.heap().maxMb()) < 1) {
      collectFull(
          config.jdk() >= 17
              ? Cause.of("G1 Compaction Pause")
              : config.jdk() >= 11 ? cause : Generations.ALLOCATION_FAILURE);
    }
  }

  private void remark() {
    Occupancy before = occupancy();
    double ms = timings.remarkMs(0, occupiedMb());

    if (config.jdk() >= 11) {
      freeMarked();
    }
    if (config.jdk() >= 17) {
      heap.follow(occupancy().usedMb() - (config.jdk() >= 25 ? app.edenMb() : 0));
      heap.growTo(occupancy().usedMb());
    }
    pause(
        new Step(PauseKind.REMARK, Cause.UNSTATED),
        ms + timings.growthMs(heap.mb() - before.heapCapacityMb()),
        before);
    cycle.remarked(nowMs() + (config.jdk() >= 11 ? timings.afterRemarkMs(old.usedMb()) : 1));
  }

  private void cleanup() {
    Occupancy before = occupancy();
    if (config.jdk() < 11) {
      freeMarked();
    }
    cycle.cleanedUp(heap.mb());
    pause(new Step(PauseKind.CLEANUP, Cause.UNSTATED), timings.cleanupMs(occupiedMb()), before);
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
    old.reset(
        Math.min(
            config.heap().maxMb() - humongous.usedMb(),
            COMPACTION_WASTE * Math.max(0, liveMb - app.outsideAliveMb())),
        0,
        app.positionMb());
    heap.follow(occupiedMb());
    cycle.requestIf(config.jdk() >= 11 && occupiedMb() > threshold.mb(heap.mb()));
    plan();
    double ms = timings.fullMs(liveMb, before.usedMb());
    pause(
        new Step(PauseKind.FULL, cause),
        ms + timings.growthMs(heap.mb() - before.heapCapacityMb()),
        before);
    if (freeRegions(config.heap().maxMb()) < 1) {
      pause(new Step(PauseKind.FULL, cause, Trait.LAST_DITCH), ms, occupancy());
      outOfMemory(HEAP_SPACE);
    }
  }

  private void abandonCycle() {
    cycleEnded(Cycle.Outcome.ABORTED);
    cycle.abandon();
  }

  /** Sizes the next eden and survivor space. */
  private void plan() {
    boolean mixed = cycle.in(Phase.MIXED);
    Evacuation least = mixed ? old.least() : Evacuation.NONE;
    int survivors = regions(survivorMb);
    edenTarget =
        youngSize.edenRegions(
            new G1YoungSize.Outlook(
                heap.mb(),
                freeRegions(heap.mb()),
                survivors,
                survivorMb,
                mixed,
                predictedOldMs(least.regionsMb(), least.liveMb())));
    edenLimit =
        preventive
            ? youngSize.regionsBeforePreventivePause(
                edenTarget, freeRegions(config.heap().maxMb()), survivorMb, least.liveMb())
            : edenTarget;
    survivorLimit = (int) Math.ceil((edenTarget + survivors) / survivorRatio);
    tenuring = app.young().threshold(targetShare * survivorLimit * regionMb, maxThreshold);
    resumedMs = app.elapsedMs();
    resumedAtMb = app.positionMb();
    occupiedAfterMb = occupiedMb();
  }

  @Override
  void inherit(double committedMb, double liveMb, double garbageMb) {
    abandonCycle();
    heap.set(committedMb);
    humongous.reset(app.outsideAliveMb());
    double oldLiveMb = Math.min(config.heap().maxMb(), Math.max(0, liveMb - app.outsideAliveMb()));
    old.reset(
        oldLiveMb, Math.min(garbageMb, Math.max(0, 0.85 * heap.mb() - liveMb)), app.positionMb());

    plan();
  }

  @Override
  Occupancy occupancy() {
    // The array that does not fit is still waiting for its regions.
    double humongousMb =
        Math.max(
            0,
            Math.min(
                humongous.usedMb(),
                config.heap().maxMb() - app.edenMb() - survivorMb - old.usedMb()));
    return new Occupancy(
        app.edenMb(),
        edenTarget * regionMb,
        survivorMb,
        Math.max(survivorMb, survivorLimit * regionMb),
        old.usedMb(),
        0,
        humongousMb,
        heap.mb());
  }

  private double predictedOldMs(double regionsMb, double liveMb) {
    return predictor.copyMs(liveMb) + timings.rememberedMs(regionsMb);
  }

  private double oldLiveMb() {
    return Math.max(0, app.liveMb() - app.young().liveMbFrom(0) - app.outsideAliveMb());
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
