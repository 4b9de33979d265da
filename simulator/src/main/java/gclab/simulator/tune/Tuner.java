package gclab.simulator.tune;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.advice.Caveat;
import gclab.analysis.advice.Caveats;
import gclab.analysis.advice.Drafting;
import gclab.analysis.advice.Premises;
import gclab.analysis.advice.Situation;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.PastedFlags;
import gclab.analysis.fleet.Fleet;
import gclab.analysis.plan.CurrentLine;
import gclab.analysis.plan.Fate;
import gclab.analysis.plan.Lines;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.BadInputException;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Simulator;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recommends flags for a logged run. The same run and request always get the same answer.
 *
 * <pre>{@code
 * Tuning tuning = Tuner.tune(run, log.input(), TuneRequest.of(Goal.LATENCY), Progress.NONE);
 * tuning.recommendations().forEach(advice -> System.out.println(advice.flags()));
 * }</pre>
 */
public final class Tuner {
  private final Situation situation;
  private final TuneRequest request;
  private final Answer<Fit> fit;
  private final Optional<Prediction> atLoad;
  private final Figures logged;
  private final Figures baseline;
  private final List<Caveat> passedOver = new ArrayList<>();

  private final Optional<Tuning.Service> service;

  private Tuner(
      Situation situation,
      TuneRequest request,
      Answer<Fit> fit,
      Optional<Prediction> atLoad,
      Optional<Tuning.Service> service) {
    this.service = service;
    this.situation = situation;
    this.request = request;
    this.fit = fit;
    this.atLoad = atLoad;
    logged = Figures.ofLogged(situation.analysis);
    baseline = atLoad.map(Prediction::figures).orElse(logged);
  }

  /** {@code input} describes the reading that the run came from. */
  public static Tuning tune(Run run, InputSummary input, TuneRequest request, Progress progress) {
    return tune(run, List.of(), input, request, progress);
  }

  /**
   * The line is chosen for {@code run}, and has to be safe for the {@code others} too. Those may
   * have it in its place among them, so that runs keep their names.
   */
  public static Tuning tune(
      Run run, List<Run> others, InputSummary input, TuneRequest request, Progress progress) {
    return tune(run, others, List.of(), input, request, progress);
  }

  /** Also learns about {@code run} from {@code lessons}, as {@link Simulator} does. */
  public static Tuning tune(
      Run run,
      List<Run> others,
      List<Run> lessons,
      InputSummary input,
      TuneRequest request,
      Progress progress) {
    return tune(
        run,
        others,
        input,
        request,
        progress,
        (each, flags) -> Simulator.fit(each, flags, each.equals(run) ? lessons : List.of()));
  }

