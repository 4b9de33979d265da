package gclab.parser.source;

import java.io.IOException;
import java.io.InputStream;

/** Receives each file that {@link Sources} finds. */
public interface TextVisitor {
  /**
   * One unpacked file, which may be anything: the visitor decides whether it is a log.
   *
   * @param name unique within this walk, and the same on every walk over the same inputs
   * @param text ASCII-compatible bytes without a byte order mark. It ends early, rather than
   *     throwing, where the file is damaged. The visitor need not read it all, nor close it.
   */
  void file(String name, InputStream text) throws IOException;

  /** A file, or the rest of one, could not be read. */
  void damaged(String name, String reason);
}
