package gclab.simulator.tune;

import static gclab.parser.internal.Units.MB;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.advice.ContainerLimit.Seen;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.CurrentLine;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.flags.internal.PastedFlags;
import gclab.analysis.intent.FlagChange;
import gclab.analysis.intent.Intent;
import gclab.analysis.intent.IntentFlags;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.plan.FlagPlan;
import gclab.analysis.plan.MemoryNeed;
import gclab.analysis.plan.SteadyState;
import gclab.analysis.stats.SpaceUse;
import gclab.analysis.stats.internal.HostUse;
import gclab.parser.BadInputException;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What is settled before any search: the question, today's JVM, and what its log calls for. */
final class TuningContext {
  final RunAnalysis analysis;
  final TuneRequest request;
  final CurrentLine current;
  final Figures logged;
  final MemoryNeed need;
  final Optional<Finding> obstacle;
  final Answer<Fit> fit;

  /** The causes that flags can cure on some JVM, most important first. */
  final List<Finding> curable;

  /** Those of them that are reason enough for a change. */
  final List<Finding> warnings;

  /** Whether live data filled the heap, so that no collector would do with today's. */
  final boolean crowded;

  /** Whether today's maximum heap is known, and not only the most that was committed. */
  final boolean statesMaximum;

  /** Pages that were committed and never used take no memory. */
  final long touchedHeapBytes;

  /** For this JVM and then the hardest of the others; none if its model cannot be built on. */
  final List<Evaluator> evaluators;

  /** The release and CPUs to run on. */
  final Machine machine;

  /** Today's heap and GC flags, as far as the user or the log states them. */
  final FlagLine today;

  /** What the model only supposes of the others. It stays in the replays, and out of the lines. */
  final FlagLine assumed;

  /** Today's maximum heap, or else the most that was committed; zero if the log has no sizes. */
  final long heapBytes;

  /** The heap that the warnings call for, whether or not the question allows it. */
  final long wantedHeapBytes;

  /** The one that is asked for, or that a warning calls for, or else today's or its successor. */
  final Optional<Collector> plannedCollector;

  /** Whether the log shows what the application needs when it works. */
  final boolean steady;

  /** Whether the JVM paused for long only as it started; and the same without full collections. */
  final boolean pausesAtStartOnly, otherPausesAtStartOnly;

  /** Whether no replay shows the failures that the log warns of, to judge their remedies by. */
  final boolean missesTheTrouble;

  /** The process's peak, if the user or a recording has measured it. */
  final OptionalLong residentBytes;

  /** Of the JVM in the input that needs the most heap, at the load that is asked for. */
  final MemoryNeed neediest;

  final long barestHeapBytes;
  final OptionalLong containerBytes;
  private final TargetJvm target;
  private final Map<Optional<Collector>, HeapBounds> bounds = new ConcurrentHashMap<>();
  private final Map<List<?>, FlagChange> cures = new ConcurrentHashMap<>();

