package gclab.simulator.collector;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.PauseKind;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Trait;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Tasks;
import gclab.simulator.cost.CostModel;
import gclab.simulator.workload.Application;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.CostResiduals;
import gclab.simulator.workload.CostResiduals.PauseTime;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Survivors;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Work;
import gclab.simulator.workload.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What all collectors' models share: the application, the clock, costs, requests and events. */
public abstract class Simulation {
  static final Set<String> FLAGS = Set.of("MaxMetaspaceSize", "AlwaysPreTouch");

  protected static final double NEVER = Double.POSITIVE_INFINITY;
  protected static final Cause ALLOCATION_FAILURE = Cause.of("Allocation Failure");

  private static final double CROWDED_SHARE = Constants.of("heap.crowdedShare");
  private static final int WARM_UP_STEPS = (int) Constants.of("replay.warmUpSteps");

  /** A model may take this many turns for each pause that it is allowed, such as to poll. */
  private static final int TURNS_PER_PAUSE = 10;

  /** What a young collection copies. */
  protected record Copying(
      double survivorMb, double promotedMb, boolean overflowed, double largeMb) {
    public double copiedMb() {
      return survivorMb + promotedMb;
    }
  }

  protected final Experiment experiment;
  protected final ResolvedJvm jvm;
  protected final CostModel costs;
  protected final Mutator app;

  /** What the latest scavenge promoted. */
  protected final Cohort promoted = new Cohort();

  /** Whether the application waits in a call of System.gc() for the cycle that it asked for. */
  protected boolean awaitsCycle;

  private final Workload workload;
  private final CostResiduals.Under residuals;

  /** Old work whose logged time was an outlier, and that is yet to happen. */
  private final Map<Work, CostResiduals.Old> outliers = new EnumMap<>(Work.class);

  private boolean inOutlier;

  private @Nullable Listener listener;
  private double originMs;
  private double pausedMs;
  private double waitedMs;
  private double originClockMs;
  private double scavengedAt;
  private @Nullable Cause lockerRequest;
  private double threadsForMb = Double.NaN;
  private int youngThreads;
  private int times = 1;

  private long turnsLeft;
  private int pausesLeft;
  private boolean cycleRecorded;

  private boolean ranOut;
  private boolean dead;

  /** {@code outsideMb} is the size from which an array bypasses eden. */
  protected Simulation(Experiment experiment, ToDoubleFunction<ResolvedJvm> outsideMb) {
    this.experiment = experiment;
    workload = experiment.workload();
    jvm = experiment.jvm().readingOnly(experiment.kind()::reads);
    costs = experiment.kind().costModel(experiment.constants(), jvm);
    residuals = workload.residuals().under(jvm);
    Application application = workload.application();
    double outsideShare = application.large().shareAbove(outsideMb.applyAsDouble(jvm));
    app = new Mutator(workload, experiment.load(), application.sizeFactor(jvm), outsideShare);
  }

  /** Runs the application to the collector's next event or to a position, and handles the event. */
  protected abstract Mutator.Stop step(double until);

  /** Obeys a request from outside the heap. */
  protected abstract void request(Cause cause);

  /** Starts in mid-life, with so much alive. */
  protected abstract void inherit(Experiment.Start start, double liveMb);

  protected abstract Occupancy occupancy();

  /** The heap's committed size, which is cheaper to ask for than its occupancy. */
  protected abstract double committedMb();

  final boolean run(Listener recorder) {
    List<ReplaySchedule.Leg> legs = experiment.schedule().legs();
    int from = legs.get(0).from();
    pausesLeft = experiment.mostPauses();
    experiment.start().ifPresent(start -> warmUp(start, legs.get(0)));
    turnsLeft = (long) TURNS_PER_PAUSE * pausesLeft;
    originMs = app.elapsedMs() - (from == 0 ? workload.load().leadMs() : 0);
    originClockMs = originMs + waitedMs + pausedMs;
    originMs += waitedMs;
    listener = recorder;
    if (workload.load().peakMetaspaceMb() > jvm.givenMb("MaxMetaspaceSize").orElse(NEVER)) {
      outOfMemory(Listener.Shortage.METASPACE);
    }
    boolean reached = true;
    for (int i = 0; i < legs.size() && reached; i++) {
      ReplaySchedule.Leg leg = legs.get(i);
      scavengedAt = i > 0 && leg.from() == legs.get(i - 1).to() ? scavengedAt : leg.from();
      app.jump(leg.from());
      times = leg.times();
      recorder.counting(atMs(), times);
      reached = play(leg);
    }
    recorder.counting(atMs(), 1);
    return reached || dead;
  }

