package gclab.analysis.stats.internal;

import gclab.parser.event.Cycle;
import gclab.parser.event.FlightData.Gauge;
import gclab.parser.event.FlightData.HostSample;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a Flight Recorder file or a capture shows of the process and its container. A GC log shows
 * none of it.
 *
 * @param quotaCores the CPU time that the container may use
 * @param throttledShare the share of its CPU periods in which the container used up that quota
 * @param residentBytes the most while it was watched
 * @param peakResidentBytes the most since it started, which only a capture knows
 * @param nativeBytes the most committed outside the heap, where native memory tracking was on
 * @param outsideHeapBytes the most that the process is known to have needed beside its heap: that,
 *     or else what was resident beyond the committed heap and mapped files
 */
public record HostUse(
    OptionalLong containerLimitBytes,
    OptionalDouble quotaCores,
    OptionalDouble throttledShare,
    OptionalLong throttledNanos,
    OptionalLong residentBytes,
    OptionalLong peakResidentBytes,
    OptionalLong nativeBytes,
    OptionalLong outsideHeapBytes) {
  public static HostUse of(Run run) {
    long periods = growth(run, Gauge.CPU_PERIODS);
    OptionalLong quota = last(run, Gauge.CONTAINER_QUOTA_MILLICORES);
    OptionalLong resident = values(run, Gauge.RESIDENT_BYTES).max();
    OptionalLong tracked = values(run, Gauge.NATIVE_BYTES).max();
    long anonymous = resident.orElse(0) - values(run, Gauge.RESIDENT_FILE_BYTES).max().orElse(0);
    long outside =
        Math.max(tracked.orElse(0), anonymous > 0 ? anonymous - committedHeapBytes(run) : 0);
    double throttled = Math.min(1, (double) growth(run, Gauge.THROTTLED_PERIODS) / periods);
    return new HostUse(
        last(run, Gauge.CONTAINER_LIMIT_BYTES),
        quota.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(quota.getAsLong() / 1000.0),
        periods == 0 ? OptionalDouble.empty() : OptionalDouble.of(throttled),
        periods == 0 ? OptionalLong.empty() : OptionalLong.of(growth(run, Gauge.THROTTLED_NANOS)),
        resident,
        values(run, Gauge.PEAK_RESIDENT_BYTES).max(),
        tracked,
        outside > 0 ? OptionalLong.of(outside) : OptionalLong.empty());
  }

  private static LongStream values(Run run, Gauge gauge) {
    List<HostSample> samples = run.flightData().map(data -> data.host()).orElse(List.of());
    return samples.stream().filter(sample -> sample.gauge() == gauge).mapToLong(HostSample::value);
  }

  private static long growth(Run run, Gauge counter) {
    return Math.max(0, last(run, counter).orElse(0) - values(run, counter).findFirst().orElse(0));
  }

  private static OptionalLong last(Run run, Gauge gauge) {
    return values(run, gauge).reduce((earlier, later) -> later);
  }

  /** The most that can have been resident of the heap. */
  private static long committedHeapBytes(Run run) {
    long shown =
        Stream.concat(
                run.pauses().stream().map(Pause::heap), run.cycles().stream().map(Cycle::heap))
            .flatMap(Optional::stream)
            .mapToLong(heap -> heap.capacityBytes().orElse(0))
            .max()
            .orElse(0);
    return shown == 0
        ? run.jvm().maxHeapBytes().orElse(Long.MAX_VALUE)
        : Math.max(shown, run.jvm().initialHeapBytes().orElse(0));
  }
}
