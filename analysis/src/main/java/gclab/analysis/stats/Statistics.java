package gclab.analysis.stats;

import gclab.analysis.stats.internal.Allocation;
import gclab.analysis.stats.internal.Floors;
import gclab.analysis.stats.internal.GcCores;
import gclab.analysis.stats.internal.Promotion;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.CpuTime;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Pause;
import gclab.parser.event.Phase;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Stall;
import gclab.parser.event.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/**
 * Every figure of a run. What the log does not tell is empty. Lists of groups and tallies have the
 * costliest first. Each part can also be had alone, from its own type.
 *
 * @param pauses empty when there are none; see also {@code Jvm.Feature.PAUSES_NOT_LOGGED}
 * @param floors the live set's, and also those too loose to give one; they still show a trend
 * @param cycles the lengths of completed concurrent cycles, by scope
 * @param stalls by type; they overlap, and are not pauses
 * @param cpu summed over the pauses that logged it
 */
public record Statistics(
    Optional<Distribution> pauses,
    List<HistogramBin> histogram,
    List<Group> byKind,
    List<Group> byCause,
    List<Tally> byPhase,
    CollectionCounts collections,
    Optional<Throughput> throughput,
    Optional<Flow> allocation,
    Optional<Flow> promotion,
    Map<Space, SpaceUse> spaces,
    Optional<LiveSet> liveSet,
    List<LiveSet.Floor> floors,
    Optional<Ages> ages,
    List<Group> cycles,
    List<Tally> concurrentPhases,
    Optional<SafepointTimes> safepoints,
    List<Group> stalls,
    Optional<CpuTime> cpu,
    Optional<Delay> delay,
    ConcurrentWork concurrent,
    OptionalDouble gcCores) {
  /** The group of pauses for which the JVM gave no cause. */
  public static final String NO_CAUSE = "(not stated)";

  public static Statistics of(Run run) {
    List<Pause> pauses = run.pauses();
    // Each part is a pass over all pauses, and on a large log they add up to a third of the time.
    var allocation = ForkJoinTask.adapt(() -> Allocation.of(run)).fork();
    var promotion = ForkJoinTask.adapt(() -> Promotion.of(run)).fork();
    var spaces = ForkJoinTask.adapt(() -> SpaceUse.of(run)).fork();
    var ages = ForkJoinTask.adapt(() -> Ages.of(pauses)).fork();
    var gcCores = ForkJoinTask.adapt(() -> GcCores.of(run)).fork();
    // These need arrays as long as the log, so they run in sequence to bound memory.
    Optional<Throughput> throughput = Throughput.of(run);

    Optional<Delay> delay = Delay.of(run);
    List<Group> byKind = Group.of(pauses, run.timeline(), Pause::name);
    List<Group> byCause = Group.of(pauses, run.timeline(), Statistics::causeName);
    long[] sorted = Distribution.sortedDurations(pauses);
    long outsideNanos = Group.outsideNanos(pauses, run.timeline());
    List<LiveSet.Floor> floors = Floors.of(run);
    Stream<Phase> phases = pauses.stream().flatMap(pause -> pause.phases().stream());
    List<Cycle> completed =
        run.cycles().stream().filter(cycle -> cycle.outcome() == Cycle.Outcome.COMPLETED).toList();
    return new Statistics(
        Distribution.ofSorted(sorted).map(all -> all.less(outsideNanos)),
        HistogramBin.ofSorted(sorted),
        byKind,
        byCause,
        Tally.of(phases, Phase::name, Phase::durationNanos),
        CollectionCounts.of(run),
        throughput,
        allocation.join(),
        promotion.join(),
        spaces.join(),
        LiveSet.of(run, floors),
        floors,
        ages.join(),
        Group.of(completed, Timeline.NO_CLOCK, Statistics::scopeName),
        Tally.of(run.concurrentPhases().stream(), ConcurrentPhase::name, GcEvent::durationNanos),
        SafepointTimes.of(run.safepoints(), run.timeline()),
        Group.of(run.stalls(), run.timeline(), Statistics::stallName),
        cpu(pauses),
        delay,
        ConcurrentWork.of(run),
        gcCores.join());
  }

  public int pauseCount() {
    return pauses.map(Distribution::count).orElse(0);
  }

  public long pausedNanos() {
    return pauses.map(Distribution::totalNanos).orElse(0L);
  }

  public Optional<SpaceUse> space(Space space) {
    return Optional.ofNullable(spaces.get(space));
  }

  private static String causeName(Pause pause) {
    return pause.cause().text().isEmpty() ? NO_CAUSE : pause.cause().text();
  }

  private static String scopeName(Cycle cycle) {
    return switch (cycle.scope()) {
      case YOUNG -> "Young generation";
      case OLD -> "Old generation";
      case WHOLE_HEAP -> "Whole heap";
    };
  }

  private static String stallName(Stall stall) {
    return switch (stall.type()) {
      case ALLOCATION -> "Allocation stall";
      case RELOCATION -> "Relocation stall";
      case PACING -> "Pacing";
    };
  }

  private static Optional<CpuTime> cpu(List<Pause> pauses) {
    return pauses.stream()
        .map(pause -> pause.cpu().orElse(null))
        .filter(Objects::nonNull)
        .reduce(
            (sum, next) ->
                new CpuTime(
                    sum.userNanos() + next.userNanos(),
                    sum.sysNanos() + next.sysNanos(),
                    sum.realNanos() + next.realNanos()));
  }
}
