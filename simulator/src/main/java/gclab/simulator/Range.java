package gclab.simulator;

/** An 80% interval, in the unit of the figure that it belongs to. */
public record Range(double low, double high) {
  public boolean contains(double value) {
    return low <= value && value <= high;
  }
}
