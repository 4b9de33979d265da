package gclab.simulator.workload;

import java.util.List;

/**
 * An application as a collector sees it: for each logged interval, what was born in it and what was
 * alive at its end. Immutable.
 */
public final class Workload {
  private final History history;
  private final Lifetimes lifetimes;
  private final double[][] births;
  private final LiveCurve live;

  /**
   * @param births by class and logged interval, the share of allocated bytes born into that class
   */
  Workload(History history, Lifetimes lifetimes, double[][] births, LiveCurve live) {
    this.history = history;
    this.lifetimes = lifetimes;
    this.births = births;
    this.live = live;
  }

  public History history() {
    return history;
  }

  public Lifetimes lifetimes() {
    return lifetimes;
  }

  public LiveCurve live() {
    return live;
  }

  public double births(int lifetimeClass, int interval) {
    return births[lifetimeClass][interval];
  }

  /** The MB that a logged interval added to what lasts. */
  public double lastingMb(int interval) {
    List<Interval> intervals = history.intervals();
    return (births[Cohort.LONG][interval] + births[Cohort.PERMANENT][interval])
        * intervals.get(interval).allocatedMb();
  }
}
