package gclab.simulator.tune;

import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.simulator.Figures;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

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

  static Figures after(Recommendation recommendation) {
    return recommendation.prediction().value().orElseThrow().figures();
  }
}
