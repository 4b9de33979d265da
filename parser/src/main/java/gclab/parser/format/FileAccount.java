package gclab.parser.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What became of one file. */
public sealed interface FileAccount {
  /**
   * It gave nothing.
   *
   * @param advice how to get a file that would; empty where the user has only picked a wrong one
   */
  record Skipped(String reason, String advice) implements FileAccount {
    public Skipped(String reason) {
      this(reason, "");
    }
  }

  /** It holds a JVM's output, or may, and none of that could be read. */
  record Broken(String reason) implements FileAccount {}

  /**
   * It gave events or facts.
   *
   * @param firstUnread what may be shown of the first unread lines, by their numbers
   * @param damage why a part of it was lost
   * @param guesses what had to be assumed to read it
   */
  record Read(
      long usedLines,
      long ignoredLines,
      long foreignLines,
      long unreadLines,
      Map<Long, String> firstUnread,
      Optional<String> damage,
      List<String> guesses)
      implements FileAccount {
    public static final int MOST_SHOWN = 10;
  }
}
