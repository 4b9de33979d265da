package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.simulator.collector.Knob;

/** One difference between today's flags and recommended ones, and the reason for it. */
public record Amendment(FlagLine removed, FlagLine added, Reason reason) {
  /** Whether it takes the flag out for the sake of another release. */
  boolean carries(Flag flag) {
    return reason instanceof Carried && removed.flags().contains(flag);
  }

  /** Why flags change. */
  public sealed interface Reason {}

  /** A finding's remedy. */
  public record Cure(Finding finding) implements Reason {}

  /** The target release does not take the old flags. */
  public record Carried(Change change) implements Reason {}

  /** The search chose this setting, which is {@code raised} above today's or not. */
  public record Turn(@SuppressWarnings("exports") Knob.Setting setting, boolean raised)
      implements Reason {}

  /** The reasons that have no detail. */
  public enum Plain implements Reason {
    COLLECTOR,
    /** G1 takes the place of a collector that the release has lost, or warns of. */
    SUCCESSOR,
    HEAP,
    /** The flags were a part of the old heap's size, or no longer suit the line. */
    CONSEQUENCE,
    /** The caller gave them. */
    GIVEN
  }
}
