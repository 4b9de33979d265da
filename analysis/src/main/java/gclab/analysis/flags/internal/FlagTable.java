package gclab.analysis.flags.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gclab.analysis.flags.Flag;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.IntegerRange;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Every {@code -XX} flag of each release from {@link #OLDEST} to {@link #NEWEST}. A row is parsed
 * only when it is asked for, so that checking a logged command line costs next to nothing.
 */
public final class FlagTable {
  /** The long-term releases, among which gclab chooses where none is named. */
  public static final List<Integer> RELEASES = List.of(8, 11, 17, 21, 25);

  /** The releases whose JVMs the table was taken from. The rest come from HotSpot's source. */
  public static final List<Integer> MEASURED = List.of(8, 9, 10, 11, 17, 20, 21, 22, 23, 24, 25);

  public static final int OLDEST = 8;

  /** The newest release that gclab knows. */
  public static final int NEWEST = 27;

  static final Flag UNLOCK_EXPERIMENTAL = Flag.of("UnlockExperimentalVMOptions", true);
  static final Flag UNLOCK_DIAGNOSTIC = Flag.of("UnlockDiagnosticVMOptions", true);

  /** From 5 to 99, alone or at the start of a version. */
  private static final Pattern RELEASE =
      Pattern.compile("(?s)(?:1\\.)?+([5-9]|[1-9]\\d)(?:[.u+_-].*)?");

  private static final Pattern UPDATE_OF_8 =
      Pattern.compile("(?:1\\.)?8(?:(?:u|\\.0[._])(\\d{1,4})|\\.0-b)");
  private static final Map<String, FlagInfo> PARSED = new ConcurrentHashMap<>();

  private FlagTable() {}

  /** Loaded on first use, and sorted by name. */
  private static final class Rows {
    static final List<String> ALL = resource("jvm-flags.tsv").lines().toList();
  }

  /** Whether the table knows this release's flags. It says nothing of those before the first. */
  static boolean covers(int jdk) {
    return jdk >= OLDEST;
  }

  /** A sentence on a release that was not measured. */
  public static Optional<String> releaseNote(int jdk) {
    String note =
        jdk > NEWEST
            ? "JDK %s is newer than gclab knows, and is treated as JDK " + NEWEST + "."
            : "gclab knows JDK %s from OpenJDK's source, and has not run it.";
    return !covers(jdk) || MEASURED.contains(jdk)
        ? Optional.empty()
        : Optional.of(note.formatted(jdk) + " Try any flags with java -version first.");
  }

  /** The same for a release past {@link #NEWEST} alone, which every answer must mention. */
  public static Optional<String> newerNote(int jdk) {
    return jdk > NEWEST ? releaseNote(jdk) : Optional.empty();
  }

  /** Reads "17", "17.0.9", "1.8" or "8u202" as a feature release. */
  public static int parseRelease(String text) {
    Matcher release = RELEASE.matcher(text);
    if (!release.matches()) {
      throw new BadInputException(
          "'" + text + "' is not a JDK release. Give its number, such as 8, 17 or 21.");
    }
    return Integer.parseInt(release.group(1));
  }

  /** The update in a version of JDK 8, such as "8u144", "8.0.144" or "1.8.0_144-b01". */
  public static OptionalInt parseUpdate(String version) {
    Matcher update = UPDATE_OF_8.matcher(version);
    return update.lookingAt()
        ? OptionalInt.of(update.group(1) == null ? 0 : Integer.parseInt(update.group(1)))
        : OptionalInt.empty();
  }

  /** Whether this release starts with the flag and acts on it, with or without a warning. */
  public static boolean accepts(String name, int jdk) {
    return find(name).filter(info -> info.support(jdk).takesEffect()).isPresent();
  }

  /** As the JVM prints it; empty where it depends on the machine or on the heap's size. */
  public static Optional<String> defaultValue(String name, int jdk, Collector collector) {
    return find(name).flatMap(info -> info.defaultValue(jdk, collector));
  }

  /** The option that the release demands for this flag, or for this value of it. */
  public static Optional<Flag> unlock(Flag flag, int jdk) {
    return switch (flag.name() + "=" + flag.value()) {
      case "ShenandoahGCMode=iu" -> Optional.of(UNLOCK_EXPERIMENTAL);
      case "ShenandoahGCMode=passive", "ShenandoahGCHeuristics=aggressive" ->
          Optional.of(UNLOCK_DIAGNOSTIC);
      case "ShenandoahGCMode=generational" ->
          Optional.of(UNLOCK_EXPERIMENTAL)
              .filter(unlock -> !JdkTrait.SHENANDOAH_GENERATIONAL_IS_A_PRODUCT.in(jdk));
      default -> find(flag).flatMap(info -> info.unlock(jdk));
    };
  }

  public static Optional<FlagInfo> find(Flag flag) {
    return flag.isHotSpot() ? find(flag.name()) : Optional.empty();
  }

  public static Optional<FlagInfo> find(String name) {
    return Optional.ofNullable(PARSED.computeIfAbsent(name, FlagTable::search));
  }

  private static @Nullable FlagInfo search(String name) {
    int at = -Collections.binarySearch(Rows.ALL, name) - 1;
    boolean found = at >= 0 && at < Rows.ALL.size() && Rows.ALL.get(at).startsWith(name + "\t");
    return found ? new FlagInfo(Rows.ALL.get(at)) : null;
  }

  static List<String> names() {
    return Rows.ALL.stream().map(row -> row.substring(0, row.indexOf('\t'))).toList();
  }

  /** The cells of one of the smaller tables, whose rows may leave out empty cells at their end. */
  public static Stream<String[]> rows(String table) {
    return resource(table)
        .lines()
        .filter(row -> !row.isEmpty() && !row.startsWith("#"))
        .map(row -> (row + "\t".repeat(5)).split("\t", -1));
  }

  /** Reads "8", "8-13" or "14-". */
  static IntegerRange releases(String text) {
    String[] ends = text.split("-", -1);
    int first = Integer.parseInt(ends[0]);
    return IntegerRange.of(first, NumberUtils.toInt(ends[ends.length - 1], Integer.MAX_VALUE));
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(FlagTable.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
