package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Searches each collector that the question allows, and chooses among their best lines. */
final class Selection {
  /** A collector's best line, and why it is not recommended. */
  private record Result(Candidate line, Optional<Breach> breach) {}

  private final TuningContext context;
  final Optional<Breach> todaysBreach;

  /** Whether today's flags are ruled out, so that they are no measure of a line's worth. */
  private final boolean ruledOut;

  /** Whether even a line without gain is needed. */
  private final boolean mustChange;

  /** One for each collector, the planned one first. */
  private final List<Result> results = new ArrayList<>();

  /** The lines that keep every promise, best first. */
  final List<Candidate> best = new ArrayList<>();

  /** What a heap beyond the question's limits would do, where that is clearly more. */
  final Optional<Candidate> more;

  Selection(TuningContext context, Progress progress) {
    this.context = context;
    Candidate unchanged = Candidate.of(Draft.given(FlagLine.EMPTY, context), context);
    // At the logged load, today's failures and costs are the measure.
    boolean higher = context.request.load() > 1;
    Set<Promise> owed = Promise.upTo(higher ? Promise.NO_NEW_FAILURE : Promise.HOLDS_THE_DATA);
    todaysBreach = Promise.firstBreach(owed, higher ? unchanged.predicted() : unchanged);
    ruledOut = context.mustMove() || todaysBreach.isPresent();
    mustChange = ruledOut || !unchanged.line().changes().isEmpty();
    List<Optional<Collector>> collectors = collectors();
    for (Optional<Collector> collector : collectors) {
      String name = collector.map(Collector::label).orElse("flags");
      progress.report("Searching " + name, 0.3 + 0.5 * results.size() / collectors.size());
      Result result = bestOf(new Search(context, collector, true));
      results.add(result);
      if (result.breach.isEmpty()) {
        best.add(best.isEmpty() || beats(result.line, best.get(0)) ? 0 : best.size(), result.line);
      }
    }
    progress.report("Weighing heap against pauses", 0.8);
    more = withMoreMemory();
  }

  /** In the order in which they challenge the leader: the nearest to the JVM's default first. */
  private List<Optional<Collector>> collectors() {
    var rivals = new ArrayList<Collector>();
    context.today.collector().filter(any -> !context.mustMove()).ifPresent(rivals::add);
    int jdk = context.machine.jdk();
    boolean open = context.request.collector().isEmpty() && context.isSearchable();
    if (open && JdkTrait.METASPACE.in(jdk)) {
      rivals.add(Collector.G1);
      rivals.addAll(context.machine.cpus() > 1 ? List.of(Collector.PARALLEL) : List.of());
      rivals.addAll(context.machine.cpus() <= 2 ? List.of(Collector.SERIAL) : List.of());
      if (JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND.in(jdk)) {
        rivals.addAll(List.of(Collector.ZGC, Collector.SHENANDOAH));
      }
    } else if (open && context.compacts()) {
      // Before JDK 8, G1 came to full collections in most servers.
      rivals.add(Collector.CMS);
    }
    Stream<Optional<Collector>> others =
        rivals.stream().map(Optional::of).filter(it -> context.bounds(it).allowedBytes() > 0);
    return Stream.concat(Stream.of(context.plannedCollector), others).distinct().toList();
  }

  /** The first of its lines that keeps every promise, or else why its best does not. */
  private Result bestOf(Search search) {
    var refused = new ArrayList<Result>();
    for (Supplier<Candidate> next : search.ranked(ruledOut)) {
      Candidate line = next.get();
      boolean needed = ruledOut || (mustChange && line.isPlain() && !line.isRival());
      Result result = judge(line, search, needed && best.isEmpty());
      if (result.breach.isEmpty()) {
        return result;
      }
      refused.add(result);
    }
    return refused.get(context.seeks(Goal.FOOTPRINT) ? refused.size() - 1 : 0);
  }

  /** A line must be safe on the excerpt and on the whole log, and worth it unless it is needed. */
  private static Result judge(Candidate line, Search search, boolean needed) {
    Candidate judged = search.breach(line).isEmpty() ? line.predicted() : line;
    Set<Promise> worth = EnumSet.of(Promise.LEAVES_THE_HEALTHY_ALONE, Promise.SERVES_THE_GOAL);
    Set<Promise> owed = needed ? Set.of() : worth;
    return new Result(judged, search.breach(judged).or(() -> Promise.firstBreach(owed, judged)));
  }

