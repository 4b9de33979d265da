package gclab.simulator;

import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.Distribution;
import gclab.analysis.stats.Throughput;
import gclab.parser.event.Notice;
import gclab.parser.event.Run;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The figures by which runs, logged or simulated, are set side by side.
 *
 * @param pauses empty when the run has none
 * @param throughput the share of time not paused; empty without a clock
 * @param outOfMemory whether the run ends in OutOfMemoryError; the other figures then stop there
 */
public record Figures(
    Optional<Distribution> pauses,
    CollectionCounts collections,
    OptionalDouble throughput,
    boolean outOfMemory) {
  public static Figures of(Run run) {
    return new Figures(
        Distribution.of(run.pauses()),
        CollectionCounts.of(run),
        Throughput.shareOf(run),
        run.notices().stream().anyMatch(notice -> notice.type() == Notice.Type.OUT_OF_MEMORY));
  }

  public int pauseCount() {
    return pauses.map(Distribution::count).orElse(0);
  }

  public long totalNanos() {
    return pauses.map(Distribution::totalNanos).orElse(0L);
  }

  public long p95Nanos() {
    return pauses.map(Distribution::p95Nanos).orElse(0L);
  }

  public long p99Nanos() {
    return pauses.map(Distribution::p99Nanos).orElse(0L);
  }

  public long maxNanos() {
    return pauses.map(Distribution::maxNanos).orElse(0L);
  }
}
