package gclab.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Troubles that take hours, or a sick host, to produce. Each test edits a real log and says how.
 */
class EditedLogTest {
  @TempDir Path folder;

  /** As when the host swaps: the CPU times of real slow pauses are moved from user to kernel. */
  @Test
  void kernelTimeIsReported() throws IOException {
    String log =
        Logs.text("samples/cms-failures").replaceAll("user=(\\S+) sys=\\S+,", "user=0.01 sys=$1,");
    assertThat(Logs.diagnose(folder, log).find(FindingId.HIGH_SYS_TIME).orElseThrow().severity())
        .isEqualTo(Severity.WARNING);
    assertThat(Logs.diagnosis("samples/cms-failures").check(FindingId.HIGH_SYS_TIME))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  /** So many young pauses of a real run are made to last 1.1 s. */
  @ParameterizedTest
  @CsvSource({"2, false", "3, true"})
  void onlyLongPausesThatRecurCallForAnotherCollector(int count, boolean moves) throws IOException {
    String log =
        Logs.text("samples/serial-small-young")
            .replaceAll("(?m)^\\[\\d{4}-[^]]*]", "")
            .replaceAll("(GC\\([1-" + count + "]\\) Pause Young .*) [\\d.]+ms", "$1 1100.0ms")
            .replaceAll("(?m)^.*User=.*\\n", "");
    Finding found =
        Logs.diagnose(folder, stretched(log, seconds -> seconds * 1000))
            .find(FindingId.LONG_PAUSE)
            .orElseThrow();

    assertThat(found.severity()).isEqualTo(Severity.WARNING);
    assertThat(found.remedy().add().contains("-XX:+UseG1GC")).isEqualTo(moves);
  }

  /** Kernel time too, in a JVM whose slow pauses all copy into memory that it never used before. */
  @Test
  void firstTouchIsNoTrouble() throws IOException {
    String log =
        Logs.text("serial-large")
            .replaceAll("(Pause Young .*) [\\d.]+ms", "$1 1100.0ms")
            .replaceAll("User=\\S+ Sys=\\S+ Real=\\S+", "User=0.40s Sys=0.70s Real=1.10s");
    Diagnosis diagnosis = Logs.diagnose(folder, stretched(log, seconds -> seconds * 20));

    assertThat(diagnosis.check(FindingId.HIGH_SYS_TIME)).isEqualTo(Diagnosis.Check.CLEAR);
    assertThat(diagnosis.find(FindingId.LONG_PAUSE).orElseThrow().remedy().text())
        .contains("AlwaysPreTouch")
        .doesNotContain("swapping");
  }

  /** The clock of a run with two explicit collections is slowed until it is past warm-up. */
  @Test
  void idleHeapIsOversized() throws IOException {
    Diagnosis diagnosis =
        Logs.diagnose(folder, stretched(Logs.text("roomy"), seconds -> seconds * 2000));
    assertThat(diagnosis.find(FindingId.HEAP_OVERSIZED).orElseThrow().remedy().add())
        .containsExactly("-Xms512m", "-Xmx512m");
    assertThat(diagnosis.verdict().status()).isEqualTo(Verdict.Status.HEALTHY);
  }

  /** The same edit, in a run without an old collection. */
  @Test
  void heapIsNotCalledOversizedWithoutItsLiveSet() throws IOException {
    Diagnosis diagnosis =
        Logs.diagnose(folder, stretched(Logs.text("serial-one-cpu"), seconds -> seconds * 2000));
    assertThat(diagnosis.check(FindingId.HEAP_OVERSIZED)).isEqualTo(Diagnosis.Check.UNCHECKED);
  }

  /** Each System.gc() and all that follows it is moved on by an hour. */
  @Test
  void hourlyExplicitCollectionsPointToRmi() throws IOException {
    String[] parts =
        Logs.text("metaspace-turnover").split("(?m)(?=^.*gc,start.*System\\.gc\\(\\))", -1);
    var log = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      int hours = i;
      log.append(stretched(parts[i], seconds -> seconds + hours * 3600));
    }
    Finding finding =
        Logs.diagnose(folder, log.toString()).find(FindingId.EXPLICIT_GC).orElseThrow();
    assertThat(finding.evidence().summary()).contains("every 60 min", "RMI");
    assertThat(finding.remedy().add()).contains("-Dsun.rmi.dgc.server.gcInterval=86400000");
  }

  /**
   * A real failure's old generation is given twice its capacity, so that bytes cannot be the lack.
   */
  @Test
  void promotionFailureWithRoomIsFragmentation() throws IOException {
    String log =
        Logs.text("samples/cms-failures")
            .replace("(262144K)", "(524288K)")
            .replace("(380160K)", "(642304K)");
    Finding finding = Logs.diagnose(folder, log).find(FindingId.PROMOTION_FAILED).orElseThrow();
    assertThat(finding.title()).contains("fragmented");
    assertThat(finding.remedy().add()).containsExactly("-XX:+UseG1GC");
    assertThat(finding.remedy().remove()).contains("-XX:+UseConcMarkSweepGC", "-XX:+UseParNewGC");
  }

  /** Ordinary young pauses of JDK 25 are given the suffix for pinned regions. */
  @Test
  void pinnedRegionsAreNoLackOfSpace() throws IOException {
    String log =
        Logs.text("array-25-g1")
            .replace(
                "(G1 Humongous Allocation)", "(G1 Evacuation Pause) (Evacuation Failure: Pinned)");
    assertThat(Logs.diagnose(folder, log).find(FindingId.EVACUATION_FAILURE).orElseThrow().title())
        .contains("pinned");
  }

  /** The line that asynchronous logging writes is put into a whole log. */
  @Test
  void droppedMessagesAreAWarning() throws IOException {
    String log =
        Logs.text("healthy-g1")
            .replaceFirst(
                "(?m)^(\\[[\\d.]+s\\]).*gc,start.* GC\\(5\\) ",
                "$1[warning][ ] 48 messages dropped due to async logging\n$0");
    Finding finding = Logs.diagnose(folder, log).find(FindingId.INCOMPLETE_LOG).orElseThrow();
    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.evidence().summary()).contains("48 messages");
  }

  /** The log is cut in the middle of a pause's summary. */
  @Test
  void cutLastLineIsNoFinding() throws IOException {
    String log = Logs.text("healthy-g1");
    assertThat(Logs.diagnose(folder, log.substring(0, log.lastIndexOf("M->"))).all()).isEmpty();
  }

  /** Every clock is taken out of a log. */
  @Test
  void ratesAreWithheldWithoutAClock() throws IOException {
    Diagnosis diagnosis =
        Logs.diagnose(folder, Logs.text("tiny-young").replaceAll("\\d+\\.\\d{3}: ", ""));
    for (FindingId id : List.of(FindingId.HIGH_GC_OVERHEAD, FindingId.FREQUENT_YOUNG_GC)) {
      assertThat(diagnosis.whyUnchecked(id).orElseThrow().needs())
          .isEqualTo("-XX:+PrintGCTimeStamps");
    }
  }

  private static String stretched(String log, DoubleUnaryOperator clock) {
    return Pattern.compile("(?m)^\\[([\\d.]+)s\\]")
        .matcher(log)
        .replaceAll(
            stamp ->
                String.format(
                    Locale.ROOT,
                    "[%.3fs]",
                    clock.applyAsDouble(Double.parseDouble(stamp.group(1)))));
  }
}
