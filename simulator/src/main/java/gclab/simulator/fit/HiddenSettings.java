package gclab.simulator.fit;

import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Replay;
import gclab.simulator.observe.Observation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tries a collector's guesses in turn, and keeps those with which the replay follows the log. A
 * flag is shown to the user as one that was set, so it is tried only where nothing else explains
 * the log.
 */
public final class HiddenSettings {
  private static final double BUDGET = Constants.of("hidden.budget");
  private static final double TOLERATED = Constants.of("hidden.tolerated");
  private static final double PRICE = Constants.of("hidden.price");

  private static final double PLAIN_MISS = Constants.of("hidden.plainMiss");

  private static final double SHORT_LOG = 30;

  /** A replay that has so many pauses for each logged one is far off, and not worth finishing. */
  private static final int MOST_PAUSES_PER_LOGGED = 5;

  /** A replay's mismatch with a price for each thing assumed, and its worst error. */
  private record Trial(double cost, double error) {}

  private final Fitted fitted;
  private final LoggedJvm jvm;

  private final LongAdder spent = new LongAdder();
  private final Map<Guess, Trial> trials = new ConcurrentHashMap<>();

  private HiddenSettings(Fitted fitted, LoggedJvm jvm) {
    this.fitted = fitted;
    this.jvm = jvm;
  }

  public static Guess of(Run run, Fitted fitted, LoggedJvm jvm) {
    var settings = new HiddenSettings(fitted, jvm);
    Guess best = settings.search(guess -> guess.flags().isEmpty());
    double unexplained = settings.trial(best).error;
    if (!jvm.flagsKnown() && unexplained > PLAIN_MISS) {
      settings.spent.reset();
      LongPredicate unrefuted = possibleGoalMillis(run);
      Guess flagged =
          settings.search(
              guess ->
                  Inference.couldHave(jvm.flags(), guess.flags(), jvm.machine())
                      && guess.flags().number("MaxGCPauseMillis").stream().allMatch(unrefuted));
      Trial with = settings.trial(flagged);
      boolean explains = flagged.flags().isEmpty() || with.error < unexplained / 2;
      best = explains && with.cost < settings.trial(best).cost ? flagged : best;
    }
    return best;
  }

  /**
   * G1 logs its goal with each miss. The pause that it measures is a little shorter than logged.
   */
  private static LongPredicate possibleGoalMillis(Run run) {
    if (!run.jvm().uses(Collector.G1) || !run.jvm().alwaysMetPauseGoal()) {
      return any -> run.jvm().pauseGoalNanos().isEmpty();
    }
    double longestNanos =
        Samples.max(
            run.pauses(), pause -> pause.kind() == PauseKind.YOUNG ? pause.durationNanos() : 0);
    return millis -> (double) (millis * Units.MILLISECOND) > 0.9 * longestNanos;
  }

  /** Steepest descent, so that no guess gets in only because its family is tried first. */
  private Guess search(Predicate<Guess> allowed) {
    List<List<Guess>> families = fitted.kind().guesses(fitted.log());
    List<Guess> chosen = Collections.nCopies(families.size(), Guess.NONE);
    while (cost(chosen) > TOLERATED && spent.sum() <= BUDGET) {
      var near = new ArrayList<>(List.of(chosen));
      for (int family = 0; family < families.size(); family++) {
        Stream<Guess> guesses = families.get(family).stream().filter(allowed);
        for (Guess guess : Stream.concat(Stream.of(Guess.NONE), guesses).toList()) {
          near.add(new ArrayList<>(chosen));
          near.get(near.size() - 1).set(family, guess);
        }
      }
      List<Double> costs = Tasks.map(near, this::cost);
      int best = costs.indexOf(Collections.min(costs));
      if (best == 0) {
        break;
      }
      chosen = near.get(best);
    }
    return chosen.stream().reduce(Guess.NONE, Guess::plus);
  }

  private double cost(List<Guess> guesses) {
    return trial(guesses.stream().reduce(Guess.NONE, Guess::plus)).cost;
  }

  private Trial trial(Guess guess) {
    return trials.computeIfAbsent(guess, this::replay);
  }

  private Trial replay(Guess guess) {
    Observation log = fitted.log();
    double stepsPerPause = (double) log.schedule().steps() / log.totals().pauses;
    var target = fitted.asLogged(jvm, guess, MOST_PAUSES_PER_LOGGED * (1 + stepsPerPause));
    Replay replay = fitted.replay(fitted.likeliest(), target, Replay.Effort.FIT);
    spent.add(replay.sums().played);
    Agreement agreement = Agreement.of(log, replay);
    // In a short log, much of a mismatch is chance.
    double weight = log.intervals().size() / (log.intervals().size() + SHORT_LOG);
    int assumed = guess.corrections().size() + guess.flags().flags().size();
    return new Trial(weight * agreement.mismatch() + PRICE * assumed, agreement.worst().error());
  }
}
