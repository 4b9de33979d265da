package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.compare.Objective;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.Distribution;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.all.CollectorKinds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * Finds the best safe line for one collector. It starts from the warnings' remedies, and turns one
 * knob at a time in each of a few heaps, so its work is bounded whatever the log.
 */
final class Search {
  private final TuningContext context;
  private final Optional<Collector> collector;
  final HeapBounds bounds;
  private final boolean limited;
  private final boolean planned;
  private final Map<Draft, Candidate> made = new ConcurrentHashMap<>();
  private final IdentityHashMap<Candidate, Optional<Breach>> breaches = new IdentityHashMap<>();

  /** Whether flags may change for the goal alone. */
  private final boolean tunes;

  /** Unless it is {@code limited}, it ignores the limits on memory. */
  Search(TuningContext context, Optional<Collector> collector, boolean limited) {
    this.context = context;
    this.collector = collector;
    this.limited = limited;
    bounds =
        limited ? context.bounds(collector) : new HeapBounds(context, collector, Long.MAX_VALUE);
    planned = collector.equals(context.plannedCollector);
    tunes = context.steady && context.isSearchable() && !context.seeks(Goal.FOOTPRINT);
  }

  private static boolean isSetting(Finding cause) {
    return cause.remedy().kind() == Remedy.Kind.SETTING;
  }

  /** The best line, and then plainer or roomier ones in case it breaks a promise. */
  List<Supplier<Candidate>> ranked(boolean ruledOut) {
    long startBytes = bounds.startBytes();
    var lines = new ArrayList<Supplier<Candidate>>();
    if (context.seeks(Goal.FOOTPRINT)) {
      bounds.below(startBytes).forEach(bytes -> lines.add(() -> bestIn(bytes)));
      lines.add(() -> bestIn(startBytes));
    } else {
      // Unless live data fills it, a heap that was too small for one collector may do for another.
      boolean called = planned && (!context.mustMove() || context.crowded);
      long calledBytes = called ? context.wantedHeapBytes : 0;
      boolean offered = context.request.offersMemory();
      Candidate best = climb(startBytes, offered ? bounds.allowedBytes() : calledBytes);
      if (best.isRival()) {
        return List.of(() -> best);
      }
      lines.addAll(List.of(() -> best, () -> candidate(seed(best.heapBytes()))));
      // Behind an obstacle, such as a starved host, a heap may only look short.
      boolean isShort = context.need.isShort() && context.obstacle.isEmpty();
      if (ruledOut || isShort) {
        lines.add(() -> climb(Math.min(bounds.mostBytes(), bounds.grown(best.heapBytes())), 0));
      }
    }
    List<Finding> settings = context.warnings.stream().filter(Search::isSetting).toList();
    lines.add(() -> candidate(seed(startBytes)));
    lines.add(() -> candidate(new Draft(collector, startBytes, settings)));
    return lines;
  }

  /** Why the line is unsafe or costs too much. */
  Optional<Breach> breach(Candidate line) {
    Set<Promise> promises = Promise.upTo(Promise.TOLERABLE_COST);
    promises.removeIf(promise -> !limited && promise == Promise.FITS_THE_LIMITS);
    return breaches.computeIfAbsent(line, any -> Promise.firstBreach(promises, line));
  }

  Candidate candidate(Draft draft) {
    return Evaluator.remembered(made, draft, unknown -> Candidate.of(unknown, context));
  }

  /** Sizes that were worked out for today's JVM have to earn their place in another. */
  Draft seed(long heapBytes) {
    if (collector.equals(context.today.collector())) {
      return new Draft(collector, heapBytes, context.warnings);
    }
    List<Finding> carried = context.causes().stream().filter(this::carriesOver).toList();
    var draft = new Draft(collector, heapBytes, carried);
    return bounds.target().uses(Collector.G1) ? withPauseGoal(draft) : draft;
  }

  /** Left to itself G1 aims at 200 ms, and its longest pauses pass any goal by far. */
  private Draft withPauseGoal(Draft draft) {
    Optional<Duration> limit = context.request.maxPause();
    long goalNanos = limit.map(Duration::toNanos).orElse(context.logged.asFelt().maxNanos()) / 2;
    long millis = Math.max(10, goalNanos / Units.MILLISECOND / 5 * 5);
    FlagLine goal = FlagLine.of(Flag.of("MaxGCPauseMillis", millis));
    Draft bounded = millis < 200 ? draft.turning(Knob.Setting.PAUSE_GOAL, goal) : draft;
    boolean sought = context.seeks(Goal.LATENCY) && (context.steady || !context.warnings.isEmpty());
    if (limit.isPresent() || !sought || candidate(draft).forecast().isEmpty()) {
      return limit.isPresent() ? bounded : draft;
    }
    Figures plain = candidate(draft).figures();
    long barNanos =
        Math.max(goalNanos, (long) (Effect.NOTABLE * candidate(bounded).figures().maxNanos()));
    return plain.maxNanos() > barNanos && !context.delaysOnlyAtStart(plain) ? bounded : draft;
  }

