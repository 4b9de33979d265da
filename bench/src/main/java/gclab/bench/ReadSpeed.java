package gclab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/**
 * Times {@code gclab analyze} beside GCViewer on large logs, as whole processes, and then on ten
 * times as much in a small heap. Usage: {@code bench/run ReadSpeed [MEGABYTES]}. Peak memory is
 * read from /proc, so it needs Linux.
 */
public final class ReadSpeed {
  private static final Path ROOT = Path.of(System.getProperty("gclab.root"));
  private static final String PEER = "com.github.chewiebug:gcviewer:1.36";
  private static final List<String> SAMPLES = List.of("g1-leak", "cms-failures");
  private static final int ROUNDS = 3;

  private record Cost(double seconds, double megabytes) {}

  private ReadSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    long bytes = (args.length == 0 ? 100 : Long.parseLong(args[0])) * 1_000_000;
    Path folder = Files.createTempDirectory("gclab-speed");
    try {
      run(
          folder,
          "",
          "mvn",
          "-q",
          "dependency:copy",
          "-Dartifact=" + PEER,
          "-DoutputDirectory=" + folder);
      // The launcher's first run builds its archive of classes.
      analyze(folder, ROOT.resolve("samples"), "");
      System.out.println(
          "|Log|gclab|GCViewer|Speed-up|Share of memory|10 times the log in -Xmx512m|");
      System.out.println("|---|---|---|---|---|---|");
      for (String sample : SAMPLES) {
        compare(sample, bytes, folder);
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void compare(String sample, long bytes, Path folder)
      throws IOException, InterruptedException {
    var source = new StretchedLog(ROOT.resolve("samples/" + sample + ".log.gz"));
    Path log = folder.resolve("gc.log");
    source.write(log, bytes);
    List<Cost> ours = new ArrayList<>();
    List<Cost> peers = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(analyze(folder, log, ""));
      peers.add(
          run(
              folder,
              "",
              "java",
              "-Djava.awt.headless=true",
              "-jar",
              "gcviewer-1.36.jar",
              "gc.log",
              "summary.csv"));
    }
    source.write(log, 10 * bytes);
    Cost large = analyze(folder, log, "-Xmx512m");
    Cost our = median(ours);
    Cost peer = median(peers);
    System.out.printf(
        Locale.ROOT,
        "|%s|%.2f s, %.0f MB|%.2f s, %.0f MB|%.1f|%.2f|%.1f s, %.0f MB|%n",
        sample,
        our.seconds(),
        our.megabytes(),
        peer.seconds(),
        peer.megabytes(),
        peer.seconds() / our.seconds(),
        our.megabytes() / peer.megabytes(),
        large.seconds(),
        large.megabytes());
  }

  private static Cost analyze(Path folder, Path log, String javaOptions)
      throws IOException, InterruptedException {
    return run(
        folder,
        javaOptions,
        ROOT.resolve("gclab").toString(),
        "analyze",
        log.toString(),
        "--format",
        "json");
  }

  private static Cost run(Path folder, String javaOptions, String... command)
      throws IOException, InterruptedException {
    Path output = folder.resolve("output.txt");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("JAVA_OPTS", javaOptions);
    long began = System.nanoTime();
    Process process = builder.start();
    double megabytes = 0;
    while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
      megabytes = Math.max(megabytes, peakMegabytes(process));
    }
    if (process.exitValue() != 0) {
      throw new IOException(Arrays.toString(command) + " failed: " + Files.readString(output));
    }
    return new Cost((System.nanoTime() - began) / 1e9, megabytes);
  }

  /** Zero once the process has ended. */
  private static double peakMegabytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
          .sum();
    } catch (IOException e) {
      return 0;
    }
  }

  private static Cost median(List<Cost> costs) {
    return new Cost(
        costs.stream().mapToDouble(Cost::seconds).sorted().toArray()[ROUNDS / 2],
        costs.stream().mapToDouble(Cost::megabytes).sorted().toArray()[ROUNDS / 2]);
  }
}
