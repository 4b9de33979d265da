package gclab.simulator.cost;

import gclab.simulator.settings.Config;
import gclab.simulator.workload.Workload;

/** One application's pause costs, fitted to its log. Immutable. */
public final class Costs {
  final Factors factors;
  final YoungCostFit young;
  final OldCostFit old;

  /**
   * @param quantile where in its plausible range to put the part of a pause that copying does not
   *     explain
   */
  public Costs(Factors factors, Workload workload, double quantile) {
    this.factors = factors;
    var logged = new Tariff(factors, workload.history().config());
    young = new YoungCostFit(factors, logged, workload, quantile);
    old = new OldCostFit(logged, workload, young);
  }

  /** The costs on another JVM. */
  public Timings on(Config config) {
    return new Timings(this, config);
  }
}
