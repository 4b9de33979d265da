package gclab.simulator.observe;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.stats.Delay;
import gclab.analysis.stats.internal.Allocation;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Span;
import gclab.parser.event.internal.PauseDraft;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.cost.Workers;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Survivors;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads a log of concurrent cycles. Marking takes a snapshot, so each cycle's start ends an
 * interval, and what it does with the new survivors is a young collection drawn out in time. That
 * is what the interval's pause stands for. Under a generational collector it has the length that
 * one thread would take.
 */
public abstract class CycleLogExtractor extends ObservationExtractor {
  private static final double MOVE_MS_PER_MB = Constants.of("cycles.move");

  /** A cycle's work on its old or other data, in one thread's ms. */
  private record Phases(Map<Work, Double> byWork, int workers, long markedNanos) {
    double ms(Work work) {
      return byWork.getOrDefault(work, 0.0);
    }
  }

  private final CumulativeSum allocatedMb = new CumulativeSum();
  private final CumulativeSum coveredMs =
      CumulativeSum.ofTime(run.timeline().covered(), Units.MILLISECOND);
  private final CumulativeSum waitedMs =
      CumulativeSum.ofTime(Delay.waits(run).toList(), Units.MILLISECOND);
  private final CumulativeSum oldBusyMs =
      busyMs(run.concurrentPhases(), phase -> phase.scope() == Cycle.Scope.OLD);
  private final CumulativeSum youngBusyMs =
      busyMs(run.concurrentPhases(), phase -> phase.scope() != Cycle.Scope.OLD);
  private final boolean measuresAfterMarking;
  private final CumulativeSum positions = new CumulativeSum();
  private long firstNanos = -1;
  private long countedNanos;
  private double latestLiveMb;
  private double committedMb;

  /** {@code measuresAfterMarking} if a cycle's first size is logged then, and not as it begins. */
  protected CycleLogExtractor(Run run, ResolvedJvm jvm, boolean measuresAfterMarking) {
    super(run, jvm);
    this.measuresAfterMarking = measuresAfterMarking;
  }

  /** MARKING, RELOCATING, UPDATING, or UNLOADING for all else. */
  protected abstract Work work(ConcurrentPhase phase);

  /**
   * The live set at the start of each cycle in turn, if it shows that; {@code leftMb} is what it
   * left of the heap that it began with.
   */
  protected abstract OptionalDouble liveMb(Cycle cycle, double leftMb);

  /** Whether the log has what this needs. */
  public static boolean canRead(Run run) {
    return run.timeline().hasClock()
        && !run.concurrentPhases().isEmpty()
        && run.cycles().stream().anyMatch(cycle -> cycle.reclaimedBytes().isPresent());
  }

  @Override
  public final Optional<Observation> observe() {
    countAllocation();
    latestLiveMb = firstNanos == 0 ? 0 : Double.NaN;
    long fromNanos = firstNanos;
    for (GcEvent event : collections()) {
      if (firstNanos >= 0 && event.startNanos() > fromNanos) {
        double mb = allocatedMb.between(fromNanos, event.startNanos());
        LoadProfile.Step step = step(mb, fromNanos, event.startNanos());
        intervals.add(
            event instanceof Cycle cycle ? cycle(cycle, step) : stop((Pause) event, step));
        positions.add(fromNanos, event.startNanos(), 1);
        fromNanos = event.startNanos();
      }
    }
    return intervals.isEmpty() ? Optional.empty() : Optional.of(observation(fromNanos));
  }

  private Observation observation(long lastNanos) {
    Span extent = run.timeline().extent().orElseThrow();
    // What follows the last count goes on at the latest rate, and cannot have filled the heap.
    long sinceNanos = intervals.get(Math.max(0, intervals.size() - 3)).pause().startNanos();
    double rate =
        allocatedMb.between(sinceNanos, countedNanos)
            / Math.max(1, ranMs(sinceNanos, countedNanos));
    double uncountedMb =
        Math.min(
            rate * ranMs(countedNanos, extent.endNanos()), jvm.heap().maxMb() - latest().heapMb());
    var steps = new ArrayList<>(intervals.stream().map(Interval::step).toList());
    double tailMb = allocatedMb.between(lastNanos, countedNanos) + uncountedMb;
    steps.add(step(tailMb, lastNanos, extent.endNanos()));
    positions.add(lastNanos, extent.endNanos(), 1);

    for (Pause pause : run.pauses()) {
      double at = positions.until(pause.startNanos());

      if (pause.kind() == PauseKind.INITIAL_MARK || pause.kind() == PauseKind.REMARK) {
        Work work = pause.kind() == PauseKind.REMARK ? Work.REMARK : Work.INITIAL_MARK;
        time(work, at, new Phases(Map.of(work, PauseLogExtractor.ms(pause)), 1, 0), 0, 0);
      }
    }
    boolean fromStart = firstNanos == 0 && LoggedSizes.fromStart(run);
    List<Trigger> triggers =
        Requests.in(intervals, jvm, fromStart, run.hasExit(), (interval, mb) -> false);
    takeOutWaits(steps, triggers);
    double leadMs = ranMs(extent.startNanos(), firstNanos);
    var load = new LoadProfile(steps, triggers, fromStart, leadMs, Requests.metaspaceMb(intervals));
    return observation(new Observation.Ageing(0, Survivors.MAX_AGE, 0), load, firstNanos);
  }

