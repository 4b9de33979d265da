package gclab.simulator.tune;

import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.simulator.Figures;
import gclab.simulator.Simulator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;

/** Tunes the project's sample logs, or recordings named by their path, each request once. */
final class Samples {

  private static final Map<String, Tuning> TUNED = new ConcurrentHashMap<>();

  private Samples() {}

  static GcLog read(String sample) {
    return GcLogReader.read(
        Path.of(
            System.getProperty("gclab.root"),
            (sample.contains("/") ? "" : "samples/") + sample + ".log.gz"));
  }

  static Tuning tune(String sample, TuneRequest request) {
    return TUNED.computeIfAbsent(
        sample + request, unused -> tuneAnew(sample, request, Progress.NONE));
  }

  static Tuning tuneAnew(String sample, TuneRequest request, Progress progress) {
    GcLog log = read(sample);
    return Tuner.tune(log.runs().get(0), log.input(), request, progress);
  }

  /** The log is named by its path, and its edited copy is written to the folder. */
  static Tuning tuneEdited(String log, UnaryOperator<String> edit, TuneRequest request, Path folder)
      throws IOException {
    Path source = Path.of(System.getProperty("gclab.root"), log + ".log.gz");
    Path copy = folder.resolve("gc.log");
    try (var in = new GZIPInputStream(Files.newInputStream(source))) {
      Files.writeString(copy, edit.apply(new String(in.readAllBytes(), StandardCharsets.UTF_8)));
    }
    return Tuner.tune(
        GcLogReader.read(copy).runs().get(0), InputSummary.NONE, request, Progress.NONE);
  }

  static TuningContext context(String sample, TuneRequest request) {
    return context(read(sample).runs().get(0), request);
  }

  static TuningContext context(Run run, TuneRequest request) {
    return new TuningContext(run, List.of(), InputSummary.NONE, request, Simulator::fit);
  }

  /** That of the first recommendation, or else today's. */
  static long heapBytes(Tuning tuning) {
    return tuning.recommendations().stream()
        .map(Recommendation::heapBytes)
        .findFirst()
        .orElse(tuning.today().heapBytes());
  }

  static Figures after(Recommendation recommendation) {
    return recommendation.prediction().value().orElseThrow().figures();
  }
}
