package gclab.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import gclab.app.serve.work.Limits;
import gclab.parser.internal.Units;
import gclab.testing.Browser;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Pages answer the question that was asked, about the run that is open. All share one server. */
class AnswersTest {
  @RegisterExtension static final Browser browser = new Browser();
  private static final Servers SERVERS = new Servers();
  private static final OffsetDateTime NOON = OffsetDateTime.parse("2026-03-04T12:00Z");
  private static final String ERROR = ".question .problem";

  @TempDir static Path data;
  @TempDir Path files;
  private static Client client;
  private static String healthy;
  private static String fleet;

  @BeforeAll
  static void start() throws Exception {
    client =
        SERVERS.start(Servers.onLoopback(data, new Limits(4 * Units.MB, Units.GB, 6 * Units.MB)));
    healthy = sample("g1-healthy");
    // Each pod runs for five minutes, an hour after the one before, and has its number of MB beyond
    // 256.
    var zip = new ByteArrayOutputStream();
    try (var out = new ZipOutputStream(zip)) {
      for (int pod = 1; pod <= 25; pod++) {
        out.putNextEntry(new ZipEntry("orders-%02d/gc.log".formatted(pod)));
        out.write(
            ComposedLogs.text(NOON.plusHours(pod), 1, 300, 256 + pod)
                .getBytes(StandardCharsets.UTF_8));
      }
    }
    fleet =
        "/logs/"
            + client.post("/api/logs?name=pods.zip", zip.toByteArray()).json().get("id").asText();
  }

  @AfterAll
  static void stop() {
    SERVERS.afterEach(null);
  }