  private boolean play(ReplaySchedule.Leg leg) {
    workload.residuals().outliersIn(leg).forEach(piece -> outliers.put(piece.work(), piece));
    for (Trigger trigger : workload.load().triggers()) {
      if (trigger.at() > leg.from()
          && trigger.at() <= leg.to()
          && trigger.heededBy().test(jvm)
          && playTo(trigger.at())) {
        if (trigger.quiet()) {
          app.young().endWork();
        }
        if (trigger.cause().type() == Cause.Type.GC_LOCKER) {
          lockerRequest = trigger.cause();
        } else {
          request(trigger.cause());
          awaitsCycle = trigger.awaited();
        }
      }
    }
    return playTo(leg.to());
  }

  /** Plays the first steps unrecorded, to train the policies, and starts again. */
  private void warmUp(Experiment.Start start, ReplaySchedule.Leg leg) {
    restart(start, leg.from());
    turnsLeft = (long) TURNS_PER_PAUSE * WARM_UP_STEPS;
    playTo(Math.min(leg.to(), leg.from() + WARM_UP_STEPS));
    dead = false;
    restart(start, leg.from());
  }

  private void restart(Experiment.Start start, int step) {
    app.seek(step);
    scavengedAt = step;
    inherit(start, app.liveMb());
  }

  private boolean playTo(double position) {
    while (!dead && pausesLeft > 0 && turnsLeft-- > 0) {
      if (turnsLeft % 1024 == 0) {
        Tasks.stopIfCancelled();
      }
      Mutator.Stop stop = step(position);
      if (stop == Mutator.Stop.POSITION_REACHED) {
        return true;
      } else if (stop == Mutator.Stop.EDEN_FULL && lockerRequest != null && !dead) {
        // A thread that leaves a critical section collects again, right after this collection.
        request(lockerRequest);
        lockerRequest = null;
      }
    }
    return false;
  }

  /** The JVM's own clock, which includes pauses. */
  protected final double nowMs() {
    return app.elapsedMs() + waitedMs + pausedMs;
  }

  private double atMs() {
    return Math.max(0, app.elapsedMs() + waitedMs - originMs);
  }

  /**
   * What the application allocates before the next collection, when a full one has left so much
   * free. In a nearly full heap that is below the model's resolution, so it collects at each step.
   */
  protected final double usableMb(double freeMb) {
    double crowdedMb = CROWDED_SHARE * jvm.heap().maxMb();
    return freeMb >= crowdedMb
        ? freeMb
        : Math.min(app.restOfStepMb(), Math.max(crowdedMb / 2, 2 * freeMb));
  }

  /** Empties eden into the survivor space and {@link #promoted}. */
  protected final Copying scavenge(int threshold, double roomMb) {
    Survivors young = app.young();
    double largeMb = young.largeMb();
    double survivorMb = young.scavenge(threshold, roomMb, promoted);
    app.resetEden(0);
    return new Copying(survivorMb, promoted.liveMb(), survivorMb >= roomMb, largeMb);
  }

  /** The live data outside the young generation. */
  protected final double oldLiveMb() {
    return Math.max(0, app.liveMb() - app.young().liveMbFrom(0));
  }

  /** Live data that so much old data cannot hold, because it arrived during a gap in the log. */
  protected final double missingMb(double oldMb) {
    double mb = oldLiveMb() - oldMb;
    return mb > jvm.young().minMb() ? mb : 0;
  }

  /** After a full collection nothing is young. */
  protected final void emptyYoung(double leftInEdenMb) {
    app.young().clear();
    app.resetEden(leftInEdenMb);
    scavengedAt = app.position();
  }

  /** The time of a young pause that also copies so much live old data. */
  protected final PauseTime youngMs(Copying copying, double allocatedMb, double oldLiveMb) {
    double copiedMb = copying.copiedMb() + oldLiveMb;
    var work =
        new CostModel.Scavenge(
            allocatedMb, copiedMb, copying.promotedMb, copying.largeMb, committedMb(), threads());
    CostResiduals.Young logged = workload.residuals().between(scavengedAt, app.position());
    scavengedAt = app.position();
    Application application = workload.application();
    return residuals.youngMs(
        logged,
        costs.fixedMs(work) + application.roots() * costs.rootsMs(work),
        costs.moveMs(work) + application.density() * costs.traceMs(work));
  }

