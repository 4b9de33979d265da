package gclab.analysis.flags;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Starts the build's own JVM, and those that JDK8, JDK11, JDK17, JDK21 and JDK25 point to. */
class RealJvmTest {
  @TempDir Path directory;

  static Stream<Arguments> linesOnEveryJvm() throws IOException {
    var homes = new TreeMap<Integer, String>();
    homes.put(Runtime.version().feature(), System.getProperty("java.home"));
    FlagTable.RELEASES.forEach(
        jdk -> homes.compute(jdk, (unused, own) -> System.getenv().getOrDefault("JDK" + jdk, own)));
    try (InputStream in =
        Objects.requireNonNull(RealJvmTest.class.getResourceAsStream("command-lines.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" ", 2))
          .flatMap(
              line ->
                  homes.entrySet().stream()
                      .map(
                          home ->
                              Arguments.of(
                                  Integer.valueOf(line[0]),
                                  home.getKey(),
                                  line[1],
                                  home.getValue())));
    }
  }

  @ParameterizedTest(name = "{0} to {1}: {2}")
  @MethodSource("linesOnEveryJvm")
  void migratedLineStartsWithoutAWarning(int from, int to, String line, String home)
      throws Exception {
    FlagReview review =
        FlagReview.of(line, FlagReview.Options.DEFAULT.withFromJdk(from).withJdk(to));

    Start start = start(home, FlagLine.parse(review.flags()).words());

    assertThat(start.output())
        .as(review.flags())
        .doesNotContainPattern("(?i)warning|deprecated|ignoring|error|turned off");
    assertThat(start.status()).isZero();
  }

  @ParameterizedTest(name = "on {1}: {2}")
  @MethodSource("linesOnEveryJvm")
  void foreseesWhetherThePastedLineStarts(int from, int to, String line, String home)
      throws Exception {
    FlagReview review =
        FlagReview.of(line, FlagReview.Options.DEFAULT.withFromJdk(from).withJdk(to));

    Start start = start(home, List.of(line.split(" ", -1)));

    assertThat(review.starts()).as(start.output()).isEqualTo(start.status() == 0);
  }

  private record Start(int status, String output) {}

  private Start start(String home, List<String> flags) throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(Path.of(home, "bin", "java").toString()));
    command.addAll(flags);
    command.add("-version");
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Start(process.waitFor(), output);
  }
}
