package gclab.simulator.observe;

import gclab.parser.event.PauseKind;

/** Any number of pauses in bounded space: those of one kind and about one length are summed. */
@SuppressWarnings("EnumOrdinal") // The slots never leave this class.
public final class PauseSums {
  /** Eight lengths to each power of two, from a microsecond to years. */
  private static final int LENGTHS = 8 * 48;

  private static final PauseKind[] KINDS = PauseKind.values();

  private final int[] counts = new int[KINDS.length * LENGTHS];
  private final int[] sized = new int[counts.length];
  private final double[] totalMs = new double[counts.length];
  private final double[] heapsMb = new double[counts.length];

  /** {@code heapAfterMb} is zero where it is not known. */
  public void add(PauseKind kind, double ms, double heapAfterMb, int times) {
    // A double's exponent and first three bits.
    long length = (Double.doubleToRawLongBits(1 + 1000 * ms) - Double.doubleToRawLongBits(1)) >> 49;
    int slot = kind.ordinal() * LENGTHS + (int) Math.min(LENGTHS - 1, length);
    counts[slot] += times;
    sized[slot] += heapAfterMb > 0 ? times : 0;
    totalMs[slot] += times * ms;
    heapsMb[slot] += times * heapAfterMb;
  }

  public void appendTo(Trace trace, double position) {
    for (int slot = 0; slot < counts.length; slot++) {
      if (counts[slot] > 0) {
        trace.add(
            position,
            KINDS[slot / LENGTHS],
            totalMs[slot] / counts[slot],
            heapsMb[slot] / Math.max(1, sized[slot]),
            counts[slot]);
      }
    }
  }
}
