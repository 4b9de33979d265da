package gclab.analysis.advice;

import static gclab.parser.Units.MB;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagInfo;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Migration;
import gclab.analysis.hotspot.CompressedReferences;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.plan.CurrentLine;
import gclab.analysis.plan.FlagPlan;
import gclab.analysis.plan.HeapSizes;
import gclab.analysis.plan.Lines;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What is settled before any search: today's flags, the findings' plan, and the bounds to keep. */
public final class Situation {
  /** One step goes no further from the logged heap than real reruns have checked. */
  public static final double MOST_STEP = 4;

  public final RunAnalysis analysis;
  final Wishes wishes;
  public final CurrentLine current;

  private final Premises premises;
  public final MemoryNeed need;
  public final FlagPlan plan;
  public final Optional<Finding> obstacle;
  final Optional<MemoryLimit> memoryLimit;

  private final ContainerLimit.Seen seen;
  private final Machine container;
  private final List<MemoryNeed> peerNeeds;
  public final long peersLiveBytes;

  /** The release to run on. */
  public final int jdk;

  /** Today's heap and GC flags, as stated or inferred. */
  public final FlagLine today;

  /** Today's maximum heap; zero if the log has no sizes. */
  public final long heapBytes;

  /** Today's flags after the plan, under a collector that the release and the user allow. */
  public final Migration planned;

  /** The same without the remedies that need a larger heap. */
  private final Migration plannedInPlace;

  public Situation(
      RunAnalysis analysis,
      List<RunAnalysis> peers,
      CurrentLine current,
      Wishes wishes,
      Premises premises) {
    this.analysis = analysis;
    this.current = current;
    this.wishes = wishes;
    this.premises = premises;
    need = needOf(analysis);
    double growth = premises.liveGrowth();
    // Under more traffic this JVM is one more that the line has to suit.
    peerNeeds =
        Stream.concat(
                peers.stream().map(Situation::needOf), Stream.of(need).filter(any -> growth > 1))
            .map(each -> each.grown(growth))
            .toList();
    peersLiveBytes = ofPeers(MemoryNeed::liveBytes);
    plan = FlagPlan.of(analysis.diagnosis());
    obstacle =
        FlagPlan.obstacle(analysis.diagnosis().findings(), analysis.statistics().pausedNanos());
    jdk = wishes.jdk().orElse(current.jdk());
    today = premises.flags();
    heapBytes =
        today
            .number("MaxHeapSize")
            .orElse(premises.heapBytes().orElse((need.heapBytes() + MB - 1) / MB * MB));
    planned = carried(plan);
    plannedInPlace = carried(plan.within(heapBytes));
    seen =
        ContainerLimit.Seen.in(Stream.concat(Stream.of(analysis), peers.stream()).toList())
            .inContainerOf(wishes.memoryLimitBytes().orElse(Long.MAX_VALUE));
    container = new Machine(jdk, premises.cpus(), Double.MAX_VALUE);
    memoryLimit =
        wishes.memoryLimitBytes().stream()
            .mapToObj(bytes -> MemoryLimit.of(bytes, contenders(), container, seen))
            .findFirst();
  }

  /** The planned line and, unless the collector is settled, one for each that may replace it. */
  private List<FlagLine> contenders() {
    Stream<FlagLine> others =
        premises.newcomers().keySet().stream()
            .sorted()
            .filter(
                collector ->
                    wishes.collector().isEmpty()
                        && premises.searches()
                        && FlagTable.accepts(collector.flagName(), jdk)
                        && !isRetired(collector))
            .map(collector -> Lines.under(planned.flags(), collector));
    return Stream.concat(Stream.of(planned.flags()), others).map(this::withOtherFlags).toList();
  }

  /** The JVM that would run this line, or else today's flags on the release that was asked for. */
  public TargetJvm target(Optional<FlagLine> line) {
    TargetJvm target = TargetJvm.of(current, analysis.statistics()).withJdk(jdk);
    return line.orElse(today).collector().map(target::withCollector).orElse(target);
  }

  /** Empty for a line that names no heap. */
  public Optional<ContainerLimit> containerFor(FlagLine line) {
    return Optional.of(line)
        .filter(any -> line.has("MaxHeapSize"))
        .map(any -> ContainerLimit.of(Ergonomics.apply(withOtherFlags(line), container), seen));
  }

  /** Stacks, direct buffers and the code cache stay as the user has sized them. */
  private FlagLine withOtherFlags(FlagLine line) {
    return current.stated().filter(flag -> !flag.shapesGc()).plus(line);
  }

