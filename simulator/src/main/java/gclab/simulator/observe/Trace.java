package gclab.simulator.observe;

import gclab.parser.event.PauseKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The pauses of a log or of a replay, by their position in the load. An entry may count for several
 * like pauses. It only grows.
 */
public final class Trace {
  private static final int COLUMNS = 4;

  private double[] cells = new double[64 * COLUMNS];
  private final List<PauseKind> kinds = new ArrayList<>();

  /** The step whose end is nearest, since that is where the logged collections are. */
  public static int stepAt(double position) {
    return Math.max(0, (int) (position - 0.5));
  }

  /** {@code heapAfterMb} is zero where it is not known. */
  public void add(double position, PauseKind kind, double ms, double heapAfterMb, int times) {
    int at = COLUMNS * size();
    if (at == cells.length) {
      cells = Arrays.copyOf(cells, 2 * cells.length);
    }
    kinds.add(kind);
    cells[at] = position;
    cells[at + 1] = ms;
    cells[at + 2] = heapAfterMb;
    cells[at + 3] = times;
  }

  /** In entries. */
  public int size() {
    return kinds.size();
  }

  public double position(int entry) {
    return cells[COLUMNS * entry];
  }

  public PauseKind kind(int entry) {
    return kinds.get(entry);
  }

  public double ms(int entry) {
    return cells[COLUMNS * entry + 1];
  }

  public double heapAfterMb(int entry) {
    return cells[COLUMNS * entry + 2];
  }

  public int times(int entry) {
    return (int) cells[COLUMNS * entry + 3];
  }

  public long pauses() {
    long pauses = 0;
    for (int entry = 0; entry < size(); entry++) {
      pauses += times(entry);
    }
    return pauses;
  }

  /** The pauses of one kind in some steps. */
  public long count(PauseKind kind, IntPredicate steps) {
    long pauses = 0;
    for (int entry = 0; entry < size(); entry++) {
      pauses += kind(entry) == kind && steps.test(stepAt(position(entry))) ? times(entry) : 0;
    }
    return pauses;
  }

  Trace where(IntPredicate steps) {
    var some = new Trace();
    for (int entry = 0; entry < size(); entry++) {
      if (steps.test(stepAt(position(entry)))) {
        some.add(position(entry), kind(entry), ms(entry), heapAfterMb(entry), times(entry));
      }
    }
    return some;
  }
}