  protected final double oldMs(Work work, double liveMb, double youngMb, double oldMb) {
    double metaspaceMb = workload.load().metaspaceMbAt(app.position());
    var job = new CostModel.Job(liveMb, youngMb, oldMb, committedMb(), metaspaceMb, threads());
    CostResiduals.Old piece = outliers.remove(work);
    inOutlier |= piece != null;
    double ms = costs.oldMs(work, job);
    return residuals.oldMs(work, app.position(), piece, ms, costs.tracingShare(work, job, ms))
        + (work == Work.COMPACTION ? residuals.sweepFactor() * costs.sweepMs(job) : 0);
  }

  /** The time of a full collection of a heap with so much in use. */
  protected final double fullMs(double liveMb, double usedMb) {
    return oldMs(Work.FULL_MARKING, liveMb, 0, usedMb) + oldMs(Work.COMPACTION, liveMb, 0, usedMb);
  }

  /** The threads that work in a pause. */
  protected int threads() {
    if (committedMb() != threadsForMb) {
      threadsForMb = committedMb();
      youngThreads = jvm.youngThreads(threadsForMb, workload.application().workersWanted());
    }
    return youngThreads;
  }

  protected final void pause(
      PauseKind kind, Cause cause, double ms, Occupancy before, Trait... traits) {
    pause(kind, cause, ms, before, traits.length == 0 ? Set.of() : Set.of(traits));
  }

  protected final void pause(
      PauseKind kind, Cause cause, double ms, Occupancy before, Set<Trait> traits) {
    if (!Double.isFinite(ms)) {
      throw new IllegalStateException(
          "A simulated " + kind + " took " + ms + " ms after " + before);
    }
    pausedMs += ms;
    if (listener != null) {
      pausesLeft -= times;
      int threads = kind == PauseKind.FULL && !jvm.compactsInParallel() ? 1 : threads();
      if (inOutlier) {
        listener.counting(atMs(), Math.min(1, times));
      }
      listener.paused(
          new Listener.Paused(atMs(), ms, kind, cause, traits, threads, before, occupancy()));
      if (inOutlier) {
        listener.counting(atMs(), times);
      }
    }
    inOutlier = false;
  }

  /** Lets time pass in which the application waits, though not in a pause. */
  protected void waited(double ms) {
    waitedMs += ms;
  }

  /** The clock without pauses, by which concurrent work goes on. */
  protected final double runningMs() {
    return app.elapsedMs() + waitedMs;
  }

  /** Records concurrent work that begins then, and returns when it ends. */
  protected final double concurrently(String name, double fromMs, double ms) {
    emit(new ConcurrentPhase(SourceRef.SIMULATED, moment(fromMs), nanos(ms), name));
    return fromMs + ms;
  }

  protected final void emit(GcEvent event) {
    if (listener != null && event.startNanos() >= 0) {
      listener.emit(event);
    }
  }

  /** A time on the JVM's clock, as events have it. */
  protected final long moment(double clockMs) {
    return nanos(clockMs - originClockMs);
  }

  /** The capacity that leaves the share free that a flag such as MinHeapFreeRatio gives. */
  public static double capacityFor(double usedMb, String freeRatio, ResolvedJvm jvm) {
    return usedMb / Math.max(1e-9, 1 - jvm.share(freeRatio));
  }

  /** In whole KB, as logs have them. */
  public static long bytes(double mb) {
    return Math.round(mb * 1024) * Units.KB;
  }

  protected static long nanos(double ms) {
    return Math.round(ms * Units.MILLISECOND);
  }

  protected final void cycleStarted(Cause cause) {
    cycleRecorded = listener != null;
    if (listener != null) {
      listener.cycleStarted(atMs(), cause);
    }
  }

  protected final void cycleEnded(Cycle.Outcome outcome) {
    if (listener != null && cycleRecorded) {
      listener.cycleEnded(atMs(), outcome);
    }
    cycleRecorded = false;
  }

  /** The overhead limit fails one allocation, and the JVM goes on; any other shortage ends it. */
  protected final void outOfMemory(Listener.Shortage shortage) {
    if (listener != null && !ranOut) {
      listener.outOfMemory(atMs(), shortage);
      ranOut = true;
    }
    dead |= shortage != Listener.Shortage.OVERHEAD;
  }
}