  /** A major cycle logs what it frees only at its end, so nothing is counted while it runs. */
  private void countAllocation() {
    CumulativeSum majors = busyMs(run.cycles(), cycle -> cycle.scope() == Cycle.Scope.WHOLE_HEAP);
    var ends = new HashMap<Long, Cycle>();
    run.cycles().forEach(cycle -> ends.put(cycle.endNanos(), cycle));
    double[] pendingMb = {0};
    Allocation.forEachStep(
        run,
        (fromNanos, toNanos, bytes) -> {
          if (firstNanos < 0) {
            firstNanos = fromNanos;
          }
          countedNanos = pendingMb[0] > 0 ? countedNanos : fromNanos;
          pendingMb[0] += bytes / MB;
          Cycle cycle = ends.get(toNanos);
          if (cycle != null
              && cycle.scope() == Cycle.Scope.YOUNG
              && majors.between(toNanos, toNanos + Units.MILLISECOND) > 0.99
              && majors.between(toNanos - 3 * Units.MILLISECOND, toNanos) > 2.99) {
            return;
          }
          if (cycle != null && cycle.heap().isPresent() && cycle.startNanos() >= fromNanos) {
            long duringBytes = cycle.reclaimedBytes().orElse(0) - cycle.heap().get().freedBytes();
            double duringMb = clamp(duringBytes / MB, 0, pendingMb[0]);
            long measuredNanos = measuredNanos(cycle);
            allocatedMb.add(countedNanos, measuredNanos, pendingMb[0] - duringMb);
            countedNanos = measuredNanos;
            pendingMb[0] = duringMb;
          }
          allocatedMb.add(countedNanos, toNanos, pendingMb[0]);
          countedNanos = toNanos;
          pendingMb[0] = 0;
        });
  }

  private List<GcEvent> collections() {
    Stream<Cycle> cycles =
        run.cycles().stream()
            .filter(it -> it.outcome() == Cycle.Outcome.COMPLETED && it.scope() != Cycle.Scope.OLD)
            .filter(it -> it.heap().isPresent() && it.reclaimedBytes().isPresent());
    return Stream.<GcEvent>concat(
            cycles, run.pauses().stream().filter(pause -> pause.heap().isPresent()))
        .sorted(Comparator.comparingLong(GcEvent::startNanos))
        .toList();
  }

  /** A degenerated or full collection. */
  private Interval stop(Pause pause, LoadProfile.Step step) {
    double usedMb = LoggedSizes.afterMb(pause, Space.HEAP);
    if (pause.kind() == PauseKind.FULL) {
      floors.add(new Observation.Floor(intervals.size(), usedMb, true));
    }
    var found = new Interval.Found(0, 0, 0, 0, 0, usedMb, usedMb);
    return new Interval(pause, step, Interval.Evidence.NONE, found, 0, 0);
  }

