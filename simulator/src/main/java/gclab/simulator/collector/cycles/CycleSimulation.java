package gclab.simulator.collector.cycles;

import static gclab.simulator.base.Samples.clamp;

import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.SourceRef;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Stall;
import gclab.parser.event.Trait;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.collector.Simulation;
import gclab.simulator.cost.Workers;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Work;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A heap that the application fills while one or two gangs of workers free it. Marking takes a
 * snapshot at the beginning, so what is allocated during a cycle floats until the next.
 */
public abstract class CycleSimulation extends Simulation {
  private static final double MARK_SHARE = Constants.of("cycles.markShare");

  // The triggers are checked again after these shares of the heap, at the most and at the least.
  private static final double COARSEST = 1.0 / 32;
  private static final double FINEST = 1.0 / 2000;

  /** A cycle that is under way. */
  protected final class ActiveCycle {
    public final Cause cause;
    public final Cycle.Scope scope;
    public final double startMs = nowMs();
    public double beforeMb = usedMb;
    public double reclaimedMb;

    private OptionalLong liveBytes = OptionalLong.empty();
    private OptionalLong promotedBytes = OptionalLong.empty();
    private OptionalLong survivorBytes = OptionalLong.empty();

    public ActiveCycle(Cause cause, Cycle.Scope scope) {
      this.cause = cause;
      this.scope = scope;
    }

    public void free(double mb) {
      usedMb -= mb;
      reclaimedMb += mb;
    }

    public void end(Cycle.Outcome outcome) {
      boolean sized = outcome == Cycle.Outcome.COMPLETED || reclaimedMb > 0;
      var heap = new SpaceChange(bytes(beforeMb), bytes(usedMb), bytes(committedMb));
      emit(
          new Cycle(
              SourceRef.SIMULATED,
              moment(startMs),
              nanos(nowMs() - startMs),
              scope,
              outcome,
              cause,
              sized ? Optional.of(heap) : Optional.empty(),
              sized ? OptionalLong.of(bytes(reclaimedMb)) : OptionalLong.empty(),
              liveBytes,
              OptionalLong.empty(),
              promotedBytes,
              survivorBytes,
              OptionalLong.empty()));
    }
  }

  /**
   * What marking finds in a generation, and one thread's work on it.
   *
   * @param emptyMb the garbage in pages or regions that hold nothing else, which needs no moving
   * @param garbageMb all that can be freed
   */
  public record Marking(
      double liveMb, double emptyMb, double garbageMb, double markMs, double moveMs) {
    public Marking plus(Marking other) {
      return new Marking(
          liveMb + other.liveMb,
          emptyMb + other.emptyMb,
          garbageMb + other.garbageMb,
          markMs + other.markMs,
          moveMs + other.moveMs);
    }
  }

  /** One generation's worker threads, and the phase that they are in. */
  protected final class Gang {
    public int workers = jvm.concurrentThreads();
    private @Nullable Runnable then;
    private @Nullable Runnable meanwhile;
    private String name = "";
    private Cycle.Scope scope = Cycle.Scope.WHOLE_HEAP;
    private double leftMs;
    private double meanwhileAtMs;
    private double activeMs;

    /** Begins a phase of so much work for one thread. */
    public void work(String phase, Cycle.Scope on, double ms, Runnable next) {
      name = phase;
      scope = on;
      leftMs = ms * experiment.slowness();
      activeMs = 0;
      then = next;
    }

    /** Acts once this share of the phase is done. */
    public void after(double share, Runnable action) {
      meanwhile = action;
      meanwhileAtMs = (1 - share) * leftMs;
    }

    public boolean busy() {
      return then != null;
    }

    /** How long the phase will still last. */
    public double remainingMs() {
      return leftMs / speed();
    }

    /** Does the rest of the cycle at once and unrecorded, and returns how much work that was. */
    public double finishAtOnce() {
      double ms = 0;
      for (Runnable next = then; next != null; next = then) {
        ms += leftMs;
        then = null;
        next.run();
      }
      return ms;
    }

    /** Records the phase as far as it has come. */
    public void report() {
      if (busy() && activeMs > 0.01) {
        long from = moment(nowMs() - activeMs);
        emit(new ConcurrentPhase(SourceRef.SIMULATED, from, nanos(activeMs), name, scope, workers));
      }
      activeMs = 0;
    }

    public void cancel() {
      then = null;
      meanwhile = null;
    }

    private double speed() {
      Gang other = this == young ? old : young;
      return this == old && young.busy() && !overlaps
          ? 0
          : Workers.speed(workers, other.busy() && overlaps ? other.workers : 0, jvm);
    }

    private double dueInMs(double speed) {
      return busy() && speed > 0
          ? Math.max(0, leftMs - (meanwhile == null ? 0 : meanwhileAtMs)) / speed
          : NEVER;
    }

