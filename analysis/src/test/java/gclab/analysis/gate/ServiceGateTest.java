package gclab.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.Recorded;
import gclab.analysis.RunAnalysis;
import gclab.analysis.compare.Comparison;
import gclab.analysis.compare.Difference;
import gclab.analysis.stats.Metric;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparisons of several pods with several. */
class ServiceGateTest {
  private static final RunAnalysis USUAL = Recorded.run("sessions/17-g1");
  private static final RunAnalysis AGAIN = Recorded.run("sessions/17-g1-again");
  private static final RunAnalysis STARVED = Recorded.run("sessions/17-g1-starved");

  @ParameterizedTest
  @ValueSource(strings = {"worse", "new-finding", "p99>+20%", "allocation>+10%", "full>0"})
  void morePodsOfOneBuildPass(String condition) {
    assertThat(gate(condition, List.of(AGAIN, AGAIN), List.of(USUAL, AGAIN, USUAL, USUAL)).status())
        .isEqualTo(Condition.Status.NOT_MET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"worse", "new-finding", "full>0", "finding=out-of-memory"})
  void onePodThatDiesIsStoppedThoughItIsNotTheLongest(String condition) {
    List<RunAnalysis> after = List.of(USUAL, AGAIN, STARVED);
    assertThat(Comparison.of(List.of(USUAL), after).after()).isNotSameAs(STARVED);

    Condition.Result result = gate(condition, List.of(USUAL, AGAIN), after);
    assertThat(result.status()).isEqualTo(Condition.Status.MET);
    assertThat(result.detail()).contains("in ", "starved");
  }

  @Test
  void anOldTroubleIsWorseOnlyOnceItSpreads() {
    List<RunAnalysis> one = List.of(USUAL, AGAIN, USUAL, AGAIN, STARVED);

    assertThat(Comparison.of(one, one).outcome()).isEqualTo(Comparison.Outcome.NO_CLEAR_CHANGE);
    assertThat(Comparison.of(one, Collections.nCopies(5, STARVED)).sentence())
        .contains("has spread, and is now in 5 of 5 runs");
  }

  @Test
  void figuresAreThoseOfAllRunsTogether() {
    List<RunAnalysis> both = List.of(USUAL, Recorded.run("sessions/17-g1-big"));
    double pauses = both.stream().mapToInt(run -> run.run().pauses().size()).sum();
    double seconds =
        both.stream().mapToLong(run -> run.run().timeline().observedNanos()).sum() / 1e9;
    long longest =
        both.stream()
            .flatMap(run -> run.run().pauses().stream())
            .mapToLong(pause -> pause.durationNanos())
            .max()
            .orElseThrow();

    List<Difference> differences = Comparison.of(both, List.of(AGAIN)).differences();
    assertThat(
            Stream.of(Metric.PAUSES_PER_SECOND, Metric.MAX)
                .flatMap(metric -> differences.stream().filter(each -> each.metric() == metric))
                .map(each -> (float) each.before().orElseThrow()))
        .containsExactly((float) (pauses / seconds), (float) longest);
  }

  private static Condition.Result gate(
      String condition, List<RunAnalysis> before, List<RunAnalysis> after) {
    return ReleaseCondition.parse(condition).evaluate(Comparison.of(before, after));
  }
}
