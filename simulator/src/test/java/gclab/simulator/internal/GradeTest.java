package gclab.simulator.internal;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.simulator.Fit;
import gclab.simulator.Recordings;
import gclab.simulator.base.Constants;
import gclab.simulator.fit.Agreement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradeTest {
  /** A replay's miss is 1 at the limit of a close one, and the half width is on a log scale. */
  @ParameterizedTest
  @CsvSource({
    "0.1, 0.10, 0.0, GOOD",
    "0.9, 0.20, 0.0, GOOD",
    "0.1, 0.30, 0.0, FAIR",
    "1.5, 0.10, 0.0, FAIR",
    "0.1, 0.10, 0.8, FAIR",
    "0.1, 0.70, 0.0, POOR",
    "3.0, 0.10, 0.0, FAIR",
    "4.0, 0.10, 0.0, POOR"
  })
  void theWorstOfForecastMissAndStallsDecides(
      double miss, double halfWidth, double stalledShare, Fit.Quality expected) {
    var whole = new Agreement(List.of(new Agreement.Gap(Agreement.Measure.COUNT, 90, 100, miss)));
    var doubts =
        new Doubts(
            Map.of(
                Doubt.BETWEEN_RUNS,
                halfWidth / Constants.SHIPPED.get(Doubt.BETWEEN_RUNS.constant)));

    Fit fit =
        Grade.of(whole, doubts, stalledShare, Constants.SHIPPED)
            .fit(
                Recordings.predict("first/orders/17-g1", ""),
                new MissingEvidence(List.of(), List.of()));

    assertThat(fit.quality()).isEqualTo(expected);
    assertThat(fit.assumptions().stream().anyMatch(note -> note.contains("number of pauses")))
        .isEqualTo(miss > 1);
  }

  /** From the first, the same program's runs in a larger heap are predicted within 30%. */
  @ParameterizedTest
  @CsvSource({"first/leak/17-serial-tight, FAIR", "second/cache/17-serial-starved, POOR"})
  void aHeapThatKeepsFillingIsPoorOnlyIfItRanOut(String log, Fit.Quality expected) {
    assertThat(Recordings.model(log).fit().quality()).isEqualTo(expected);
  }

  @Test
  void aRealLogCanBePoor() {
    assertThat(Recordings.model("first/export/25-zgc").fit().quality()).isEqualTo(Fit.Quality.POOR);
  }
}
