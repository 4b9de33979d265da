package gclab.report.compose;

import gclab.parser.internal.Units;
import gclab.simulator.Range;
import gclab.simulator.tune.Effect;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what a line makes better and worse, from the log's own figures to the predicted ones. */
final class EffectWords {
  private EffectWords() {}

  /** Empty where nothing is predicted, and the memory stays. The goal's own figure comes first. */
  static String sentences(Recommendation advice, Goal goal) {
    String better = list(advice, advice.effects().stream().filter(Effect::isBetter));
    String worse = list(advice, advice.effects().stream().filter(effect -> !effect.isBetter()));
    String runTime = advice.runTime().map(time -> runTime(time, advice.moves(), goal)).orElse("");
    boolean free =
        advice.prediction().value().isPresent()
            && !better.isEmpty()
            && worse.isEmpty()
            && !advice.moves()
            && !runTime.contains("longer");
    String effects =
        (better.isEmpty() ? "" : " Better: " + better + ".")
            + (worse.isEmpty() ? "" : " Worse: " + worse + ".")
            + (free ? " Nothing is predicted to get clearly worse." : "");
    return goal == Goal.THROUGHPUT ? runTime + effects : effects + runTime;
  }

  /** No log tells a job that runs flat out from a server whose clients set the pace. */
  private static String runTime(Recommendation.RunTime time, boolean moves, Goal goal) {
    String low = longer(time.range().low());
    String high = longer(time.range().high());
    String from = time.range().high() < 0.995 ? low.replace(" shorter", "") : low;
    String range = moves || time.factor() < 0.95 ? " (" + from + " to " + high + ")" : "";
    String change = "about " + longer(time.factor()) + range;
    return !moves && Math.abs(time.factor() - 1) < 0.01
        ? ""
        : " Run time for the same work: "
            + change
            + (time.factor() < 0.95 && (goal == Goal.THROUGHPUT || !change.contains("longer"))
                ? "; a fixed-rate server gains only spare time."
                : ".");
  }

  static String list(Recommendation advice, Stream<Effect> effects) {
    return effects.map(effect -> effect(effect, advice)).collect(Collectors.joining(", "));
  }

  /** "8% shorter". */
  static String longer(double factor) {
    long percent = Math.round(100 * Math.abs(factor - 1));
    return percent == 0 ? "the same" : percent + (factor < 1 ? "% shorter" : "% longer");
  }

  private static String effect(Effect effect, Recommendation advice) {
    return switch (effect.figure()) {
      case TIME_PAUSED -> time("time paused", effect) + likely(advice);
      case DELAY -> time("the 99.9% delay", effect);
      case LONGEST_PAUSE -> time("the longest pause", effect) + atWorst(effect, advice);
      case STALLS -> effect.to() == 0 ? "no more stalls" : change("stalls", effect, Units::count);
      case FULL_COLLECTIONS -> change("full collections", effect, Units::count);
      case FAILED_PAUSES -> change("failed collections", effect, Units::count);
      case MEMORY -> change("the memory limit needed", effect, Units::size);
    };
  }

  private static String time(String name, Effect effect) {
    String about = effect.to() < Units.MILLISECOND ? "" : "about ";
    return name + " from " + duration((long) effect.from()) + " to " + about + rough(effect.to());
  }

  private static String likely(Recommendation advice) {
    Range nanos = advice.prediction().value().orElseThrow().range().totalNanos();
    return nanos.low() < Units.MILLISECOND
        ? ""
        : " (likely " + rough(nanos.low()) + " to " + rough(nanos.high()) + ")";
  }

  /** The longest pause is taken to be as uncertain as the 99th percentile. */
  private static String atWorst(Effect effect, Recommendation advice) {
    Range p99 = advice.prediction().value().orElseThrow().range().p99Nanos();
    double nanos = effect.to() * Math.sqrt(p99.high() / p99.low());
    return nanos > Units.MILLISECOND ? " (perhaps " + rough(nanos) + ")" : "";
  }

  /** No prediction is good to more than two digits. */
  private static String rough(double nanos) {
    var digits = new MathContext(2);
    double unit = nanos < 2 * Units.MINUTE ? 1 : nanos < 2 * Units.HOUR ? Units.MINUTE : Units.HOUR;
    return duration(
        Math.round(unit * BigDecimal.valueOf(nanos / unit).round(digits).doubleValue()));
  }

  private static String change(String name, Effect effect, LongFunction<String> amount) {
    String from = amount.apply((long) effect.from());
    return name + " from " + from + " to " + amount.apply((long) effect.to());
  }

  /** What is left of a pause under a millisecond depends on threads that no log shows. */
  static String duration(long nanos) {
    return nanos < Units.MILLISECOND ? "under 1 ms" : Units.duration(nanos);
  }
}
