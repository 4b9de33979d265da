package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.compare.Objective;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.tune.Breach.Kind;
import gclab.simulator.tune.Evaluator.Forecast;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What holds of every line that is recommended, however it was made. The gravest come first. */
enum Promise {
  STARTS,
  FITS_THE_HOST,
  FITS_THE_LIMITS,
  HOLDS_THE_DATA,
  ENOUGH_EVIDENCE,
  NO_NEW_FAILURE,
  TOLERABLE_COST,
  LEAVES_THE_HEALTHY_ALONE,
  SERVES_THE_GOAL;

  private static final double MOST_CPU_SHARE = Constants.of("tune.mostCpuShare");
  private static final double SMALL_LIVE_BYTES = Constants.of("tune.smallLiveMb") * Units.MB;

  static Set<Promise> upTo(Promise last) {
    return EnumSet.range(STARTS, last);
  }

  static Optional<Breach> firstBreach(Set<Promise> promises, Candidate line) {
    return first(promises.stream(), promise -> promise.check(line));
  }

  /** Empty if the line keeps it. */
  Optional<Breach> check(Candidate line) {
    TuningContext context = line.context();
    return switch (this) {
      case STARTS -> Kind.DOES_NOT_START.when(!line.line().starts());
      case FITS_THE_HOST -> fitsTheHost(line, context);
      case FITS_THE_LIMITS -> fitsTheLimits(line, context);
      case HOLDS_THE_DATA -> holdsTheData(line, context);
      // A line that will be run brings its own evidence.
      case ENOUGH_EVIDENCE ->
          context.request.trial() ? Optional.empty() : enoughEvidence(line, context);
      case NO_NEW_FAILURE -> {
        Stream<Forecast> stressed = line.models().map(model -> model.stressed(line.inForce()));
        yield first(Stream.concat(line.forecasts(), stressed), run -> newFailure(line, run));
      }
      case TOLERABLE_COST -> tolerableCost(line, context);
      case LEAVES_THE_HEALTHY_ALONE -> Kind.HEALTHY.when(isContent(line, context));
      case SERVES_THE_GOAL ->
          Kind.NO_CLEAR_GAIN.when(line.line().changes().isEmpty() || !servesTheGoal(line, context));
    };
  }

  private static <T> Optional<Breach> first(Stream<T> all, Function<T, Optional<Breach>> check) {
    return all.map(check).flatMap(Optional::stream).findFirst();
  }

  private static Optional<Breach> fitsTheHost(Candidate line, TuningContext context) {
    long mostBytes = Math.max(context.hostBytes().orElse(Long.MAX_VALUE), context.processBytes());
    boolean forced = context.mustMove() && !line.grows();
    long neededBytes = line.processBytes();
    return Kind.OVER_HOST.when(neededBytes > mostBytes && !forced, (double) neededBytes);
  }

  private static Optional<Breach> fitsTheLimits(Candidate line, TuningContext context) {
    long limitBytes = context.request.memoryLimitBytes().orElse(Long.MAX_VALUE);
    long allowedBytes = line.bounds().allowedBytes();
    if (line.heapBytes() > allowedBytes || line.processBytes() > limitBytes) {
      return Kind.OVER_LIMIT.when(true, (double) allowedBytes);
    }
    return Kind.MAXIMUM_UNSTATED.when(line.grows() && !context.mayGrow());
  }

  private static Optional<Breach> holdsTheData(Candidate line, TuningContext context) {
    MemoryNeed need = context.neediest;
    long heapBytes = line.heapBytes();
    long leastBytes = line.bounds().leastBytes(line.bounds().allowedBytes());
    if (heapBytes < leastBytes) {
      Kind cramped = need.liveBytes() == 0 ? Kind.LIVE_SET_UNKNOWN : Kind.TOO_LITTLE_ROOM;
      Kind kind = need.isShort() && line.shrinks() ? Kind.ALREADY_SHORT : cramped;
      return kind.when(true, (double) leastBytes);
    }
    // A bound holds garbage, which is room enough where a limit leaves no more.
    boolean bare = !need.seen() && line.isSqueezed();
    long oldBytes = bare ? need.liveBytes() : need.oldGenerationBytes(line.shrinks());
    long youngBytes = fixedYoungBytes(line.inForce(), context);
    long todaysOldBytes = context.heapBytes - fixedYoungBytes(context.inForce(), context);
    if (youngBytes > 0 && heapBytes - youngBytes < Math.min(oldBytes, todaysOldBytes)) {
      return Kind.OLD_TOO_SMALL.when(true);
    }
    boolean strained = line.shrinks() || context.request.load() > 1 || line.moves();
    return Kind.MAY_RUN_OUT.when(
        strained && line.models().anyMatch(model -> model.mayRunOut(line.inForce())));
  }

