package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.tune.Search.Candidate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Chooses a heap size for each collector, and keeps what is safe and clearly better than today. The
 * search runs on a stretch of a long log; whatever it finds is then judged on all of it.
 */
final class Selection {
  private static final int SEARCHED_COLLECTIONS = 600;

  /** How many of a search's results are replayed on the whole log before giving up on it. */
  private static final int MOST_FALLBACKS = 4;

  private static final double SHRINKING_STEP = 1.15;
  private static final double GROWING_STEP = 1.5;

  /** A smaller heap is worth a change from this share of today's. */
  private static final double WORTHWHILE_HEAP_SHARE = 0.85;

  private static final double CONCURRENT_WORK = 1.15;
  private static final double FULL_COLLECTION_TO_COME = 2;

  private static final int CURVE_POINTS = 7;

  private final Baseline baseline;
  private final Judge whole;
  private final Judge stretch;
  private final Search search;

  Selection(Baseline baseline) {
    this.baseline = baseline;
    Model shortened = baseline.model().shortened(SEARCHED_COLLECTIONS);
    this.whole = new Judge(baseline, baseline.model());
    this.stretch = shortened.equals(baseline.model()) ? whole : new Judge(baseline, shortened);
    this.search = new Search(baseline, stretch);
  }

  Judge judge() {
    return whole;
  }

  /** The best safe flags for this collector within the limits, whether or not they beat today's. */
  Optional<Candidate> bestFor(Collector collector) {
    if (baseline.mostHeapBytes() < baseline.leastHeapBytes()) {
      return Optional.empty();
    }
    Optional<Candidate> smaller =
        baseline.request().goal() == Goal.FOOTPRINT ? smallest(collector) : Optional.empty();
    return smaller.or(() -> fastest(collector));
  }

  private Optional<Candidate> smallest(Collector collector) {
    long worthwhile = (long) (WORTHWHILE_HEAP_SHARE * baseline.heapBytes());
    List<Long> heaps =
        Heaps.ladder(
            baseline.leastHeapBytes(),
            Math.min(worthwhile, baseline.mostHeapBytes()) + 1,
            SHRINKING_STEP);
    // Each size is tried in turn, since a larger heap can break a limit that a smaller one keeps.
    // A little more heap beats flags that only just make a smaller one work.
    Optional<Candidate> best = Optional.empty();
    for (long heap : heaps) {
      double toBeat = best.map(Candidate::pricedHeapBytes).orElse(Double.MAX_VALUE);
      if (heap < toBeat && keepsLimits(stretch, search.best(collector, heap).flags())) {
        Optional<Candidate> simpler =
            confirmed(collector, heap)
                .filter(
                    candidate ->
                        keepsLimits(whole, candidate.flags())
                            && candidate.pricedHeapBytes() < toBeat);
        best = simpler.isPresent() ? simpler : best;
      }
    }
    return best;
  }

  /** Takes more memory only for as long as it clearly helps. */
  private Optional<Candidate> fastest(Collector collector) {
    var heaps = new TreeSet<>(List.of(baseline.startHeapBytes(), baseline.mostHeapBytes()));
    heaps.addAll(
        Heaps.ladder(
            (long) (GROWING_STEP * baseline.startHeapBytes()),
            (long) (baseline.mostHeapBytes() / SHRINKING_STEP),
            GROWING_STEP));
    long chosen = heaps.first();
    double toBeat = Double.MAX_VALUE;
    for (long heap : heaps) {
      Candidate best = search.best(collector, heap);
      if (best.cost() < toBeat && stretch.isSafe(best.flags())) {
        chosen = heap;
        toBeat = best.cost() / search.margin();
        if (baseline.request().goal() == Goal.FOOTPRINT && keepsLimits(stretch, best.flags())) {
          break;
        }
      }
    }
    // The stretch may have misled, so the whole log has the last word on whether more heap pays.
    Optional<Candidate> unchanged = confirmed(collector, heaps.first());
    double wholeToBeat =
        unchanged.map(candidate -> candidate.cost() / search.margin()).orElse(Double.MAX_VALUE);
    return heaps.tailSet(chosen, true).stream()
        .limit(unchanged.isPresent() ? 1 : heaps.size())
        .flatMap(heap -> confirmed(collector, heap).stream())
        .filter(candidate -> candidate.cost() < wholeToBeat)
        .findFirst()
        .or(() -> unchanged);
  }

  /** The search's best result that is also safe on the whole log, with its cost there. */
  Optional<Candidate> confirmed(Collector collector, long heapBytes) {
    if (baseline.diedIn(heapBytes)) {
      return Optional.empty();
    }
    return search.ranked(collector, heapBytes).stream()
        .filter(candidate -> stretch.isSafe(candidate.flags()))
        .limit(MOST_FALLBACKS)
        .filter(candidate -> whole.isSafe(candidate.flags()))
        .findFirst()
        .map(
            candidate ->
                new Candidate(
                    collector,
                    heapBytes,
                    candidate.flags(),
                    candidate.price(),
                    candidate.price() * search.cost(whole, whole.figures(candidate.flags()))));
  }

