package gclab.simulator.tune;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.base.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What heap buys: one collector at several sizes.
 *
 * @param points simulated, by rising heap; sizes that run out of memory are left out
 * @param today the log's own figures, whatever its collector
 */
public record HeapCurve(Collector collector, List<Point> points, Point today) {
  /**
   * One heap size with its flags.
   *
   * @param safe whether it passes the tests that a recommendation must
   */
  public record Point(long heapBytes, FlagLine flags, Figures figures, boolean safe) {}

  /** The chosen line in other heaps or, without one, today's flags with the warnings' remedies. */
  static HeapCurve of(Selection selection, FlagLine todaysFlags, TuningContext context) {
    var search = new Search(context, selection.collector(), true);
    long chosenBytes = selection.heapBytes();
    List<Long> heaps =
        Stream.of(0.5, 0.7, 1.0, 1.5, 2.0)
            .map(factor -> factor == 1 ? chosenBytes : HeapSizes.roundDown(factor * chosenBytes))
            .filter(bytes -> bytes >= HeapSizes.SMALLEST_BYTES)
            .toList();
    Optional<Candidate> chosen = selection.chosen();
    Function<Long, Optional<Point>> at =
        bytes -> {
          Draft draft = chosen.map(line -> line.draft().inHeap(bytes)).orElse(search.seed(bytes));
          return point(
              chosen.filter(any -> bytes == chosenBytes).orElseGet(() -> search.candidate(draft)));
        };
    return new HeapCurve(
        selection.collector().orElseThrow(),
        Tasks.map(heaps, at).stream().flatMap(Optional::stream).toList(),
        new Point(context.heapBytes, todaysFlags, context.baseline(), !context.need.isShort()));
  }

  private static Optional<Point> point(Candidate line) {
    boolean safe =
        Promise.HOLDS_THE_DATA.check(line).or(() -> Promise.NO_NEW_FAILURE.check(line)).isEmpty();
    return line.prediction()
        .map(Prediction::figures)
        .or(() -> line.models().findFirst().map(own -> own.estimateWhole(line.inForce())))
        .filter(figures -> !figures.outOfMemory())
        .map(figures -> new Point(line.heapBytes(), line.line().gcFlags(), figures, safe));
  }
}
