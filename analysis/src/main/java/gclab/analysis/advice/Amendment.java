package gclab.analysis.advice;

import gclab.analysis.findings.Finding;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Optional;

/** One difference between today's flags and recommended ones, and the reason for it. */
public record Amendment(FlagLine removed, FlagLine added, Ground ground) {
  /** Why flags change. */
  public sealed interface Ground {}

  /** A finding's remedy, at its own value. */
  public record Cure(Finding finding) implements Ground {}

  /**
   * The collector changes.
   *
   * @param merit the collector's own sentence, where it has a model
   * @param retired the collector that the release no longer runs without a warning
   */
  public record NewCollector(Optional<String> merit, Optional<Collector> retired)
      implements Ground {}

  /**
   * {@code fromBytes} equals {@code toBytes} where only the initial heap or the spelling changes.
   */
  public record NewHeap(long fromBytes, long toBytes) implements Ground {}

  /** A search turned the knob of these flags; {@code why} is the collector's own sentence. */
  public record Turn(List<String> names, String why) implements Ground {}

  /** The target release does not take the old flags. */
  public record Carried(Change change) implements Ground {}

  /** The flag checks object to the flag. */
  public record Objection(Problem problem) implements Ground {}

  /** The flags do nothing, or others need them. */
  public record Tidying() implements Ground {}
}
