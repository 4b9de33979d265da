package gclab.simulator;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.parser.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Replay;
import gclab.simulator.fit.Agreement;
import gclab.simulator.fit.Fitted;
import gclab.simulator.fit.HiddenSettings;
import gclab.simulator.fit.LoggedJvm;
import gclab.simulator.observe.Folds;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.CostResiduals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Grades a fit twice: by its own replay of the whole log, and by a second fit's replay of stretches
 * that it knew only the load of. The worse counts.
 *
 * @param stalledShare of the logged time in pauses, what no work explains
 */
record Grade(Agreement whole, Agreement withheld, double stalledShare) {
  private static final int MOST_TIMES_LOGGED = 10;
  private static final double FAIR_ERROR = Constants.of("grade.fair");
  private static final double WITHHELD_SLACK = Constants.of("grade.withheld");
  private static final double MOST_STALLED = Constants.of("grade.mostStalled");

  /** Below this share, stalls are not worth a word. */
  private static final double NOTABLE_SHARE = 0.05;

  static Grade of(Fitted fitted, LoggedJvm jvm, Guess guess, Agreement whole) {
    Observation log = fitted.source().observation();
    List<Agreement.Blind> replays =
        Tasks.map(
            Folds.ALL,
            fold ->
                log.isSample() ? unseen(fitted, jvm, guess, fold) : refitted(fitted, jvm, fold));
    CostResiduals pace = fitted.likeliest().pace();
    int[] times = log.times();
    double stalledMs =
        IntStream.range(0, log.intervals().size())
            .mapToDouble(step -> times[step] * pace.at(step).stallMs())
            .sum();
    return new Grade(
        whole,
        Agreement.whereWithheld(log, replays),
        log.jvm().collector().collectsInCycles()
            ? 0
            : stalledMs / whole.gap(Agreement.Measure.TOTAL).logged());
  }

  private static Agreement.Blind refitted(Fitted fitted, LoggedJvm jvm, int fold) {
    Fitted.Source source = fitted.source();
    Observation log = source.observation();
    IntPredicate withheld = Folds.withheld(log.intervals().size(), fold);
    Fitted blind = Fitted.of(new Fitted.Source(source.kind(), log.withholding(withheld)), 1);
    Fitted.Target target = fitted.asLogged(jvm, HiddenSettings.of(blind, jvm), MOST_TIMES_LOGGED);
    CostResiduals pace = fitted.likeliest().pace();
    return new Agreement.Blind(
        Replay.of(blind.experiment(blind.likeliest(), target), Replay.Effort.ALL),
        withheld,
        withheld,
        step -> pace.at(step).stallMs());
  }

  /** A fit to a sample has seen next to nothing of any stretch, and need not be made again. */
  private static Agreement.Blind unseen(Fitted fitted, LoggedJvm jvm, Guess guess, int fold) {
    Fitted.Target target =
        fitted
            .asLogged(jvm, guess, MOST_TIMES_LOGGED)
            .along(fitted.source().observation().unseen().get(fold));
    return new Agreement.Blind(
        Replay.of(fitted.experiment(fitted.likeliest(), target), Replay.Effort.ALL),
        Folds.withheldStretches(fold),
        step -> true,
        step -> 0);
  }

  /** At most 1 for a good replay. */
  double error() {
    return Math.max(whole.worst().error(), withheld.worst().error() / WITHHELD_SLACK);
  }

  Fit fit(Prediction replay, MissingEvidence lacks) {
    var remarks = new ArrayList<ModelNote>();
    if (error() > 1) {
      boolean seen = whole.worst().error() > 1;
      Agreement.Gap gap = (seen ? whole : withheld).worst();
      remarks.add(
          (seen ? ModelNote.Kind.DEPARTS : ModelNote.Kind.DEPARTS_UNSEEN)
              .with(gap.measure().label, amount(gap, gap.replayed()), amount(gap, gap.logged())));
    }
    if (stalledShare > NOTABLE_SHARE) {
      remarks.add(ModelNote.Kind.STALLS.with(Units.percent(stalledShare)));
    }
    remarks.addAll(lacks.assumptions());
    Fit.Quality quality =
        error() > FAIR_ERROR
            ? Fit.Quality.POOR
            : error() > 1 || stalledShare > MOST_STALLED ? Fit.Quality.FAIR : Fit.Quality.GOOD;
    return new Fit(replay, quality, whole, withheld, remarks, lacks.wouldNarrow());
  }

  private static String amount(Agreement.Gap gap, double value) {
    return switch (gap.measure()) {
      case COUNT, FULL, CYCLES -> Units.count(Math.round(value));
      case OCCUPANCY -> Units.size(value * MB);
      case TOTAL, ELAPSED, LONG_PAUSE, BUSY, STALLED -> Units.duration(value * Units.MILLISECOND);
    };
  }
}
