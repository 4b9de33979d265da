package gclab.report.compose;

import static gclab.parser.Units.MILLISECOND;
import static gclab.parser.Units.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.PauseDraft;
import gclab.parser.event.PauseKind;
import gclab.parser.event.PauseList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromisesTest {
  /** Today four of 200 pauses take 500 ms, and so does p99. */
  @ParameterizedTest
  @CsvSource({"1000, 4, 500, false", "200, 4, 300, true", "1000, 1, 500, true"})
  void aPercentileFallsOnlyWithTheLongPauses(int all, int slow, long slowMs, boolean falls) {
    assertThat(Promises.movesByRank(99, run(200, 4, 500), run(all, slow, slowMs), false))
        .isEqualTo(falls);
  }

  private static Promises.Pauses run(int all, int slow, long slowMs) {
    var pauses = PauseList.builder();
    for (int i = 0; i < all; i++) {
      pauses.add(
          new PauseDraft()
              .kind(PauseKind.YOUNG)
              .startNanos(i * SECOND)
              .durationNanos((i < slow ? slowMs : 10) * MILLISECOND));
    }
    return new Promises.Pauses(pauses.build(), all);
  }
}
