package gclab.parser.event;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * What a Flight Recorder file tells of a run, and a GC log cannot. Each list is empty where the
 * recording lacks such events, and a capture has only the host's readings. Names are the
 * application's, and may be any text.
 *
 * @param allocations what each place allocated in each short stretch of time, in bytes
 * @param humongous the same for objects of half a G1 region or more
 * @param explicitCollections the callers of {@code System.gc()}, each with its number of calls
 * @param oldObjects a sample of what was in the heap when the recording was last written
 */
public record FlightData(
    List<CodeSample> allocations,
    List<CodeSample> humongous,
    List<CodeSample> explicitCollections,
    List<OldObject> oldObjects,
    List<HostSample> host) {
  /**
   * What one place in the code did around one moment.
   *
   * @param objectClass as in source code; empty where no object was made
   */
  public record CodeSample(
      long atNanos, Optional<CallStack> stack, String objectClass, long weight) {}

  /**
   * An object that had not been collected. Each stands for about as much allocation as the others.
   *
   * @param pathToRoot the fields that hold it, the nearest first and the root last; empty unless it
   *     was recorded
   */
  public record OldObject(
      long allocatedNanos,
      Optional<CallStack> stack,
      String objectClass,
      List<String> pathToRoot) {}

  /** One reading of the process or its container. */
  public record HostSample(long atNanos, Gauge gauge, long value) {}

  /** What the JVM reads. The counts of CPU periods grow from the container's start. */
  public enum Gauge {
    CONTAINER_LIMIT_BYTES,
    /** Thousandths of a core. */
    CONTAINER_QUOTA_MILLICORES,
    CPU_PERIODS,
    THROTTLED_PERIODS,
    THROTTLED_NANOS,
    RESIDENT_BYTES,
    /** The most that has been resident since the process started. */
    PEAK_RESIDENT_BYTES,
    /** The resident pages of mapped files, which the kernel can take back. */
    RESIDENT_FILE_BYTES,
    /** What native memory tracking counts as committed, other than the heap. */
    NATIVE_BYTES
  }

  public FlightData {
    allocations = List.copyOf(allocations);
    humongous = List.copyOf(humongous);
    explicitCollections = List.copyOf(explicitCollections);
    oldObjects = List.copyOf(oldObjects);
    host = List.copyOf(host);
  }

  /** How many samples it holds, of all kinds. */
  public int size() {
    return allocations.size()
        + humongous.size()
        + explicitCollections.size()
        + oldObjects.size()
        + host.size();
  }

  /** The same samples, later by {@code nanos}. */
  public FlightData shifted(long nanos) {
    return new FlightData(
        shifted(allocations, nanos),
        shifted(humongous, nanos),
        shifted(explicitCollections, nanos),
        oldObjects.stream()
            .map(o -> new OldObject(o.allocatedNanos + nanos, o.stack, o.objectClass, o.pathToRoot))
            .toList(),
        host.stream().map(s -> new HostSample(s.atNanos + nanos, s.gauge, s.value)).toList());
  }

  private static List<CodeSample> shifted(List<CodeSample> samples, long nanos) {
    return samples.stream()
        .map(s -> new CodeSample(s.atNanos + nanos, s.stack, s.objectClass, s.weight))
        .toList();
  }

  /** A container's limits are read seldom, and hold outside the window too. */
  FlightData within(Span window) {
    return new FlightData(
        within(allocations, CodeSample::atNanos, window),
        within(humongous, CodeSample::atNanos, window),
        within(explicitCollections, CodeSample::atNanos, window),
        within(oldObjects, OldObject::allocatedNanos, window),
        host.stream()
            .filter(
                sample ->
                    sample.gauge() == Gauge.CONTAINER_LIMIT_BYTES
                        || sample.gauge() == Gauge.CONTAINER_QUOTA_MILLICORES
                        || holds(window, sample.atNanos()))
            .toList());
  }

  private static <S> List<S> within(List<S> samples, ToLongFunction<S> time, Span window) {
    return samples.stream().filter(sample -> holds(window, time.applyAsLong(sample))).toList();
  }

  private static boolean holds(Span window, long nanos) {
    return nanos >= window.startNanos() && nanos <= window.endNanos();
  }
}
