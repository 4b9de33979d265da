package gclab.analysis.intent;

import gclab.parser.event.Collector;
import java.util.List;

/**
 * What a finding asks of a JVM, in no release's or collector's terms. {@link IntentFlags} makes
 * flags of it; on a target where it means nothing, it gives none.
 */
public sealed interface Intent {
  /** A larger heap than today's, with room above this much live data; zero if that is unknown. */
  record HeapAbove(long liveBytes) implements Intent {}

  /** No larger a heap than this, nor than fits the memory beside the rest of the process. */
  record HeapAtMost(long bytes) implements Intent {}

  /** A heap that starts at this size or more, and does not shrink below it. */
  record InitialHeap(long bytes) implements Intent {}

  /** Room for each generation. The heap grows to hold them, and G1 sets the boundary itself. */
  record Generations(long youngBytes, long oldBytes) implements Intent {}

  record UseCollector(Collector collector) implements Intent {}

  record PauseGoal(long millis) implements Intent {}

  /** The GC threads that share a pause. */
  record ParallelThreads(int count) implements Intent {}

  /** The GC threads that work beside the application. */
  record ConcurrentThreads(int count) implements Intent {}

  /**
   * The occupancy at which marking starts. It holds only for the collector that it was measured
   * under.
   *
   * @param fixed whether the collector may not move it
   */
  record MarkingThreshold(Collector collector, long percent, boolean fixed) implements Intent {}

  /** The size of G1's regions. */
  record RegionSize(long bytes) implements Intent {}

  /** Class metadata may grow to this size without causing a collection. */
  record MetadataThreshold(long bytes) implements Intent {}

  record MetadataLimit(long bytes) implements Intent {}

  record CodeCache(long bytes) implements Intent {}

  /** Takes out flags that do harm, as written. One without a value stands for any. */
  record Remove(List<String> flags) implements Intent {
    public Remove {
      flags = List.copyOf(flags);
    }
  }

  /** The intents that have no amount. */
  enum Setting implements Intent {
    /** G1 sizes its young generation itself. */
    ADAPTIVE_YOUNG,
    /** Parallel keeps its generations at their size. */
    FIXED_GENERATIONS,
    LARGER_SURVIVORS,
    LATER_TENURING,
    LARGER_EVACUATION_RESERVE,
    COMPRESSED_REFERENCES,
    GENERATIONAL_ZGC,
    CONCURRENT_EXPLICIT_GC,
    DAILY_RMI_GC,
    CONCURRENT_PERIODIC_GC,
    NO_PREVENTIVE_GC,
    PARALLEL_FULL_COLLECTIONS,
    PARALLEL_REFERENCE_PROCESSING,
    SCAVENGE_BEFORE_REMARK,
    CONCURRENT_REFINEMENT,
    MORE_GC_LOCKER_RETRIES,
    NO_BIASED_LOCKING,
    PRE_TOUCH,
    HEAP_DUMP_ON_ERROR,
    LOG_IN_DETAIL,
    LOG_WITHOUT_DROPS,
    LOG_PHASES,
    LOG_CLASS_LOADING,
    LOG_SAFEPOINT_OPERATIONS,
    LOG_LATE_THREADS
  }
}
