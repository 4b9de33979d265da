package gclab.simulator.model;

import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.Distribution;
import gclab.parser.Units;
import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.simulator.Figures;
import gclab.simulator.collectors.Experiment;
import gclab.simulator.collectors.Occupancy;
import gclab.simulator.collectors.Recorder;
import java.util.Arrays;
import java.util.OptionalDouble;

/** A replay's figures, without the cost of keeping its events. */
final class Tally implements Recorder {
  /** A replay is given up beyond this many pauses. */
  static final int MOST_PAUSES = 2_000_000;

  private final boolean hasClock;
  private int young;
  private int mixed;
  private int full;
  private long[] nanos = new long[256];
  private int count;
  private int cycles;
  private double pausedMs;
  private double ranMs;
  private boolean outOfMemory;

  private Tally(boolean hasClock) {
    this.hasClock = hasClock;
  }

  static Figures of(Experiment experiment) {
    var tally = new Tally(experiment.workload().history().run().timeline().hasClock());
    experiment.run(tally);
    return tally.figures();
  }

  private Figures figures() {
    var collections = new CollectionCounts(young, mixed, full, 0, cycles);
    OptionalDouble throughput =
        hasClock && ranMs > 0
            ? OptionalDouble.of(ranMs / (ranMs + pausedMs))
            : OptionalDouble.empty();
    return new Figures(
        Distribution.ofNanos(Arrays.copyOf(nanos, count)), collections, throughput, outOfMemory);
  }

  @Override
  public void pause(double atMs, double durationMs, Step step, Occupancy before, Occupancy after) {
    if (count == nanos.length) {
      nanos = Arrays.copyOf(nanos, 2 * count);
    }
    nanos[count++] = Math.round(durationMs * Units.MILLISECOND);
    young += step.kind() == PauseKind.YOUNG ? 1 : 0;
    mixed += step.kind() == PauseKind.MIXED ? 1 : 0;
    full += step.kind() == PauseKind.FULL ? 1 : 0;
    pausedMs += durationMs;
  }

  @Override
  public void cycleStarted(double atMs, Cause cause) {}

  @Override
  public void cycleEnded(double atMs, Cycle.Outcome outcome) {
    cycles += outcome == Cycle.Outcome.UNDONE ? 0 : 1;
  }

  @Override
  public void outOfMemory(double atMs, String detail) {
    outOfMemory = true;
  }

  @Override
  public void ended(double atMs) {
    ranMs = atMs;
  }

  @Override
  public boolean overwhelmed() {
    return count >= MOST_PAUSES;
  }
}
