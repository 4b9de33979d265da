package gclab.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gclab.parser.GcLogReader;
import gclab.testing.Browser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The main ways through the pages, for each browser. Each starts from the printed link. */
abstract class Journeys {
  static final String DONE = ".part canvas";

  @RegisterExtension final Servers servers = new Servers();
  @TempDir Path data;
  @TempDir Path files;
  Client client;

  private final Browser browser;

  Journeys(Browser browser) {
    this.browser = browser;
  }

  @BeforeEach
  void signIn() throws InterruptedException {
    client = servers.start(data);
    browser.driver().get(servers.signInLink());
    browser.await(".drop");
  }

  void open(String path) {
    browser.driver().get(client.address() + path);
  }

  String sample(String name) throws Exception {
    return client.upload(name).substring("/api".length());
  }

  void follow(String link, String arrival) throws InterruptedException {
    browser.driver().findElement(By.linkText(link)).click();
    browser.await(arrival);
  }

  String value(String name) {
    return browser.one("[name=" + name + "]").getDomProperty("value");
  }

  /** Where the page's own script has run, and its address ends so. */
  void awaitAddress(String end) throws InterruptedException {
    browser.waitUntil(
        "the address ends in " + end,
        () ->
            ((String) browser.run("return document.readyState === 'complete' ? location.href : ''"))
                .endsWith(end));
  }

  @Test
  void fromUploadThroughReportAndWhatIfToDelete() throws Exception {
    browser
        .one("#files")
        .sendKeys(
            Files.write(files.resolve("orders.log"), Client.sample("parallel-jdk8")).toString());
    browser.await(DONE);
    assertThat(browser.one(".log-head").getText()).contains("orders.log", "Parallel", "73 pauses");

    browser.one(".question summary").click();
    browser.one("[name=from]").sendKeys("2s", Keys.ENTER);
    browser.await(".banner", "from 2s");
    awaitAddress("?from=2s");
    assertThat(browser.focused()).isEqualTo(browser.one(".question summary"));

    follow("What if", ".scenarios");
    browser
        .all("[name=flags]")
        .get(0)
        .sendKeys("-Xmn200m -XX:OnOutOfMemoryError=\"curl -u me:secret host\"");
    browser.await("output", "Kept out");
    browser.one("[data-add]").click();
    browser.focused().sendKeys("-XX:+UseSerialCG");
    browser.await("output .critical", "-XX:+UseSerialGC");
    browser.focused().sendKeys(Keys.BACK_SPACE, Keys.BACK_SPACE, "GC", Keys.ENTER);
    browser.await(DONE);
    awaitAddress(
        "/whatif?flags=-Xmn200m+%27-XX%3AOnOutOfMemoryError%3D%3Cprivate%3E%27&flags=-XX%3A%2BUseSerialGC&from=2s");
    assertThat(browser.one(".part").getText()).contains("-Xmn200m", "-XX:+UseSerialGC");
    assertThat(browser.driver().getPageSource()).doesNotContain("me:secret");

    String result = browser.driver().getCurrentUrl();
    follow("Delete", ".danger");
    follow("Keep it", DONE);
    assertThat(browser.driver().getCurrentUrl()).isEqualTo(result);

    follow("Delete", ".danger");
    new Actions(browser.driver()).doubleClick(browser.one(".danger")).perform();
    browser.await(".news", "Deleted orders.log.");
    assertThat(Client.contents(data)).isEmpty();
    String again = URI.create(result).getPath().replace("whatif", "delete");
    assertThat(client.post(again, "").header("Location")).startsWith("/?deleted=");
  }

  @Test
  void aChosenFolderKeepsItsJvmsApart() throws Exception {
    Path pods = ComposedLogs.pods(files);
    choose(pods);

    assertIsStoredAs(pods);
    browser.await(".scripted .tabs a[href='#run-2']").click();
    browser.await("#run-2 .caption", "b/gc.log, run 2 of 2 in pods");
    follow("Tune", "[name=goal]");
    awaitAddress("/tune");
    assertThat(value("run")).isEqualTo("2");
  }

  void choose(Path folder) throws IOException {
    browser.one("#folder").sendKeys(folder.toString());
  }

  void assertIsStoredAs(Path pods) throws Exception {
    browser.await(".log-name", "pods");
    String log = "/api" + URI.create(browser.driver().getCurrentUrl()).getPath();
    JsonNode runs = client.get(log).json().get("runs");

    assertThat(runs.valueStream().map(run -> run.at("/pauses/count").asInt()))
        .containsExactly(30, 20)
        .isEqualTo(GcLogReader.read(pods).runs().stream().map(run -> run.pauses().size()).toList());
    try (var zip =
        new ZipInputStream(new ByteArrayInputStream(client.get(log + "/original").body()))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("pods/a/gc.log");
      assertThat(zip.getNextEntry().getName()).isEqualTo("pods/b/gc.log");
    }
  }

  @Test
  void anUploadThatIsCancelledWhileItIsReadIsNotStored() throws Exception {
    cancelAt("Reading the log");
    browser
        .one("#files")
        .sendKeys(
            Files.writeString(files.resolve("gc.log"), ComposedLogs.text(null, 1, 20_000, 256))
                .toString());

    browser.await(".problem", "Nothing was stored");
    Client.eventually(
        "nothing is left",
        () -> Client.unfinished(data).isEmpty() && client.get("/api/logs").json().isEmpty());
  }

