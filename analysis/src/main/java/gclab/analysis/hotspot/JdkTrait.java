package gclab.analysis.hotspot;

/**
 * A behaviour of HotSpot that only some releases have. Code asks {@link #in} and never compares JDK
 * numbers. Which {@code -XX} flags a release has is in the flag table instead.
 */
public enum JdkTrait {
  // The launcher and the command line.

  UNIFIED_LOGGING(from(9)),
  ASYNC_LOGGING(from(17)),
  /** Each flag has a range, and flags are checked against each other once ergonomics has run. */
  FLAG_CONSTRAINTS(from(9)),
  /** {@code MaxRAMPercentage=75} is read as 75.0. */
  DECIMAL_FLAGS_TAKE_WHOLE_NUMBERS(from(9)),

  /** A log on stdout takes {@code foldmultilines}, as files do, and refuses options for files. */
  CONSOLE_LOG_HAS_OPTIONS(from(18)),
  WARNS_OF_ADJUSTED_CLASS_SPACE(from(24)),

  // Which collectors there are.
  G1_IS_DEFAULT(from(9)),
  /** One CPU or under 1792 MB of memory gets Serial. JEP 523 ended that. */
  SERIAL_IS_DEFAULT_ON_SMALL_MACHINES(upTo(26)),
  PARNEW_WITHOUT_CMS(upTo(8)),
  CMS(upTo(13)),
  CMS_DEPRECATED(between(9, 13)),
  /** Before that, only in some vendors' builds. */
  SHENANDOAH(from(12)),
  ZGC_GENERATIONAL_BY_DEFAULT(from(23)),
  ZGC_ALWAYS_GENERATIONAL(from(24)),
  SHENANDOAH_GENERATIONAL_IS_A_PRODUCT(from(25)),

  // What collectors do, and what is logged.
  /** Class metadata has left PermGen. */
  METASPACE(from(8)),
  LOGS_MACHINE_AT_START(from(15)),
  /** In OpenJDK 8 from update 262. */
  FLIGHT_RECORDER(from(8)),
  /** {@code JFR.start} takes {@code EVENT#enabled=true}. */
  RECORDING_TAKES_EVENT_SETTINGS(from(17)),
  /** JDK-8382740 turned the event off again, also in updates of 25 and 26. */
  RECORDS_OLD_OBJECTS_OF_ZGC(between(17, 24)),
  RECORDS_CALLERS_OF_SYSTEM_GC(from(17)),
  /** A collection that a JNI critical section held up runs when the section is left. */
  GC_LOCKER_COLLECTIONS(upTo(24)),

  CMS_PARALLEL_INITIAL_MARK(from(8)),
  PARALLEL_SHARES_REFERENCE_PROCESSING(from(17)),
  ZGC_PAUSES_UNDER_A_MILLISECOND(from(16)),
  ZGC_GENERATIONAL_ON_REQUEST(between(21, 22)),
  /** It picks the workers for each cycle, where earlier releases always use all. */
  ZGC_CHOOSES_WORKERS(from(17)),
  SHENANDOAH_PACES(upTo(25)),
  SHENANDOAH_SCANS_STACKS_CONCURRENTLY(from(17)),

  ZGC_CAPS_WORKERS_BY_HEAP(from(13)),

  // The heap's default size.
  /** Sizes follow at most 128 GB of memory, from JDK 13 only where no share of it is named. */
  MAX_RAM_DEFAULTS_TO_128_GB(upTo(25)),
  /** Without {@code -Xms} the heap starts at its minimum, and not at 1/64 of the memory. */
  INITIAL_HEAP_IS_MINIMAL(from(26)),
  COMPACT_HEADERS_BY_DEFAULT(from(27)),

  // Compressed references.
  /** A heap given as a share of memory may outgrow them, where earlier releases cap it. */
  MEMORY_SHARE_OUTRANKS_COMPRESSED_REFERENCES(from(13)),

