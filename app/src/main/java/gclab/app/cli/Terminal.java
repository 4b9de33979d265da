package gclab.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.report.text.SafeText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.OptionalInt;

/**
 * The three standard streams, and what is at their other end.
 *
 * @param columns the width of standard output, if it is a terminal
 */
public record Terminal(
    InputStream in, OutputStream out, PrintStream err, OptionalInt columns, boolean errIsTerminal) {
  /** The launcher says which streams are terminals; the bare jar can only ask about all of them. */
  public static Terminal system() {
    Integer told = Integer.getInteger("gclab.stdoutColumns");
    int columns = told != null ? told : isInteractive() ? 80 : 0;
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        columns > 0 ? OptionalInt.of(columns) : OptionalInt.empty(),
        told != null ? Boolean.getBoolean("gclab.stderrIsTerminal") : columns > 0);
  }

  @SuppressWarnings(
      "SystemConsoleNull") // JDK 22 to 24, which have a console regardless, are left out.
  private static boolean isInteractive() {
    int jdk = Runtime.version().feature();
    return (jdk < 22 || jdk > 24) && System.console() != null;
  }

  /** Says something on standard error. It may quote the user's text, so escapes are disarmed. */
  void tell(String message) {
    err.println("gclab: " + SafeText.lines(message));
  }

  boolean wantsColour() {
    String noColour = System.getenv("NO_COLOR");
    return columns.isPresent()
        && (noColour == null || noColour.isEmpty())
        && !"dumb".equals(System.getenv("TERM"));
  }
}
