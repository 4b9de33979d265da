package gclab.simulator.tune;

import gclab.analysis.advice.Situation;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.HeapSizes;
import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The searches of one tuning, one for each collector and heap. They run on a stretch of a long log;
 * whatever they find is then judged on all of it.
 */
final class Searches {
  /** Between neighbouring heaps where the least that will do is sought. */
  static final double FINE_STEP = 1.15;

  /** Between those where more is tried; each such step must gain one margin. */
  static final double COARSE_STEP = 1.5;

  private static final int SEARCHED_COLLECTIONS = (int) Constants.of("tune.collections");

  private record Place(CollectorKind kind, long heapBytes) {}

  final Situation now;
  final Trials whole;

  /** The logged JVM's, and then those of its peers. */
  final List<Trials> stretches;

  /** Holds figures against the log's replay. */
  final Aim replayed;

  /** Holds figures against the log's own. */
  final Aim logged;

  /** The collector of the findings' plan. */
  final CollectorKind home;

  /** The gain that is beyond the model's error. */
  final double margin;

  private final Model model;
  private final Map<Place, Descent> searched = new HashMap<>();

  Searches(Situation now, TuneRequest request, Figures baseline, Model model, List<Model> peers) {
    this.now = now;
    this.model = model;
    whole = new Trials(now, request, model);
    stretches =
        Stream.concat(Stream.of(model), peers.stream())
            .map(each -> each.shortened(SEARCHED_COLLECTIONS))
            .map(each -> each.equals(model) ? whole : new Trials(now, request, each))
            .toList();
    replayed = new Aim(request, model.fit().replay().figures());
    logged = new Aim(request, baseline);
    home = now.planned.flags().collector().flatMap(CollectorKinds::of).orElseThrow();
    margin =
        Constants.of(
            model.fit().whole().worst().error() <= 1 ? "tune.goodMargin" : "tune.fairMargin");
  }

  Descent descent(CollectorKind kind, long heapBytes) {
    return searched.computeIfAbsent(
        new Place(kind, heapBytes), place -> new Descent(now, stretches, margin, kind, heapBytes));
  }

  List<Long> ladder(long fromBytes, long toBytes, double ratio) {
    return HeapSizes.ladder(fromBytes, toBytes, ratio, now.references());
  }

  double priceOfHeap(long bytes) {
    double steps = Math.log((double) bytes / now.baseBytes()) / Math.log(COARSE_STEP);
    return Math.pow(margin, Math.max(0, steps));
  }

  Optional<Finalist> bestIn(CollectorKind kind, long heapBytes) {
    Descent.Attempt best = descent(kind, heapBytes).best();
    return finalist(kind, heapBytes, best.line(), best.price());
  }

  /** Empty if the JVM is predicted to fail. */
  Optional<Finalist> finalist(CollectorKind kind, long heap, FlagLine line, double price) {
    Prediction prediction = model.predict(whole.setup(line, 1)).value().orElse(null);
    if (prediction == null || prediction.figures().outOfMemory()) {
      return Optional.empty();
    }
    Figures figures = prediction.figures();
    boolean safe =
        replayed.danger(figures, kind) == 0
            && whole.danger(line) == 0
            && descent(kind, heap).isSafe(line);
    // Another collector's costs are carried over by factors, so it must win by more.
    double handicap = priceOfHeap(heap) * (kind == home ? 1 : margin) * replayed.unseen(kind);
    double cost = price * handicap * replayed.cost(figures);
    return Optional.of(new Finalist(kind, heap, line, prediction, safe, cost));
  }
}
