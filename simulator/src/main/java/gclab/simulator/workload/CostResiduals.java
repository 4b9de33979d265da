package gclab.simulator.workload;

import gclab.parser.event.Collector;
import gclab.simulator.base.Constants;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the time that work takes departs from the tariff along a load, as the data's shape and the
 * host change. It makes simulated pauses vary as the real ones did. Immutable.
 */
public final class CostResiduals {
  private static final double FLUKE = Constants.of("pace.fluke");
  private static final double CARRIES_OVER = Constants.of("pace.carriesOver");
  private static final double OWN_COLLECTOR = Constants.of("pace.ownCollector");

  /**
   * A step's young pause.
   *
   * @param density how costly its objects are to copy
   * @param tariffMs what it should have taken
   * @param tookMs what it took, less {@code stallMs}
   * @param stallMs the part that no work explains
   */
  public record Young(double density, double tariffMs, double tookMs, double stallMs) {}

  /** One piece of old work at a position, which counts so many times. */
  public record Old(Work work, double at, double tariffMs, double tookMs, int times) {}

  /**
   * What one log timed.
   *
   * @param level its young pauses' time over the tariff's, on a log scale
   * @param old in order of position
   */
  public record Timed(Collector collector, double level, List<Old> old) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Series(List<Old> pieces, double[] positions, double tariffMs, double tookMs) {
    /** What stands only for itself in a sample was chosen as an extreme, and is no guide. */
    static Series of(List<Old> all) {
      List<Old> usual = all.stream().filter(piece -> piece.times > 1).toList();
      List<Old> pieces = usual.isEmpty() ? all : usual;
      return new Series(
          pieces,
          pieces.stream().mapToDouble(Old::at).toArray(),
          pieces.stream().mapToDouble(piece -> piece.times * piece.tariffMs).sum(),
          pieces.stream().mapToDouble(piece -> piece.times * piece.tookMs).sum());
    }

    /** The share of so much work that these pieces speak for. */
    double weight(double foreseenMs) {
      return tariffMs / (tariffMs + FLUKE * foreseenMs);
    }

    Old nearest(double at) {
      int found = Arrays.binarySearch(positions, at);
      int after = Math.min(positions.length - 1, found >= 0 ? found : -found - 1);
      int before = Math.max(0, after - 1);
      return pieces.get(at - positions[before] < positions[after] - at ? before : after);
    }
  }

  private final List<Young> young;
  private final List<Timed> logs;
  private final double carriesOver;

  /** By log. */
  private final List<Map<Work, Series>> old;

  /** The first log's pieces that its series leave out, the slowest last. */
  private final List<Old> odd;

  /** The steps are those of the first log; the others only set the level. */
  public CostResiduals(List<Young> young, List<Timed> logs) {
    this.logs = logs;
    // Part of what does not carry over is luck, which an ensemble from several logs averages out.
    carriesOver = 1 - (1 - CARRIES_OVER) / Math.sqrt(logs.size());
    this.young = List.copyOf(young);
    this.old =
        logs.stream()
            .map(
                log ->
                    log.old.stream()
                        .collect(
                            Collectors.groupingBy(
                                Old::work,
                                Collectors.collectingAndThen(Collectors.toList(), Series::of))))
            .toList();
    Set<Work> common =
        logs.get(0).old.stream()
            .filter(piece -> piece.times > 1)
            .map(Old::work)
            .collect(Collectors.toSet());
    odd =
        logs.get(0).old.stream()
            .filter(piece -> piece.times == 1 && common.contains(piece.work))
            .sorted(Comparator.comparingDouble(Old::tookMs))
            .toList();
  }

  /** The old work in a leg of a sample that happened only once. */
  public List<Old> oddIn(ReplaySchedule.Leg leg) {
    return odd.isEmpty()
        ? odd
        : odd.stream().filter(piece -> piece.at > leg.from() && piece.at <= leg.to()).toList();
  }

  /** The same levels for another load, along which the old work is spread evenly. */
  public CostResiduals over(List<Young> steps) {
    double stretch = (double) steps.size() / young.size();
    return new CostResiduals(
        steps,
        logs.stream()
            .map(
                log ->
                    new Timed(
                        log.collector,
                        log.level,
                        log.old.stream()
                            .map(
                                piece ->
                                    new Old(
                                        piece.work,
                                        stretch * piece.at,
                                        piece.tariffMs,
                                        piece.tookMs,
                                        piece.times))
                            .toList()))
            .toList());
  }

  public Young at(int step) {
    return young.get(Math.min(step, young.size() - 1));
  }

  /**
   * What a young pause takes under a collector, over its costs. Each log carries the luck of its
   * run, so the mean of several is nearer the truth, and those of that collector count for more.
   */
  public double factor(Young pause, Collector under) {
    double sum = 0;
    double weights = 0;
    for (Timed log : logs) {
      double weight = log.collector == under ? OWN_COLLECTOR : 1;
      sum += weight * (log.level - logs.get(0).level);
      weights += weight;
    }
    double kept = under == logs.get(0).collector ? 1 : carriesOver;
    return Math.exp(sum / weights) * Math.pow(pause.tookMs / pause.tariffMs, kept);
  }

  /** The pause that collects what was allocated between two positions, taken as one. */
  public Young between(double from, double to) {
    boolean narrow = to - from < 1.5;
    int first = (int) (narrow ? (from + to) / 2 : from + 0.5);
    int end = narrow ? first + 1 : (int) (to + 0.5);
    double tariffMs = 0;
    double tookMs = 0;
    for (int step = first; step < end; step++) {
      tariffMs += at(step).tariffMs;
      tookMs += at(step).tookMs;
    }
    // A stall strikes the one pause that is nearest to it.
    double stallMs = 0;
    for (int step = (int) (from + 0.5); step < Math.min((int) (to + 0.5), young.size()); step++) {
      stallMs = Math.max(stallMs, at(step).stallMs);
    }
    return new Young(at(first).density, tariffMs, tookMs, stallMs);
  }

  /**
   * What old work takes at a position. It goes by an odd piece or else the nearest, as far as that
   * is of a like * size, and otherwise by all of them, as far as they amount to as much work.
   */
  public double oldMs(
      Work work, double at, @Nullable Old oddPiece, double tariffMs, Collector under) {
    double sum = 0;
    double weights = 1e-9;
    double local = 0;
    for (int i = 0; i < logs.size(); i++) {
      Series series = old.get(i).get(work);
      if (series != null) {
        boolean own = logs.get(i).collector == under;
        double overall = Math.log(series.tookMs / series.tariffMs) * series.weight(tariffMs);
        double weight = (own ? OWN_COLLECTOR : 1) * series.weight(tariffMs);
        sum += weight * overall * (own ? 1 : carriesOver);
        weights += weight;
        if (own && i == 0) {
          Old near = oddPiece == null ? series.nearest(at) : oddPiece;
          local =
              Math.min(near.tariffMs / tariffMs, tariffMs / near.tariffMs)
                  * (Math.log(near.tookMs / near.tariffMs) - overall);
        }
      }
    }
    return tariffMs * Math.exp(sum / weights + local);
  }
}
