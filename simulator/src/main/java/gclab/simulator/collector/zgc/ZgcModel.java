package gclab.simulator.collector.zgc;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.simulator.collector.DecayingAverage;
import gclab.simulator.collector.Experiment;

/** Single-generation ZGC: one cycle at a time, started in time for a spike in allocation. */
final class ZgcModel extends ZgcSimulation {
  private static final double LONGEST_CYCLE_MS = 10_000;
  private static final double UNSTEADY = 0.15;

  private final DecayingAverage workMs = new DecayingAverage(LATEST_WEIGHT);
  private final double tolerance =
      jvm.given("ZAllocationSpikeTolerance").orElse(choosesWorkers ? 1 : 2);
  private boolean stalledSinceStart;

  /** The director's tick that a cycle waits for, unless it is requested or a thread stalls. */
  private double tickMs;

  ZgcModel(Experiment experiment) {
    super(experiment, 1);
  }

  @Override
  protected void checkTriggers() {
    if (young.busy() || (requested == null && !reachedMs(tickMs))) {
      return;
    }
    boolean asked = requested != null;
    int all = jvm.concurrentThreads();
    Cause cause =
        stalledSinceStart && choosesWorkers
            ? ALLOCATION_STALL
            : scheduled(jvm.find("ZCollectionInterval").orElse(0));
    double paddedMs = workMs.above(DEVIATIONS);
    double rate = choosesWorkers ? rates.spike(tolerance) : rates.fixedWorkersSpike(tolerance);
    int workers = all;
    if (choosesWorkers && warmups >= WARMUPS) {
      int inTime = youngWorkersFor(paddedMs, spareMb(softMb) / rate, nowMs() - wholeEndedMs);
      int least = rates.variation() >= UNSTEADY ? Math.max(young.workers, (all + 1) / 2) : 1;
      workers = Math.max(least, Math.max(inTime, workersFor(paddedMs, LONGEST_CYCLE_MS)));
    }
    double dueMb = spareMb(softMb) - rate * (paddedMs / workers + TICK_MS);
    if (cause == null && warmups > 0 && (workers > young.workers || reachedMb(dueMb))) {
      cause = ALLOCATION_RATE;
    } else if (cause == null) {
      cause = highUsage() ? HIGH_USAGE : proactive(paddedMs / all) ? PROACTIVE : null;
    }
    if (cause != null && !asked && nowMs() > tickMs + 1) {
      tickMs = Math.ceil(nowMs() / TICK_MS) * TICK_MS;
      checkTriggers();
    } else if (cause != null) {
      start(cause, cause.equals(ALLOCATION_RATE) ? workers : all);
    }
  }

  @Override
  protected void startForStall() {
    stalledSinceStart = true;
    if (!young.busy()) {
      start(ALLOCATION_STALL, jvm.concurrentThreads());
    }
  }

  private void start(Cause cause, int workers) {
    stalledSinceStart = false;
    young.workers = workers;
    ActiveCycle cycle = new ActiveCycle(cause, Cycle.Scope.WHOLE_HEAP);
    briefPause(PauseKind.INITIAL_MARK, cycle);
    Runnable done =
        () -> {
          workMs.add((nowMs() - cycle.startMs) * young.workers);
          endWhole(cycle);
        };
    collect(young, cycle, cycle.scope, markWhole(cycle, stalledMs < NEVER), done);
  }
}
