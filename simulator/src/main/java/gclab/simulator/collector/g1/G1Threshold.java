package gclab.simulator.collector.g1;

import gclab.analysis.jvm.ResolvedJvm;

/**
 * The old occupancy at which G1 starts marking: fixed at first, and from JDK 9 learnt from cycles
 * that led to mixed pauses.
 */
final class G1Threshold {
  private static final int ENOUGH_SAMPLES = 3;

  private final G1Average markingMs = new G1Average(0.05);
  private final G1Average growthMbPerMs = new G1Average(0.05);
  private final boolean adaptive;
  private final double initialShare;
  private final double reserveShare;
  private final double wasteShare;
  private final double maxMb;
  private final double factor;
  private double youngMb;

  G1Threshold(ResolvedJvm jvm, double factor) {
    this.factor = factor;
    adaptive = jvm.isOn("G1UseAdaptiveIHOP");
    initialShare = jvm.share("InitiatingHeapOccupancyPercent");
    reserveShare = jvm.share("G1ReservePercent");
    wasteShare = jvm.share("G1HeapWastePercent");
    maxMb = jvm.heap().maxMb();
  }

  void observeGrowth(double grownMb, double mutatorMs, double youngTargetMb) {
    if (mutatorMs > 0) {
      growthMbPerMs.add(Math.max(0, grownMb) / mutatorMs);
    }
    youngMb = youngTargetMb;
  }

  /** The application's time from a cycle's start to its first mixed pause. */
  void observeMarking(double mutatorMs) {
    markingMs.add(mutatorMs);
  }

  double mb(double capacityMb) {
    if (!adaptive || markingMs.count < ENOUGH_SAMPLES || growthMbPerMs.count < ENOUGH_SAMPLES) {
      return factor * initialShare * capacityMb;
    }
    double limitMb =
        Math.min((1 - reserveShare - wasteShare) * maxMb, (1 - wasteShare) * capacityMb);
    return Math.min(1, factor)
        * Math.max(0, limitMb - markingMs.prediction * growthMbPerMs.prediction - youngMb);
  }
}
