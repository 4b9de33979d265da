package gclab.simulator.tune;

import gclab.analysis.advice.Objective;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Searches each collector that the question allows, and chooses among their best lines. */
final class Selection {
  /** The order in which rivals challenge the leader: the nearest to the JVM's default first. */
  private static final List<Collector> RIVALS =
      List.of(
          Collector.G1, Collector.PARALLEL, Collector.SERIAL, Collector.ZGC, Collector.SHENANDOAH);

  /**
   * Concurrent compaction has made programs half again as slow, and whoever runs it for latency has
   * chosen it.
   */
  private static final double STEPS_TO_CYCLES = Constants.of("tune.stepsToCycles");

  /**
   * A collector's best line.
   *
   * @param breach why it is not recommended
   */
  record Result(Candidate line, Optional<Breach> breach) {}

  private final TuningContext context;
  private final List<Evaluator> evaluators;

  /** Why today's flags cannot stay as they are, if they are not safe. */
  final Optional<Breach> todaysBreach;

  /** Whether even a line without gain is needed. */
  final boolean mustChange;

  /** One for each collector, the planned one first. */
  final List<Result> results = new ArrayList<>();

  Selection(TuningContext context, List<Evaluator> evaluators) {
    this.context = context;
    this.evaluators = evaluators;
    var unchanged = new Draft(context.today.collector(), context.heapBytes, List.of(), List.of());
    Search search = search(context.today.collector());
    todaysBreach =
        context.mustMove()
            ? Optional.empty()
            : search
                .breach(search.candidate(unchanged))
                .filter(
                    breach ->
                        context.request.load() > 1
                            || !(breach instanceof Breach.NewFailure
                                || breach instanceof Breach.LongerWaits
                                || breach instanceof Breach.Slower
                                || breach instanceof Breach.TooFewCpus));
    mustChange =
        context.mustMove()
            || todaysBreach.isPresent()
            || !unchanged.carried(context).changes().isEmpty()
            || !context.current.carryOthersTo(context.machine.jdk()).isEmpty();
  }

  Search search(Optional<Collector> collector) {
    return new Search(context, evaluators, Promise.SAFETY, collector);
  }

  /** The lines that keep every promise, best first. */
  List<Candidate> best(Progress progress) {
    List<Optional<Collector>> collectors = collectors();
    var kept = new ArrayList<Candidate>();
    for (Optional<Collector> collector : collectors) {
      progress.report(
          "Searching " + collector.map(Collector::label).orElse("flags"),
          0.3 + 0.5 * results.size() / collectors.size());
      Result result =
          results.isEmpty() || (kept.isEmpty() && collector.equals(context.today.collector()))
              ? planned(search(collector))
              : rival(search(collector));
      results.add(result);
      if (result.breach().isEmpty()) {
        kept.add(
            kept.isEmpty() || beats(result.line(), kept.get(0)) ? 0 : kept.size(), result.line());
      }
    }
    return kept;
  }

  private List<Optional<Collector>> collectors() {
    Optional<Collector> planned = context.plannedCollector();
    if (context.request.collector().isPresent()) {
      return List.of(planned);
    }
    int jdk = context.machine.jdk();
    int cpus = context.machine.cpus();
    boolean open =
        !evaluators.isEmpty()
            && context.obstacle.isEmpty()
            && JdkTrait.METASPACE.in(jdk)
            && (context.request.goal() != Goal.FOOTPRINT || context.request.maxPause().isPresent());
    Stream<Collector> rivals =
        RIVALS.stream()
            .filter(rival -> open && !context.isRetired(rival))
            .filter(
                rival ->
                    switch (rival) {
                      case SERIAL -> cpus <= 2;
                      case PARALLEL -> cpus > 1;
                      case ZGC, SHENANDOAH -> JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND.in(jdk);
                      default -> true;
                    });
    Stream<Collector> own = context.today.collector().filter(any -> !context.mustMove()).stream();
    return Stream.concat(Stream.of(planned), Stream.concat(own, rivals).map(Optional::of))
        .distinct()
        .toList();
  }

  /**
   * The first of its lines that keeps every promise on the whole log, or else why its best does
   * not.
   */
  private Result planned(Search search) {
    var refused = new ArrayList<Result>();
    for (Supplier<Candidate> next : search.ranked(context.wantedHeapBytes)) {
      Candidate line = next.get();
      if (refused.stream().noneMatch(known -> known.line().draft().equals(line.draft()))) {
        Result result = judge(line, search, mustChange);
        if (result.breach().isEmpty()) {
          return result;
        }
        refused.add(result);
      }
    }
    return refused.get(0);
  }