  /** G1 often passes its goal, so that is a round number under the limit, but 10 ms at least. */
  private long mostGoalMillis() {
    return Math.max(10, Worth.aimNanos(context) / Units.MILLISECOND / 10 * 10);
  }

  /** This collector may also have a flag for a trouble that only code cures under today's. */
  private boolean carriesOver(Finding cause) {
    if (context.warnings.contains(cause)) {
      return isSetting(cause) || cause.remedy().added().collector().isPresent();
    }
    return cause.severity().isAlarm()
        && context.cureOf(cause, context.today.collector()).added().isEmpty()
        && cause.remedy().intents().stream().allMatch(Intent.Setting.class::isInstance)
        && !context.cureOf(cause, collector).added().filter(Flag::shapesGc).isEmpty();
  }

  /** Takes offered memory until twice the heap no longer pays, and more only to end failures. */
  Candidate climb(long fromBytes, long offeredBytes) {
    Candidate best = bestIn(fromBytes);
    if (best.forecast().isEmpty() || context.obstacle.isPresent()) {
      return best;
    }
    long wantedBytes = context.wantedHeapBytes;
    long goalBytes = tunes ? offeredBytes : Math.min(offeredBytes, wantedBytes);
    // A collector that was not planned gets no heap that nobody has offered or called for.
    long dueBytes = planned ? Long.MAX_VALUE : Math.max(offeredBytes, wantedBytes);
    long mostBytes = Math.min(bounds.mostBytes(), dueBytes);
    for (long bytes = fromBytes; bytes < mostBytes; ) {
      // A step that would end just short of what is wanted, offered or allowed goes all the way.
      long mark = bytes < wantedBytes ? wantedBytes : bytes < goalBytes ? goalBytes : mostBytes;
      long stop = Math.min(mostBytes, mark);
      bytes = HeapBounds.STEP * bounds.grown(bytes) > stop ? stop : bounds.grown(bytes);
      boolean unsafe = isUnsafe(best);
      // A finding only estimates the heap. The model says when that one still fills too often.
      boolean cramped =
          wantedBytes > context.heapBytes
              && best.figures().forcedFulls() > 0
              && best.figures().throughput().orElse(1) < 0.9;
      if ((bytes <= goalBytes || cramped) && earnsItsHeap(bestIn(bytes), best)) {
        best = bestIn(bytes);
      } else if (unsafe || failures(best) > 0) {
        Candidate larger = bestIn(bytes);
        best = breach(larger).isEmpty() && (unsafe || failures(larger) == 0) ? larger : best;
      } else if (bytes >= Math.max(wantedBytes, 2 * best.heapBytes())) {
        break;
      }
    }
    return best;
  }

  /** Whoever names the largest heap for throughput can spare it, while GC's share matters. */
  private boolean earnsItsHeap(Candidate larger, Candidate best) {
    boolean named =
        limited && context.seeks(Goal.THROUGHPUT) && context.request.maxHeapBytes().isPresent();
    boolean busy = Objective.RUN_TIME.matters(1, best.figures().throughput().orElse(1));
    boolean sooner =
        breach(larger).isEmpty() && larger.figures().runNanos() < best.figures().runNanos();
    return (named && busy && sooner) || isBetter(larger, best, true);
  }

  private boolean isUnsafe(Candidate line) {
    return breach(line).filter(Breach::isUnsafe).isPresent();
  }

  private int failures(Candidate line) {
    return Worth.failures(line.figures(), context);
  }

