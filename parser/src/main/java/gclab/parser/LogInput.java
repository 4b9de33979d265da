package gclab.parser;

import java.nio.file.Path;

/**
 * A file, archive or folder to read.
 *
 * @param name what to call it in results and messages
 */
public record LogInput(String name, Path path) {
  public static LogInput of(Path path) {
    return new LogInput(path.toString(), path);
  }
}
