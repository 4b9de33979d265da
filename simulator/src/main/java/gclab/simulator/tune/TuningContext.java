package gclab.simulator.tune;

import static gclab.parser.Units.MB;

import gclab.analysis.RunAnalysis;
import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.advice.MemoryLimit;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.CurrentLine;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagInfo;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Lines;
import gclab.analysis.intent.FlagChange;
import gclab.analysis.intent.Intent;
import gclab.analysis.intent.IntentFlags;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.plan.FlagPlan;
import gclab.analysis.plan.MemoryNeed;
import gclab.analysis.stats.HostUse;
import gclab.analysis.stats.SpaceUse;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Space;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What is settled before any search: the question, today's JVM, and the bounds on its heap. */
final class TuningContext {
  /** One step goes no further from the logged heap than real reruns have checked. */
  static final double MOST_STEP = Constants.of("tune.mostStep");

  final RunAnalysis analysis;
  final TuneRequest request;
  final CurrentLine current;
  final Figures logged;
  final MemoryNeed need;
  final Optional<Finding> obstacle;

  /** The model, unless it cannot be built on. */
  final Optional<Model> model;

  /** The release and CPUs to run on. */
  final Machine machine;

  /**
   * Today's heap and GC flags, as far as the user or the log states them, or its sizes show them.
   */
  final FlagLine today;

  /** What the model only supposes. It stays in the replays, and out of every line. */
  final FlagLine guessed;

  /** Today's maximum heap, or else the most that was committed; zero if the log has no sizes. */
  final long heapBytes;

  /** The heap that the warnings call for, whether or not the question allows it. */
  final long wantedHeapBytes;

  /** Whether the log shows what the application needs when it works. */
  final boolean steady;

  /**
   * Whether no replay shows the failures that the log warns of, and so cannot judge their remedies.
   */
  final boolean missesTheTrouble;

  /** The process's peak, if the user or a recording has measured it. */
  final OptionalLong residentBytes;

  /** Of this JVM and all others in the input, at the load that is asked for. */
  private final List<MemoryNeed> needs;

  private final TargetJvm target;

  private final ContainerLimit.Seen seen;

  TuningContext(
      RunAnalysis analysis,
      List<RunAnalysis> peers,
      CurrentLine current,
      TuneRequest request,
      Optional<Model> fitted) {
    this.analysis = analysis;
    this.current = current;
    this.request = request;
    logged = Figures.ofLogged(analysis);
    need = analysis.memoryNeed();
    obstacle =
        FlagPlan.obstacle(analysis.diagnosis().findings(), analysis.statistics().pausedNanos());
    model = fitted.filter(known -> known.fit().quality() != Fit.Quality.POOR);
    int cpus =
        fitted.map(known -> known.settings().cpus()).orElse(analysis.run().jvm().cpus().orElse(2));
    machine =
        new Machine(
            request.jdk().orElse(current.jdk()), request.cpus().orElse(cpus), Double.MAX_VALUE);
    FlagLine assumed =
        fitted
            .map(
                known ->
                    Lines.under(
                        FlagLine.of(known.settings().flags()), known.settings().collector()))
            .orElse(FlagLine.EMPTY);
    guessed = fitted.map(known -> guesses(known, assumed)).orElse(FlagLine.EMPTY);
    FlagLine stated = current.gcFlags().filter(flag -> !flag.hasPlaceholder());
    today =
        Lines.inOrder(
            Lines.beyond(assumed, guessed)
                .filter(flag -> flag.shapesGc() && !stated.has(flag.name()))
                .plus(stated)
                .filter(flag -> !flag.equals(Flag.of("UseCompressedOops", true))));
    heapBytes =
        today
            .number("MaxHeapSize")
            .orElse(
                fitted
                    .map(known -> known.settings().maxHeapBytes())
                    .orElse((need.heapBytes() + MB - 1) / MB * MB));
    // Without a model, all that is alive may be the traffic's.
    double growth =
        Math.max(1, model.map(known -> known.liveGrowth(request.load())).orElse(request.load()));
    needs =
        Stream.concat(Stream.of(need), peers.stream().map(RunAnalysis::memoryNeed))
            .map(each -> each.grown(growth))
            .toList();
    missesTheTrouble =
        model
            .map(known -> need.isShort() && !reproduces(known.fit().replay().figures()))
            .orElse(true);
    steady = SteadyState.isShownBy(analysis);
    residentBytes =
        request.residentBytes().isPresent()
            ? request.residentBytes()
            : HostUse.of(analysis.run()).residentBytes();
    seen = seenIn(Stream.concat(Stream.of(analysis), peers.stream()).toList());
    TargetJvm own = TargetJvm.of(current, analysis.statistics());
    target =
        new TargetJvm(
            machine.jdk(),
            own.collector(),
            own.flags(),
            own.heapBytes(),
            request.cpus().isPresent() ? request.cpus() : own.cpus(),
            hostBytes(),
            seen);
    wantedHeapBytes =
        changeFor(warnings(), plannedCollector()).added().number("MaxHeapSize").orElse(heapBytes);
  }

