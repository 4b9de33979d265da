package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.advice.Objective;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Lines;
import gclab.analysis.flags.Problem;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.tune.Forecast.Failures;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What holds of every line that is recommended, however it was made. The gravest come first. */
enum Promise {
  STARTS((line, context) -> line.refusal().map(Breach.DoesNotStart::new)),
  FITS_THE_HOST(Promise::fitsTheHost),
  FITS_THE_LIMITS(Promise::fitsTheLimits),
  HOLDS_THE_DATA(Promise::holdsTheData),
  ONLY_KNOWN_FLAGS(Promise::onlyKnownFlags),
  ENOUGH_EVIDENCE(Promise::enoughEvidence),
  NO_NEW_FAILURE(Promise::noNewFailure),
  TOLERABLE_COST(Promise::tolerableCost),
  LEAVES_THE_HEALTHY_ALONE(Promise::leavesTheHealthyAlone),
  SERVES_THE_GOAL(Promise::servesTheGoal);

  /** Those that make a line safe. The others say whether it is worth having. */
  static final Set<Promise> SAFETY =
      Collections.unmodifiableSet(EnumSet.range(STARTS, TOLERABLE_COST));

  private static final double OLD_HEADROOM = Constants.of("tune.oldHeadroom");
  private static final double MOST_CPU_SHARE = Constants.of("tune.mostCpuShare");
  private static final double SMALL_LIVE_BYTES = Constants.of("tune.smallLiveMb") * Units.MB;
  private static final double QUIET_SHARE = Constants.of("tune.quietShare");
  private static final double SLOWER_FOR_MEMORY = Constants.of("tune.slowerForMemory");
  private static final double SLOWER_FOR_PAUSES = Constants.of("tune.slowerForPauses");

  @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
  private final BiFunction<Candidate, TuningContext, Optional<Breach>> check;

  Promise(BiFunction<Candidate, TuningContext, Optional<Breach>> check) {
    this.check = check;
  }

  /** Empty if the line keeps it. */
  Optional<Breach> check(Candidate line, TuningContext context) {
    return check.apply(line, context);
  }

  private static Optional<Breach> breach(boolean broken, Breach breach) {
    return broken ? Optional.of(breach) : Optional.empty();
  }

  /**
   * Why the release, in the update that the log names, would not start. It did with today's flags.
   */
  static Optional<Problem> refusal(FlagLine line, TuningContext context) {
    int jdk = context.machine.jdk();
    boolean same = jdk == context.current.jdk();
    String version = context.analysis.run().jvm().version().filter(any -> same).orElse("");
    return FlagCheck.problems(line.withUpdate(FlagTable.parseUpdate(version)), jdk).stream()
        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
        .filter(
            problem ->
                !(same
                    && problem.kind() != Problem.Kind.CONFLICTING
                    && context.today.words().contains(problem.flag())))
        .findFirst();
  }

  private static Optional<Breach> fitsTheHost(Candidate line, TuningContext context) {
    long hostBytes = context.hostBytes().orElse(Long.MAX_VALUE);
    return breach(
        line.processBytes() > hostBytes
            && line.processBytes() > context.processBytes(context.todayWithHeap())
            && !(context.mustMove() && line.heapBytes() <= context.heapBytes),
        new Breach.OverHost(line.processBytes(), hostBytes));
  }

  private static Optional<Breach> fitsTheLimits(Candidate line, TuningContext context) {
    TuneRequest request = context.request;
    long mostBytes =
        Math.min(
            request.maxHeapBytes().orElse(Long.MAX_VALUE),
            request.goal() == Goal.FOOTPRINT ? context.heapBytes : Long.MAX_VALUE);
    if (line.processBytes() > request.memoryLimitBytes().orElse(Long.MAX_VALUE)) {
      return Optional.of(new Breach.OverLimit(context.allowedHeapBytes(line.line()).orElseThrow()));
    }
    return breach(line.heapBytes() > mostBytes, new Breach.OverLimit(mostBytes));
  }

