package gclab.simulator.fit;

import gclab.parser.event.PauseKind;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Replay;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Tries a collector's guesses in turn, and keeps those with which the replay follows the log. */
public final class HiddenSettings {

  private static final double BUDGET = Constants.of("hidden.budget");
  private static final double TOLERATED = Constants.of("hidden.tolerated");
  private static final double HABIT_PRICE = Constants.of("hidden.habitPrice");
  private static final double FLAG_PRICE = Constants.of("hidden.flagPrice");
  private static final double PLAIN_MISS = Constants.of("hidden.plainMiss");
  private static final double CYCLES_LIMIT = Constants.of("hidden.cyclesLimit");

  /** A replay that has so many pauses for each logged one is far off, and not worth finishing. */
  private static final int MOST_PAUSES_PER_LOGGED = 5;

  private final Fitted fitted;
  private final LoggedJvm jvm;
  private final Observation observation;

  private final LongAdder spent = new LongAdder();
  private final Map<Guess, Double> costs = new ConcurrentHashMap<>();
  private volatile boolean missesPlainly;
  private volatile boolean cutShort;

  private HiddenSettings(Fitted fitted, LoggedJvm jvm) {
    this.fitted = fitted;
    this.jvm = jvm;
    observation = fitted.source().observation();
  }

  public static Guess of(Fitted fitted, LoggedJvm jvm) {
    var settings = new HiddenSettings(fitted, jvm);
    Guess best = settings.search();
    return best.equals(Guess.NONE) || !settings.cutShort || settings.isBorneOut(best)
        ? best
        : Guess.NONE;
  }

  /**
   * A replay that was cut short has rare events by luck, and a guess may only have made up for
   * that.
   */
  private boolean isBorneOut(Guess guess) {
    List<Double> both =
        Tasks.map(List.of(Guess.NONE, guess), each -> cost(each, Replay.Effort.ALL));
    return both.get(0) > Math.max(TOLERATED, both.get(1));
  }

  private Guess search() {
    List<List<Guess>> families = fitted.source().kind().guesses(observation);
    List<Guess> chosen = Collections.nCopies(families.size(), Guess.NONE);
    double least = cost(chosen);
    // One guess may change what another is worth, so each family has a second turn.
    for (int turn = 0, settled = 0;
        turn < 2 * families.size() && settled < families.size();
        turn++) {
      int family = turn % families.size();
      settled++;
      List<List<Guess>> others = new ArrayList<>();
      for (Guess guess :
          least > TOLERATED && spent.sum() <= BUDGET
              ? plausible(families.get(family))
              : List.<Guess>of()) {
        others.add(new ArrayList<>(chosen));
        others.get(others.size() - 1).set(family, guess);
      }
      List<Double> found = Tasks.map(others, this::cost);
      for (int i = 0; i < others.size(); i++) {
        if (found.get(i) < least) {
          chosen = others.get(i);
          least = found.get(i);
          settled = 1;
        }
      }
    }
    return chosen.stream().reduce(Guess.NONE, Guess::plus);
  }

  /** A flag is shown to the user as one that was set, so only a plain miss calls for one. */
  private List<Guess> plausible(List<Guess> guesses) {
    return Stream.concat(Stream.of(Guess.NONE), guesses.stream())
        .filter(
            guess ->
                guess.flags().isEmpty()
                    || (missesPlainly
                        && !jvm.flagsKnown()
                        && Inference.couldHave(jvm.flags(), guess.flags(), jvm.machine())))
        .toList();
  }

  private double cost(List<Guess> guesses) {
    Guess guess = guesses.stream().reduce(Guess.NONE, Guess::plus);
    Double cost = costs.get(guess);
    if (cost == null) {
      cost = cost(guess, Replay.Effort.FIT);
      costs.put(guess, cost);
    }
    return cost;
  }

  /** The mismatch, and a price for each thing assumed. */
  private double cost(Guess guess, Replay.Effort effort) {
    var target =
        fitted.asLogged(
            jvm,
            guess,
            MOST_PAUSES_PER_LOGGED
                * (1
                    + (double) observation.schedule().steps()
                        / (double) observation.pauses().pauses()));
    Replay replay = Replay.of(fitted.experiment(fitted.likeliest(), target), effort);
    spent.add(replay.played());
    if (!replay.isSettled()) {
      cutShort = true;
    }
    double cycles =
        Samples.apart(remarks(replay.pauses()) + 2, remarks(observation.pauses()) + 2)
            / CYCLES_LIMIT;
    Agreement agreement = Agreement.of(observation, replay);
    if (guess.equals(Guess.NONE)) {
      missesPlainly = Math.max(cycles, agreement.worst().error()) > PLAIN_MISS;
    }
    double mismatch =
        Math.log1p(cycles * cycles)
            + agreement.gaps().stream()
                .mapToDouble(gap -> Math.log1p(gap.error() * gap.error()))
                .sum();
    // A flag that leaves the replay a poor one is no explanation.
    boolean vain =
        !guess.flags().isEmpty()
            && agreement.gap(Agreement.Measure.COUNT).error() > Constants.of("grade.fair");
    return vain
        ? Double.MAX_VALUE
        : mismatch
            + HABIT_PRICE * guess.corrections().size()
            + FLAG_PRICE * Math.sqrt(guess.flags().flags().size());
  }

  private double remarks(Trace trace) {
    return (double) trace.count(PauseKind.REMARK, observation::isGiven);
  }
}
