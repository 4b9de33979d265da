package gclab.simulator.tune;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static gclab.simulator.tune.Samples.after;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.findings.FindingId;
import gclab.parser.internal.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plans for small programs, held against what those programs then did under other flags. */
class RerunTest {
  private static final String LOGS = "simulator/src/test/resources/gclab/simulator/tune/";
  private static final TuneRequest THROUGHPUT = TuneRequest.of(Goal.THROUGHPUT);
  private static final TuneRequest LATENCY = TuneRequest.of(Goal.LATENCY);

  /**
   * Logged in 180 MB. In 288 and in 352 it was still paused for 21% of the time, and not in 720.
   */
  @Test
  void aHeapThatKeepsFillingGrowsUntilItNoLongerDoes() {
    Recommendation best = best("parallel-cramped", THROUGHPUT);

    assertThat(best.heapBytes()).isBetween(480 * MB, 720 * MB);
    assertThat(best.prediction().value()).isPresent();
  }

  /**
   * Its longest pause was 62 and 98 ms under G1's own goal, 55 under one of 40, and 26 under 20.
   */
  @Test
  void aMoveToG1ForLatencyBringsAPauseGoal() {
    Recommendation best = best("cms-sessions", LATENCY.withJdk(17).withMemoryLimit(GB));

    assertThat(best.line().number("MaxGCPauseMillis").orElseThrow()).isBetween(10L, 40L);
  }

  /** Under G1 in 640 MB its longest pause was 98 ms, where the log has 82. */
  @Test
  void aShorterPauseWithinTheDoubtIsNotPromised() {
    Recommendation best = best("cms-sessions", THROUGHPUT.withMaxHeap(GB));

    assertThat(best.effects())
        .filteredOn(Effect::isBetter)
        .extracting(Effect::figure)
        .contains(Effect.Figure.TIME_PAUSED)
        .doesNotContain(Effect.Figure.LONGEST_PAUSE);
  }

  /** A longer run had a full collection of 196 ms, where the log's longest pause is 112. */
  @Test
  void aSmallerHeapPromisesNoShorterPausesBeforeTheFirstFullCollection() {
    Recommendation best = best("parallel-before-full", TuneRequest.of(Goal.FOOTPRINT));

    assertThat(best.effects())
        .filteredOn(Effect::isBetter)
        .extracting(Effect::figure)
        .containsExactly(Effect.Figure.MEMORY);
    assertThat(best.risks()).contains(Caveat.FULL_TO_COME);
  }