  private static Optional<Breach> holdsTheData(Candidate line, TuningContext context) {
    MemoryNeed need = context.neediest();
    long allowedBytes = context.allowedHeapBytes(line.line()).orElse(Long.MAX_VALUE);
    long leastBytes = context.leastHeapBytes(allowedBytes);
    var tooLittle = new Breach.TooLittleRoom(need.liveBytes(), need.seen(), leastBytes);
    // A heap that overflows its host has to shrink, even if it is full.
    if (line.heapBytes() < leastBytes
        && (line.heapBytes() != context.wantedHeapBytes
            || line.heapBytes() >= context.heapBytes
            || line.heapBytes() < OLD_HEADROOM * need.liveBytes())) {
      return Optional.of(
          need.isShort()
              ? Breach.Plain.ALREADY_SHORT
              : need.liveBytes() == 0 ? Breach.Plain.LIVE_SET_UNKNOWN : tooLittle);
    } else if (line.heapBytes() > 0 && (line.compacts() || line.uses(Collector.CMS::equals))) {
      double oldBytes = oldBytes(line.inForce(), context);
      // A bound holds garbage, which is room enough where a limit leaves no more.
      double neededBytes =
          need.liveBytes() * (need.seen() || allowedBytes >= context.heapBytes ? OLD_HEADROOM : 1);
      if (oldBytes < neededBytes
          && oldBytes < oldBytes(context.guessed.plus(context.todayWithHeap()), context)) {
        return Optional.of(
            new Breach.TooLittleRoom(
                need.liveBytes(), need.seen(), (long) (neededBytes + line.heapBytes() - oldBytes)));
      }
    }
    boolean strained =
        line.heapBytes() < context.heapBytes || context.request.load() > 1 || moves(line, context);
    return breach(
        strained && line.evaluators().stream().anyMatch(each -> each.mayRunOut(line.line())),
        Breach.Plain.MAY_RUN_OUT);
  }

  /** Without a fixed boundary, old data may fill the whole heap. */
  private static double oldBytes(FlagLine line, TuningContext context) {
    ResolvedJvm jvm = Ergonomics.apply(line, context.machine);
    boolean divided = jvm.collector() != Collector.G1 && !jvm.collector().collectsInCycles();
    return Units.MB * (jvm.heap().maxMb() - (divided ? jvm.young().maxMb() : 0));
  }

  private static Optional<Breach> onlyKnownFlags(Candidate line, TuningContext context) {
    FlagLine advised = context.changeFor(line.draft().remedies(), line.draft().collector()).added();
    Predicate<Flag> chosen =
        flag ->
            advised.has(flag.name())
                || line.draft().turns().stream().anyMatch(turn -> turn.choice().has(flag.name()));
    return breach(
        context.guessed.flags().stream()
            .anyMatch(flag -> Lines.holds(line.line(), flag) && !chosen.test(flag)),
        Breach.Plain.GUESSED_FLAG);
  }

  private static Optional<Breach> enoughEvidence(Candidate line, TuningContext context) {
    long forcedBytes =
        Math.min(
            context.wantedHeapBytes, context.allowedHeapBytes(line.line()).orElse(Long.MAX_VALUE));
    boolean shrinksByChoice =
        line.heapBytes() < Math.min(context.heapBytes, HeapSizes.roundDown((double) forcedBytes));
    boolean bounded =
        context.request.maxHeapBytes().isPresent()
            || context.request.memoryLimitBytes().isPresent()
            || context.need.isShort()
            || context.request.load() > 1;
    boolean movesByChoice =
        moves(line, context)
            && !line.draft().collector().equals(context.plannedCollector())
            && !context.need.isShort();
    return breach(
            (shrinksByChoice || movesByChoice) && !context.steady, Breach.Plain.NO_STEADY_STATE)
        .or(
            () ->
                breach(
                    shrinksByChoice && line.heapBytes() < context.oneStepBytes(),
                    new Breach.BeyondOneStep(context.oneStepBytes())))
        .or(
            () ->
                breach(
                    line.heapBytes() > context.heapBytes && !context.statesMaximum() && !bounded,
                    Breach.Plain.MAXIMUM_UNSTATED))
        .or(
            () ->
                breach(
                    line.forecast()
                        .filter(
                            own ->
                                !own.line().outOfMemory()
                                    && own.line().pauseCount()
                                        < Math.min(3, own.today().pauseCount() / 2))
                        .isPresent(),
                    Breach.Plain.TOO_FEW_COLLECTIONS));
  }

