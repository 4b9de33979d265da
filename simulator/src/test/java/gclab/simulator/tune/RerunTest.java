package gclab.simulator.tune;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static gclab.simulator.tune.Samples.after;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.internal.Units;
import org.junit.jupiter.api.Test;

/** Plans for small programs, held against what those programs then did under other flags. */
class RerunTest {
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
   * At work CMS paused for up to 52 ms. G1 did for 62 and 98 under its own goal, and for 26 under
   * one of 20.
   */
  @Test
  void aMoveToG1ForLatencyBringsAPauseGoal() {
    Recommendation best = best("cms-sessions", LATENCY.withJdk(17).withMemoryLimit(GB));

    assertThat(best.line().number("MaxGCPauseMillis").orElseThrow()).isBetween(10L, 30L);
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

  /** With five times the young generation, it paused for 139 ms instead of 330. */
  @Test
  void aRemedyDoesNotListOnlyItsCosts() {
    assertThat(best("parallel-tiny-young", THROUGHPUT).effects()).anyMatch(Effect::isBetter);
  }

  @Test
  void aPauseGoalIsOneThatMostPausesMeet() {
    Recommendation best = best("g1-sessions", LATENCY);

    assertThat(best.line().number("MaxGCPauseMillis").orElseThrow() * Units.MILLISECOND)
        .isGreaterThanOrEqualTo(after(best).pauses().orElseThrow().p50Nanos());
  }

  private static Recommendation best(String log, TuneRequest request) {
    String folder = "simulator/src/test/resources/gclab/simulator/tune/";
    return Samples.tune(folder + log, request).best().orElseThrow();
  }
}
