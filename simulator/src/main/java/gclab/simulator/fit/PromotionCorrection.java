package gclab.simulator.fit;

import gclab.simulator.base.Constants;
import gclab.simulator.observe.Interval;
import java.util.Arrays;

/**
 * Corrects the mix of lifetimes block by block, until the tenuring rule promotes what was logged.
 * Real programs pass through phases that one mix does not describe. Mutable.
 */
final class PromotionCorrection {
  private static final int BLOCK = (int) Constants.of("tilt.block");
  private static final double TOLERANCE = Constants.of("tilt.tolerance");

  /** By block: lasting births to add, and the share of the births that outlive eden to keep. */
  private final double[] more;

  private final double[] kept;
  private final double[] allocatedMb;
  private final double[] loggedMb;
  private final double[] ruledMb;

  PromotionCorrection(int intervals) {
    int blocks = Math.max(1, intervals / BLOCK);
    more = new double[blocks];
    kept = new double[blocks];
    allocatedMb = new double[blocks];
    loggedMb = new double[blocks];
    ruledMb = new double[blocks];
    Arrays.fill(kept, 1);
  }

  double more(int interval) {
    return more[block(interval)];
  }

  double kept(int interval) {
    return kept[block(interval)];
  }

  void observe(int interval, Interval logged, double promotedByRuleMb) {
    allocatedMb[block(interval)] += logged.allocatedMb();
    loggedMb[block(interval)] += logged.found().promotedMb();
    ruledMb[block(interval)] += promotedByRuleMb;
  }

  /** Learns from what was observed since the last call; false if nothing needed correcting. */
  boolean adjust(double resolutionMb) {
    boolean changed = false;
    for (int b = 0; b < more.length; b++) {
      double ratio = (loggedMb[b] + resolutionMb / BLOCK) / (ruledMb[b] + resolutionMb / BLOCK);
      if (Math.abs(Math.log(ratio)) > TOLERANCE) {
        changed = true;
        if (ratio > 1 ? kept[b] < 1 : more[b] == 0) {
          kept[b] = Math.min(1, kept[b] * ratio);
        } else {
          more[b] = Math.max(0, more[b] + (loggedMb[b] - ruledMb[b]) / allocatedMb[b]);
        }
      }
      allocatedMb[b] = loggedMb[b] = ruledMb[b] = 0;
    }
    return changed;
  }

  private int block(int interval) {
    return Math.min(more.length - 1, interval / BLOCK);
  }
}