  private static Optional<Breach> noNewFailure(Candidate line, TuningContext context) {
    return Stream.concat(line.forecasts(), line.stressed())
        .flatMap(
            forecast ->
                newFailure(line, forecast, context)
                    .<Breach>map(failure -> new Breach.NewFailure(failure, forecast.load()))
                    .stream())
        .findFirst();
  }

  private static Optional<Breach.Failure> newFailure(
      Candidate line, Forecast forecast, TuningContext context) {
    Failures found = Failures.of(forecast.line());
    Failures allowed = forecast.allowed();
    boolean asAsked = forecast.load() == context.request.load();
    if (found.outOfMemory() && (asAsked || !allowed.outOfMemory())) {
      return Optional.of(Breach.Failure.OUT_OF_MEMORY);
    } else if (asAsked && forecast.load() > 1 && forecast.line().throughput().orElse(1) < 0.5) {
      return Optional.of(Breach.Failure.MOSTLY_PAUSED);
    } else if (allowed.outOfMemory() || line.compacts()) {
      // A run that died has no counts to go by, and full collections are these collectors' work.
      return Optional.empty();
    } else if (found.stalls() > allowed.stalls()) {
      return Optional.of(Breach.Failure.STALLS);
    } else if (found.fulls() > allowed.fulls()) {
      return Optional.of(Breach.Failure.FULL_COLLECTIONS);
    }
    // A pause that fails is the lesser evil where it takes the place of a full collection.
    return found.failedPauses() + found.fulls() > allowed.failedPauses() + allowed.fulls()
            || (found.failedPauses() > 0 && allowed.failedPauses() == 0 && !context.need.isShort())
        ? Optional.of(Breach.Failure.FAILED_PAUSES)
        : Optional.empty();
  }

  /**
   * What a goal may cost in the other figures. What the question itself forces is not held against
   * a line.
   */
  private static Optional<Breach> tolerableCost(Candidate line, TuningContext context) {
    boolean planned = line.draft().collector().equals(context.plannedCollector());
    long allowedBytes = context.allowedHeapBytes(line.line()).orElse(Long.MAX_VALUE);
    boolean squeezed =
        allowedBytes < context.heapBytes
            && line.heapBytes() >= HeapSizes.roundDown((double) allowedBytes);
    if (planned && (squeezed || (context.mustMove() && line.heapBytes() >= context.heapBytes))) {
      return Optional.empty();
    }
    // A full collection comes in the end, even if the log is too short to need one.
    boolean mayCompact =
        context.request.goal() == Goal.THROUGHPUT
            && context.neediest().liveBytes() <= SMALL_LIVE_BYTES;
    return breach(
            !planned
                && line.compacts()
                && !Candidate.compacts(context.today.collector())
                && !mayCompact,
            Breach.Plain.FULL_TO_COME)
        .or(
            () ->
                line.forecasts()
                    .filter(forecast -> !forecast.today().outOfMemory())
                    .flatMap(forecast -> excess(line, forecast, context).stream())
                    .findFirst());
  }

