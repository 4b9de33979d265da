package gclab.simulator.observe;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;

/** Sums over the pauses of a log or of a replay. They only grow. */
@SuppressWarnings("EnumOrdinal") // The slots never leave this class.
public final class PauseTotals {
  private final long[] counts = new long[PauseKind.values().length];
  private long count;
  private double totalMs;
  private double longestMs;
  private long sized;
  private double heapsMb;

  static PauseTotals of(Run run) {
    var totals = new PauseTotals();
    for (Pause pause : run.pauses()) {
      totals.add(
          pause.kind(), PauseLogExtractor.ms(pause), pause.afterBytesOr(Space.HEAP, 0) / MB, 1);
    }
    return totals;
  }

  /** {@code heapAfterMb} is zero where it is not known. */
  public void add(PauseKind kind, double ms, double heapAfterMb, int times) {
    counts[kind.ordinal()] += times;
    count += times;
    totalMs += times * ms;
    longestMs = Math.max(longestMs, ms);
    if (kind.collectsYoung() && heapAfterMb > 0) {
      sized += times;
      heapsMb += times * heapAfterMb;
    }
  }

  public long count() {
    return count;
  }

  public long count(PauseKind kind) {
    return counts[kind.ordinal()];
  }

  public double totalMs() {
    return totalMs;
  }

  public double longestMs() {
    return longestMs;
  }

  public double meanHeapAfterMb() {
    return heapsMb / (double) Math.max(1, sized);
  }
}
