package gclab.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Composed logs in which one cause fills the run, or one phase each pause. */
class CausesAndPhasesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Pause Full (CodeCache GC Aggressive)                     |code-cache-gc         |-XX:ReservedCodeCacheSize=480m
      Pause Young (Concurrent Start) (CodeCache GC Aggressive) |code-cache-gc         |-XX:ReservedCodeCacheSize=480m
      Pause Young (Normal) (G1 Preventive Collection)          |preventive-gc         |-XX:-G1UsePreventiveGC
      Pause Full (G1 Periodic Collection)                      |periodic-gc           |-XX:+G1PeriodicGCInvokesConcurrent
      Pause Young (Concurrent Start) (G1 Periodic Collection)  |periodic-gc           |G1PeriodicGCInterval
      Pause Young (Concurrent Start) (Metadata GC Threshold)   |metaspace-threshold-gc|-XX:MetaspaceSize=
      Pause Full (Heap Inspection Initiated GC)                |diagnostic-gc         |jmap -histo:live
      Pause Full (Heap Dump Initiated GC)                      |diagnostic-gc         |heap dumps
      Pause Full (Diagnostic Command)                          |diagnostic-gc         |GC.run
      Pause Full (JvmtiEnv ForceGarbageCollection)             |diagnostic-gc         |-agentpath
      Pause Full (WhiteBox Initiated Full GC)                  |diagnostic-gc         |testing
      """)
  void eachCauseHasItsRemedy(String pause, String id, String inRemedy) throws IOException {
    Finding finding =
        first(
            30,
            i ->
                "[%d.000s][gc] GC(%d) %s 230M->133M(742M) 300.000ms\n"
                    .formatted(700 + 2 * i, i + 50, pause));
    assertThat(finding.id().id()).isEqualTo(id);
    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.remedy().toString()).contains(inRemedy);
  }

  @ParameterizedTest
  @CsvSource({
    "Timer, periodic-gc",
    "High Usage, old-cycle-churn",
    "CodeCache GC Aggressive, code-cache-gc",
    "Metadata GC Threshold, metaspace-threshold-gc"
  })
  void soHasEachCauseOfZgcsCycles(String cause, String id) throws IOException {
    Finding finding =
        first(
            30,
            i ->
                "[%d.000s][gc] GC(%d) Major Collection (%s)\n".formatted(700 + 2 * i, i + 50, cause)
                    + "[%d.000s][gc] GC(%d) Major Collection (%s) 300M(30%%)->200M(20%%) 1.000s\n"
                        .formatted(701 + 2 * i, i + 50, cause));
    assertThat(finding.id().id()).isEqualTo(id);
    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
  }

  @Test
  void aTimersPeriodRunsFromStartToStart() throws IOException {
    Finding finding =
        first(
            30,
            i ->
                "[%d.000s][gc] GC(%d) Pause Full (System.gc()) 230M->133M(742M) 600.000ms\n"
                    .formatted(700 + 2 * i, i + 50));
    assertThat(finding.evidence().summary()).contains("every 2 s");
  }

  /** One of eight workers takes 900 ms in the step, and the others wait for it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Ext Root Scanning |Cut down the roots
      Code Root Scanning|compiled code
      Update RS         |-XX:G1RSetUpdatingPauseTimePercent=5
      Scan RS           |-XX:G1HeapRegionSize=16m
      Object Copy       |linked structure
      """)
  void theSlowestWorkersStepDecidesOnJdk8(String step, String inRemedy) throws IOException {
    Finding finding =
        first(
            12,
            i ->
                """
                %d.000: [GC pause (G1 Evacuation Pause) (young), 0.9100000 secs]
                   [Parallel Time: 905.0 ms, GC Workers: 8]
                      [%s (ms): Min: 1.0, Avg: 113.0, Max: 900.0, Diff: 899.0, Sum: 907.0]
                      [Termination (ms): Min: 0.0, Avg: 787.0, Max: 899.0, Diff: 899.0, Sum: 6296.0]
                   [Eden: 304.0M(304.0M)->0.0B(304.0M) Survivors: 12.0M->12.0M Heap: 1714.0M(8192.0M)->1410.0M(8192.0M)]
                 [Times: user=1.10 sys=0.00, real=0.91 secs]
                """
                    .formatted(700 + 30 * i, step));
    assertThat(finding.id())
        .isEqualTo(step.contains("Root") ? FindingId.SLOW_ROOT_SCANNING : FindingId.LONG_PAUSE);
    assertThat(finding.remedy().toString()).contains(inRemedy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Evacuate Collection Set     |Ext Root Scanning (ms):   Min:  1.0, Avg: 113.0, Max: 890.0, Diff: 889.0, Sum: 907.0, Workers: 8|Cut down the roots
      Evacuate Collection Set     |Scan Heap Roots (ms):   Min: 880.0, Avg: 885.0, Max: 890.0, Diff: 10.0, Sum: 7080.0, Workers: 8 |remembered sets
      Merge Heap Roots            |Log Buffers (ms):   Min: 880.0, Avg: 885.0, Max: 890.0, Diff: 10.0, Sum: 7080.0, Workers: 8     |G1RSetUpdatingPauseTimePercent
      Post Evacuate Collection Set|Weak Processing: 890.0ms      |Intern fewer strings
      Post Evacuate Collection Set|Reference Processing: 890.0ms |finalizers
      Post Evacuate Collection Set|Expand Heap After Collection: 890.0ms|full size
      Pre Evacuate Collection Set |Prepare TLABs: 890.0ms        |fewer threads
      Post Evacuate Collection Set|Redirty Cards: 0.1ms          |gc+phases=debug
      Other                       |Redirty Cards: 0.1ms          |disk
      """)
  void andTheLongestStepInUnifiedLogging(String phase, String step, String inRemedy)
      throws IOException {
    Diagnosis diagnosis =
        diagnose(
            12,
            i ->
                """
                [%1$d.000s][info][gc,start] GC(%2$d) Pause Young (Normal) (G1 Evacuation Pause)
                [%1$d.910s][info][gc,phases] GC(%2$d)   %3$s: 900.0ms
                [%1$d.910s][debug][gc,phases] GC(%2$d)     %4$s
                [%1$d.910s][info][gc] GC(%2$d) Pause Young (Normal) (G1 Evacuation Pause) 1714M->1410M(8192M) 910.000ms
                """
                    .formatted(700 + 30 * i, i + 50, phase, step));
    assertThat(diagnosis.find(FindingId.LONG_PAUSE).orElseThrow().remedy().toString())
        .contains(inRemedy);
  }

  @ParameterizedTest
  @CsvSource({"5, 0, FOUND", "5, 1000, CLEAR", "0, 0, CLEAR"})
  void pausesCreepOnlyIfSurvivalDoesNot(int moreMillis, int moreKilobytes, Diagnosis.Check check)
      throws IOException {
    Diagnosis diagnosis =
        diagnose(
            80,
            i ->
                "%1$d.000: [GC (Allocation Failure) [PSYoungGen: 843000K->%2$dK(943744K)] 1143000K->%3$dK(4089472K), 0.%4$03d0000 secs]\n"
                    .formatted(
                        700 + 120 * i,
                        4100 + moreKilobytes * i,
                        304100 + moreKilobytes * i,
                        30 + moreMillis * i));
    assertThat(diagnosis.check(FindingId.YOUNG_PAUSE_CREEP)).isEqualTo(check);
  }

  @ParameterizedTest
  @CsvSource({
    "30G, Disabled, -Xmx30g",
    "32G, Disabled, -Xmx31g",
    "31G, Enabled (Zero based),",
    "64G, Disabled,"
  })
  void noticesAHeapThatLostCompressedReferences(String heap, String state, String flag)
      throws IOException {
    Diagnosis diagnosis =
        diagnose(
            1,
            i ->
                "[0.026s][gc] Using G1\n[0.051s][gc,init] Compressed Oops: %s\n[0.051s][gc,init] Heap Max Capacity: %s\n"
                    .formatted(state, heap));
    assertThat(
            diagnosis
                .find(FindingId.RISKY_FLAGS)
                .map(found -> found.remedy().add().get(found.remedy().add().size() - 1)))
        .isEqualTo(Optional.ofNullable(flag));
  }

  /** G1's fear is well founded then, and turning it off would only bring more failures. */
  @Test
  void preventiveCollectionsAreASymptomWhereEvacuationFails() throws IOException {
    Diagnosis diagnosis =
        diagnose(
            30,
            i ->
                ((i % 5 == 0 ? "[%1$d.000s][gc] GC(%2$d) To-space exhausted\n" : "")
                        + "[%1$d.000s][gc] GC(%2$d) Pause Young (Normal) (G1 Preventive Collection) 700M->433M(742M) 300.000ms\n")
                    .formatted(700 + 2 * i, i + 50));

    assertThat(diagnosis.findings().get(0).id()).isEqualTo(FindingId.EVACUATION_FAILURE);
    assertThat(diagnosis.findings().get(0).symptoms())
        .extracting(Finding::id)
        .contains(FindingId.PREVENTIVE_GC);
  }

  /** By itself G1 gives the young generation at least 5% of the heap, unless that is full. */
  @ParameterizedTest
  @CsvSource({"14, 100, true", "50, 100, false", "14, 900, false"})
  void aYoungGenerationBelowG1sOwnLimitIsPinned(int edenMb, int oldMb, boolean pinned)
      throws IOException {
    Diagnosis diagnosis =
        diagnose(
            400,
            i ->
                (i == 0 ? "[0.005s][gc] Using G1\n[0.006s][gc,init] Heap Region Size: 1M\n" : "")
                    + String.format(
                        Locale.ROOT,
                        """
        [%1$.3fs][gc,start] GC(%2$d) Pause Young (Normal) (G1 Evacuation Pause)
        [%1$.3fs][gc,heap] GC(%2$d) Eden regions: %3$d->0(%3$d)
        [%1$.3fs][gc,heap] GC(%2$d) Survivor regions: 2->2(2)
        [%1$.3fs][gc,heap] GC(%2$d) Old regions: %4$d->%4$d
        [%1$.3fs][gc,heap] GC(%2$d) Humongous regions: 0->0
        [%1$.3fs][gc] GC(%2$d) Pause Young (Normal) (G1 Evacuation Pause) %5$dM->%6$dM(1024M) 4.000ms
        """,
                        1 + i / 50.0,
                        i,
                        edenMb,
                        oldMb,
                        oldMb + edenMb + 2,
                        oldMb + 2));

    assertThat(diagnosis.all().stream().anyMatch(it -> it.title().contains("is pinned at")))
        .isEqualTo(pinned);
  }

  /** Left to itself, G1 shrinks a young generation whose pauses take three times its goal. */
  @ParameterizedTest
  @CsvSource({"600, 0, true", "600, 40, false", "40, 0, false"})
  void aYoungGenerationThatSlowPausesDoNotMoveIsPinned(int millis, int swingMb, boolean pinned)
      throws IOException {
    String pause =
        """
        [%1$d.000s][gc,start] GC(%1$d) Pause Young (Normal) (G1 Evacuation Pause)
        [%1$d.900s][gc,heap] GC(%1$d) Eden regions: %2$d->0(%2$d)
        [%1$d.900s][gc,heap] GC(%1$d) Survivor regions: 2->2(2)
        [%1$d.900s][gc,heap] GC(%1$d) Old regions: 100->100
        [%1$d.900s][gc,heap] GC(%1$d) Humongous regions: 0->0
        [%1$d.900s][gc] GC(%1$d) Pause Young (Normal) (G1 Evacuation Pause) %3$dM->102M(1024M) %4$d.000ms
        """;
    String header = "[0.005s][gc] Using G1\n[0.006s][gc,init] Heap Region Size: 1M\n";
    Diagnosis diagnosis =
        diagnose(
            100,
            i ->
                i == 0
                    ? header
                    : pause.formatted(
                        10 * i, 300 + i % 2 * swingMb, 402 + i % 2 * swingMb, millis));

    assertThat(diagnosis.findings().stream().anyMatch(it -> it.title().contains("is pinned at")))
        .isEqualTo(pinned);
  }

  @Test
  void longInitialMarksAreNamedBesideLongRemarks() throws IOException {
    String cycle =
        """
        %d.000: [GC [1 CMS-initial-mark: 80000K(900000K)] 85000K(990000K), 0.9 secs]
        %<d.950: [GC[YG occupancy: 8000 K (90000 K)] [1 CMS-remark: 81000K(900000K)] 89000K(990000K), 1.2 secs]
        """;

    assertThat(first(5, i -> cycle.formatted(100 + 600 * i)).title())
        .isEqualTo("Remark pauses took up to 1.2 s, and initial marks up to 900 ms");
  }

  private Finding first(int collections, IntFunction<String> lines) throws IOException {
    return diagnose(collections, lines).findings().get(0);
  }

  private Diagnosis diagnose(int collections, IntFunction<String> lines) throws IOException {
    return Logs.diagnose(
        folder, IntStream.range(0, collections).mapToObj(lines).collect(Collectors.joining()));
  }
}
