package gclab.analysis.gate;

import static gclab.analysis.stats.Runs.covering;
import static gclab.analysis.stats.Runs.pause;
import static gclab.analysis.stats.Runs.run;
import static gclab.analysis.stats.Runs.spanMs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gclab.analysis.Analyzer;
import gclab.analysis.gate.Condition.Status;
import gclab.parser.BadInputException;
import gclab.parser.GcLog;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
  private static final Run RUN =
      run(
          Collector.SERIAL,
          covering(spanMs(0, 10_000)),
          pause(PauseKind.YOUNG, 1000, 100, 90, 10),
          pause(PauseKind.FULL, 9600, 400, 90, 10));
  private static final Run NO_PAUSES = run(Collector.SERIAL, covering(spanMs(0, 10)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p99>200ms|MET
      P50 > 100 ms|NOT_MET
      p50>=0.1s|MET
      p99.9>1s|NOT_MET
      mean>249ms|MET
      total>500ms|NOT_MET
      throughput<96%|MET
      throughput<94.5%|NOT_MET
      full>0|MET
      pauses>2|NOT_MET
      """)
  void bounds(String condition, Status status) {
    assertThat(evaluate(condition, RUN).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p99|in quotes
      p99>200|with its unit
      throughput<0.95|with its sign
      full>few|whole number
      latency>1s|is none of
      finding=memory-leek|nearest is 'memory-leak'
      severity>=high|info, warning or critical
      """)
  void mistakes(String condition, String message) {
    assertThatThrownBy(() -> Condition.parse(condition))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(condition, message);
  }

  @Test
  void whatTheLogCannotAnswerIsNoPass() {
    Run unstamped =
        run(Collector.SERIAL, Timeline.NO_CLOCK, pause(PauseKind.YOUNG, 0, 100, 90, 10));
    assertThat(evaluate("throughput<90%", unstamped).status()).isEqualTo(Status.UNANSWERABLE);
    assertThat(evaluate("throughput<90%", RUN, unstamped).status()).isEqualTo(Status.UNANSWERABLE);
    assertThat(evaluate("p99>1s", NO_PAUSES).status()).isEqualTo(Status.UNANSWERABLE);
  }

  @Test
  void anyRunCanMeetIt() {
    assertThat(evaluate("max>300ms", NO_PAUSES, RUN))
        .isEqualTo(
            new Condition.Result(
                "max>300ms", Status.MET, "in JVM (run 2), the longest pause is 400 ms"));
    assertThat(evaluate("max>1s", NO_PAUSES, RUN).status()).isEqualTo(Status.NOT_MET);
  }

  private static Condition.Result evaluate(String condition, Run... runs) {
    return Condition.parse(condition)
        .evaluate(Analyzer.analyze(new GcLog(List.of(runs), InputSummary.NONE)));
  }
}
