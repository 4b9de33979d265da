package gclab.simulator.collector.zgc;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.cycles.DecayingAverage;

/** Single-generation ZGC: one cycle at a time, started in time for the rate that it fears. */
final class ZgcModel extends ZgcSimulation {
  /** Its rules are asked this often, and a cycle should not last longer than the other. */
  private static final double TICK_MS = 100;

  private static final double LONGEST_CYCLE_MS = 10_000;
  private static final double UNSTEADY = 0.15;

  private final DecayingAverage workMs = new DecayingAverage(LATEST_WEIGHT);
  private final double tolerance;
  private boolean stalledSinceStart;

  ZgcModel(Experiment experiment) {
    super(experiment, 1, softMb -> new AllocationRates(5, NEVER, 2 * TICK_MS));

    tolerance = jvm.given("ZAllocationSpikeTolerance").orElse(choosesWorkers ? 1 : 2);
  }

  @Override
  protected void direct() {
    if (young.busy()) {
      return;
    }
    int all = jvm.concurrentThreads();
    Cause cause =
        stalledSinceStart && choosesWorkers
            ? ALLOCATION_STALL
            : scheduled(jvm.find("ZCollectionInterval").orElse(0));
    double fearedMs = workMs.above(DEVIATIONS);
    double rate = choosesWorkers ? rates.feared(tolerance) : rates.fearedPlainly(tolerance);
    int workers = all;
    if (choosesWorkers && warmups >= WARMUPS) {
      workers =
          Math.max(
              workersFor(fearedMs, LONGEST_CYCLE_MS),
              youngWorkersFor(fearedMs, spareMb(softMb) / rate, nowMs() - wholeEndedMs));
      workers =
          rates.scatter() >= UNSTEADY
              ? Math.max(workers, Math.max(young.workers, (all + 1) / 2))
              : workers;
    }
    if (cause != null) {
      start(cause, all);
    } else if (warmups > 0
        && (workers > young.workers
            || reachedMb(spareMb(softMb) - rate * (fearedMs / workers + TICK_MS)))) {
      start(ALLOCATION_RATE, workers);
    } else if (highUsage()) {
      start(HIGH_USAGE, all);
    } else if (proactive(fearedMs / all)) {
      start(PROACTIVE, all);
    }
  }

  @Override
  protected void relieve() {
    stalledSinceStart = true;
    if (!young.busy()) {
      start(ALLOCATION_STALL, jvm.concurrentThreads());
    }
  }

  private void start(Cause cause, int workers) {
    stalledSinceStart = false;
    young.workers = workers;
    Round round = round(cause, Cycle.Scope.WHOLE_HEAP);
    seam(PauseKind.INITIAL_MARK, round);

    collect(
        young,
        round,
        round.scope,
        markWhole(round, stalledMs < NEVER),
        () -> {
          workMs.add((nowMs() - round.startMs) * young.workers);
          endWhole(round);
        });
  }
}
