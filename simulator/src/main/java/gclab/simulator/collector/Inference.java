package gclab.simulator.collector;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.observe.LoggedSizes.beforeMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.analysis.flags.internal.FlagCheck;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Jvm;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Tenuring;
import gclab.parser.internal.Units;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.LoggedSizes;
import gclab.simulator.observe.Requests;
import gclab.simulator.workload.Survivors;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Reads flags off a log's sizes and causes. A flag is inferred only where the default would
 * contradict the log, and only if a JVM would start with it. Used once.
 */
public abstract class Inference {
  protected static final int ENOUGH_SAMPLES = 10;

  /** Logged sizes are rounded, and may leave out a survivor space of up to this share. */
  private static final double UNLOGGED_SHARE = 0.12;

  protected final Run run;
  protected final FlagLine known;
  protected final Machine machine;
  protected FlagLine inferred = FlagLine.EMPTY;

  protected Inference(Run run, FlagLine known, Machine machine) {
    this.run = run;
    this.known = known;
    this.machine = machine;
  }

  /** The heap's committed sizes, in order of time. */
  protected abstract double[] committedMb();

  /** The least heap that holds all the spaces at their largest. */
  protected double largestHeapMb() {
    return DoubleStream.of(committedMb()).max().orElse(0);
  }

  /** Adds those of the collector's own flags that the log states outright. */
  protected void stated() {}

  /** Adds those that only its sizes suggest, once the heap's are there. */
  protected void suggested() {}

  /**
   * With a logged command line only the heap's size can be missing, where memory decided it. Beside
   * one that is otherwise known to be complete, only what the log states is added.
   */
  public final FlagLine flags(boolean complete) {
    heap();
    if (run.jvm().flags().isEmpty()) {
      header();
      stated();
      if (!complete) {
        suggested();
      }
      tenuring();
    }
    return inferred;
  }

  /** Whether the heap was ever clearly smaller than this. */
  public static boolean shrankBelow(Run run, double mb) {
    // The young generation's spaces may leave much of it unused, so only the rest tells.
    double youngMb = Samples.max(run.pauses(), pause -> capacityMb(pause, Space.YOUNG));
    double oldMb = mb - 1 - youngMb - Math.max(youngMb / 2, UNLOGGED_SHARE * mb);
    return run.pauses().stream()
        .filter(pause -> capacityMb(pause, Space.HEAP) > 0)
        .anyMatch(pause -> capacityMb(pause, Space.HEAP) - capacityMb(pause, Space.YOUNG) < oldMb);
  }

  private void heap() {
    Jvm facts = run.jvm();
    double[] committed = committedMb();
    double usedMb = Samples.max(run.pauses(), pause -> beforeMb(pause, Space.HEAP));
    double mostMb =
        facts.maxHeapBytes().isPresent()
            ? facts.maxHeapBytes().getAsLong() / MB
            : Math.max(usedMb, largestHeapMb());
    boolean sizedByMemory =
        !facts.flags().isEmpty()
            || Stream.of("MaxRAMPercentage", "MaxRAMFraction", "MaxRAM").anyMatch(known::has);
    // Without a stated maximum, a heap that still grows may be on its way to the ergonomic one.
    double ergonomicMb = jvm().heap().maxMb();
    boolean growing = facts.maxHeapBytes().isEmpty() && sizedByMemory && mostMb < ergonomicMb;
    if (facts.memoryBytes().isEmpty() || !(growing || close(mostMb, ergonomicMb))) {
      add(size("-Xmx", Math.max(mostMb, known.number("InitialHeapSize").orElse(0) / MB)));
    }
    double maxMb = jvm().heap().maxMb();
    double firstMb =
        facts.initialHeapBytes().isPresent()
            ? facts.initialHeapBytes().getAsLong() / MB
            : LoggedSizes.fromStart(run) && committed.length > 0
                ? committed[0]
                : DoubleStream.of(committed).min().orElse(maxMb);
    boolean pinned =
        facts.minHeapBytes().isPresent() && facts.minHeapBytes().equals(facts.initialHeapBytes());
    if (facts.memoryBytes().isEmpty()
        || (facts.flags().isEmpty()
            && (pinned || close(firstMb, mostMb) || !close(firstMb, jvm().heap().initialMb())))) {
      boolean whole =
          facts.initialHeapBytes().isEmpty() && firstMb > (1 - UNLOGGED_SHARE / 2) * maxMb;
      double limitMb = inferred.plus(known).number("MaxHeapSize").orElse(Long.MAX_VALUE) / MB;
      String flag = !pinned && shrankBelow(run, firstMb) ? "-XX:InitialHeapSize=" : "-Xms";
      add(size(flag, Math.min(whole ? maxMb : firstMb, limitMb)));
    }
  }

