package gclab.parser.event;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a log says about the JVM that wrote it.
 *
 * @param jdk the feature release (8, 17), only where the log states it
 * @param likelyJdk the stated release, or else the one that the log's forms best point to
 * @param label what tells this JVM from others in the input, such as host and pid
 * @param flags the logged command line's words; empty when it is not logged. They may hold secrets.
 * @param cpus those available to the JVM
 * @param softMaxHeapBytes what ZGC or Shenandoah tries to stay under
 * @param pauseGoalNanos G1's, which it logs whenever a pause misses it
 */
public record Jvm(
    Format format,
    int likelyJdk,
    Optional<Collector> collector,
    OptionalInt jdk,
    Optional<String> version,
    Optional<String> label,
    List<String> flags,
    OptionalInt cpus,
    OptionalLong memoryBytes,
    OptionalLong minHeapBytes,
    OptionalLong initialHeapBytes,
    OptionalLong maxHeapBytes,
    OptionalLong softMaxHeapBytes,
    OptionalLong regionBytes,
    OptionalInt parallelWorkers,
    OptionalInt concurrentWorkers,
    OptionalLong pauseGoalNanos,
    Optional<Boolean> compressedOops,
    Optional<Boolean> preTouch,
    Set<Feature> features) {
  /** The family of a log's syntax. */
  public enum Format {
    /** JDK 5 to 8. */
    LEGACY,
    /** JDK 9 and later. */
    UNIFIED
  }

  /** Variants of a collector, and caveats about these facts. */
  public enum Feature {
    /** The young collector is ParNew. */
    PAR_NEW,
    /** Parallel runs its full collections on one thread, as it did by default before 7u4. */
    SERIAL_OLD,
    INCREMENTAL_CMS,
    /** ZGC or Shenandoah in its generational mode. */
    GENERATIONAL,
    /** Objects have the compact headers of JDK 24 and later. */
    COMPACT_HEADERS,
    /** The log says that they do not, which from JDK 27 takes a flag. */
    FULL_SIZE_HEADERS,
    /** Class metadata lives in PermGen, as before JDK 8. */
    PERM_GEN,
    /** The region size was inferred from heap sizes and region counts. */
    REGION_SIZE_ESTIMATED,
    /** The log is of {@code -Xlog:gc*}, so what it does not report did not happen. */
    ALL_GC_TAGS,
    /** Pauses are not logged, as with ZGC under plain {@code -Xlog:gc}, or safepoints alone. */
    PAUSES_NOT_LOGGED,
    /** Shenandoah's pacing is not shown, as in a Flight Recorder file. */
    PACING_NOT_LOGGED,
    /** Only safepoints beyond some length are there, as Flight Recorder keeps them by default. */
    LONG_SAFEPOINTS_ONLY,
    /** {@code gclab capture} joined the running JVM, so what went before is not in the log. */
    CAPTURED,
    /** gclab's simulator wrote the log, and no JVM. */
    SIMULATED
  }

  public Jvm {
    flags = List.copyOf(flags);
    features = Set.copyOf(features);
  }

  public static Builder builder(Format format, int likelyJdk) {
    return new Builder(format, likelyJdk);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean uses(Collector candidate) {
    return collector.isPresent() && collector.get() == candidate;
  }

  /** See {@link Collector#collectsInCycles}; false where the log does not name its collector. */
  public boolean collectsInCycles() {
    return collector.isPresent() && collector.get().collectsInCycles();
  }

  /** Whether the log shows that no young pause was longer than G1's goal. */
  public boolean alwaysMetPauseGoal() {
    return has(Feature.ALL_GC_TAGS) && !has(Feature.SIMULATED) && pauseGoalNanos.isEmpty();
  }

  /** Starts with nothing known. */
  public static final class Builder {
    private final Format format;
    private final int likelyJdk;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private List<String> flags = List.of();
    private Optional<Collector> collector = Optional.empty();
    private OptionalInt jdk = OptionalInt.empty();
    private Optional<String> version = Optional.empty();
    private Optional<String> label = Optional.empty();
    private OptionalInt cpus = OptionalInt.empty();
    private OptionalLong memoryBytes = OptionalLong.empty();
    private OptionalLong minHeapBytes = OptionalLong.empty();
    private OptionalLong initialHeapBytes = OptionalLong.empty();
    private OptionalLong maxHeapBytes = OptionalLong.empty();
    private OptionalLong regionBytes = OptionalLong.empty();
    private OptionalInt parallelWorkers = OptionalInt.empty();
    private OptionalInt concurrentWorkers = OptionalInt.empty();
    private Optional<Boolean> compressedOops = Optional.empty();
    private Optional<Boolean> preTouch = Optional.empty();

    private Builder(Format format, int likelyJdk) {
      this.format = format;
      this.likelyJdk = likelyJdk;
    }

    public Builder collector(Collector value) {
      collector = Optional.of(value);
      return this;
    }

    public Builder jdk(int value) {
      jdk = OptionalInt.of(value);
      return this;
    }

    public Builder version(String value) {
      version = Optional.of(value);
      return this;
    }

    public Builder label(String value) {
      label = Optional.of(value);
      return this;
    }

    public Builder cpus(int value) {
      cpus = OptionalInt.of(value);
      return this;
    }

    public Builder memoryBytes(long value) {
      memoryBytes = OptionalLong.of(value);
      return this;
    }

    public Builder minHeapBytes(long value) {
      minHeapBytes = OptionalLong.of(value);
      return this;
    }

    public Builder initialHeapBytes(long value) {
      initialHeapBytes = OptionalLong.of(value);
      return this;
    }

    public Builder maxHeapBytes(long value) {
      maxHeapBytes = OptionalLong.of(value);
      return this;
    }

    public Builder regionBytes(long value) {
      regionBytes = OptionalLong.of(value);
      return this;
    }

    public Builder parallelWorkers(int value) {
      parallelWorkers = OptionalInt.of(value);
      return this;
    }

    public Builder concurrentWorkers(int value) {
      concurrentWorkers = OptionalInt.of(value);
      return this;
    }

    public Builder compressedOops(boolean value) {
      compressedOops = Optional.of(value);
      return this;
    }

    public Builder preTouch(boolean value) {
      preTouch = Optional.of(value);
      return this;
    }

    public Builder flags(List<String> value) {
      flags = value;
      return this;
    }

    public Builder feature(Feature feature) {
      features.add(feature);
      return this;
    }

    public Jvm build() {
      return new Jvm(
          format,
          likelyJdk,
          collector,
          jdk,
          version,
          label,
          flags,
          cpus,
          memoryBytes,
          minHeapBytes,
          initialHeapBytes,
          maxHeapBytes,
          OptionalLong.empty(),
          regionBytes,
          parallelWorkers,
          concurrentWorkers,
          OptionalLong.empty(),
          compressedOops,
          preTouch,
          features);
    }
  }
}