  /** The part of the heap that old data cannot use; zero without a fixed boundary. */
  private static long fixedYoungBytes(FlagLine line, TuningContext context) {
    Collector collector = line.collector().orElse(Collector.G1);
    boolean divided =
        collector != Collector.G1 && !collector.collectsInCycles() && line.has("MaxHeapSize");
    return divided ? (long) (Units.MB * context.resolve(line).young().maxMb()) : 0;
  }

  private static Optional<Breach> enoughEvidence(Candidate line, TuningContext context) {
    long calledBytes = HeapSizes.roundDown((double) context.wantedHeapBytes);
    boolean shrinks =
        line.heapBytes() < Math.min(context.heapBytes, calledBytes) && !line.isSqueezed();
    long stepBytes = line.bounds().oneStepBytes();
    boolean tooFar = shrinks && line.heapBytes() < stepBytes;
    return Kind.NO_STEADY_STATE
        .when((shrinks || (line.isRival() && !context.need.isShort())) && !context.steady)
        .or(() -> Kind.BEYOND_ONE_STEP.when(tooFar, (double) stepBytes));
  }

  private static Optional<Breach> newFailure(Candidate line, Forecast run) {
    TuningContext context = line.context();
    double load = run.load();
    boolean asAsked = load == context.request.load();
    boolean died = run.usual().stream().anyMatch(Figures::outOfMemory);
    if (run.line().outOfMemory() && (asAsked || !died)) {
      return Kind.OUT_OF_MEMORY.when(true, load);
    } else if (asAsked && load > 1 && Worth.isMostlyPaused(run.line())) {
      return Kind.MOSTLY_PAUSED.when(true, load);
    } else if (died || line.compacts()) {
      // A run that died has no counts to go by, and full collections are these collectors' work.
      return Optional.empty();
    }
    int fulls = run.excess(each -> each.collections().full());
    int stalls = run.excess(each -> each.concurrent().stalls());
    // A pause that fails is the lesser evil where it replaces a stall or a full collection.
    int spared = line.shrinks() && !line.isSqueezed() ? 0 : -fulls - stalls;
    return Kind.STALLS
        .when(stalls > 0, load)
        .or(() -> Kind.FULL_COLLECTIONS.when(fulls > 0, load))
        .or(() -> Kind.FAILED_PAUSES.when(run.excess(Figures::failedPauses) > spared, load));
  }

  /** What the question or a full heap forces is not held against a line. */
  private static Optional<Breach> tolerableCost(Candidate line, TuningContext context) {
    // A full collection comes in the end. A small job bears it, unless it was chosen not to pause.
    boolean job = context.seeks(Goal.THROUGHPUT) && context.analysis.run().hasExit();
    boolean slight = context.request.trial() || context.neediest.liveBytes() <= SMALL_LIVE_BYTES;
    boolean small = job && slight && !context.inCycles();
    boolean rescues = context.crowded && line.grows();
    boolean forced = rescues || line.isSqueezed() || (context.mustMove() && !line.shrinks());
    if (line.isPlanned() ? forced : line.compacts() && !context.compacts() && !small) {
      return Kind.FULL_TO_COME.when(!line.isPlanned());
    }
    Stream<Forecast> comparable =
        line.forecasts()
            .filter(it -> !it.today().outOfMemory() && !Worth.isMostlyPaused(it.today()));
    return first(comparable, each -> excess(line, each.today(), each.line(), context));
  }

