package gclab.simulator.collector;

import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.simulator.base.Constants;

/**
 * Tells whether a thinned replay has seen enough of what is rare. An old generation that fills once
 * a day never does so in an hour that counts for the day, and one failure there would count as 24.
 */
final class RareEventCounts {
  private static final int ENOUGH = (int) Constants.of("sample.enoughSeen");
  private static final double QUIET_SHARE = Constants.of("sample.quietShare");
  private static final double NO_GROWTH = Constants.of("sample.noGrowth");

  private int fulls;
  private int cycles;
  private int stalls;
  private double oldMb = Double.NaN;
  private double highestOldMb;
  private double roomMb;
  private double unseenGrowthMb;

  void paused(Listener.Paused pause, int times) {
    Occupancy after = pause.after();
    if (times > 1) {
      Cause.Type cause = pause.cause().type();
      boolean forSpace = cause == Cause.Type.ALLOCATION || cause == Cause.Type.HUMONGOUS_ALLOCATION;
      fulls += pause.kind() == PauseKind.FULL && forSpace ? 1 : 0;
      stalls += pause.kind() == PauseKind.DEGENERATED ? 1 : 0;
      unseenGrowthMb += after.oldMb() > oldMb ? (times - 1) * (after.oldMb() - oldMb) : 0;
    }
    oldMb = after.oldMb();
    highestOldMb = Math.max(highestOldMb, oldMb + after.humongousMb());
    roomMb = after.oldCapacityMb() > 0 ? after.oldCapacityMb() : after.heapCapacityMb();
  }

  void cycled(int times) {
    cycles += times > 1 ? 1 : 0;
  }

  void stalled(int times) {
    stalls += times > 1 ? 1 : 0;
  }

  /** How many times as much has to be played; at most 1 if this was enough. */
  double wanting() {
    boolean staysQuiet =
        unseenGrowthMb < Math.max(NO_GROWTH * roomMb, QUIET_SHARE * roomMb - highestOldMb);
    return Math.max(
        Math.max(wanting(fulls), wanting(stalls)),
        fulls + cycles > 0 || staysQuiet ? wanting(fulls + cycles) : ENOUGH);
  }

  private static double wanting(int seen) {
    return seen == 0 ? 0 : (double) ENOUGH / seen;
  }
}
