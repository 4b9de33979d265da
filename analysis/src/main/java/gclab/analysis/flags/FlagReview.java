package gclab.analysis.flags;

import gclab.analysis.flags.Flag.Topic;
import gclab.analysis.flags.internal.FlagReviewer;
import gclab.analysis.flags.internal.FlagTable;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A pasted command line, explained, checked and migrated: the result of {@code gclab flags}.
 *
 * @param fromJdk the release that the line was written for, where the user said so or its flags
 *     show it
 * @param jdk the release that it is checked against and migrated to
 * @param collector the one that the migrated line runs
 * @param flags the migrated options, quoted for a POSIX shell
 * @param command the whole migrated command, if a whole command was pasted
 * @param problems those of the pasted line on {@code jdk}, worst first
 * @param changes the steps from the pasted line to the migrated one
 * @param explanations one for each GC flag of the pasted line, then for each that was added
 * @param notes what was assumed, and what differs between the releases without any flag
 */
public record FlagReview(
    OptionalInt fromJdk,
    int jdk,
    Collector collector,
    String flags,
    Optional<String> command,
    List<Problem> problems,
    List<Change> changes,
    List<Explanation> explanations,
    List<String> notes) {
  /**
   * What the user said besides the line.
   *
   * @param fromJdk the release that the line runs on today
   * @param jdk the target; without it the line's {@code jdk=N}, else {@code fromJdk}, else the
   *     newest release that takes the line best
   * @param update the target's, if that is JDK 8
   */
  public record Options(
      OptionalInt fromJdk, OptionalInt jdk, OptionalInt update, ArgumentFiles argumentFiles) {
    /** Reads no files. */
    public static final Options DEFAULT =
        new Options(
            OptionalInt.empty(), OptionalInt.empty(), OptionalInt.empty(), ArgumentFiles.REFUSED);

    public Options withFromJdk(int release) {
      return new Options(OptionalInt.of(release), jdk, update, argumentFiles);
    }

    public Options withJdk(int release) {
      return new Options(fromJdk, OptionalInt.of(release), update, argumentFiles);
    }

    /** See {@link FlagTable#parseUpdate}. */
    public Options withUpdate(OptionalInt given) {
      return new Options(fromJdk, jdk, given, argumentFiles);
    }

    public Options withArgumentFiles(ArgumentFiles files) {
      return new Options(fromJdk, jdk, update, files);
    }
  }

  /**
   * What one flag does.
   *
   * @param defaultValue on the target release under its collector, where it is a fixed value
   * @param kept whether the migrated line has the flag
   */
  public record Explanation(
      String flag, Topic topic, String meaning, Optional<String> defaultValue, boolean kept) {}

  public FlagReview {
    problems = List.copyOf(problems);
    changes = List.copyOf(changes);
    explanations = List.copyOf(explanations);
    notes = List.copyOf(notes);
  }

  /** Takes any text that holds flags: a command, a script, a configuration file or a log. */
  public static FlagReview of(String text, Options options) {
    return FlagReviewer.review(text, options);
  }

  /** Whether nothing is known to stop the target release with the line as it was pasted. */
  public boolean starts() {
    return problems.stream().noneMatch(problem -> problem.severity() == Problem.Severity.ERROR);
  }

  /** False where the line {@link #starts} only on some builds of the release or some machines. */
  public boolean certain() {
    return !starts() || problems.stream().noneMatch(problem -> problem.kind().mayNotStart());
  }
}
