package gclab.report;

/**
 * How a report is written as text.
 *
 * @param width in characters; prose wraps there, and flags never do
 * @param colour whether to use ANSI colours
 * @param detailed every finding and table, rather than a summary of one screen
 */
public record TextOptions(int width, boolean colour, boolean detailed) {
  public static final TextOptions DEFAULT = new TextOptions(100, false, false);
}
