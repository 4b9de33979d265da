package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.simulator.collectors.Recorder.Step;
import gclab.simulator.cost.Timings;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Interval;
import gclab.simulator.workload.Mutator;
import gclab.simulator.workload.Survivors;
import gclab.simulator.workload.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all collector models share: the application, the clock, outside requests and the record. */
abstract class Simulation {
  static final double NEVER = Double.POSITIVE_INFINITY;
  static final String HEAP_SPACE = "Java heap space";

  /** How much larger typical objects are with 8-byte references. */
  private static final double WIDE_REFERENCE_SWELL = 1.35;

  /**
   * The logged intervals that a replay starting in mid-life first plays unrecorded, to train the
   * policies.
   */
  private static final int WARM_UP_INTERVALS = 60;

  final Experiment experiment;
  final Config config;
  final Timings timings;
  final Mutator app;

  /** What the latest scavenge promoted. */
  final Cohort promoted = new Cohort();

  private final History history;
  private @Nullable Recorder recorder;
  private double originMs;
  private double pausedMs;
  private double scavengedAt;
  private boolean cycleRecorded;
  private boolean hasPromoted;
  private boolean failed;

  Simulation(Experiment experiment) {
    this.experiment = experiment;
    config = experiment.config();
    history = experiment.workload().history();
    timings = experiment.costs().on(config);
    boolean wide = !config.compressedOops();
    double swell =
        wide == !history.config().compressedOops()
            ? 1
            : wide ? WIDE_REFERENCE_SWELL : 1 / WIDE_REFERENCE_SWELL;
    double outsideMb =
        config.collector() == Collector.G1
            ? config.regionMb() / 2
            : config.collector() == Collector.PARALLEL
                ? NEVER
                : config.givenMb("PretenureSizeThreshold").orElse(NEVER);
    app =
        new Mutator(
            experiment.workload(),
            new Mutator.Demand(experiment.load(), swell, history.large().shareAbove(outsideMb)),
            timings::density);
  }

  /**
   * Runs the application to the collector's next event or to this position, and handles the event.
   */
  abstract Mutator.Stop step(double untilMb);

  /** Obeys a request from outside the heap. */
  abstract void request(Cause cause);

  /**
   * Starts in mid-life, with so much committed, and so much in the old generation as far as it
   * fits.
   */
  abstract void inherit(double committedMb, double liveMb, double garbageMb);

  abstract Occupancy occupancy();

  final void run(Recorder listener) {
    List<Interval> intervals = history.intervals();
    int from = experiment.from();
    double startMb = mbBefore(from);
    double endMb =
        mbBefore(experiment.to()) + (experiment.to() == intervals.size() ? history.tailMb() : 0);
    if (from > 0 || !history.fromStart()) {
      begin(from, startMb);
      double warmMb = mbBefore(Math.min(experiment.to(), from + WARM_UP_INTERVALS));
      for (int steps = 0;
          !failed
              && steps < 20 * WARM_UP_INTERVALS
              && step(warmMb) != Mutator.Stop.POSITION_REACHED;
          steps++) {}
      failed = false;
      app.resetEden(0);
      app.young().eden().clear();
      begin(from, startMb);
    }
    originMs = app.elapsedMs() - (from == 0 ? history.bootMs() : 0);
    recorder = listener;
    if (history.peakMetaspaceMb() > config.givenMb("MaxMetaspaceSize").orElse(NEVER)) {
      outOfMemory("Metaspace");
    }
    for (Trigger trigger : Triggers.of(history, config, experiment.habits())) {
      if (trigger.atMb() > startMb && trigger.atMb() <= endMb && playTo(trigger.atMb(), listener)) {
        request(trigger.cause());
      }
    }
    playTo(endMb, listener);
    listener.ended(app.elapsedMs() - originMs);
  }

  private void begin(int from, double startMb) {
    Interval first = history.intervals().get(Math.max(0, from - 1));
    app.seek(from, startMb);
    scavengedAt = from;
    double liveMb = app.liveMb();
    double committedMb =
        first.pause().heap().map(heap -> heap.capacityBytes().orElse(0) / Config.MB).orElse(0.0);
    double loggedLiveMb = experiment.workload().live().atEndOf(Math.max(0, from - 1), 1);
    inherit(
        config.heap().clamp(Math.max(committedMb, 1.5 * liveMb)),
        liveMb,
        Math.max(0, first.oldAfterMb() - loggedLiveMb));
  }

  private boolean playTo(double positionMb, Recorder listener) {
    while (!failed && !listener.overwhelmed()) {
      if (step(positionMb) == Mutator.Stop.POSITION_REACHED) {
        return true;
      }
    }
    return false;
  }

  private double mbBefore(int interval) {
    return history.intervals().subList(0, interval).stream()
        .mapToDouble(Interval::allocatedMb)
        .sum();
  }

  /** The JVM's own clock, which includes pauses. */
  final double nowMs() {
    return app.elapsedMs() + pausedMs;
  }

  /** What a young collection copies. */
  record Copying(
      double survivorMb, double promotedMb, boolean overflowed, double largeMb, double objects) {
    double copiedMb() {
      return survivorMb + promotedMb;
    }
  }

  /** Empties eden into the survivor space and {@link #promoted}. */
  final Copying scavenge(int threshold, double roomMb) {
    Survivors young = app.young();
    double objects = young.objects();
    double largeMb = young.largeMb();
    double survivorMb = young.scavenge(threshold, roomMb, promoted);
    app.resetEden(0);
    return new Copying(survivorMb, promoted.liveMb(), survivorMb >= roomMb, largeMb, objects);
  }

  /** The time of a young pause that also copies so much live old data. */
  final Timings.Split time(Copying copying, double allocatedMb, double oldLiveMb) {
    boolean first = !hasPromoted;
    hasPromoted |= copying.promotedMb > 0;
    double fromInterval = scavengedAt;
    scavengedAt = app.progress();
    return timings.young(
        new Timings.Scavenge(
            allocatedMb,
            copying.copiedMb() + oldLiveMb,
            copying.promotedMb,
            first,
            copying.largeMb,
            copying.objects + oldLiveMb * timings.oldDensity(),
            fromInterval,
            scavengedAt));
  }

  /** After a full collection nothing is young. */
  final void emptyYoung(double leftInEdenMb) {
    app.young().clear();
    app.resetEden(leftInEdenMb);
    scavengedAt = app.progress();
  }

  final void pause(Step step, double durationMs, Occupancy before) {
    if (!Double.isFinite(durationMs)) {
      throw new IllegalStateException(
          "A simulated " + step + " took " + durationMs + " ms after " + before);
    }
    pausedMs += durationMs;
    if (recorder != null) {
      recorder.pause(app.elapsedMs() - originMs, durationMs, step, before, occupancy());
    }
  }

  final void cycleStarted(Cause cause) {
    cycleRecorded = recorder != null;
    if (recorder != null) {
      recorder.cycleStarted(app.elapsedMs() - originMs, cause);
    }
  }

  final void cycleEnded(Cycle.Outcome outcome) {
    if (recorder != null && cycleRecorded) {
      recorder.cycleEnded(app.elapsedMs() - originMs, outcome);
    }
    cycleRecorded = false;
  }

  final void outOfMemory(String detail) {
    if (recorder != null && !failed) {
      recorder.outOfMemory(app.elapsedMs() - originMs, detail);
    }
    failed = true;
  }
}
