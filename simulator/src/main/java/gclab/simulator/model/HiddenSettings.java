package gclab.simulator.model;

import static gclab.simulator.settings.Spaces.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.stats.CollectionCounts;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.simulator.Figures;
import gclab.simulator.collectors.Experiment;
import gclab.simulator.collectors.Experiment.Habits;
import gclab.simulator.cost.Costs;
import gclab.simulator.settings.Config;
import gclab.simulator.settings.LoggedJvm;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Interval;
import gclab.simulator.workload.Samples;
import gclab.simulator.workload.Workload;
import java.util.List;

/**
 * Settings that leave no trace in a log but the collector's behaviour, found by replaying until it
 * matches.
 */
final class HiddenSettings {
  private static final int HORIZON = 2000;
  private static final int[] PAUSE_GOALS_MS = {
    5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 250, 300, 400, 500, 1000, 2000
  };
  private static final double[] GOAL_FACTORS = {
    0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.4, 1.7, 2, 3, 6
  };

  /** A mismatch in counts below this, on a log scale, needs no explaining. */
  private static final double TOLERATED = 0.12;

  LoggedJvm jvm;
  Habits habits = Habits.NONE;

  private final Workload workload;
  private final Costs costs;
  private final History history;
  private final int to;
  private final int cycles;

  HiddenSettings(LoggedJvm jvm, Workload workload, Costs costs) {
    this.jvm = jvm;
    this.workload = workload;
    this.costs = costs;
    history = workload.history();
    to = Math.min(HORIZON, history.intervals().size());
    long endNanos = history.intervals().get(to - 1).pause().endNanos();
    cycles =
        (int)
            history.run().pauses().stream()
                .filter(
                    pause ->
                        (pause.kind() == PauseKind.INITIAL_MARK
                                || pause.kind() == PauseKind.CLEANUP)
                            && pause.startNanos() <= endNanos)
                .count();
    Collector collector = history.config().collector();
    if (collector == Collector.CMS) {
      habits = new Habits(1, fragmentation(), false);
      initiatingOccupancy();
      loggedCycles(jvm);
    } else if (collector == Collector.G1) {
      pauseGoal();
      markingThreshold();
      goalFactor();
    } else if (collector == Collector.PARALLEL) {
      pauseGoal();
      goalFactor();
    }
  }

  private void pauseGoal() {
    // A goal shows only where a full eden starts most collections.
    long otherwise =
        history.intervals().stream()
            .map(Interval::pause)
            .filter(
                pause ->
                    pause.kind() == PauseKind.FULL
                        || pause.cause().type() == Cause.Type.HUMONGOUS_ALLOCATION)
            .count();
    if (jvm.flagsKnown()
        || jvm.flags().has("MaxGCPauseMillis")
        || 3 * otherwise > history.intervals().size()) {
      return;
    }
    double standard = countMismatch(replay(jvm, habits));
    if (standard > 1.5 * TOLERATED) {
      String because = "the young generation's sizes follow such a goal";
      LoggedJvm best = jvm;
      double least = standard / 2;
      for (int goalMs : PAUSE_GOALS_MS) {
        LoggedJvm candidate = jvm.assuming(Flag.of("MaxGCPauseMillis", goalMs), because);
        double mismatch = countMismatch(replay(candidate, habits));
        if (mismatch < least) {
          best = candidate;
          least = mismatch;
        }
      }
      jvm = best;
    }
  }

  /**
   * Policies steer by figures that a log does not show, so the real young sizes get the last word.
   */
  private void goalFactor() {
    double least = countMismatch(replay(jvm, habits));
    if (least > 0.75 * TOLERATED) {
      least /= 1.5;
      for (double factor : GOAL_FACTORS) {
        var candidate = new Habits(factor, 0, false);
        double mismatch = countMismatch(replay(jvm, candidate)) + 0.05 * Math.abs(Math.log(factor));
        if (mismatch < least) {
          habits = candidate;
          least = mismatch;
        }
      }
    }
  }