  private static Optional<Breach> excess(
      Candidate line, Figures today, Figures after, TuningContext context) {
    Goal goal = context.request.goal();
    // An excerpt may lack the failures or full collections that made the log's longest pauses.
    Figures usual = context.need.isShort() || line.moves() ? context.logged : today;
    long todayNanos = Math.max(usual.asFelt().maxNanos(), today.asFelt().maxNanos());
    long afterNanos = after.asFelt().maxNanos();
    long mostNanos =
        context.request.maxPause().isPresent()
            ? Math.max(context.request.pauseLimitNanos(), todayNanos)
            : Math.max(todayNanos + todayNanos / 5, goal.unfeltNanos);
    // Long pauses may be no longer than today's, and yet so many that far more requests meet one.
    double delayNanos = Effect.Figure.DELAY.of(after);
    double usualNanos = Math.max(Effect.Figure.DELAY.of(usual), Effect.Figure.DELAY.of(today));
    boolean oftener =
        goal != Goal.LATENCY
            && !line.moves()
            && delayNanos > Math.max(1.2 * usualNanos, (double) goal.unfeltNanos);
    int cpus = context.machine.cpus();
    double cores = after.gcCores().orElse(0);
    // On one CPU, a cycle holds requests up as a pause would, which no figure shows.
    double mostCores =
        cpus == 1 && line.moves() ? 0 : MOST_CPU_SHARE * cpus + today.gcCores().orElse(0);
    boolean competes =
        line.inCycles() && cores > mostCores && !Worth.FEWER_FAILURES.isShown(today, after, line);
    double factor = after.runNanos() / today.runNanos();
    // Without a clock the pauses stand for the run, and are taken to be a tenth of it.
    double slower = after.elapsedSeconds().isPresent() ? factor : 1 + (factor - 1) / 10;
    // It is worth more of the run time that pauses which people notice shrink to a quarter.
    boolean dear =
        goal == Goal.LATENCY && today.maxNanos() > Math.max(Worth.NOTICED_NANOS, 4.0 * afterNanos);
    return Kind.LONGER_WAITS
        .when(afterNanos > mostNanos, (double) afterNanos)
        .or(() -> Kind.MORE_LONG_WAITS.when(oftener, delayNanos))
        .or(() -> Kind.TOO_FEW_CPUS.when(competes, cores / cpus))
        .or(() -> Kind.SLOWER.when(slower > Math.pow(goal.mostRunTime, dear ? 2 : 1), factor));
  }

  /** Whether the JVM has no warning, and its collector takes too little to matter. */
  private static boolean isContent(Candidate line, TuningContext context) {
    Figures today =
        line.forecast().filter(own -> own.load() != 1).map(Forecast::today).orElse(context.logged);
    return context.seeks(Goal.THROUGHPUT)
        && !Objective.RUN_TIME.matters(1, today.throughput().orElse(0))
        && !context.warnsOf(any -> true)
        && context.analysis.diagnosis().find(FindingId.HIGH_GC_OVERHEAD).isEmpty()
        && today.maxNanos() <= context.request.pauseLimitNanos();
  }

  private static boolean resizes(Finding it) {
    return it.remedy().kind() == Remedy.Kind.TUNING && it.id() != FindingId.TOO_FEW_GC_THREADS;
  }

  private static boolean servesTheGoal(Candidate line, TuningContext context) {
    if (context.seeks(Goal.FOOTPRINT) && line.shrinks()) {
      // Another collector is no saving in a heap that today's has not even committed.
      boolean real = !line.isRival() || line.heapBytes() < context.need.committedBytes();
      double todayBytes = (double) context.processBytes();
      return real && Objective.MEMORY.matters(todayBytes, (double) line.processBytes());
    }
    // A warning's own remedy needs no predicted gain, since the model may not know the trouble.
    List<Finding> remedies = line.draft().remedies();
    boolean remedy = line.isPlain() && line.isPlanned() && !remedies.isEmpty();
    if (line.forecast().isEmpty()) {
      return remedy;
    }
    Figures today = line.forecast().get().today();
    Figures after = line.figures();
    boolean sizes = remedies.stream().allMatch(Promise::resizes);
    // Only a cure makes up for a loss at the goal, or for new sizes that save no memory.
    boolean pausesLonger = !line.inCycles() && after.totalNanos() > 1.05 * today.totalNanos();
    boolean loses = line.moves() ? after.runNanos() > today.runNanos() : pausesLonger;
    boolean useless = context.seeks(Goal.FOOTPRINT) && sizes && !line.grows();
    boolean unbounded = context.request.maxPause().isEmpty();
    if (useless || (loses && !context.seeks(Goal.LATENCY))) {
      return !(line.isRival() && unbounded) && Worth.CURE.favours(line, today);
    }
    // A delay that only the replay has is the model's error, and no gain.
    boolean comparable =
        context.seeks(Goal.LATENCY)
            && context.request.load() == 1
            && context.request.cpus().isEmpty();
    Figures real = comparable ? context.logged : today;
    double longestNanos = (double) real.asFelt().maxNanos();
    boolean gains = Stream.of(real, today).allMatch(it -> Worth.justifies(line, it, longestNanos));
    boolean shown =
        Worth.cost(after, context) < Worth.cost(today, context)
            && Effect.of(line).stream().anyMatch(Effect::isBetter);
    boolean idle =
        context.delaysOnlyAtStart(today)
            || !(shown || Objective.RUN_TIME.matters(today.runNanos(), after.runNanos()));
    boolean hurts = Worth.GOAL.isShown(after, today, line) || (sizes && idle && !line.moves());
    return gains || (remedy && (context.missesTheTrouble || context.crowded || !hurts));
  }
}
