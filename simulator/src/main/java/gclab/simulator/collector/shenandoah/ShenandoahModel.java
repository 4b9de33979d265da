package gclab.simulator.collector.shenandoah;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Stall;
import gclab.simulator.collector.DecayingAverage;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.collector.cycles.CycleKind;
import gclab.simulator.collector.cycles.CycleSimulation;
import gclab.simulator.cost.Workers;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Work;
import org.jspecify.annotations.Nullable;

/**
 * A cycle marks, evacuates and updates references, and only then gets back the regions that it
 * emptied. When the heap runs out first, it finishes in a pause.
 */
class ShenandoahModel extends CycleSimulation {
  private static final Cause LEARNING = new Cause(Cause.Type.PERIODIC, "Learning");
  private static final Cause IDLE = new Cause(Cause.Type.PERIODIC, "Time since last GC");
  private static final Cause LOW = new Cause(Cause.Type.ALLOCATION, "Free");
  private static final Cause RATE = new Cause(Cause.Type.ALLOCATION, "Average GC time");
  private static final double CONFIDENCE = 1.8;
  private static final double CRITICAL_SHARE = 0.01;
  private static final double USUAL_REGION_MB = 0.5;
  private static final int MOST_DEGENERATED = 4;

  private final ShenandoahPacer pacer =
      new ShenandoahPacer(jvm, experiment.correction(CycleKind.PACED_THREADS));
  private final DecayingAverage cycleMs = new DecayingAverage(0.5);
  private final double softMb = Math.min(maxMb, jvm.givenMb("SoftMaxHeapSize").orElse(maxMb));
  private final double reserveMb = jvm.share("ShenandoahEvacReserve") * maxMb;
  private @Nullable ActiveCycle running;
  private boolean stopped;
  private int learned;
  private int degenerated;
  private double penalty;
  private double endedMs;
  private double pacedMs;

  protected ShenandoahModel(Experiment experiment) {
    super(experiment);
  }

  /** Starts the cycle that a trigger calls for. */
  protected void start(Cause cause) {
    startWhole(cause);
  }

  /** Called when a cycle is over. */
  protected void completed() {}

  protected final boolean learning() {
    return learned < jvm.number("ShenandoahLearningSteps");
  }

  @Override
  protected final double coarseness() {
    return pacer.regionMb / USUAL_REGION_MB;
  }

  @Override
  protected final double freeMb() {
    return maxMb - reserveMb - usedMb;
  }

  @Override
  protected void checkTriggers() {
    if (young.busy()) {
      return;
    }
    Cause asked = requested;
    double spareMb = softMb - reserveMb - usedMb;
    double headroomMb = spareMb - (jvm.share("ShenandoahAllocSpikeFactor") + penalty) * softMb;
    double idleMs = jvm.number("ShenandoahGuaranteedGCInterval");
    if (asked != null) {
      requested = null;
      learned = asked.type() == Cause.Type.EXPLICIT ? 0 : learned;
      startWhole(asked);
    } else if (!reachedMb(maxMb / 1000 - youngMb())) {
      if (idleMs > 0 && reachedMs(endedMs + idleMs)) {
        start(IDLE);
      }
    } else if (reachedMb(spareMb - jvm.share("ShenandoahMinFreeThreshold") * softMb)) {
      start(LOW);
    } else if (learning()
        && reachedMb(spareMb - jvm.share("ShenandoahInitFreeThreshold") * softMb)) {
      start(LEARNING);
    } else if (reachedMb(
        headroomMb - (1 + CONFIDENCE * burstiness) * mbPerMs * cycleMs.above(CONFIDENCE))) {
      start(RATE);
    } else if (idleMs > 0 && reachedMs(endedMs + idleMs)) {
      start(IDLE);
    }
  }

  @Override
  protected final Mutator.Stop allocate(double limitMb, double limitMs, double until) {
    double unpacedMb = pacer.unpacedMb(mbPerMs);
    double share = unpacedMb > 0 ? 1 : pacer.runningShare(mbPerMs);
    double beforeMb = usedMb;
    double startMs = nowMs();
    double mostMb = unpacedMb > 0 ? Math.min(limitMb, unpacedMb) : limitMb;
    Mutator.Stop stop = super.allocate(mostMb, share * limitMs, until);
    double waitMs = (nowMs() - startMs) * (1 / share - 1);
    waited(waitMs);
    pacedMs += waitMs;
    pacer.allocated(usedMb - beforeMb, nowMs() - startMs);
    return stop;
  }

