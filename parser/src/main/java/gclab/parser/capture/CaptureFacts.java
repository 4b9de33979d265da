package gclab.parser.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import gclab.parser.event.FlightData.Gauge;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.TreeMap;

/**
 * What a captured JVM said of itself, and the kernel of its process. It is stored as a properties
 * file in the folder of the log, so that people can read what they pass on.
 *
 * @param flags those that it was given, without any whose value is free text
 * @param first the host's readings as the capture began
 * @param last the same at its end, with the greatest reading of each resident size
 */
public record CaptureFacts(
    String version,
    List<String> flags,
    Map<Setting, Long> settings,
    Map<Gauge, Long> first,
    Map<Gauge, Long> last) {
  public static final String FILE = "capture.properties";
  public static final String LOG_FILE = "gc.log";
  public static final String RECORDING_FILE = "gc.jfr";

  static final String HEADING = "# gclab capture, format ";
  static final String FIRST_LINE = HEADING + 1;

  /** The facts that are a number. A switch is 0 or 1. */
  public enum Setting {
    PID,
    JDK,
    CPUS,
    MEMORY_BYTES,
    MIN_HEAP_BYTES,
    INITIAL_HEAP_BYTES,
    MAX_HEAP_BYTES,
    REGION_BYTES,
    PARALLEL_WORKERS,
    CONCURRENT_WORKERS,
    COMPRESSED_OOPS,
    PRE_TOUCH,
    START_UPTIME_NANOS,
    /** Absent where the JVM ended before the capture did. */
    END_UPTIME_NANOS
  }

  public CaptureFacts {
    flags = List.copyOf(flags);
    settings = Map.copyOf(settings);
    first = Map.copyOf(first);
    last = Map.copyOf(last);
  }

  OptionalLong get(Setting setting) {
    Long value = settings.get(setting);
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  public byte[] toBytes() {
    var text = new StringBuilder(FIRST_LINE + "\n");
    text.append("version=" + version + "\nflags=" + String.join(" ", flags) + "\n");
    write("", settings, text);
    write("first.", first, text);
    write("last.", last, text);
    return text.toString().getBytes(UTF_8);
  }

  private static void write(String prefix, Map<? extends Enum<?>, Long> values, StringBuilder to) {
    new TreeMap<>(values)
        .forEach((name, value) -> to.append(key(prefix, name) + "=" + value + "\n"));
  }

  /** Throws {@link IllegalArgumentException} for what no capture would have written. */
  static CaptureFacts read(InputStream in) throws IOException {
    var file = new Properties();
    file.load(in);
    String version = file.getProperty("version", "").strip();
    String flags = file.getProperty("flags", "").strip();
    Map<Setting, Long> settings = numbers(file, "", Setting.class);
    long jdk = settings.getOrDefault(Setting.JDK, 0L);
    if (!version.matches("[\\w.+~-]{1,80}") || jdk < 8 || jdk > 999) {
      throw new IllegalArgumentException("it names no JDK");
    }
    return new CaptureFacts(
        version,
        flags.isEmpty() ? List.of() : List.of(flags.split("\\s+")),
        settings,
        numbers(file, "first.", Gauge.class),
        numbers(file, "last.", Gauge.class));
  }

  private static <E extends Enum<E>> Map<E, Long> numbers(
      Properties file, String prefix, Class<E> names) {
    Map<E, Long> values = new EnumMap<>(names);
    for (E name : names.getEnumConstants()) {
      String value = file.getProperty(key(prefix, name), "").strip();
      if (value.matches("\\d{1,18}")) {
        values.put(name, Long.parseLong(value));
      } else if (!value.isEmpty()) {
        throw new IllegalArgumentException(key(prefix, name) + " is no number");
      }
    }
    return values;
  }

  private static String key(String prefix, Enum<?> name) {
    return prefix + name.name().toLowerCase(Locale.ROOT);
  }
}
