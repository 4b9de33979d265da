package gclab.simulator.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.parser.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Starts the build's own JVM with the advice, and those that JDK8, JDK11, JDK17, JDK21 and JDK25
 * point to.
 */
class RecommendedFlagsTest {
  private static final int OWN_JDK = Runtime.version().feature();

  static Stream<Arguments> requests() {
    return Stream.concat(
            Stream.of(OWN_JDK),
            FlagTable.RELEASES.stream().filter(jdk -> System.getenv("JDK" + jdk) != null))
        .distinct()
        .flatMap(
            jdk ->
                Stream.of(
                    Arguments.of(jdk, "cms-failures", Goal.THROUGHPUT),
                    Arguments.of(jdk, "parallel-jdk8", Goal.LATENCY),
                    Arguments.of(jdk, "serial-small-young", Goal.FOOTPRINT)));
  }

  @ParameterizedTest(name = "JDK {0}: {1} for {2}")
  @MethodSource("requests")
  void everyLineStartsWithoutAWarning(int jdk, String sample, Goal goal) throws Exception {
    Tuning tuning =
        Samples.tune(sample, TuneRequest.of(goal).withJdk(jdk).withMemoryLimit(Units.GB));
    var lines = new TreeSet<String>();
    for (Recommendation advice : tuning.recommendations()) {
      lines.add(advice.flags());
      lines.add("-XX:MaxRAM=1g " + advice.containerFlags().orElseThrow());
    }
    assertThat(lines).isNotEmpty();
    tuning.curve().orElseThrow().points().forEach(point -> lines.add(point.flags()));

    String home = jdk == OWN_JDK ? System.getProperty("java.home") : System.getenv("JDK" + jdk);
    for (String line : lines) {
      var command = new ArrayList<>(List.of(Path.of(home, "bin", "java").toString()));
      command.addAll(FlagLine.parse(line).words());
      // Touching the whole heap would only slow the test down.
      command.addAll(List.of("-XX:-AlwaysPreTouch", "-version"));
      Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
      assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
          .as(line)
          .doesNotContainPattern("(?i)warning|deprecated|ignoring|error");
      assertThat(java.waitFor()).as(line).isZero();
    }
  }
}