  public static MemoryNeed needOf(RunAnalysis run) {
    return MemoryNeed.of(run.run(), run.statistics(), run.diagnosis());
  }

  private Migration carried(FlagPlan steps) {
    FlagLine line = steps.applyTo(today).filter(Flag::shapesGc);
    Optional<Collector> successor =
        line.collector()
            .filter(this::isRetired)
            .map(any -> Ergonomics.defaultCollector(new Machine(jdk, 2, Double.MAX_VALUE)));
    FlagLine moved =
        wishes
            .collector()
            .or(() -> successor)
            .map(collector -> Lines.under(line, collector))
            .orElse(line);
    return Migration.of(moved.unlockedFor(current.jdk()).withJdk(current.jdk()), jdk);
  }

  /** Whether the release warns of this collector or has lost it, where others have a model. */
  public boolean isRetired(Collector collector) {
    return premises.newcomers().containsKey(collector)
        && !(collector.collectsInCycles() && isInTheBuild(collector))
        && FlagTable.find(collector.flagName()).orElseThrow().support(jdk) != FlagInfo.Support.OK;
  }

  /** A log of a collector that its release need not have comes from a vendor who adds it. */
  private boolean isInTheBuild(Collector collector) {
    return FlagTable.accepts(collector.flagName(), jdk)
        || (jdk >= current.jdk() && analysis.run().jvm().uses(collector));
  }

  /** Whether live data filled the heap, so that no collector would do with today's. */
  boolean isCrowded() {
    return analysis.diagnosis().all().stream().anyMatch(MemoryNeed::meansFullHeap);
  }

  /** Whether the maximum heap is known, and not only the most that was committed. */
  public boolean knowsMaximum() {
    Jvm jvm = analysis.run().jvm();
    return jvm.maxHeapBytes().isPresent()
        || !jvm.flags().isEmpty()
        || current.stated().has("MaxHeapSize");
  }

  public boolean seeksLessMemory() {
    return wishes.lessMemory();
  }

  /** The most heap that the user allows, if they said. */
  public OptionalLong allowedBytes() {
    return LongStream.concat(
            wishes.maxHeapBytes().stream(), memoryLimit.stream().mapToLong(MemoryLimit::heapBytes))
        .min();
  }

  /** The heap that the findings call for, and that every other JVM of the input can work in. */
  public long wantedBytes() {
    long called = planned.flags().number("MaxHeapSize").orElse(heapBytes);
    return Math.max(
        called,
        ofPeers(MemoryNeed::comfortableBytes) > heapBytes
            ? HeapSizes.roundDown(1.125 * ofPeers(MemoryNeed::comfortableBytes))
            : 0);
  }

  /** Without a stated limit, the heap grows only as far as is called for. */
  public long mostBytes() {
    long most = wantedBytes();
    if (allowedBytes().isPresent()) {
      long machine =
          memoryLimit.isPresent()
              ? Long.MAX_VALUE
              : (long)
                  (HeapSizes.SHARE_OF_MEMORY
                      * analysis.run().jvm().memoryBytes().orElse(Long.MAX_VALUE));
      most =
          Math.min(
              allowedBytes().getAsLong(),
              Math.max(most, Math.min(machine, (long) (MOST_STEP * heapBytes))));
    }
    most = seeksLessMemory() ? Math.min(most, heapBytes) : most;
    return most == heapBytes || most == wantedBytes() ? most : HeapSizes.within(most, references());
  }

  public long startBytes() {
    return Math.min(wantedBytes(), mostBytes());
  }

  /** Where a search starts: today's heap may do, unless live data fills it. */
  public long baseBytes() {
    return isCrowded()
        ? startBytes()
        : Math.min(startBytes(), Math.max(heapBytes, ofPeers(MemoryNeed::comfortableBytes)));
  }

  /** Whether the question allows less heap than the JVMs need. */
  public boolean isHeldBack() {
    return startBytes() < Math.max(leastBytes(), wantedBytes());
  }

  /** Whether today's heap is allowed and every JVM works in it, even if more would help. */
  public boolean canStay() {
    return !seeksLessMemory()
        && !need.isShort()
        && startBytes() >= Math.max(heapBytes, comfortableBytes());
  }

  /** The heap to name where a limit leaves too little. */
  public long enoughBytes() {
    return wantedBytes() > heapBytes
        ? wantedBytes()
        : Math.min(heapBytes, HeapSizes.roundDown(1.125 * comfortableBytes()));
  }

  /** The least that a heap is shrunk to by choice. */
  public long comfortableBytes() {
    return LongStream.of(
            need.comfortableBytes(), ofPeers(MemoryNeed::comfortableBytes), oneStepBytes())
        .max()
        .orElseThrow();
  }

