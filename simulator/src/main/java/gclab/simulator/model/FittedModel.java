package gclab.simulator.model;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.LiveSet;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import gclab.simulator.collectors.Experiment;
import gclab.simulator.collectors.Experiment.Habits;
import gclab.simulator.cost.Costs;
import gclab.simulator.cost.Factors;
import gclab.simulator.settings.Config;
import gclab.simulator.settings.LoggedJvm;
import gclab.simulator.settings.Resolved;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Interval;
import gclab.simulator.workload.Workload;
import gclab.simulator.workload.WorkloadFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ensemble of workloads that explain one log, each with its pause costs. */
public final class FittedModel implements Model {
  private static final Set<Collector> MODELLED =
      Set.of(Collector.SERIAL, Collector.PARALLEL, Collector.CMS, Collector.G1);
  private static final int FEWEST_COLLECTIONS = 5;
  private static final int MOST_PAUSES = 500_000;
  private static final int LONG_LOG = 5_000;

  /** The replay of the logged flags, which predictions are explained against. */
  private record Baseline(Fit fit, Explanation.Profile profile, double misfit) {}

  private final LoggedJvm jvm;
  private final Habits habits;
  private final History history;
  private final List<Workload> workloads;
  private final List<Costs> costs;
  private final int from;
  private final int to;
  private volatile @Nullable Baseline baseline;

  private FittedModel(
      LoggedJvm jvm, Habits habits, List<Workload> workloads, List<Costs> costs, int from, int to) {
    this.jvm = jvm;
    this.habits = habits;
    this.history = workloads.get(0).history();
    this.workloads = workloads;
    this.costs = costs;
    this.from = from;
    this.to = to;
  }

  public static Answer<FittedModel> of(Run run, String currentFlags) {
    FlagLine stated = FlagLine.parse(currentFlags);
    Collector collector = run.jvm().collector().or(stated::collector).orElse(Collector.G1);
    if (!MODELLED.contains(collector)) {
      return Answer.decline(unmodelled(collector));
    } else if (run.pauses().size() > MOST_PAUSES) {
      return Answer.decline(
          "The log has "
              + Units.count(run.pauses().size(), "pause")
              + ", and gclab replays at most "
              + Units.count(MOST_PAUSES)
              + ". Choose a part of it with --from and --to.");
    } else if (!run.pauses().isEmpty()
        && run.pauses().stream().allMatch(pause -> pause.heap().isEmpty())) {
      return Answer.decline(
          "The log has no heap sizes. Log with -Xlog:gc* or, on JDK 8, -XX:+PrintGCDetails.");
    }
    LoggedJvm jvm = LoggedJvm.of(run, stated);
    Answer<FittedModel> answer = of(run, jvm);
    if (run.jvm().collector().or(stated::collector).isEmpty()
        && answer.value().isPresent()
        && answer.value().get().fit().quality() != Fit.Quality.GOOD) {
      Answer<FittedModel> serial = of(run, LoggedJvm.of(run, stated, Collector.SERIAL));
      return serial
              .value()
              .filter(model -> model.mismatch() < answer.value().get().mismatch())
              .isPresent()
          ? serial
          : answer;
    }
    return answer;
  }

  private double mismatch() {
    return 2 * Math.abs(Math.log1p(fit().countError())) + Math.abs(Math.log1p(fit().totalError()));
  }

  private static Answer<FittedModel> of(Run run, LoggedJvm jvm) {
    History history = History.of(run, jvm.config());
    int collections = history.intervals().size();
    if (collections < FEWEST_COLLECTIONS) {
      return Answer.decline(
          "The log has "
              + Units.count(collections, "usable collection")
              + ", and a model needs at least "
              + FEWEST_COLLECTIONS
              + ". Log a longer run under load.");
    }
    List<Workload> workloads = WorkloadFit.ensemble(history, collections > LONG_LOG ? 3 : 7);
    List<Costs> costs = costs(Factors.CALIBRATED, workloads);
    var hidden =
        new HiddenSettings(jvm, workloads.get(workloads.size() / 2), costs.get(costs.size() / 2));
    return Answer.of(new FittedModel(hidden.jvm, hidden.habits, workloads, costs, 0, collections));
  }

  /** The same workloads with their costs fitted again, for calibration. */
  public FittedModel with(Factors factors) {
    return new FittedModel(jvm, habits, workloads, costs(factors, workloads), from, to);
  }

  /**
   * The middle workload gets the middle costs, and the others are paired off in no particular
   * order.
   */
  private static List<Costs> costs(Factors factors, List<Workload> workloads) {
    int size = workloads.size();
    return IntStream.range(0, size)
        .parallel()
        .mapToObj(
            i ->
                new Costs(
                    factors,
                    workloads.get(i),
                    (Math.floorMod(size / 2 + 2 * (i - size / 2), size) + 0.5) / size))
        .toList();
  }

  @Override
  public Settings settings() {
    return RunRecorder.settings(jvm.config());
  }

  @Override
  public Fit fit() {
    return baseline().fit;
  }

  @Override
  public long liveSetUpperBoundBytes() {
    Workload most = workloads.get(workloads.size() - 1);
    if (!most.live().pinned()) {
      return RunRecorder.bytes(
          history.intervals().stream().mapToDouble(Interval::heapAfterMb).max().orElseThrow());
    }
    return Math.max(
        RunRecorder.bytes(peakLiveMb(most, 1)),
        LiveSet.of(history.run()).map(LiveSet::peakBytes).orElse(0L));
  }

  @Override
  public Answer<Prediction> predict(Base base, String flags, double load) {
    return answer(base, flags, load, resolved -> predict(resolved, load, baseline()));
  }

