package gclab.simulator;

import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Replay;
import gclab.simulator.collector.ReplaySums;
import gclab.simulator.collector.all.CollectorKinds;
import gclab.simulator.fit.Agreement;
import gclab.simulator.fit.Fitted;
import gclab.simulator.fit.HiddenSettings;
import gclab.simulator.fit.LoggedJvm;
import gclab.simulator.fit.MultiLogFit;
import gclab.simulator.fit.SameApplicationCheck;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ensemble of workloads that explain one log, and the JVM that wrote it. */
public final class FittedModel implements Model {
  private static final int MEMBERS = (int) Constants.of("ensemble.members");
  private static final int LONG_LOG = (int) Constants.of("ensemble.longLog");
  private static final double SLOW_RUN = Constants.of("cycles.slowRun");

  /**
   * A prediction is given up beyond so many pauses, or so many for each logged one if that is more.
   */
  private static final int MOST_PAUSES = 2_000_000;

  private static final int MOST_TIMES_LOGGED = 20;

  /** An estimate is given up beyond so many pauses for each step, which bounds a search's work. */
  private static final int MOST_PAUSES_PER_STEP = 100;

  /** The replay of the logged flags, which predictions are explained against. */
  private record Baseline(Fit fit, ReplaySums tally, double mismatch) {
    Baseline saying(List<ModelNote> more) {
      return new Baseline(fit.saying(more), tally, mismatch);
    }
  }

  private record Replayed(Prediction prediction, Replay replay) {}

  private final Run run;
  private final LoggedJvm unguessed;
  private final LoggedJvm jvm;
  private final Guess guess;
  private final Fitted fitted;

  /** The fit's own workloads, or some of them and those that other logs lend. */
  private final List<Workload> ensemble;

  private final ReplaySchedule schedule;
  private final Supplier<Baseline> whole;
  private volatile @Nullable Baseline baseline;

  private FittedModel(
      Run run,
      LoggedJvm jvm,
      Guess guess,
      Fitted fitted,
      List<Workload> ensemble,
      @Nullable Supplier<Baseline> whole,
      ReplaySchedule schedule) {
    this.run = run;
    this.unguessed = jvm;
    this.jvm = jvm.assuming(guess);
    this.guess = guess;
    this.fitted = fitted;
    this.ensemble = ensemble;
    this.schedule = schedule;
    this.whole = whole == null ? this::baseline : whole;
  }

  static FittedModel of(Run run, LoggedJvm jvm, Fitted.Source source) {
    Observation log = source.observation();
    Fitted fitted =
        Fitted.of(source, log.isSample() || log.intervals().size() > LONG_LOG ? 3 : MEMBERS);
    Guess guess = HiddenSettings.of(fitted, jvm);
    Fitted kept = fitted.following(jvm, guess);
    return new FittedModel(run, jvm, guess, kept, kept.workloads(), null, log.schedule());
  }

  /**
   * With what those of the other logs add that show the same application. The grade stays this
   * log's own.
   */
  FittedModel learning(List<Answer<FittedModel>> others) {
    var teachers = new ArrayList<Fitted>();
    var remarks = new ArrayList<ModelNote>();
    for (int i = 0; i < others.size(); i++) {
      int number = i + 1;
      Optional<Fitted> other = others.get(i).value().map(model -> model.fitted);
      Optional<String> reason =
          others
              .get(i)
              .declined()
              .or(
                  () ->
                      SameApplicationCheck.objection(fitted, other.orElseThrow())
                          .map(ModelNote::text));
      reason.ifPresentOrElse(
          text -> remarks.add(ModelNote.Kind.LOG_LEFT_OUT.with(number, others.size(), text)),
          () -> teachers.add(other.orElseThrow()));
    }
    if (!teachers.isEmpty()) {
      remarks.add(0, ModelNote.Kind.LEARNED.with(Units.count(teachers.size(), "other log")));
    }
    Fitted learned = fitted.learning(teachers);
    return new FittedModel(
        run,
        unguessed,
        guess,
        learned,
        teachers.isEmpty()
            ? ensemble
            : MultiLogFit.ensemble(learned, learned.asLogged(unguessed, guess, MOST_TIMES_LOGGED)),
        () -> whole.get().saying(remarks),
        schedule);
  }

