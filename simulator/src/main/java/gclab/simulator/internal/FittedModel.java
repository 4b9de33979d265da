package gclab.simulator.internal;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.internal.Units;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Guess;
import gclab.simulator.collector.Replay;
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
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An ensemble of workloads that explain one log, and the JVM that wrote it.
 *
 * @param others the further logs that it has learned from
 * @param ensemble the fit's own workloads, or some of them and those that other logs lend
 * @param cache takes no lock, which the common pool must not wait on; a race only repeats work
 */
public record FittedModel(
    Run run,
    LoggedJvm jvm,
    Fitted fitted,
    Fitted.Target asLogged,
    List<Fitted> others,
    List<Workload> ensemble,
    AtomicReference<@Nullable Baseline> cache)
    implements Model {
  /** A prediction is given up beyond both so many pauses and so many for each logged one. */
  private static final int MOST_PAUSES = 2_000_000;

  private static final int MOST_TIMES_LOGGED = 20;

  /** An estimate is given up beyond so many pauses for each step, which bounds a search's work. */
  private static final int MOST_PAUSES_PER_STEP = 100;

  /**
   * The replay of the logged flags, which predictions are explained against.
   *
   * @param misfit how far it misses the log's cost without the logged residuals, on a log scale
   */
  record Baseline(EnsembleReplay replays, double misfit, Grade grade) {}

  public static FittedModel of(Run run, LoggedJvm jvm, Fitted fitted) {
    Guess guess = HiddenSettings.of(run, fitted, jvm);
    LoggedJvm guessed = jvm.assuming(guess);
    Fitted.Target asLogged =
        fitted.asLogged(jvm, guess, mostPauses(run) / (double) fitted.log().totals().pauses);
    return new FittedModel(
        run, guessed, fitted, asLogged, List.of(), fitted.workloads(), new AtomicReference<>());
  }

  /** With what those of the other logs add that show the same application. */
  public FittedModel learning(List<Answer<Fitted>> offered) {
    var accepted = new ArrayList<Fitted>();
    var notes = new ArrayList<ModelNote>();
    for (int i = 0; i < offered.size(); i++) {
      Answer<Fitted> other = offered.get(i);
      Optional<ModelNote> unlike =
          other.value().flatMap(it -> SameApplicationCheck.objection(fitted, it));
      Optional<String> objection = other.declined().or(() -> unlike.map(ModelNote::text));
      if (objection.isPresent()) {
        notes.add(ModelNote.Kind.LOG_LEFT_OUT.with(i + 1, offered.size(), objection.get()));
      } else {
        accepted.add(other.value().orElseThrow());
      }
    }
    if (!accepted.isEmpty()) {
      notes.add(0, ModelNote.Kind.LEARNED.with(Units.count(accepted.size(), "other log")));
    }
    List<Workload> all =
        accepted.isEmpty() ? ensemble : MultiLogFit.ensemble(fitted, accepted, asLogged);
    return new FittedModel(
        run, jvm.saying(notes), fitted, asLogged, accepted, all, new AtomicReference<>());
  }

  /** What a question asks to be replayed, for calibration. */
  public Answer<Fitted.Target> target(String flags, double load) {
    Setup setup = Setup.pasted(Base.NO_FLAGS, flags, load, settings().jdk());
    return answer(setup, mostPauses(run), (scenario, target) -> Answer.of(target));
  }

  public Figures figures(Replay replay) {
    double slowdown = replay.slowdown() / baseline().replays.typical().slowdown();
    return EnsembleReplay.figuresOf(replay, run.timeline().hasClock(), slowdown);
  }

  @Override
  public Settings settings() {
    return RunRecorder.settings(jvm.resolved(), fitted.likeliest());
  }

  @Override
  public Fit fit() {
    var scenario = new ScenarioJvm(jvm.resolved(), List.of());
    String explanation = "The logged work under the logged flags.";
    Prediction replay = prediction(Setup.AS_LOGGED, scenario, baseline().replays, explanation);
    return baseline().grade.fit(replay, MissingEvidence.of(run, jvm, fitted.log()));
  }

  @Override
  public double liveGrowth(double load) {
    return peakLiveMb(most(), load) / Math.max(1e-3, peakLiveMb(most(), 1));
  }

  @Override
  public Answer<Prediction> predict(Setup setup) {
    return answer(setup, mostPauses(run), (scenario, target) -> predict(setup, scenario, target));
  }

  private Answer<Prediction> predict(Setup setup, ScenarioJvm scenario, Fitted.Target target) {
    EnsembleReplay replays = EnsembleReplay.of(fitted, ensemble, target);
    if (replays.sums().inCycles && !isShownByLog(target)) {
      replays = replays.orSlowerIfThatStalls();
    }
    return replays.finished()
        ? Answer.of(prediction(setup, scenario, replays, explanation(replays)))
        : Answer.decline(ModelNote.Kind.OVERWHELMING.with());
  }

  @Override
  public Answer<Figures> estimate(Setup setup) {
    return estimate(fitted.likeliest(), setup, 1);
  }

  @Override
  public Answer<Figures> estimatePessimistic(Setup setup) {
    // More load strains a cycle as a slow day does, so only the larger of the two counts.
    return estimate(
        most(), setup, Math.max(1, EnsembleReplay.SLOW_RUN / Math.max(1, setup.load())));
  }

  @Override
  public boolean mayRunOut(Setup setup) {
    ResolvedJvm under = ScenarioJvm.of(jvm, setup).jvm();
    return peakMb(under, setup.load()) > LivePeak.usableMb(under);
  }

  @Override
  public Model shortened(int collections) {
    ReplaySchedule all = asLogged.schedule();
    ReplaySchedule excerpt =
        all.excerpt(collections, most().retention().peak(1), most().load().busiestStep(all));
    if (excerpt.equals(all)) {
      return this;
    }
    var whole = new AtomicReference<@Nullable Baseline>(baseline());
    return new FittedModel(run, jvm, fitted, asLogged.along(excerpt), others, ensemble, whole);
  }

  private <T> Answer<T> answer(
      Setup setup, int mostPauses, BiFunction<ScenarioJvm, Fitted.Target, Answer<T>> question) {
    ScenarioJvm scenario = ScenarioJvm.of(jvm, setup);
    ResolvedJvm under = scenario.jvm();
    CollectorKind kind = CollectorKinds.of(under).orElse(null);
    if (kind == null) {
      return Answer.decline(CollectorKinds.lacking(under.collector()));
    } else if (under.collector().collectsInCycles() && !run.timeline().hasClock()) {
      return Answer.decline(ModelNote.Kind.NO_RATE.with(under.collector()));
    }
    var target =
        new Fitted.Target(
            kind, under, asLogged.corrections(), setup.load(), asLogged.schedule(), mostPauses);
    return kind.declines(under)
        .map(Answer::<T>decline)
        .orElseGet(() -> question.apply(scenario, target));
  }

  private Answer<Figures> estimate(Workload workload, Setup setup, double slowness) {
    Observation log = fitted.log();
    long steps = asLogged.schedule().steps();
    long mostPauses =
        MOST_PAUSES_PER_STEP * steps + 2L * log.totals().pauses * steps / log.schedule().steps();
    return answer(
        setup,
        (int) Math.min(mostPauses(run), mostPauses),
        (scenario, target) -> {
          Replay replay =
              Replay.of(fitted.experiment(workload, target).slower(slowness), Replay.Effort.SEARCH);
          return replay.finished()
              ? Answer.of(figures(replay))
              : Answer.decline(ModelNote.Kind.OVERWHELMING.with());
        });
  }

  /** Whether the log itself shows how this collector fares under as much strain. */
  private boolean isShownByLog(Fitted.Target target) {
    ResolvedJvm logged = asLogged.jvm();
    return target.kind().equals(asLogged.kind())
        && baseline().replays.sums().stalls == 0
        && target.load() <= 1
        && target.jvm().heap().maxMb() >= logged.heap().maxMb()
        && target.jvm().concurrentThreads() >= logged.concurrentThreads();
  }

  private Baseline baseline() {
    return Objects.requireNonNull(cache.updateAndGet(known -> known == null ? replayLog() : known));
  }

  private Baseline replayLog() {
    Observation log = fitted.log();
    EnsembleReplay replays = EnsembleReplay.of(fitted, ensemble, asLogged);
    Workload workload = replays.experiment().workload();
    boolean inCycles = replays.sums().inCycles;
    int[] times = log.times();
    double stalledMs = 0;
    for (int step = 0; step < log.intervals().size() && !inCycles; step++) {
      stalledMs += times[step] * workload.residuals().at(step).stallMs();
    }
    Replay blind = fitted.replay(workload.withoutLocalResiduals(), asLogged, Replay.Effort.FIT);
    Agreement.Gap gap =
        Agreement.of(log, blind).gap(inCycles ? Agreement.Measure.BUSY : Agreement.Measure.TOTAL);
    double misfit =
        Math.min(1, Samples.apart(gap.replayed() + stalledMs + 1e-6, gap.logged() + 1e-6));
    boolean ranOut = replays.sums().forcedFulls > 0 && Figures.ofLogged(run).outOfMemory();
    Doubts doubts = new Uncertainty(log, others, replays, misfit, replays).ofAnotherHeap(ranOut);
    Agreement whole = Agreement.of(log, replays.typical());
    Grade grade = Grade.of(whole, doubts, stalledMs / gap.logged(), fitted.constants());
    return new Baseline(replays, misfit, grade);
  }

  private String explanation(EnsembleReplay replays) {
    Experiment experiment = replays.experiment();
    double liveMb = peakLiveMb(experiment.workload(), experiment.load());
    return replays
        .sums()
        .shortage
        .map(shortage -> Explanation.of(shortage, liveMb, experiment.jvm()))
        .orElseGet(() -> Explanation.between(baseline().replays.sums(), replays.sums()));
  }

  private Prediction prediction(
      Setup setup, ScenarioJvm scenario, EnsembleReplay replays, String explanation) {
    ResolvedJvm under = replays.experiment().jvm();
    Figures figures = figures(replays.typical());
    var uncertainty =
        new Uncertainty(fitted.log(), others, baseline().replays, baseline().misfit, replays);
    double peakMb = peakMb(under, setup.load());
    boolean someRunOut = replays.members().stream().anyMatch(Figures::outOfMemory);
    boolean mayRunOut = !figures.outOfMemory() && (someRunOut || peakMb > LivePeak.usableMb(under));
    var notes = new ArrayList<>(setup.remarks());
    notes.addAll(scenario.notes());
    if (mayRunOut) {
      String heap = Units.size(MB * under.heap().maxMb());
      notes.add(ModelNote.Kind.MAY_RUN_OUT.with(Units.size(MB * peakMb), heap));
    }
    notes.addAll(uncertainty.notes);
    return new Prediction(
        RunRecorder.settings(under, replays.experiment().workload()),
        figures,
        uncertainty.doubts().around(figures, replays.sums().inCycles, fitted.constants()),
        mayRunOut,
        explanation,
        ScenarioJvm.ignored(setup.flags(), replays.experiment().kind()).redacted().words(),
        notes,
        Playback.of(replays.typical(), run.timeline(), origin()));
  }

  /** The most that may be alive at once, under a load and in another JVM's objects. */
  private double peakMb(ResolvedJvm under, double load) {
    double growth = liveGrowth(load) * most().application().sizeFactor(under);
    return LivePeak.mb(fitted.log(), peakLiveMb(most(), 1)) * growth;
  }

  private static int mostPauses(Run run) {
    return (int) Math.max(MOST_PAUSES, (double) MOST_TIMES_LOGGED * run.pauses().size());
  }

  /** A run that begins in mid-life must not look as if its heap had been empty at time zero. */
  private long origin() {
    Observation observation = fitted.log();
    int from = asLogged.schedule().firstStep();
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