  private boolean reproduces(Figures replay) {
    return (Worth.failures(replay, this) > 0 || Worth.failures(logged, this) == 0)
        && 2 * replay.asFelt().totalNanos() >= logged.asFelt().totalNanos();
  }

  /** Sizes can be read off a log, but a policy's value cannot. */
  private FlagLine guesses(Model fitted, FlagLine assumed) {

    List<Flag> tried =
        fitted.fit().assumed().stream()
            .filter(note -> note.kind() == ModelNote.Kind.GUESSED_FLAGS)
            .flatMap(note -> ((FlagLine) note.values().get(0)).flags().stream())
            .toList();
    return assumed
        .filter(flag -> !current.gcFlags().has(flag.name()) && flag.topic() != Flag.Topic.HEAP)
        .filter(
            flag ->
                tried.stream().anyMatch(other -> Lines.overlap(other, flag))
                    || flag.name().contains("InitiatingOccupancy"));
  }

  private ContainerLimit.Seen seenIn(List<RunAnalysis> runs) {
    ContainerLimit.Seen shown =
        ContainerLimit.Seen.mostOf(
            runs.stream()
                .map(each -> ContainerLimit.Seen.in(each.run(), each.statistics()))
                .toList());
    OptionalLong outside =
        LongStream.concat(
                shown.outsideHeapBytes().stream(),
                residentBytes.stream().map(bytes -> bytes - touchedHeapBytes()))
            .filter(bytes -> bytes > 0)
            .max();
    return new ContainerLimit.Seen(shown.metaspaceBytes(), outside)
        .inContainerOf(request.memoryLimitBytes().orElse(Long.MAX_VALUE));
  }

  /** Pages that were committed and never used take no memory. */
  long touchedHeapBytes() {
    return today.isOn("AlwaysPreTouch")
        ? need.committedBytes()
        : analysis.statistics().space(Space.HEAP).map(SpaceUse::peakBytes).orElse(0L);
  }

  /**
   * A memory limit in the question describes where the JVM will run, in the logged host's place.
   */
  OptionalLong hostBytes() {
    return request.memoryLimitBytes().isPresent()
        ? OptionalLong.empty()
        : analysis.run().jvm().memoryBytes();
  }

  /** The causes that flags can cure on some JVM, most important first. */
  List<Finding> curable() {
    return analysis.diagnosis().findings().stream()
        .filter(cause -> cause.remedy().kind() != Remedy.Kind.INVESTIGATION)
        .filter(cause -> obstacle.isEmpty() || cause.remedy().changesFlags())
        .toList();
  }

  /** Those of them that are reason enough for a change. */
  List<Finding> warnings() {
    return curable().stream().filter(cause -> cause.severity().isAlarm()).toList();
  }

  boolean warnsOf(FindingId id) {
    return analysis
        .diagnosis()
        .find(id)
        .filter(finding -> finding.severity().isAlarm())
        .isPresent();
  }

  /** The flags that cure these under a collector. A remedy that means another has no part in it. */
  FlagChange changeFor(List<Finding> causes, Optional<Collector> collector) {
    List<Intent> intents =
        causes.stream()
            .map(cause -> cause.remedy().intents())
            .filter(own -> IntentFlags.moved(own, target(collector)).collector().equals(collector))
            .flatMap(List::stream)
            .filter(intent -> !(intent instanceof Intent.UseCollector))
            .toList();
    return IntentFlags.of(intents, target(collector));
  }

  TargetJvm target(Optional<Collector> collector) {
    return collector.map(target::withCollector).orElse(target);
  }

  /** The one that is asked for, or that a warning calls for, or else today's or its successor. */
  Optional<Collector> plannedCollector() {
    List<Intent> intents =
        warnings().stream().flatMap(cause -> cause.remedy().intents().stream()).toList();
    return request
        .collector()
        .or(
            () ->
                IntentFlags.moved(intents, target).collector().filter(called -> !isRetired(called)))
        .or(() -> today.collector().map(own -> isRetired(own) ? Collector.G1 : own));
  }

