package gclab.analysis.fleet;

import static gclab.parser.Units.MB;
import static gclab.parser.Units.MILLISECOND;

import gclab.analysis.stats.Dimension;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Space;
import java.util.Optional;

/**
 * A figure by which the runs of one service are held against each other. Each ratio is above what
 * recorded runs of one program with equal flags differed by, on a shared host.
 */
public enum Vital {
  LIVE_SET("liveSetBytes", "Live set", Dimension.BYTES, 1.5, 16 * MB),
  HEAP_AFTER("heapAfterBytes", "Heap after collections", Dimension.BYTES, 1.5, 16 * MB),
  METASPACE("metaspaceBytes", "Metaspace", Dimension.BYTES, 1.5, 16 * MB),
  ALLOCATION("allocationBytesPerSecond", "Allocation rate", Dimension.BYTES_PER_SECOND, 2, 5 * MB),
  PAUSED_SHARE("pausedShare", "Share of time paused", Dimension.SHARE, 2, 0.01),
  P95("p95Ms", "95th percentile pause", Dimension.NANOS, 2.5, 10 * MILLISECOND),
  LONGEST_PAUSE("maxMs", "Longest pause", Dimension.NANOS, 5, 250 * MILLISECOND);

  private final String id;
  private final String label;
  private final Dimension unit;

  /** A run stands out only if it is off by this factor, and by at least so much. */
  final double leastRatio;

  final double leastGap;

  Vital(String id, String label, Dimension unit, double leastRatio, double leastGap) {
    this.id = id;
    this.label = label;
    this.unit = unit;
    this.leastRatio = leastRatio;
    this.leastGap = leastGap;
  }

  public String id() {
    return id;
  }

  public String label() {
    return label;
  }

  public Dimension unit() {
    return unit;
  }

  /** Empty where the log does not tell. */
  public Optional<Double> of(Member member) {
    Statistics all = member.analysis().statistics();
    return switch (this) {
      case LIVE_SET -> all.liveSet().map(live -> (double) live.typicalBytes());
      case HEAP_AFTER -> all.space(Space.HEAP).map(heap -> (double) heap.meanAfterBytes());
      case METASPACE -> all.space(Space.METASPACE).map(space -> (double) space.peakBytes());
      case ALLOCATION ->
          all.allocation().flatMap(flow -> flow.bytesPerSecond().stream().boxed().findFirst());
      case PAUSED_SHARE -> all.throughput().map(throughput -> 1 - throughput.share());
      case P95 -> all.pauses().map(pauses -> (double) pauses.p95Nanos());
      case LONGEST_PAUSE -> all.pauses().map(pauses -> (double) pauses.maxNanos());
    };
  }
}
