package gclab.simulator.tune;

import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.tune.Knobs.Knob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the best flags for one collector and heap, by turning one knob at a time until none helps.
 * Each flag that it sets must pay for itself with a gain beyond the model's error.
 */
final class Search {
  private static final int MOST_PASSES = 3;

  /** Dropping a flag simplifies the line, so a slighter gain justifies it. */
  private static final double PRICE_OF_DROPPING = 1.05;

  /** Breaking a limit outweighs any gain, and being unsafe outweighs breaking a limit. */
  private static final double PRICE_OF_EXCESS = 100;

  private static final double PRICE_OF_DANGER = 1e12;

  /** A pause goal this many times the longest pause steers nothing: any gain from it is chance. */
  private static final int IDLE_GOAL = 3;

  private static final double MISSED_GOAL = 2.5;

  private final Baseline baseline;
  private final Judge judge;
  private final Map<String, List<Candidate>> found = new HashMap<>();

  /**
   * @param price the factor that its flags must earn
   * @param cost the goal's score, raised by that price and by any broken limit
   */
  record Candidate(Collector collector, long heapBytes, FlagLine flags, double price, double cost) {
    double pricedHeapBytes() {
      return price * heapBytes;
    }
  }

  Search(Baseline baseline, Judge judge) {
    this.baseline = baseline;
    this.judge = judge;
  }

  /** The factor by which a change must improve the score before the model can be believed. */
  double margin() {
    return switch (baseline.model().fit().quality()) {
      case GOOD -> 1.12;
      case FAIR -> 1.2;
      case POOR -> 1.4;
    };
  }

  /** The best that was found, then the others that were tried, as fallbacks. Never empty. */
  List<Candidate> ranked(Collector collector, long heapBytes) {
    return found.computeIfAbsent(
        collector + " " + heapBytes, unused -> new Descent(collector, heapBytes).run());
  }

  Candidate best(Collector collector, long heapBytes) {
    return ranked(collector, heapBytes).get(0);
  }

  /** The score with the price of any limit that these figures break. */
  double cost(Judge by, Figures figures) {
    return by.score(figures)
        * excess(by.overAllowance(figures))
        * excess(by.overPauseLimit(figures));
  }

  /**
   * A goal should be near the pauses that it leads to: one far below only pins young at its least.
   */
  private static double priceOfGoal(double goalNanos, Figures figures) {
    return goalNanos > IDLE_GOAL * (double) figures.maxNanos()
        ? PRICE_OF_EXCESS
        : Math.max(1, Math.sqrt(figures.p95Nanos() / (MISSED_GOAL * goalNanos)));
  }

  private static double excess(double ratio) {
    return ratio <= 1 ? 1 : PRICE_OF_EXCESS * ratio * ratio * ratio;
  }

  private final class Descent {
    private final Collector collector;
    private final long heapBytes;
    private final List<Knob> knobs;
    private final FlagLine inherited;
    private final Set<Candidate> tried = new LinkedHashSet<>();

    Descent(Collector collector, long heapBytes) {
      this.collector = collector;
      this.heapBytes = heapBytes;
      this.knobs = Knobs.of(baseline, collector, heapBytes);
      this.inherited = baseline.moved(collector, heapBytes);
    }

    List<Candidate> run() {
      FlagLine plain = inherited;
      for (Knob knob : knobs) {
        plain = knob.reset(plain);
      }
      FlagLine kept =
          isSound(inherited) ? inherited : inherited.without(Knobs.YOUNG.toArray(String[]::new));
      boolean keeps = collector == baseline.collector() && isSound(kept);
      Candidate best = descend(candidate(keeps ? kept : plain));
      if (keeps && !kept.equals(plain) && isSound(plain)) {
        best = better(best, descend(candidate(plain)));
      }
      var ranked = new LinkedHashSet<>(List.of(best));
      tried.stream().sorted(Comparator.comparingDouble(Candidate::cost)).forEach(ranked::add);
      return List.copyOf(ranked);
    }

    private Candidate descend(Candidate from) {
      Candidate best = from;
      tried.add(from);
      for (int pass = 0; pass < MOST_PASSES; pass++) {
        Candidate before = best;
        for (Knob knob : knobs) {
          best = turn(best, knob.turns(best.flags()));
        }
        best = turn(best, List.of(committed(best.flags())));
        if (best.equals(before)) {
          break;
        }
      }
      return best;
    }

    private Candidate turn(Candidate from, List<FlagLine> lines) {
      List<Candidate> options =
          new ArrayList<>(
              lines.parallelStream()
                  .map(this::fitted)
                  .filter(this::isSound)
                  .map(this::candidate)
                  .toList());
      options.sort(Comparator.comparingDouble(Candidate::cost));
      tried.addAll(options);
      Candidate best = from;
      for (Candidate option : options) {
        best = better(best, option);
      }
      return best;
    }

    /** Replays under stress only an option that could win. */
    private Candidate better(Candidate best, Candidate option) {
      double toBeat = withDanger(best) * (1 - 1e-9);
      return option.cost() < toBeat && withDanger(option) < toBeat ? option : best;
    }

    private double withDanger(Candidate candidate) {
      return candidate.cost() * (1 + PRICE_OF_DANGER * judge.danger(candidate.flags()));
    }

    /** A fixed young generation must fit into the initial heap. */
    private FlagLine fitted(FlagLine line) {
      return line.number("NewSize").orElse(0) * 4 > line.number("InitialHeapSize").orElseThrow() * 3
          ? committed(line)
          : line;
    }

    private FlagLine committed(FlagLine line) {
      return Heaps.sized(line, heapBytes, heapBytes);
    }

    private boolean isSound(FlagLine line) {
      double youngShare = (double) line.number("NewSize").orElse(0) / heapBytes;
      boolean growsFootprint = baseline.request().goal() == Goal.FOOTPRINT && isCommittedAnew(line);
      return !growsFootprint
          && Knobs.marksInTime(baseline, line)
          && (youngShare == 0 || Knobs.leavesOld(baseline, heapBytes, youngShare))
          && FlagCheck.problems(line.unlockedFor(baseline.jdk()), baseline.known().targetJdk())
              .stream()
              .noneMatch(
                  problem ->
                      problem.severity() == Problem.Severity.ERROR
                          || (problem.kind() == Problem.Kind.CONFLICTING
                              && !problem.flag().contains("Metaspace")));
    }

    private boolean isCommittedAnew(FlagLine line) {
      return !line.number("InitialHeapSize").equals(inherited.number("InitialHeapSize"));
    }

    private Candidate candidate(FlagLine line) {
      double price = isCommittedAnew(line) ? margin() : 1;
      for (Knob knob : knobs) {
        FlagLine setting = knob.setting(line);
        FlagLine today =
            collector == baseline.collector() ? knob.setting(inherited) : FlagLine.EMPTY;

        if (!Differences.same(setting, today)) {
          price *= setting.isEmpty() ? PRICE_OF_DROPPING : Math.pow(margin(), knob.margins());
        } else if (collector == Collector.G1
            && knob.names().equals(Knobs.YOUNG)
            && !setting.isEmpty()) {
          price *= margin(); // Even an inherited size has to earn its place under G1.
        }
      }
      Figures figures = judge.figures(line);
      long goalMs = line.number("MaxGCPauseMillis").orElse(0);
      if (goalMs > 0 && goalMs != inherited.number("MaxGCPauseMillis").orElse(0)) {
        price *= priceOfGoal((double) goalMs * Units.MILLISECOND, figures);
      }
      return new Candidate(collector, heapBytes, line, price, price * cost(judge, figures));
    }
  }
}
