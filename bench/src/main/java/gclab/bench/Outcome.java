package gclab.bench;

import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Ranges;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** One prediction beside what a real JVM did. */
record Outcome(Trial trial, Recording target, Figures predicted, Ranges range) {
  /** How far a prediction reaches. */
  enum Tier {
    SAME_FLAGS("same flags"),
    SAME_COLLECTOR("same collector, other flags"),
    OTHER("other collector or JDK");

    final String label;

    Tier(String label) {
      this.label = label;
    }
  }

  /** The figures that are compared. */
  enum Metric {
    COUNT(Figures::pauseCount, true),
    TOTAL(figures -> (double) figures.totalNanos(), true),
    P95(figures -> (double) figures.p95Nanos(), false),
    P99(figures -> (double) figures.p99Nanos(), false);

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final ToDoubleFunction<Figures> value;

    private final boolean growsWithWork;

    Metric(ToDoubleFunction<Figures> value, boolean growsWithWork) {
      this.value = value;
      this.growsWithWork = growsWithWork;
    }

    double of(Figures figures) {
      return value.applyAsDouble(figures);
    }

    double real(Trial trial, Recording target) {
      return of(target.figures()) * (growsWithWork ? trial.scale(target) : 1);
    }
  }

  static List<Outcome> of(Trial trial, Model model) {
    return trial.targets().stream()
        .map(
            target -> {
              Prediction prediction =
                  model.predict(target.scenario(), target.load()).value().orElseThrow();
              return new Outcome(trial, target, prediction.figures(), prediction.range());
            })
        .toList();
  }

  Tier tier() {
    String source = trial.source().name();
    return target.name().equals(source + "-again")
        ? Tier.SAME_FLAGS
        : target.name().startsWith(source) ? Tier.SAME_COLLECTOR : Tier.OTHER;
  }

  double real(Metric metric) {
    return metric.real(trial, target);
  }

  /** Infinite where OutOfMemoryError is predicted. */
  double predicted(Metric metric) {
    return predicted.outOfMemory() ? Double.POSITIVE_INFINITY : metric.of(predicted);
  }

  /** The larger of the two over the smaller, less one. */
  double error(Metric metric) {
    double ratio = predicted(metric) / real(metric);
    return Math.max(ratio, 1 / ratio) - 1;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%-9s %-12s -> %-20s count %4d/%-4.0f total %5.0f/%-5.0f x%.2f p95 %5.1f/%-5.1f full %2d/%-2d oom %s/%s",
        trial.workload(),
        trial.source().name(),
        target.name(),
        predicted.pauseCount(),
        real(Metric.COUNT),
        (double) predicted.totalNanos() / 1e6,
        real(Metric.TOTAL) / 1e6,
        range.totalNanos().high() / (double) predicted.totalNanos(),
        (double) predicted.p95Nanos() / 1e6,
        real(Metric.P95) / 1e6,
        predicted.collections().full(),
        target.figures().collections().full(),
        predicted.outOfMemory(),
        target.outOfMemory());
  }
}