  private static Optional<Breach> excess(Candidate line, Forecast forecast, TuningContext context) {
    Goal goal = context.request.goal();
    long todayNanos = forecast.today().asFelt().maxNanos();
    double unfeltNanos =
        Worth.TOLERABLE_NANOS
            * switch (goal) {
              case THROUGHPUT -> 1;
              case FOOTPRINT -> 0.4;
              case LATENCY -> 0.04;
            };
    double mostNanos =
        context
            .request
            .maxPause()
            .map(limit -> (double) Math.max(limit.toNanos(), todayNanos))
            .orElse(Math.max(Effect.NOTABLE * Effect.NOTABLE * todayNanos, unfeltNanos));
    long longestNanos = forecast.line().asFelt().maxNanos();
    boolean clocked = forecast.line().elapsedSeconds().isPresent();
    double slower =
        Worth.measures(forecast.line(), 0).runNanos()
                / Worth.measures(forecast.today(), 0).runNanos()
            - 1;
    double mostSlower =
        !clocked
            ? 0.5
            : line.heapBytes() < context.heapBytes ? SLOWER_FOR_MEMORY : SLOWER_FOR_PAUSES;
    double cores = forecast.line().gcCores().orElse(0);
    int cpus = context.machine.cpus();
    return breach(longestNanos > mostNanos, new Breach.LongerWaits(longestNanos))
        .or(
            () ->
                breach(
                    line.uses(Collector::collectsInCycles)
                        && cores
                            > Math.max(MOST_CPU_SHARE * cpus, forecast.today().gcCores().orElse(0))
                        && !Worth.halvesFailures(forecast.today(), forecast.line(), context),
                    new Breach.TooFewCpus(cores, cpus)))
        .or(() -> breach(slower > mostSlower, new Breach.Slower(slower)));
  }

  private static Optional<Breach> leavesTheHealthyAlone(Candidate line, TuningContext context) {
    Figures today =
        line.forecast().filter(own -> own.load() != 1).map(Forecast::today).orElse(context.logged);
    boolean quiet =
        1 - today.throughput().orElse(0) < QUIET_SHARE
            && context.analysis.diagnosis().all().stream()
                .noneMatch(finding -> finding.severity().isAlarm());
    boolean asksForMore =
        context.request.goal() != Goal.THROUGHPUT
            || context
                .request
                .maxPause()
                .filter(limit -> today.maxNanos() > limit.toNanos())
                .isPresent();
    return breach(quiet && !asksForMore, Breach.Plain.HEALTHY);
  }

  /**
   * A warning's own remedy needs no predicted gain, since the model may not know the trouble. It
   * must do no harm.
   */
  private static Optional<Breach> servesTheGoal(Candidate line, TuningContext context) {
    Draft draft = line.draft();
    boolean shrinks =
        context.request.goal() == Goal.FOOTPRINT && line.heapBytes() < context.heapBytes;
    if (shrinks) {
      return breach(
          !Objective.MEMORY.matters(
              (double) context.processBytes(context.todayWithHeap()),
              (double) line.processBytes(),
              1),
          Breach.Plain.NO_CLEAR_GAIN);
    }
    boolean remedy =
        draft.turns().isEmpty()
            && draft.collector().equals(context.plannedCollector())
            && !draft.remedies().isEmpty()
            && context.warnings().containsAll(draft.remedies())
            && line.heapBytes() <= Math.max(context.heapBytes, context.wantedHeapBytes);
    Forecast own = line.forecast().orElse(null);
    if (own == null) {
      return breach(!remedy, Breach.Plain.NO_CLEAR_GAIN);
    }
    Objective objective = Worth.withinAHeap(context);
    // Less time between pauses is the usual program's gain, so it must be large to pay for more
    // time in them.
    boolean pausesLonger =
        objective == Objective.RUN_TIME && Worth.pausesLonger(own.today(), own.line());
    boolean gains =
        Worth.pays(objective, own.today(), own.line(), line.doubts(), pausesLonger ? 6 : 1);
    boolean onlySizes =
        !context.missesTheTrouble
            && draft.remedies().stream()
                .allMatch(cause -> cause.remedy().kind() == Remedy.Kind.TUNING);
    boolean hurts =
        pausesLonger
            || (onlySizes
                && objective == Objective.RUN_TIME
                && line.prediction().isPresent()
                && own.line().totalNanos() > own.today().totalNanos())
            || (!context.missesTheTrouble
                && line.prediction().isPresent()
                && Worth.pays(objective, own.line(), own.today(), line.doubts(), 1));
    return breach(
        !Worth.cures(own.today(), own.line(), context) && !gains && (!remedy || hurts),
        Breach.Plain.NO_CLEAR_GAIN);
  }

  private static boolean moves(Candidate line, TuningContext context) {
    return !line.draft().collector().equals(context.today.collector());
  }
}
