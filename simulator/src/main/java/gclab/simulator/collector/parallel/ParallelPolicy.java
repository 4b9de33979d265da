package gclab.simulator.collector.parallel;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.collector.generational.PaddedAverage;

/** Parallel's adaptive sizing: first the pause goal, then throughput, then footprint. */
final class ParallelPolicy {
  static final int READY_AFTER = 5;
  private static final double TOLERANCE = 1.1;
  private static final double ALIGNMENT_MB = ParallelSpaces.ALIGNMENT_MB;

  private final PaddedAverage minorCost = new PaddedAverage(0.25, 0);
  private final PaddedAverage majorCost = new PaddedAverage(0.25, 0);
  private final PaddedAverage minorPauseMs = new PaddedAverage(0.25, 1);
  private final PaddedAverage majorPauseMs = new PaddedAverage(0.25, 1);
  private final PaddedAverage majorIntervalMs = new PaddedAverage(0.25, 0);
  final PaddedAverage survivedMb = new PaddedAverage(0.1, 3);

  private final double goalMs;
  private final double costGoal;
  private final double youngIncrement;
  private final double oldIncrement;
  private final double decrementDivisor;
  private final int maxThreshold;
  private double youngSupplement = 0.8;
  private double oldSupplement = 0.8;
  private double minorEndMs;
  private double majorEndMs;
  private double headroomMb;
  private int minors;
  private int majors;

  ParallelPolicy(ResolvedJvm jvm, double goalFactor, double headroomMb) {
    this.headroomMb = headroomMb;
    goalMs = jvm.number("MaxGCPauseMillis");
    costGoal = goalFactor / (1 + jvm.number("GCTimeRatio"));
    youngIncrement = jvm.share("YoungGenerationSizeIncrement");
    oldIncrement = jvm.share("TenuredGenerationSizeIncrement");
    decrementDivisor = jvm.number("AdaptiveSizeDecrementScaleFactor");
    maxThreshold = jvm.maxTenuringThreshold();
  }

  /** A JVM that has run for a while has used up the extra growth of its start. */
  void mature(double freeMb) {
    headroomMb = Math.max(ALIGNMENT_MB, freeMb);
    youngSupplement = 0;
    oldSupplement = 0;
  }

  boolean ready() {
    return minors >= READY_AFTER;
  }

  double cost() {
    return minorCost.mean() + majorCost.mean();
  }

  void minorEnded(double nowMs, double pauseMs) {
    minorCost.sample(pauseMs / Math.max(pauseMs, nowMs - minorEndMs));
    minorPauseMs.sample(pauseMs);
    minorEndMs = nowMs;
    youngSupplement /= ++minors % 8 == 0 ? 2 : 1;
  }

  void majorEnded(double nowMs, double pauseMs) {
    majorCost.sample(pauseMs / Math.max(pauseMs, nowMs - majorEndMs));
    majorPauseMs.sample(pauseMs);
    majorIntervalMs.sample(nowMs - majorEndMs);
    majorEndMs = nowMs;
    oldSupplement /= ++majors >= READY_AFTER && majors % 2 == 0 ? 2 : 1;
  }

  double survivorMb(double factor, double limitMb) {
    return Math.min(
        ParallelSpaces.alignDown(limitMb), ParallelSpaces.alignUp(factor * survivedMb.padded()));
  }

  int threshold(int threshold, boolean overflowed, double limitMb) {
    if (overflowed
        || survivedMb.padded() > limitMb
        || minorCost.mean() > TOLERANCE * majorCost.mean()) {
      return threshold > 1 ? threshold - 1 : threshold;
    }
    return majorCost.mean() > TOLERANCE * minorCost.mean()
        ? Math.min(maxThreshold, threshold + 1)
        : threshold;
  }

  double edenMb(double edenMb, double limitMb, double nowMs) {
    double wantedMb = edenMb;
    if (missesPauseGoal()) {
      if (minorPauseMs.padded() > majorPauseMs.padded()) {
        wantedMb -= edenMb * youngIncrement / decrementDivisor;
      }
    } else if (missesCostGoal(nowMs)) {
      wantedMb += edenMb * (youngIncrement + youngSupplement) * minorCost.mean() / cost();
    } else if (ready()) {
      wantedMb -= edenMb * youngIncrement / decrementDivisor * edenMb / (edenMb + headroomMb);
    }
    wantedMb = ParallelSpaces.alignUp(wantedMb);
    return wantedMb > limitMb ? Math.max(limitMb, edenMb) : wantedMb;
  }

  /** The free space that the old generation should have after a full collection. */
  double headroomMb(double edenMb, double limitMb, double nowMs) {
    if (missesPauseGoal()) {
      if (majorPauseMs.padded() >= minorPauseMs.padded()) {
        headroomMb -= headroomMb * oldIncrement / decrementDivisor;
      }
    } else if (missesCostGoal(nowMs)) {
      headroomMb += headroomMb * (oldIncrement + oldSupplement) * majorCost.mean() / cost();
    } else if (ready()) {
      headroomMb -=
          headroomMb * oldIncrement / decrementDivisor * headroomMb / (edenMb + headroomMb);
    }
    headroomMb = Math.max(ALIGNMENT_MB, Math.min(headroomMb, limitMb));
    return headroomMb;
  }

  private boolean missesPauseGoal() {
    return Math.max(minorPauseMs.padded(), majorPauseMs.padded()) > goalMs;
  }

  private boolean missesCostGoal(double nowMs) {
    double fading = Math.min(1, 10 * majorIntervalMs.mean() / Math.max(1e-9, nowMs - majorEndMs));
    return minorCost.mean() + fading * majorCost.mean() > costGoal;
  }
}
