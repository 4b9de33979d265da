package gclab.app.capture;

import gclab.testing.RealJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** A JVM to capture. It allocates until its standard input closes, unless it is told to idle. */
public record Churn(Process process, Path output) implements AutoCloseable {
  private static final String SOURCE =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          Thread churn = new Thread(() -> {
            Object[] kept = new Object[4000];
            for (int i = 0; !Boolean.getBoolean("idle"); i++) {
              kept[i % kept.length] = new byte[1000];
              if (i % 400 == 0) java.util.concurrent.locks.LockSupport.parkNanos(4_000_000);
            }
          });
          churn.setDaemon(true);
          churn.start();
          System.out.println("ready");
          System.in.read();
        }
      }
      """;

  /** The value of a property, an argument, a flag and a variable of each of them. */
  public static final String SECRET = "hunter2";

  public static Churn start(Path folder, int jdk, String flags, String... wrapper)
      throws Exception {
    Path source = Files.writeString(folder.resolve("Main.java"), SOURCE);
    ToolProvider.getSystemJavaCompiler()
        .run(
            null, null, null, "--release", "8", "-Xlint:-options", "-proc:none", source.toString());
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.add(RealJdk.orSkip(jdk).home().resolve("bin/java").toString());
    command.addAll(List.of("-Dpassword=x -XX:NewRatio=7 " + SECRET, "-XX:HeapDumpPath=" + SECRET));
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of("-cp", ".", "Main", SECRET));
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("JAVA_TOOL_OPTIONS", "-Dtoken=" + SECRET + " -XX:SurvivorRatio=6");
    Path output = folder.resolve("output.txt");
    var churn = new Churn(builder.redirectOutput(output.toFile()).start(), output);
    while (!Files.readString(output).contains("ready")) {
      if (!churn.process.isAlive()) {
        throw new IOException(Files.readString(output));
      }
      Thread.sleep(20);
    }
    return churn;
  }

  public long pid() {
    return process.pid();
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
