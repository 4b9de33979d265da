package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.parser.event.Collector;
import gclab.simulator.Doubts;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A line, and what the models expect of it.
 *
 * @param inForce the line with the guessed flags that it leaves standing
 * @param evaluators the tuned JVM's and then those of the others; none where nothing is simulated,
 *     or the line would not start
 * @param prediction over the whole log, once the line is a finalist
 */
record Candidate(
    Draft draft,
    FlagLine line,
    FlagLine inForce,
    Optional<Problem> refusal,
    long processBytes,
    List<Evaluator> evaluators,
    Optional<Forecast> forecast,
    Optional<Prediction> prediction) {

  static Candidate of(Draft draft, TuningContext context, List<Evaluator> evaluators) {
    FlagLine line = draft.line(context);
    FlagLine inForce = draft.withGuesses(line, context);
    Optional<Problem> refusal = Promise.refusal(line, context);
    List<Evaluator> usable = refusal.isPresent() ? List.of() : evaluators;
    return new Candidate(
        draft,
        line,
        inForce,
        refusal,
        context.processBytes(line),
        usable,
        usable.stream().findFirst().map(own -> own.forecast(inForce)),
        Optional.empty());
  }

  /** As a finalist; empty if the model declines it. */
  Optional<Candidate> predicted() {
    if (evaluators.isEmpty()) {
      return Optional.of(this);
    }
    Evaluator own = evaluators.get(0);
    return own.predict(inForce)
        .value()
        .map(
            whole ->
                new Candidate(
                    draft,
                    line,
                    inForce,
                    refusal,
                    processBytes,
                    evaluators,
                    Optional.of(own.forecast(whole)),
                    Optional.of(whole)));
  }

  /** About its gain, once it is a finalist. */
  Optional<Doubts> doubts() {
    return prediction.map(whole -> evaluators.get(0).doubtsOfGain(whole));
  }

  long heapBytes() {
    return draft.heapBytes();
  }

  /** For every JVM that has a model. */
  Stream<Forecast> forecasts() {
    return Stream.concat(
        forecast.stream(), evaluators.stream().skip(1).map(peer -> peer.forecast(line)));
  }

  Stream<Forecast> stressed() {
    return evaluators.stream()
        .map(each -> each.stressed(each.equals(evaluators.get(0)) ? inForce : line));
  }

  Figures figures() {
    return forecast.orElseThrow().line();
  }

  boolean uses(Predicate<Collector> kind) {
    return draft.collector().filter(kind).isPresent();
  }

  /** Whether its collector frees old garbage only in full collections. */
  boolean compacts() {
    return compacts(draft.collector());
  }

  static boolean compacts(Optional<Collector> collector) {
    return collector
        .flatMap(CollectorKinds::of)
        .filter(kind -> !kind.marksConcurrently())
        .isPresent();
  }
}