  TuningContext(
      Run run,
      List<RunAnalysis> peers,
      InputSummary input,
      TuneRequest request,
      BiFunction<Run, String, Answer<Model>> fitter) {
    this.request = request;
    var options = new AnalysisOptions(Optional.of(request.currentFlags()), request.maxPause());
    analysis = Analyzer.analyze(run, input, options);
    current = CurrentLine.of(run, PastedFlags.read(request.currentFlags()).line(run.jvm()));
    request.collector().ifPresent(this::require);
    logged = Figures.ofLogged(analysis);
    need = analysis.memoryNeed();
    // A memory limit takes the place of the logged host's memory.
    boolean rehoused = request.memoryLimitBytes().isPresent();
    Predicate<Finding> lifted = cause -> rehoused && MemoryNeed.wantsHeap(cause);
    obstacle = FlagPlan.obstacle(causes(), logged.totalNanos()).filter(lifted.negate());
    curable =
        causes().stream()
            .filter(lifted.or(cause -> cause.remedy().kind() != Remedy.Kind.INVESTIGATION))
            .filter(cause -> !rehoused || cause.id() != FindingId.MEMORY_OVERCOMMIT)
            .filter(cause -> obstacle.isEmpty() || cause.remedy().changesFlags())
            .toList();
    warnings = curable.stream().filter(cause -> cause.severity().isAlarm()).toList();
    crowded = warnsOf(MemoryNeed::meansFullHeap);
    steady = request.trial() || SteadyState.isShownBy(run, analysis.statistics(), need);
    long unfeltNanos = Goal.LATENCY.unfeltNanos;
    pausesAtStartOnly = SteadyState.pausesLongAtStartOnly(run, any -> true, unfeltNanos);
    otherPausesAtStartOnly =
        SteadyState.pausesLongAtStartOnly(run, it -> it.kind() != PauseKind.FULL, unfeltNanos);
    today = current.knownGcFlags();

    Answer<Model> fitted = fitter.apply(run, request.currentFlags());
    fit = new Answer<>(fitted.value().map(Model::fit), fitted.declined());
    // A line must not name a collector on a guess.
    Optional<Model> named = fitted.value().filter(any -> today.collector().isPresent());
    Optional<Settings> settings = named.map(Model::settings);
    int cpus =
        request.cpus().orElse(settings.map(Settings::cpus).orElse(run.jvm().cpus().orElse(2)));
    machine = new Machine(request.jdk().orElse(current.jdk()), cpus, Double.MAX_VALUE);
    assumed =
        FlagLine.of(settings.map(Settings::flags).orElse(List.of()))
            .filter(
                flag -> flag.shapesGc() && !(flag.topic() == Flag.Topic.COLLECTOR && flag.isOn()))
            .filter(flag -> !today.has(flag.name()));
    long shownBytes =
        settings.map(Settings::maxHeapBytes).orElse((need.heapBytes() + MB - 1) / MB * MB);
    heapBytes = today.number("MaxHeapSize").orElse(shownBytes);
    statesMaximum = current.statesMaximum();
    long usedBytes = analysis.statistics().space(Space.HEAP).map(SpaceUse::peakBytes).orElse(0L);
    touchedHeapBytes = today.isOn("AlwaysPreTouch") ? need.committedBytes() : usedBytes;

    Optional<Model> model = named.filter(known -> known.fit().quality() != Fit.Quality.POOR);
    missesTheTrouble =
        model.isEmpty() || (need.isShort() && !reproduces(model.get().fit().replay().figures()));
    // Without a model, all that is alive may be the traffic's.
    double growth = model.map(known -> known.liveGrowth(request.load())).orElse(request.load());
    List<RunAnalysis> runs = Stream.concat(Stream.of(analysis), peers.stream()).toList();
    List<MemoryNeed> needs =
        runs.stream().map(each -> each.memoryNeed().grown(Math.max(1, growth))).toList();
    neediest = Collections.max(needs, Comparator.comparingLong(MemoryNeed::comfortableBytes));
    barestHeapBytes = needs.stream().mapToLong(MemoryNeed::leastBytes).max().orElseThrow();
    HostUse measured = HostUse.of(run);
    containerBytes = measured.containerLimitBytes();
    residentBytes =
        request.residentBytes().isPresent() ? request.residentBytes() : measured.residentBytes();

    TargetJvm own = TargetJvm.of(current, analysis.statistics());
    target =
        new TargetJvm(
            machine.jdk(),
            own.collector(),
            own.flags(),
            own.heapBytes(),
            request.cpus().isPresent() ? request.cpus() : own.cpus(),
            request.memoryLimitBytes().isPresent() ? OptionalLong.empty() : own.memoryBytes(),
            seenIn(runs));
    var intents = warnings.stream().flatMap(cause -> cause.remedy().intents().stream()).toList();
    // Serial and Parallel share their barriers, so for throughput that move is the surest.
    boolean prefersParallel = compacts() && seeks(Goal.THROUGHPUT) && request.maxPause().isEmpty();
    Optional<Collector> called =
        IntentFlags.moved(intents, target)
            .collector()
            .or(today::collector)
            .map(next -> next == Collector.G1 && prefersParallel ? Collector.PARALLEL : next);
    plannedCollector =
        request
            .collector()
            .or(() -> called.map(next -> current.loses(next, machine.jdk()) ? Collector.G1 : next));
    wantedHeapBytes = bounds(plannedCollector).wantedBytes(model.isPresent());
    evaluators = model.map(it -> Evaluator.of(this, it, peers, fitter)).orElse(List.of());
  }

  private void require(Collector wanted) {
    int jdk = request.jdk().orElse(current.jdk());
    if (current.run().jvm().uses(wanted) && jdk == current.jdk()) {
      return;
    } else if (CollectorKinds.of(wanted).isEmpty()) {
      throw new BadInputException(CollectorKinds.lacking(wanted).text() + " Choose one of those.");
    } else if (!FlagTable.accepts(wanted.flagName(), jdk)) {
      throw new BadInputException(
          "JDK %d has no %s. Choose another collector, or leave it open."
              .formatted(jdk, wanted.label()));
    }
  }

  private boolean reproduces(Figures replay) {
    return 2 * Worth.failures(replay, this) >= Worth.failures(logged, this)
        && 2 * replay.asFelt().totalNanos() >= logged.asFelt().totalNanos();
  }

  private Seen seenIn(List<RunAnalysis> runs) {
    Seen most =
        Seen.mostOf(
            runs.stream().map(it -> Seen.in(it.run(), it.statistics(), current.jdk())).toList());
    long givenBytes = residentBytes.orElse(0) - touchedHeapBytes;
    var outside = LongStream.of(givenBytes, most.outsideHeapBytes().orElse(0)).filter(it -> it > 0);
    return new Seen(most.metaspaceBytes(), outside.max(), most.heldBytes())
        .inContainerOf(request.memoryLimitBytes().orElse(Long.MAX_VALUE));
  }

