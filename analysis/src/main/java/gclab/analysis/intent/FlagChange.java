package gclab.analysis.intent;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;

/** Flags to append to a line, and to take off it. One without a value stands for any. */
public record FlagChange(FlagLine added, FlagLine removed) {
  /** The line after this change. */
  public FlagLine applyTo(FlagLine line) {
    FlagLine moved = added.collector().map(collector -> Lines.under(line, collector)).orElse(line);
    // A bound that is left beside a new one may contradict it.
    return Lines.minus(moved, removed).filter(flag -> !sets(flag)).plus(added);
  }

  /** Without what the line holds already. */
  public FlagChange beyond(FlagLine line) {
    FlagLine missing = Lines.beyond(added, line);
    boolean onlyUnlocks =
        missing.flags().stream().allMatch(flag -> flag.topic() == Flag.Topic.UNLOCK);
    return new FlagChange(onlyUnlocks ? FlagLine.EMPTY : missing, removed);
  }

  /** Whether it gives this flag's setting any value. */
  public boolean sets(Flag flag) {
    return added.flags().stream().anyMatch(own -> Lines.overlap(own, flag));
  }

  public boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }
}
