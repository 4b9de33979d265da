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
import java.util.function.BiFunction;
import java.util.function.Function;

/** Everything that the simulator knows of one collector. */
public abstract class CollectorKind {
  private final Collector collector;
  private final boolean generational;
  private final Set<String> flags;
  private final BiFunction<Run, ResolvedJvm, ObservationExtractor> extractors;
  private final Function<Experiment, Simulation> models;

  /**
   * @param generational a collector that comes with and without generations has a kind for each
   * @param flags those that its model and costs read, beyond what all do. They can read no others,
   *     and a scenario's others are reported as ignored.
   */
  protected CollectorKind(
      Collector collector,
      boolean generational,
      String flags,
      BiFunction<Run, ResolvedJvm, ObservationExtractor> extractors,
      Function<Experiment, Simulation> models) {
    this.collector = collector;
    this.generational = generational;
    this.flags = names(flags);
    this.extractors = extractors;
    this.models = models;
  }

  public final Collector collector() {
    return collector;
  }

  public final boolean generational() {
    return generational;
  }

  /** Whether it frees old garbage beside the application, and not only in full collections. */
  public final boolean marksConcurrently() {
    return collector != Collector.SERIAL && collector != Collector.PARALLEL;
  }

  /** Reads flags off the sizes and causes in its log. */
  public abstract Inference inference(Run run, FlagLine known, Machine machine);

  /** Why nothing can be fitted to its log. */
  public Optional<ModelNote> lacks(Run run) {
    return !run.pauses().isEmpty()
            && run.pauses().stream().allMatch(pause -> pause.heap().isEmpty())
        ? Optional.of(ModelNote.Kind.NO_HEAP_SIZES.with())
        : Optional.empty();
  }

  /** Why its model does not hold for this JVM. */
  public Optional<ModelNote> declines(ResolvedJvm jvm) {
    return Optional.empty();
  }

  public final ObservationExtractor extractor(Run run, ResolvedJvm jvm) {
    return extractors.apply(run, jvm);
  }

  /** Hypotheses for a replay that misses the log. Of each list, at most one is chosen. */
  public List<List<Guess>> guesses(Observation observation) {
    return List.of();
  }

  public abstract CostModel costModel(Constants constants, ResolvedJvm jvm);

  public final Simulation model(Experiment experiment) {
    return models.apply(experiment);
  }

  /** What a search may turn on this JVM, the knob that matters most first. */
  public abstract List<Knob> knobs(ResolvedJvm jvm);

  /** What anyone who moves to this collector should set with it. */
  public FlagLine forNewcomers(int jdk) {
    return FlagLine.EMPTY;
  }

  /** How this JVM would log a run. */
  public abstract Dialect dialect(Jvm jvm);

  public boolean reads(String flag) {
    return Ergonomics.FLAGS.contains(flag)
        || Simulation.FLAGS.contains(flag)
        || Requests.FLAGS.contains(flag)
        || flags.contains(flag);
  }

  public static Set<String> names(String text) {
    return Set.of(text.split("\\s+"));
  }
}
