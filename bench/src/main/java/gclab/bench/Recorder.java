package gclab.bench;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;

/**
 * Runs a workload on real JVMs under the flags of earlier recordings: {@code bench/run Recorder
 * WORKLOAD LIKE_FOLDER OUT_FOLDER}. The variables JDK8 to JDK25 name the JDKs' homes. Pauses are
 * measured, so keep the machine otherwise idle.
 */
public final class Recorder {
  private static final int TIMEOUT_SECONDS = 120;
  private static final String LEGACY_LOGGING =
      "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintTenuringDistribution";
  private static final String UNIFIED_LOGGING =
      "-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags:filecount=0";

  private Recorder() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length != 3) {
      throw new IllegalArgumentException(
          "usage: bench/run Recorder WORKLOAD LIKE_FOLDER OUT_FOLDER");
    }
    Path project =
        Path.of(System.getProperty("gclab.root", "."), "bench", "workloads").toAbsolutePath();
    if (new ProcessBuilder("mvn", "--batch-mode", "--quiet", "compile")
            .directory(project.toFile())
            .inheritIO()
            .start()
            .waitFor()
        != 0) {
      throw new IOException("The workloads did not build.");
    }
    String classPath =
        project.resolve("target/classes")
            + File.pathSeparator
            + project.resolve("target/dependency")
            + File.separator
            + "*";
    Path out = Files.createDirectories(Path.of(args[2]));
    for (Recording like : Recordings.in(Path.of(args[1]))) {
      System.out.println(like.name() + ": " + record(args[0], like, classPath, out));
    }
  }

  private static String record(String workload, Recording like, String classPath, Path out)
      throws IOException, InterruptedException {
    String home =
        Objects.requireNonNull(
            System.getenv("JDK" + like.jdk()), "Set JDK" + like.jdk() + " to that JDK's home.");
    var command =
        new ArrayList<>(List.of(Path.of(home, "bin", "java").toString(), Recording.PRE_TOUCH));
    command.addAll(
        List.of(
            (like.flags() + " " + (like.jdk() == 8 ? LEGACY_LOGGING : UNIFIED_LOGGING))
                .split(" ", -1)));
    command.addAll(List.of("-cp", classPath, "Run", workload));
    Path log = out.resolve("gc.log");
    Path output = out.resolve("output.txt");
    Process jvm =
        new ProcessBuilder(command)
            .directory(out.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      if (!jvm.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        return "dropped, still running after " + TIMEOUT_SECONDS + " s";
      }
      List<String> lines = Files.readAllLines(output);
      boolean outOfMemory =
          lines.stream()
              .anyMatch(
                  line -> line.contains("OutOfMemoryError") || line.contains("Out of memory"));
      if (jvm.exitValue() != 0 && !outOfMemory) {
        return "dropped, " + lines;
      }
      try (OutputStream packed =
          new GZIPOutputStream(Files.newOutputStream(out.resolve(like.name() + ".log.gz")))) {
        Files.copy(log, packed);
      }
      String counters = outOfMemory ? "" : ", \"jvmCounters\": " + lines.get(lines.size() - 1);
      Files.writeString(
          out.resolve(like.name() + ".json"),
          String.format(
              Locale.ROOT,
              "{\"jdk\": %d, \"flags\": \"%s\", \"outOfMemory\": %b%s}%n",
              like.jdk(),
              like.flags(),
              outOfMemory,
              counters));
      return outOfMemory ? "OutOfMemoryError" : "recorded";
    } finally {
      jvm.destroyForcibly().waitFor();
      Files.deleteIfExists(log);
      Files.deleteIfExists(output);
    }
  }
}