  @Override
  public Answer<Figures> estimate(Base base, String flags, double load) {
    return answer(
        base, flags, load, resolved -> single(workloads.size() / 2, resolved.config(), load));
  }

  @Override
  public Answer<Figures> estimatePessimistic(Base base, String flags, double load) {
    return answer(
        base, flags, load, resolved -> single(workloads.size() - 1, resolved.config(), load));
  }

  @Override
  public Model shortened(int collections) {
    if (to - from <= collections) {
      return this;
    }
    Workload most = workloads.get(workloads.size() - 1);
    int peak = from;
    for (int i = from; i < to; i++) {
      peak = most.live().atEndOf(i, 1) > most.live().atEndOf(peak, 1) ? i : peak;
    }
    int start = Math.max(from, Math.min(to - collections, peak - 3 * collections / 4));
    return new FittedModel(jvm, habits, workloads, costs, start, start + collections);
  }

  private <T> Answer<T> answer(
      Base base, String flags, double load, Function<Resolved, Answer<T>> question) {
    Model.checkLoad(load);
    Resolved resolved =
        Resolved.of(
            jvm, base == Base.LOGGED_FLAGS ? jvm.flags() : FlagLine.EMPTY, FlagLine.parse(flags));
    return MODELLED.contains(resolved.config().collector())
        ? question.apply(resolved)
        : Answer.decline(unmodelled(resolved.config().collector()));
  }

  private Answer<Figures> single(int member, Config config, double load) {
    Figures figures = Tally.of(experiment(member, config, load));
    return figures.pauseCount() >= Tally.MOST_PAUSES
        ? Answer.decline(overwhelming())
        : Answer.of(figures);
  }

  private Answer<Prediction> predict(Resolved resolved, double load, @Nullable Baseline against) {
    Config config = resolved.config();
    Settings settings = RunRecorder.settings(config);
    int middle = workloads.size() / 2;
    // Replaying a long log is dear, so there the middle member's run is kept, and stands if it is
    // of the majority.
    Run kept = to - from > LONG_LOG ? RunRecorder.of(experiment(middle, config, load), 1) : null;
    List<Figures> members =
        IntStream.range(0, workloads.size())
            .parallel()
            .mapToObj(
                member ->
                    kept != null && member == middle
                        ? Figures.of(kept)
                        : Tally.of(experiment(member, config, load)))
            .toList();
    if (against != null
        && members.stream().anyMatch(member -> member.pauseCount() >= Tally.MOST_PAUSES)) {
      return Answer.decline(overwhelming());
    }
    Consensus consensus = Consensus.of(members);
    boolean stands = kept != null && consensus.agrees(middle);
    Run run =
        kept != null && stands
            ? kept
            : RunRecorder.of(experiment(consensus.member(), config, load), consensus.stretch());
    Figures figures = stands ? members.get(middle) : Figures.of(run);
    var uncertainty =
        new Uncertainty(
            history, jvm.config(), config, load, against == null ? 0 : against.misfit, consensus);
    String explanation =
        against == null
            ? "The logged work under the logged flags."
            : Explanation.of(
                against.profile,
                run,
                peakLiveMb(workloads.get(consensus.member()), load) * Config.MB);
    var notes = new ArrayList<>(resolved.notes());
    notes.addAll(uncertainty.notes());
    return Answer.of(
        new Prediction(
            settings,
            figures,
            uncertainty.around(figures),
            explanation,
            resolved.ignoredFlags(),
            notes,
            run));
  }

  /**
   * Takes no lock, which a thread of the common pool must not wait on; a race only repeats the
   * work.
   */
  private Baseline baseline() {
    Baseline known = baseline;
    if (known == null) {
      Prediction replay =
          predict(new Resolved(jvm.config(), List.of(), List.of()), 1, null).value().orElseThrow();
      Run run = history.run();
      boolean whole = to - from == history.intervals().size();
      Run covered =
          whole
              ? run
              : run.within(
                  new Span(
                      history.intervals().get(from).pause().startNanos(),
                      history.intervals().get(to - 1).pause().endNanos()));
      Figures logged = Figures.of(covered);
      double countError = (double) replay.figures().pauseCount() / logged.pauseCount() - 1;
      double totalError = (replay.figures().totalNanos() + 1.0) / (logged.totalNanos() + 1.0) - 1;
      Evidence evidence = Evidence.of(jvm, habits, workloads.get(0));
      Fit.Quality quality = Mismatch.quality(countError, totalError);
      var assumptions = new ArrayList<>(evidence.assumptions());
      if (quality != Fit.Quality.GOOD) {
        assumptions.add(0, Mismatch.between(covered, replay.run()));
      }
      var fit =
          new Fit(replay, quality, countError, totalError, assumptions, evidence.wouldNarrow());
      known = new Baseline(fit, new Explanation.Profile(replay.run()), Math.log1p(totalError));
      baseline = known;
    }
    return known;
  }

  private Experiment experiment(int member, Config config, double load) {
    return new Experiment(
        workloads.get(member),
        costs.get(member),
        config,
        config.collector() == history.config().collector() ? habits : Habits.NONE,
        load,
        from,
        to);
  }

  private double peakLiveMb(Workload workload, double load) {
    return IntStream.range(0, history.intervals().size())
        .mapToDouble(i -> workload.live().atEndOf(i, load))
        .max()
        .orElseThrow();
  }

  private static String unmodelled(Collector collector) {
    return "gclab has no model of "
        + collector.label()
        + "; it simulates Serial, Parallel, CMS and G1.";
  }

  private static String overwhelming() {
    return "These flags would cause more than "
        + Units.count(Tally.MOST_PAUSES, "pause")
        + " for the logged work, which is more than gclab replays. Try a larger young generation or heap.";
  }
}
