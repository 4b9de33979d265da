package gclab.simulator.cost;

import gclab.simulator.settings.Config;

/** How long each step takes for one application on one JVM. */
public final class Timings {
  /** The work of a young pause; {@code objects} is small-object MB times their density. */
  public record Scavenge(
      double edenMb,
      double copiedMb,
      double promotedMb,
      boolean firstPromotion,
      double largeMb,
      double objects,
      double fromInterval,
      double toInterval) {}

  /** A young pause, split as G1's own accounting splits it. */
  public record Split(double baseMs, double copyMs) {
    public double totalMs() {
      return baseMs + copyMs;
    }
  }

  private final YoungCostFit young;
  private final OldCostFit old;
  private final Tariff tariff;

  /** What one collector's cycle shows of the application holds only in part for another's. */
  private final double trust;

  Timings(Costs costs, Config config) {
    young = costs.young;
    old = costs.old;
    tariff = new Tariff(costs.factors, config);
    trust = config.collector() == old.collector ? 1 : 0.6;
  }

  public double density(int interval) {
    return young.density[interval];
  }

  public double oldDensity() {
    return old.density;
  }

  public Split young(Scavenge work) {
    double residual = young.residual(work.fromInterval, work.toInterval);
    double baseMs = tariff.fixedMs + tariff.rootsMs(young.roots, work.edenMb);
    double copyMs =
        tariff.moveMs(work.copiedMb, work.largeMb)
            + tariff.traceMs(work.edenMb, work.copiedMb, work.promotedMb, work.firstPromotion)
                * work.objects;
    return new Split(residual * baseMs, residual * copyMs);
  }

  /** What old regions add to a mixed pause, beyond copying their live data. */
  public double rememberedMs(double regionsMb) {
    return tariff.rememberedMs(regionsMb, old.density);
  }

  public double fullMs(double liveMb, double usedMb) {
    return scale(old.full) * tariff.fullMs(liveMb, usedMb, old.density);
  }

  public double growthMs(double committedMb) {
    return tariff.preTouchMsPerMb * Math.max(0, committedMb);
  }

  public double initialMarkMs(double youngMb) {
    return scale(old.initialMark) * tariff.initialMarkMs(youngMb);
  }

  public double remarkMs(double youngMb, double oldMb) {
    return scale(old.remark) * tariff.remarkMs(youngMb, oldMb);
  }

  public double cleanupMs(double oldMb) {
    return scale(old.cleanup) * tariff.cleanupMs(oldMb);
  }

  public double markingMs(double liveMb) {
    return scale(old.marking)
        * (OldCostFit.MARK_MS_PER_MB
                * tariff.weight(old.density)
                * liveMb
                / tariff.concurrentSpeed()
            + 1);
  }

  /** CMS's sweep, or G1's rebuilding of remembered sets. */
  public double afterRemarkMs(double oldMb) {
    return scale(old.afterRemark)
        * (OldCostFit.AFTER_REMARK_MS_PER_MB * oldMb / tariff.concurrentSpeed() + 1);
  }

  private double scale(OldCostFit.Scale scale) {
    return Math.pow(scale.value(), trust);
  }
}