  /** {@code fitter} gives the model of a run with its current flags, as {@link Simulator} does. */
  public static Tuning tune(
      Run run,
      List<Run> others,
      InputSummary input,
      TuneRequest request,
      Progress progress,
      BiFunction<Run, String, Answer<Model>> fitter) {
    progress.report("Diagnosing the log", 0);
    var options = new AnalysisOptions(Optional.of(request.currentFlags()), request.maxPause());
    RunAnalysis analysis = Analyzer.analyze(run, input, options);
    int place = Math.max(0, others.indexOf(run));
    List<Run> rest = new ArrayList<>(others);
    rest.remove(run);
    List<RunAnalysis> peers =
        Tasks.map(rest, other -> Analyzer.analyze(other, input, AnalysisOptions.DEFAULT));
    List<RunAnalysis> all = new ArrayList<>(peers);
    all.add(place, analysis);
    FlagLine typed = PastedFlags.read(request.currentFlags()).line(run.jvm());
    CurrentLine current = CurrentLine.of(run, typed);
    requireCollector(request, current);
    progress.report("Fitting a model", 0.05);
    Answer<Model> fitted = fitter.apply(run, request.currentFlags());
    // A line must not name a collector on a guess.
    Optional<Model> model =
        fitted
            .value()
            .filter(any -> run.jvm().collector().or(current.stated()::collector).isPresent());
    Optional<Model> loaded =
        model.filter(Tuner::isTrusted).map(known -> LoadedModel.of(known, request.load()));
    var situation =
        new Situation(
            analysis, peers, current, request.wishes(), premises(current, request, model));
    Answer<Fit> fit = new Answer<>(fitted.value().map(Model::fit), fitted.declined());
    Optional<Prediction> atLoad =
        loaded.filter(any -> request.load() != 1).map(known -> known.fit().replay());
    var tuner = new Tuner(situation, request, fit, atLoad, service(all));
    Tuning tuning;
    if (analysis
        .diagnosis()
        .find(FindingId.MEMORY_LEAK)
        .filter(MemoryNeed::fillsAnyHeap)
        .isPresent()) {
      tuning = tuner.answer(Tuning.Outcome.FIX_LEAK, List.of(), Optional.empty(), Optional.empty());
    } else if (loaded.isPresent()) {
      tuning = tuner.search(loaded.get(), hardest(peers, fitter, request.load()), progress);
    } else {
      tuning = tuner.fromFindings();
    }
    progress.report("Done", 1);
    return tuning;
  }

  private static Premises premises(
      CurrentLine current, TuneRequest request, Optional<Model> model) {
    int jdk = request.jdk().orElse(current.jdk());
    Optional<Model> trusted = model.filter(Tuner::isTrusted);
    int cpus =
        model.map(known -> known.settings().cpus()).orElse(current.run().jvm().cpus().orElse(2));
    // Without a model, all that is alive may be the traffic's.
    double growth = trusted.map(known -> known.liveGrowth(request.load())).orElse(request.load());
    return new Premises(
        model.map(Tuner::inferred).orElseGet(current::gcFlags),
        model.stream().mapToLong(known -> known.settings().maxHeapBytes()).findFirst(),
        request.cpus().orElse(cpus),
        Math.max(1, growth),
        Stream.of(Collector.values())
            .flatMap(each -> CollectorKinds.of(each).stream())
            .collect(Collectors.toMap(CollectorKind::collector, kind -> kind.forNewcomers(jdk))),
        trusted.isPresent());
  }

  /** What only a replay suggested is worth nothing once that replay has missed. */
  private static FlagLine inferred(Model model) {
    FlagLine line = FlagLine.of(model.settings().flags()).filter(Flag::shapesGc);
    for (ModelNote remark : model.fit().assumed()) {
      if (remark.kind() == ModelNote.Kind.GUESSED_FLAGS && !isTrusted(model)) {
        line = Lines.beyond(line, (FlagLine) remark.values().get(0));
      }
    }
    return Lines.inOrder(Lines.under(line, model.settings().collector()));
  }

  private static Optional<Tuning.Service> service(List<RunAnalysis> all) {
    return Optional.of(all)
        .filter(runs -> runs.size() > 1)
        .map(Fleet::of)
        .map(
            fleet ->
                new Tuning.Service(
                    all.size(),
                    Collections.max(
                        fleet.members(),
                        Comparator.comparingLong(
                            member -> Situation.needOf(member.analysis()).comfortableBytes())),
                    fleet.mismatch()));
  }

  private static void requireCollector(TuneRequest request, CurrentLine current) {
    Collector wanted = request.collector().orElse(null);
    int jdk = request.jdk().orElse(current.jdk());
    if (wanted != null
        && !current.run().jvm().uses(wanted)
        && CollectorKinds.of(wanted).isEmpty()) {
      throw new BadInputException(CollectorKinds.lacking(wanted).text() + " Choose one of those.");
    } else if (wanted != null
        && CollectorKinds.of(wanted).isPresent()
        && !FlagTable.accepts(wanted.flagName(), jdk)) {
      throw new BadInputException(
          "JDK "
              + jdk
              + " has no "
              + wanted.label()
              + ". Choose another collector, or leave it open.");
    }
  }

