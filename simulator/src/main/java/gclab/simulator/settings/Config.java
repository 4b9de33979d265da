package gclab.simulator.settings;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagInfo;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.parser.event.Collector;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A JVM after ergonomics. Immutable; it remembers the flags looked up, since replays ask often. */
public final class Config {
  public static final double MB = 1 << 20;

  /** What ergonomics chose; {@code regionMb} is zero except under G1. */
  record Choices(
      Collector collector,
      int threads,
      int concurrentThreads,
      Bounds heap,
      Bounds young,
      double regionMb,
      boolean compressedOops) {}

  private final Machine machine;
  private final FlagLine flags;
  private final Choices choices;
  private final Map<String, OptionalDouble> numbers = new ConcurrentHashMap<>();
  private final Map<String, Boolean> switches = new ConcurrentHashMap<>();

  Config(Machine machine, FlagLine flags, Choices choices) {
    this.machine = machine;
    this.flags = flags;
    this.choices = choices;
  }

  public Machine machine() {
    return machine;
  }

  /** Those given; {@link #number} and {@link #isOn} add the release's defaults. */
  public FlagLine flags() {
    return flags;
  }

  public Collector collector() {
    return choices.collector;
  }

  public int threads() {
    return choices.threads;
  }

  public int concurrentThreads() {
    return choices.concurrentThreads;
  }

  public Bounds heap() {
    return choices.heap;
  }

  public Bounds young() {
    return choices.young;
  }

  public double regionMb() {
    return choices.regionMb;
  }

  public boolean compressedOops() {
    return choices.compressedOops;
  }

  /** Whether two JVMs behave alike, however their flags are spelt and ordered. */
  public boolean sameAs(Config other) {
    return machine.equals(other.machine)
        && choices.equals(other.choices)
        && tuning().equals(other.tuning());
  }

  private Set<Flag> tuning() {
    return Set.copyOf(
        flags
            .without("InitialHeapSize", "MaxHeapSize", "NewSize", "MaxNewSize")
            .filter(flag -> flag.selects().isEmpty())
            .flags());
  }

  public int jdk() {
    return machine.jdk();
  }

  /** A flag's value, or its default; empty for a flag that this release lacks. */
  public OptionalDouble find(String name) {
    return numbers.computeIfAbsent(name, this::lookUpNumber);
  }

  private OptionalDouble lookUpNumber(String name) {
    OptionalDouble given = flags.decimal(name);
    if (given.isPresent()) {
      return given;
    }
    OptionalLong standard =
        FlagTable.find(name)
            .map(info -> info.defaultNumber(jdk(), collector()))
            .orElse(OptionalLong.empty());
    return standard.isPresent()
        ? OptionalDouble.of((double) standard.getAsLong())
        : OptionalDouble.empty();
  }

  /** For a flag that every release has. */
  public double number(String name) {
    return find(name)
        .orElseThrow(() -> new IllegalStateException(name + " has no default on JDK " + jdk()));
  }

  /** A flag in percent, as a share of 1. */
  public double share(String name) {
    return number(name) / 100;
  }

  /** A size flag; empty unless it was given. */
  public OptionalDouble givenMb(String name) {
    return megabytes(flags, name);
  }

  public boolean isOn(String name) {
    return switches.computeIfAbsent(name, this::lookUpSwitch);
  }

  private boolean lookUpSwitch(String name) {
    Optional<FlagInfo> info = FlagTable.find(name);
    return flags
        .bool(name)
        .or(
            () ->
                info.flatMap(known -> known.defaultValue(jdk(), collector())).map(Boolean::valueOf))
        .orElse(false);
  }

  /** Infinite where the collector has no goal by default. */
  public double pauseGoalMs() {
    return flags
        .decimal("MaxGCPauseMillis")
        .orElse(collector() == Collector.G1 ? 200 : Double.POSITIVE_INFINITY);
  }

  public int maxTenuringThreshold() {
    if (flags.isOn("AlwaysTenure")) {
      return 0;
    }
    boolean shortTenure = collector() == Collector.CMS && !flags.has("SurvivorRatio");
    return (int) Math.min(15, flags.number("MaxTenuringThreshold").orElse(shortTenure ? 6 : 15));
  }

  /** The old generation of the collectors that have a fixed boundary. */
  public Bounds old() {
    double maxMb = heap().maxMb() - young().maxMb();
    double initialMb =
        Math.max(Math.min(maxMb, 0.5), Math.min(maxMb, heap().initialMb() - young().initialMb()));
    return new Bounds(
        Math.min(initialMb, Math.max(0.5, heap().minMb() - young().minMb())), initialMb, maxMb);
  }

  /** Whether ParNew collects the young generation. */
  public boolean parNew() {
    return flags.bool("UseParNewGC").orElse(collector() == Collector.CMS);
  }

  /** The threads that work in a young pause. */
  public int youngThreads() {
    return collector() == Collector.G1 || collector() == Collector.PARALLEL || parNew()
        ? threads()
        : 1;
  }

  /** The threads that work in a full collection. */
  public int fullThreads() {
    boolean parallel =
        collector() == Collector.G1
            ? jdk() >= 10
            : collector() == Collector.PARALLEL && flags.bool("UseParallelOldGC").orElse(true);
    return parallel ? threads() : 1;
  }

  static OptionalDouble megabytes(FlagLine flags, String name) {
    OptionalLong bytes = flags.number(name);
    return bytes.isPresent() && bytes.getAsLong() > 0
        ? OptionalDouble.of(bytes.getAsLong() / MB)
        : OptionalDouble.empty();
  }
}
