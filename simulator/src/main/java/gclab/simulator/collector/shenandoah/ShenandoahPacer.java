package gclab.simulator.collector.shenandoah;

import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.base.Constants;

/**
 * Slows allocation to the collector's progress. Each phase grants a tenth of the free heap
 * outright, and the rest as its work gets done. Beyond that, each thread waits for each new buffer.
 */
final class ShenandoahPacer {
  private static final double SLACK = 0.1;
  private static final double SURCHARGE = 1.1;
  private static final double PACED_REGIONS = Constants.of("shenandoah.pacedRegions");

  /** Marking reports a region's live data only in lumps of this size, and the rest at its end. */
  private static final double REPORTED_MB = 0.5;

  final double regionMb;
  private final double waitMsPerMb;
  private double budgetMb;
  private double earnedMbPerMs = Double.POSITIVE_INFINITY;

  ShenandoahPacer(ResolvedJvm jvm, double threadsFactor) {
    regionMb = clamp(Long.highestOneBit((long) (jvm.heap().maxMb() / 2)) / 1024.0, 0.25, 32);
    boolean on = jvm.has(JdkTrait.SHENANDOAH_PACES) && jvm.isOn("ShenandoahPacing");
    double mbPerDelay = PACED_REGIONS * Math.max(1, jvm.machine().cpus() / 6.0) * regionMb;
    waitMsPerMb = on ? jvm.number("ShenandoahPacingMaxDelay") / mbPerDelay / threadsFactor : 0;
  }

  void marking(double freeMb, double ms) {
    phase(freeMb, Math.max(0, 1 - REPORTED_MB / regionMb), ms);
  }

  /** Begins a phase that may use up this share of the free heap. */
  void phase(double freeMb, double share, double ms) {
    budgetMb = SLACK * freeMb;
    earnedMbPerMs = share * (1 - SLACK) * freeMb / SURCHARGE / Math.max(1e-3, ms);
  }

  void idle() {
    earnedMbPerMs = Double.POSITIVE_INFINITY;
  }

  /** What can be allocated at this rate before threads have to wait; zero if they have to now. */
  double unpacedMb(double mbPerMs) {
    return mbPerMs <= earnedMbPerMs || waitMsPerMb == 0
        ? Double.POSITIVE_INFINITY
        : budgetMb < 1e-3 ? 0 : budgetMb / (1 - earnedMbPerMs / mbPerMs);
  }

  /** The share of the time in which paced threads run. */
  double runningShare(double mbPerMs) {
    return Math.max(earnedMbPerMs / mbPerMs, 1 / (1 + waitMsPerMb * mbPerMs));
  }

  void allocated(double mb, double ms) {
    budgetMb = Double.isFinite(earnedMbPerMs) ? Math.max(0, budgetMb + earnedMbPerMs * ms - mb) : 0;
  }
}