  /** Whether the release has lost this collector, or is a new one that warns of it. */
  boolean isRetired(Collector collector) {
    // A log of a collector that its release need not have comes from a vendor who adds it.
    boolean runsToday =
        analysis.run().jvm().uses(collector)
            && (machine.jdk() == current.jdk()
                || (collector != Collector.CMS && machine.jdk() > current.jdk()));
    return !runsToday
        && FlagTable.find(collector.flagName()).orElseThrow().support(machine.jdk())
            != FlagInfo.Support.OK
        && !(collector.collectsInCycles()
            && FlagTable.accepts(collector.flagName(), machine.jdk()));
  }

  /** Whether the question or the release rules today's collector out. */
  boolean mustMove() {
    return request.collector().isPresent()
        ? !request.collector().equals(today.collector())
        : today.collector().filter(this::isRetired).isPresent();
  }

  /** Whether live data filled the heap, so that no collector would do with today's. */
  boolean isCrowded() {
    return analysis.diagnosis().all().stream().anyMatch(MemoryNeed::meansFullHeap);
  }

  /** Whether today's maximum heap is known, and not only the most that was committed. */
  boolean statesMaximum() {
    Jvm jvm = analysis.run().jvm();
    return jvm.maxHeapBytes().isPresent()
        || !jvm.flags().isEmpty()
        || current.stated().number("MaxHeapSize").isPresent();
  }

  /** The JVM of the input that needs the most heap. */
  MemoryNeed neediest() {
    return Collections.max(needs, Comparator.comparingLong(MemoryNeed::comfortableBytes));
  }

  /**
   * The least heap for every JVM of the input. A limit may take part of the room above their data.
   */
  long leastHeapBytes(long allowedBytes) {
    long bare = needs.stream().mapToLong(MemoryNeed::leastBytes).max().orElseThrow();
    long comfortable = neediest().comfortableBytes();
    long least =
        model.isEmpty() ? comfortable : Math.min(comfortable, Math.max(bare, allowedBytes));
    // The log may round a heap that the flags state exactly.
    least = least <= need.heapBytes() ? Math.min(least, heapBytes) : least;
    return logged.outOfMemory() && wantedHeapBytes > heapBytes
        ? Math.max(least, heapBytes + heapBytes / 8)
        : least;
  }

  /** The least heap that one step may take away memory down to. */
  long oneStepBytes() {
    if (model.isPresent()) {
      return (long) ((residentBytes.isPresent() ? touchedHeapBytes() : heapBytes) / MOST_STEP);
    }
    List<Finding> oversized = analysis.diagnosis().find(FindingId.HEAP_OVERSIZED).stream().toList();
    return changeFor(oversized, today.collector()).added().number("MaxHeapSize").orElse(heapBytes);
  }

  /** The most heap that the question allows a line like this one, if it sets a limit. */
  OptionalLong allowedHeapBytes(FlagLine line) {
    LongStream inLimit =
        request.memoryLimitBytes().stream()
            .map(
                limit ->
                    Math.max(
                        memoryLimit(limit, line).heapBytes(),
                        processBytes(Lines.withMaxHeap(line, heapBytes)) <= limit ? heapBytes : 0));
    return LongStream.concat(request.maxHeapBytes().stream(), inLimit).min();
  }

  MemoryLimit memoryLimit(long limitBytes, FlagLine line) {
    return MemoryLimit.of(limitBytes, List.of(withOtherFlags(line)), machine, seen);
  }

  /** Empty for a line without a heap. */
  Optional<ContainerLimit> containerFor(FlagLine line) {
    return line.number("MaxHeapSize").orElse(0) == 0
        ? Optional.empty()
        : Optional.of(ContainerLimit.of(Ergonomics.apply(withOtherFlags(line), machine), seen));
  }

  long processBytes(FlagLine line) {
    return containerFor(line).map(ContainerLimit::bytes).orElse(0L);
  }

  FlagLine todayWithHeap() {
    return heapBytes == 0 ? today : Lines.withMaxHeap(today, heapBytes);
  }

  /** Stacks, direct buffers and the code cache stay as the user has sized them. */
  FlagLine withOtherFlags(FlagLine line) {
    return current.stated().filter(flag -> !flag.shapesGc()).plus(line);
  }
}
