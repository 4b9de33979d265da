package gclab.report;

import static gclab.parser.internal.Units.GB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gclab.analysis.Analyzer;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.report.compose.TuningWords;
import gclab.report.model.Origin;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Progress;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import gclab.simulator.tune.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What every format says of real tunings. */
class TuningTest {
  private static final TuneRequest ASKED =
      TuneRequest.of(Goal.LATENCY)
          .withMaxPause(Duration.ofMillis(75))
          .withMemoryLimit(3 * GB)
          .withJdk(21)
          .withCpus(2)
          .withCurrentFlags("-Xmx384m -Ddb.password=hunter2 -Xloggc:/srv/shop/gc.log");

  private static final GcLog LOG =
      GcLogReader.read(Path.of(System.getProperty("gclab.root"), "samples/cms-failures.log.gz"));
  private static final Origin ORIGIN = Origin.of("gc.log", LOG.input());
  private static final Tuning TUNING =
      Tuner.tune(LOG.runs().get(0), LOG.input(), ASKED, Progress.NONE);
  private static final Report REPORT = Reports.tune(TUNING, ORIGIN);

  @Test
  void theAnswerFitsOneScreen() {
    String text = Examples.text(REPORT, Format.TEXT);

    assertThat(text.lines()).hasSizeLessThanOrEqualTo(24);
    assertThat(text)
        .containsSubsequence(
            "Better:", "CMS lost the race", "Run with: -XX:+UseG1GC", "Main risk:");
  }

  @Test
  void predictedTimesHaveTwoDigitsAndTheTimePausedARange() {
    String time = "([1-9]\\d?0?|\\d\\.\\d) m?s";

    assertThat(Examples.text(REPORT, Format.TEXT).replaceAll("\\s+", " "))
        .containsPattern(
            "time paused from 1.96 s to about %1$s \\(likely %1$s to %1$s\\)".formatted(time))
        .containsPattern("the longest pause from 166 ms to about " + time);
  }

  /** Its three full collections are too brief for a finding, and far longer than other pauses. */
  @Test
  void latencyNamesWhatMakesTheLongestPause() {
    Path root = Path.of(System.getProperty("gclab.root"));
    GcLog log = GcLogReader.read(root.resolve("bench/recordings/first/export/17-parallel.log.gz"));
    Tuning tuning =
        Tuner.tune(log.runs().get(0), log.input(), TuneRequest.of(Goal.LATENCY), Progress.NONE);

    assertThat(new TuningWords(tuning).summary())
        .contains("The longest pause, a full collection, took 115 ms.");
  }

  @Test
  void aHigherLoadSaysWhyTodaysLineWillNotDo() {
    TuneRequest request = TuneRequest.of(Goal.THROUGHPUT).withLoad(3);
    Tuning tuning = Tuner.tune(LOG.runs().get(0), LOG.input(), request, Progress.NONE);

    assertThat(new TuningWords(tuning).summary()).contains("Today's line will not do, because ");
  }

  @Test
  void everyFormatRepeatsTheQuestionWithoutSecrets() throws IOException {
    for (Format format : List.of(Format.TEXT, Format.HTML)) {
      assertThat(Examples.text(REPORT, format).replaceAll("<[^>]*>", "").replaceAll("\\s+", " "))
          .contains(
              "goal: latency",
              "longest pause: 75 ms",
              "memory limit: 3 GB",
              "JDK: 21",
              "CPUs: 2",
              "current flags: -Xmx384m")
          .doesNotContain("hunter2");
    }
    assertThat(Examples.text(REPORT, Format.CSV).lines().skip(1))
        .isNotEmpty()
        .allMatch(row -> row.contains(",latency,75,,3221225472,21,2,"))
        .noneMatch(row -> row.contains("hunter2"));
    JsonNode json = ParsedJson.of(REPORT);
    assertThat(json.at("/question/memoryLimitBytes").asLong()).isEqualTo(3 * GB);
    assertThat(json.at("/question/maxPauseMs").asInt()).isEqualTo(75);
    assertThat(json.toString()).doesNotContain("hunter2");
  }

  @Test
  void theLogsPathIsInTheLineToDeployButInNothingThatIsPassedOn() {
    assertThat(Examples.text(REPORT, Format.TEXT)).contains("file=/srv/shop/gc.log");
    for (Format format : List.of(Format.HTML, Format.MARKDOWN)) {
      assertThat(Examples.text(REPORT, format)).contains("file=...").doesNotContain("/srv/shop");
    }
  }

  @Test
  void everyLineWithAHiddenPathSaysSoRightBelow() {
    String warning = "Paths are hidden above.";
    assertThat(Examples.text(REPORT, Format.TEXT)).doesNotContain(warning);
    Map.of(
            Format.MARKDOWN, "file=\\.\\.\\.[^`]*\\n```\\n\\n(.*)",
            Format.HTML,
                "(?s)class=\"flags[^>]*>\\s*<span[^<]*</span>\\s*<code>(?:(?!</code>).)*?file=\\.\\.\\..*?</div>(.*?)</p>")
        .forEach(
            (format, lineAndNextParagraph) ->
                assertThat(
                        Pattern.compile(lineAndNextParagraph)
                            .matcher(Examples.text(REPORT, format))
                            .results()
                            .map(found -> found.group(1)))
                    .as("%s", format)
                    .isNotEmpty()
                    .allMatch(next -> next.replaceAll("<[^>]*>", "").strip().startsWith(warning)));
  }

  /** The log has five full collections, and its longest pause takes 0.166 s. */
  @Test
  void fromFiguresAreTheLogs() throws IOException {
    JsonNode json = ParsedJson.of(REPORT);

    assertThat(json.at("/summary").asText()).contains("the longest pause from 166 ms to");
    assertThat(json.at("/curve/today/collections/full").asInt()).isEqualTo(5);
    assertThat(json.at("/curve/today/pauses")).isEqualTo(json.at("/logged/pauses"));
  }

  @Test
  void saysWhatBecomesOfEachFinding() throws IOException {
    JsonNode findings = ParsedJson.of(REPORT).at("/findings");

    assertThat(findings.findValuesAsText("id"))
        .contains("concurrent-mode-failure", "full-gc", "promotion-failed");
    assertThat(findings.findValuesAsText("outcome"))
        .isSubsetOf("fixed", "improved", "remains", "not-flags")
        .contains("fixed");
  }

  @Test
  void analyzeShowsThePlanThatTuneStartsFrom() throws IOException {
    Report analysis = Reports.analysis(Analyzer.analyze(LOG), ORIGIN, LogLines.NONE);
    JsonNode run = ParsedJson.of(analysis).at("/runs/0");
    var ofRemedies = new ArrayList<String>();
    run.at("/findings")
        .findValues("add")
        .forEach(add -> add.forEach(flag -> ofRemedies.add(flag.asText())));

    assertThat(run.at("/plan/add"))
        .extracting(JsonNode::asText)
        .isNotEmpty()
        .isSubsetOf(ofRemedies)
        .contains("-XX:+UseCMSInitiatingOccupancyOnly");
    assertThat(Examples.text(analysis, Format.TEXT)).contains("All fixes together");
  }
}