  private void markingThreshold() {
    double[] shares =
        history.intervals().stream()
            .filter(
                interval ->
                    interval.pause().has(Trait.CONCURRENT_START)
                        && interval.pause().cause().text().contains("Evacuation"))
            .mapToDouble(
                interval -> interval.oldAfterMb() / capacityMb(interval.pause(), Space.HEAP))
            .filter(Double::isFinite)
            .toArray();
    if (shares.length >= 2 && !jvm.flags().has("InitiatingHeapOccupancyPercent")) {
      LoggedJvm candidate =
          jvm.assuming(
              Flag.of(
                  "InitiatingHeapOccupancyPercent",
                  roundedPercent(Samples.quantile(shares, 0.1, 0))),
              "marking starts at that occupancy");
      adoptIfBetter(candidate);
      if (history.config().jdk() >= 9) {
        adoptIfBetter(
            candidate.assuming(
                Flag.of("G1UseAdaptiveIHOP", false), "that occupancy stays the same"));
      }
    }
  }

  private void initiatingOccupancy() {
    double[] shares =
        history.run().pauses().stream()
            .filter(pause -> pause.kind() == PauseKind.INITIAL_MARK)
            .mapToDouble(
                pause ->
                    pause
                        .space(Space.OLD)
                        .map(old -> old.beforeBytes() / Config.MB / capacityMb(pause, Space.OLD))
                        .orElse(Double.NaN))
            .filter(Double::isFinite)
            .toArray();
    if (shares.length >= 2 && !jvm.flags().has("CMSInitiatingOccupancyFraction")) {
      LoggedJvm candidate =
          jvm.assuming(
              Flag.of(
                  "CMSInitiatingOccupancyFraction",
                  roundedPercent(Samples.quantile(shares, 0.25, 0))),
              "cycles start at that occupancy");
      adoptIfBetter(candidate);
      adoptIfBetter(
          candidate.assuming(
              Flag.of("UseCMSInitiatingOccupancyOnly", true), "they start at no other"));
    }
  }

  /** The last resort. It replaces a guessed threshold that did not explain the cycles after all. */
  private void loggedCycles(LoggedJvm unguessed) {
    var candidate = new Habits(1, habits.fragmentation(), true);
    double now = cycleMismatch(replay(jvm, habits));
    if (now > 3 * TOLERATED
        && cycles >= 5
        && cycleMismatch(replay(unguessed, candidate)) < now / 2) {
      jvm = unguessed;
      habits = candidate;
    }
  }

  private void adoptIfBetter(LoggedJvm candidate) {
    double now = cycleMismatch(replay(jvm, habits));
    if (!jvm.flagsKnown()
        && now > 2 * TOLERATED
        && cycleMismatch(replay(candidate, habits)) < now / 2) {
      jvm = candidate;
    }
  }

  /** Promotion that fails with space to spare shows how fast that space breaks up. */
  private double fragmentation() {
    double uselessMb = 0;
    double promotedMb = 0;
    double previousOldMb = 0;
    List<Interval> intervals = history.intervals();
    double usualMb =
        Samples.quantile(intervals.stream().mapToDouble(Interval::promotedMb).toArray(), 0.99, 0);
    for (Interval interval : intervals) {
      promotedMb += interval.promotedMb();
      if (interval.pause().has(Trait.PROMOTION_FAILED)) {
        uselessMb += Math.max(0, history.config().old().maxMb() - previousOldMb - usualMb);
      }
      previousOldMb = interval.oldAfterMb();
    }
    return promotedMb > 0 ? Math.min(0.5, 0.5 * uselessMb / promotedMb) : 0;
  }

  private Figures replay(LoggedJvm candidate, Habits with) {
    return Tally.of(new Experiment(workload, costs, candidate.config(), with, 1, 0, to));
  }

  private double countMismatch(Figures replay) {
    CollectionCounts counts = replay.collections();
    return Math.abs(Math.log((counts.young() + counts.mixed() + counts.full() + 3.0) / (to + 3.0)));
  }

  private double cycleMismatch(Figures replay) {
    return Math.abs(Math.log((replay.collections().concurrentCycles() + 1.0) / (cycles + 1.0)));
  }

  /** Down to the multiple of five that people choose. */
  private static long roundedPercent(double share) {
    return (long) Samples.clamp(5 * Math.floor(20 * share + 0.1), 5, 95);
  }
}
