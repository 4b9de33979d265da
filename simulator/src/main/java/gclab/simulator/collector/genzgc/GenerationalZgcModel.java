package gclab.simulator.collector.genzgc;

import static gclab.simulator.base.Samples.clamp;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.cycles.DecayingAverage;
import gclab.simulator.collector.zgc.AllocationRates;
import gclab.simulator.collector.zgc.ZgcSimulation;
import gclab.simulator.workload.Survivors;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Minor cycles race allocation, and one becomes a major cycle when old garbage has become the
 * dearer to keep.
 */
final class GenerationalZgcModel extends ZgcSimulation {
  /** A minor cycle starts once it would take this share of the time that is left. */
  private static final double CLOSE = 0.95;

  private final DecayingAverage youngWorkMs = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage oldWorkMs = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage youngFreedMb = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage oldFreedMb = new DecayingAverage(LATEST_WEIGHT);
  private final double tolerance;
  private final double majorSeconds;
  private final double minorSeconds;
  private final int mostAge;
  private boolean inMajor;
  private int sinceMajor;
  private double oldLiveMb;
  private double youngStartedMs = Double.NEGATIVE_INFINITY;
  private double youngEndedMs;
  private double floatingShare = 1;

  GenerationalZgcModel(Experiment experiment) {
    super(
        experiment,
        experiment.jvm().flags().has("MaxHeapSize")
                || experiment.jvm().flags().has("MaxRAMPercentage")
            ? 1
            : 0.9,
        softMb -> new AllocationRates(12, softMb / 16, NEVER));
    tolerance = jvm.given("ZAllocationSpikeTolerance").orElse(2);
    majorSeconds =
        jvm.given("ZCollectionIntervalMajor").orElse(jvm.given("ZCollectionInterval").orElse(0));
    minorSeconds = jvm.given("ZCollectionIntervalMinor").orElse(0);
    mostAge =
        (int)
            clamp(
                jvm.given("MaxTenuringThreshold").orElse(Math.ceil(maxMb / (4 * headroomMb))),
                1,
                Survivors.MAX_AGE);
  }

  @Override
  protected void direct() {
    if (young.busy()) {
      // More workers join a cycle that would otherwise lose the race.
      young.workers =
          Math.max(
              young.workers,
              workersFor(young.remainingMs() * young.workers, spareMb(maxMb) / rates.usual()));
      return;
    }
    Cause major = inMajor ? null : scheduled(majorSeconds);
    if (major == null
        && !inMajor
        && proactive(youngWorkMs.above(DEVIATIONS) + oldWorkMs.above(DEVIATIONS))) {
      major = PROACTIVE;
    }
    Cause cause = major != null ? major : minor();
    if (cause != null) {
      start(cause, major != null || (!inMajor && oldIsDearer()));
    }
  }

  private @Nullable Cause minor() {
    if (minorSeconds > 0 && reachedMs(youngEndedMs + 1000 * minorSeconds)) {
      return TIMER;
    } else if (stalledMs < NEVER || !reachedMb(0.05 * softMb - youngMb())) {
      return null;
    }
    boolean racing =
        warmups > 0
            && (choosesWorkers
                ? isClose(softMb, rates.usual()) || isClose(maxMb, rates.feared(tolerance))
                : isClose(softMb, rates.fearedPlainly(tolerance) * CLOSE));
    return racing ? ALLOCATION_RATE : highUsage() ? HIGH_USAGE : null;
  }

  private boolean isClose(double limitMb, double rate) {
    return reachedMb(
        spareMb(limitMb) - rate * youngWorkMs.above(DEVIATIONS) / workers(limitMb, rate) / CLOSE);
  }

  private int workers(double limitMb, double rate) {
    return choosesWorkers && warmups >= WARMUPS
        ? youngWorkersFor(
            youngWorkMs.above(DEVIATIONS), spareMb(limitMb) / rate, nowMs() - youngEndedMs)
        : jvm.concurrentThreads();
  }

