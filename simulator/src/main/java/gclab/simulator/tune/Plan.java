package gclab.simulator.tune;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.advice.HeapSizes;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.plan.FindingOutcome;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.base.Tasks;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** Puts the answer together from the lines that were selected. */
final class Plan {
  private final TuningContext context;
  private final Answer<Fit> fit;

  /** Today's flags at the load that is asked for. */
  private final Optional<Prediction> replay;

  /** The same where that is not the logged load. */
  private final Optional<Prediction> atLoad;

  private final Figures baseline;

  Plan(TuningContext context, Answer<Fit> fit) {
    this.context = context;
    this.fit = fit;
    replay = context.evaluator().map(own -> own.today(context.request.load()));
    atLoad = replay.filter(any -> context.request.load() != 1);
    baseline = atLoad.map(Prediction::figures).orElse(context.logged);
  }

  Tuning make(Optional<Tuning.Service> service, Progress progress) {
    Optional<Finding> leak = context.analysis.diagnosis().find(FindingId.MEMORY_LEAK);
    Optional<Selection> selection =
        leak.filter(MemoryNeed::fillsAnyHeap).isPresent()
            ? Optional.empty()
            : Optional.of(new Selection(context, progress));
    progress.report("Weighing heap against pauses", 0.8);
    List<Candidate> best = selection.map(found -> found.best).orElse(List.of());
    Optional<Candidate> first = best.stream().findFirst();
    Optional<Candidate> more = selection.flatMap(Selection::withMoreMemory);
    Figures reached = first.flatMap(Candidate::forecast).map(Forecast::line).orElse(baseline);
    Optional<Selection> searched =
        selection.filter(any -> replay.isPresent() && context.obstacle.isEmpty());
    Optional<ContainerLimit> container =
        context.containerFor(context.todayInForce()).filter(any -> context.statesMaximum());
    FlagLine flags = context.today.unlockedFor(context.current.jdk());
    return new Tuning(
        new Tuning.Today(
            context.analysis,
            context.logged,
            flags,
            context.heapBytes,
            context.obstacle,
            container,
            atLoad),
        context.request,
        selection.map(found -> outcome(found, more, reached)).orElse(Tuning.Outcome.FIX_LEAK),
        fit,
        outcomes(first),
        best.stream().map(this::recommend).toList(),
        searched.map(this::options).orElse(List.of()),
        more.map(this::recommend),
        searched.map(this::curve),
        selection.map(found -> Caveats.limits(found, more, reached, context)).orElse(List.of()),
        service,
        Caveats.notes(context));
  }

  private Tuning.Outcome outcome(Selection selection, Optional<Candidate> more, Figures reached) {
    List<Candidate> best = selection.best;
    boolean missed =
        best.isEmpty()
            ? selection.mustChange
                || context.isCrowded()
                || (more.isPresent() && context.need.isShort())
            : context.seeks(Goal.FOOTPRINT) && best.get(0).heapBytes() >= context.heapBytes;
    if (replay.isEmpty()) {
      return Tuning.Outcome.NOT_SIMULATED;
    } else if (missed || reached.asFelt().maxNanos() > context.pauseLimitNanos()) {
      return Tuning.Outcome.OUT_OF_REACH;
    }
    return best.isEmpty() ? Tuning.Outcome.KEEP_FLAGS : Tuning.Outcome.CHANGE_FLAGS;
  }

  private Recommendation recommend(Candidate line) {
    Drafting.Pasted pasted = Drafting.of(line);
    Optional<Prediction> whole = line.prediction();
    return new Recommendation(
        pasted.line(),
        line.heapBytes(),
        context.inShares(pasted.line()),
        pasted.remove(),
        pasted.changes(),
        whole.map(Answer::of).orElseGet(() -> Answer.decline(Tuning.whyNotSimulated(fit))),
        whole.flatMap(this::runTime),
        Effect.of(line, baseline),
        Caveats.risks(line, context),
        context.containerFor(line.line()));
  }

  private Optional<Recommendation.RunTime> runTime(Prediction whole) {
    Range seconds = whole.range().elapsedSeconds().orElse(null);
    OptionalDouble factor = runTime(whole.figures());
    if (seconds == null || factor.isEmpty()) {
      return Optional.empty();
    }
    double scale = factor.getAsDouble() / whole.figures().elapsedSeconds().orElseThrow();
    var range = new Range(scale * seconds.low(), scale * seconds.high());
    return Optional.of(new Recommendation.RunTime(factor.getAsDouble(), range));
  }

