package gclab.simulator.tune;

import gclab.analysis.advice.Caveat;
import gclab.analysis.advice.Situation;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.HeapSizes;
import gclab.parser.Units;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sizes the heap of a collector that works in cycles. Its pauses hardly depend on the heap, so the
 * question is only how small a heap lets every cycle win its race, and at what cost in CPU.
 */
final class CycleSizing {
  private static final double MOST_CPU_SHARE = Constants.of("tune.mostCpuShare");

  private final Searches searches;
  private final Situation situation;
  private final Set<Caveat> passedOver = new LinkedHashSet<>();

  CycleSizing(Searches searches) {
    this.searches = searches;
    situation = searches.now;
  }

  /** Why {@link #rival} has offered none. */
  List<Caveat> passedOver() {
    return List.copyOf(passedOver);
  }

  /**
   * The least heap without stalls. Where that was asked for or is a cure, only a stated limit
   * bounds it.
   */
  Optional<Finalist> sized(CollectorKind kind) {
    boolean planned = kind == searches.home;
    boolean free = planned && situation.allowedBytes().isEmpty() && !situation.seeksLessMemory();
    long most = free ? farthestBytes() : situation.mostBytes();
    // Who asked only for shorter pauses has not offered to give up any heap.
    boolean mayShrink = !situation.need.isShort() && (planned || situation.seeksLessMemory());
    long least = Math.min(most, mayShrink ? situation.comfortableBytes() : situation.baseBytes());
    return searches.bestIn(kind, least(kind, least, most, !planned).orElse(most));
  }

  /** The least heap without stalls, if it is larger than this one. */
  Optional<Finalist> beyond(CollectorKind kind, long heapBytes) {
    long enough = least(kind, heapBytes, farthestBytes(), false).orElse(0);
    return enough > heapBytes ? searches.bestIn(kind, enough) : Optional.empty();
  }

  /** Offered only where pauses remain that are worth its CPU and heap, and the machine has both. */
  Optional<Finalist> rival(CollectorKind kind, List<Finalist> found) {
    Stream<Figures> reached =
        found.stream()
            .filter(other -> other.safe() && !other.kind().collector().collectsInCycles())
            .map(Finalist::figures);
    // Today's pauses are no measure where today's collector cannot stay.
    boolean stays = situation.today.collector().equals(Optional.of(searches.home.collector()));
    if (!searches.home.collector().collectsInCycles()
        && Stream.concat(Stream.of(searches.logged.today()).filter(any -> stays), reached)
            .anyMatch(this::isShortEnough)) {
      passedOver.add(Caveat.Kind.SHORT_ENOUGH.with());
      return Optional.empty();
    }
    Optional<Finalist> sized = sized(kind).filter(Finalist::safe);
    if (sized.isEmpty()) {
      passedOver.add(
          new Caveat(
              Caveat.Kind.WOULD_STALL,
              List.of(situation.mostBytes()),
              FlagLine.of(Flag.selecting(kind.collector()))));
    } else if (!affordable(sized.get().prediction())) {
      passedOver.add(fewCpus(sized.get().prediction()));
      return Optional.empty();
    }
    return sized;
  }

  private boolean isShortEnough(Figures figures) {
    return searches
        .logged
        .request()
        .maxPause()
        .map(limit -> figures.maxNanos() <= limit.toNanos())
        .orElse(figures.p99Nanos() <= Constants.of("tune.unfeltMs") * Units.MILLISECOND);
  }

  /** Whether collection leaves the application most of the CPUs. */
  static boolean affordable(Prediction prediction) {
    return affordable(prediction.figures(), prediction.settings().cpus());
  }

  private static boolean affordable(Figures figures, int cpus) {
    return figures.gcCores().orElse(0) <= MOST_CPU_SHARE * cpus;
  }

  /** The most that a search goes to where nobody has set a limit. */
  private long farthestBytes() {
    double machine =
        HeapSizes.SHARE_OF_MEMORY
            * situation.analysis.run().jvm().memoryBytes().orElse(Long.MAX_VALUE);
    return Math.max(
        situation.mostBytes(),
        HeapSizes.roundDown(Math.min(machine, Situation.MOST_STEP * situation.heapBytes)));
  }

  /**
   * The smallest heap in a range that bears the stress without a stall, as the next size does too.
   * With {@code thrifty}, a larger one is preferred if only that makes the cycles affordable.
   */
  private OptionalLong least(CollectorKind kind, long fromBytes, long toBytes, boolean thrifty) {
    var heaps =
        new TreeSet<>(
            HeapSizes.ladder(
                fromBytes,
                toBytes,
                Searches.FINE_STEP,
                situation
                    .start(Optional.of(kind.collector()), toBytes)
                    .compressedReferences(kind.collector(), situation.jdk)));
    heaps.add(toBytes);
    LongFunction<FlagLine> line = bytes -> situation.start(Optional.of(kind.collector()), bytes);
    Predicate<Long> bears =
        bytes -> searches.stretches.stream().allMatch(each -> each.danger(line.apply(bytes)) == 0);
    Predicate<Long> safe =
        bytes ->
            bears.test(bytes) && bears.test(Objects.requireNonNullElse(heaps.higher(bytes), bytes));
    Trials own = searches.stretches.get(0);
    return heaps.stream()
        .filter(
            bytes ->
                thrifty
                    && affordable(own.figures(line.apply(bytes)), own.machine().cpus())
                    && safe.test(bytes))
        .findFirst()
        .or(() -> heaps.stream().filter(safe).findFirst())
        .stream()
        .mapToLong(Long::longValue)
        .findFirst();
  }

  static Caveat fewCpus(Prediction prediction) {
    return new Caveat(
        Caveat.Kind.FEW_CPUS,
        List.of(
            Math.round(1000 * prediction.figures().gcCores().orElse(0)),
            (long) prediction.settings().cpus()),
        FlagLine.of(Flag.selecting(prediction.settings().collector())));
  }
}
