package gclab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.flags.FlagLine;
import gclab.report.compose.ContainerWords;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.TuneRequest;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the snippet as a container would: its variable for every process, its command for one. */
class KubernetesSnippetTest {
  private static final String BIN = System.getProperty("java.home") + "/bin/";
  private static final String SERVICE =
      """
      class Service {
        public static void main(String[] args) throws Exception {
          System.gc();
          System.out.println("ready");
          System.in.read();
        }
      }
      """;

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void theLineBeatsAScriptsHeapAndReachesNoOtherJvm() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")));
    String snippet =
        ContainerWords.kubernetes(
            new ContainerLimit(List.of()),
            FlagLine.parse(
                "-XX:+UseG1GC -Xms96m -Xmx96m -XX:+AlwaysPreTouch -Xlog:gc*:file=gc.log"),
            TuneRequest.of(Goal.THROUGHPUT));
    Matcher parts =
        Pattern.compile("(?s)name: (\\w+)\n +value: '(.*?)'\n.*\ncommand: \\[sh, -c, '(.*)']")
            .matcher(snippet);
    assertThat(parts.find()).as(snippet).isTrue();
    environment.put("JAVA_TOOL_OPTIONS", "-Dagent=kept");
    environment.put("JAVA_OPTS", "-Dimage=kept");
    environment.put(parts.group(1), parts.group(2));
    Files.writeString(folder.resolve("Service.java"), SERVICE);
    Files.writeString(
        folder.resolve("start.sh"),
        "exec " + BIN + "java -Xms200m -Xmx200m $JAVA_OPTS Service.java\n");

    Process service = start("sh", "-c", parts.group(3).replace("YOUR_START_SCRIPT", "sh start.sh"));
    try (BufferedReader lines = service.inputReader(UTF_8)) {
      assertThat(lines.lines().anyMatch("ready"::equals)).isTrue();

      assertThat(output(BIN + "jcmd", Long.toString(service.pid()), "VM.command_line"))
          .contains("-Dagent=kept", "-Dimage=kept", "-XX:+AlwaysPreTouch");
      assertThat(output(BIN + "java", "-XX:+PrintCommandLineFlags", "-version"))
          .contains("MaxHeapSize")
          .doesNotContain("AlwaysPreTouch");
      assertThat(Files.readString(folder.resolve("gc.log")))
          .contains("Heap Max Capacity: 96M", "System.gc()");
      assertThat(folder.resolve("gc.log.0")).doesNotExist();
    } finally {
      service.destroyForcibly().waitFor();
    }
  }

  @ParameterizedTest
  @CsvSource({"1.5, 1500m, 2", "0.25, 250m, 1", "2, '\"2\"', 2"})
  void theCpuLimitStaysAsGivenThoughTheJvmRoundsItUp(double cpus, String written, int counted) {
    TuneRequest request = TuneRequest.of(Goal.LATENCY).withCpus(cpus);
    assertThat(ContainerWords.kubernetes(new ContainerLimit(List.of()), FlagLine.EMPTY, request))
        .contains("cpu: " + written + "\n");
    assertThat(request.cpus()).hasValue(counted);
  }

  private Process start(String... command) throws IOException {
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(environment);
    return builder.start();
  }

  private String output(String... command) throws IOException {
    return new String(start(command).getInputStream().readAllBytes(), UTF_8);
  }
}