  /**
   * Whether old garbage has cost the minor cycles more than a major one would, or is the cheaper to
   * free.
   */
  private boolean oldIsDearer() {
    double youngMsPerMb = youngWorkMs.above(DEVIATIONS) / (youngFreedMb.above(0) + 1e-9);
    double oldMs = oldWorkMs.above(DEVIATIONS);
    return warmups > 0
        && (sinceMajor * youngMsPerMb * (oldMb - oldLiveMb) > oldMs
            || oldMs < youngMsPerMb * oldFreedMb.above(0));
  }

  @Override
  protected void relieve() {
    boolean minorTried = youngStartedMs >= stalledMs;
    if (!young.busy() && !(minorTried && inMajor)) {
      start(ALLOCATION_STALL, minorTried);
    }
  }

  private void start(Cause cause, boolean major) {
    boolean thorough =
        major && (cause.type() == Cause.Type.EXPLICIT || cause.equals(ALLOCATION_STALL));
    young.workers =
        stalledMs < NEVER
            ? jvm.concurrentThreads()
            : Math.max(workers(softMb, rates.usual()), workers(maxMb, rates.feared(tolerance)));
    youngStartedMs = nowMs();
    inMajor |= major;
    sinceMajor = major ? 0 : sinceMajor + 1;
    Round round = round(cause, major ? Cycle.Scope.WHOLE_HEAP : Cycle.Scope.YOUNG);
    seam(PauseKind.INITIAL_MARK, round);

    Marked marked = markYoung(round, thorough ? 0 : threshold());

    Optional<Marked> inOld =
        major ? Optional.of(markOld(thorough ? 0 : marked.liveMb(), thorough)) : Optional.empty();

    inOld.ifPresent(found -> doomedMb = found.garbageMb());
    collect(
        young,
        round,
        Cycle.Scope.YOUNG,
        marked,
        () -> {
          youngEndedMs = nowMs();
          youngWorkMs.add((youngEndedMs - round.startMs) * young.workers);
          youngFreedMb.add(marked.garbageMb());
          floatingShare = mbPerMs * marked.markMs() / young.workers / (marked.garbageMb() + 1e-9);
          inOld.ifPresentOrElse(
              found -> collectOld(round, found), () -> round.end(Cycle.Outcome.COMPLETED));
        });
  }

  private void collectOld(Round round, Marked marked) {
    double startMs = nowMs();
    double relativeYield =
        oldFreedMb.above(0)
            * youngWorkMs.above(0)
            / (oldWorkMs.above(0) * youngFreedMb.above(0) + 1e-9);
    old.workers =
        stalledMs < NEVER || warmups < WARMUPS || !choosesWorkers
            ? jvm.concurrentThreads()
            : workersFor(young.workers * relativeYield, 1);

    collect(
        old,
        round,
        Cycle.Scope.OLD,
        marked,
        () -> {
          oldWorkMs.add((nowMs() - startMs) * old.workers);
          oldFreedMb.add(marked.garbageMb());
          oldLiveMb = marked.liveMb();
          inMajor = false;
          endWhole(round);
        });
  }

  /**
   * It rises as survivors die off with age and take little of the heap, and falls under pressure.
   */
  private int threshold() {
    Survivors ages = app.young();
    double ratios = 0;
    int oldest = 0;
    for (int age = 1; age <= Survivors.MAX_AGE && ages.liveMbAt(age) > 0; age++) {
      ratios += ages.liveMbAt(age) / Math.max(1e-3, ages.liveMbAt(age - 1));
      oldest = age;
    }
    double expectancy = oldest > 0 ? ratios / oldest : 1;
    double residency =
        Math.log(Math.max(1, softMb / (ages.liveMbFrom(0) + 1e-3)))
            / Math.log(clamp(16 * floatingShare, 2, 16));
    double given = jvm.given("ZTenuringThreshold").orElse(-1);
    return (int)
        (given >= 0
            ? given
            : clamp(Math.rint(residency / expectancy), 1, Math.min(oldest + 1, mostAge)));
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    inMajor = false;
    oldLiveMb = liveMb;
  }
}
