package gclab.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the real runs that predictions are scored against. */
final class Recordings {
  static final String OUTSIDE = "outside";

  /** The usual heap under each collector. */
  private static final Set<String> SOURCES = Set.of("17-g1", "17-parallel", "17-serial", "8-cms");

  private static final Set<String> SOURCES_ON_25 =
      Set.of("25-g1", "25-parallel", "25-zgc", "25-shenandoah", "25-shenandoah-generational");

  /** Runs with the faults that people bring to be tuned, from which advice has furthest to go. */
  private static final Set<String> BADLY_TUNED =
      Set.of("17-serial-young32", "17-g1-pause10", "17-g1-tight", "17-g1-young");

  private Recordings() {}

  /** Those in {@code bench/recordings}: a folder for each set, and in it one for each program. */
  static List<Recording> bundled() {
    return list(Path.of(System.getProperty("gclab.root", "."), "bench", "recordings"))
        .flatMap(Recordings::list)
        .flatMap(folder -> in(folder).stream())
        .toList();
  }

  /** One program's runs: {@code NAME.log.gz}, with its facts in {@code NAME.json}. */
  static List<Recording> in(Path folder) {
    boolean on25 = !Files.exists(folder.resolve("17-g1.json"));
    return list(folder)
        .filter(file -> file.toString().endsWith(".json"))
        .map(json -> read(json, on25))
        .toList();
  }

  /** Other people's runs, as {@code runs.tsv} in their folder lists them. */
  static List<Recording> outside(Path folder) {
    try (Stream<String> lines = Files.lines(folder.resolve("runs.tsv"))) {
      return lines
          .skip(1)
          .map(line -> line.split("\t", -1))
          .map(
              row ->
                  new Recording(
                      OUTSIDE,
                      row[0].replaceAll("^\\d+cpu-|-jdk11$", ""),
                      row[0],
                      row[1],
                      folder.resolve(row[2]),
                      Integer.parseInt(row[3]),
                      Integer.parseInt(row[4]),
                      row[5],
                      1,
                      row[6].equals("yes"),
                      row[7].equals("yes"),
                      row[8].isEmpty() ? 0 : Double.parseDouble(row[8]),
                      0))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Recording read(Path json, boolean on25) {
    Map<String, String> facts = new HashMap<>();
    try (JsonParser parser = new JsonFactory().createParser(json.toFile())) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token.isScalarValue()) {
          facts.put(parser.currentName(), parser.getText());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Path folder = requireNonNull(json.toAbsolutePath().getParent());
    String set = String.valueOf(requireNonNull(folder.getParent()).getFileName());
    String program = folder.getFileName().toString();
    String name = json.getFileName().toString().replace(".json", "");
    return new Recording(
        set,
        program,
        set + "/" + program,
        name,
        json.resolveSibling(name + ".log.gz"),
        Integer.parseInt(requireNonNull(facts.get("jdk"))),
        0,
        requireNonNull(facts.get("flags")),
        Double.parseDouble(facts.getOrDefault("load", "1")),
        Boolean.parseBoolean(facts.get("outOfMemory")),
        SOURCES.contains(name)
            || BADLY_TUNED.contains(name)
            || (on25 && SOURCES_ON_25.contains(name)),
        Boolean.parseBoolean(facts.get("steady"))
            ? 0
            : Double.parseDouble(facts.getOrDefault("seconds", "0")),
        Double.parseDouble(facts.getOrDefault("allocatedBytes", "0")));
  }

  private static Stream<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
