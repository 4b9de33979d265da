package gclab.simulator.tune;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.event.Collector;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CycleTuningTest {
  private static final TuneRequest LATENCY = TuneRequest.of(Goal.LATENCY);

  /** Its real ZGC stalled in 448 MB, in one of two runs in 768 MB, and not in 2 GB. */
  @Test
  void growsTheHeapUntilZgcKeepsUp() {
    Tuning tuning = tune("indexer/25-g1", LATENCY.withCollector(Collector.ZGC));
    Recommendation best = tuning.recommendations().get(0);

    assertThat(best.line().collector()).hasValue(Collector.ZGC);
    assertThat(best.heapBytes() >> 20).isBetween(769L, 2048L);
    assertThat(best.prediction().value().orElseThrow().figures().concurrent().stalls()).isZero();
  }

  @Test
  void aLimitThatLeavesStallsIsOutOfReach() {
    Tuning tuning =
        tune("indexer/25-g1", LATENCY.withCollector(Collector.ZGC).withMaxHeap(400 << 20));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.OUT_OF_REACH);
    assertThat(tuning.withMoreMemory().orElseThrow().heapBytes() >> 20).isGreaterThan(448);
  }

  /** On two CPUs its real requests took twice as long under ZGC and Shenandoah. */
  @Test
  void staysOnG1WhereCpusAreTooFew() {
    Tuning tuning = tune("indexer/25-g1", LATENCY.withCpus(1).withMaxHeap(3L << 30));

    assertThat(tuning.collectors())
        .filteredOn(option -> option.line().collector().orElseThrow().collectsInCycles())
        .hasSize(2)
        .allMatch(option -> option.objection().isPresent());
  }

  @Test
  void staysOnG1WhereItMeetsTheLimit() {
    Tuning tuning = tune("shop/25-g1", LATENCY.withMaxPause(Duration.ofMillis(300)));

    assertThat(tuning.baseline().maxNanos()).isLessThan(300_000_000);
    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(tuning.collectors())
        .extracting(option -> option.line().collector().orElseThrow())
        .contains(Collector.G1, Collector.ZGC, Collector.SHENANDOAH);
  }

  @Test
  void movesToGenerationalZgcForPausesThatG1CannotReach() {
    Tuning tuning =
        tune("graph/25-g1", LATENCY.withJdk(21).withCpus(8).withMaxPause(Duration.ofMillis(2)));

    assertThat(tuning.recommendations().get(0).line().words())
        .contains("-XX:+UseZGC", "-XX:+ZGenerational");
  }

  /** Under G1 the same service paused for under 200 ms at a time, in the same heap. */
  @Test
  void sendsAJobThatIsHeldUpByCyclesToACollectorThatPauses() {
    Tuning tuning = tune("indexer/25-shenandoah-tight", TuneRequest.of(Goal.THROUGHPUT));
    Recommendation best = tuning.recommendations().get(0);

    assertThat(best.line().collector().orElseThrow()).isIn(Collector.G1, Collector.PARALLEL);
    assertThat(best.runTime().orElseThrow().range().high()).isLessThan(1);
  }

  @Test
  void weighsOtherCollectorsForFootprint() {
    Tuning tuning = tune("graph/25-zgc", TuneRequest.of(Goal.FOOTPRINT));

    assertThat(tuning.collectors())
        .extracting(option -> option.line().collector().orElseThrow())
        .contains(Collector.ZGC, Collector.G1);
  }

  @Test
  void leavesAZgcThatKeepsUpAlone() {
    assertThat(tune("graph/25-zgc", LATENCY).outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  private static Tuning tune(String name, TuneRequest request) {
    GcLog log =
        GcLogReader.read(
            Path.of(
                System.getProperty("gclab.root"), "bench/recordings/services", name + ".log.gz"));
    return Tuner.tune(log.runs().get(0), log.input(), request, Progress.NONE);
  }
}