  /** Both beat today's flags. For throughput, only G1 and CMS are owed a margin beyond that. */
  private boolean beats(Candidate rival, Candidate leader) {
    boolean unbounded = context.request.maxPause().isEmpty();
    if (rival.forecast().isEmpty() || (unbounded && context.seeks(Goal.FOOTPRINT))) {
      return false;
    }
    Figures bar = leader.figures();
    // Sizes only put the full collections of Serial and Parallel off.
    boolean postpones =
        context.seeks(Goal.LATENCY)
            && leader.compacts()
            && !rival.compacts()
            && (leader.grows() || !leader.draft().turns().isEmpty() || bar.forcedFulls() > 0);
    boolean free =
        unbounded && context.seeks(Goal.THROUGHPUT) && (context.compacts() || context.inCycles());
    boolean cheaper = Worth.cost(rival.figures(), context) < Worth.cost(bar, context);
    double doubt =
        unbounded && rival.heapBytes() <= leader.heapBytes() ? Worth.waitDoubt(leader) : 0;
    return postpones
        || (free && cheaper && !rival.inCycles())
        || Worth.justifies(rival, bar, (1 + doubt) * bar.asFelt().maxNanos());
  }

  private Optional<Candidate> withMoreMemory() {
    boolean stuck = best.isEmpty() && mustChange;
    long fromBytes = stuck ? results.get(0).line.heapBytes() : heapBytes();
    boolean heldBack = stuck || context.wantedHeapBytes > Math.max(fromBytes, context.heapBytes);
    boolean needed = stuck || (heldBack && context.need.isShort());
    if (context.seeks(Goal.FOOTPRINT) ? !needed : !heldBack && !context.hasModel()) {
      return Optional.empty();
    }
    var search = new Search(context, collector(), false);
    long offeredBytes = stuck ? 0 : Math.max(2 * fromBytes, context.wantedHeapBytes);
    Candidate larger = search.climb(Math.max(fromBytes, search.bounds.startBytes()), offeredBytes);
    // Memory that was on offer has been searched already.
    boolean offered =
        context.request.offersMemory() && Promise.FITS_THE_LIMITS.check(larger).isEmpty();
    if (larger.heapBytes() <= fromBytes || (offered && !stuck)) {
      return Optional.empty();
    }
    Result roomy = judge(larger, search, stuck);
    Optional<Figures> from =
        roomy.line.forecast().map(own -> best.isEmpty() ? own.today() : best.get(0).figures());
    boolean clearlyMore = stuck || from.isEmpty() || Worth.GOAL.favours(roomy.line, from.get());
    return Optional.of(roomy.line).filter(any -> roomy.breach.isEmpty() && clearlyMore);
  }

  Tuning.Outcome outcome() {
    boolean missed =
        best.isEmpty()
            ? mustChange || context.crowded || (more.isPresent() && context.need.isShort())
            : context.seeks(Goal.FOOTPRINT) && !best.get(0).shrinks();
    if (!context.hasModel()) {
      return Tuning.Outcome.NOT_SIMULATED;
    } else if (missed || reached().asFelt().maxNanos() > context.request.pauseLimitNanos()) {
      return Tuning.Outcome.OUT_OF_REACH;
    }
    return best.isEmpty() ? Tuning.Outcome.KEEP_FLAGS : Tuning.Outcome.CHANGE_FLAGS;
  }

  /** Each collector's best line, where there were several to choose from. */
  List<Recommendation> options() {
    return results.stream()
        .filter(any -> results.size() > 1)
        .map(result -> Recommendation.of(result.line.predicted(), result.breach))
        .filter(option -> option.prediction().value().isPresent())
        .toList();
  }

  /** Why there is no line or, under the goal of footprint, no smaller heap. */
  Optional<Breach> objection() {
    Optional<Breach> refused = results.get(0).breach;
    if (context.seeks(Goal.FOOTPRINT) && heapBytes() > 0 && !(best.isEmpty() && mustChange)) {
      var search = new Search(context, collector(), true);
      long smallerBytes = HeapSizes.roundDown(heapBytes() / HeapBounds.STEP);
      return search.breach(search.bestIn(smallerBytes)).or(() -> refused);
    }
    boolean unjudged = !context.steady && refused.filter(Breach::isNeedless).isPresent();
    Optional<Breach> reason = Breach.Kind.NO_STEADY_STATE.when(unjudged).or(() -> refused);
    return reason.filter(any -> best.isEmpty());
  }

  /** The line of the answer. Without one, what follows is today's. */
  Optional<Candidate> chosen() {
    return best.stream().findFirst();
  }

  Figures reached() {
    Optional<Prediction> whole = chosen().flatMap(Candidate::prediction);
    return whole.map(Prediction::figures).orElseGet(context::baseline);
  }

  Optional<Collector> collector() {
    return best.isEmpty() ? context.plannedCollector : best.get(0).draft().collector();
  }

  long heapBytes() {
    return best.isEmpty() ? context.heapBytes : best.get(0).heapBytes();
  }
}
