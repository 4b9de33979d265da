package gclab.analysis.intent;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.FlagInfo;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.flags.internal.Sizes;
import gclab.analysis.hotspot.G1Regions;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent.Setting;
import gclab.analysis.jvm.Ergonomics;
import gclab.parser.event.Collector;
import java.util.Collections;
import java.util.List;

/**
 * Makes flags of intents for one JVM. The first choice of a collector decides what the other
 * intents mean. The heap satisfies them all as far as memory allows, and on any other flag the
 * earlier one wins.
 */
public final class IntentFlags {
  private static final String DETAILED_LOG =
      "-Xlog:gc*,gc+age=trace,safepoint:file=gc.log:time,uptime,level,tags:filecount=10,filesize=50m";
  private static final String DETAILED_LEGACY_LOG =
      "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintTenuringDistribution -XX:+PrintGCApplicationStoppedTime";

  private final TargetJvm target;
  private FlagLine added = FlagLine.EMPTY;
  private FlagLine removed = FlagLine.EMPTY;
  private long leastHeapBytes;
  private long mostHeapBytes = Long.MAX_VALUE;
  private long initialHeapBytes;

  private IntentFlags(TargetJvm target) {
    this.target = target;
  }

  /**
   * The change for these intents, the most important first. It has only flags that the target's
   * release takes and its collector reads, whether or not they are {@linkplain FlagChange#beyond
   * set already}.
   */
  public static FlagChange of(List<Intent> intents, TargetJvm target) {
    var flags = new IntentFlags(moved(intents, target));
    intents.forEach(flags::translate);
    return new FlagChange(flags.heap().plus(flags.added).unlockedFor(target.jdk()), flags.removed);
  }

  /** The target under the collector that these intents choose. */
  public static TargetJvm moved(List<Intent> intents, TargetJvm target) {
    for (Intent intent : intents) {
      // Before it could unload classes, G1 came to full collections in most servers.
      if (intent instanceof Intent.UseCollector use
          && (use.collector() != Collector.G1
              || JdkTrait.G1_UNLOADS_CLASSES_CONCURRENTLY.in(target.jdk()))) {
        return target.withCollector(use.collector());
      }
    }
    return target;
  }

  /** Whether the flag takes the young generation's size out of the collector's hands. */
  public static boolean pinsYoung(Flag flag) {
    return !Collections.disjoint(flag.namesSet(), List.of("NewSize", "MaxNewSize", "NewRatio"));
  }

  private void translate(Intent intent) {
    if (intent instanceof Intent.HeapAbove above) {
      leastHeapBytes = Math.max(leastHeapBytes, target.heapAbove(above.liveBytes()));
    } else if (intent instanceof Intent.HeapAtMost most) {
      mostHeapBytes = Math.min(mostHeapBytes, most.bytes());
    } else if (intent instanceof Intent.InitialHeap initial) {
      initialHeapBytes = Math.max(initialHeapBytes, initial.bytes());
    } else if (intent instanceof Intent.Generations sizes) {
      generations(sizes.youngBytes(), sizes.youngBytes() + sizes.oldBytes());
    } else if (intent instanceof Intent.UseCollector use && target.uses(use.collector())) {
      collector(use.collector());
    } else if (intent instanceof Intent.PauseGoal goal && target.uses(Collector.G1)) {
      add("-XX:MaxGCPauseMillis=" + goal.millis());
    } else if (intent instanceof Intent.ParallelThreads threads) {
      parallelThreads(threads.count());
    } else if (intent instanceof Intent.ConcurrentThreads threads) {
      concurrentThreads(threads.count());
    } else if (intent instanceof Intent.MarkingThreshold start && target.uses(start.collector())) {
      add(
          "-XX:CMSInitiatingOccupancyFraction="
              + start.percent()
              + " -XX:+UseCMSInitiatingOccupancyOnly");
      if (target.uses(Collector.G1)) {
        add("-XX:InitiatingHeapOccupancyPercent=" + start.percent());
        add(start.fixed() && has(JdkTrait.G1_ADAPTIVE_IHOP) ? "-XX:-G1UseAdaptiveIHOP" : "");
      }
    } else if (intent instanceof Intent.RegionSize region && target.uses(Collector.G1)) {
      regions(Math.min(region.bytes(), G1Regions.largestBytes(target.jdk())));
    } else if (intent instanceof Intent.MetadataThreshold threshold) {
      add(metadata("-XX:", threshold.bytes()));
    } else if (intent instanceof Intent.MetadataLimit limit) {
      add(metadata("-XX:Max", limit.bytes()));
    } else if (intent instanceof Intent.CodeCache cache) {
      add("-XX:ReservedCodeCacheSize=" + rounded(Math.min(2 * GB, cache.bytes())));
    } else if (intent instanceof Intent.Remove remove) {
      remove(FlagLine.of(remove.flags()));
    } else if (intent instanceof Setting setting) {
      add(flagsFor(setting));
    }
  }

