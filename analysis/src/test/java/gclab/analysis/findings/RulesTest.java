package gclab.analysis.findings;

import static gclab.parser.internal.Units.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.AnalysisOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule on a JVM that was driven into its trouble, and on a near miss; see record.sh. */
class RulesTest {
  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      out-of-memory            |too-much-data           |CRITICAL|The JVM ran out of heap
      out-of-memory            |metaspace-leak          |CRITICAL|ran out of metaspace
      out-of-memory            |shenandoah-full         |CRITICAL|The JVM ran out of heap
      gc-thrashing             |thrashing               |CRITICAL|back to back
      memory-leak              |leak-under-way          |WARNING |or data still being loaded
      memory-leak              |samples/g1-leak         |WARNING |to 188 MB
      memory-leak              |warm-up                 |INFO    |Live data grew
      heap-too-small           |crowded                 |CRITICAL|too small
      heap-too-small           |too-much-data           |CRITICAL|more than
      high-gc-overhead         |overflow                |WARNING |of the run
      full-gc                  |cms-late                |WARNING |CMS fell back
      full-gc                  |evacuation-failure      |WARNING |G1 fell back
      full-gc                  |shenandoah-degenerated  |WARNING |Shenandoah fell back
      evacuation-failure       |evacuation-failure      |WARNING |out of free regions
      concurrent-mode-failure  |samples/cms-failures    |WARNING |5 times
      concurrent-mode-failure  |leak-11-g1              |WARNING |overtook G1's marking
      promotion-failed         |samples/cms-failures    |WARNING |once in a full old generation
      premature-promotion      |overflow                |WARNING |dies in the old generation
      premature-promotion      |overflow-no-old         |INFO    |for want of survivor space
      frequent-young-gc        |tiny-young              |WARNING |A young collection every
      humongous-allocation     |humongous               |WARNING |Humongous allocations started
      humongous-allocation     |samples/g1-humongous    |WARNING |100 collections
      allocation-stall         |zgc-stalls              |CRITICAL|waited for memory
      allocation-stall         |shenandoah-degenerated  |WARNING |with the application stopped
      old-cycle-churn          |cms-churn               |WARNING |back to back
      explicit-gc              |explicit                |WARNING |6 full collections
      diagnostic-gc            |histograms              |WARNING |12 full collections
      code-cache-gc            |code-cache              |WARNING |full collections
      periodic-gc              |periodic-full           |WARNING |full collections
      young-pause-creep        |interned                |CRITICAL|crept up
      high-gc-overhead         |safepoints-thrashing    |CRITICAL|Pauses took
      out-of-memory            |epsilon                 |CRITICAL|ran out of heap
      metaspace-threshold-gc   |classes-parallel        |INFO    |at start-up
      metaspace-leak           |metaspace-leak          |CRITICAL|Class metadata grew
      gc-cpu-starved           |cpu-starved             |CRITICAL|kept waiting
      gc-cpu-starved           |too-many-threads        |WARNING |of 16 GC threads ran at a time
      safepoint-stall          |counted-loop            |WARNING |to reach a safepoint
      slow-reference-processing|references              |WARNING |Reference processing
      wrong-collector          |serial-large            |WARNING |one of 2 CPUs
      generation-misfit        |tiny-young              |WARNING |only 3.63 MB
      generation-misfit        |tiny-old                |WARNING |old generation of 28 MB
      generation-misfit        |g1-tight-goal           |WARNING |cannot reach its pause goal
      heap-resizing            |growing                 |WARNING |5 full collections
      gc-locker                |gc-locker               |WARNING |JNI critical sections
      memory-overcommit        |overcommit              |WARNING |may need
      risky-flags              |wide-references         |WARNING |compressed references
      risky-flags              |risky-flags             |INFO    |obsolete
      incomplete-log           |minimal-g1              |INFO    |lacks detail
      incomplete-log           |minimal-zgc             |INFO    |lacks detail
      """,
      quoteCharacter = '"')
  void findsTrouble(String id, String log, Severity severity, String inTitle) {
    Finding finding = Logs.diagnosis(log).find(id(id)).orElseThrow();
    assertThat(finding.severity()).isEqualTo(severity);
    assertThat(finding.title()).contains(inTitle);
  }

  @ParameterizedTest(name = "no {0} in {1}: {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      out-of-memory            |thrashing            |a clean exit after thrashing
      out-of-memory            |growing              |an exit just after a full collection that freed nothing
      out-of-memory            |histograms           |diagnostic collections that free nothing
      gc-thrashing             |histograms           |a series of heap inspections
      memory-leak              |cache-levels-off     |a cache that levels off
      memory-leak              |samples/cms-failures |old garbage
      young-pause-creep        |long-lived           |pauses that follow what survives
      code-cache-gc            |classes-g1           |collections for other causes
      preventive-gc            |healthy-g1           |ordinary young collections
      periodic-gc              |healthy-zgc          |cycles during warm-up
      unfinished-collection    |thrashing            |a log whose last collection ended
      memory-leak              |crowded              |a high, flat floor
      heap-too-small           |overflow             |an old generation full of garbage
      heap-too-small           |growing              |committed memory, which is not the maximum
      heap-too-small           |tiny-old             |a heap that is only split badly
      heap-oversized           |explicit             |a small heap
      long-pause               |healthy-g1           |short pauses
      high-gc-overhead         |cheap-young          |many cheap pauses
      full-gc                  |explicit             |explicit collections
      evacuation-failure       |humongous            |a busy G1
      concurrent-mode-failure  |cms-interrupted      |cycles that System.gc() interrupts
      promotion-failed         |cms-churn            |an old generation with room
      premature-promotion      |long-lived           |data that really lives long
      frequent-young-gc        |cheap-young          |cheap collections
      humongous-allocation     |humongous-few        |a few that are reclaimed eagerly
      allocation-stall         |healthy-zgc          |cycles that keep up
      allocation-stall         |healthy-shenandoah   |cycles that keep up
      old-cycle-churn          |g1-periodic          |periodic cycles
      old-cycle-churn          |samples/g1-humongous |undone cycles
      explicit-gc              |explicit-concurrent  |concurrent ones
      diagnostic-gc            |explicit             |System.gc()
      metaspace-threshold-gc   |classes-g1           |concurrent starts at boot
      metaspace-leak           |metaspace-turnover   |classes that are unloaded
      gc-cpu-starved           |cheap-young          |pauses below the clock's step
      high-sys-time            |growing              |first touch of a growing heap
      safepoint-stall          |prompt-safepoints    |tiny totals
      slow-reference-processing|healthy-parallel     |short pauses
      long-remark              |cms-churn            |short remarks
      wrong-collector          |serial-one-cpu       |one CPU
      wrong-collector          |healthy-serial       |a tiny heap
      generation-misfit        |healthy-g1           |G1 sizing itself
      generation-misfit        |g1-periodic          |an idle G1 that keeps its size
      heap-resizing            |overflow             |full collections in a fixed heap
      gc-locker                |healthy-cms          |no critical sections
      memory-overcommit        |roomy                |a heap well within memory
      risky-flags              |healthy-cms          |values chosen by ergonomics
      incomplete-log           |healthy-g1           |a whole log
      """)
  void staysQuietOnNearMiss(String id, String log, String nearMiss) {
    assertThat(Logs.diagnosis(log).check(id(id))).as(nearMiss).isEqualTo(Diagnosis.Check.CLEAR);
  }

  @ParameterizedTest(name = "{0} in {1} needs {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      safepoint-stall    |healthy-g1      |-Xlog:safepoint
      safepoint-stall    |healthy-cms     |-XX:+PrintGCApplicationStoppedTime
      long-pause         |minimal-zgc     |-Xlog:gc*
      high-gc-overhead   |minimal-zgc     |-Xlog:gc*
      premature-promotion|minimal-g1      |-Xlog:gc*
      memory-leak        |healthy-g1      |a longer log
      memory-leak        |overflow-no-old |a longer log
      heap-too-small     |overflow-no-old |a longer log
      risky-flags        |healthy-g1      |current flags
      memory-leak        |growing         |a longer log
      out-of-memory      |safepoints-thrashing|-Xlog:gc*
      memory-leak        |safepoints-thrashing|-Xlog:gc*
      """)
  void saysWhatItCouldNotCheck(String id, String log, String needs) {
    assertThat(Logs.diagnosis(log).whyUnchecked(id(id)).orElseThrow().needs()).contains(needs);
  }

  @ParameterizedTest
  @CsvSource({
    "evacuation-failure, healthy-cms",
    "promotion-failed, healthy-g1",
    "full-gc, thrashing",
    "heap-resizing, healthy-zgc",
    "gc-locker, healthy-serial"
  })
  void knowsWhatCannotHappen(String id, String log) {
    assertThat(Logs.diagnosis(log).check(id(id))).isEqualTo(Diagnosis.Check.NOT_APPLICABLE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "healthy-g1",
        "healthy-parallel",
        "healthy-cms",
        "healthy-serial",
        "healthy-zgc",
        "healthy-shenandoah",
        "samples/g1-healthy",
        "samples/zgc"
      })
  void healthyLogHasNoFindings(String log) {
    assertThat(Logs.diagnosis(log).all()).isEmpty();
    assertThat(Logs.diagnosis(log).verdict().status()).isEqualTo(Verdict.Status.HEALTHY);
  }

  @Test
  void logWithoutItsPausesIsNotCalledHealthy() {
    assertThat(Logs.diagnosis("minimal-zgc").verdict().status()).isEqualTo(Verdict.Status.UNKNOWN);
  }

  @Test
  void aShortLogThatIsMostlyPausesIsNotCalledHealthy(@TempDir Path folder) throws IOException {
    String text =
        """
        [0.003s][info][gc] Using Serial
        [0.060s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(64M) 30.000ms
        [0.120s][info][gc] GC(1) Pause Young (Allocation Failure) 9M->1M(64M) 30.000ms
        """;
    assertThat(Logs.diagnose(folder, text).verdict().status()).isEqualTo(Verdict.Status.UNKNOWN);
  }

  @Test
  void cpuTimesThatRoundToZeroSayNothingOfThreads(@TempDir Path folder) throws IOException {
    String text =
        Logs.text("too-many-threads").replaceAll("User=.*", "User=0.00s Sys=0.00s Real=0.00s");

    assertThat(Logs.diagnose(folder, text).find(FindingId.GC_CPU_STARVED)).isEmpty();
  }

  @Test
  void aPauseGoalThatG1NeverMissedIsNotBlamed(@TempDir Path folder) throws IOException {
    String text = Logs.text("g1-tight-goal").replaceAll(".*MMU target violated.*\n", "");

    assertThat(Logs.diagnose(folder, text).check(FindingId.GENERATION_MISFIT))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  @Test
  void pausesAreHeldToTheUsersGoal() {
    Finding finding =
        Logs.diagnosis("samples/cms-failures", goal(100)).find(FindingId.LONG_PAUSE).orElseThrow();
    assertThat(finding.evidence().events())
        .isNotEmpty()
        .allMatch(event -> event.durationNanos() > 100 * MILLISECOND);
    assertThat(finding.title()).contains("full collection of 166 ms");
    assertThat(Logs.diagnosis("samples/cms-failures").check(FindingId.LONG_PAUSE))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  @Test
  void onePauseAtStartUpIsLetPass() {
    assertThat(Logs.diagnosis("samples/cms-failures", goal(165)).check(FindingId.LONG_PAUSE))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  @Test
  void longRemarkNamesItsRescan() {
    Finding finding = Logs.diagnosis("remark", goal(50)).find(FindingId.LONG_REMARK).orElseThrow();
    assertThat(finding.evidence().summary()).contains("Rescan");
    assertThat(finding.remedy().add()).containsExactly("-XX:+CMSScavengeBeforeRemark");
  }

  @Test
  void overheadFromReferencesIsTheirSymptom() {
    Finding cause = Logs.diagnosis("references").findings().get(0);

    assertThat(cause.id()).isEqualTo(FindingId.SLOW_REFERENCE_PROCESSING);
    assertThat(cause.symptoms()).extracting(Finding::id).contains(FindingId.HIGH_GC_OVERHEAD);
  }

  @Test
  void overheadSaysWhereFullCollectionsMakeIt() {
    assertThat(
            Logs.diagnosis("leak-17-parallel")
                .find(FindingId.HIGH_GC_OVERHEAD)
                .orElseThrow()
                .title())
        .endsWith("mostly in full collections");
    assertThat(Logs.diagnosis("references").find(FindingId.HIGH_GC_OVERHEAD).orElseThrow().title())
        .endsWith("of the run");
  }

  @Test
  void currentFlagsStandInForUnloggedOnes() {
    Diagnosis diagnosis =
        Logs.diagnosis(
            "evacuation-failure", AnalysisOptions.DEFAULT.withCurrentFlags("-Xmx64m -Xmn40m"));
    assertThat(diagnosis.find(FindingId.RISKY_FLAGS).orElseThrow().remedy().remove())
        .containsExactly("-Xmn40m");
  }

  private static AnalysisOptions goal(int millis) {
    return AnalysisOptions.DEFAULT.withPauseGoal(Duration.ofMillis(millis));
  }

  private static FindingId id(String id) {
    return FindingId.of(id).orElseThrow();
  }
}
