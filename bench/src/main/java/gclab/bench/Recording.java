package gclab.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gclab.parser.GcLogReader;
import gclab.parser.event.Run;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * One real run of a program.
 *
 * @param set the collection that it belongs to
 * @param group the runs of one program on one machine, which all do the same work
 * @param cpus zero where all runs of its set had the same
 * @param source whether the other runs of its group are predicted from it
 * @param seconds how long it took; zero if that is not known, or was fixed by a rate of traffic
 * @param allocatedBytes by the JVM's own count; zero if that is not known
 */
record Recording(
    String set,
    String program,
    String group,
    String name,
    Path log,
    int jdk,
    int cpus,
    String flags,
    double load,
    boolean outOfMemory,
    boolean source,
    double seconds,
    double allocatedBytes) {
  /** All of our own runs have it, so that page faults do not fall into pauses. */
  static final String PRE_TOUCH = "-XX:+AlwaysPreTouch";

  private static final Pattern AGE_LINE =
      Pattern.compile(
          "^(.*\\[gc,age *\\].*|Desired survivor size.*|- age +\\d+:.*)\n", Pattern.MULTILINE);

  /** Its machine and flags, as {@code --flags} takes them. */
  String scenario() {
    return "jdk=" + jdk + (cpus > 0 ? " cpus=" + cpus : " " + PRE_TOUCH) + " " + flags;
  }

  boolean inCycles() {
    return flags.matches(".*Use(Z|Shenandoah)GC.*");
  }

  /** The two forms of ZGC on JDK 21 are different collectors. */
  String collector() {
    return flags.replaceAll(".*Use(\\w+)GC.*", "$1")
        + (flags.contains("+ZGenerational") ? "+" : "");
  }

  Run run() {
    return GcLogReader.read(log).runs().get(0);
  }

  /** Without the age tables, which production logs seldom have. */
  Run runAsInProduction() {
    if (!log.toString().endsWith(".gz")) {
      return run();
    }
    try (InputStream in = new GZIPInputStream(Files.newInputStream(log))) {
      String text = new String(in.readAllBytes(), ISO_8859_1);
      Path plain = Files.createTempFile("recording", ".log");
      try {
        Files.writeString(
            plain,
            AGE_LINE
                .matcher(text)
                .replaceAll("")
                .replace("\n: ", ": ")
                .replace(" -XX:+PrintTenuringDistribution", ""),
            ISO_8859_1);
        return GcLogReader.read(plain).runs().get(0);
      } finally {
        Files.delete(plain);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