  /** Five times the young generation saved only 190 ms of its 13 s. */
  @Test
  void aRemedyThatHasOnlyCostsToShowIsLeftOut() {
    assertThat(tune("parallel-tiny-young", THROUGHPUT).outcome())
        .isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  @Test
  void aPauseGoalIsOneThatMostPausesMeet() {
    Recommendation best = best("g1-sessions", LATENCY);

    assertThat(best.line().number("MaxGCPauseMillis").orElseThrow() * Units.MILLISECOND)
        .isGreaterThanOrEqualTo(after(best).pauses().orElseThrow().p50Nanos());
  }

  /** Its live data grows by 11 MB a second, in a heap that is three quarters full. */
  @ParameterizedTest
  @EnumSource(names = {"THROUGHPUT", "LATENCY"})
  void aPossibleLeakGetsMoreHeapWhateverTheGoalAndIsNotCalledCured(Goal goal) {
    Tuning tuning = tune("g1-leak", TuneRequest.of(goal).withMaxHeap(GB));

    assertThat(Samples.heapBytes(tuning)).isGreaterThan(512 * MB);
    assertThat(tuning.findings().get(0))
        .returns(FindingId.MEMORY_LEAK, outcome -> outcome.finding().id())
        .returns(FindingOutcome.Result.REMAINS, FindingOutcome::result);
  }

  /** It ran with -Xmn16m, and paused for 18% of the time in twice the heap, but 1% without that. */
  @Test
  void aPinnedYoungGenerationIsFoundWithoutTheFlags() {
    Recommendation best = best("g1-pinned", THROUGHPUT);

    assertThat(best.remove().words()).containsExactly("-Xmn");
    assertThat(best.heapBytes()).isEqualTo(512 * MB);
  }

  /** Twice the heap left its delay of 55 ms no shorter; a threshold of 35 made it 10 ms. */
  @Test
  void pacingIsCuredByEarlierCycles() {
    Recommendation best = best("shenandoah-paced", LATENCY);

    assertThat(best.line().number("ShenandoahMinFreeThreshold")).hasValue(35);
    assertThat(best.flags()).startsWith("-XX:+UnlockExperimentalVMOptions");
    assertThat(best.heapBytes()).isEqualTo(GB);
  }

  /** With 64 MB of heap its process took 91 MB. */
  @Test
  void aLimitThatOnlyOtherCollectorsExceedIsNoError() {
    TuneRequest request = TuneRequest.of(Goal.FOOTPRINT).withMemoryLimit(200 * MB);

    assertThat(best("serial-small", request).container().orElseThrow().bytes())
        .isLessThanOrEqualTo(200 * MB);
  }

  /** Its one long pause came at start-up. With -Xmn256m, its p95 pause went from 15 to 31 ms. */
  @Test
  void aLargerYoungGenerationIsNotAdvisedForTheLatencyOfStartUp() {
    Tuning tuning = tune("serial-slow-start", LATENCY.withMaxHeap(512 * MB));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  /** It leaks 10 MB a second, and in 384 MB it fell 20 s behind within a minute. */
  @Test
  void aRunningJvmWhoseHeapKeepsPilingUpIsNotCutCloseToItsPeak(@TempDir Path folder)
      throws IOException {
    UnaryOperator<String> running = text -> text.replaceAll("(?m)^.*gc,heap,exit.*\\n", "");
    Tuning tuning =
        Samples.tuneEdited(
            LOGS + "serial-piling-up", running, TuneRequest.of(Goal.FOOTPRINT), folder);

    assertThat(Samples.heapBytes(tuning)).isEqualTo(512 * MB);
  }

  /** That log with its exit. Under G1 in 384 MB the process took 434 MB, and today it takes 376. */
  @Test
  void anotherCollectorIsNoSavingInAHeapThatTheProcessHasNotUsed() {
    Tuning tuning = tune("serial-piling-up", TuneRequest.of(Goal.FOOTPRINT));

    assertThat(tuning.best().filter(Recommendation::moves)).isEmpty();
  }

  /** What its collections leave climbs from 4 to 226 MB, and none is of the old generation. */
  @Test
  void aFloorThatRisesWithoutAnOldCollectionIsNamed() {
    assertThat(tune("serial-piling-up", THROUGHPUT).limits()).contains(Caveat.STILL_GROWING);
  }

  /** At twice the load it paused for 1.62 s in its 768 MB, and for 1.66 s in 1,152. */
  @Test
  void aHeapThatBearsTheLoadDoesNotGrowUnasked() {
    assertThat(tune("g1-carts", THROUGHPUT.withLoad(2)).outcome())
        .isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  /** With the flag alone only start-up had long pauses, and G1 took 518 MB where CMS took 300. */
  @Test
  void pausesAtStartUpAreNoReasonToMoveOnceTheFullCollectionsAreCured() {
    Recommendation best = best("cms-requested", LATENCY);

    assertThat(best.changes())
        .extracting(change -> change.added().toString())
        .containsExactly("-XX:+ExplicitGCInvokesConcurrent");
  }

  /** Its process used under half of the 600 MB, and under G1 it grew from 313 to 506 MB. */
  @Test
  void aMoveThatMayFillAnUnusedHeapSaysSo() {
    assertThat(best("cms-requested", THROUGHPUT.withJdk(21)).risks())
        .contains(Caveat.FILLS_THE_HEAP);
  }

  /** In 640 MB it still paused for 2 s and failed to evacuate; with 8 MB regions, for 1 s. */
  @Test
  void moreHeapDoesNotReplaceLargerRegions() {
    assertThat(best("g1-join", THROUGHPUT).flags()).contains("-XX:G1HeapRegionSize=8m");
  }

  /** On JDK 11 its process took 474 MB, of which 400 were the heap that it had touched at once. */
  @Test
  void aMeasuredProcessIsNotChargedForStructuresThatItDoesNotHave() {
    TuneRequest request = THROUGHPUT.withCurrentFlags("jdk=11 -XX:+AlwaysPreTouch");
    Tuning measured = tune("g1-measured", request.withResident(474 * MB));

    assertThat(measured.today().container().orElseThrow().bytes()).isBetween(474 * MB, 600 * MB);
    assertThat(measured.limits()).doesNotContain(Caveat.RESIDENT_TOO_LOW);
  }

  @Test
  void aResidentSizeBelowTheHeapInUseIsNotDroppedInSilence() {
    assertThat(tune("g1-measured", THROUGHPUT.withResident(200 * MB)).limits())
        .contains(Caveat.RESIDENT_TOO_LOW);
  }

  private static Recommendation best(String log, TuneRequest request) {
    return tune(log, request).best().orElseThrow();
  }

  private static Tuning tune(String log, TuneRequest request) {
    return Samples.tune(LOGS + log, request);
  }
}
