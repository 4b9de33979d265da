package gclab.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gclab.analysis.window.TimeWindow;
import gclab.parser.GcLog;
import gclab.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** What someone on call does with the report on {@link Stalls}, in each browser. */
abstract class Investigations {
  @TempDir static Path folder;

  private final Browser browser;

  Investigations(Browser browser) {
    this.browser = browser;
  }

  @BeforeAll
  static void write() throws IOException {
    Files.write(
        folder.resolve("report.html"),
        Examples.bytes(Stalls.report(folder), Format.HTML, TextOptions.DEFAULT));
  }

  @BeforeEach
  void open() {
    browser.driver().get(folder.resolve("report.html").toUri().toString());
  }

  private void goTo(String typed) {
    WebElement field = browser.centred("[data-go]", 0);
    field.clear();
    field.sendKeys(typed, Keys.ENTER);
  }

  private void chooseClock(String mode) {
    browser.one("option[value='" + mode + "']").click();
  }

  private String firstEvent() {
    return browser.one(".events tbody tr").getText();
  }

  private List<String> choices() {
    return browser.all("[data-answer] button").stream().map(WebElement::getText).toList();
  }

  @Test
  void theSameTimeIsLookedUpAgainOnAnotherClock() {
    goTo("Oct 30 12:47");
    assertThat(browser.one(".events").getText()).doesNotContain("22.8 s");

    chooseClock("Europe/Berlin");
    browser.one("[data-go]").sendKeys(Keys.ENTER);

    assertThat(firstEvent()).startsWith("2026-10-30 12:47:09.680").contains("22.8 s");
  }

  @Test
  void goToTakesEveryFormThatAWindowTakes() throws IOException {
    GcLog log = Stalls.log(folder);
    for (String typed :
        List.of(
            "2026-10-30T07:47:09.680-0400:",
            "[2026-10-30T11:47:09,680Z]",
            "2026-10-30 07:47:09 -04:00",
            "2026-10-30_07:47",
            "2026/10/30 11:47 UTC",
            "30.10.2026 12:47 Europe/Berlin",
            "30.10.2026 12:47 CET",
            "30.10.2026 13:47 CEST",
            "Oct 30 4:47am pdt",
            "Oct 30 12:47 europe/berlin",
            "Oct 30 13:47 GMT+2",
            "30 Oct 2026 7:47am",
            "30-oct-2026 7:47:09 AM",
            "October 30, 2026 12:47 +01",
            "30 October 17:17+0530",
            "10/30/2026 07:47",
            "30/10/2026 07:47",
            "47m",
            "47 minutes 9 secs",
            "2829.6",
            "2829600ms")) {
      assertThat(TimeWindow.parse(typed, "49m").apply(log).runs().get(0).pauses())
          .as(typed)
          .hasSize(1);
      assertThat(
              (String)
                  browser.run(
                      """
          document.querySelector("[data-move=all]").click();
          const field = document.querySelector("[data-go]");
          field.value = arguments[0];
          field.form.requestSubmit();
          return document.querySelector(".events p").textContent + document.querySelector(".events tbody").textContent;
          """,
                      typed))
          .as(typed)
          .startsWith("1 of")
          .contains("22.8 s");
    }
    goTo("25:00");
    assertThat(browser.one("[data-answer]").getText()).contains("not a time");
    goTo("2020-01-01");
    assertThat(browser.one("[data-answer]").getText()).contains("outside this run");
  }

  @Test
  void goToAndAWindowRefuseTheSameZonesInTheSameWords() {
    Map.of(
            "BST",
            "Europe/London or Asia/Dhaka",
            "IST",
            "Asia/Kolkata or",
            "CST",
            "America/Chicago or",
            "NET",
            "not a known time zone",
            "Mars/Olympus",
            "not a known time zone")
        .forEach(
            (zone, words) -> {
              goTo("12:47 " + zone);
              assertThatThrownBy(() -> TimeWindow.parse("12:47 " + zone, null))
                  .hasMessageContaining(words)
                  .hasMessage(browser.one("[data-answer]").getText());
            });
  }

