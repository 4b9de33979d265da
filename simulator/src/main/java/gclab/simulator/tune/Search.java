package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.advice.Objective;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Lines;
import gclab.analysis.hotspot.CompressedReferences;
import gclab.analysis.intent.Intent;
import gclab.analysis.intent.TargetJvm;
import gclab.analysis.jvm.Ergonomics;
import gclab.parser.event.Collector;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the best safe line for one collector. It starts from the warnings' remedies, and turns one
 * knob at a time in each of a few heaps, so its work is bounded whatever the log.
 */
final class Search {
  private static final double SHRINK_STEP = Constants.of("tune.heapStep");
  private static final double GROWTH_STEP = SHRINK_STEP * SHRINK_STEP;

  /** The size of a change that no gain at the goal pays for. */
  private static final double ONLY_TO_CURE = Double.POSITIVE_INFINITY;

  private final TuningContext context;
  private final List<Evaluator> evaluators;
  private final Set<Promise> promises;
  private final Optional<Collector> collector;
  private final Map<Draft, Candidate> made = new ConcurrentHashMap<>();
  private final Map<Draft, Optional<Promise>> broken = new HashMap<>();

  /** The most heap that the question allows. */
  private final OptionalLong allowedBytes;

  /** {@code promises} are those of safety, or fewer where a search may go beyond the limits. */
  Search(
      TuningContext context,
      List<Evaluator> evaluators,
      Set<Promise> promises,
      Optional<Collector> collector) {
    this.context = context;
    this.evaluators = evaluators;
    this.promises = promises;
    this.collector = collector;
    allowedBytes =
        promises.contains(Promise.FITS_THE_LIMITS)
            ? context.allowedHeapBytes(seed(context.heapBytes).line(context))
            : OptionalLong.empty();
  }

  /**
   * The best line, and then those to fall back on if it fails on the whole log.
   *
   * @param calledBytes the most heap that the goal may take where the question sets no limit
   */
  List<Supplier<Candidate>> ranked(long calledBytes) {
    long startBytes = startBytes();
    var lines = new ArrayList<Supplier<Candidate>>();
    if (context.request.goal() == Goal.FOOTPRINT) {
      smallerHeaps(startBytes).stream().limit(3).forEach(bytes -> lines.add(() -> bestIn(bytes)));
      lines.add(() -> bestIn(startBytes));
    } else {
      Candidate best = climb(startBytes, allowedBytes.orElse(calledBytes));
      lines.add(() -> best);
      lines.add(() -> candidate(seed(best.heapBytes())));
      if (context.mustMove() || context.need.isShort() || context.request.load() > 1) {
        lines.add(() -> climb(Math.min(mostBytes(), grown(best.heapBytes())), 0));
      }
    }
    lines.add(() -> candidate(seed(startBytes)));
    List<Finding> settings =
        context.warnings().stream()
            .filter(cause -> cause.remedy().kind() == Remedy.Kind.SETTING)
            .toList();
    lines.add(() -> candidate(new Draft(collector, startBytes, settings, List.of())));
    return lines;
  }

  /** The best line in up to twice this heap, or else in the least that is safe. */
  Candidate beyond(long heapBytes, boolean least) {
    return climb(
        Math.max(heapBytes, startBytes()),
        least ? 0 : Math.max(2 * heapBytes, context.wantedHeapBytes));
  }

  /** Why the heap is not one step smaller. */
  Optional<Breach> below(long heapBytes) {
    return breach(bestIn(HeapSizes.roundDown(heapBytes / SHRINK_STEP)));
  }

  Optional<Breach> breach(Candidate line) {
    return firstBroken(line).flatMap(promise -> promise.check(line, context));
  }

  Candidate candidate(Draft draft) {
    Candidate known = made.get(draft);
    if (known == null) {
      known = Candidate.of(draft, context, evaluators);
      made.put(draft, known);
    }
    return known;
  }

  /** Sizes that were worked out under one collector have to earn their place under another. */
  Draft seed(long heapBytes) {
    Predicate<Finding> applies =
        cause ->
            collector.equals(context.today.collector())
                || cause.remedy().kind() == Remedy.Kind.SETTING
                || cause.remedy().intents().stream()
                    .anyMatch(Intent.UseCollector.class::isInstance);
    return new Draft(
        collector, heapBytes, context.warnings().stream().filter(applies).toList(), List.of());
  }

  /** Today's heap may do, unless live data fills it or the model cannot see what fails in it. */
  private long startBytes() {
    long bytes =
        context.isCrowded() || context.missesTheTrouble
            ? context.wantedHeapBytes
            : Math.min(context.wantedHeapBytes, context.heapBytes);
    long leastBytes = context.leastHeapBytes(Long.MAX_VALUE);
    return Math.min(
        mostBytes(),
        leastBytes > Math.max(bytes, context.heapBytes)
            ? HeapSizes.roundUp((double) leastBytes)
            : bytes);
  }

