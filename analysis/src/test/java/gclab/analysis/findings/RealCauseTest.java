package gclab.analysis.findings;

import static gclab.parser.internal.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.Recorded;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.FlagPlan;
import gclab.analysis.stats.LiveSet;
import gclab.parser.GcLogReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs whose first finding or plan was once wrong. The expected sizes are read off the logs. */
class RealCauseTest {
  @ParameterizedTest
  @CsvSource({"kafka-352m, 160, 160", "javac-400m, 250, 285"})
  void theLiveSetIsWhatMostOfTheRunShows(String log, long leastMb, long mostMb) {
    LiveSet live = Logs.analysis("cases/" + log).statistics().liveSet().orElseThrow();
    assertThat(live.typicalBytes() / MB).isBetween(leastMb, mostMb);
    assertThat(live.upperBound()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "loading-not-leak, memory-leak, MaxHeapSize, 192",
    "oom-while-starved, heap-too-small, MaxHeapSize, 1024",
    "old-at-its-limit, heap-too-small, MaxHeapSize, 8192",
    "live-set-rose, heap-too-small, MaxHeapSize, 1600",
    "free-ratios, heap-resizing, InitialHeapSize, 1024"
  })
  void theCauseLeadsAndGetsItsHeap(String log, String id, String flag, long leastMb) {
    Diagnosis diagnosis = Logs.diagnosis("cases/" + log);
    assertThat(diagnosis.findings().get(0).id().id()).isEqualTo(id);
    assertThat(FlagPlan.of(diagnosis).added().number(flag).orElse(0))
        .isGreaterThanOrEqualTo(leastMb * MB);
  }

  /** Full collections leave 72 to 80 MB in both runs, and the cycles between them up to 225 MB. */
  @ParameterizedTest
  @ValueSource(strings = {"export/8-cms", "export/8-cms-again"})
  void floatingGarbageIsNotAlive(String log) {
    assertThat(Recorded.run(log).statistics().liveSet().orElseThrow().typicalBytes() / MB)
        .isBetween(72L, 80L);
  }

  @Test
  void aYoungJvmsRiseIsNamedAsBothLeakAndLoading() {
    Finding rise = Logs.diagnosis("cases/loading-not-leak").findings().get(0);
    assertThat(rise.title()).contains("leak", "being loaded");
    assertThat(rise.remedy().text()).contains("levels off");
  }

  @Test
  void floorsThatAllRiseAreTooShortToTell() {
    assertThat(
            Logs.diagnosis("cases/short-leak")
                .whyUnchecked(FindingId.MEMORY_LEAK)
                .orElseThrow()
                .reason())
        .contains("too short to tell");
  }

  @Test
  void oneGcThreadIsNotMistakenForAPinnedYoungGeneration() {
    FlagPlan plan = FlagPlan.of(Logs.diagnosis("cases/young-not-pinned"));
    // HotSpot's own choice for 12 CPUs.
    assertThat(plan.added().words()).containsExactly("-XX:ParallelGCThreads=10");
    assertThat(plan.removed().words()).isEmpty();
  }

  @Test
  void aNearlyEmptyHeapIsNotCommittedToKeepCompressedReferences() {
    FlagLine added = FlagPlan.of(Logs.diagnosis("cases/huge-max-tiny-live")).added();
    assertThat(added.has("InitialHeapSize") || added.has("MaxHeapSize")).isFalse();
  }

  @Test
  void followingTheAdviceOnMemoryEndsTheWarning(@TempDir Path folder) throws IOException {
    String log = Logs.text("cases/no-room-beside-heap");
    long heap =
        Logs.diagnose(folder, log)
            .find(FindingId.MEMORY_OVERCOMMIT)
            .orElseThrow()
            .remedy()
            .added()
            .number("MaxHeapSize")
            .orElseThrow();
    String followed = log.replace("Max Capacity: 1600M", "Max Capacity: " + heap / MB + "M");
    assertThat(Logs.diagnose(folder, followed).check(FindingId.MEMORY_OVERCOMMIT))
        .isEqualTo(Diagnosis.Check.CLEAR);
    assertThat(Logs.diagnosis("cases/parallel-4g-in-its-limit").check(FindingId.MEMORY_OVERCOMMIT))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  /** One concurrent thread works 90% of the time, and the application stalls in every cycle. */
  @ParameterizedTest
  @CsvSource({"2, 1, CLEAR", "16, 1, FOUND", "16, 10, FOUND"})
  void cyclesThatFallBehindBesideIdleCpusNeedThreads(
      int cpus, int secondsApart, Diagnosis.Check check, @TempDir Path folder) throws IOException {
    var log =
        new StringBuilder(
            """
        [0.010s][info][gc,init] Initializing The Z Garbage Collector
        [0.010s][info][gc,init] Version: 17.0.12+7 (release)
        [0.010s][info][gc,init] CPUs: %d total, %<d available
        """
                .formatted(cpus));
    for (int i = 0; i < 20; i++) {
      log.append(
          """
          [%1$d.000s][info][gc,start] GC(%2$d) Garbage Collection (Allocation Rate)
          [%1$d.800s][info][gc] Allocation Stall (main) 200.000ms
          [%1$d.900s][info][gc] GC(%2$d) Garbage Collection (Allocation Rate) 4000M(98%%)->900M(22%%)
          """
              .formatted(secondsApart * i + 1, i));
    }
    Path file = Files.writeString(folder.resolve("gc.log"), log);
    Diagnosis diagnosis =
        Analyzer.analyze(
                GcLogReader.read(file),
                AnalysisOptions.DEFAULT.withCurrentFlags("-Xmx4g -XX:ConcGCThreads=1"))
            .runs()
            .get(0)
            .diagnosis();
    assertThat(diagnosis.check(FindingId.TOO_FEW_GC_THREADS)).isEqualTo(check);
  }
}