  private String flagsFor(Setting setting) {
    boolean unified = has(JdkTrait.UNIFIED_LOGGING);
    return switch (setting) {
      case ADAPTIVE_YOUNG -> {
        remove(target.flags().filter(flag -> target.uses(Collector.G1) && pinsYoung(flag)));
        yield "";
      }
      case COMPRESSED_REFERENCES -> {
        // The size as -Xmx keeps them where a share of memory would not.
        if (target.largestCompressedBytes() > 0) {
          mostHeapBytes = Math.min(mostHeapBytes, target.largestCompressedBytes());
          remove(
              FlagLine.of(Flag.of("UseCompressedOops", false))
                  .filter(flag -> target.heapBytes() <= mostHeapBytes));
        }
        yield "";
      }
      case FIXED_GENERATIONS -> target.uses(Collector.PARALLEL) ? "-XX:-UseAdaptiveSizePolicy" : "";
      case LARGER_SURVIVORS -> target.uses(Collector.PARALLEL) ? "" : "-XX:SurvivorRatio=4";
      case LATER_TENURING -> "-XX:MaxTenuringThreshold=6";
      case LARGER_EVACUATION_RESERVE -> "-XX:G1ReservePercent=20";
      case GENERATIONAL_ZGC ->
          has(JdkTrait.ZGC_GENERATIONAL_ON_REQUEST) ? "-XX:+ZGenerational" : "";
      case CONCURRENT_EXPLICIT_GC ->
          target.uses(Collector.G1)
                  || target.uses(Collector.CMS)
                  || (target.uses(Collector.SHENANDOAH) && target.flags().isOn("UseShenandoahGC"))
              ? "-XX:+ExplicitGCInvokesConcurrent"
              : "";
      case DAILY_RMI_GC ->
          target.collector().isEmpty()
                  || target.uses(Collector.SERIAL)
                  || target.uses(Collector.PARALLEL)
              ? "-Dsun.rmi.dgc.client.gcInterval=86400000 -Dsun.rmi.dgc.server.gcInterval=86400000"
              : "";
      case CONCURRENT_PERIODIC_GC -> "-XX:+G1PeriodicGCInvokesConcurrent";
      case NO_PREVENTIVE_GC -> "-XX:-G1UsePreventiveGC";
      case PARALLEL_REFERENCE_PROCESSING ->
          target.canShareReferences() ? "-XX:+ParallelRefProcEnabled" : "";
      case PARALLEL_FULL_COLLECTIONS -> "-XX:+UseParallelOldGC";
      case SCAVENGE_BEFORE_REMARK -> "-XX:+CMSScavengeBeforeRemark";
      case CONCURRENT_REFINEMENT -> "-XX:G1RSetUpdatingPauseTimePercent=5";
      case MORE_GC_LOCKER_RETRIES -> "-XX:GCLockerRetryAllocationCount=100";
      case NO_BIASED_LOCKING -> "-XX:-UseBiasedLocking";
      case PRE_TOUCH -> "-XX:+AlwaysPreTouch";
      case HEAP_DUMP_ON_ERROR -> "-XX:+HeapDumpOnOutOfMemoryError";
      case LOG_IN_DETAIL -> unified ? DETAILED_LOG : DETAILED_LEGACY_LOG;
      case LOG_WITHOUT_DROPS -> "-XX:AsyncLogBufferSize=20m";
      case LOG_PHASES ->
          unified
              ? "-Xlog:gc*,gc+phases=debug:file=gc-phases.log"
              : "-XX:+PrintGCDetails -XX:+PrintReferenceGC";
      case LOG_CLASS_LOADING ->
          unified ? "-Xlog:class+load:file=classes.log" : "-XX:+TraceClassLoading";
      case LOG_SAFEPOINT_OPERATIONS ->
          unified
              ? "-Xlog:safepoint:file=safepoints.log"
              : "-XX:+PrintSafepointStatistics -XX:PrintSafepointStatisticsCount=1";
      case LOG_LATE_THREADS -> "-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100";
    };
  }

  /** Drops the flags that only today's collector reads. */
  private void collector(Collector collector) {
    List<Flag> kept = target.flags().switchedTo(collector).flags();
    remove(
        target
            .flags()
            .filter(flag -> flag.shapesGc() && !kept.contains(flag))
            .without("ParallelGCThreads", "ConcGCThreads"));
    translate(Setting.ADAPTIVE_YOUNG);
    added = FlagLine.of(Flag.selecting(collector)).plus(added.without(collector.flagName()));
  }

