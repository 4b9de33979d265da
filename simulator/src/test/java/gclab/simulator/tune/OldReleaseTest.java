package gclab.simulator.tune;

import static gclab.parser.internal.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.findings.FindingId;
import gclab.parser.event.Collector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs of JDK 8 and earlier, with the collectors and the gaps that only those have. */
class OldReleaseTest {
  private static final String LOGS = "simulator/src/test/resources/gclab/simulator/tune/";
  private static final String PARALLEL = "bench/recordings/first/export/8-parallel";
  private static final TuneRequest LATENCY = TuneRequest.of(Goal.LATENCY);

  @TempDir Path folder;

  /** With that flag, its full collections took about 150 ms instead of 210. */
  @Test
  void fullCollectionsOnOneThreadGetAllOfThem() throws IOException {
    TuneRequest request =
        LATENCY.withCollector(Collector.PARALLEL).withMaxPause(Duration.ofMillis(100));
    Tuning tuning =
        Samples.tuneEdited(
            LOGS + "parallel-serial-old", OldReleaseTest::withoutHeader, request, folder);

    assertThat(tuning.best().orElseThrow().flags()).contains("-XX:+UseParallelOldGC");
    assertThat(tuning.findings())
        .filteredOn(outcome -> outcome.finding().id() == FindingId.TOO_FEW_GC_THREADS)
        .singleElement()
        .returns(FindingOutcome.Result.IMPROVED, FindingOutcome::result);
  }

  /** JDK 8 refuses -XX:+UseSerialGC beside -XX:+UseParNewGC. The JVM had -Xmx384m. */
  @Test
  void parNewWithoutCmsIsNotCalledSerial() throws IOException {
    Tuning tuning =
        Samples.tuneEdited(LOGS + "parnew-tenured", OldReleaseTest::withoutHeader, LATENCY, folder);

    assertThat(tuning.today().flags().words())
        .contains("-XX:+UseParNewGC")
        .doesNotContain("-XX:+UseSerialGC");
    assertThat(tuning.today().heapBytes()).isEqualTo(384 * MB);
  }

  @Test
  void aNewReleaseComesWithAWarningOfFlagsThatTheLogDoesNotShow() throws IOException {
    TuneRequest request = LATENCY.withJdk(25);

    assertThat(
            Samples.tuneEdited(PARALLEL, OldReleaseTest::withoutHeader, request, folder).limits())
        .contains(Caveat.CHECK_OTHER_FLAGS);
    assertThat(Samples.tune(PARALLEL, request).limits()).doesNotContain(Caveat.CHECK_OTHER_FLAGS);
  }

  /** RAMPercentage came with 8u191. */
  @Test
  void theFirstBuildOfJdk8GetsNoPercentages() throws IOException {
    TuneRequest request = LATENCY.withMemoryLimit(1024 * MB);
    UnaryOperator<String> first = text -> text.replaceFirst("1\\.8\\.0_[^)]*", "1.8.0-b132");

    assertThat(Samples.tune(PARALLEL, request).best().orElseThrow().containerLine().orElseThrow())
        .matches(line -> line.has("MaxRAMPercentage"));
    assertThat(Samples.tuneEdited(PARALLEL, first, request, folder).recommendations())
        .isNotEmpty()
        .allMatch(advice -> advice.containerLine().isEmpty());
  }

  @Test
  void beforeJdk8TheCollectorWithShorterPausesIsCms() throws IOException {
    UnaryOperator<String> seven = text -> text.replaceFirst("1\\.8\\.0_[^)]*", "1.7.0_80-b15");

    assertThat(Samples.tuneEdited(PARALLEL, seven, LATENCY, folder).collectors())
        .extracting(option -> option.line().collector().orElseThrow())
        .containsExactly(Collector.PARALLEL, Collector.CMS);
  }

  private static String withoutHeader(String log) {
    return log.replaceAll("(?m)^(OpenJDK|Memory:|CommandLine).*\\n", "");
  }
}
