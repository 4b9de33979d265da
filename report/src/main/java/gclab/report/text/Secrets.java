package gclab.report.text;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Jvm;
import java.util.regex.Pattern;

/** Keeps the values of system properties and agents' options out of reports, which get shared. */
public final class Secrets {
  private static final Pattern VALUE =
      Pattern.compile("(?<![\\w-])((?:-D|-javaagent:|-agentlib:|-agentpath:)[^\\s=]{1,200}=).*");

  private Secrets() {}

  /** The logged command line, quoted for a shell. */
  public static String commandLine(Jvm jvm) {
    return FlagLine.of(jvm.flags()).redacted().toString();
  }

  /** A scenario's flags as they were typed, unless they hold such a value. */
  public static String typed(String flags) {
    if (!VALUE.matcher(flags).find()) {
      return flags;
    }
    FlagLine line = FlagLine.parse(flags);
    var shown = new StringBuilder();
    line.jdk().ifPresent(jdk -> shown.append("jdk=").append(jdk).append(' '));
    line.cpus().ifPresent(cpus -> shown.append("cpus=").append(cpus).append(' '));
    return shown.append(line.redacted()).toString();
  }

  /** A raw line of a log. Where a value ends is unknown there, so the rest of the line goes. */
  public static String hideIn(String line) {
    return VALUE.matcher(line).replaceFirst("$1...");
  }
}