  private Interval cycle(Cycle cycle, LoadProfile.Step step) {
    SpaceChange heap = cycle.heap().orElseThrow();
    double beforeMb =
        heap.beforeBytes() / MB - allocatedMb.between(cycle.startNanos(), measuredNanos(cycle));
    long capacityBytes = heap.capacityBytes().orElse((long) (jvm.heap().maxMb() * MB));
    committedMb = capacityBytes / MB;
    double reclaimedMb = cycle.reclaimedBytes().orElseThrow() / MB;
    // The allocation before the logged size is an estimate, and may explain at most half of it.
    double leastMb = Math.max(LEAST_MB, (heap.beforeBytes() / MB - reclaimedMb) / 2);
    double usedMb = Math.max(leastMb, beforeMb - reclaimedMb);

    OptionalDouble liveMb = liveMb(cycle, usedMb);
    double grownMb = Double.isNaN(latestLiveMb) ? 0 : liveMb.orElse(latestLiveMb) - latestLiveMb;
    latestLiveMb = liveMb.orElse(latestLiveMb);
    liveMb.ifPresent(
        mb ->
            floors.add(new Observation.Floor(intervals.size(), mb, cycle.liveBytes().isPresent())));
    Phases work = work(cycle, false);
    double at = intervals.size() + 1;
    double movedMb =
        cycle.survivorBytes().isPresent()
            ? cycle.survivorBytes().getAsLong() / MB
            : work.ms(Work.RELOCATING) / MOVE_MS_PER_MB;
    double stayedMb = 0;
    int threshold = 0;
    if (cycle.promotedBytes().isPresent()) {
      double promotedMb = cycle.promotedBytes().getAsLong() / MB;
      // A major cycle that first promotes everything finds nothing young after that.
      movedMb = Math.max(movedMb, promotedMb);
      stayedMb = movedMb - promotedMb;
      threshold = promotedMb > latest().survivorMb() / 3 ? 1 : Survivors.MAX_AGE;
    } else {
      // Regions that are full of new data stay where they are.
      movedMb = Math.min(step.allocatedMb(), Math.max(movedMb, grownMb));
    }
    boolean whole = cycle.scope() == Cycle.Scope.WHOLE_HEAP;
    double youngMs = 0;
    if (!jvm.generational()) {
      time(Work.MARKING, at, work, 0, movedMb);
      time(Work.UNLOADING, at, work, 0, beforeMb);
      time(Work.RELOCATING, at, work, 0, movedMb);
    } else if (!whole || cycle.promotedBytes().isPresent()) {
      youngMs = work.ms(Work.MARKING) + work.ms(Work.RELOCATING) + work.ms(Work.UNLOADING);
      if (whole) {
        Phases old = work(cycle, true);
        time(Work.MARKING, at, old, movedMb, 0);
        time(Work.UNLOADING, at, old, 0, beforeMb);
      }
    }
    double duringMb = allocatedMb.between(cycle.startNanos(), cycle.endNanos());
    time(Work.UPDATING, at, work, duringMb, 0);

    var draft =
        new PauseDraft()
            .startNanos(cycle.startNanos())
            .durationNanos(Math.round(youngMs * Units.MILLISECOND))
            .kind(PauseKind.YOUNG)
            .cause(cycle.cause())
            .workers(work.workers)
            .space(Space.HEAP, (long) (beforeMb * MB), (long) (usedMb * MB), capacityBytes);
    cycle.survivorBytes().ifPresent(bytes -> draft.space(Space.YOUNG, bytes, bytes));
    cycle.metaspaceBytes().ifPresent(bytes -> draft.space(Space.METASPACE, bytes, bytes));
    usedMb = Math.max(usedMb, liveMb.orElse(0));
    double roomMb = threshold > 0 ? jvm.heap().maxMb() : 0;
    var found =
        new Interval.Found(stayedMb, movedMb - stayedMb, roomMb, 0, 0, usedMb, usedMb - stayedMb);
    return new Interval(
        draft.build(), step, Interval.Evidence.SURVIVORS_AND_PROMOTION, found, 0, threshold);
  }

  /** A major cycle's young part ends where its old part begins; later young phases are minors'. */
  private Phases work(Cycle cycle, boolean old) {
    var ms = new EnumMap<Work, Double>(Work.class);
    long markedNanos = cycle.startNanos();
    int markers = 1;
    var span = new Span(cycle.startNanos() - Units.MILLISECOND, cycle.endNanos());
    for (ConcurrentPhase phase : Run.startingIn(run.concurrentPhases(), span)) {
      boolean isOld = phase.scope() == Cycle.Scope.OLD;
      if (isOld && !old && cycle.scope() == Cycle.Scope.WHOLE_HEAP) {
        break;
      } else if (isOld == old && phase.endNanos() <= cycle.endNanos() + 2 * Units.MILLISECOND) {
        int workers = phase.workers() > 0 ? phase.workers() : jvm.concurrentThreads();
        double wallMs = Units.millis((double) phase.durationNanos());
        double sharedMs =
            (old ? youngBusyMs : oldBusyMs).between(phase.startNanos(), phase.endNanos());
        ms.merge(
            work(phase),
            (wallMs - sharedMs) * Workers.speed(workers, 0, jvm)
                + sharedMs * Workers.speed(workers, 1, jvm),
            Double::sum);
        if (work(phase) == Work.MARKING) {
          markedNanos = phase.endNanos();
          markers = workers;
        }
      }
    }
    return new Phases(ms, markers, markedNanos);
  }

  private long measuredNanos(Cycle cycle) {
    return measuresAfterMarking ? work(cycle, false).markedNanos : cycle.startNanos();
  }

  private Interval.Found latest() {
    return intervals.isEmpty()
        ? new Interval.Found(0, 0, 0, 0, 0, 0, 0)
        : intervals.get(intervals.size() - 1).found();
  }

  private void time(Work work, double at, Phases of, double youngMb, double oldMb) {
    if (of.ms(work) > 0) {
      timings.add(
          new Observation.Timing(
              work, at, of.ms(work), Double.NaN, youngMb, oldMb, committedMb, of.workers));
    }
  }

  private double ranMs(long fromNanos, long toNanos) {
    return Math.max(
        0, coveredMs.between(fromNanos, toNanos) - waitedMs.between(fromNanos, toNanos));
  }

  private static <E extends GcEvent> CumulativeSum busyMs(List<E> events, Predicate<E> which) {
    Stream<Span> spans =
        events.stream().filter(which).map(it -> new Span(it.startNanos(), it.endNanos()));
    return CumulativeSum.ofTime(spans.toList(), Units.MILLISECOND);
  }

  private LoadProfile.Step step(double mb, long fromNanos, long toNanos) {
    return new LoadProfile.Step(Math.max(LEAST_MB, mb), 0, 0, ranMs(fromNanos, toNanos));
  }
}