  @Test
  void aTimeThatComesOftenIsAChoice() {
    goTo("11:47 UTC");
    assertThat(choices()).containsExactly("Fri 2026-10-30", "Sat 2026-10-31", "Sun 2026-11-01");
    browser.one("[data-answer] button").click();
    assertThat(firstEvent()).contains("22.8 s");

    for (String clock : List.of("logged", "America/New_York")) {
      chooseClock(clock);
      goTo("Nov 1 01:30");
      assertThat(choices()).containsExactly("Sun 2026-11-01 -04:00", "Sun 2026-11-01 -05:00");
    }
    browser.all("[data-answer] button").get(1).click();
    chooseClock("UTC");
    assertThat(firstEvent()).startsWith("2026-11-01 06:30:30");
  }

  @Test
  void theTableFollowsTheLegendAndKeepsTheFocus() {
    WebElement young = browser.centred(".legend .key.dots.blue", 0);
    young.click();
    assertThat(browser.all(".events tbody tr")).hasSize(1);
    assertThat(firstEvent()).contains("Full");

    young.click();
    browser.centred(".legend .key.diamonds", 0).click();
    assertThat(browser.one(".events tbody").getText()).contains("22.8 s").doesNotContain("Full");

    browser.centred("[data-more]", 0).sendKeys(Keys.ENTER);
    assertThat(browser.focused()).isEqualTo(browser.all(".events tbody tr").get(12));
  }

  @Test
  void aPauseIsDrawnOverItsLengthAndNothingIsAllocatedInIt() {
    goTo("2026-10-30 07:47:20");

    assertThat(colouredShareOf("Pauses")).isGreaterThan(0.95);
    assertThat(colouredShareOf("Allocation and promotion")).isLessThan(0.02);
    new Actions(browser.driver()).moveToElement(browser.centred(".u-over", 1)).perform();
    assertThat(browser.all(".tip").get(1).getText()).contains("07:47:09.680", "22.8 s");

    goTo("2026-10-30 07:46:20");
    assertThat(colouredShareOf("Allocation and promotion")).isGreaterThan(0.95);
  }

  /** How many of a plot's columns of pixels hold any blue. */
  private double colouredShareOf(String title) {
    return ((Number)
            browser.run(
                """
        const chart = [...document.querySelectorAll(".chart")].find((each) => each.querySelector("h3").textContent === arguments[0]);
        const [canvas, plot] = [chart.querySelector("canvas"), chart.querySelector(".u-over")];
        const { data, width } = canvas.getContext("2d").getImageData(plot.offsetLeft, plot.offsetTop, plot.offsetWidth, plot.offsetHeight);
        const columns = new Set();
        for (let i = 0; i < data.length; i += 4) if (data[i + 3] > 20 && data[i + 2] > data[i] + 100) columns.add((i / 4) % width);
        return columns.size / width;
        """,
                title))
        .doubleValue();
  }

  @Test
  void oneClockTellsEveryTimeAndLasts() {
    chooseClock("Europe/Berlin");
    browser.driver().navigate().refresh();
    browser.centred(".finding", 0).click();

    assertThat(browser.one(".banner").getText()).contains("from 2026-10-30 12:00:30 +01:00");
    for (String place : List.of(".gist", ".card", ".evidence")) {
      assertThat(browser.one(place).getText()).contains("2026-10-30 12:47:09 +01:00");
    }
    assertThat(browser.one(".part").getText()).doesNotContain(" -04:00", " -05:00");

    chooseClock("uptime");
    assertThat(browser.one(".card").getText()).contains("at 47m 9s");
    assertThat(firstEvent()).startsWith("47m 9.68s");
  }

  @Test
  void theProvingLineIsMarkedAndInView() {
    browser.centred(".finding", 0).click();

    WebElement proof = browser.one(".evidence mark");
    assertThat(proof.getText()).contains(Stalls.PROOF);
    assertThat(
            browser.run(
                """
        const { left, top } = arguments[0].getClientRects()[0];
        return document.elementFromPoint(left + 4, top + 4);
        """,
                proof))
        .isEqualTo(proof);
  }
}