  /** Drops each remedy that the model shows to hurt, and adds each flag that pays. */
  Candidate bestIn(long heapBytes) {
    Draft seed = seed(heapBytes);
    Candidate best = candidate(seed);
    if (best.forecast().isEmpty()) {
      return best;
    }
    for (Finding cause : context.curable) {
      // Sizes are the knobs' business, so those of a slight finding only come in to cure.
      boolean forTheGoal =
          seed.remedies().contains(cause) ? !context.missesTheTrouble : tunes && isSetting(cause);
      Candidate other = candidate(best.draft().toggling(cause));
      // More heap ends troubles of size, so their flags must add to that. It widens no region.
      boolean sized =
          !isSetting(cause)
              && cause.remedy().intents().stream().noneMatch(Intent.RegionSize.class::isInstance);
      boolean spare = forTheGoal && best.grows() && sized && context.warnings.indexOf(cause) > 0;
      best =
          spare && other.forecast().isPresent() && breach(other).isEmpty()
              ? choose(other, List.of(best), true)
              : choose(best, List.of(other), forTheGoal);
    }
    CollectorKind kind = collector.flatMap(CollectorKinds::of).orElseThrow();
    if (tunes && context.statesMaximum && !best.inCycles() && !best.shrinks()) {
      long stepBytes = HeapSizes.roundUp(HeapBounds.MOST_STEP * context.need.committedBytes());
      FlagLine start = FlagLine.of(Flag.size("-Xms", Math.min(heapBytes, stepBytes)));
      best = turn(new Knob(Knob.Setting.INITIAL_HEAP, List.of(start)), best);
    }
    for (Knob knob : kind.knobs(context.resolve(best.inForce()))) {
      best = turn(knob, best);
    }
    return best;
  }

  private Candidate turn(Knob knob, Candidate best) {
    Knob.Setting setting = knob.setting();
    boolean tooLong = best.figures().asFelt().maxNanos() > Worth.aimNanos(context);
    // A heap or a collector that keeps up only with a further flag is too near the edge to choose.
    boolean shrinks = best.shrinks() && !best.isSqueezed();
    boolean moves = best.isRival() && !context.seeks(Goal.LATENCY);
    boolean chosen = (shrinks || moves) && !context.need.isShort() && !best.compacts();
    boolean edgy = chosen && setting.dependsOnLoad() && isUnsafe(best);
    // Who sets a limit on pauses has said how short is short enough.
    boolean content = context.seeks(Goal.LATENCY) && context.request.maxPause().isPresent();
    boolean forTheGoal = tunes && !setting.onlyCures() && !content;
    boolean toCure = tooLong || (context.steady && failures(best) > 0) || breach(best).isPresent();
    boolean blind =
        context.obstacle.isPresent() || (setting.needsCpus() && bounds.target().cpus().isEmpty());
    if (blind || edgy || !(forTheGoal || toCure)) {
      return best;
    }
    // Short pauses cost throughput, so only who asks for them gets less than G1's own goal.
    long leastMillis =
        tooLong || context.seeks(Goal.LATENCY) ? 0 : Math.min(200, mostGoalMillis() / 2);
    LongPredicate allowed = millis -> millis >= leastMillis && millis <= mostGoalMillis();
    List<Draft> drafts =
        knob.choices().stream()
            .filter(choice -> choice.number("MaxGCPauseMillis").stream().allMatch(allowed))
            .map(choice -> best.draft().turning(setting, choice))
            .toList();
    var options = new ArrayList<>(Tasks.map(drafts, this::candidate));
    options.removeIf(
        each ->
            each.forecast().isEmpty()
                || (setting == Knob.Setting.PAUSE_GOAL && missesItsGoal(each)));
    options.sort(Comparator.comparingDouble(each -> -Worth.cost(each.figures(), context)));
    return choose(best, options, forTheGoal);
  }

  /** A goal that most pauses pass only holds the young generation at its minimum. */
  private static boolean missesItsGoal(Candidate line) {
    double usualNanos = (double) line.figures().pauses().map(Distribution::p50Nanos).orElse(0L);
    return line.inForce().number("MaxGCPauseMillis").orElse(Long.MAX_VALUE)
        < Units.millis(usualNanos);
  }

  /** Each has to pay; a shorter delay costs run time, so it must over the milder choice too. */
  private Candidate choose(Candidate current, List<Candidate> options, boolean forTheGoal) {
    Candidate best = current;
    for (Candidate option : options) {
      boolean same = Lines.same(option.inForce(), current.inForce());
      Candidate bar = context.seeks(Goal.THROUGHPUT) && breach(option).isEmpty() ? current : best;
      best = !same && isBetter(option, bar, forTheGoal) ? option : best;
    }
    return best;
  }

  /** Safety comes first, then a cure, and then a gain that is worth the change. */
  private boolean isBetter(Candidate option, Candidate best, boolean forTheGoal) {
    if (option.forecast().isEmpty()) {
      return false;
    }
    boolean gains = (forTheGoal ? Worth.GOAL : Worth.CURE).favours(option, best.figures());
    if (breach(best).isEmpty()) {
      return gains && breach(option).isEmpty();
    }
    // A line that only costs too much is nearer than one that may fail.
    return breach(option).isEmpty() || (!isUnsafe(option) && (gains || isUnsafe(best)));
  }
}
