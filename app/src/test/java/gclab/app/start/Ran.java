package gclab.app.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** How a program ended. */
record Ran(int status, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("gclab.root"));

  /** With no other variables than those given. */
  static ProcessBuilder builder(Path folder, Map<String, ?> variables, Object... command) {
    var builder = new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList());
    builder.directory(folder.toFile()).environment().clear();
    variables.forEach((name, value) -> builder.environment().put(name, value.toString()));
    return builder;
  }

  static Ran in(Path folder, Map<String, ?> variables, Object... command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    Process process =
        builder(folder, variables, command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, MINUTES)).as("It ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Ran(process.exitValue(), Files.readString(out, UTF_8), Files.readString(err, UTF_8));
  }

  /** What it printed, given that it went well. */
  String output() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
