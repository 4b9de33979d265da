package gclab.simulator.cost;

import gclab.parser.event.Collector;
import gclab.simulator.settings.Config;

/**
 * What one JVM charges for each kind of work, before anything is known of the application. The
 * application adds two numbers: its <i>roots</i>, the cards and stacks that every pause scans, and
 * its <i>density</i>, the objects in a MB.
 */
final class Tariff {
  /** Speed grows with this power of the threads beyond two, where nothing was measured. */
  private static final double THREAD_SCALING = 0.7;

  private static final double REFERENCE_EDEN_MB = 100;
  private static final double REFERENCE_DENSITY = 2;

  /** A pause that copies little runs on cold caches, and threads cannot share it well. */
  private static final double FEW_OBJECTS_MB = 8;

  /** An eden around this size is still in the processor's cache when it is collected. */
  private static final double CACHED_EDEN_MB = 32;

  /** Walking dead objects in a full collection, relative to marking and moving live ones. */
  private static final double DEAD_WEIGHT = 0.03;

  final double fixedMs;
  final double preTouchMsPerMb;
  private final Factors factors;
  private final Config config;
  private final double move;
  private final double largeMove;
  private final double roots;
  private final double trace;
  private final double promotion;
  private final double full;
  private final double fewObjects;
  private final double cachedEden;
  private final double coldPromotion;
  private final double rootsGrowth;
  private final double speed;

  Tariff(Factors factors, Config config) {
    this.factors = factors;
    this.config = config;
    // ParNew beside the serial old generation copies as it does for CMS, and promotes as Serial
    // does.
    String young =
        config.parNew()
            ? "cms"
            : config.collector() == Collector.CMS ? "serial" : config.collector().id();
    String old = config.collector().id();
    speed = young.equals("serial") ? 1 : speed(config.youngThreads());
    double release = release(young);
    fixedMs = factors.get(young + ".fixed");
    move = factors.get(young + ".move") / Math.max(1, speed);
    roots = release * factors.get(young + ".roots") / speed;
    trace = release * factors.get(young + ".trace") / speed;
    promotion = factors.get(old + ".promotion");
    boolean usuallyParallel =
        config.collector() == Collector.G1 || config.collector() == Collector.PARALLEL;
    full =
        usuallyParallel && config.fullThreads() > 1
            ? factors.get(old + ".full") / speed(config.fullThreads())
            : factors.get(usuallyParallel ? "serial.full" : old + ".full");
    largeMove = factors.get("largeMove") / Math.max(1, Math.sqrt(speed));
    cachedEden = factors.get("cachedEden");
    // CMS's promotion buffers start tiny, and adapt only after they have been used.
    coldPromotion = config.collector() == Collector.CMS ? factors.get("cms.firstPromotion") : 1;
    fewObjects = factors.get("fewObjects");
    rootsGrowth = factors.get("rootsGrowth");
    preTouchMsPerMb = config.isOn("AlwaysPreTouch") ? factors.get("preTouch") : 0;
  }

  double rootsMs(double applicationRoots, double edenMb) {
    return roots * applicationRoots * Math.pow(edenMb / REFERENCE_EDEN_MB, rootsGrowth);
  }

  /** Memory bandwidth bounds the copying of large arrays, whatever the collector. */
  double moveMs(double copiedMb, double largeMb) {
    return move * (copiedMb - largeMb) + largeMove * largeMb;
  }

  /** For each MB of small objects at density one. */
  double traceMs(double edenMb, double copiedMb, double promotedMb, boolean firstPromotion) {
    double promotedShare = copiedMb > 0 ? promotedMb / copiedMb : 0;
    double promoting = 1 + (promotion * (firstPromotion ? coldPromotion : 1) - 1) * promotedShare;
    return trace
        * promoting
        * (1 + fewObjects / (1 + copiedMb / FEW_OBJECTS_MB))
        / (1 + cachedEden / (1 + edenMb / CACHED_EDEN_MB));
  }

  double fullMs(double liveMb, double usedMb, double density) {
    return fixedMs + full * weight(density) * (liveMb + DEAD_WEIGHT * usedMb);
  }

  /** How much an old generation of this density costs to mark, relative to the usual one. */
  double weight(double density) {
    return Math.pow(density / REFERENCE_DENSITY, factors.get("fullDensity"));
  }

  /** CMS scans the young generation for roots. */
  double initialMarkMs(double youngMb) {
    return fixedMs + factors.get("cms.initialMark") * youngMb / speed;
  }

  double remarkMs(double youngMb, double oldMb) {
    if (config.collector() == Collector.CMS) {
      return 2 * fixedMs + factors.get("cms.remark") * (youngMb + 0.05 * oldMb) / speed;
    }
    // Before JDK 11 remark also does what cleanup and concurrent phases took over.
    return (config.jdk() < 11 ? 2 : 1)
        * (fixedMs + factors.get("g1.remark") * Math.sqrt(100 * oldMb));
  }

  double cleanupMs(double oldMb) {
    return 0.1 + (config.jdk() < 11 ? 0.005 : 0.0004) * oldMb / speed;
  }

  /** Scanning the remembered sets of old regions in a mixed pause. */
  double rememberedMs(double regionsMb, double density) {
    return factors.get("g1.mixed") * weight(density) * regionsMb / speed;
  }

  /** Concurrent threads share their CPUs with the application, and scale less well. */
  double concurrentSpeed() {
    return Math.pow(Math.min(config.concurrentThreads(), config.machine().cpus()), THREAD_SCALING);
  }

  /** Relative to two threads. Threads without a CPU of their own only get in the way. */
  private double speed(int threads) {
    int working = Math.min(threads, Math.max(1, config.machine().cpus()));
    double crowding = 1 + 0.1 * Math.log((double) threads / working);
    return (working == 1 ? 1 / factors.get("oneThread") : Math.pow(working / 2.0, THREAD_SCALING))
        / crowding;
  }

  private double release(String collector) {
    if (config.jdk() < 11) {
      return factors.get(collector + ".jdk8");
    }
    return config.jdk() >= 21 && !collector.equals("cms") ? factors.get(collector + ".jdk21") : 1;
  }
}