  /** From within the page, since a driver on a busy machine would come too late. */
  void cancelAt(String stage) {
    browser.run(
        """
        const box = document.querySelector(".progress");
        const watch = new MutationObserver(() => {
          if (!box.textContent.includes(arguments[0])) return;
          watch.disconnect();
          box.querySelector("button").click();
        });
        watch.observe(box, { subtree: true, childList: true });
        """,
        stage);
  }

  @Test
  void whatIsTypedSurvivesBackReloadAndTabsAndTodaysFlagsStayWithTheLog() throws Exception {
    String log = sample("parallel-jdk8");
    open(log);
    follow("What if", ".scenarios");
    awaitAddress("/whatif");
    browser.one("[data-add]").click();
    browser.focused().sendKeys("-Xmn99m");
    browser.one("[name=currentFlags]").sendKeys("-Xss1m -Dkey=secret");

    follow("Tune", "[name=goal]");
    awaitAddress("/tune");
    assertThat(value("currentFlags")).isEqualTo("-Xss1m -Dkey=secret");
    browser.one("[name=maxHeap]").sendKeys("3g");
    browser.one("option[value=latency]").click();
    browser.driver().navigate().refresh();
    assertThat(List.of(value("maxHeap"), value("goal"))).containsExactly("3g", "latency");

    browser.driver().navigate().back();
    awaitAddress("/whatif");
    assertThat(browser.all("[name=flags]").get(2).getDomProperty("value")).isEqualTo("-Xmn99m");
    browser.driver().navigate().back();
    awaitAddress(log);
    follow("Tune", "[name=goal]");
    awaitAddress("/tune");
    assertThat(List.of(value("maxHeap"), value("currentFlags")))
        .containsExactly("3g", "-Xss1m -Dkey=secret");

    follow("Report", DONE);
    awaitAddress(log);
    assertThat(browser.one("[data-unapplied]").isDisplayed()).isTrue();
    browser.one("[name=currentFlags]").sendKeys(Keys.ENTER);
    awaitAddress("?currentFlags=-Xss1m+%27-Dkey%3D%3Cprivate%3E%27");
    assertThat(value("currentFlags")).isEqualTo("-Xss1m -Dkey=secret");
    assertThat(browser.one("[data-unapplied]").isDisplayed()).isFalse();
    browser.run("sessionStorage.clear()");
    open(log + "/whatif");
    assertThat(value("currentFlags")).isEqualTo("-Xss1m '-Dkey=<private>'");
  }

  @Test
  void aLineOfFlagsIsMigratedWithoutEnteringTheAddress() throws Exception {
    follow("Check flags", "[data-review]");
    browser.one("[name=flags]").sendKeys("-Xmx4g -XX:+UseConcMarkSweepGC -Dkey=secret");
    browser.one("[name=fromJdk]").sendKeys("8");
    browser.one("[name=jdk]").sendKeys("21", Keys.ENTER);
    browser.await(".part .flags", "-XX:+UseG1GC");

    browser.driver().navigate().refresh();
    browser.await(".part .flags", "-Dkey=secret");
    assertThat(browser.driver().getCurrentUrl()).isEqualTo(client.address() + "/flags");
  }

  @Test
  void oneOfThirtyLogsOfTheSameNameIsFoundAndRenamed() throws Exception {
    for (int day = 1; day <= 30; day++) {
      var start = OffsetDateTime.parse("2026-03-01T14:00+01:00").withDayOfMonth(day);
      client.upload(
          "gc.log", ComposedLogs.text(start, 1, day == 17 ? 91 : 20, day == 9 ? 4096 : 256));
    }
    open("/");
    browser.one("option[value=heap]").click();
    browser.await(".logs li", "2026-03-09");
    assertThat(browser.one(".logs li").getText()).contains("4 GB heap");

    browser.one("[name=search]").sendKeys("parallel 03-17");
    browser.await("[data-count]", "1 of 30");
    assertThat(browser.focused()).isEqualTo(browser.one("[name=search]"));
    String facts = browser.one(".facts-line").getText();
    assertThat(facts).startsWith("2026-03-17 14:00 +01:00 · 90 s · 256 MB heap");

    follow("Rename", "[name=name]");
    browser.one("[name=name]").clear();
    browser.one("[name=name]").sendKeys("orders, before", Keys.ENTER);
    browser.await(":target", "orders, before");
    assertThat(List.of(value("search"), value("sort"))).containsExactly("parallel 03-17", "heap");
    assertThat(browser.one("[name=after]").getDomProperty("textContent"))
        .contains("orders, before · " + facts);
  }

  @Test
  void aLapsedSignInLeadsBackToTheSamePlaceAndOneCanSignOut() throws Exception {
    String log = sample("parallel-jdk8");
    open(log + "/tune");
    browser.one("[name=maxHeap]").sendKeys("3g");
    browser.driver().manage().deleteAllCookies();

    browser.one("[name=maxHeap]").sendKeys(Keys.ENTER);
    browser.await("[name=token]").sendKeys(client.token(), Keys.ENTER);
    browser.await("[name=goal]");
    awaitAddress(log + "/tune");
    assertThat(value("maxHeap")).isEqualTo("3g");

    browser.one(".sign-out button").click();
    browser.await(".dialog", "signed out");
    open(log + "?to=5s#run-1-timeline");
    browser.await("[name=token]").sendKeys(client.token(), Keys.ENTER);
    browser.await(DONE);
    awaitAddress(log + "?to=5s#run-1-timeline");
  }
}
