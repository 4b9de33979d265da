package gclab.simulator.collector;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.plan.HeapSizes;
import gclab.parser.Units;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One decision that a search makes for a collector.
 *
 * @param names the flags that it replaces
 * @param choices the empty line leaves them all at their defaults
 * @param margins how many times over a choice must clear the model's error; below zero where a
 *     choice is preferred to the default
 * @param level rises as the knob is turned up
 */
public record Knob(
    List<String> names,
    List<FlagLine> choices,
    int margins,
    ToDoubleFunction<ResolvedJvm> level,
    Purpose purpose) {

  /** Why it is turned up, turned down, or left to the JVM; each a sentence. */
  public record Purpose(String up, String down, String unset) {}

  /**
   * A collector's knobs for one heap.
   *
   * @param knobs the one that matters most first
   * @param merit why to move to this collector, as a sentence
   * @param welcomesNewcomers whether users of other collectors are offered it here
   */
  public record Panel(List<Knob> knobs, String merit, boolean welcomesNewcomers) {}

  /**
   * What the choices have to suit.
   *
   * @param start the JVM before any knob is turned
   * @param startFails whether that JVM is predicted to be unsafe, which takes replays to tell
   * @param knowsCpus whether its CPUs were stated, and not guessed from the log
   * @param shortPauses whether they are asked for, even at some cost in their total
   */
  public record Brief(
      ResolvedJvm start,
      BooleanSupplier startFails,
      boolean knowsCpus,
      boolean shortPauses,
      Optional<Duration> maxPause,
      RunAnalysis logged) {
    public double p95Ms() {
      return Units.millis(
          logged.statistics().pauses().map(all -> (double) all.p95Nanos()).orElse(0.0));
    }

    public boolean found(FindingId id) {
      return logged.diagnosis().find(id).isPresent();
    }

    /** Whether promotion has outrun the collector. */
    private boolean lostRace() {
      return found(FindingId.CONCURRENT_MODE_FAILURE)
          || found(FindingId.PROMOTION_FAILED)
          || found(FindingId.EVACUATION_FAILURE);
    }

    /**
     * Whether marking may start at another threshold. That takes a failure, logged or predicted, or
     * marking that never rests: else it only moves a cycle past the log's end.
     */
    public boolean mayMoveMarking(boolean later) {
      return lostRace() ? !later : found(FindingId.OLD_CYCLE_CHURN) || startFails.getAsBoolean();
    }

    /** The empty line, then these shares of the heap as round sizes. */
    public List<FlagLine> sizes(String prefix, DoubleStream shares) {
      return orUnset(
          shares
              .mapToLong(share -> HeapSizes.roundDown(share * start.heap().maxMb() * MB))
              .filter(bytes -> bytes >= 8 * MB)
              .distinct()
              .mapToObj(bytes -> FlagLine.of(Flag.size(prefix, bytes))));
    }
  }

  /** The empty line, then these values of a flag, each with the same companions. */
  public static List<FlagLine> values(String name, LongStream values, Flag... companions) {
    return orUnset(values.mapToObj(value -> FlagLine.of(Flag.of(name, value)).plus(companions)));
  }

  private static List<FlagLine> orUnset(Stream<FlagLine> choices) {
    return Stream.concat(Stream.of(FlagLine.EMPTY), choices).toList();
  }

  public FlagLine reset(FlagLine line) {
    return line.without(names.toArray(String[]::new));
  }

  /** The part of the line that it decides. */
  public FlagLine setting(FlagLine line) {
    return line.filter(flag -> names.contains(flag.name()));
  }

  public Knob keeping(Predicate<FlagLine> allowed) {
    return new Knob(names, choices.stream().filter(allowed).toList(), margins, level, purpose);
  }
}