  /**
   * A rival has to be worth having by itself, unless the planned collector has no line that will
   * do.
   */
  private Result rival(Search search) {
    Candidate line =
        search
            .ranked(Math.min(context.wantedHeapBytes, results.get(0).line().heapBytes()))
            .get(0)
            .get();
    boolean needed = mustChange && results.stream().allMatch(result -> result.breach().isPresent());
    Result result = judge(line, search, needed);
    // Whoever has not asked for short pauses is moved to concurrent compaction only to save time.
    boolean unasked =
        line.uses(Collector::collectsInCycles)
            && context.request.goal() != Goal.LATENCY
            && context.request.maxPause().isEmpty()
            && !context.mustMove();
    return result.breach().isEmpty()
            && (unasked || !context.mustMove())
            && !needed
            && !beatsToday(result.line(), unasked)
        ? new Result(result.line(), Optional.of(Breach.Plain.NO_CLEAR_GAIN))
        : result;
  }

  private boolean beatsToday(Candidate line, boolean byTheGoalAlone) {
    Figures today = line.forecast().orElseThrow().today();
    return (!byTheGoalAlone && Worth.cures(today, line.figures(), context))
        || pays(today, context.heapBytes, line);
  }

  /** Only a line that passes on the excerpt is worth a prediction. */
  private Result judge(Candidate line, Search search, boolean needed) {
    Function<Candidate, Optional<Breach>> check =
        each -> search.breach(each).or(() -> needed ? Optional.empty() : needless(each));
    Optional<Breach> early = check.apply(line);
    if (early.isPresent()) {
      return new Result(line, early);
    }
    return line.predicted()
        .map(whole -> new Result(whole, check.apply(whole)))
        .orElse(
            new Result(
                line,
                Optional.of(
                    new Breach.NewFailure(Breach.Failure.MOSTLY_PAUSED, context.request.load()))));
  }

  private Optional<Breach> needless(Candidate line) {
    return Promise.LEAVES_THE_HEALTHY_ALONE
        .check(line, context)
        .or(() -> Promise.SERVES_THE_GOAL.check(line, context))
        .or(
            () ->
                Drafting.of(line, context).changes().isEmpty()
                    ? Optional.of(Breach.Plain.NO_CLEAR_GAIN)
                    : Optional.empty());
  }

  private boolean beats(Candidate rival, Candidate leader) {
    if (rival.forecast().isEmpty() || Worth.cures(rival.figures(), leader.figures(), context)) {
      return false;
    }
    return Worth.cures(leader.figures(), rival.figures(), context)
        || (context.request.goal() == Goal.FOOTPRINT
            ? Objective.MEMORY.matters(
                (double) leader.processBytes(), (double) rival.processBytes(), 1)
            : pays(leader.figures(), leader.heapBytes(), rival));
  }

  private boolean pays(Figures from, long fromBytes, Candidate rival) {
    boolean inCycles = rival.uses(Collector::collectsInCycles);
    boolean wantsCycles =
        context.request.goal() == Goal.LATENCY
            && context.today.collector().filter(Collector::collectsInCycles).isPresent();
    double steps = inCycles == wantsCycles ? 1 : STEPS_TO_CYCLES;
    double doublings = Math.max(0, Math.log((double) rival.heapBytes() / fromBytes) / Math.log(2));
    return Worth.pays(
        Worth.withinAHeap(context), from, rival.figures(), rival.doubts(), steps + doublings);
  }

  /**
   * What a heap beyond the question's limits would do, where that is clearly more than {@code
   * first} or today's flags.
   */
  Optional<Candidate> withMoreMemory(Optional<Candidate> first) {
    boolean stuck = first.isEmpty() && mustChange;
    long fromBytes =
        first
            .map(Candidate::heapBytes)
            .orElse(stuck ? results.get(0).line().heapBytes() : context.heapBytes);
    boolean heldBack = stuck || context.wantedHeapBytes > Math.max(fromBytes, context.heapBytes);
    if (!heldBack && (context.request.goal() == Goal.FOOTPRINT || evaluators.isEmpty())) {
      return Optional.empty();
    }
    Set<Promise> promises = EnumSet.copyOf(Promise.SAFETY);
    promises.remove(Promise.FITS_THE_LIMITS);
    var search =
        new Search(
            context,
            evaluators,
            promises,
            first.map(line -> line.draft().collector()).orElse(context.plannedCollector()));
    Candidate more =
        search.beyond(stuck ? Math.max(fromBytes, context.heapBytes) : fromBytes, stuck);
    if (more.heapBytes() <= fromBytes) {
      return Optional.empty();
    }
    Result result = judge(more, search, stuck);
    Candidate line = result.line();
    boolean clearlyMore =
        line.forecast()
            .map(
                own -> {
                  Figures from = first.map(Candidate::figures).orElse(own.today());
                  return stuck
                      || Worth.cures(from, own.line(), context)
                      || pays(from, fromBytes, line);
                })
            .orElse(true);
    return Optional.of(line).filter(any -> result.breach().isEmpty() && clearlyMore);
  }
}