  /** As far as the question, the host and one step allow. */
  private long mostBytes() {
    long todayBytes = context.heapBytes;
    boolean mayGrow =
        context.request.goal() != Goal.FOOTPRINT || !promises.contains(Promise.FITS_THE_LIMITS);
    long stepBytes =
        LongStream.of(
                (long) (TuningContext.MOST_STEP * todayBytes),
                context.wantedHeapBytes,
                HeapSizes.roundUp((double) context.leastHeapBytes(Long.MAX_VALUE)))
            .max()
            .orElseThrow();
    TargetJvm target = context.target(collector);
    long bytes =
        Math.min(
            allowedBytes.orElse(Long.MAX_VALUE),
            mayGrow
                ? Math.max(todayBytes, Math.min(stepBytes, target.largestHeapBytes()))
                : todayBytes);
    return bytes == todayBytes || bytes == context.wantedHeapBytes
        ? bytes
        : HeapSizes.within(bytes, target.references());
  }

  private long grown(long heapBytes) {
    return HeapSizes.roundUp(GROWTH_STEP * heapBytes);
  }

  /**
   * Takes memory up to {@code offeredBytes} for as long as it pays, and more only to end failures.
   */
  private Candidate climb(long fromBytes, long offeredBytes) {
    Candidate best = bestIn(fromBytes);
    if (best.forecast().isEmpty() || context.obstacle.isPresent()) {
      return best;
    }
    long mostBytes = mostBytes();
    var heaps =
        new TreeSet<>(
            HeapSizes.ladder(
                grown(fromBytes),
                (long) (mostBytes / SHRINK_STEP),
                GROWTH_STEP,
                context.target(collector).references()));
    heaps.addAll(
        List.of(
            mostBytes,
            Math.min(mostBytes, offeredBytes),
            Math.min(mostBytes, context.wantedHeapBytes)));

    for (long heapBytes : heaps.tailSet(fromBytes, false)) {
      boolean forTheGoal =
          heapBytes <= (tunes() ? offeredBytes : Math.min(offeredBytes, context.wantedHeapBytes));
      // A collector that was not planned is given no heap that nobody has offered.
      boolean forACure =
          (heapBytes <= offeredBytes || collector.equals(context.plannedCollector()))
              && fails(best);
      if (!forTheGoal && !forACure) {
        break;
      }
      Candidate larger = bestIn(heapBytes);
      double steps = Math.log((double) heapBytes / best.heapBytes()) / Math.log(2);
      boolean taken =
          forTheGoal
              ? isBetter(larger, best, steps)
              : firstBroken(larger).isEmpty()
                  && (firstBroken(best).isPresent()
                      || Worth.failures(larger.figures(), context) == 0);
      best = taken ? larger : best;
    }
    return best;
  }

  private boolean fails(Candidate line) {
    return firstBroken(line).filter(promise -> promise != Promise.TOLERABLE_COST).isPresent()
        || Worth.failures(line.figures(), context) > 0;
  }

  /** The least heap that is safe, found by bisection, and the sizes above it. */
  private List<Long> smallerHeaps(long startBytes) {
    long leastBytes = Math.max(context.leastHeapBytes(Long.MAX_VALUE), context.oneStepBytes());
    // A measured process gets no more heap than it has touched, or than its data needs.
    long mostBytes =
        Math.min(
            (long) (startBytes / SHRINK_STEP),
            context.residentBytes.isPresent()
                ? HeapSizes.roundUp((double) Math.max(leastBytes, context.touchedHeapBytes()))
                : Long.MAX_VALUE);
    CompressedReferences references = context.target(collector).references();
    List<Long> heaps =
        Stream.concat(
                HeapSizes.ladder(leastBytes, mostBytes, SHRINK_STEP, references).stream(),
                Stream.of(HeapSizes.within(HeapSizes.roundDown((double) mostBytes), references))
                    .filter(bytes -> bytes >= Math.max(leastBytes, HeapSizes.SMALLEST_BYTES)))
            .distinct()
            .sorted()
            .toList();
    int low = 0;
    for (int high = heaps.size(), next = 0; low < high; next = (low + high) / 2) {
      if (firstBroken(bestIn(heaps.get(next))).isEmpty()) {
        high = next;
      } else {
        low = next + 1;
      }
    }
    return heaps.subList(low, heaps.size());
  }

  /** Drops each remedy that the model shows to hurt, and adds each flag that pays. */
  Candidate bestIn(long heapBytes) {
    Candidate best = candidate(seed(heapBytes));
    if (best.forecast().isEmpty()) {
      return best;
    }
    for (Finding cause : context.curable()) {
      double steps =
          best.draft().remedies().contains(cause)
              ? (context.missesTheTrouble ? ONLY_TO_CURE : 1)
              : tunes() ? Worth.FLAG_STEP : ONLY_TO_CURE;
      best = choose(best, List.of(best.draft().toggling(cause)), steps);
    }
    List<Knob> knobs =
        collector
            .flatMap(CollectorKinds::of)
            .orElseThrow()
            .knobs(Ergonomics.apply(best.inForce(), context.machine));
    best = turn(knobs, best);
    // A cure may have made choices safe that were not.
    if (best.draft().turns().stream().anyMatch(turn -> turn.knob().setting().onlyCures())) {
      best = turn(knobs, best);
    }
    // A later flag may have made an earlier one needless.
    for (Draft.Turn turn : best.draft().turns()) {
      Candidate fewer = candidate(best.draft().without(turn));
      best = fewer.forecast().isEmpty() || isBetter(best, fewer, Worth.FLAG_STEP) ? best : fewer;
    }
    return best;
  }