  private static boolean isTrusted(Model model) {
    return model.fit().quality() != Fit.Quality.POOR;
  }

  /** The models of the JVMs that keep the most alive and that allocate fastest. */
  private static List<Model> hardest(
      List<RunAnalysis> peers, BiFunction<Run, String, Answer<Model>> fitter, double load) {
    return Stream.<ToDoubleFunction<RunAnalysis>>of(
            peer -> (double) Situation.needOf(peer).liveBytes(),
            peer ->
                peer.statistics()
                    .allocation()
                    .map(flow -> flow.bytesPerSecond().orElse(0))
                    .orElse(0.0))
        .flatMap(measure -> peers.stream().max(Comparator.comparingDouble(measure)).stream())
        .map(peers::indexOf)
        .distinct()
        .flatMap(index -> fitter.apply(peers.get(index).run(), "").value().stream())
        .filter(Tuner::isTrusted)
        .map(peer -> LoadedModel.of(peer, load))
        .toList();
  }

  private Tuning search(Model model, List<Model> peers, Progress progress) {
    var searches = new Searches(situation, request, baseline, model, peers);
    var sizing = new CycleSizing(searches);
    var selection = new Selection(searches, sizing);
    List<Finalist> best = selection.best(progress);
    progress.report("Weighing heap against pauses", 0.8);
    Optional<Finalist> first = best.stream().findFirst();
    if (first
        .filter(finalist -> finalist.prediction().settings().collector().collectsInCycles())
        .isEmpty()) {
      passedOver.addAll(sizing.passedOver());
    }
    Optional<Finalist> more = selection.withMoreMemory(first);
    Function<Finalist, Recommendation> drafted = finalist -> recommend(finalist, searches);
    Figures reached = first.map(Finalist::figures).orElse(baseline);
    boolean missed =
        first.isEmpty()
            ? situation.mustChange() || (situation.isHeldBack() && !situation.canStay())
            : situation.seeksLessMemory() && first.get().heapBytes() >= situation.heapBytes;
    boolean tooLong =
        situation.obstacle.isEmpty() && new Aim(request, baseline).overPauseLimit(reached) > 1;
    return answer(
        missed || tooLong || (first.isPresent() && reached.concurrent().stalls() > 0)
            ? Tuning.Outcome.OUT_OF_REACH
            : first.isEmpty() ? Tuning.Outcome.KEEP_FLAGS : Tuning.Outcome.CHANGE_FLAGS,
        best.stream().map(drafted).toList(),
        more.map(drafted),
        situation.obstacle.isPresent()
            ? Optional.empty()
            : Optional.of(Curves.draw(searches, first)));
  }

  private Recommendation recommend(Finalist finalist, Searches searches) {
    Descent search = searches.descent(finalist.kind(), finalist.heapBytes());
    FlagLine line = finalist.line();
    Prediction prediction = finalist.prediction();
    var risks = new ArrayList<Caveat>();
    if (finalist.kind().collector().collectsInCycles() && !CycleSizing.affordable(prediction)) {
      risks.add(CycleSizing.fewCpus(prediction));
    }
    OptionalDouble stress =
        finalist.safe() ? OptionalDouble.empty() : OptionalDouble.of(Trials.STRESS_LOAD);
    risks.addAll(
        Caveats.risks(
            situation,
            line,
            paused(baseline),
            paused(searches.replayed.today()),
            Optional.of(paused(prediction.figures())),
            stress));
    return recommend(
        Drafting.of(situation, line, Optional.of(search.panel.merit()), search.turns(line)),
        Answer.of(prediction),
        risks);
  }