  private void startWhole(Cause cause) {
    old.report();
    old.cancel();
    oldMb += oldGarbageMb;
    oldGarbageMb = 0;
    ActiveCycle cycle = new ActiveCycle(cause, Cycle.Scope.WHOLE_HEAP);
    collect(cycle, markWhole(cycle, false));
  }

  protected final void collect(ActiveCycle cycle, Marking marked) {
    double foundMb = usedMb;
    running = cycle;
    pauseUnlessStopped(PauseKind.INITIAL_MARK, cycle);
    Runnable evacuate = () -> evacuate(cycle, marked, foundMb);
    young.work("Concurrent marking", cycle.scope, marked.markMs(), evacuate);
    pacer.marking(freeMb(), young.remainingMs());
  }

  /** Frees the empty regions, and stops there if they held most of the garbage. */
  private void evacuate(ActiveCycle cycle, Marking marked, double foundMb) {
    pauseUnlessStopped(PauseKind.REMARK, cycle);
    cycle.beforeMb = usedMb;
    double emptyMb = marked.emptyMb();
    cycle.free(emptyMb);
    if (emptyMb > jvm.share("ShenandoahImmediateThreshold") * marked.garbageMb() && !stopped) {
      end(cycle);
      return;
    }
    Runnable update = () -> update(cycle, marked.garbageMb() - emptyMb, foundMb - emptyMb);
    young.work("Concurrent evacuation", cycle.scope, marked.moveMs(), update);
    pacer.phase(freeMb(), 0.5, young.remainingMs());
  }

  /** {@code foundMb} is what is left of the heap that the cycle began with; the rest is new. */
  private void update(ActiveCycle cycle, double garbageMb, double foundMb) {
    pauseUnlessStopped(PauseKind.OTHER, cycle);
    double ms = oldMs(Work.UPDATING, app.liveMb(), Math.max(0, usedMb - foundMb), 0);
    Runnable done =
        () -> {
          pauseUnlessStopped(PauseKind.OTHER, cycle);
          cycle.free(garbageMb);
          end(cycle);
        };
    young.work("Concurrent update references", cycle.scope, ms, done);
    pacer.phase(freeMb(), 1, young.remainingMs());
  }

  private void pauseUnlessStopped(PauseKind kind, ActiveCycle cycle) {
    if (!stopped) {
      briefPause(kind, cycle);
    }
  }

  private void end(ActiveCycle cycle) {
    if (!stopped) {
      cycle.end(Cycle.Outcome.COMPLETED);
      cycleMs.add(nowMs() - cycle.startMs);
      learned++;
      degenerated = 0;
      penalty = Math.max(0, penalty - 0.01);
      reportPacing();
    }
    running = null;
    endedMs = nowMs();
    pacer.idle();
    completed();
  }

  private void reportPacing() {
    if (pacedMs >= 1) {
      stalled(Stall.Type.PACING, pacedMs);
    }
    pacedMs = 0;
  }

  @Override
  protected final void exhausted(double dueInMs) {
    Occupancy before = occupancy();
    stopped = true;
    reportPacing();
    if (running != null) {
      young.report();
      running.end(Cycle.Outcome.ABORTED);
    } else {
      start(ALLOCATION_FAILURE);
    }
    double ms = young.finishAtOnce() / Workers.pauseSpeed(jvm) + oldMs(Work.REMARK, 0, 0, 0);
    stopped = false;
    penalty = Math.min(1, penalty + 0.1);
    pause(PauseKind.DEGENERATED, ALLOCATION_FAILURE, ms, before);
    if (freeMb() < CRITICAL_SHARE * maxMb || ++degenerated > MOST_DEGENERATED) {
      compact();
    }
  }

  private void compact() {
    Occupancy before = occupancy();
    double liveMb = app.liveMb();
    old.report();
    old.cancel();
    emptyYoung(0);
    usedMb = Math.min(usedMb, liveMb);
    oldMb = usedMb;
    oldGarbageMb = 0;
    degenerated = 0;
    penalty = Math.min(1, penalty + 0.1);
    pause(PauseKind.FULL, ALLOCATION_FAILURE, fullMs(liveMb, before.usedMb()), before);
    if (freeMb() < CRITICAL_SHARE * maxMb) {
      outOfMemory(Listener.Shortage.HEAP);
    }
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    super.inherit(start, liveMb);
    running = null;
    pacedMs = 0;
    pacer.idle();
    learned = Math.max(learned, (int) jvm.number("ShenandoahLearningSteps"));
  }
}