  private Candidate turn(List<Knob> knobs, Candidate start) {
    // A heap that is safe only with a further flag is too near the edge to shrink to.
    boolean shrinks =
        start.heapBytes() < context.heapBytes
            && context.request.goal() == Goal.FOOTPRINT
            && context.request.maxPause().isEmpty();
    Candidate best = start;
    for (Knob knob : knobs) {
      Knob.Setting setting = knob.setting();
      boolean possible =
          context.obstacle.isEmpty()
              && (!setting.needsCpus() || context.target(collector).cpus().isPresent());
      boolean forTheGoal = tunes() && !setting.onlyCures();
      boolean mayCure = !shrinks || setting.needsCpus() || setting == Knob.Setting.YOUNG_SIZE;
      if (possible && (forTheGoal || (mayCure && needsCure(best)))) {
        Draft draft = best.draft();
        List<Draft> options =
            knob.choices().stream().map(choice -> draft.turning(knob, choice)).toList();
        best = choose(best, options, forTheGoal ? Worth.FLAG_STEP * setting.flags() : ONLY_TO_CURE);
      }
    }
    return best;
  }

  private boolean needsCure(Candidate line) {
    return firstBroken(line).isPresent()
        || fails(line)
        || context
            .request
            .maxPause()
            .filter(limit -> line.figures().asFelt().maxNanos() > limit.toNanos())
            .isPresent();
  }

  /**
   * Whether flags may change for the goal alone. Behind a trouble that the model lacks, they would
   * be fitted to it.
   */
  boolean tunes() {
    double pausedNanos = (double) context.analysis.statistics().pausedNanos();
    CollectorKind kind = collector.flatMap(CollectorKinds::of).orElse(null);
    // A heap that grew may have been free to grow much further.
    boolean sized =
        context.statesMaximum()
            || context.need.isShort()
            || context.today.number("InitialHeapSize").orElse(0) >= context.heapBytes
            || kind == null
            || kind.marksConcurrently();
    return kind != null
        && sized
        && context.steady
        && context.request.goal() != Goal.FOOTPRINT
        && context.obstacle.isEmpty()
        && context.warnings().stream()
            .filter(
                cause ->
                    cause.remedy().kind() == Remedy.Kind.SETTING
                        && 2.0 * cause.stoppedNanos().orElse(0) > pausedNanos)
            .flatMap(cause -> context.changeFor(List.of(cause), collector).added().flags().stream())
            .allMatch(flag -> kind.reads(flag.name()));
  }

  /** Each choice has to pay over the last that did, so the mildest that is good enough stays. */
  private Candidate choose(Candidate current, List<Draft> drafts, double steps) {
    Objective objective = Worth.withinAHeap(context);
    List<Candidate> options =
        Tasks.map(drafts, this::candidate).stream()
            .filter(
                option ->
                    option.forecast().isPresent()
                        && !Lines.same(option.inForce(), current.inForce()))
            .sorted(
                Comparator.comparingDouble(
                    option -> -objective.of(Worth.measures(option.figures(), 0))))
            .toList();
    Candidate best = current;
    for (Candidate option : options) {
      best = isBetter(option, best, steps) ? option : best;
    }
    return best;
  }

  /** Safety comes first, then a cure, and then a gain that is worth a change of this size. */
  private boolean isBetter(Candidate option, Candidate best, double steps) {
    if (option.forecast().isEmpty()) {
      return false;
    }
    boolean gains =
        Worth.cures(best.figures(), option.figures(), context)
            || (!Worth.cures(option.figures(), best.figures(), context)
                && Worth.pays(
                    Worth.withinAHeap(context),
                    best.figures(),
                    option.figures(),
                    Optional.empty(),
                    steps));
    if (firstBroken(best).isEmpty()) {
      return gains && firstBroken(option).isEmpty();
    }
    int nearer =
        firstBroken(option)
            .map(promise -> promise.compareTo(firstBroken(best).orElseThrow()))
            .orElse(1);
    return nearer > 0 || (nearer == 0 && gains);
  }

  private Optional<Promise> firstBroken(Candidate line) {
    if (line.prediction().isPresent()) {
      return promises.stream()
          .filter(promise -> promise.check(line, context).isPresent())
          .findFirst();
    }
    return broken.computeIfAbsent(
        line.draft(),
        draft ->
            promises.stream()
                .filter(promise -> promise.check(line, context).isPresent())
                .findFirst());
  }
}