  private Recommendation unsimulated(long heapBytes) {
    FlagLine line = situation.start(Optional.empty(), heapBytes);
    return recommend(
        Drafting.of(situation, line, Optional.empty(), List.of()),
        Answer.decline(Tuning.whyNotSimulated(fit)),
        Caveats.risks(
            situation,
            line,
            paused(baseline),
            paused(baseline),
            Optional.empty(),
            OptionalDouble.empty()));
  }

  private Recommendation recommend(
      Drafting.Pasted pasted, Answer<Prediction> prediction, List<Caveat> risks) {
    return new Recommendation(
        pasted.line(),
        pasted.shares(),
        pasted.remove(),
        pasted.changes(),
        prediction,
        risks,
        situation.containerFor(pasted.line()));
  }

  private static Caveats.Paused paused(Figures of) {
    return new Caveats.Paused(
        of.totalNanos(),
        of.p99Nanos(),
        of.maxNanos(),
        of.collections().full(),
        of.outOfMemory(),
        of.gcCores().orElse(0));
  }

  private Tuning fromFindings() {
    long wanted = situation.wantedBytes();
    boolean withheld = wanted > Math.max(situation.mostBytes(), situation.heapBytes);
    return answer(
        Tuning.Outcome.NOT_SIMULATED,
        situation.unsimulatedBytes().stream().mapToObj(this::unsimulated).toList(),
        withheld ? Optional.of(unsimulated(wanted)) : Optional.empty(),
        Optional.empty());
  }

  private Tuning answer(
      Tuning.Outcome outcome,
      List<Recommendation> recommendations,
      Optional<Recommendation> more,
      Optional<HeapCurve> curve) {
    Optional<Recommendation> first = recommendations.stream().findFirst();
    Optional<Prediction> prediction = first.flatMap(advice -> advice.prediction().value());
    Optional<Fate.Simulated> simulated =
        prediction.map(
            known -> {
              List<Fate.Diagnosed> both =
                  Tasks.map(List.of(fit.value().orElseThrow().replay(), known), this::diagnose);
              return new Fate.Simulated(
                  both.get(0), both.get(1), known.figures().collections().full() > 0);
            });
    FlagLine today = situation.today;
    return new Tuning(
        new Tuning.Today(
            situation.analysis,
            logged,
            today.unlockedFor(situation.current.jdk()),
            situation.heapBytes,
            situation.obstacle,
            Optional.of(situation.heapBytes)
                .filter(bytes -> bytes > 0 && situation.knowsMaximum())
                .flatMap(bytes -> situation.containerFor(Lines.withMaxHeap(today, bytes))),
            atLoad),
        request,
        outcome,
        fit,
        Fate.of(
                situation.analysis.diagnosis(),
                Lines.withMaxHeap(today, situation.heapBytes),
                first.map(Recommendation::line),
                simulated)
            .stream()
            .map(fate -> fate.on(situation.target(first.map(Recommendation::line))))
            .toList(),
        recommendations,
        more,
        curve,
        outcome == Tuning.Outcome.FIX_LEAK
            ? List.of()
            : Caveats.limits(
                situation,
                first.map(Recommendation::heapBytes).orElse(situation.startBytes()),
                more.isPresent(),
                curve.isPresent()),
        service,
        Stream.concat(
                passedOver.stream(),
                Caveats.notes(
                    situation,
                    prediction
                        .map(Prediction::figures)
                        .or(() -> curve.map(any -> baseline))
                        .map(Tuner::paused))
                    .stream())
            .toList());
  }

  /** A simulated run is a run, so the rules say which findings it still has. */
  private Fate.Diagnosed diagnose(Prediction prediction) {
    Run run = prediction.playback().abridged();
    var options = new AnalysisOptions(Optional.empty(), request.maxPause());
    return new Fate.Diagnosed(
        Analyzer.analyze(run, InputSummary.NONE, options).diagnosis(),
        Math.max(1, (double) prediction.figures().pauseCount() / Math.max(1, run.pauses().size())));
  }
}
