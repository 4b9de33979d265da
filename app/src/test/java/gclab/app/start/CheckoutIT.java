package gclab.app.start;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.testing.RealJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar, and the launcher in a copy of the checkout whose Maven only copies that jar. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutIT {
  private static final Path JAR = Ran.ROOT.resolve("app/target/gclab.jar");
  private static final String OWN_JDK = System.getProperty("java.home");

  @TempDir Path folder;
  private Path checkout;

  @BeforeEach
  void copyTheCheckout() throws IOException {
    checkout = folder.resolve("a checkout");
    for (String module : List.of("parser", "analysis", "simulator", "report", "app")) {
      Files.createDirectories(checkout.resolve(module + "/src/main"));
      Files.createFile(checkout.resolve(module + "/pom.xml"));
    }
    for (String file :
        List.of(
            "gclab",
            "app/src/dist/lib/launch.sh",
            "pom.xml",
            "docs/findings.md",
            "samples/parallel-jdk8.log.gz")) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.copy(Ran.ROOT.resolve(file), checkout.resolve(file), COPY_ATTRIBUTES);
    }
    tool("mvn", "echo >>builds; sleep 1; cp '" + JAR + "' app/target/");
    tool("ln", "exit 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 11})
  void anOldJavaIsToldWhichIsNeeded(int release) throws Exception {
    Path home = RealJdk.orSkip(release).home();

    for (Ran ran :
        List.of(
            Ran.in(folder, Map.of(), home.resolve("bin/java"), "-jar", JAR, "--version"),
            Ran.in(folder, variables(home), checkout.resolve("gclab"), "--version"))) {
      assertThat(ran.status()).isEqualTo(2);
      assertThat(ran.out()).isEmpty();
      assertThat(ran.err()).hasLineCount(1).contains("Java 17 or later", "is Java " + release);
    }
  }

  @Test
  void commandsThatStartTogetherBuildOnceWithoutLinks() throws Exception {
    Process other =
        Ran.builder(folder, variables(OWN_JDK), checkout.resolve("gclab"), "-V").start();

    assertThat(version().output()).startsWith("gclab ");
    assertThat(other.waitFor()).isZero();
    assertThat(checkout.resolve("builds")).content().hasLineCount(1);
    assertThat(lock()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "99999999"})
  void aLockThatNobodyHoldsIsTakenOver(String owner) throws Exception {
    Files.createDirectories(lock().getParent());
    Files.writeString(lock(), owner);

    assertThat(version().output()).startsWith("gclab ");
  }

  @Test
  void aLockThatCannotBeWrittenEndsWithAMessage() throws Exception {
    Files.createDirectories(lock());

    Ran ran = version();
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).hasLineCount(1).contains("cannot write", "launcher.lock");
  }

  private Ran version() throws Exception {
    return Ran.in(folder, variables(OWN_JDK), checkout.resolve("gclab"), "--version");
  }

  private Path lock() {
    return checkout.resolve("app/target/launcher.lock");
  }

  private Map<String, ?> variables(Object javaHome) {
    return Map.of("JAVA_HOME", javaHome, "PATH", folder + ":" + System.getenv("PATH"));
  }

  private void tool(String name, String script) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }
}
