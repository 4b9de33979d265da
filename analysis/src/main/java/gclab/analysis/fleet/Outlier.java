package gclab.analysis.fleet;

import gclab.analysis.stats.Metric;

/**
 * A figure in which one run is far from the rest.
 *
 * @param usual the median of its peers
 */
public record Outlier(Member run, Metric metric, double value, double usual) {
  public double ratio() {
    return value / usual;
  }

  /** The ratio on a log scale, on which the metric's threshold is 1. */
  double extremity() {
    return Math.abs(Math.log(ratio())) / Math.log(Spread.threshold(metric).factor());
  }
}