  long oneStepBytes() {
    return (long) (heapBytes / MOST_STEP);
  }

  /** The least that a limit may force: below it the logs show that some JVM cannot work. */
  public long leastBytes() {
    boolean died =
        analysis
                .diagnosis()
                .find(FindingId.OUT_OF_MEMORY)
                .filter(MemoryNeed::meansFullHeap)
                .isPresent()
            && wantedBytes() > heapBytes;
    long own = died ? heapBytes + heapBytes / 8 : need.isShort() ? heapBytes : need.leastBytes();
    return Math.max(Math.min(own, wantedBytes()), ofPeers(MemoryNeed::leastBytes));
  }

  long ofPeers(ToLongFunction<MemoryNeed> measure) {
    return peerNeeds.stream().mapToLong(measure).max().orElse(0);
  }

  public CompressedReferences references() {
    return planned
        .flags()
        .compressedReferences(planned.flags().collector().orElse(Collector.G1), jdk);
  }

  /** The planned flags for this heap and, where one is given, under that collector. */
  public FlagLine start(Optional<Collector> collector, long bytes) {
    FlagLine base = (bytes > heapBytes ? planned : plannedInPlace).flags();
    FlagLine line = collector.map(chosen -> Lines.under(base, chosen)).orElse(base);
    Collector newcomer =
        line.collector()
            .filter(chosen -> !today.collector().equals(Optional.of(chosen)))
            .orElse(null);
    if (newcomer != null) {
      Flag concurrent = Flag.of("ExplicitGCInvokesConcurrent", true);
      boolean helps = concurrent.collectors().contains(newcomer) && !newcomer.collectsInCycles();
      line =
          helps && analysis.diagnosis().find(FindingId.EXPLICIT_GC).isPresent()
              ? line.plus(concurrent)
              : line;
      // These cure pauses that such a collector does not have.
      line =
          newcomer.collectsInCycles()
              ? line.without(concurrent.name(), "ParallelRefProcEnabled")
              : line;
      line = line.plus(premises.newcomers().getOrDefault(newcomer, FlagLine.EMPTY));
    }
    long sizedFor = line.number("MaxHeapSize").orElse(heapBytes);
    // A young size goes with the heap that it was chosen for, unless someone is known to want it.
    if ((bytes < sizedFor && line.number("MaxNewSize").orElse(bytes) > bytes / 3)
        || (bytes > heapBytes
            && !current.stated().has("MaxNewSize")
            && !plan.added().has("MaxNewSize"))) {
      line = line.without("NewSize", "MaxNewSize");
    }
    if (bytes > 0) {
      // A heap that the JVM has not filled is not committed up front: that would raise its
      // footprint.
      long initial = line.number("InitialHeapSize").orElse(0);
      boolean fixed =
          initial >= 0.9 * Math.min(bytes, heapBytes)
              || ((bytes != heapBytes || newcomer != null)
                  && need.committedBytes() >= 0.85 * Math.min(bytes, heapBytes));
      line = fixed ? Lines.withFixedHeap(line, bytes) : Lines.withMaxHeap(line, bytes);
    }
    return Lines.tidy(line, jdk);
  }

  /** Whether today's flags cannot stay, whatever a search finds. */
  public boolean mustChange() {
    return plan.within(heapBytes).steps().stream()
            .anyMatch(step -> step.severity().isAlarm() || !seeksLessMemory())
        || startBytes() != heapBytes
        || !current.carryOthersTo(jdk).isEmpty()
        || (jdk != current.jdk() && !planned.changes().isEmpty())
        || ((jdk != current.jdk() || wishes.collector().isPresent())
            && !planned.flags().collector().equals(today.collector()));
  }

  /** The heap of the line to give where nothing is simulated; empty if there is no such line. */
  public OptionalLong unsimulatedBytes() {
    long offered =
        analysis
            .diagnosis()
            .find(FindingId.HEAP_OVERSIZED)
            .filter(any -> seeksLessMemory())
            .map(finding -> finding.remedy().added().number("MaxHeapSize").orElse(0))
            .orElse(0L);
    long heap =
        offered >= Math.max(1, comfortableBytes()) ? Math.min(startBytes(), offered) : startBytes();
    // Without a model, only a comfortable heap is known to be safe.
    boolean safe = heap >= Math.max(leastBytes(), Math.min(wantedBytes(), need.comfortableBytes()));
    return safe && (mustChange() || heap != heapBytes)
        ? OptionalLong.of(heap)
        : OptionalLong.empty();
  }
}