  @BeforeEach
  void signIn() throws InterruptedException {
    browser.devTools(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", files.toString()));
    open("/sign-in");
    enterToken(".drop");
  }

  private static void enterToken(String arrival) throws InterruptedException {
    browser.await("[name=token]").sendKeys(client.token(), Keys.ENTER);
    browser.await(".scripted " + arrival);
  }

  private static String sample(String name) throws Exception {
    return client.upload(name).substring("/api".length());
  }

  private static void open(String path) {
    browser.driver().get(client.address() + path);
  }

  private static void click(String link) {
    browser.driver().findElement(By.linkText(link)).click();
  }

  private static String value(String name) {
    return browser.one("[name=" + name + "]").getDomProperty("value");
  }

  private static void enter(String name, String text) {
    WebElement field = browser.centred("[name=" + name + "]", 0);
    field.clear();
    field.sendKeys(text, Keys.ENTER);
  }

  private String download(String format, String name) throws Exception {
    click(format);
    browser.waitUntil(name + " is saved", () -> files.resolve(name).toFile().length() > 0);
    return Files.readString(files.resolve(name), StandardCharsets.ISO_8859_1);
  }

  private static Path notes(String log) {
    return data.resolve(log.substring(1)).resolve("notes.json");
  }

  @Test
  void aTypoGetsTheErrorThatTheApiGivesAndStaysInItsField() throws Exception {
    open(healthy + "/whatif");
    enter("flags", "");
    browser.await(ERROR, "Give the flags to try");
    for (String typo :
        List.of(
            "-Xmx1g XX:+UseParallelGC",
            "-Xmx 2g",
            "-XX:MaxGCPauseMillis=",
            "-Xmx1g -XX:NewRatio=two",
            "-Xmx1g -XX:+UseG1GC=yes")) {
      enter("flags", typo);
      browser.await(
          ERROR,
          client.post("/api" + healthy + "/whatif", "{\"flags\": [\"" + typo + "\"]}").error());
      assertThat(value("flags")).isEqualTo(typo);
      assertThat(browser.driver().getCurrentUrl()).endsWith("/whatif");
    }
  }

  @Test
  void privateValuesCountInTheAnswerButReachNeitherAddressNorStore() throws Exception {
    String log = sample("parallel-jdk8");
    open(log + "/tune");
    browser.one("[name=jdk]").sendKeys("25");
    enter("currentFlags", "-Djava.endorsed.dirs=/swordfish -Xloggc:/swordfish/gc.log");
    browser.await(".part .flags");
    String shown = browser.one(".part").getText();
    assertThat(shown)
        .containsPattern("Remove, if set\\s[^\\n]*-Djava.endorsed.dirs")
        .contains("file=/swordfish/gc.log");
    assertThat(browser.driver().getCurrentUrl()).doesNotContain("swordfish");
    assertThat(notes(log)).content().contains("endorsed").doesNotContain("swordfish");
    String query =
        URI.create(browser.driver().getCurrentUrl()).getRawQuery().replace("&wait=1", "");
    assertThat(client.get("/api" + log + "/tune.txt?" + query).text())
        .as("a colleague's")
        .containsPattern("Remove[^\\n]*endorsed")
        .doesNotContain("swordfish");
  }

  @Test
  void refusedCurrentFlagsAreNotKept() throws Exception {
    String log = sample("g1-healthy");
    open(log + "/whatif");
    browser.one("[name=flags]").sendKeys("-Xmx1g");
    enter("currentFlags", "-Xmx4g");
    browser.await(ERROR, "384 MB");
    assertThat(notes(log)).doesNotExist();
  }

  @Test
  void backShowsAnOldErrorOnlyUnderItsOwnText() throws Exception {
    open(healthy + "?from=yesterday");
    browser.await(ERROR, "not a time");
    enter("from", "2s");
    browser.await(".banner", "from 2s");
    browser.driver().navigate().back();
    browser.await(ERROR, "'yesterday' is not a time");
    assertThat(value("from")).isEqualTo("yesterday");
  }

  @Test
  void headroomIsTheHeadlineAndEveryDownloadRepeatsTheQuestion() throws Exception {
    String other =
        client.upload(
            "tuesday.log", new String(Client.sample("g1-healthy"), StandardCharsets.UTF_8));
    open(healthy + "/whatif?flags=-Xmx1g&maxPause=1ms");
    browser.await(".part", "over the limit of 1 ms");
    assertThat(browser.one(".banner h1").getText()).contains("the longest pause exceeds 1 ms");
    open(
        healthy
            + "/whatif?flags=-Xmx1g&maxPause=2s&headroom=true&learnFrom="
            + other.substring("/logs/".length()));
    browser.await(".banner", "Headroom");
    assertThat(browser.one(".banner h1").getText())
        .startsWith("Today's flags bear")
        .contains("With -Xmx1g");
    assertThat(browser.one(".rows").getText())
        .containsSubsequence("Most load", "Today's flags", "Scenario 1");
    assertThat(browser.one(".part").getText()).as("today, once").doesNotContain("Its replay");
    for (Map.Entry<String, String> format :
        Map.of("JSON", "json", "CSV", "csv", "Text", "txt", "Markdown", "md", "HTML", "html")
            .entrySet()) {
      assertThat(download(format.getKey(), "gc-whatif." + format.getValue()))
          .contains("2s", "tuesday.log")
          .containsPattern("\"today\" ?: ?\\{|\\ntoday,|Today.{1,6}s flags");
    }
  }

  @Test
  void checkedFlagsCanBeDownloaded() throws Exception {
    open("/flags");
    browser.one("[name=jdk]").sendKeys("21", Keys.ENTER);
    browser.await(ERROR, "Paste the flags");
    browser.one("[name=flags]").sendKeys("-XX:+UseConcMarkSweepGC");
    enter("fromJdk", "8");
    browser.await(".part");
    assertThat(download("Text", "flags.txt")).contains("JDK 21", "-XX:+UseG1GC");
  }

  @Test
  void theCookieThatAnotherPortReceivesOpensNothing() throws Exception {
    var received = new AtomicReference<String>();
    HttpServer neighbour =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    neighbour.createContext(
        "/",
        exchange -> {
          received.set(exchange.getRequestHeaders().getFirst("Cookie"));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("Another server".getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    neighbour.start();
    try {
      browser.driver().get("http://127.0.0.1:" + neighbour.getAddress().getPort());
      assertThat(browser.run("return localStorage.length")).isEqualTo(0L);
    } finally {
      neighbour.stop(0);
    }
    String cookie = received.get();
    assertThat(cookie).contains("gclab-");
    Client other = client.stranger();
    for (String path : List.of("/", healthy, "/api/logs", "/api" + healthy + "/original")) {
      assertThat(other.get(path, "Cookie", cookie).status()).isEqualTo(401);
      assertThat(
              other
                  .get(
                      path,
                      "Cookie",
                      cookie,
                      "Accept",
                      "text/html",
                      "Upgrade-Insecure-Requests",
                      "1")
                  .text())
          .doesNotContain("gc.log", "G1 Evacuation");
    }
    assertThat(other.post("/sign-out", "", "Cookie", cookie).status()).isEqualTo(401);
    open("/api" + healthy + "/original");
    browser.waitUntil(
        "its owner gets the file", () -> files.resolve("gc.log").toFile().length() > 0);
  }

  @Test
  void theOpenPodIsCompletedDownloadedAndKept() throws Exception {
    String part = ".part:not([hidden]) ";
    assertThat(client.get("/api" + fleet + "/report.html").text())
        .contains("foremost 20 runs", "ask for a report on run 23 alone");
    open(fleet);
    assertThat(browser.all(".part:has(.chart)")).as("drawn before any is opened").hasSize(5);
    open(fleet + "#run-23");
    browser.await("#run-23 canvas");
    assertThat(download("Text", "pods-run-23-report.txt"))
        .contains("orders-23", "279 MB")
        .doesNotContain("257 MB");

    click("Rename");
    browser.await(".scripted [name=name]").sendKeys(Keys.ENTER);
    browser.await("#run-23:not([hidden]) canvas");

    browser.driver().manage().deleteAllCookies();
    click("JSON");
    enterToken("#run-23:not([hidden]) canvas");

    browser.centred(".question summary", 0).click();
    enter("from", "2026-03-05 00:00");
    browser.await(part + ".caption", "orders-23/gc.log, run 12 of 14");
  }

  @Test
  void aTimeInAnotherRunLeadsThere() throws Exception {
    open(fleet + "#run-1");
    browser.await("#run-1 canvas");
    browser.centred("#run-1 [data-go]", 0).sendKeys("2026-03-05 12:02 UTC", Keys.ENTER);
    browser.await("#run-24 .events tbody tr", "2026-03-05 12:02");
  }

  @Test
  void theListGivesTheFleetsVerdictAndFindsAndSortsByWholeNumbers() throws Exception {
    var restarts = new StringBuilder();
    for (int life = 0; life < 4; life++) {
      restarts.append(ComposedLogs.text(NOON.plusMinutes(life), 1, 20, 256));
    }
    String looping = client.upload("cart-10", restarts.toString());
    client.upload("cart-2", new String(Client.sample("parallel-jdk8"), StandardCharsets.UTF_8));
    client.upload("cart-8", new String(Client.sample("g1-healthy"), StandardCharsets.UTF_8));
    assertThat(
            client
                .get("/api/logs")
                .json()
                .valueStream()
                .filter(log -> looping.endsWith(log.get("id").asText()))
                .map(log -> log.at("/verdict/status").asText()))
        .containsExactly("critical");
    assertThat(listed("cart")).containsExactly("cart-2", "cart-8", "cart-10");
    assertThat(listed("crash+loop")).containsExactly("cart-10");
    assertThat(listed("cart+JDK+8")).contains("cart-2").doesNotContain("cart-8");
    assertThat(listed("cart-1")).isEmpty();
    assertThat(listed("orders-17")).containsExactly("pods.zip");
  }

  private static List<String> listed(String search) {
    open("/?sort=name&search=" + search);
    return browser.all(".logs .name").stream().map(WebElement::getText).toList();
  }

  @Test
  void compareSaysWhichLogIsMeant() throws Exception {
    String later =
        client.upload(
            "later.log", new String(Client.sample("parallel-jdk8"), StandardCharsets.UTF_8));
    String compare = healthy + "/compare?after=" + later.substring("/logs/".length());
    open(compare + "&afterRun=3");
    browser.await(ERROR, "The later log, later.log: There is no run 3");
    open(compare + "&afterFlags=-XX:%2BUseSerialGC");
    browser.await(ERROR, "The later log, later.log:");
    client.send(client.to("/api" + later).DELETE());
    open(compare);
    browser.await(ERROR, "The later log, later.log, is missing");
    assertThat(browser.one("[name=after] :checked").getText()).isEqualTo("A deleted log");
  }

  @Test
  void anUploadSaysWhyItWasNotStoredAndIsNamedAfterItsLog() throws Exception {
    String filler = client.upload("filler", ComposedLogs.text(null, 1, 20_000, 256));
    Path log = Files.writeString(files.resolve("gc.log"), ComposedLogs.text(null, 1, 20_000, 256));
    String both = Files.writeString(files.resolve("README"), "Dear colleague") + "\n" + log;
    open("/");
    browser
        .one("#files")
        .sendKeys(Files.write(files.resolve("huge.log"), new byte[5 << 20]).toString());
    browser.await(".drop .problem", "limit of 4 MB");
    browser.one("#files").sendKeys(both);
    browser.await(".drop .problem", "limit is 6 MB");
    client.send(client.to("/api" + filler).DELETE());
    browser.one("#files").sendKeys(both);
    assertThat(browser.await(".log-name").getText()).isEqualTo("gc.log");
    client.send(
        client.to("/api" + URI.create(browser.driver().getCurrentUrl()).getPath()).DELETE());

    open("/");
    browser.driver().manage().deleteAllCookies();
    browser.one("#files").sendKeys(both);
    browser.await("[data-sign-in] .problem", "the upload was not stored");
  }

  @Test
  void onAPhoneTheClockShowsItsWholeZoneAndNoLabelsTouch() throws Exception {
    browser.viewport(375, 740);
    open(healthy);
    browser.await("option[value='America/Argentina/La_Rioja']").click();
    assertThat(
            browser.run(
                """
                const select = document.querySelector("select[data-clock]");
                const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: getComputedStyle(select).font });
                return pen.measureText(select.value).width < select.clientWidth - 20 && document.documentElement.scrollWidth <= 375;
                """))
        .isEqualTo(true);
    Number leastGap =
        (Number)
            browser.run(
                """
                const chart = [...document.querySelectorAll(".chart")].find((each) => each.textContent.includes("Pause percentiles"));
                const pen = chart.querySelector("canvas").getContext("2d");
                const labels = [];
                pen.fillText = (text, x, y, most) => most && labels.push({ x, half: Math.min(most, pen.measureText(text).width) / 2 });
                document.querySelector("[data-theme-toggle]").click();
                return new Promise(requestAnimationFrame).then(() =>
                  Math.min(...labels.flatMap((a) => labels.filter((b) => b.x > a.x).map((b) => b.x - b.half - a.x - a.half))));
                """);
    assertThat(leastGap.doubleValue()).isGreaterThan(5);
    Object names =
        browser.run(
            """
        const chart = [...document.querySelectorAll(".chart")].find((each) => each.textContent.includes("Pause percentiles"));
        const drawn = [];
        chart.querySelector("canvas").getContext("2d").fillText = (text) => drawn.push(text);
        document.querySelector("[data-theme-toggle]").click();
        return new Promise(requestAnimationFrame).then(() => drawn.join(" "));
        """);
    assertThat((String) names).contains("50% 90% 95% 99% 99.9% Max");
  }

  @Test
  void derivedFiguresAreEstimatesAndNeverOfRequests() throws Exception {
    browser.viewport(375, 740);
    open(healthy);
    browser.await(".part", "Delay, estimated");
    for (String question :
        List.of(
            "/tune?goal=latency&maxHeap=384m&collector=g1",
            "/whatif?flags=-Xmn300m",
            "/compare?goal=latency&after=" + healthy.substring("/logs/".length()))) {
      open(healthy + question);
      browser.await(".part .stacked [data-label='Est. 99.9% delay']");
      assertThat(browser.one(".part").getText()).doesNotContain("of requests", "slowest requests");
    }
  }

  @Test
  void aDownloadCanBeCancelled() throws Exception {
    open(fleet);
    browser.run(
        "document.querySelector('[data-result]').click(); document.querySelector('.saving button').click()");
    browser.await(".saving .progress[hidden]");
    download("JSON", "pods-report.json");
    assertThat(files.toFile().list()).containsExactly("pods-report.json");
  }
}