  private OptionalDouble runTime(Figures figures) {
    Figures today = replay.orElseThrow().figures();
    return today.outOfMemory() || figures.outOfMemory() || figures.elapsedSeconds().isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(Worth.measures(figures).runNanos() / Worth.measures(today).runNanos());
  }

  /** Without the flags that may hold private values. */
  private FlagLine gcFlags(Candidate line) {
    return Drafting.of(line).line().filter(Flag::shapesGc).unlockedFor(context.machine.jdk());
  }

  private Figures onTheWholeLog(Candidate line) {
    return line.prediction().isPresent()
        ? line.figures()
        : context.evaluators.get(0).estimateWhole(line.inForce());
  }

  private List<CollectorOption> options(Selection selection) {
    List<Selection.Result> simulated =
        selection.results.stream().filter(each -> each.line().forecast().isPresent()).toList();
    return simulated.size() < 2 ? List.of() : Tasks.map(simulated, this::option);
  }

  private CollectorOption option(Selection.Result result) {
    Candidate line = result.line();
    Figures figures = onTheWholeLog(line);
    return new CollectorOption(
        line.draft().collector().orElseThrow(),
        gcFlags(line),
        line.heapBytes(),
        line.processBytes(),
        figures,
        runTime(figures),
        result.breach());
  }

  /** The leading collector with the warnings' remedies in other heaps, around the chosen line. */
  private HeapCurve curve(Selection selection) {
    var search = new Search(context, selection.collector(), true);
    long chosenBytes =
        selection.best.isEmpty() ? context.heapBytes : selection.best.get(0).heapBytes();
    var lines = new TreeMap<Long, Candidate>();
    for (double factor : new double[] {0.5, 0.7, 1, 1.5, 2}) {
      long bytes = factor == 1 ? chosenBytes : HeapSizes.roundDown(factor * chosenBytes);
      lines.put(
          bytes,
          factor == 1 && !selection.best.isEmpty()
              ? selection.best.get(0)
              : search.candidate(search.seed(Math.max(bytes, HeapSizes.SMALLEST_BYTES))));
    }
    lines
        .entrySet()
        .removeIf(
            each ->
                each.getKey() != each.getValue().heapBytes()
                    || each.getValue().forecast().isEmpty());
    var points =
        new ArrayList<>(Tasks.map(List.copyOf(lines.values()), line -> point(line, selection)));
    points.removeIf(point -> point.figures().outOfMemory());
    var today =
        new HeapCurve.Point(context.heapBytes, context.today, baseline, !context.need.isShort());
    return new HeapCurve(selection.collector().orElseThrow(), points, today);
  }

  private HeapCurve.Point point(Candidate line, Selection selection) {
    boolean risky =
        selection.breaks(line, EnumSet.of(Promise.HOLDS_THE_DATA, Promise.NO_NEW_FAILURE));
    return new HeapCurve.Point(line.heapBytes(), gcFlags(line), onTheWholeLog(line), !risky);
  }

  private List<FindingOutcome> outcomes(Optional<Candidate> first) {
    Optional<FindingOutcome.Simulated> simulated =
        first
            .flatMap(Candidate::prediction)
            .filter(whole -> context.warnsOf(any -> true))
            .map(whole -> Tasks.map(List.of(replay.orElseThrow(), whole), this::diagnose))
            .map(both -> new FindingOutcome.Simulated(both.get(0), both.get(1)));
    List<Finding> remedied = first.map(Drafting::remedied).orElse(List.of());
    boolean moves = first.filter(Candidate::moves).isPresent();
    TargetJvm target = context.target(first.map(Candidate::line).orElse(context.today).collector());
    return FindingOutcome.of(context.analysis.diagnosis(), remedied, moves, simulated).stream()
        .map(outcome -> outcome.on(target))
        .toList();
  }

  /** A simulated run is a run, so the rules say which findings it still has. */
  private FindingOutcome.Diagnosed diagnose(Prediction prediction) {
    Run run = prediction.playback().abridged();
    var options = new AnalysisOptions(Optional.empty(), context.request.maxPause());
    double times = (double) prediction.figures().pauseCount() / Math.max(1, run.pauses().size());
    return new FindingOutcome.Diagnosed(
        Analyzer.analyze(run, InputSummary.NONE, options).diagnosis(), Math.max(1, times));
  }
}