    private void pass(double ms, double speed) {
      leftMs -= ms * speed;
      activeMs += speed > 0 ? ms : 0;
    }

    private void act() {
      Runnable action = meanwhile != null ? meanwhile : then;
      if (action != null && dueInMs(speed()) < 1e-4) {
        if (meanwhile == null) {
          report();
          then = null;
        }
        meanwhile = null;
        action.run();
      }
    }
  }

  /** It collects the young generation, or the only one. */
  protected final Gang young = new Gang();

  protected final Gang old = new Gang();
  protected final double maxMb = jvm.heap().maxMb();

  /** The deviation of the allocation rate within a step of the load, over its mean. */
  protected final double burstiness =
      experiment.constants().get("cycles.burstiness") * experiment.correction(CycleKind.BURSTS);

  private final double waste =
      Constants.of("cycles.waste") * experiment.correction(CycleKind.WASTE);

  protected double usedMb;
  protected double oldMb;

  /** Old garbage that marking has found, and that is not yet freed. */
  protected double oldGarbageMb;

  /** The application's latest rate while it ran. */
  protected double mbPerMs;

  /** The cause of a cycle that was asked for, and has not begun. */
  protected @Nullable Cause requested;

  /** ZGC's old work goes on during a young cycle; Shenandoah's yields to it. */
  private final boolean overlaps = jvm.collector() == Collector.ZGC;

  private double committedMb = jvm.heap().initialMb();
  private double untilMb;
  private double untilMs;

  protected CycleSimulation(Experiment experiment) {
    super(experiment, jvm -> NEVER);
  }

  /** Starts a cycle if a trigger fires, by way of {@link #reachedMb} and {@link #reachedMs}. */
  protected abstract void checkTriggers();

  /** What the application may still allocate. */
  protected abstract double freeMb();

  /** Deals with an allocation that finds no room, or waits for the workers for up to so long. */
  protected abstract void exhausted(double dueInMs);

  @Override
  protected final Mutator.Stop step(double until) {
    untilMb = COARSEST * maxMb;
    untilMs = NEVER;
    awaitsCycle &= requested != null || young.busy() || old.busy();
    checkTriggers();
    double youngSpeed = young.busy() ? young.speed() : 0;
    double oldSpeed = old.busy() ? old.speed() : 0;
    double dueInMs = Math.min(young.dueInMs(youngSpeed), old.dueInMs(oldSpeed));
    double startMs = runningMs();
    Mutator.Stop stop = Mutator.Stop.TIME_UP;
    if (freeMb() < FINEST * maxMb) {
      exhausted(dueInMs);
    } else if (awaitsCycle && dueInMs < NEVER) {
      waited(dueInMs);
    } else {
      double limitMb = Math.min(freeMb(), Math.max(FINEST * maxMb, untilMb));
      stop = allocate(limitMb, Math.min(dueInMs, Math.max(1, untilMs)), until);
    }
    young.pass(runningMs() - startMs, youngSpeed);
    old.pass(runningMs() - startMs, oldSpeed);
    young.act();
    old.act();
    return stop == Mutator.Stop.POSITION_REACHED ? stop : Mutator.Stop.TIME_UP;
  }

  /** Lets the application run up to the first of these limits. */
  protected Mutator.Stop allocate(double limitMb, double limitMs, double until) {
    double startMs = app.elapsedMs();
    app.resetEden(0);
    Mutator.Stop stop = app.run(NEVER, NEVER, limitMb, limitMs, until);
    double mb = app.edenMb() + app.takeOutsideMb();
    usedMb += mb;
    committedMb = Math.max(committedMb, Math.min(maxMb, usedMb));
    mbPerMs = app.elapsedMs() > startMs + 1e-6 ? mb / (app.elapsedMs() - startMs) : mbPerMs;
    return stop;
  }

  /** Whether a trigger this much allocation away has fired. If not, it is checked again then. */
  protected final boolean reachedMb(double mb) {
    untilMb = mb > 1e-6 ? Math.min(untilMb, mb) : untilMb;
    return mb <= 1e-6;
  }

  /** Likewise for a moment on the JVM's clock. */
  protected final boolean reachedMs(double atMs) {
    untilMs = atMs > nowMs() ? Math.min(untilMs, atMs - nowMs()) : untilMs;
    return atMs <= nowMs();
  }

  protected final double youngMb() {
    return Math.max(0, usedMb - oldMb - oldGarbageMb);
  }

