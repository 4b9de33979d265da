package gclab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gclab.analysis.Analyzer;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.event.CallStack;
import gclab.parser.event.FlightData;
import gclab.parser.event.FlightData.CodeSample;
import gclab.parser.event.Run;
import gclab.report.model.Origin;
import gclab.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The code of a recording in reports, and its flame graph in a real browser. */
class CodePageTest {
  private static final String HOSTILE = "</title></svg><img src=x onerror=alert(1)>\033[2J";

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  /** Three quarters are allocated in the first method, and the rest in the second. */
  private static Report report() {
    GcLog log = GcLogReader.read(Path.of(System.getProperty("gclab.root"), "samples/shop.jfr.gz"));
    Run run = log.runs().get(0);
    var main = new CallStack("shop.Shop.main", 3, null);
    List<CodeSample> samples =
        List.of(
            new CodeSample(0, Optional.of(new CallStack("shop.Cart.add", 5, main)), "long[]", 3000),
            new CodeSample(
                0, Optional.of(new CallStack("shop.Odd." + HOSTILE, 5, main)), HOSTILE, 1000));
    var data = new FlightData(samples, samples, samples, List.of(), List.of());
    var named =
        new Run(
            run.jvm(),
            run.timeline(),
            run.files(),
            run.pauses(),
            run.concurrentPhases(),
            run.cycles(),
            run.safepoints(),
            run.stalls(),
            run.notices(),
            Optional.of(data));
    return Reports.analysis(
        Analyzer.analyze(new GcLog(List.of(named), log.input())),
        Origin.of("shop.jfr", log.input()),
        LogLines.NONE);
  }

  private static double shareOf(WebElement box) {
    return ((Number)
            browser.run(
                "return arguments[0].width.baseVal.value / arguments[0].parentNode.clientWidth",
                box))
        .doubleValue();
  }

  @Test
  void boxesAreAsWideAsTheirBytesAndWidenOnAClickOrByKeyboard() throws IOException {
    Path file =
        Files.write(
            folder.resolve("report.html"),
            Examples.bytes(report(), Format.HTML, TextOptions.DEFAULT));
    browser.driver().get(file.toUri().toString());
    List<WebElement> boxes = browser.all(".flame-rows svg svg");
    assertThat(boxes).hasSize(6);
    assertThat(shareOf(boxes.get(2))).isCloseTo(0.75, within(0.01));
    browser.centred(".flame-rows rect", 3).click();
    assertThat(shareOf(boxes.get(3))).isCloseTo(1, within(0.01));
    assertThat(boxes.get(2).getDomAttribute("display")).isEqualTo("none");
    browser.centred(".flame-rows rect", 0).click();
    assertThat(shareOf(boxes.get(3))).isCloseTo(0.25, within(0.01));

    WebElement graph = browser.one(".flame-rows");
    graph.sendKeys(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
    assertThat(browser.one(".flame-chosen").getText()).contains("Cart.add");
    assertThat(shareOf(boxes.get(2))).isCloseTo(1, within(0.01));
    graph.sendKeys(Keys.ESCAPE, Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ENTER);
    assertThat(shareOf(boxes.get(3))).isCloseTo(1, within(0.01));

    assertThat(boxes.get(3).getDomProperty("textContent")).contains("<img src=x");
    assertThat(browser.all("img")).isEmpty();
    assertThat(browser.consoleProblems()).isEmpty();
  }

  @Test
  void namesStayTextInEveryFormat() throws IOException {
    Report report = report();
    assertThat(ParsedJson.of(report).at("/runs/0/code/allocators/1/class").asText())
        .isEqualTo(HOSTILE);
    assertThat(PdfTest.textOf(Examples.bytes(report, Format.PDF, TextOptions.DEFAULT)))
        .contains("shop.Cart.add", "<img");
    assertThat(
            new String(
                Examples.bytes(report, Format.TEXT, new TextOptions(200, false, true)), UTF_8))
        .contains("<img")
        .doesNotContain("\033");
  }
}
