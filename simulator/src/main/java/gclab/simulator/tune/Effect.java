package gclab.simulator.tune;

import gclab.analysis.stats.Delay;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import java.util.ArrayList;
import java.util.List;

/**
 * A figure that a line clearly moves. All are better when lower.
 *
 * @param from the log's own or, for another load, what today's flags would do
 */
public record Effect(Figure figure, double from, double to) {
  /** A figure is said to move only if it does so by this factor. */
  static final double NOTABLE = Constants.of("tune.notable");

  /** In nanoseconds, bytes or counts. */
  public enum Figure {
    TIME_PAUSED,
    /** The wait that 99.9% of requests stay under. */
    DELAY,
    LONGEST_PAUSE,
    STALLS,
    FULL_COLLECTIONS,
    /** Evacuation failures and concurrent mode failures. */
    FAILED_PAUSES,
    /** The memory limit that the process needs. */
    MEMORY;

    double of(Figures run) {
      return switch (this) {
        case TIME_PAUSED -> (double) run.totalNanos();
        case DELAY -> (double) run.delay().map(Delay::p999Nanos).orElse(0L);
        case LONGEST_PAUSE -> (double) run.maxNanos();
        case STALLS -> run.concurrent().stalls();
        case FULL_COLLECTIONS -> run.collections().full();
        case FAILED_PAUSES -> run.failedPauses();
        case MEMORY -> 0;
      };
    }
  }

  public boolean isBetter() {
    return to < from;
  }

  /** A figure must move against today's replay too, or the model's error passes for a change. */
  static List<Effect> of(Candidate line) {
    TuningContext context = line.context();
    Figures baseline = context.baseline();
    var effects = new ArrayList<Effect>();
    boolean comparable = line.prediction().isPresent() && !baseline.outOfMemory();
    for (Figure figure : comparable ? Figure.values() : new Figure[0]) {
      double from = figure.of(baseline);
      double replayed = figure.of(line.forecast().orElseThrow().today());
      double to = figure.of(line.figures());
      boolean isWait = figure == Figure.DELAY || figure == Figure.LONGEST_PAUSE;
      double thousandthMillis = Math.max(1, baseline.elapsedSeconds().orElse(0));
      double feltMillis = figure == Figure.TIME_PAUSED ? thousandthMillis : isWait ? 1 : 0;
      // Time paused comes with its range. A shorter wait is promised only beyond its doubt.
      double margin = isWait ? Math.max(NOTABLE, 1 + Worth.waitDoubt(line)) : NOTABLE;
      boolean moves =
          to > NOTABLE * Math.max(from, replayed) || margin * to < Math.min(from, replayed);
      // Once long pauses take under a thousandth of the time, this delay no longer sees them.
      boolean blind =
          figure == Figure.DELAY
              && to < from
              && line.figures().maxNanos() > Math.max(Worth.NOTICED_NANOS, 10 * to);
      if (moves && !blind && Math.abs(to - from) >= feltMillis * Units.MILLISECOND) {
        effects.add(new Effect(figure, from, to));
      }
    }
    // The log ended before its first full collection, which a smaller heap brings sooner.
    boolean early = context.compacts() && line.compacts() && baseline.collections().full() == 0;
    effects.removeIf(it -> early && line.shrinks() && it.isBetter());
    var memory =
        new Effect(Figure.MEMORY, (double) context.processBytes(), (double) line.processBytes());
    boolean resized = line.heapBytes() != context.heapBytes && memory.to != memory.from;
    if (resized || memory.to > NOTABLE * memory.from) {
      effects.add(context.seeks(Goal.FOOTPRINT) ? 0 : effects.size(), memory);
    }
    return List.copyOf(effects);
  }
}