  // Serial, Parallel and CMS.
  /** A young collection that turns into a full one is logged as one pause. */
  YOUNG_PAUSE_ENCLOSES_FULL(upTo(12)),
  /** Serial logs an empty young pause where a full collection replaces it. */
  SERIAL_LOGS_REFUSED_SCAVENGE(upTo(22)),
  SERIAL_COLLECTS_AFTER_GROWTH(upTo(22)),
  PARALLEL_CHECKS_ROOM_AFTER_SCAVENGE(upTo(16)),
  PARALLEL_COUNTS_UNCOMMITTED_ROOM(from(21)),
  PARALLEL_ERGONOMICS_CAUSE(upTo(22)),
  PARALLEL_TWO_MARK_BITMAPS(upTo(22)),
  /** Threads compact into spare regions rather than wait for their targets (JDK-8220465). */
  PARALLEL_SHADOW_REGIONS(from(14)),
  /** Parallel sizes its generations by a rewritten policy (JDK-8338977), which is not modelled. */
  PARALLEL_SIZING_REWRITTEN(from(26)),

  // Collections that something outside the heap asks for, and how logs are written.
  GC_LOCKER_COLLECTS(upTo(21)),
  /** The last thread to leave a critical section collects even if another just has. */
  GC_LOCKER_COLLECTS_TWICE(upTo(13)),
  CODE_CACHE_COLLECTS(from(20)),
  LOGS_INITIAL_SETTINGS(from(17)),
  LOGS_EDEN_AND_FROM(from(17)),

  // G1's policy.
  /** Remark frees empty regions, and remembered sets are rebuilt after it. */
  G1_REBUILDS_REMEMBERED_SETS(from(11)),
  G1_GROWS_BY_PAUSE_WINDOW(from(9)),
  G1_GROWS_BY_LATEST_PAUSE(from(17)),
  G1_RESIZES_AT_REMARK(from(17)),
  G1_RESIZES_WITHOUT_EDEN(from(25)),
  /** Young pauses also shrink the heap when GC takes little CPU (JDK-8238687); not modelled. */
  G1_SHRINKS_AT_YOUNG_PAUSES(from(26)),
  G1_PRUNES_CANDIDATES(from(17)),
  G1_UNDOES_MARKING(from(17)),
  G1_COMPACTION_CAUSE(from(17)),
  G1_ARCHIVE_REGIONS(between(12, 20)),
  G1_ARCHIVE_IN_OLD(from(21)),
  G1_EDEN_MAY_USE_RESERVE(from(21)),
  G1_RETAINS_FAILED_REGIONS(from(22)),
  G1_GUESSES_COUNT_AS_SAMPLES(upTo(24)),
  G1_GUESSES_ALL_SURVIVAL(from(25)),
  G1_FAILURE_IN_TITLE(from(18)),
  G1_FAILURE_NAMES_REASON(from(22)),

  // G1.
  G1_UNLOADS_CLASSES_CONCURRENTLY(from(8)),
  G1_PARALLEL_FULL_COLLECTIONS(from(10)),
  G1_SHARES_REFERENCE_PROCESSING(from(11)),
  G1_PREVENTIVE_COLLECTIONS(between(17, 20)),
  G1_PINS_REGIONS(from(22)),
  G1_LARGE_REMEMBERED_SETS(upTo(16)),
  G1_TWO_MARK_BITMAPS(upTo(19)),
  G1_ADAPTIVE_IHOP(from(9)),
  /** Earlier releases take the mean of the initial and the largest heap. */
  G1_REGION_FOLLOWS_MAX_HEAP(from(15)),
  G1_REGION_ROUNDS_UP(from(15)),
  G1_REGIONS_UP_TO_512_MB(from(18)),
  /** It leaves room to align the heap to its largest region even when it picks the size itself. */
  G1_ALWAYS_ALIGNS_FOR_LARGEST_REGION(upTo(24));

  private final int firstJdk;
  private final int lastJdk;

  private record Releases(int first, int last) {}

  JdkTrait(Releases releases) {
    this.firstJdk = releases.first();
    this.lastJdk = releases.last();
  }

  public boolean in(int jdk) {
    return jdk >= firstJdk && jdk <= lastJdk;
  }

  private static Releases from(int first) {
    return between(first, Integer.MAX_VALUE);
  }

  private static Releases upTo(int last) {
    return between(0, last);
  }

  private static Releases between(int first, int last) {
    return new Releases(first, last);
  }
}
