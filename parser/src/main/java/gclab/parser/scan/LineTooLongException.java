package gclab.parser.scan;

/**
 * A line is longer than {@link LineSplitter#MAX_LINE_BYTES}, which ends the reading of its file.
 */
public final class LineTooLongException extends Exception {
  LineTooLongException() {}

  public String reason() {
    return "it has a line longer than the limit of " + (LineSplitter.MAX_LINE_BYTES >> 20) + " MB";
  }
}
