package gclab.bench;

import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import java.util.List;
import java.util.Locale;

/** One prediction beside what a real JVM did. */
record Outcome(Trial trial, Fit fit, Measured real, Prediction prediction) {
  static List<Outcome> of(Trial trial, Model model) {
    Fit fit = model.fit();
    return trial.targets().stream()
        .flatMap(
            real ->
                model
                    .predict(
                        Model.Base.NO_FLAGS, real.recording().scenario(), real.recording().load())
                    .value()
                    .stream()
                    .map(prediction -> new Outcome(trial, fit, real, prediction)))
        .toList();
  }

  Figures predicted() {
    return prediction.figures();
  }

  boolean isScored() {
    return real.isScored();
  }

  boolean inCycles() {
    return real.recording().inCycles();
  }

  boolean isSameCollector() {
    return trial.source().recording().collector().equals(real.recording().collector());
  }

  double realCostMs() {
    return real.costMs(real.figures()) * trial.scale(real);
  }

  /** Predicted over real, like the next three; infinite where OutOfMemoryError is predicted. */
  double costRatio() {
    return unlessItDies(real.costMs(predicted()) / realCostMs());
  }

  double countRatio() {
    return unlessItDies(real.count(predicted()) / real.count(real.figures()) / trial.scale(real));
  }

  /** NaN for ZGC and Shenandoah, whose pauses do not matter. */
  double p99Ratio() {
    return inCycles()
        ? Double.NaN
        : unlessItDies((double) predicted().p99Nanos() / (double) real.figures().p99Nanos());
  }

  /** NaN where either run's time is not known. */
  double runTimeRatio() {
    return trial.source().recording().seconds() * real.recording().seconds() > 0
        ? unlessItDies(predicted().elapsedSeconds().orElse(0) / real.recording().seconds())
        : Double.NaN;
  }

  Range costRangeMs() {
    Range nanos = inCycles() ? prediction.range().busyNanos() : prediction.range().totalNanos();
    return new Range(Units.millis(nanos.low()), Units.millis(nanos.high()));
  }

  private double unlessItDies(double ratio) {
    return predicted().outOfMemory() ? Double.POSITIVE_INFINITY : ratio;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s %s (%s) -> %s: count x%.2f, cost x%.2f of %.0f ms, full %d/%d, stalls %d/%d, out of memory %s/%s",
        real.recording().group(),
        trial.source().recording().name(),
        fit.quality(),
        real.recording().name(),
        countRatio(),
        costRatio(),
        realCostMs(),
        predicted().collections().full(),
        real.figures().collections().full(),
        predicted().concurrent().stalls(),
        real.figures().concurrent().stalls(),
        prediction.mayRunOut() ? "may" : predicted().outOfMemory(),
        real.recording().outOfMemory());
  }
}
