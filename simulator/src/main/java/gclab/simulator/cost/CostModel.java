package gclab.simulator.cost;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.simulator.base.Constants;
import gclab.simulator.workload.Work;

/**
 * What one JVM takes for each kind of work in the usual application. A log then says how its own
 * application differs. A collector with more kinds of old work extends this.
 */
public class CostModel {
  /** The eden at which the constants hold. */
  private static final double REFERENCE_EDEN_MB = 100;

  /** The work of a young pause; {@code largeMb} is the part of {@code copiedMb} in arrays. */
  public record Scavenge(
      double edenMb,
      double copiedMb,
      double promotedMb,
      double largeMb,
      double committedMb,
      int threads) {}

  /** The heap that a piece of old work finds. */
  public record Job(
      double liveMb,
      double youngMb,
      double oldMb,
      double committedMb,
      double metaspaceMb,
      int threads) {}

  protected final Constants constants;
  protected final ResolvedJvm jvm;
  protected final double fixedMs;
  private final String compactor;
  private final double roots;
  private final double trace;
  private final double promotion;
  private final double move;
  private final int mostThreads;
  private final double perThreadMs;
  private final double serialShare;
  private final double rootsGrowth;
  private final double preTouchMsPerMb;

  /** The names of the constants for copying and for compacting begin with these words. */
  public CostModel(Constants constants, ResolvedJvm jvm, String copier, String compactor) {
    this.constants = constants;
    this.jvm = jvm;
    this.compactor = compactor;
    fixedMs = constants.get(copier + ".fixed");
    roots = constants.get(copier + ".roots");
    trace = constants.get(copier + ".trace");
    // Parallel and G1 promote into buffers; Serial and CMS allocate each object singly.
    boolean buffered = jvm.collector() != Collector.SERIAL && jvm.collector() != Collector.CMS;
    promotion = constants.get(buffered ? "young.promotion" : "serial.promotion");
    move = constants.get("young.move");
    perThreadMs = jvm.hasWorkers() ? constants.get("threads.overheadMs") : 0;
    int useful = Math.min(jvm.machine().cpus(), ResolvedJvm.threadsFor(jvm.heap().maxMb()));
    // A cycle's times are one thread's.
    mostThreads = jvm.collector().collectsInCycles() ? 1 : useful;
    serialShare = constants.get("threads.serialShare");
    rootsGrowth = constants.get("young.rootsGrowth");
    preTouchMsPerMb = jvm.isOn("AlwaysPreTouch") ? constants.get("heap.preTouch") : 0;
  }

  /** The part of a young pause that does not depend on the application. */
  public double fixedMs(Scavenge work) {
    return fixedMs + perThreadMs * work.threads;
  }

  /** For the usual application's cards and stacks. */
  public final double rootsMs(Scavenge work) {
    return roots * Math.pow(work.edenMb / REFERENCE_EDEN_MB, rootsGrowth) / speed(work.threads);
  }

  /** Memory bandwidth bounds the moving of bytes, so threads gain less here. */
  public final double moveMs(Scavenge work) {
    return move * work.copiedMb / Math.sqrt(speed(work.threads));
  }

  /** For following the references of the small objects, at the usual density. */
  public final double traceMs(Scavenge work) {
    double promotedShare = work.copiedMb > 0 ? work.promotedMb / work.copiedMb : 0;
    return trace
        * (work.copiedMb - work.largeMb)
        / speed(work.threads)
        * (1 + (promotion - 1) * promotedShare);
  }

  public final double growthMs(double committedMb) {
    return preTouchMsPerMb * Math.max(0, committedMb);
  }

  public double oldMs(Work work, Job job) {
    return switch (work) {
      case FULL_MARKING ->
          fixedMs
              + constants.get(compactor + ".markClasses") * job.metaspaceMb
              + constants.get(compactor + ".mark") * job.liveMb / fullSpeed(job);
      case COMPACTION -> compactionMs(job);
      case MARKING -> 1 + constants.get("concurrent.mark") * job.liveMb / concurrentSpeed();
      case AFTER_REMARK -> 1 + constants.get("concurrent.sweep") * job.oldMb / concurrentSpeed();
      default -> throw new IllegalArgumentException(jvm.collector() + " does no " + work);
    };
  }

  /** Of the {@code ms} that old work takes, the share that goes into following objects. */
  public final double tracingShare(Work work, Job job, double ms) {
    if (!work.tracesLiveSet()) {
      return work == Work.RELOCATING ? 1 : 0;
    }
    var bare = new Job(0, job.youngMb, 0, job.committedMb, job.metaspaceMb, job.threads);
    return 1 - oldMs(work, bare) / ms;
  }

  /**
   * The part of a full collection that hardly depends on the application. One thread has no bitmap
   * of what is alive, and steps over every dead object. G1 clears its bitmap and tables for the
   * whole committed heap.
   */
  public final double sweepMs(Job job) {
    double deadMb = Math.max(0, job.youngMb + job.oldMb - job.liveMb);
    return switch (compactor) {
      case "serial" -> constants.get("serial.dead") * deadMb;
      case "g1" -> constants.get("g1.clearing") * job.committedMb;
      default -> 0;
    };
  }

  private double compactionMs(Job job) {
    // A region cannot be filled until it has been emptied, so threads wait for each other.
    boolean waits = compactor.equals("parallel") && !jvm.has(JdkTrait.PARALLEL_SHADOW_REGIONS);
    double speed = waits ? Math.sqrt(fullSpeed(job)) : fullSpeed(job);
    return constants.get("full.fixed")
        + perThreadMs * job.threads
        + constants.get(compactor + ".classes") * job.metaspaceMb
        + constants.get(compactor + ".compact") * job.liveMb / speed;
  }

  private double fullSpeed(Job job) {
    return compactor.equals("serial") ? 1 : speed(job.threads);
  }

  /**
   * Over one thread's, by Amdahl's law. A thread adds nothing without a CPU, or without as much of
   * the heap as HotSpot gives each by itself.
   */
  protected final double speed(int threads) {
    int working = Math.max(1, Math.min(threads, mostThreads));
    return 1 / (serialShare + (1 - serialShare) / working);
  }

  private double concurrentSpeed() {
    return Workers.speed(jvm.concurrentThreads(), 0, jvm);
  }
}
