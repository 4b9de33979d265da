package gclab.simulator;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.PastedFlags;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Samples;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.all.CollectorKinds;
import gclab.simulator.fit.Fitted;
import gclab.simulator.fit.LoggedJvm;
import gclab.simulator.internal.FittedModel;
import gclab.simulator.observe.LogSample;
import gclab.simulator.observe.Observation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** The module's entry point: fits a model to a logged run. */
public final class Simulator {
  private static final int FEWEST_COLLECTIONS = 5;

  // A JVM rounds its heap up to its regions and pages, and a log may round it down.
  private static final double ROUNDING_BYTES = 128.0 * Units.MB;
  private static final double SAME_HEAP = 1.25;

  /** A log, as one collector would have written it. */
  private record Reading(LoggedJvm jvm, CollectorKind kind, Observation log) {
    Fitted fit() {
      return Fitted.of(kind, log);
    }
  }

  private Simulator() {}

  /**
   * Declines a log with too few collections or no heap sizes, or of a collector without a model.
   * Like every question to the model, it throws {@link CancellationException} soon after its thread
   * is interrupted.
   *
   * @param currentFlags the logged JVM's flags, with {@code jdk=N} and {@code cpus=N}; may be empty
   */
  public static Answer<Model> fit(Run run, String currentFlags) {
    return fit(run, currentFlags, List.of());
  }

  /**
   * Also learns from other runs of the same application, under any flags. The load and the flags
   * that questions start from stay those of {@code run}. A run that has no model, or that another
   * application wrote, is left out, with a remark among the fit's assumptions.
   */
  public static Answer<Model> fit(Run run, String currentFlags, List<Run> others) {
    Answer<FittedModel> alone = alone(run, currentFlags, sampleOf(run));
    return alone.map(
        model -> others.isEmpty() ? model : model.learning(Tasks.map(others, Simulator::fitted)));
  }

  /** Fits to a sample of the run or to all of it, whatever its length, to compare the two. */
  public static Answer<Model> fit(Run run, String currentFlags, boolean sampled) {
    return alone(run, currentFlags, sampled ? Optional.of(LogSample.of(run)) : Optional.empty())
        .map(model -> model);
  }

  private static Optional<LogSample> sampleOf(Run run) {
    return Optional.of(run).filter(LogSample::isCalledFor).map(LogSample::of);
  }

  /** A log that does not name its collector goes to the one that replays it best. */
  private static Answer<FittedModel> alone(
      Run run, String currentFlags, Optional<LogSample> sample) {
    return readings(run, currentFlags, sample)
        .map(
            readings ->
                readings.stream()
                    .map(reading -> FittedModel.of(run, reading.jvm, reading.fit()))
                    .min(Comparator.comparingDouble(it -> it.fit().whole().worst().error()))
                    .orElseThrow());
  }

  /** A further log lends its workloads alone, so nothing needs to be guessed of its JVM. */
  private static Answer<Fitted> fitted(Run run) {
    return readings(run, "", sampleOf(run)).map(readings -> readings.get(0).fit());
  }

  private static Answer<List<Reading>> readings(
      Run run, String currentFlags, Optional<LogSample> sample) {
    PastedFlags pasted = PastedFlags.read(currentFlags);
    FlagLine stated = pasted.line(run.jvm());
    Optional<Collector> named =
        run.jvm().collector().or(FlagLine.of(run.jvm().flags()).plus(stated)::collector);
    double statedBytes = (double) stated.number("MaxHeapSize").orElse(0);
    double loggedBytes = (double) run.jvm().maxHeapBytes().orElse(0);
    double apart = Samples.apart(ROUNDING_BYTES + statedBytes, ROUNDING_BYTES + loggedBytes);
    if (named.isPresent() && !named.equals(stated.collector().or(() -> named))) {
      throw new BadInputException(
          "The current flags name %s, but the log was written by %s. Give the flags that the logged JVM ran with."
              .formatted(stated.collector().orElseThrow().label(), named.get().label()));
    } else if (statedBytes > 0 && loggedBytes > 0 && apart > Math.log(SAME_HEAP)) {
      throw new BadInputException(
          "The current flags give a heap of %s, but the log says that its JVM had %s. Give the flags that the logged JVM ran with."
              .formatted(Units.size(statedBytes), Units.size(loggedBytes)));
    } else if (named.isPresent() && CollectorKinds.of(named.get()).isEmpty()) {
      return Answer.decline(CollectorKinds.lacking(named.get()));
    }
    Run read = sample.map(LogSample::run).orElse(run);
    boolean marks = read.pauses().stream().anyMatch(pause -> !pause.kind().collectsYoung());
    var readings = new ArrayList<Reading>();
    int collections = 0;
    for (CollectorKind kind : CollectorKinds.ALL) {
      if (CollectorKinds.of(run.jvm())
          .map(kind::equals)
          .or(() -> named.map(kind.collector()::equals))
          .orElse(kind.marksConcurrently() == marks && !kind.collector().collectsInCycles())) {
        LoggedJvm jvm = LoggedJvm.of(sample.map(LogSample::survey).orElse(run), pasted, kind);
        Optional<ModelNote> obstacle = kind.lacks(read).or(() -> kind.declines(jvm.resolved()));
        if (obstacle.isPresent()) {
          return Answer.decline(obstacle.get());
        }
        Optional<Observation> seen =
            kind.extractor(read, jvm.resolved())
                .observe()
                .map(own -> sample.map(some -> some.standingForAll(own)).orElse(own));
        collections = seen.map(observation -> observation.intervals().size()).orElse(0);
        if (collections >= FEWEST_COLLECTIONS) {
          readings.add(new Reading(jvm, kind, seen.orElseThrow()));
        }
      }
    }
    String usable = Units.count(collections, "usable collection");
    return readings.isEmpty()
        ? Answer.decline(ModelNote.Kind.TOO_FEW_COLLECTIONS.with(usable, FEWEST_COLLECTIONS))
        : Answer.of(readings);
  }
}
