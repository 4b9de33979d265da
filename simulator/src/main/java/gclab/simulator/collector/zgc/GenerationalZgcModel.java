package gclab.simulator.collector.zgc;

import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.simulator.collector.DecayingAverage;
import gclab.simulator.collector.Experiment;
import gclab.simulator.workload.Survivors;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Generational ZGC. A minor cycle becomes a major one once old garbage costs more to keep. */
final class GenerationalZgcModel extends ZgcSimulation {
  /** A minor cycle starts once it would take this share of the time that is left. */
  private static final double CLOSE = 0.95;

  private final DecayingAverage youngWorkMs = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage oldWorkMs = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage youngFreedMb = new DecayingAverage(LATEST_WEIGHT);
  private final DecayingAverage oldFreedMb = new DecayingAverage(LATEST_WEIGHT);
  private final double tolerance = jvm.given("ZAllocationSpikeTolerance").orElse(2);
  private final double majorSeconds =
      jvm.given("ZCollectionIntervalMajor").orElse(jvm.given("ZCollectionInterval").orElse(0));
  private final double minorSeconds = jvm.given("ZCollectionIntervalMinor").orElse(0);
  private final int mostAge;
  private boolean inMajor;
  private int sinceMajor;
  private double oldLiveMb;
  private double youngStartedMs = Double.NEGATIVE_INFINITY;
  private double youngEndedMs;
  private double floatingShare = 1;

  GenerationalZgcModel(Experiment experiment) {
    super(experiment, isSized(experiment.jvm().flags()) ? 1 : 0.9);
    double age = jvm.given("MaxTenuringThreshold").orElse(Math.ceil(maxMb / (4 * headroomMb)));
    mostAge = (int) clamp(age, 1, Survivors.MAX_AGE);
  }

  /** Only a heap that nobody sized has a soft maximum below its maximum. */
  private static boolean isSized(FlagLine flags) {
    return flags.has("MaxHeapSize") || flags.has("MaxRAMPercentage");
  }

  @Override
  protected void checkTriggers() {
    if (young.busy()) {
      // More workers join a cycle that would otherwise lose the race.
      int needed = workersFor(young.remainingMs() * young.workers, spareMb(maxMb) / rates.usual());
      young.workers = Math.max(young.workers, needed);
      return;
    }
    Cause major = inMajor ? null : scheduled(majorSeconds);
    double majorMs = youngWorkMs.above(DEVIATIONS) + oldWorkMs.above(DEVIATIONS);
    if (major == null && !inMajor && proactive(majorMs)) {
      major = PROACTIVE;
    }
    Cause cause = major != null ? major : minor();
    if (cause != null) {
      start(cause, major != null || (!inMajor && majorPaysOff()));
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
                ? isClose(softMb, rates.usual()) || isClose(maxMb, rates.spike(tolerance))
                : isClose(softMb, rates.fixedWorkersSpike(tolerance) * CLOSE));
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

  /** Whether old garbage has cost the minors more than a major would, or is cheaper to free. */
  private boolean majorPaysOff() {
    double youngMsPerMb = youngWorkMs.above(DEVIATIONS) / (youngFreedMb.above(0) + 1e-9);
    double oldMs = oldWorkMs.above(DEVIATIONS);
    return warmups > 0
        && (sinceMajor * youngMsPerMb * (oldMb - oldLiveMb) > oldMs
            || oldMs < youngMsPerMb * oldFreedMb.above(0));
  }

  @Override
  protected void startForStall() {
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
            : Math.max(workers(softMb, rates.usual()), workers(maxMb, rates.spike(tolerance)));
    youngStartedMs = nowMs();
    inMajor |= major;
    sinceMajor = major ? 0 : sinceMajor + 1;
    ActiveCycle cycle = new ActiveCycle(cause, major ? Cycle.Scope.WHOLE_HEAP : Cycle.Scope.YOUNG);
    briefPause(PauseKind.INITIAL_MARK, cycle);
    Marking marked = markYoung(cycle, thorough ? 0 : threshold());
    Optional<Marking> inOld =
        major ? Optional.of(markOld(thorough ? 0 : marked.liveMb(), thorough)) : Optional.empty();
    inOld.ifPresent(found -> oldGarbageMb = found.garbageMb());
    Runnable done =
        () -> {
          youngEndedMs = nowMs();
          youngWorkMs.add((youngEndedMs - cycle.startMs) * young.workers);
          youngFreedMb.add(marked.garbageMb());
          floatingShare = mbPerMs * marked.markMs() / young.workers / (marked.garbageMb() + 1e-9);
          inOld.ifPresentOrElse(
              found -> collectOld(cycle, found), () -> cycle.end(Cycle.Outcome.COMPLETED));
        };
    collect(young, cycle, Cycle.Scope.YOUNG, marked, done);
  }

  private void collectOld(ActiveCycle cycle, Marking marked) {
    double startMs = nowMs();
    double relativeYield =
        oldFreedMb.above(0)
            * youngWorkMs.above(0)
            / (oldWorkMs.above(0) * youngFreedMb.above(0) + 1e-9);
    old.workers =
        stalledMs < NEVER || warmups < WARMUPS || !choosesWorkers
            ? jvm.concurrentThreads()
            : workersFor(young.workers * relativeYield, 1);
    Runnable done =
        () -> {
          oldWorkMs.add((nowMs() - startMs) * old.workers);
          oldFreedMb.add(marked.garbageMb());
          oldLiveMb = marked.liveMb();
          inMajor = false;
          endWhole(cycle);
        };
    collect(old, cycle, Cycle.Scope.OLD, marked, done);
  }

  /** Rises as survivors die off with age and take little room, and falls under pressure. */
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
    double chosen = clamp(Math.rint(residency / expectancy), 1, Math.min(oldest + 1, mostAge));
    return (int) (given >= 0 ? given : chosen);
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    inMajor = false;
    oldLiveMb = liveMb;
  }
}
