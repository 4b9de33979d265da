package gclab.simulator.tune;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.Range;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One set of flags to run with.
 *
 * @param line every heap and GC flag, and any other that has to be added
 * @param heapBytes zero for a log without sizes. Where the log does not state its maximum and the
 *     heap stays as it is, the line names none.
 * @param containerLine the same with the heap as a share of the memory limit, if one was given;
 *     still with {@code -Xmx} where no share gives that heap
 * @param remove the old flags to take off the command line, without private values
 * @param prediction declined for advice that is not simulated
 * @param runTime empty without a prediction or a clock
 * @param risks the gravest first
 * @param container the memory that the line needs; empty for a log without sizes
 * @param objection why it is not advised; empty for the lines that are
 */
public record Recommendation(
    FlagLine line,
    long heapBytes,
    Optional<FlagLine> containerLine,
    FlagLine remove,
    List<Amendment> changes,
    Answer<Prediction> prediction,
    Optional<RunTime> runTime,
    List<Effect> effects,
    List<Caveat> risks,
    @SuppressWarnings("exports") Optional<ContainerLimit> container,
    Optional<Breach> objection) {
  /** How long the work takes, as factors of its time under today's flags. */
  public record RunTime(double factor, Range range) {}

  static Recommendation of(Candidate line, Optional<Breach> objection) {
    TuningContext context = line.context();
    List<Amendment> changes = line.line().changes();
    FlagLine pasted = line.line().pasted();
    Optional<Prediction> whole = line.prediction();
    return new Recommendation(
        pasted,
        line.heapBytes(),
        inShares(pasted, context),
        changes.stream().map(Amendment::removed).reduce(FlagLine.EMPTY, FlagLine::plus).effective(),
        changes,
        whole.map(Answer::of).orElseGet(() -> Answer.decline(Tuning.whyNotSimulated(context.fit))),
        whole.flatMap(known -> known.range().elapsedSeconds()).flatMap(time -> runTime(line, time)),
        Effect.of(line),
        Caveat.risks(line, context),
        context.containerFor(line.inForce()),
        objection);
  }

  private static Optional<FlagLine> inShares(FlagLine line, TuningContext context) {
    long limitBytes = context.request.memoryLimitBytes().orElse(0);
    int jdk = context.machine.jdk();
    return context
        .containerFor(line)
        .filter(needed -> needed.bytes() <= limitBytes)
        .map(any -> HeapSizes.asShares(line, limitBytes, jdk))
        .filter(
            form -> context.current.startsWith(form.filter(Flag::shapesGc).unlockedFor(jdk), jdk));
  }

  private static Optional<RunTime> runTime(Candidate line, Range elapsed) {
    Figures today = line.forecast().orElseThrow().today();
    double seconds = today.elapsedSeconds().orElse(0);
    Stream<Figures> runs = Stream.of(line.context().baseline(), today, line.figures());
    if (seconds <= 0 || runs.anyMatch(Figures::outOfMemory)) {
      return Optional.empty();
    }
    var range = new Range(elapsed.low() / seconds, elapsed.high() / seconds);
    return Optional.of(new RunTime(line.figures().elapsedSeconds().orElseThrow() / seconds, range));
  }

  /** Whether it is for another collector than today's. */
  public boolean moves() {
    var moving = Set.<Amendment.Reason>of(Amendment.Plain.COLLECTOR, Amendment.Plain.SUCCESSOR);
    return changes.stream().map(Amendment::reason).anyMatch(moving::contains);
  }

  /** The line, ready to paste. */
  public String flags() {
    return line.toString();
  }
}
