package gclab.simulator.cost;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.base.Constants;
import gclab.simulator.workload.Work;

/**
 * What one JVM charges for each kind of work, before anything is known of the application. The
 * application adds two numbers: its <i>roots</i>, the cards and stacks that every pause scans, and
 * its <i>density</i>, the objects in a MB. A collector with more kinds of old work extends it.
 */
public class CostModel {
  private static final double THREAD_SCALING = Constants.of("cost.threadScaling");
  private static final double CROWDING = Constants.of("cost.crowding");
  private static final double FEW_OBJECTS_MB = Constants.of("cost.fewObjectsMb");
  private static final double CACHED_EDEN_MB = Constants.of("cost.cachedEdenMb");
  private static final double DEAD_WEIGHT = Constants.of("cost.deadWeight");
  private static final double MARK_MS_PER_MB = Constants.of("cost.markMsPerMb");
  private static final double SWEEP_MS_PER_MB = Constants.of("cost.sweepMsPerMb");

  // The eden and density at which the constants hold.
  private static final double REFERENCE_EDEN_MB = 100;
  private static final double REFERENCE_DENSITY = 2;

  /** The work of a young pause; {@code largeMb} is the part of {@code copiedMb} in arrays. */
  public record Scavenge(
      double edenMb,
      double copiedMb,
      double promotedMb,
      double largeMb,
      boolean firstPromotion,
      int threads) {}

  /** The heap that a piece of old work finds. */
  public record Job(double liveMb, double youngMb, double oldMb, double density, int threads) {}

  protected final Constants constants;
  protected final ResolvedJvm jvm;
  protected final double fixedMs;
  private final double move;
  private final double roots;
  private final double trace;
  private final double promotion;
  private final double full;
  private final double largeMove;
  private final double fewObjects;
  private final double cachedEden;
  private final double rootsGrowth;
  private final double preTouchMsPerMb;

  /** By the number of threads, as they are asked for. */
  private final double[] speeds;

  /** The names of the constants for copying, promoting and compacting begin with these words. */
  public CostModel(
      Constants constants, ResolvedJvm jvm, String copy, String promote, String compact) {
    this.constants = constants;
    this.jvm = jvm;
    double release =
        !jvm.has(JdkTrait.UNIFIED_LOGGING)
            ? constants.get(copy + ".jdk8")
            : jvm.has(JdkTrait.SCAVENGES_TUNED_IN_21) ? constants.get(copy + ".jdk21") : 1;
    fixedMs = constants.get(copy + ".fixed");
    move = constants.get(copy + ".move");
    roots = release * constants.get(copy + ".roots");
    trace = release * constants.get(copy + ".trace");
    promotion = constants.get(promote + ".promotion");
    full = constants.get(compact + ".full");
    largeMove = constants.get("largeMove");
    fewObjects = constants.get("fewObjects");
    cachedEden = constants.get("cachedEden");
    rootsGrowth = constants.get("rootsGrowth");
    preTouchMsPerMb = jvm.isOn("AlwaysPreTouch") ? constants.get("preTouch") : 0;
    speeds = new double[Math.min(jvm.threads(), 1 << 12) + 1];
  }

  /** The part of a young pause that does not depend on what survives. */
  public final double baseMs(Scavenge work, double applicationRoots) {
    return fixedMs
        + roots
            * applicationRoots
            * Math.pow(work.edenMb / REFERENCE_EDEN_MB, rootsGrowth)
            / speed(work.threads);
  }

  /** Memory bandwidth bounds the copying of large arrays, whatever the collector. */
  public final double moveMs(Scavenge work) {
    double speed = Math.max(1, speed(work.threads));
    return move * (work.copiedMb - work.largeMb) / speed
        + largeMove * work.largeMb / Math.sqrt(speed);
  }

  /** For each MB of small objects at density one. */
  public final double traceMs(Scavenge work) {
    double promotedShare = work.copiedMb > 0 ? work.promotedMb / work.copiedMb : 0;
    return trace
        / speed(work.threads)
        * (1 + (promotion * (work.firstPromotion ? firstPromotion() : 1) - 1) * promotedShare)
        * (1 + fewObjects / (1 + work.copiedMb / FEW_OBJECTS_MB))
        / (1 + cachedEden / (1 + work.edenMb / CACHED_EDEN_MB));
  }

  public final double growthMs(double committedMb) {
    return preTouchMsPerMb * Math.max(0, committedMb);
  }

  public double oldMs(Work work, Job job) {
    return switch (work) {
      case FULL ->
          fixedMs
              + full
                  * weight(job)
                  * (job.liveMb + DEAD_WEIGHT * (job.youngMb + job.oldMb))
                  / (jvm.compactsInParallel() && job.threads > 1 ? speed(job.threads) : 1);
      case MARKING -> 1 + MARK_MS_PER_MB * weight(job) * job.liveMb / concurrentSpeed();
      case AFTER_REMARK -> 1 + SWEEP_MS_PER_MB * job.oldMb / concurrentSpeed();
      default -> throw new IllegalArgumentException(jvm.collector() + " does no " + work);
    };
  }

  /** What promotion costs the first time, relative to later. */
  protected double firstPromotion() {
    return 1;
  }

  /** How much old data of this density costs to mark, relative to the usual. */
  protected final double weight(Job job) {
    return Math.pow(job.density / REFERENCE_DENSITY, constants.get("fullDensity"));
  }

  /** Relative to two threads. Threads without a CPU of their own only get in the way. */
  protected final double speed(int threads) {
    int index = Math.min(threads, speeds.length - 1);
    if (speeds[index] == 0) {
      int working = Math.min(index, Math.max(1, jvm.machine().cpus()));
      double shared =
          working == 1 ? 1 / constants.get("oneThread") : Math.pow(working / 2.0, THREAD_SCALING);
      speeds[index] =
          jvm.hasWorkers() ? shared / (1 + CROWDING * Math.log((double) index / working)) : 1;
    }
    return speeds[index];
  }

  private double concurrentSpeed() {
    return Math.pow(Math.min(jvm.concurrentThreads(), jvm.machine().cpus()), THREAD_SCALING);
  }
}