  private static boolean keepsLimits(Judge judge, FlagLine flags) {
    Figures figures = judge.figures(flags);
    return judge.overAllowance(figures) <= 1 && judge.overPauseLimit(figures) <= 1;
  }

  /**
   * Best first. Another collector must win by more, since its costs are carried over by factors.
   */
  List<Candidate> ranked(List<Candidate> candidates) {
    boolean byHeap = baseline.request().goal() == Goal.FOOTPRINT;
    Comparator<Candidate> order =
        Comparator.comparing(candidate -> !keepsLimits(whole, candidate.flags()));
    order =
        order.thenComparingDouble(
            candidate ->
                hiddenCost(candidate.collector(), candidate.flags())
                    * (candidate.collector() == baseline.collector() ? 1 : search.margin())
                    * (byHeap && keepsLimits(whole, candidate.flags())
                        ? candidate.pricedHeapBytes()
                        : candidate.cost()));
    return candidates.stream().sorted(order).toList();
  }

  /**
   * What a replay's pauses leave out: a concurrent collector's work beside the application, and the
   * full collection that the others come to after the log's end.
   */
  private double hiddenCost(Collector collector, FlagLine flags) {
    return switch (baseline.request().goal()) {
      case THROUGHPUT -> Knobs.isConcurrent(collector) ? CONCURRENT_WORK : 1;
      case LATENCY ->
          Knobs.isConcurrent(collector) || whole.figures(flags).collections().full() > 0
              ? 1
              : FULL_COLLECTION_TO_COME;
      case FOOTPRINT -> 1;
    };
  }

  /** Whether it beats these flags by more than the model's error. */
  boolean clearlyBeats(Candidate candidate, FlagLine other) {
    Figures figures = whole.figures(candidate.flags());
    if (whole.overAllowance(figures) > 1) {
      return false;
    } else if (baseline.request().goal() == Goal.FOOTPRINT
        && keepsLimits(whole, candidate.flags())
        && candidate.heapBytes() <= WORTHWHILE_HEAP_SHARE * baseline.heapBytes()) {
      return true;
    }
    Figures rival = whole.figures(other);

    Collector its = other.collector().orElse(baseline.collector());
    double handicap =
        its == candidate.collector()
            ? 1
            : search.margin()
                * Math.max(
                    1,
                    hiddenCost(candidate.collector(), candidate.flags()) / hiddenCost(its, other));
    return rival.outOfMemory()
        || (!whole.leavesNothingToGain(rival)
            && search.cost(whole, figures) * handicap * search.margin() * search.margin()
                < search.cost(whole, rival));
  }

  HeapCurve curve(Collector collector, List<Candidate> chosen) {
    long least =
        Math.min(
            baseline.leastHeapBytes(), (long) (WORTHWHILE_HEAP_SHARE * baseline.startHeapBytes()));
    long most = Math.max(baseline.mostHeapBytes(), 2 * baseline.heapBytes());
    var heaps =
        new TreeSet<>(
            Heaps.ladder(
                least, most + 1, Math.pow((double) most / least, 1.0 / (CURVE_POINTS - 1)) - 1e-6));
    List<Candidate> own =
        chosen.stream().filter(candidate -> candidate.collector() == collector).toList();
    own.forEach(
        candidate ->
            heaps.removeIf(
                heap ->
                    Math.abs(Math.log((double) heap / candidate.heapBytes()))
                        < Math.log(SHRINKING_STEP)));
    var candidates = new ArrayList<>(own);
    heaps.forEach(heap -> candidates.add(search.best(collector, heap)));
    List<HeapCurve.Point> points =
        candidates.parallelStream()
            .map(
                candidate ->
                    new HeapCurve.Point(
                        candidate.heapBytes(),
                        Wording.line(candidate.flags(), baseline.jdk()).toString(),
                        whole.figures(candidate.flags()),
                        candidate.heapBytes() >= baseline.leastHeapBytes()
                            && !baseline.diedIn(candidate.heapBytes())
                            && stretch.isSafe(candidate.flags())
                            && whole.isSafeAsLogged(candidate.flags())))
            .filter(point -> !point.figures().outOfMemory())
            .sorted(Comparator.comparingLong(HeapCurve.Point::heapBytes))
            .toList();
    return new HeapCurve(
        collector,
        points,
        new HeapCurve.Point(
            baseline.heapBytes(),
            baseline.today().toString(),
            baseline.model().fit().replay().figures(),
            whole.todayIsSafe() && !baseline.diedIn(baseline.heapBytes())));
  }
}
