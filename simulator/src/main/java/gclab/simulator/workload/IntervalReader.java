package gclab.simulator.workload;

import static gclab.simulator.settings.Config.MB;
import static gclab.simulator.settings.Spaces.capacityMb;
import static gclab.simulator.workload.Samples.clamp;

import gclab.parser.Units;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Tenuring;
import gclab.parser.event.Trait;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.Interval.Evidence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a run's pauses into intervals, undoing each collector's rounding and waste. */
final class IntervalReader {
  /** Without a clock, pauses are taken to be this share of the time. */
  private static final double ASSUMED_PAUSE_SHARE = 0.02;

  /** A log of heap totals hides the survivors. They are put at what a pause copies in its time. */
  private static final double USUAL_COPY_MB_PER_THREAD_MS = 0.4;

  private final Run run;
  private final Config config;
  private final boolean g1;
  private final List<Interval> intervals = new ArrayList<>();
  private boolean chained;
  private int stretch;
  private long resumedNanos;
  private double mutatorMs;
  private double heapMb;
  private double youngMb;
  private double survivorMb;
  private double humongousMb;
  private double capacityMb;
  private double survivorCapacityMb;
  private double youngTargetMb;
  private double owedMb;

  private IntervalReader(Run run, Config config, boolean fromStart) {
    this.run = run;
    this.config = config;
    g1 = config.collector() == Collector.G1;
    chained = fromStart;
  }

  static List<Interval> read(Run run, Config config, boolean fromStart) {
    var reader = new IntervalReader(run, config, fromStart);
    run.pauses().forEach(reader::add);
    return reader.intervals;
  }

  private void add(Pause pause) {
    int now = run.timeline().stretchAt(pause.startNanos());
    chained &= now == stretch;
    stretch = now;
    mutatorMs +=
        run.timeline().hasClock()
            ? Math.max(0, Units.millis((double) (pause.startNanos() - resumedNanos)))
            : Units.millis((double) pause.durationNanos()) / ASSUMED_PAUSE_SHARE;
    resumedNanos = pause.endNanos();
    SpaceChange heap = pause.heap().orElse(null);
    if (!pause.kind().collectsYoung() && !pause.has(Trait.SCAVENGED_FIRST)) {
      heapMb -= g1 && heap != null ? heap.freedBytes() / MB : 0;
    } else if (heap == null) {
      chained = false;
    } else if (pause.kind() != PauseKind.YOUNG
        || heap.freedBytes() != 0
        || pause.durationNanos() > Units.MILLISECOND) {
      // The pause left out is Serial's note that a full collection replaces the young one.
      collection(pause, heap);
    }
  }

  private void collection(Pause pause, SpaceChange heap) {
    SpaceChange young = pause.space(Space.YOUNG).orElse(null);
    SpaceChange humongous = pause.space(Space.HUMONGOUS).orElse(null);
    double beforeMb = heap.beforeBytes() / MB;
    double afterMb = heap.afterBytes() / MB;
    double grewMb = Math.max(0, beforeMb - heapMb);
    double edenMb = young == null ? grewMb : Math.max(0, young.beforeBytes() / MB - youngMb);
    double outsideMb = outsideMb(pause, humongous, grewMb - edenMb);
    if (g1 && young != null && pause.cause().type() != Cause.Type.ALLOCATION) {
      edenMb = Math.max(0, edenMb - config.regionMb() / 2);
    }
    double humongousAfterMb = humongous == null ? 0 : humongous.afterBytes() / MB;
    double youngAfterMb = young == null ? 0 : young.afterBytes() / MB;
    double roomMb = survivorRoomMb(pause, edenMb);
    // In a log without humongous regions, take those just allocated to be the ones freed.
    double humongousFreedMb =
        humongous != null
            ? humongous.freedBytes() / MB
            : g1 && afterMb < beforeMb - edenMb ? outsideMb : 0;
    double copiedNetMb = afterMb - (beforeMb - edenMb) + humongousFreedMb;
    double stayedMb;
    double promotedMb;
    if (young == null) {
      stayedMb =
          pause.kind() == PauseKind.FULL
              ? 0
              : guessedSurvivorMb(pause, survivorMb + copiedNetMb, roomMb);
      promotedMb = copiedNetMb + survivorMb - stayedMb;
    } else {
      promotedMb =
          afterMb - youngAfterMb - (beforeMb - young.beforeBytes() / MB) + humongousFreedMb;
      stayedMb = survivorBytesMb(pause, youngAfterMb, promotedMb, roomMb);
      SpaceChange old = pause.space(Space.OLD).orElse(null);
      if (g1 && humongous != null && old != null) {
        promotedMb =
            old.freedBytes() == 0
                ? 0
                : Math.max(
                    0, afterMb - heapMb - (humongousAfterMb - humongousMb) + survivorMb - stayedMb);
        promotedMb =
            clamp(
                promotedMb,
                -old.freedBytes() / MB - config.regionMb(),
                -old.freedBytes() / MB + config.regionMb());
      }
    }
    Evidence evidence = evidence(pause);
    if (evidence == Evidence.SURVIVORS_AND_PROMOTION) {
      // Rounding can make promotion look negative; later pauses make up for it.
      double netMb = promotedMb - owedMb;
      owedMb = clamp(-netMb, 0, young == null ? roomMb : config.regionMb());
      promotedMb = Math.max(0, netMb);
    }
    double nowCapacityMb = heap.capacityBytes().orElse(0) / MB;
    if (chained) {
      double largeMb = g1 ? outsideMb / LargeObjects.PADDING : 0;
      double directMb = g1 ? 0 : outsideMb;
      double paddingMb = humongousAfterMb * (1 - 1 / LargeObjects.PADDING);
      intervals.add(
          new Interval(
              pause,
              evidence,
              Math.max(1e-6, edenMb) + largeMb + directMb,
              largeMb,
              directMb,
              mutatorMs,
              stayedMb,
              evidence == Evidence.SURVIVORS_AND_PROMOTION ? promotedMb : 0,
              roomMb,
              humongousAfterMb / LargeObjects.PADDING,
              afterMb - paddingMb,
              Math.max(0, afterMb - paddingMb - (young == null || g1 ? stayedMb : youngAfterMb)),
              capacityMb > 0 && config.heap().initialMb() < config.heap().maxMb()
                  ? Math.max(0, nowCapacityMb - capacityMb)
                  : 0));
    }
    chained = true;
    mutatorMs = 0;
    heapMb = afterMb;
    youngMb = youngAfterMb;
    survivorMb = stayedMb;
    humongousMb = humongousAfterMb;
    capacityMb = nowCapacityMb;
    youngTargetMb =
        capacityMb(pause, Space.EDEN) == 0 ? 0 : capacityMb(pause, Space.EDEN) + youngAfterMb;
  }