  private void generations(long youngBytes, long heapBytes) {
    if (target.collector().filter(Collector::collectsInCycles).isPresent()
        || heapBytes > Math.max(target.heapBytes(), target.largestHeapBytes())) {
      return;
    }
    initialHeapBytes = Math.max(initialHeapBytes, heapBytes);
    leastHeapBytes =
        Math.max(
            leastHeapBytes,
            heapBytes > target.heapBytes() ? HeapSizes.roundUp((double) heapBytes) : 0);
    add(
        target.uses(Collector.G1)
            ? ""
            : "-Xmn" + Sizes.format(HeapSizes.roundDown((double) youngBytes)));
  }

  /** G1 and Shenandoah do not start with more concurrent threads than parallel ones. */
  private void parallelThreads(int count) {
    int usual = (count + 2) / 4;
    long concurrent = target.flags().number("ConcGCThreads").orElse(0);
    boolean fewer = count < target.flags().number("ParallelGCThreads").orElse(Long.MAX_VALUE);
    add("-XX:ParallelGCThreads=" + count);
    add(fewer && concurrent > usual ? "-XX:ConcGCThreads=" + Math.max(1, usual) : "");
  }

  private void concurrentThreads(int count) {
    boolean outnumber = count > target.flags().plus(added).number("ParallelGCThreads").orElse(0);
    add("-XX:ConcGCThreads=" + count);
    if (outnumber && (target.uses(Collector.G1) || target.uses(Collector.SHENANDOAH))) {
      add(
          "-XX:ParallelGCThreads="
              + Math.max(count, Ergonomics.defaultThreads(target.cpus().orElse(count))));
    }
  }

  /** A region size can lower the limit of compressed references, and the heap then follows. */
  private void regions(long bytes) {
    add("-XX:G1HeapRegionSize=" + Sizes.format(bytes));
    long compressed =
        target
            .flags()
            .plus(added)
            .compressedReferences(Collector.G1, target.jdk())
            .largestHeapBytes();
    if (target.heapBytes() > compressed
        && target.heapBytes() <= target.references().largestHeapBytes()) {
      mostHeapBytes = Math.min(mostHeapBytes, compressed);
    }
  }

  private String metadata(String prefix, long bytes) {
    return prefix + (has(JdkTrait.METASPACE) ? "MetaspaceSize=" : "PermSize=") + rounded(bytes);
  }

  /** Growth outranks thrift. An initial heap above the maximum would stop the JVM from starting. */
  private FlagLine heap() {
    long today = target.heapBytes() / MB * MB;
    long largest = target.largestHeapBytes();
    boolean grows = leastHeapBytes > today && target.canGrow();
    boolean shrinks = leastHeapBytes == 0 && mostHeapBytes < Long.MAX_VALUE && largest > 0;
    long max =
        grows
            ? leastHeapBytes <= largest
                ? leastHeapBytes
                : HeapSizes.within(largest, target.references())
            : shrinks ? Math.min(today, Math.min(mostHeapBytes, largest)) : today;
    long initialToday = target.flags().number("InitialHeapSize").orElse(max < today ? max + 1 : 0);
    long initial =
        Math.min(
            Math.min(max, largest),
            initialHeapBytes == 0 ? 0 : HeapSizes.roundUp((double) initialHeapBytes));
    FlagLine heap = FlagLine.EMPTY;
    // A heap of one size stays one.
    if (max < today ? initialToday > max : grows && initialToday >= today) {
      heap = heap.plus(Flag.size("-Xms", max));
    } else if (initial > initialToday) {
      heap = heap.plus(Flag.size("-Xms", initial));
    }
    return grows || shrinks ? heap.plus(Flag.size("-Xmx", max)) : heap;
  }

  private void add(String words) {
    for (String word : words.split(" ", -1)) {
      Flag flag = Flag.parse(word);
      if (!word.isEmpty() && !added.has(flag.name()) && takesEffect(flag)) {
        added = added.plus(flag);
      }
    }
  }

  private void remove(FlagLine flags) {
    removed = removed.plus(flags.filter(flag -> !removed.flags().contains(flag)));
  }

  /** The table of flags starts at JDK 8, so it cannot speak for an older release. */
  private boolean takesEffect(Flag flag) {
    FlagInfo info = FlagTable.find(flag).orElse(null);
    Collector collector = target.collector().orElse(null);
    if (collector != null && flag.isHotSpot() && !flag.collectors().contains(collector)) {
      return false;
    } else if (info == null || !has(JdkTrait.METASPACE)) {
      return true;
    }
    // All of CMS is deprecated in its last releases.
    FlagInfo.Support support = info.support(target.jdk());
    return support == FlagInfo.Support.OK || (support.takesEffect() && collector == Collector.CMS);
  }

  private boolean has(JdkTrait trait) {
    return trait.in(target.jdk());
  }

  private static String rounded(long bytes) {
    return Sizes.format(HeapSizes.roundUp((double) bytes));
  }
}
