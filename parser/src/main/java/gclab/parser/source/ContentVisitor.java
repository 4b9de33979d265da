package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;

/** Receives each file that {@link Sources} finds. */
public interface ContentVisitor {
  /**
   * One unpacked file, which may be anything: the visitor decides whether it is a log.
   *
   * @param name unique within this walk, and the same on every walk over the same inputs
   * @param content its bytes, or after a byte order mark its text in UTF-8. It ends early, rather
   *     than throwing, where the file is damaged. The visitor need not read it all, nor close it.
   */
  void file(String name, InputStream content) throws IOException;

  /** A file, or the rest of one, could not be read. */
  void damaged(String name, String reason);

  /** Something that has no content to read. */
  default void skipped(String name, String reason) {}
}
