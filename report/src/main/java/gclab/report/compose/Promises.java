package gclab.report.compose;

import gclab.analysis.stats.Delay;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** From the log's own figures to the predicted ones, for those that the model can speak of. */
final class Promises {
  /** A figure is promised to change only if it does so by this factor. */
  private static final double NOTABLE = 1.1;

  /** No gain is promised in a figure that the log's own replay misses by this factor. */
  private static final double REPRODUCED = 1.5;

  private final Figures baseline;
  private final Prediction replay;
  private final Prediction after;

  private Promises(Tuning tuning, Prediction after) {
    baseline = tuning.baseline();
    replay = tuning.today().atLoad().orElse(tuning.fit().value().orElseThrow().replay());
    this.after = after;
  }

  /** Empty where nothing is predicted, or nothing clearly moves. */
  static Optional<String> of(Tuning tuning, Recommendation advice) {
    Prediction prediction = advice.prediction().value().orElse(null);
    if (prediction == null) {
      return Optional.empty();
    } else if (tuning.baseline().outOfMemory() && advice.heapBytes() > tuning.today().heapBytes()) {
      return Optional.of("Predicted: no OutOfMemoryError for the data that the log shows.");
    }
    boolean byDelay =
        advice.line().collector().filter(Collector::collectsInCycles).isPresent()
            && tuning.logged().delay().isPresent();
    List<String> moves =
        new Promises(tuning, prediction).moves(byDelay, tuning.request().goal() == Goal.LATENCY);
    return moves.isEmpty()
        ? Optional.empty()
        : Optional.of("Predicted: " + String.join(", ", moves) + ".");
  }

  private List<String> moves(boolean byDelay, boolean shortPauses) {
    Optional<String> tail =
        percentile(99, Figures::p99Nanos)
            .or(() -> percentile(95, Figures::p95Nanos).filter(any -> shortPauses));
    Optional<String> delay =
        time("the 99.9% delay", all -> all.delay().map(Delay::p999Nanos).orElse(0L));
    return Stream.of(
            time("time paused", Figures::totalNanos),
            tail.filter(any -> !byDelay),
            time("the longest pause", Figures::maxNanos),
            delay.filter(any -> byDelay),
            // Stalls come of chance, so a replay need not match their number.
            move("stalls", all -> all.concurrent().stalls(), Units::count, false),
            move("full collections", all -> all.collections().full(), Units::count, true))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<String> percentile(int percent, ToLongFunction<Figures> figure) {
    boolean rises = figure.applyAsLong(after.figures()) > figure.applyAsLong(replay.figures());
    return time("p" + percent, figure)
        .filter(any -> movesByRank(percent, Pauses.of(replay), Pauses.of(after), rises));
  }

  /**
   * More or fewer short pauses move a percentile without changing any long one. So the pause that
   * has as many above it as today's percentile must move the same way.
   */
  static boolean movesByRank(int percent, Pauses today, Pauses after, boolean rises) {
    long above = (long) today.count() * (100 - percent) / 100;
    long from = today.nanosBelow(above);
    long to = after.nanosBelow(above);
    return rises ? to > NOTABLE * from : NOTABLE * to < from;
  }

  /** A sample of {@code count} pauses, or all of them. */
  record Pauses(List<Pause> sample, int count) {
    static Pauses of(Prediction prediction) {
      return new Pauses(
          prediction.playback().abridged().pauses(), prediction.figures().pauseCount());
    }

    /** The longest but so many. */
    long nanosBelow(long above) {
      return sample.stream()
          .map(Pause::durationNanos)
          .sorted(Comparator.reverseOrder())
          .skip(above * sample.size() / Math.max(1, count))
          .findFirst()
          .orElse(0L);
    }
  }

  /** What is left of a pause under a millisecond depends on threads that no log shows. */
  private Optional<String> time(String name, ToLongFunction<Figures> figure) {
    boolean coarse = figure.applyAsLong(baseline) >= 2 * Units.MILLISECOND;
    return move(
        name,
        figure,
        nanos -> coarse && nanos < Units.MILLISECOND ? "under 1 ms" : Words.duration(nanos),
        true);
  }

  private Optional<String> move(
      String name, ToLongFunction<Figures> figure, LongFunction<String> words, boolean mustMatch) {
    long from = figure.applyAsLong(baseline);
    long replayed = figure.applyAsLong(replay.figures());
    long to = figure.applyAsLong(after.figures());
    boolean rises = to > NOTABLE * Math.max(from, replayed);
    boolean falls =
        NOTABLE * to < Math.min(from, replayed) && (!mustMatch || from <= REPRODUCED * replayed);
    return rises || falls
        ? Optional.of(name + " from " + words.apply(from) + " to " + words.apply(to))
        : Optional.empty();
  }
}
