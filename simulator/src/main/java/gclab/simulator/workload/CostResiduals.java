package gclab.simulator.workload;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.internal.Bisection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the time that work took departs from the cost model along a load, as the data's shape and the
 * host change. It makes simulated pauses vary as the real ones did. Immutable.
 */
public final class CostResiduals {
  /**
   * A step's young pause.
   *
   * @param modelMs what it should have taken; zero if the log does not time it
   * @param tookMs what it took, less {@code stallMs}
   * @param stallMs the part that no work explains
   */
  public record Young(double modelMs, double tookMs, double stallMs) {
    public static final Young UNTIMED = new Young(0, 0, 0);
  }

  /** One piece of old work at a position, which counts so many times. */
  public record Old(
      Work work, double at, double modelMs, double tracingShare, double tookMs, int times) {}

  /** A young pause's time, by whether it grows with what is copied. */
  public record PauseTime(double baseMs, double copyMs) {
    public double totalMs() {
      return baseMs + copyMs;
    }
  }

  /**
   * What one log timed.
   *
   * @param young by step
   * @param youngRatio their time over the model's, in all
   * @param sweepRatio likewise for the sweeping in full collections, and at most one
   * @param old by kind of work, in order of position
   */
  public record Timed(
      ResolvedJvm jvm,
      List<Young> young,
      double youngRatio,
      double sweepRatio,
      Map<Work, List<Old>> old,
      CostLevels levels) {}

  private final Timed log;
  private final CostLevels levels;
  private final double carriesOver;

  /** The old work that predictions go by. What counts only once in a sample is an outlier. */
  private final Map<Work, List<Old>> usual = new EnumMap<>(Work.class);

  /** The outliers, the slowest last. */
  private final List<Old> outliers = new ArrayList<>();

  /**
   * @param levels by this log and any others
   * @param carriesOver the share of a young pause's departure that another collector would have too
   */
  public CostResiduals(Timed log, CostLevels levels, double carriesOver) {
    this.log = log;
    this.levels = levels;
    this.carriesOver = carriesOver;
    log.old.forEach(
        (work, all) -> {
          List<Old> common = all.stream().filter(piece -> piece.times > 1).toList();
          usual.put(work, common.isEmpty() ? all : common);
          all.stream()
              .filter(piece -> piece.times == 1 && !common.isEmpty())
              .forEach(outliers::add);
        });
    outliers.sort(Comparator.comparingDouble(Old::tookMs));
  }

  /** The old work in a leg of a sample that happened only once. */
  public List<Old> outliersIn(ReplaySchedule.Leg leg) {
    return outliers.isEmpty()
        ? outliers
        : outliers.stream().filter(piece -> piece.at > leg.from() && piece.at <= leg.to()).toList();
  }

  /** The same levels for another load, which has these young pauses. */
  public CostResiduals over(List<Young> steps) {
    return new CostResiduals(
        new Timed(log.jvm, steps, log.youngRatio, log.sweepRatio, Map.of(), log.levels),
        levels,
        carriesOver);
  }

  public Young at(int step) {
    return log.young.get(Math.min(step, log.young.size() - 1));
  }

  /** The level of a kind of work under a JVM; see {@link CostLevels}. */
  public CostLevels.Level level(Work work, ResolvedJvm jvm) {
    return levels.of(work, jvm);
  }

  /** The pause that collects what was allocated between two positions, taken as one. */
  public Young between(double from, double to) {
    boolean narrow = to - from < 1.5;
    int first = (int) (narrow ? (from + to) / 2 : from + 0.5);
    int end = narrow ? first + 1 : (int) (to + 0.5);
    double modelMs = 0;
    double tookMs = 0;
    for (int step = first; step < end; step++) {
      modelMs += at(step).modelMs;
      tookMs += at(step).tookMs;
    }
    // A stall strikes the one pause that is nearest to it.
    double stallMs = 0;
    int last = Math.min((int) (to + 0.5), log.young.size());
    for (int step = (int) (from + 0.5); step < last; step++) {
      stallMs = Math.max(stallMs, at(step).stallMs);
    }
    return new Young(modelMs, tookMs, stallMs);
  }

  public Under under(ResolvedJvm jvm) {
    return new Under(jvm);
  }

  /** The residuals as they apply to one JVM. For one thread. */
  public final class Under {
    /** A kind of work's level by all logs and, where the log timed it, by that log alone. */
    private record Level(CostLevels.Level pooled, CostLevels.Level own, List<Old> pieces) {}

    private final ResolvedJvm jvm;
    private final Map<Work, Level> byWork = new EnumMap<>(Work.class);
    private final double baseFactor;
    private final double copyFactor;
    private final double kept;

    private Under(ResolvedJvm jvm) {
      this.jvm = jvm;
      // The application's roots and density are those of the logged collector, if it timed any.
      CostLevels.Level from =
          log.levels.isMeasured(Work.YOUNG)
              ? log.levels.of(Work.YOUNG, log.jvm)
              : new CostLevels.Level(0, 0);
      CostLevels.Level to = level(Work.YOUNG, jvm);
      baseFactor = Math.exp(to.overhead() - from.overhead());
      copyFactor = Math.exp(to.tracing() - from.tracing());
      kept = isLogged(Work.YOUNG) ? 1 : carriesOver;
    }

    /** Sweeping takes the usual time, unless the same collector was logged to be faster. */
    public double sweepFactor() {
      return isLogged(Work.COMPACTION) ? log.sweepRatio : 1;
    }

    private boolean isLogged(Work work) {
      return CostLevels.Task.of(work, jvm).isSameAs(CostLevels.Task.of(work, log.jvm));
    }

    private Level levelOf(Work work) {
      List<Old> pieces = isLogged(work) ? usual.getOrDefault(work, List.of()) : List.of();
      return new Level(level(work, jvm), log.levels.of(work, jvm), pieces);
    }

    /** What a young pause takes where the log has this one, by the model's times for its parts. */
    public PauseTime youngMs(Young pause, double baseMs, double copyMs) {
      double local = pause.modelMs > 0 ? pause.tookMs / pause.modelMs : log.youngRatio;
      // What a short pause took too long says little of one with far more work.
      double alike = Math.min(1, pause.modelMs / (baseMs + copyMs));
      double factor = log.youngRatio + alike * kept * (local - log.youngRatio);
      return new PauseTime(
          factor * baseFactor * baseMs + pause.stallMs, factor * copyFactor * copyMs);
    }

    /**
     * What old work takes at a position. It takes the residual of an outlier or else of the nearest
     * logged work, shrunk as far as the two differ in size.
     */
    public double oldMs(
        Work work, double at, @Nullable Old outlier, double modelMs, double tracingShare) {
      Level level = byWork.computeIfAbsent(work, this::levelOf);
      double local = 0;
      if (!level.pieces.isEmpty()) {
        Old near = outlier == null ? nearest(level.pieces, at) : outlier;
        local =
            Math.min(near.modelMs / modelMs, modelMs / near.modelMs)
                * (Math.log(near.tookMs / near.modelMs) - level.own.at(near.tracingShare));
      }
      return modelMs * Math.exp(level.pooled.at(tracingShare) + local);
    }
  }

  private static Old nearest(List<Old> pieces, double at) {
    int after = Math.min(pieces.size() - 1, Bisection.countWhile(pieces, piece -> piece.at < at));
    Old before = pieces.get(Math.max(0, after - 1));
    return at - before.at < pieces.get(after).at - at ? before : pieces.get(after);
  }
}
