package gclab.simulator.collector.zgc;

import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Stall;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.cycles.CycleSimulation;
import gclab.simulator.workload.Mutator;
import org.jspecify.annotations.Nullable;

/** What both forms of ZGC share: pages, the rules that ignore the rate, phases and stalls. */
abstract class ZgcSimulation extends CycleSimulation {
  protected static final Cause TIMER = Cause.of("Timer");
  protected static final Cause WARMUP = Cause.of("Warmup");
  protected static final Cause PROACTIVE = Cause.of("Proactive");
  protected static final Cause ALLOCATION_RATE = Cause.of("Allocation Rate");
  protected static final Cause HIGH_USAGE = Cause.of("High Usage");
  protected static final Cause ALLOCATION_STALL = Cause.of("Allocation Stall");

  /** The standard deviations that HotSpot pads by: one sample in 1,000 lies further out. */
  protected static final double DEVIATIONS = 3.290527;

  protected static final double LATEST_WEIGHT = 0.7;
  protected static final int WARMUPS = 3;

  /** The single-generation rules are evaluated this often. */
  protected static final double TICK_MS = 100;

  /** The sparsest pages go first, so most memory is back this far into relocation. */
  private static final double FREED_BY = Constants.of("zgc.freedBy");

  protected final double softMb;
  protected final double headroomMb;
  protected final AllocationRates rates;
  protected final boolean choosesWorkers;
  protected int warmups;

  /** When the present stall began. */
  protected double stalledMs = NEVER;

  protected double wholeEndedMs;
  private double wholeLeftMb;

  protected ZgcSimulation(Experiment experiment, double softShare) {
    super(experiment);
    softMb = Math.min(maxMb, jvm.givenMb("SoftMaxHeapSize").orElse(softShare * maxMb));
    double mediumPageMb = Math.min(32, Long.highestOneBit((long) (maxMb / 32)));
    headroomMb = 2 * jvm.concurrentThreads() + (mediumPageMb > 2 ? mediumPageMb : 0);
    rates =
        jvm.generational()
            ? new AllocationRates(12, softMb / 16, NEVER, burstiness)
            : new AllocationRates(5, NEVER, 2 * TICK_MS, burstiness);
    choosesWorkers =
        jvm.has(JdkTrait.ZGC_CHOOSES_WORKERS)
            && jvm.flags().bool("UseDynamicNumberOfGCThreads").orElse(true);
  }

  /** Starts the cycle that a stalled thread calls for, if it can start now. */
  protected abstract void startForStall();

  @Override
  protected final double freeMb() {
    return maxMb - headroomMb / 2 - usedMb;
  }

  /** What the rules take to be free under a limit. */
  protected final double spareMb(double limitMb) {
    return limitMb - headroomMb - usedMb;
  }

  @Override
  protected final void exhausted(double dueInMs) {
    stalledMs = Math.min(stalledMs, nowMs());
    young.workers = jvm.concurrentThreads();
    old.workers = jvm.concurrentThreads();
    boolean wasBusy = young.busy();
    startForStall();
    if (young.busy() == wasBusy && dueInMs < NEVER) {
      waited(dueInMs);
    }
  }

  @Override
  protected final void waited(double ms) {
    super.waited(ms);
    rates.add(0, ms);
  }

  @Override
  protected final Mutator.Stop allocate(double limitMb, double limitMs, double until) {
    endStall();
    double beforeMb = usedMb;
    double startMs = nowMs();
    Mutator.Stop stop = super.allocate(limitMb, limitMs, until);
    rates.add(usedMb - beforeMb, nowMs() - startMs);
    return stop;
  }

  private void endStall() {
    if (stalledMs < NEVER) {
      stalled(Stall.Type.ALLOCATION, nowMs() - stalledMs);
      stalledMs = NEVER;
    }
  }

  /** The request, timer or warm-up that calls for a cycle over the whole heap now. */
  protected final @Nullable Cause scheduled(double intervalSeconds) {
    Cause cause = requested;
    requested = null;
    if (cause == null && intervalSeconds > 0 && reachedMs(wholeEndedMs + 1000 * intervalSeconds)) {
      return TIMER;
    }
    return cause == null && warmups < WARMUPS && reachedMb(0.1 * (warmups + 1) * softMb - usedMb)
        ? WARMUP
        : cause;
  }

  /** HotSpot accepts a cycle that halves throughput for 2% of the time. */
  protected final boolean proactive(double workMs) {
    return warmups >= WARMUPS
        && jvm.isOn("ZProactive")
        && reachedMs(wholeEndedMs + 49 * workMs)
        && (reachedMb(wholeLeftMb + 0.1 * softMb - usedMb) || reachedMs(wholeEndedMs + 300_000));
  }

  protected final boolean highUsage() {
    return reachedMb(spareMb(softMb) - 0.05 * softMb);
  }

  protected final int workersFor(double workMs, double withinMs) {
    return (int) clamp(Math.ceil(workMs / Math.max(1, withinMs)), 1, jvm.concurrentThreads());
  }

  /**
   * For a cycle that must end within some time, after so long without one. ZGC takes fewer than
   * last time only if the next cycle, too, would have half a worker to spare.
   */
  protected final int youngWorkersFor(double workMs, double withinMs, double idleMs) {
    int needed = workersFor(workMs, withinMs);
    if (needed >= young.workers) {
      return needed;
    }
    double nextWithinMs = withinMs + idleMs - workMs / needed + workMs / young.workers;
    return (int) clamp(Math.ceil(workMs / Math.max(1, nextWithinMs) + 0.5), needed, young.workers);
  }

  /** Marks, frees the empty pages, and relocates. */
  protected final void collect(
      Gang gang, ActiveCycle cycle, Cycle.Scope scope, Marking marked, Runnable then) {
    Runnable relocate = () -> relocate(gang, cycle, scope, marked, then);
    gang.work("Concurrent Mark", scope, marked.markMs(), relocate);
  }

  private void relocate(
      Gang gang, ActiveCycle cycle, Cycle.Scope scope, Marking marked, Runnable then) {
    briefPause(PauseKind.REMARK, cycle);
    cycle.free(marked.emptyMb());
    briefPause(PauseKind.OTHER, cycle);
    gang.work("Concurrent Relocate", scope, marked.moveMs(), then);
    gang.after(
        FREED_BY,
        () -> {
          cycle.free(marked.garbageMb() - marked.emptyMb());
          oldGarbageMb = scope == Cycle.Scope.OLD ? 0 : oldGarbageMb;
        });
  }

  /** A thread that a whole cycle, begun after it stalled, has not served gets OutOfMemoryError. */
  protected final void endWhole(ActiveCycle cycle) {
    cycle.end(Cycle.Outcome.COMPLETED);
    warmups += cycle.cause.equals(WARMUP) ? 1 : 0;
    wholeEndedMs = nowMs();
    wholeLeftMb = usedMb;
    if (cycle.startMs >= stalledMs && freeMb() < Math.max(2, 0.005 * maxMb)) {
      endStall();
      outOfMemory(Listener.Shortage.HEAP);
    }
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    warmups = WARMUPS;
    stalledMs = NEVER;
  }
}
