package gclab.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * One headless Chromium for a test class, from the PATH and never downloaded. Where there is none,
 * the tests are skipped with a message.
 *
 * <pre>{@code
 * @RegisterExtension static final Browser browser = new Browser();
 * }</pre>
 */
public final class Browser implements BeforeEachCallback, AfterAllCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  // Held, since a logger that is collected forgets its level.
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  private ChromeDriver driver;
  private boolean toldOfSkipping;

  @Override
  public void beforeEach(ExtensionContext context) {
    if (driver == null) {
      Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
      Optional<File> chromedriver = onPath("chromedriver");
      if (chromium.isEmpty() || chromedriver.isEmpty()) {
        String message =
            "Skipping "
                + context.getRequiredTestClass().getSimpleName()
                + ": it needs chromium and chromedriver on the PATH.";
        if (!toldOfSkipping) {
          System.err.println(message);
          toldOfSkipping = true;
        }
        abort(message);
      }
      driver = start(chromium.orElseThrow(), chromedriver.orElseThrow());
    }
    driver.get("about:blank");
    consoleProblems();
    requests();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (driver != null) {
      driver.quit();
      driver = null;
    }
  }

  public ChromeDriver driver() {
    return driver;
  }

  public WebElement one(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Errors and warnings since the last call, breaches of a content security policy among them. */
  public List<String> consoleProblems() {
    return log(LogType.BROWSER)
        .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
        .map(LogEntry::getMessage)
        .toList();
  }

  /** The addresses that pages asked for since the last call, inline data aside. */
  public List<String> requests() {
    return log(LogType.PERFORMANCE)
        .map(entry -> new Json().<Object>toType(entry.getMessage(), Json.MAP_TYPE))
        .filter(entry -> field(entry, "message", "method").equals("Network.requestWillBeSent"))
        .map(entry -> (String) field(entry, "message", "params", "request", "url"))
        .filter(address -> !address.startsWith("data:"))
        .toList();
  }

  public void waitUntil(String what, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited in vain until " + what);
      }
      Thread.sleep(50);
    }
  }

  private Stream<LogEntry> log(String type) {
    return driver.manage().logs().get(type).getAll().stream();
  }

  private static Object field(Object json, String... path) {
    Object value = json;
    for (String name : path) {
      value = ((Map<?, ?>) value).get(name);
    }
    return value;
  }

  private static ChromeDriver start(File chromium, File chromedriver) {
    SELENIUM_LOG.setLevel(Level.SEVERE);
    var options = new ChromeOptions().setBinary(chromium);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--window-size=1280,1000");
    if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
      // Chromium refuses to run as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(), options);
  }

  private static Optional<File> onPath(String... names) {
    List<String> folders =
        List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1));
    return Arrays.stream(names)
        .flatMap(name -> folders.stream().map(folder -> new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }
}
