package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.tune.Evaluator.Forecast;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A line, and what the models expect of it.
 *
 * @param inForce what a replay runs with
 * @param forecast for the tuned JVM; empty where nothing is simulated, or the line would not start
 * @param prediction over the whole log, once the line is a finalist
 */
record Candidate(
    TuningContext context,
    Draft draft,
    Line line,
    FlagLine inForce,
    Optional<Forecast> forecast,
    Optional<Prediction> prediction) {
  static Candidate of(Draft draft, TuningContext context) {
    var line = new Line(draft, context);
    FlagLine inForce = line.inForce();
    Optional<Evaluator> own = context.evaluators.stream().findFirst();
    Optional<Forecast> forecast =
        own.filter(any -> line.starts()).map(model -> model.forecast(inForce));
    return new Candidate(context, draft, line, inForce, forecast, Optional.empty());
  }

  /** As a finalist. If the model declines it, it has no prediction and a forecast of failure. */
  Candidate predicted() {
    if (forecast.isEmpty()) {
      return this;
    }
    Evaluator own = context.evaluators.get(0);
    Optional<Prediction> whole = own.predict(inForce);
    var overall = Optional.of(own.forecast(whole, moves()));
    return new Candidate(context, draft, line, inForce, overall, whole);
  }

  long heapBytes() {
    return draft.heapBytes();
  }

  boolean grows() {
    return heapBytes() > context.heapBytes;
  }

  boolean shrinks() {
    return heapBytes() < context.heapBytes;
  }

  HeapBounds bounds() {
    return context.bounds(draft.collector());
  }

  /** Whether it has all the heap that a limit leaves, and that is less than today's. */
  boolean isSqueezed() {
    long mostBytes = bounds().allowedBytes();
    return mostBytes < context.heapBytes && heapBytes() >= HeapSizes.roundDown((double) mostBytes);
  }

  long processBytes() {
    return context.processBytes(inForce);
  }

  Figures figures() {
    return forecast.orElseThrow().line();
  }

  /** The models of the tuned JVM and of the hardest others, unless it is not simulated. */
  Stream<Evaluator> models() {
    return forecast.isPresent() ? context.evaluators.stream() : Stream.empty();
  }

  Stream<Forecast> forecasts() {
    return Stream.concat(forecast.stream(), models().skip(1).map(peer -> peer.forecast(inForce)));
  }

  boolean moves() {
    return !draft.collector().equals(context.today.collector());
  }

  boolean isPlanned() {
    return draft.collector().equals(context.plannedCollector);
  }

  /** Whether it moves to a collector that neither the question nor a finding calls for. */
  boolean isRival() {
    return moves() && !isPlanned();
  }

  /** Whether it does no more than the warnings call for. */
  boolean isPlain() {
    return draft.turns().isEmpty()
        && heapBytes() <= Math.max(context.heapBytes, context.wantedHeapBytes)
        && context.warnings.containsAll(draft.remedies());
  }

  boolean inCycles() {
    return draft.collector().filter(Collector::collectsInCycles).isPresent();
  }

  boolean compacts() {
    return TuningContext.compacts(draft.collector());
  }
}