  /** The same workloads with their costs fitted again, for calibration. */
  public FittedModel with(Constants constants) {
    Fitted costed = fitted.with(constants);
    return new FittedModel(run, unguessed, guess, costed, costed.workloads(), whole, schedule);
  }

  @Override
  public Settings settings() {
    return RunRecorder.settings(jvm.resolved(), fitted.likeliest());
  }

  @Override
  public Fit fit() {
    return whole.get().fit;
  }

  @Override
  public double liveGrowth(double load) {
    return peakLiveMb(most(), load) / Math.max(1e-3, peakLiveMb(most(), 1));
  }

  double mismatch() {
    return whole.get().mismatch;
  }

  @Override
  public Answer<Prediction> predict(Setup setup) {
    return answer(
        setup,
        mostPauses(),
        (scenario, target) ->
            replay(setup, scenario, target, Optional.of(whole.get()))
                .map(done -> Answer.of(done.prediction))
                .orElseGet(() -> Answer.decline(ModelNote.Kind.OVERWHELMING.with())));
  }

  @Override
  public Answer<Figures> estimate(Setup setup) {
    return estimate(fitted.likeliest(), setup, 1);
  }

  @Override
  public Answer<Figures> estimatePessimistic(Setup setup) {
    // More load strains a cycle as a slow day does, so the two are not heaped on each other.
    return estimate(most(), setup, Math.max(1, SLOW_RUN / Math.max(1, setup.load())));
  }

  @Override
  public Model shortened(int collections) {
    ReplaySchedule excerpt =
        schedule.excerpt(
            collections, most().retention().peak(1), most().load().busiestStep(schedule));
    return excerpt.equals(schedule)
        ? this
        : new FittedModel(run, unguessed, guess, fitted, ensemble, whole, excerpt);
  }

  private <T> Answer<T> answer(
      Setup setup, int mostPauses, BiFunction<ScenarioJvm, Fitted.Target, Answer<T>> question) {
    ScenarioJvm scenario = ScenarioJvm.of(jvm, setup);
    Collector collector = scenario.jvm().collector();
    Optional<CollectorKind> found = CollectorKinds.of(scenario.jvm());
    Optional<ModelNote> obstacle =
        collector.collectsInCycles() && !run.timeline().hasClock()
            ? Optional.of(ModelNote.Kind.NO_RATE.with(collector))
            : found.flatMap(kind -> kind.declines(scenario.jvm()));
    return obstacle.isPresent()
        ? Answer.decline(obstacle.get())
        : found
            .map(
                kind ->
                    new Fitted.Target(
                        kind,
                        scenario.jvm(),
                        guess.corrections(),
                        setup.load(),
                        schedule,
                        mostPauses))
            .map(target -> question.apply(scenario, target))
            .orElseGet(() -> Answer.decline(CollectorKinds.lacking(collector)));
  }

  private Answer<Figures> estimate(Workload workload, Setup setup, double slowness) {
    long loggedPauses = fitted.source().observation().pauses().pauses();
    return answer(
        setup,
        (int)
            Math.min(
                mostPauses(),
                MOST_PAUSES_PER_STEP * schedule.steps()
                    + 2
                        * loggedPauses
                        * schedule.steps()
                        / fitted.source().observation().schedule().steps()),
        (scenario, target) -> {
          Replay replay =
              Replay.of(fitted.experiment(workload, target).slower(slowness), Replay.Effort.SEARCH);
          return replay.finished()
              ? Answer.of(figures(replay))
              : Answer.decline(ModelNote.Kind.OVERWHELMING.with());
        });
  }

