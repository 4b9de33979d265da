package gclab.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.Recorded;
import gclab.analysis.RunAnalysis;
import gclab.analysis.compare.Comparison;
import gclab.analysis.stats.Runs;
import gclab.parser.BadInputException;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReleaseConditionTest {
  /** The recordings shared two cores, where the same pauses may take half as long again. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "worse",
        "new-finding",
        "allocation>+10%",
        "pauses>+20%",
        "total>+20%",
        "p50>+20%",
        "p95>+20%",
        "p99>+20%",
        "max>+50%",
        "throughput<-2%"
      })
  void twoRunsOfOneBuildPass(String condition) {
    ReleaseCondition gate = ReleaseCondition.parse(condition);
    assertThat(
            Recorded.repeated()
                .flatMap(
                    name -> {
                      RunAnalysis one = Recorded.run(name);
                      RunAnalysis other = Recorded.run(name + "-again");
                      return Stream.of(Comparison.of(one, other), Comparison.of(other, one));
                    })
                .map(gate::evaluate)
                .filter(result -> result.status() != Condition.Status.NOT_MET))
        .isEmpty();
  }

  /** Before: the same 200 pauses of 100 ms, a second apart. */
  @ParameterizedTest
  @CsvSource({
    "1000, 160, 100, MET",
    "1300, 160, 100, NOT_MET",
    "1300, 220, 100, MET",
    "1300, 160, 110, MET"
  })
  void aSlowerHostExcusesOnlyTheSameWorkAndOnlySoMuch(
      int apartMs, int ms, int mb, Condition.Status status) {
    Comparison comparison = Comparison.of(steady(200, 100, 100), steady(200, apartMs, ms, mb));
    assertThat(Stream.of("worse", "p99>+20%", "total>+20%"))
        .extracting(condition -> ReleaseCondition.parse(condition).evaluate(comparison).status())
        .containsOnly(status);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "worse",
        "new-finding",
        "p99>+20%",
        "total>+50%",
        "full>+10%",
        "throughput<-5%",
        "full>0",
        "finding=out-of-memory"
      })
  void aCrashIsStopped(String condition) {
    Comparison crash =
        Comparison.of(Recorded.run("sessions/17-g1"), Recorded.run("sessions/17-g1-starved"));
    assertThat(ReleaseCondition.parse(condition).evaluate(crash).status())
        .isEqualTo(Condition.Status.MET);
  }

  /** Before: 200 pauses of 100 ms, each after 100 MB, a second apart. */
  @ParameterizedTest
  @CsvSource({
    "p95>+20%, 200, 125, 100, MET",
    "p95>+20%, 200, 115, 100, NOT_MET",
    "p99 > +20 %, 30, 150, 100, MET",
    "p99>+20%, 30, 125, 100, MET",
    "p50<-10%, 200, 80, 100, MET",
    "allocation>+10%, 200, 100, 115, MET",
    "allocation>+10%, 600, 100, 100, NOT_MET",
    "live>+10%, 200, 100, 100, UNANSWERABLE",
    "p99>120ms, 200, 125, 100, MET"
  })
  void aChangeIsHeldAgainstItsBound(
      String condition, int pauses, int ms, int mb, Condition.Status status) {
    Comparison comparison = Comparison.of(steady(200, 100, 100), steady(pauses, ms, mb));
    assertThat(ReleaseCondition.parse(condition).evaluate(comparison).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"p99>20%, with its sign", "slower, 'new-finding'", "speed>+5%, none of"})
  void aMistakeSaysHowToWriteIt(String condition, String help) {
    assertThatThrownBy(() -> ReleaseCondition.parse(condition))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(help);
  }

  private static RunAnalysis steady(int pauses, int ms, int mb) {
    return steady(pauses, 1000, ms, mb);
  }

  private static RunAnalysis steady(int pauses, long apartMs, int ms, int mb) {
    Run run =
        Runs.run(
            Collector.G1,
            Runs.covering(Runs.spanMs(0, apartMs * pauses + 500)),
            List.of(),
            IntStream.rangeClosed(1, pauses)
                .mapToObj(i -> Runs.pause(PauseKind.YOUNG, apartMs * i, ms, 10 + mb, 10))
                .toList());
    return Analyzer.analyze(run, InputSummary.NONE, AnalysisOptions.DEFAULT);
  }
}