  private void header() {
    Jvm facts = run.jvm();
    if (facts.preTouch().orElse(false)) {
      add(Flag.of("AlwaysPreTouch", true));
    }
    boolean compact = jvm().isOn("UseCompactObjectHeaders");
    if (facts.has(compact ? Jvm.Feature.FULL_SIZE_HEADERS : Jvm.Feature.COMPACT_HEADERS)) {
      add(Flag.of("UseCompactObjectHeaders", !compact));
    }
    if (!facts.compressedOops().orElse(true) && jvm().compressedOops()) {
      add(Flag.of("UseCompressedOops", false));
    }
    threads("ParallelGCThreads", facts.parallelWorkers().orElse(0), jvm().threads());
    threads("ConcGCThreads", facts.concurrentWorkers().orElse(0), jvm().concurrentThreads());
  }

  private void threads(String flag, int logged, int ergonomic) {
    if (logged > 0 && logged != ergonomic) {
      add(Flag.of(flag, logged));
    }
  }

  private void tenuring() {
    Optional<Tenuring> logged =
        run.pauses().stream().flatMap(pause -> pause.tenuring().stream()).findFirst();
    LongSummaryStatistics survivors =
        run.pauses().stream()
            .filter(pause -> pause.kind() == PauseKind.YOUNG)
            .flatMap(pause -> pause.space(Space.YOUNG).stream())
            .mapToLong(SpaceChange::afterBytes)
            .summaryStatistics();
    if (logged.isPresent() && logged.get().maxThreshold() != jvm().maxTenuringThreshold()) {
      add(
          Flag.of(
              "MaxTenuringThreshold", Math.min(Survivors.MAX_AGE, logged.get().maxThreshold())));
    } else if (survivors.getCount() >= ENOUGH_SAMPLES && survivors.getMax() == 0) {
      add(Flag.of("MaxTenuringThreshold", 0));
    }
  }

  /** For a collector that can answer {@code System.gc()} with a cycle. */
  protected final void concurrentRequests() {
    if (run.pauses().stream()
        .anyMatch(pause -> pause.kind() == PauseKind.YOUNG && Requests.isByUser(pause.cause()))) {
      add(Flag.of("ExplicitGCInvokesConcurrent", true));
    }
  }

  protected final void add(Flag flag) {
    if (allows(inferred, FlagLine.of(flag))) {
      inferred = inferred.plus(flag);
    }
  }

  protected final boolean allows(FlagLine before, FlagLine more) {
    return couldHave(before.plus(known), more, machine);
  }

  /** Whether a JVM with some flags could also have had others, and would have obeyed them. */
  public static boolean couldHave(FlagLine some, FlagLine more, Machine machine) {
    FlagLine all = more.plus(some);
    return more.flags().stream().flatMap(flag -> flag.namesSet().stream()).noneMatch(some::has)
        && Math.max(all.number("NewSize").orElse(0), all.number("MaxNewSize").orElse(0)) / MB
            < Ergonomics.apply(all, machine).heap().maxMb()
        && errors(all, machine.jdk()) <= errors(some, machine.jdk());
  }

  private static long errors(FlagLine flags, int jdk) {
    return FlagCheck.problems(flags.unlockedFor(jdk), jdk).stream()
        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
        .count();
  }

  protected final ResolvedJvm jvm() {
    return Ergonomics.apply(inferred.plus(known), machine);
  }

  /** In whole MB, as people write them. */
  public static Flag size(String prefix, double mb) {
    return Flag.size(prefix, Math.max(1, Math.round(mb)) * Units.MB);
  }

  public static boolean close(double a, double b) {
    return Math.abs(a - b) <= 0.02 * Math.max(a, b);
  }
}
