package gclab.report;

import static gclab.parser.internal.Units.GB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.event.Collector;
import gclab.report.model.Origin;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Progress;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One screen of advice names its cause, and does not contradict itself. */
class PlanWordsTest {
  private static final TuneRequest THROUGHPUT = TuneRequest.of(Goal.THROUGHPUT);

  @Test
  void keepingTheFlagsSaysWhy() {
    assertThat(plan(recording("services/graph/25-zgc"), THROUGHPUT))
        .contains(
            "Keep your flags",
            "so time the work under G1 too",
            ", because today's flags have no warning")
        .doesNotContain("look elsewhere");
    assertThat(plan(recording("second/ledger/17-g1"), TuneRequest.of(Goal.LATENCY)))
        .contains("Keep your flags for now: the log shows too little steady work")
        .doesNotContain("Parallel");
  }

  /** A replay of today's flags would differ from the log only by the model's error. */
  @Test
  void theTableHasTodaysFlagsOnceAndAReasonForEveryOtherRow() {
    assertThat(plan(recording("services/graph/25-zgc"), TuneRequest.of(Goal.LATENCY)))
        .contains("Keep your flags")
        .containsPattern("Run time Today .* G1 .*% to .*- Not G1[^,]*, because")
        .doesNotContain("ZGC, tuned", " ZGC 768 MB");
  }

  @Test
  void stallsThatTheLineEndsAreNotSaidToRemain() {
    assertThat(plan(recording("second/quotes/25-zgc-half"), THROUGHPUT))
        .contains("no more stalls", "a fixed-rate server", "FIXED Threads waited for memory");
  }

  /** Its longest pause is 102 ms, under the default goal of 200. */
  @Test
  void aSmallYoungGenerationAtTheStartIsNoMissedGoal() {
    assertThat(plan(recording("second/ledger/17-g1-big"), THROUGHPUT))
        .contains("Keep your flags")
        .doesNotContain("cannot reach its pause goal");
  }

  @Test
  void aLargerHeapForAPossibleLeakSaysFirstThatItMayBeOne() {
    assertThat(plan(recording("first/leak/17-g1-tight"), THROUGHPUT))
        .containsPattern("^CHANGE FLAGS Live data keeps growing. If that is a leak")
        .contains("that heap fills in", "REMAINS A memory leak");
  }

  /**
   * It leaks 12 MB a second, which no old collection shows, and in 640 MB it died a little later.
   */
  @Test
  void aHeapThatRanShortUnderARisingFloorSaysFirstThatItMayLeak() throws URISyntaxException {
    assertThat(plan(Path.of(getClass().getResource("g1-rising.log.gz").toURI()), THROUGHPUT))
        .startsWith("CHANGE FLAGS Heap use keeps growing. If that is a leak");
  }

  @Test
  void aLargeGainInRunTimeComesWithItsRangeUnderTheSameCollectorToo() {
    TuneRequest request = THROUGHPUT.withCollector(Collector.SERIAL).withMaxHeap(GB);

    assertThat(plan(recording("first/export/17-serial-tight"), request))
        .containsPattern("Run time for the same work: about \\d+% shorter \\(\\d+%");
  }

  /** Its longest pause is 61.2 ms. */
  @Test
  void aLimitThatIsMetIsSaidToBe() {
    TuneRequest request = TuneRequest.of(Goal.LATENCY).withMaxPause(Duration.ofMillis(100));

    assertThat(plan(recording("first/orders/17-g1"), request))
        .startsWith("NO CHANGE The longest pause took 61.2 ms, which is within your limit.");
  }

  /** It died in 32 MB, and its other recordings show that it needs over 80. */
  @Test
  void aJvmThatDiedGetsTheMemoryOnOffer() {
    assertThat(
            plan(
                recording("applications/spring/25-parallel-starved"),
                THROUGHPUT.withMemoryLimit(3 * GB)))
        .startsWith("CHANGE FLAGS")
        .contains("-Xmx2304m", "not simulated");
  }

  @Test
  void aMoveToG1MakesRequestedCollectionsConcurrent(@TempDir Path folder) throws IOException {
    Path log = folder.resolve("gc.log");
    try (var in =
        new GZIPInputStream(Files.newInputStream(recording("first/export/17-serial-tight")))) {
      Files.writeString(
          log,
          new String(in.readAllBytes(), UTF_8)
              .replace("Pause Full (Allocation Failure)", "Pause Full (System.gc())"));
    }
    assertThat(plan(log, TuneRequest.of(Goal.LATENCY).withCollector(Collector.G1)))
        .contains("-XX:+ExplicitGCInvokesConcurrent")
        .contains("Main risk: The thread that calls System.gc() still waits")
        .doesNotContain("NOT FLAGS");
  }

  private static Path recording(String name) {
    return Path.of(System.getProperty("gclab.root"), "bench/recordings", name + ".log.gz");
  }

  private static String plan(Path file, TuneRequest request) {
    GcLog log = GcLogReader.read(file);
    Report report =
        Reports.tune(
            Tuner.tune(log.runs().get(0), log.input(), request, Progress.NONE),
            Origin.of("gc.log", log.input()));
    return Examples.text(report, Format.TEXT).replaceAll("\\s+", " ");
  }
}