  boolean hasModel() {
    return !evaluators.isEmpty();
  }

  /** Whether a model can choose among sizes and collectors. */
  boolean isSearchable() {
    return hasModel() && obstacle.isEmpty();
  }

  /** Today's flags at the load that is asked for, where that is not the logged one. */
  Optional<Prediction> atLoad() {
    double load = request.load();
    return evaluators.stream().filter(any -> load != 1).findFirst().map(own -> own.today(load));
  }

  Figures baseline() {
    return atLoad().map(Prediction::figures).orElse(logged);
  }

  /** A maximum that the log does not state may be above any that a line would set. */
  boolean mayGrow() {
    return statesMaximum
        || request.offersMemory()
        || need.isShort()
        || request.load() > 1
        || mustMove();
  }

  /** Whether these figures' long pauses are all start-up's, and nothing in the question minds. */
  boolean delaysOnlyAtStart(Figures run) {
    boolean free = request.load() == 1 && request.cpus().isEmpty() && request.maxPause().isEmpty();
    boolean early = pausesAtStartOnly || (otherPausesAtStartOnly && run.collections().full() == 0);
    return early && free && seeks(Goal.LATENCY) && !need.isShort();
  }

  boolean seeks(Goal goal) {
    return request.goal() == goal;
  }

  boolean uses(Collector collector) {
    return today.collector().equals(Optional.of(collector));
  }

  boolean inCycles() {
    return today.collector().filter(Collector::collectsInCycles).isPresent();
  }

  boolean compacts() {
    return compacts(today.collector());
  }

  /** Whether the collector frees old garbage only in full collections. */
  static boolean compacts(Optional<Collector> collector) {
    return collector.filter(it -> it == Collector.SERIAL || it == Collector.PARALLEL).isPresent();
  }

  /** Empty where the JVM is known to run in a container, whose limit can be raised. */
  OptionalLong hostBytes() {
    return containerBytes.isPresent() ? OptionalLong.empty() : target.memoryBytes();
  }

  List<Finding> causes() {
    return analysis.diagnosis().findings();
  }

  boolean warnsOf(Predicate<Finding> trouble) {
    return analysis.diagnosis().all().stream()
        .anyMatch(trouble.and(any -> any.severity().isAlarm()));
  }

  FlagChange cureOf(Finding cause, Optional<Collector> collector) {
    return Evaluator.remembered(
        cures, List.of(cause.remedy(), collector), any -> changeFor(List.of(cause), collector));
  }

  /** The flags that cure these under a collector. A remedy that means another has no part in it. */
  FlagChange changeFor(List<Finding> causes, Optional<Collector> collector) {
    TargetJvm jvm = target(collector);
    List<Intent> intents =
        causes.stream()
            .map(cause -> cause.remedy().intents())
            .filter(own -> IntentFlags.moved(own, jvm).collector().equals(collector))
            .flatMap(List::stream)
            .filter(intent -> !(intent instanceof Intent.UseCollector))
            .toList();
    return IntentFlags.of(intents, jvm);
  }

  long heapAfter(FlagChange change) {
    return change.added().number("MaxHeapSize").orElse(heapBytes);
  }

  HeapBounds bounds(Optional<Collector> collector) {
    return Evaluator.remembered(bounds, collector, any -> HeapBounds.of(this, collector));
  }

  TargetJvm target(Optional<Collector> collector) {
    return collector.map(target::withCollector).orElse(target);
  }

  /** Whether the question or the release rules today's collector out. */
  boolean mustMove() {
    return request.collector().isPresent()
        ? !request.collector().equals(today.collector())
        : today.collector().filter(own -> current.loses(own, machine.jdk())).isPresent();
  }

  /** Stacks and buffers stay as the user has sized them. Empty for a line without a heap. */
  Optional<ContainerLimit> containerFor(FlagLine line) {
    return Optional.of(current.stated().filter(flag -> !flag.shapesGc()).plus(line))
        .filter(all -> all.number("MaxHeapSize").orElse(0) > 0)
        .map(all -> ContainerLimit.of(resolve(all), target.seen()));
  }

  long processBytes(FlagLine line) {
    return containerFor(line).map(ContainerLimit::bytes).orElse(0L);
  }

  /** Under today's flags. */
  long processBytes() {
    return processBytes(inForce());
  }

  /** Today's flags with the assumptions and the heap. */
  FlagLine inForce() {
    return heapBytes == 0 ? today : Lines.withMaxHeap(assumed.plus(today), heapBytes);
  }

  ResolvedJvm resolve(FlagLine line) {
    return Ergonomics.apply(line.filter(flag -> !flag.hasPlaceholder()), machine);
  }
}
