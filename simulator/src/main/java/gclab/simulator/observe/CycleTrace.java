package gclab.simulator.observe;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.parser.Units;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Run;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Stall;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cycles, concurrent work and stalls of a log or a replay, summed by step. It only grows. */
public final class CycleTrace {
  /** What is summed. */
  public enum Sum {
    CYCLES,
    BUSY_MS,
    STALLED_MS,
    HEAP_AFTER_MB
  }

  private static final int COLUMNS = Sum.values().length;
  private double[] cells = {};

  @SuppressWarnings("EnumOrdinal") // The columns never leave this class.
  private static int column(Sum sum) {
    return sum.ordinal();
  }

  /** Of a log, from a moment on. */
  static CycleTrace of(Run run, long fromNanos, LongToDoubleFunction position) {
    var trace = new CycleTrace();
    Stream.<List<? extends GcEvent>>of(run.cycles(), run.concurrentPhases())
        .flatMap(List::stream)
        .filter(event -> event.startNanos() >= fromNanos)
        .forEach(event -> trace.add(event, position.applyAsDouble(event.startNanos()), 1));
    // Stalls overlap, so each counts for its share of the time in which any did.
    long stalledToNanos = fromNanos;
    for (Stall stall : run.stalls()) {
      long nanos = stall.endNanos() - Math.max(stalledToNanos, stall.startNanos());
      trace.add(
          new Stall(stall.source(), 0, Math.max(0, nanos), stall.type()),
          position.applyAsDouble(stall.startNanos()),
          1);
      stalledToNanos = Math.max(stalledToNanos, stall.endNanos());
    }
    return trace;
  }

  public void add(GcEvent event, double position, int times) {
    int at = COLUMNS * Trace.stepAt(position);
    if (at >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * at + COLUMNS);
    }
    if (event instanceof Cycle cycle) {
      cells[at + column(Sum.CYCLES)] += times;
      cells[at + column(Sum.HEAP_AFTER_MB)] +=
          times * (cycle.heap().map(SpaceChange::afterBytes).orElse(0L) / MB);
    } else {
      cells[at + column(event instanceof Stall ? Sum.STALLED_MS : Sum.BUSY_MS)] +=
          times * Units.millis((double) event.durationNanos());
    }
  }

  public double of(Sum sum, IntPredicate steps) {
    return IntStream.range(0, cells.length / COLUMNS)
        .filter(steps)
        .mapToDouble(step -> cells[COLUMNS * step + column(sum)])
        .sum();
  }
}