  /** Marks the young generation; with a threshold of zero, all that is new since the last cycle. */
  protected final Marking markYoung(ActiveCycle cycle, int threshold) {
    double youngMb = youngMb();
    Copying copying = scavenge(threshold, NEVER);
    double ms = jvm.generational() ? youngMs(copying, youngMb, 0).totalMs() : 0;
    double liveMb = Math.min(youngMb, copying.copiedMb());
    // The log's live set is surer than what was fitted to survive.
    double unplacedMb = app.liveMb() - copying.survivorMb() - oldMb / (1 + waste);
    double promotedMb = clamp(unplacedMb, copying.promotedMb(), youngMb);
    double garbageMb = Math.max(0, youngMb - (1 + waste) * (copying.survivorMb() + promotedMb));
    oldMb += Math.min(youngMb - garbageMb, (1 + waste) * promotedMb);
    cycle.survivorBytes = OptionalLong.of(bytes(liveMb));
    cycle.liveBytes =
        OptionalLong.of(bytes(cycle.scope == Cycle.Scope.YOUNG ? liveMb : app.liveMb()));
    if (threshold > 0 && overlaps) {
      cycle.promotedBytes = OptionalLong.of(bytes(copying.promotedMb()));
    }
    double emptyMb = garbageMb * emptyShare(Math.max(0, liveMb - copying.largeMb()), youngMb);
    return new Marking(liveMb, emptyMb, garbageMb, MARK_SHARE * ms, (1 - MARK_SHARE) * ms);
  }

  /** Marks the whole heap in one pass; see {@link #markOld} for {@code thorough}. */
  protected final Marking markWhole(ActiveCycle cycle, boolean thorough) {
    Marking fresh = markYoung(cycle, 0);
    if (jvm.generational()) {
      return fresh.plus(markOld(fresh.liveMb(), thorough));
    }
    // With one generation, all that a log shows as moved was read as new survivors.
    double markMs = markMs(0, fresh.liveMb());
    double moveMs = oldMs(Work.RELOCATING, 0, 0, fresh.liveMb());
    return fresh.plus(new Marking(app.liveMb(), 0, findOldGarbage(thorough), markMs, moveMs));
  }

  /**
   * Marks the old data, all but so much that was just marked as young.
   *
   * @param thorough whether it leaves no sparse page alone
   */
  protected final Marking markOld(double youngLiveMb, boolean thorough) {
    double garbageMb = findOldGarbage(thorough);
    double markMs = markMs(youngLiveMb, 0);
    double moveMs = oldMs(Work.RELOCATING, 0, 0, Math.min(oldLiveMb(), garbageMb));
    return new Marking(Math.max(0, app.liveMb() - youngLiveMb), 0, garbageMb, markMs, moveMs);
  }

  private double findOldGarbage(boolean thorough) {
    double garbageMb = Math.max(0, oldMb - oldLiveMb() * (1 + (thorough ? waste / 4 : waste)));
    oldMb -= garbageMb;
    return garbageMb;
  }

  /** Of the live set, less what is marked already; {@code newMb} of it lies among new garbage. */
  private double markMs(double markedMb, double newMb) {
    return oldMs(Work.MARKING, app.liveMb(), markedMb, newMb) + oldMs(Work.UNLOADING, 0, 0, usedMb);
  }

  /** The larger the regions, the more garbage each clump of survivors holds back. */
  protected double coarseness() {
    return 1;
  }

  /** Survivors come in clumps, so far more regions are empty than an even spread would leave. */
  private double emptyShare(double liveMb, double allMb) {
    double clumping =
        experiment.constants().get("cycles.clumping") * experiment.correction(CycleKind.SCATTER);
    return Math.exp(-clumping * Math.sqrt(coarseness() * liveMb / Math.max(1e-9, allMb)));
  }

  /** One of the short pauses between phases. */
  protected final void briefPause(PauseKind kind, ActiveCycle cycle) {
    Work work =
        kind == PauseKind.INITIAL_MARK
            ? Work.INITIAL_MARK
            : kind == PauseKind.REMARK ? Work.REMARK : Work.CLEANUP;
    Set<Trait> traits = cycle.scope == Cycle.Scope.YOUNG ? Set.of(Trait.YOUNG_CYCLE) : Set.of();
    pause(kind, cycle.cause, oldMs(work, 0, 0, 0), occupancy(), traits);
  }

  /** Records a wait that has just ended. */
  protected final void stalled(Stall.Type type, double ms) {
    emit(new Stall(SourceRef.SIMULATED, moment(nowMs() - ms), nanos(ms), type));
  }

  @Override
  protected void request(Cause cause) {
    requested = cause;
  }

  @Override
  protected void inherit(Experiment.Start start, double liveMb) {
    young.cancel();
    old.cancel();
    requested = null;
    oldGarbageMb = 0;
    usedMb = Math.min(maxMb, (1 + waste) * liveMb);
    oldMb = Math.max(0, usedMb - app.young().liveMbFrom(0));
    committedMb = Math.max(committedMb, usedMb);
  }

  @Override
  protected final int threads() {
    return young.workers;
  }

  @Override
  protected final Occupancy occupancy() {
    return new Occupancy(0, 0, 0, 0, usedMb, committedMb, 0, committedMb);
  }

  @Override
  protected final double committedMb() {
    return committedMb;
  }
}
