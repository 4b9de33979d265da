package gclab.parser.jfr;

import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.Cycle.Outcome;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.EventList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Completes a JVM's cycles with what shows only beside its pauses and its allocation.
 *
 * @param allocatedBy all that had been allocated by the end of each cycle, if sampled
 */
record CycleSequence(
    JvmConfiguration config, List<Pause> pauses, Timeline timeline, Map<Long, Long> allocatedBy) {
  /** A collection that begins so soon after a cycle's end is what ended it. */
  private static final long AT_ONCE_NANOS = 5_000_000;

  /**
   * ZGC and Shenandoah do not record what a cycle freed. It is what the samples say was allocated
   * since the last one ended, less what the heap has grown by.
   */
  List<Cycle> of(List<Cycle> recorded) {
    List<Cycle> cycles = new ArrayList<>(recorded);
    cycles.sort(Comparator.comparingLong(Cycle::endNanos));
    Cycle last = null;
    // A negative estimate is sampling error, which is carried over to the next cycle.
    long owedBytes = 0;
    for (int i = 0; i < cycles.size(); i++) {
      Cycle cycle = cycles.get(i);
      OptionalLong reclaimed = OptionalLong.empty();
      if (last != null && canBeCompared(last, cycle)) {
        long bytes = reclaimedBetween(last, cycle) - owedBytes;
        owedBytes = Math.max(0, -bytes);
        reclaimed = OptionalLong.of(Math.max(0, bytes));
      }
      last = cycle;
      cycles.set(
          i,
          new Cycle(
              cycle.source(),
              cycle.startNanos(),
              cycle.durationNanos(),
              cycle.scope(),
              wasOvertaken(cycle) ? Outcome.ABORTED : cycle.outcome(),
              cycle.cause(),
              cycle.heap(),
              reclaimed,
              cycle.liveBytes(),
              cycle.metaspaceBytes()));
    }
    cycles.sort(Comparator.comparingLong(Cycle::startNanos));
    return EventList.cycles().build(cycles);
  }

  private boolean canBeCompared(Cycle last, Cycle cycle) {
    return last.heap().isPresent()
        && cycle.heap().isPresent()
        && allocatedBy.containsKey(last.endNanos())
        && allocatedBy.containsKey(cycle.endNanos())
        && timeline.stretchAt(last.endNanos()) == timeline.stretchAt(cycle.endNanos());
  }

  private long reclaimedBetween(Cycle last, Cycle cycle) {
    long bytes =
        allocatedBy.getOrDefault(cycle.endNanos(), 0L)
            - allocatedBy.getOrDefault(last.endNanos(), 0L)
            + last.heap().orElseThrow().afterBytes()
            - cycle.heap().orElseThrow().afterBytes();
    for (Pause pause : Run.startingIn(pauses, new Span(last.endNanos(), cycle.endNanos()))) {
      bytes -= Math.max(0, pause.heap().map(SpaceChange::freedBytes).orElse(0L));
    }
    return bytes;
  }

  private boolean wasOvertaken(Cycle cycle) {
    long endNanos =
        cycle.endNanos() + (config.collector == Collector.SHENANDOAH ? AT_ONCE_NANOS : 0);
    for (Pause pause : Run.startingIn(pauses, new Span(cycle.startNanos(), endNanos))) {
      boolean finishesIt =
          pause.kind() == PauseKind.DEGENERATED && !pause.name().contains("Outside");
      if (finishesIt || (pause.kind() == PauseKind.FULL && pause.startNanos() < cycle.endNanos())) {
        return true;
      } else if (pause.kind() == PauseKind.CLEANUP) {
        return false;
      }
    }
    return false;
  }
}
