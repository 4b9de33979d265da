package gclab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.Analysis;
import gclab.analysis.Analyzer;
import gclab.parser.GcLog;
import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.report.model.Origin;
import gclab.report.text.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SafetyTest {
  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.of(
            "\u001b[2J",
            "\u009b",
            "\u0007",
            "\r",
            "\n",
            "\0",
            "\u202e",
            "\ud800",
            "\uffff",
            "</script>",
            "<!--",
            "<img src=x>",
            "\"",
            "'",
            "&",
            "]]>",
            "\u4e2d",
            " ",
            "a")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Property(tries = 25, seed = "1")
  void foreignTextDoesNothing(@ForAll("hostile") String text) throws IOException {
    Report report = Examples.everywhere(text);
    String detailed =
        new String(Examples.bytes(report, Format.TEXT, new TextOptions(100, false, true)), UTF_8);
    String page = Examples.text(report, Format.HTML);
    for (String written :
        List.of(
            detailed,
            page,
            Examples.text(report, Format.TEXT),
            Examples.text(report, Format.JSON),
            Examples.text(report, Format.CSV).replace("\r\n", ""))) {
      assertThat(
              written
                  .codePoints()
                  .filter(c -> c != '\n' && (Character.isISOControl(c) || c == 0x202e))
                  .toArray())
          .isEmpty();
    }
    assertThat(markup(page))
        .isEqualTo(markup(Examples.text(Examples.everywhere("plain"), Format.HTML)));
    assertThat(ParsedJson.of(report).at("/runs/0/files/0").asText()).isEqualTo(text);
  }

  /** The page's tags, without the spans that hold each word of a flag. */
  private static List<String> markup(String page) {
    return Pattern.compile("<(?!/?span)[!/\\w-]+")
        .matcher(page)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void keepsSecretsOfTheCommandLineOut(Format format) throws IOException {
    List<String> flags =
        List.of(
            "-Xmx512m",
            "-Ddb.password=hunter2",
            "-javaagent:apm.jar=key=hunter2",
            "-agentlib:jdwp=address=hunter2");
    Run run = Examples.run(300, Examples.g1().flags(flags).build(), "gc.log", "System.gc()");
    var unread =
        new InputSummary.UnreadLine(
            new SourceRef("gc.log", 1, 1), "[GC garbled -Dtoken=two words hunter2");
    var input =
        new InputSummary(List.of("gc.log"), 300, 0, 0, 1, List.of(unread), List.of(), List.of());
    Report report =
        Reports.analysis(
            Analyzer.analyze(new GcLog(List.of(run), input)),
            Origin.of("gc.log", input),
            LogLines.NONE);
    byte[] bytes = Examples.bytes(report, format, new TextOptions(100, false, true));
    String written = format == Format.PDF ? PdfTest.textOf(bytes) : new String(bytes, UTF_8);
    assertThat(written)
        .doesNotContain("hunter2")
        .contains(format == Format.CSV ? "gc.log" : "-Ddb.password=");
  }

  @Test
  void keepsSecretsOfAScenarioOut() {
    assertThat(Secrets.typed("jdk=21 -Dkey='two words' -Xmx1g"))
        .startsWith("jdk=21 ")
        .endsWith(" -Xmx1g")
        .doesNotContain("two", "words");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void readsTheLogAgainOnlyForFormatsThatQuoteIt(Format format) {
    List<Collection<SourceRef>> asked = new ArrayList<>();
    LogLines lines =
        events -> {
          asked.add(events);
          return Map.of();
        };
    Examples.bytes(
        Reports.analysis(
            new Analysis(Examples.INPUT, List.of(Examples.diagnosed(300), Examples.diagnosed(300))),
            Examples.ORIGIN,
            lines),
        format,
        new TextOptions(100, false, true));
    assertThat(asked).hasSize(format == Format.HTML || format == Format.PDF ? 1 : 0);
  }
}
