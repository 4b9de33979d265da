package gclab.simulator.tune;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.advice.HeapSizes;
import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.plan.FindingOutcome;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import gclab.simulator.base.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Puts the answer together from the lines that were selected. */
final class Plan {
  private static final double[] CURVE_FACTORS = {0.5, 0.7, 1, 1.5, 2};

  private final TuningContext context;
  private final List<Evaluator> evaluators;
  private final Answer<Fit> fit;
  private final Optional<Tuning.Service> service;
  private final Optional<Prediction> atLoad;
  private final Figures baseline;

  Plan(
      TuningContext context,
      List<Evaluator> evaluators,
      Answer<Fit> fit,
      Optional<Tuning.Service> service) {
    this.context = context;
    this.evaluators = evaluators;
    this.fit = fit;
    this.service = service;
    double load = context.request.load();
    atLoad = evaluators.stream().findFirst().filter(any -> load != 1).map(own -> own.today(load));
    baseline = atLoad.map(Prediction::figures).orElse(context.logged);
  }

  Tuning make(Progress progress) {
    boolean leaks =
        context
            .analysis
            .diagnosis()
            .find(FindingId.MEMORY_LEAK)
            .filter(MemoryNeed::fillsAnyHeap)
            .isPresent();
    if (leaks) {
      return new Tuning(
          today(),
          context.request,
          Tuning.Outcome.FIX_LEAK,
          fit,
          outcomes(Optional.empty()),
          List.of(),
          List.of(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          service,
          Caveats.notes(context));
    }
    var selection = new Selection(context, evaluators);
    List<Candidate> best = selection.best(progress);
    progress.report("Weighing heap against pauses", 0.8);
    Optional<Candidate> first = best.stream().findFirst();
    Optional<Candidate> more = selection.withMoreMemory(first);
    Figures reached = first.flatMap(Candidate::forecast).map(Forecast::line).orElse(baseline);
    List<Recommendation> advice = best.stream().map(this::recommend).toList();
    return new Tuning(
        today(),
        context.request,
        outcome(
            first,
            selection.mustChange
                || context.isCrowded()
                || (more.isPresent() && context.need.isShort()),
            reached),
        fit,
        outcomes(first),
        advice,
        selection.results.size() < 2
            ? List.of()
            : Tasks.map(
                selection.results.stream()
                    .filter(result -> result.line().forecast().isPresent())
                    .toList(),
                this::option),
        more.map(this::recommend),
        evaluators.isEmpty() || context.obstacle.isPresent()
            ? Optional.empty()
            : Optional.of(curve(selection, first)),
        limits(selection, first, more, reached),
        service,
        Caveats.notes(context));
  }

  private Tuning.Today today() {
    return new Tuning.Today(
        context.analysis,
        context.logged,
        context.today.unlockedFor(context.current.jdk()),
        context.heapBytes,
        context.obstacle,
        context.containerFor(context.todayWithHeap()).filter(any -> context.statesMaximum()),
        atLoad);
  }

  private Tuning.Outcome outcome(Optional<Candidate> first, boolean cannotStay, Figures reached) {
    if (evaluators.isEmpty()) {
      return Tuning.Outcome.NOT_SIMULATED;
    }
    boolean tooLong =
        context
            .request
            .maxPause()
            .filter(limit -> reached.asFelt().maxNanos() > limit.toNanos())
            .isPresent();
    boolean missed =
        first
            .map(
                line ->
                    context.request.goal() == Goal.FOOTPRINT
                        && line.heapBytes() >= context.heapBytes)
            .orElse(cannotStay);
    return tooLong || missed
        ? Tuning.Outcome.OUT_OF_REACH
        : first.isPresent() ? Tuning.Outcome.CHANGE_FLAGS : Tuning.Outcome.KEEP_FLAGS;
  }

  private List<Caveat> limits(
      Selection selection, Optional<Candidate> first, Optional<Candidate> more, Figures reached) {
    var limits = new ArrayList<Caveat>();
    Candidate line = first.orElse(selection.results.get(0).line());
    long heapBytes =
        first.map(Candidate::heapBytes).orElse(Math.min(line.heapBytes(), context.heapBytes));
    if (first.isEmpty() && selection.mustChange) {
      selection.results.get(0).breach().map(Caveat.Blocked::new).ifPresent(limits::add);
    } else if (context.request.goal() == Goal.FOOTPRINT && heapBytes > 0) {
      long fromBytes = first.isEmpty() ? context.heapBytes : heapBytes;
      limits.add(
          new Caveat.NoSmaller(
              selection
                  .search(line.draft().collector())
                  .below(fromBytes)
                  .or(selection.results.get(0)::breach)
                  .orElse(Breach.Plain.NO_CLEAR_GAIN)));
    }
    if (first.isPresent()
        && heapBytes < context.heapBytes
        && heapBytes >= context.touchedHeapBytes()) {
      context.residentBytes.ifPresent(
          bytes -> limits.add(new Caveat.TakesNoLess(bytes, context.touchedHeapBytes())));
    }
    if (more.isPresent()) {
      limits.add(
          new Caveat.HeapHeld(Promise.FITS_THE_LIMITS.check(more.get(), context).isPresent()));
    } else if (context.isCrowded()
        && context.hostBytes().isPresent()
        && heapBytes <= context.heapBytes
        && !context.target(line.draft().collector()).canGrow()) {
      limits.add(new Caveat.HostIsFull(context.hostBytes().getAsLong()));
    }
    double acceptableNanos =
        context
            .request
            .maxPause()
            .map(limit -> (double) limit.toNanos())
            .orElse(Worth.TOLERABLE_NANOS);
    boolean wantsShorter =
        context.request.maxPause().isPresent()
            || context.request.goal() == Goal.LATENCY
            || (first.isEmpty()
                && context.warnsOf(FindingId.LONG_PAUSE)
                && !context.need.isShort());
    if (wantsShorter
        && !evaluators.isEmpty()
        && context.obstacle.isEmpty()
        && reached.maxNanos() > acceptableNanos
        && !JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND.in(context.machine.jdk())) {
      limits.add(Caveat.Plain.NEWER_RELEASE);
    }
    if (first.isPresent() && heapBytes == context.heapBytes && !context.statesMaximum()) {
      limits.add(Caveat.Plain.KEEP_MAXIMUM);
    }
    return limits;
  }

  private Recommendation recommend(Candidate line) {
    Drafting.Pasted pasted = Drafting.of(line, context);
    Optional<FlagLine> shares =
        context.request.memoryLimitBytes().stream()
            .filter(limit -> pasted.line().has("MaxHeapSize") && line.processBytes() <= limit)
            .mapToObj(
                limit ->
                    context
                        .memoryLimit(limit, line.line())
                        .asShares(pasted.line(), context.machine.jdk()))
            .filter(
                form ->
                    Promise.refusal(
                            form.filter(Flag::shapesGc).unlockedFor(context.machine.jdk()), context)
                        .isEmpty())
            .findFirst();
    return new Recommendation(
        pasted.line(),
        line.heapBytes(),
        shares,
        pasted.remove(),
        pasted.changes(),
        line.prediction()
            .map(Answer::of)
            .orElseGet(() -> Answer.decline(Tuning.whyNotSimulated(fit))),
        line.prediction().flatMap(this::runTime),
        Effect.of(line, baseline, context),
        Caveats.risks(line, context),
        context.containerFor(line.line()));
  }

  private Optional<Recommendation.RunTime> runTime(Prediction whole) {
    return runTime(whole.figures()).stream()
        .boxed()
        .findFirst()
        .map(
            factor -> {
              Range seconds = whole.range().elapsedSeconds().orElseThrow();
              double scale = factor / whole.figures().elapsedSeconds().orElseThrow();
              return new Recommendation.RunTime(
                  factor, new Range(scale * seconds.low(), scale * seconds.high()));
            });
  }

  private OptionalDouble runTime(Figures figures) {
    Figures today = evaluators.get(0).today(context.request.load()).figures();
    return today.outOfMemory() || figures.outOfMemory()
        ? OptionalDouble.empty()
        : figures.elapsedSeconds().stream()
            .map(seconds -> seconds / today.elapsedSeconds().orElseThrow())
            .findFirst();
  }

  private Figures onTheWholeLog(Candidate line) {
    return line.prediction()
        .map(Prediction::figures)
        .orElseGet(() -> evaluators.get(0).estimateWhole(line.inForce()));
  }

  private CollectorOption option(Selection.Result result) {
    Candidate line = result.line();
    Figures figures = onTheWholeLog(line);
    return new CollectorOption(
        line.draft().collector().orElseThrow(),
        line.line(),
        line.heapBytes(),
        line.processBytes(),
        figures,
        runTime(figures),
        result.breach());
  }

  /** The leading collector with the warnings' remedies in other heaps, around the chosen line. */
  private HeapCurve curve(Selection selection, Optional<Candidate> first) {
    Optional<Collector> collector =
        first.map(line -> line.draft().collector()).orElse(context.plannedCollector());
    Search search = selection.search(collector);
    long chosenBytes = first.map(Candidate::heapBytes).orElse(context.heapBytes);
    List<Candidate> lines =
        Tasks.map(
            DoubleStream.of(CURVE_FACTORS).boxed().toList(),
            factor ->
                first
                    .filter(any -> factor == 1)
                    .orElseGet(
                        () ->
                            search.candidate(
                                search.seed(
                                    Math.max(
                                        HeapSizes.SMALLEST_BYTES,
                                        HeapSizes.roundDown(factor * chosenBytes))))));
    List<HeapCurve.Point> points =
        Tasks.map(
            lines.stream().filter(line -> line.forecast().isPresent()).distinct().toList(),
            line ->
                new HeapCurve.Point(
                    line.heapBytes(),
                    line.line(),
                    onTheWholeLog(line),
                    Stream.of(Promise.HOLDS_THE_DATA, Promise.NO_NEW_FAILURE)
                        .allMatch(promise -> promise.check(line, context).isEmpty())));
    return new HeapCurve(
        collector.orElseThrow(),
        points.stream().filter(point -> !point.figures().outOfMemory()).toList(),
        new HeapCurve.Point(context.heapBytes, context.today, baseline, !context.need.isShort()));
  }

  private List<FindingOutcome> outcomes(Optional<Candidate> first) {
    Diagnosis diagnosis = context.analysis.diagnosis();
    Optional<FindingOutcome.Simulated> simulated =
        first
            .flatMap(Candidate::prediction)
            .filter(
                any -> diagnosis.all().stream().anyMatch(finding -> finding.severity().isAlarm()))
            .map(
                whole ->
                    Tasks.map(
                        List.of(evaluators.get(0).today(context.request.load()), whole),
                        this::diagnose))
            .map(both -> new FindingOutcome.Simulated(both.get(0), both.get(1)));
    TargetJvm target = context.target(first.map(Candidate::line).orElse(context.today).collector());
    List<Finding> remedied =
        first.stream()
            .flatMap(
                line ->
                    line.draft().remedies().stream()
                        .filter(cause -> Drafting.follows(line, cause, context)))
            .toList();
    boolean moves =
        first
            .filter(line -> !line.draft().collector().equals(context.today.collector()))
            .isPresent();
    return FindingOutcome.of(diagnosis, remedied, moves, simulated).stream()
        .map(outcome -> outcome.on(target))
        .toList();
  }

  /** A simulated run is a run, so the rules say which findings it still has. */
  private FindingOutcome.Diagnosed diagnose(Prediction prediction) {
    Run run = prediction.playback().abridged();
    var options = new AnalysisOptions(Optional.empty(), context.request.maxPause());
    return new FindingOutcome.Diagnosed(
        Analyzer.analyze(run, InputSummary.NONE, options).diagnosis(),
        Math.max(1, (double) prediction.figures().pauseCount() / Math.max(1, run.pauses().size())));
  }
}