  /** Allocation outside eden, net of the rounding of the sizes that it is a difference of. */
  private double outsideMb(Pause pause, @Nullable SpaceChange humongous, double unexplainedMb) {
    if (humongous != null) {
      return Math.max(0, humongous.beforeBytes() / MB - humongousMb);
    }
    double roundingMb =
        g1 ? Math.max(2 * config.regionMb(), 0.002 * heapMb) : run.jvm().likelyJdk() > 8 ? 2 : 0.01;
    return unexplainedMb > roundingMb && pause.kind() != PauseKind.FULL ? unexplainedMb : 0;
  }

  /** Growth goes to the survivor space until that holds what a pause of this length would copy. */
  private double guessedSurvivorMb(Pause pause, double mostMb, double roomMb) {
    double guessMb =
        USUAL_COPY_MB_PER_THREAD_MS
            * Math.sqrt(config.youngThreads())
            * Units.millis((double) pause.durationNanos());
    double usualMb = Math.min(guessMb, 0.5 * roomMb);
    // In mid-life the space was already in use.
    return chained ? clamp(mostMb, 0, Math.max(usualMb, Math.min(survivorMb, roomMb))) : usualMb;
  }

  private double survivorRoomMb(Pause pause, double edenMb) {
    double ratio = config.number("SurvivorRatio");
    if (g1) {
      double regions =
          (youngTargetMb > 0 ? youngTargetMb : edenMb + survivorMb) / config.regionMb();
      return Math.ceil(regions / ratio) * config.regionMb();
    }
    double loggedMb = capacityMb(pause, Space.SURVIVOR);
    double youngCapacityMb = capacityMb(pause, Space.YOUNG);
    if (loggedMb > 0) {
      survivorCapacityMb = loggedMb;
    } else if (config.collector() == Collector.PARALLEL && config.isOn("UseAdaptiveSizePolicy")) {
      survivorCapacityMb =
          intervals.size() < 6 ? config.young().initialMb() / 8 : config.young().maxMb() / 3;
    } else {
      double parts =
          config.collector() == Collector.PARALLEL && !config.flags().has("SurvivorRatio")
              ? 6
              : ratio;
      survivorCapacityMb =
          youngCapacityMb > 0
              ? youngCapacityMb / (parts + 1)
              : config.young().maxMb() / (parts + 2);
    }
    return survivorCapacityMb;
  }

  private double survivorBytesMb(Pause pause, double occupiedMb, double promotedMb, double roomMb) {
    List<Long> ages = pause.tenuring().map(Tenuring::ageBytes).orElse(List.of());
    if (!ages.isEmpty()) {
      return ages.stream().mapToLong(Long::longValue).sum() / MB;
    } else if (g1) {
      return occupiedMb >= roomMb ? occupiedMb : Math.max(0, occupiedMb - config.regionMb() / 2);
    } else if (!config.parNew() || config.threads() == 1 || heapMb == 0) {
      // ParNew's buffers start small, so its first collection wastes nothing.
      return occupiedMb;
    }
    // A full survivor space may be full of waste; only heavy promotion shows a true overflow.
    double overflow =
        occupiedMb < 0.98 * roomMb ? 0 : clamp((promotedMb / roomMb - 0.4) / 0.6, 0.05, 1);
    return occupiedMb * (overflow + (1 - overflow) / Survivors.PAR_NEW_WASTE);
  }

  private static Evidence evidence(Pause pause) {
    if (pause.kind() == PauseKind.FULL
        || pause.has(Trait.EVACUATION_FAILURE)
        || pause.has(Trait.PROMOTION_FAILED)) {
      return Evidence.NONE;
    }
    return pause.kind() == PauseKind.YOUNG ? Evidence.SURVIVORS_AND_PROMOTION : Evidence.SURVIVORS;
  }
}