  /** {@code against} is empty for the replay of the logged flags, which is never given up. */
  private Optional<Replayed> replay(
      Setup setup, ScenarioJvm scenario, Fitted.Target target, Optional<Baseline> against) {
    List<Replay> replays = replays(target, 1);
    if (against.isPresent() && !replays.stream().allMatch(Replay::finished)) {
      return Optional.empty();
    }
    Consensus consensus = consensus(replays);
    // A stall that comes only on a slow day is still one that production will see.
    boolean slow = false;
    if (against.isPresent()
        && target.jvm().collector().collectsInCycles()
        && !consensus.fallsBehind()) {
      List<Replay> slower = replays(target, SLOW_RUN);
      Consensus worse = consensus(slower);
      slow =
          worse.fallsBehind()
              && !worse.typical().outOfMemory()
              && slower.stream().allMatch(Replay::finished);
      replays = slow ? slower : replays;
      consensus = slow ? worse : consensus;
    }

    Workload workload = ensemble.get(consensus.member());
    Experiment experiment = fitted.experiment(workload, target).slower(slow ? SLOW_RUN : 1);
    Replay typical = replays.get(consensus.member()).refined(experiment, Replay.Effort.ALL);
    if (against.isPresent() && !typical.finished()) {
      return Optional.empty();
    }
    String explanation =
        against.isEmpty()
            ? "The logged work under the logged flags."
            : typical
                .shortage()
                .map(
                    shortage ->
                        Explanation.of(shortage, peakLiveMb(workload, setup.load()), target.jvm()))
                .orElseGet(() -> Explanation.between(against.get().tally, typical.tally()));
    var uncertainty =
        new Uncertainty(fitted, jvm.resolved(), target, consensus, against.map(Baseline::fit));
    Figures figures = figures(typical);
    var prediction =
        new Prediction(
            RunRecorder.settings(target.jvm(), workload),
            figures,
            uncertainty.around(figures),
            explanation,
            ScenarioJvm.ignored(setup.flags(), target.kind()).redacted().words(),
            Stream.of(
                    setup.remarks(),
                    scenario.notes(),
                    slow
                        ? List.of(ModelNote.Kind.SLOW_RUN.with(Units.percent(SLOW_RUN - 1)))
                        : List.<ModelNote>of(),
                    uncertainty.notes())
                .flatMap(List::stream)
                .toList(),
            Playback.of(experiment, typical.schedule(), run.timeline(), origin()));
    return Optional.of(new Replayed(prediction, typical));
  }

  /**
   * Takes no lock, which a thread of the common pool must not wait on; a race only repeats work.
   */
  private Baseline baseline() {
    Baseline known = baseline;
    if (known == null) {
      Observation log = fitted.source().observation();
      var scenario = new ScenarioJvm(jvm.resolved(), List.of());
      Replayed own =
          replay(
                  Setup.AS_LOGGED,
                  scenario,
                  fitted.asLogged(unguessed, guess, mostPauses() / (double) log.pauses().pauses()),
                  Optional.empty())
              .orElseThrow();
      Grade grade = Grade.of(fitted, unguessed, guess, Agreement.of(log, own.replay));
      known =
          new Baseline(
              grade.fit(own.prediction, MissingEvidence.of(run, jvm, log)),
              own.replay.tally(),
              grade.error());
      baseline = known;
    }
    return known;
  }

  private List<Replay> replays(Fitted.Target target, double slowness) {
    return Tasks.map(
        ensemble,
        each -> Replay.of(fitted.experiment(each, target).slower(slowness), Replay.Effort.GLANCE));
  }

  private int mostPauses() {
    return (int) Math.max(MOST_PAUSES, (double) MOST_TIMES_LOGGED * run.pauses().size());
  }

  private Consensus consensus(List<Replay> replays) {
    return Consensus.of(replays.stream().map(this::figures).toList());
  }

  private Figures figures(Replay replay) {
    return Figures.of(replay, run.timeline().hasClock());
  }

  /** A run that begins in mid-life must not look as if its heap had been empty at time zero. */
  private long origin() {
    Observation observation = fitted.source().observation();
    int from = schedule.firstStep();
    long startNanos =
        from == 0
            ? run.timeline().extent().map(Span::startNanos).orElse(0L)
            : observation.intervals().get(from - 1).pause().endNanos();
    return from == 0 && observation.load().fromStart() ? 0 : Math.max(Units.SECOND, startNanos);
  }

  private Workload most() {
    return fitted.workloads().get(fitted.workloads().size() - 1);
  }

  private static double peakLiveMb(Workload workload, double load) {
    return workload.retention().liveMb(workload.retention().peak(load), load);
  }
}
