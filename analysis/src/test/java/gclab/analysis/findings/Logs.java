package gclab.analysis.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.parser.GcLogReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The logs that record.sh made, each from a real JVM, and the samples. */
final class Logs {
  static final Path ROOT = Path.of(System.getProperty("gclab.root"));
  private static final Path RECORDED =
      ROOT.resolve("analysis/src/test/resources/gclab/analysis/findings");
  private static final Map<String, RunAnalysis> ANALYSED = new ConcurrentHashMap<>();

  private Logs() {}

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(RECORDED)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".log.gz"))
          .map(name -> name.replace(".log.gz", ""))
          .sorted()
          .toList();
    }
  }

  static RunAnalysis analysis(String name) {
    return ANALYSED.computeIfAbsent(name, key -> analyse(path(key), AnalysisOptions.DEFAULT));
  }

  static Diagnosis diagnosis(String name) {
    return analysis(name).diagnosis();
  }

  static Diagnosis diagnosis(String name, AnalysisOptions options) {
    return analyse(path(name), options).diagnosis();
  }

  static String text(String name) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(path(name)))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a log that a test has edited. */
  static Diagnosis diagnose(Path folder, String text) throws IOException {
    return analyse(Files.writeString(folder.resolve("gc.log"), text), AnalysisOptions.DEFAULT)
        .diagnosis();
  }

  private static Path path(String name) {
    return (name.startsWith("samples/") ? ROOT : RECORDED).resolve(name + ".log.gz");
  }

  private static RunAnalysis analyse(Path log, AnalysisOptions options) {
    return Analyzer.analyze(GcLogReader.read(log), options).runs().get(0);
  }
}
