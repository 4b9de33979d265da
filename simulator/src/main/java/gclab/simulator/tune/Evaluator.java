package gclab.simulator.tune;

import gclab.analysis.RunAnalysis;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.ConcurrentWork;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.base.Constants;
import gclab.simulator.internal.Setup;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Replays lines on the model of one JVM, each once, on the machine and at the load asked for. */
final class Evaluator {
  /** A line must bear this much more load, on the workload that keeps the most alive. */
  private static final double STRESS = Constants.of("tune.stressLoad");

  private static final int COLLECTIONS = (int) Constants.of("tune.collections");

  /** Stands for a replay that was declined, as one with too many pauses is. */
  private static final Figures FAILED =
      new Figures(
          Optional.empty(),
          new CollectionCounts(0, 0, 0, 0, 0),
          OptionalDouble.empty(),
          true,
          Optional.empty(),
          ConcurrentWork.NONE,
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          0,
          0);

  /**
   * What the model expects of a line, beside what it expects of today's flags.
   *
   * @param load as a factor of the logged one
   * @param usual the runs whose failures would not be new
   */
  record Forecast(double load, Figures line, Figures today, List<Figures> usual) {
    /** How many more of a failure the line has than is usual. More traffic may bring more. */
    int excess(ToIntFunction<Figures> failures) {
      int most = usual.stream().mapToInt(failures).max().orElseThrow();
      return failures.applyAsInt(line) - (int) (Math.max(1, load) * most);
    }
  }

  private final TuningContext context;
  private final Model whole;
  private final Model excerpt;
  private final double load;
  private final Map<Setup, Figures> likely = new ConcurrentHashMap<>();
  private final Map<Setup, Figures> pessimistic = new ConcurrentHashMap<>();
  private final Map<Setup, Answer<Prediction>> predicted = new ConcurrentHashMap<>();

  private Evaluator(TuningContext context, Model model) {
    this.context = context;
    whole = model;
    excerpt = model.shortened(COLLECTIONS);
    load = context.request.load();
    predicted.put(Setup.AS_LOGGED, Answer.of(model.fit().replay()));
  }

  /** For the tuned JVM, and then for those that keep the most alive and that allocate fastest. */
  static List<Evaluator> of(
      TuningContext context,
      Model own,
      List<RunAnalysis> peers,
      BiFunction<Run, String, Answer<Model>> fitter) {
    ToDoubleFunction<RunAnalysis> live = peer -> (double) peer.memoryNeed().liveBytes();
    ToDoubleFunction<RunAnalysis> rate =
        peer ->
            peer.statistics().allocation().map(all -> all.bytesPerSecond().orElse(0)).orElse(0.0);
    Stream<Model> hardest =
        Stream.of(live, rate)
            .flatMap(measure -> peers.stream().max(Comparator.comparingDouble(measure)).stream())
            .map(peers::indexOf)
            .distinct()
            .flatMap(index -> fitter.apply(peers.get(index).run(), "").value().stream())
            .filter(model -> model.fit().quality() != Fit.Quality.POOR);
    return Stream.concat(Stream.of(own), hardest)
        .map(each -> new Evaluator(context, each))
        .toList();
  }

  /** On an excerpt of a long log. More traffic is no excuse for failures of a new kind. */
  Forecast forecast(FlagLine line) {
    List<Figures> usual = List.of(estimate(todayAt(Math.min(1, load))));
    return new Forecast(load, estimate(setup(line, load)), estimate(todayAt(load)), usual);
  }

  Forecast stressed(FlagLine line) {
    Figures today = strain(todayAt(STRESS));
    double more = Math.min(Model.MOST_LOAD, STRESS * Math.max(1, load));
    return new Forecast(more, strain(setup(line, more)), today, List.of(today));
  }

  /** Over the whole log. A move is held to the log's own failures, and not to its replay's. */
  Forecast forecast(Optional<Prediction> prediction, boolean moves) {
    List<Figures> usual = List.of(context.logged, moves ? context.logged : today(1).figures());
    Figures line = prediction.map(Prediction::figures).orElse(FAILED);
    return new Forecast(load, line, today(load).figures(), usual);
  }

  Optional<Prediction> predict(FlagLine line) {
    return remembered(predicted, setup(line, load), whole::predict).value();
  }

  /** Over the whole log, but without ranges. */
  Figures estimateWhole(FlagLine line) {
    return whole.estimate(setup(line, load)).value().orElse(FAILED);
  }

  boolean mayRunOut(FlagLine line) {
    return whole.mayRunOut(setup(line, load));
  }

  /** Today's flags over the whole log. */
  Prediction today(double atLoad) {
    String tooMuch =
        "At that load this log has too many pauses to simulate. Give a lower load, or a shorter window.";
    return remembered(predicted, todayAt(atLoad), whole::predict)
        .value()
        .orElseThrow(() -> new BadInputException(tooMuch));
  }

  /** What another machine or release does by itself is no gain or fault of a line. */
  private Setup todayAt(double atLoad) {
    FlagLine moved = FlagLine.EMPTY;
    Collector collector = whole.settings().collector();
    if (context.machine.jdk() != context.current.jdk()
        && !context.current.loses(collector, context.machine.jdk())) {
      moved = moved.plus(Flag.selecting(collector)).withJdk(context.machine.jdk());
    }
    moved = context.request.cpus().isPresent() ? moved.withCpus(context.machine.cpus()) : moved;
    return new Setup(Model.Base.LOGGED_FLAGS, moved, atLoad);
  }

  /** An older release is modelled as a later one, which has lost some of its flags. */
  private Setup setup(FlagLine line, double atLoad) {
    int jdk = Math.max(FlagTable.RELEASES.get(0), context.machine.jdk());
    int cpus = context.request.cpus().orElse(whole.settings().cpus());
    FlagLine known = line.filter(flag -> flag.isHotSpot() && FlagTable.accepts(flag.name(), jdk));
    return new Setup(
        Model.Base.NO_FLAGS, known.unlockedFor(jdk).withJdk(jdk).withCpus(cpus), atLoad);
  }

  private Figures estimate(Setup setup) {
    return remembered(likely, setup, asked -> excerpt.estimate(asked).value().orElse(FAILED));
  }

  private Figures strain(Setup setup) {
    return remembered(
        pessimistic, setup, asked -> excerpt.estimatePessimistic(asked).value().orElse(FAILED));
  }

  /** Takes no lock, which a thread of the common pool must not wait on; a race repeats work. */
  static <K, V> V remembered(Map<K, V> known, K key, Function<K, V> compute) {
    V value = known.get(key);
    if (value == null) {
      value = compute.apply(key);
      known.put(key, value);
    }
    return value;
  }
}
