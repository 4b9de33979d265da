package gclab.simulator.collector;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.internal.Units;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One decision that a search makes for a collector.
 *
 * @param choices the empty line leaves the setting to the JVM
 */
public record Knob(Setting setting, List<FlagLine> choices) {
  /** What a knob decides. */
  public enum Setting {
    YOUNG_SIZE("NewSize MaxNewSize NewRatio OldSize G1NewSizePercent G1MaxNewSizePercent"),
    SURVIVOR_SIZE("SurvivorRatio InitialSurvivorRatio MinSurvivorRatio UseAdaptiveSizePolicy"),
    PAUSE_GOAL("MaxGCPauseMillis GCPauseIntervalMillis"),
    /** It overrules G1's pause goal, which would otherwise follow a change in load. */
    YOUNG_CAP("NewSize MaxNewSize NewRatio G1NewSizePercent G1MaxNewSizePercent"),
    /** Without a failure, another threshold only moves a cycle past the log's end. */
    MARKING_START(
        "InitiatingHeapOccupancyPercent G1UseAdaptiveIHOP CMSInitiatingOccupancyFraction UseCMSInitiatingOccupancyOnly"),
    CYCLE_START("ShenandoahMinFreeThreshold"),
    /** A heap that starts small keeps its young generation small. */
    INITIAL_HEAP("InitialHeapSize MinHeapSize InitialRAMPercentage"),
    PAUSE_THREADS("ParallelGCThreads"),
    CONCURRENT_THREADS("ConcGCThreads"),
    GENERATIONAL("ZGenerational ShenandoahGCMode"),
    /** For whoever comes from a collector under which System.gc() was concurrent anyway. */
    REQUESTED_GC("ExplicitGCInvokesConcurrent");

    private final String names;

    Setting(String names) {
      this.names = names;
    }

    /** Whether its best value suits only the load that it was chosen for. */
    public boolean dependsOnLoad() {
      return compareTo(MARKING_START) <= 0;
    }

    /** Whether it is turned only to end a failure, or to meet a limit. */
    public boolean onlyCures() {
      return this == YOUNG_CAP || this == MARKING_START || this == REQUESTED_GC;
    }

    /** Whether its values mean nothing where the CPUs are a guess. */
    public boolean needsCpus() {
      return this == PAUSE_THREADS || this == CONCURRENT_THREADS;
    }

    /** The line without the flags that it replaces. */
    public FlagLine reset(FlagLine line) {
      return line.without(names.split(" "));
    }

    /** Rises as the setting is turned up, where it can go both ways. */
    public double level(ResolvedJvm jvm) {
      return this == PAUSE_GOAL ? jvm.number("MaxGCPauseMillis") : jvm.young().maxMb();
    }
  }

  public Knob {
    choices = List.copyOf(choices);
  }

  /** These values of the setting's first flag, each with the same companions. */
  public static Knob of(Setting setting, LongStream values, Flag... companions) {
    String name = setting.names.replaceFirst(" .*", "");
    Stream<Flag> flags = values.distinct().mapToObj(value -> Flag.of(name, value));
    return new Knob(setting, flags.map(flag -> FlagLine.of(flag).plus(companions)).toList());
  }

  /** Only the choice of leaving the setting to the JVM. */
  public static Knob unset(Setting setting) {
    return new Knob(setting, List.of(FlagLine.EMPTY));
  }

  /** For a heap with a fixed boundary between its generations, like the next. */
  public static Knob youngSize(ResolvedJvm jvm) {
    return ofShares(Setting.YOUNG_SIZE, "-Xmn", jvm, 0.75, 0.63, 0.5, 0.38, 0.25, 0.125).orUnset();
  }

  /** {@code companions} are the flags without which the JVM would not keep to that size. */
  public static Knob survivorSize(Flag... companions) {
    return of(Setting.SURVIVOR_SIZE, LongStream.of(2, 4), companions).orUnset();
  }

  /** These shares of the heap as round sizes. Few logs say what survives an eden of under 64 MB. */
  public static Knob ofShares(Setting setting, String prefix, ResolvedJvm jvm, double... shares) {
    double heapBytes = jvm.heap().maxMb() * Units.MB;
    return new Knob(
        setting,
        DoubleStream.of(shares)
            .filter(share -> share >= 0.25 || share * heapBytes >= 64 * Units.MB)
            .mapToObj(
                share -> FlagLine.of(Flag.size(prefix, HeapSizes.roundDown(share * heapBytes))))
            .toList());
  }

  /** As many threads for a pause as the JVM would take by itself, where it has fewer. */
  public static Knob pauseThreads(ResolvedJvm jvm) {
    int usual = Ergonomics.defaultThreads(jvm.machine().cpus());
    return of(Setting.PAUSE_THREADS, LongStream.of(usual).filter(count -> count > jvm.threads()));
  }

  /** Up to half the CPUs for the work beside the application. */
  public static Knob concurrentThreads(ResolvedJvm jvm) {
    long cpus = jvm.machine().cpus();
    return of(
        Setting.CONCURRENT_THREADS,
        LongStream.of(3 * cpus / 8, cpus / 2)
            .filter(count -> count > jvm.concurrentThreads() && count <= jvm.threads()));
  }

  /** With the choice of leaving the setting to the JVM. */
  public Knob orUnset() {
    return new Knob(setting, Stream.concat(Stream.of(FlagLine.EMPTY), choices.stream()).toList());
  }
}
