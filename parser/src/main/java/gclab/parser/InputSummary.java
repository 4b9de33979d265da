package gclab.parser;

import gclab.parser.event.SourceRef;
import java.util.List;

/**
 * What became of the input. Each line of a GC log is used, ignored, foreign or unread.
 *
 * @param files the files that held GC output
 * @param ignoredLines GC detail that is known and of no use, and blank lines
 * @param foreignLines someone else's output
 * @param unreadLines what looks like GC output but was not understood
 * @param firstUnread the first few of those
 * @param skipped files that are no GC logs
 * @param damaged files of which a part or all was lost, such as a cut-off archive
 * @param guesses what had to be assumed about a file, such as that it continues another
 */
public record InputSummary(
    List<String> files,
    long usedLines,
    long ignoredLines,
    long foreignLines,
    long unreadLines,
    List<UnreadLine> firstUnread,
    List<FileProblem> skipped,
    List<FileProblem> damaged,
    List<FileProblem> guesses) {
  /** For a run that was not read from anything, such as a simulated one. */
  public static final InputSummary NONE =
      new InputSummary(List.of(), 0, 0, 0, 0, List.of(), List.of(), List.of());

  /** A line that was not understood, as far as it is surely the JVM's. */
  public record UnreadLine(SourceRef source, String text) {}

  /** A file, and what is wrong with it. */
  public record FileProblem(String file, String reason) {}

  public InputSummary {
    files = List.copyOf(files);
    firstUnread = List.copyOf(firstUnread);
    skipped = List.copyOf(skipped);
    damaged = List.copyOf(damaged);
    guesses = List.copyOf(guesses);
  }

  /** For input that left nothing to guess. */
  public InputSummary(
      List<String> files,
      long usedLines,
      long ignoredLines,
      long foreignLines,
      long unreadLines,
      List<UnreadLine> firstUnread,
      List<FileProblem> skipped,
      List<FileProblem> damaged) {
    this(
        files,
        usedLines,
        ignoredLines,
        foreignLines,
        unreadLines,
        firstUnread,
        skipped,
        damaged,
        List.of());
  }

  public long lines() {
    return usedLines + ignoredLines + foreignLines + unreadLines;
  }
}
