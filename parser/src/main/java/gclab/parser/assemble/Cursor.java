package gclab.parser.assemble;

/** The place in a file that is being read. */
public final class Cursor {
  final String file;
  public long line;

  /** Set when the current line turns out to hold GC output that fits nowhere. */
  public boolean misfit;

  public Cursor(String file) {
    this.file = file;
  }
}
