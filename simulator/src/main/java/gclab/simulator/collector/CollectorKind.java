package gclab.simulator.collector;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.ObservationExtractor;
import gclab.simulator.observe.Requests;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Everything that the simulator knows of one collector. */
public interface CollectorKind {
  Collector collector();

  /** A collector that comes with and without a young generation has a kind for each. */
  default boolean generational() {
    return true;
  }

  /**
   * The flags that its model and tariff read, beyond those that all do. They can read no others,
   * and a scenario's others are reported as ignored.
   */
  Set<String> flags();

  /** Whether it frees old garbage beside the application, and not only in full collections. */
  boolean marksConcurrently();

  /** Reads flags off the sizes and causes in its log. */
  Inference inference(Run run, FlagLine known, Machine machine);

  /** Why nothing can be fitted to its log. */
  default Optional<ModelNote> lacks(Run run) {
    return !run.pauses().isEmpty()
            && run.pauses().stream().allMatch(pause -> pause.heap().isEmpty())
        ? Optional.of(ModelNote.Kind.NO_HEAP_SIZES.with())
        : Optional.empty();
  }

  /** Why its model does not hold for this JVM. */
  default Optional<ModelNote> declines(ResolvedJvm jvm) {
    return Optional.empty();
  }

  ObservationExtractor extractor(Run run, ResolvedJvm jvm);

  /**
   * What may explain a replay that misses the log. Each list holds rivals, of which replays pick at
   * most one.
   */
  List<List<Guess>> guesses(Observation observation);

  CostModel costModel(Constants constants, ResolvedJvm jvm);

  Simulation model(Experiment experiment);

  /** What a search may turn on this JVM, the knob that matters most first. */
  List<Knob> knobs(ResolvedJvm jvm);

  /** What anyone who moves to this collector should set with it. */
  default FlagLine forNewcomers(int jdk) {
    return FlagLine.EMPTY;
  }

  /** How this JVM would log a run. */
  Dialect dialect(Jvm jvm);

  default boolean reads(String flag) {
    return Ergonomics.FLAGS.contains(flag)
        || Simulation.FLAGS.contains(flag)
        || Requests.FLAGS.contains(flag)
        || flags().contains(flag);
  }

  static Set<String> names(String text) {
    return Set.of(text.split("\\s+"));
  }
}
