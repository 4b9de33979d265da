package gclab.analysis.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Reads entries from docs/findings.md, which the build packs beside this class. */
final class Catalogue {
  private static final String MANUAL = load();

  private Catalogue() {}

  static Explanation explain(FindingId id) {
    int entry = after("\n### " + id.id() + "\n", 0);
    return new Explanation(item("Meaning", entry), item("Threshold", entry), item("Remedy", entry));
  }

  /** An item of the list is one line. */
  private static String item(String name, int entry) {
    int start = after("- **" + name + ":** ", entry);
    return MANUAL.substring(start, MANUAL.indexOf('\n', start)).replace("`", "");
  }

  private static int after(String marker, int from) {
    int at = MANUAL.indexOf(marker, from);
    if (at < 0) {
      throw new IllegalStateException("findings.md lacks " + marker.strip());
    }
    return at + marker.length();
  }

  private static String load() {
    try (InputStream in =
        Objects.requireNonNull(
            Catalogue.class.getResourceAsStream("findings.md"), "findings.md is not packed")) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
