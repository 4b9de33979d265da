package gclab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Times {@code whatif} and {@code tune} against {@code analyze} on the same large logs, as whole
 * processes in a small heap: {@code bench/run SimulationSpeed [MEGABYTES]}.
 */
public final class SimulationSpeed {
  private static final List<String> RECORDINGS = List.of("17-g1-tight", "8-cms-early");
  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("analyze"),
          List.of(
              "whatif",
              "--flags=-Xms1g -Xmx1g",
              "--flags=-XX:+UseParallelGC",
              "--flags=jdk=25 -XX:+UseG1GC"),
          List.of("tune"));
  private static final int ROUNDS = 3;

  private SimulationSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    long bytes = (args.length == 0 ? 100 : Long.parseLong(args[0])) * 1_000_000;
    Path folder = Files.createTempDirectory("gclab-speed");
    try {
      // The launcher's first run builds its archive of classes.
      ProcessCost.ofAnalyzing(folder, ProcessCost.ROOT.resolve("samples"), "");
      for (String name : RECORDINGS) {
        new StretchedLog(
                ProcessCost.ROOT.resolve("bench/recordings/first/orders/" + name + ".log.gz"))
            .write(folder.resolve("gc.log"), bytes);
        double reading = seconds(folder, COMMANDS.get(0));
        System.out.printf(
            Locale.ROOT,
            "%s: analyze %.1f s, whatif %.1f times that, tune %.1f%n",
            name,
            reading,
            seconds(folder, COMMANDS.get(1)) / reading,
            seconds(folder, COMMANDS.get(2)) / reading);
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static double seconds(Path folder, List<String> arguments)
      throws IOException, InterruptedException {
    String[] command =
        Stream.of(
                List.of(ProcessCost.ROOT.resolve("gclab").toString()),
                arguments,
                List.of("gc.log", "--format", "json"))
            .flatMap(List::stream)
            .toArray(String[]::new);
    var costs = new ArrayList<ProcessCost>();
    for (int round = 0; round < ROUNDS; round++) {
      costs.add(ProcessCost.of(folder, "-Xmx768m", command));
    }
    return ProcessCost.median(costs).seconds();
  }
}
