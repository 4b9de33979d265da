package gclab.simulator.settings;

/** The sizes between which a heap or a generation moves. */
public record Bounds(double minMb, double initialMb, double maxMb) {
  public double clamp(double mb) {
    return Math.max(minMb, Math.min(maxMb, mb));
  }
}
