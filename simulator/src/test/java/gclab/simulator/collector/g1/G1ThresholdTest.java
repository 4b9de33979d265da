package gclab.simulator.collector.g1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gclab.simulator.KnownApplication;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values follow from g1IHOPControl.cpp. */
class G1ThresholdTest {
  /**
   * The old generation grows by 0.1 MB/ms, marking takes 1,000 ms, and the young target is 200 MB.
   */
  @ParameterizedTest
  @CsvSource({
    "'', 2, 450",
    "-XX:InitiatingHeapOccupancyPercent=30, 2, 300",
    "'', 6, 550",
    "-XX:G1ReservePercent=20, 6, 450",
    "-XX:-G1UseAdaptiveIHOP, 6, 450",
    "jdk=8, 6, 450"
  })
  void leavesRoomForWhatMarkingNeedsOnceThatIsKnown(String flags, int cycles, double expectedMb) {
    var threshold = new G1Threshold(KnownApplication.jvm("-XX:+UseG1GC -Xmx1000m " + flags), 1);
    for (int i = 0; i < cycles; i++) {
      threshold.observeGrowth(10, 100, 200);
      threshold.observeMarking(1000);
    }
    assertThat(threshold.mb(1000)).isCloseTo(expectedMb, within(1.0));
  }
}
