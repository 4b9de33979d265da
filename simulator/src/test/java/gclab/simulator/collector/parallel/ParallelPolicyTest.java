package gclab.simulator.collector.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gclab.simulator.KnownApplication;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values follow from psAdaptiveSizePolicy.cpp. */
class ParallelPolicyTest {
  private static final int PAUSES = 10;

  /** Eden grows by 20%, and shrinks by a quarter of that, or by its share of that for footprint. */
  @ParameterizedTest
  @CsvSource({
    "'', 50, 120",
    "-XX:MaxGCPauseMillis=20, 50, 95",
    "'', 5, 97.5",
    "-XX:GCTimeRatio=9, 50, 97.5"
  })
  void edenFollowsThePauseGoalThenThroughputThenFootprint(
      String flags, double pauseMs, double expectedMb) {
    assertThat(afterAPauseEachSecond(flags, pauseMs).edenMb(100, 300, PAUSES * 1000))
        .isCloseTo(expectedMb, within(0.5));
  }

  @Test
  void tenuringComesSoonerWhileYoungPausesCostMoreThanFullOnes() {
    ParallelPolicy policy = afterAPauseEachSecond("", 50);
    assertThat(policy.threshold(7, false, 30)).isEqualTo(6);
    assertThat(policy.threshold(1, true, 30)).isEqualTo(1);

    policy.majorEnded(PAUSES * 1000 + 5000, 5000);
    assertThat(policy.threshold(7, false, 30)).isEqualTo(8);
    assertThat(policy.threshold(7, true, 30)).isEqualTo(6);
  }

  private static ParallelPolicy afterAPauseEachSecond(String flags, double pauseMs) {
    var policy =
        new ParallelPolicy(KnownApplication.jvm("-XX:+UseParallelGC -Xmx1g " + flags), 1, 100);
    policy.mature(100);
    for (int i = 1; i <= PAUSES; i++) {
      policy.minorEnded(i * 1000, pauseMs);
      policy.survivedMb.sample(10);
    }
    return policy;
  }
}
