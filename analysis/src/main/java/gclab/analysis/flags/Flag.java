package gclab.analysis.flags;

import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.flags.internal.Sizes;
import gclab.analysis.flags.internal.Topics;
import gclab.parser.event.Collector;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One word of a JVM's command line.
 *
 * @param word as it was typed, without a shell's quotes
 * @param name HotSpot's name for what it sets, so {@code MaxHeapSize} for {@code -Xmx4g}; for other
 *     options the part before the value, such as {@code -Xlog} or {@code -Duser.timezone}
 * @param value "true" or "false" for {@code -XX:+} and {@code -XX:-}; empty when there is none
 */
public record Flag(String word, String name, String value) {
  private static final String XX = "-XX:";

  /** The options whose size follows them without a sign, and the names that they go by. */
  private static final Map<String, String> SIZE_OPTIONS =
      Map.of("mx", "MaxHeapSize", "ms", "InitialHeapSize", "mn", "MaxNewSize", "ss", "-Xss");

  /** Of a shell, a batch file or a template. In {@code %p%t} the JVM fills in a log's name. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\$[\\w{(]|%(?![pt]_?%)[A-Za-z_]\\w{0,80}%|!\\w{1,80}!|\\{[{%\\w]|@[\\w.]{1,80}@|<\\w{1,80}>|<%|`");

  /** What a flag is about. */
  public enum Topic {
    /** Selects the collector. */
    COLLECTOR,
    /** Sizes the whole heap. */
    HEAP,
    /** Anything else that changes how memory is collected, generation sizes included. */
    TUNING,
    /** GC logging. */
    LOGGING,
    /** Makes experimental or diagnostic flags available. */
    UNLOCK,
    OTHER
  }

  public static Flag parse(String word) {
    int equals = word.indexOf('=');
    if (word.startsWith(XX + "+") || word.startsWith(XX + "-")) {
      String name = word.substring(XX.length() + 1, equals < 0 ? word.length() : equals);
      return new Flag(word, name, String.valueOf(word.charAt(XX.length()) == '+'));
    }
    // The launcher also has the old short forms -mx4g, -ms4g and -ss1m.
    int letters = word.startsWith("-X") ? 2 : 1;
    String sizeName = SIZE_OPTIONS.get(StringUtils.mid(word, letters, 2));
    if (sizeName != null && (letters == 2 || word.matches("-(mx|ms|ss)\\d.*"))) {
      return new Flag(word, sizeName, word.substring(letters + 2));
    }
    if ((word.startsWith("-Xminf") || word.startsWith("-Xmaxf"))
        && Sizes.isDecimal(word.substring(6))) {
      // The free ratios, as shares of 1.
      String name = word.startsWith("-Xminf") ? "MinHeapFreeRatio" : "MaxHeapFreeRatio";
      return new Flag(
          word, name, Long.toString((long) (100 * Double.parseDouble(word.substring(6)))));
    }
    int start = word.startsWith(XX) ? XX.length() : 0;
    boolean colonForm =
        word.startsWith("-Xlog")
            || word.startsWith("-Xbootclasspath")
            || word.startsWith(XX + "StartFlightRecording:")
            || word.startsWith(XX + "FlightRecorderOptions:");
    int end = colonForm ? word.indexOf(':', start) : equals;
    return end < 0
        ? new Flag(word, word.substring(start), "")
        : new Flag(word, word.substring(start, end), word.substring(end + 1));
  }

  /** {@code -XX:+name} or {@code -XX:-name}. */
  public static Flag of(String name, boolean on) {
    return parse(XX + (on ? "+" : "-") + name);
  }

  /** {@code -XX:name=value}. */
  public static Flag of(String name, String value) {
    return parse(XX + name + "=" + value);
  }

  public static Flag of(String name, long value) {
    return of(name, Long.toString(value));
  }

  /** A size after its prefix, such as {@code "-Xmx"} or {@code "-XX:NewSize="}. */
  public static Flag size(String prefix, long bytes) {
    return parse(prefix + Sizes.format(bytes));
  }

  public static Flag selecting(Collector collector) {
    return of(collector.flagName(), true);
  }

  /** Whether it names an entry of the {@link FlagTable}, rightly or not. */
  public boolean isHotSpot() {
    return word.startsWith(XX) || (SIZE_OPTIONS.containsValue(name) && !name.equals("-Xss"));
  }

  /** Whether it is written {@code -XX:+} or {@code -XX:-}. */
  public boolean isSwitch() {
    return word.startsWith(XX + "+") || word.startsWith(XX + "-");
  }

  public boolean isOn() {
    return word.startsWith(XX + "+");
  }

  /** {@code -Xms} also sets MinHeapSize, {@code -Xmn} NewSize, and G1IHOP its older name. */
  public List<String> namesSet() {
    if (name.equals("G1IHOP")) {
      return List.of(name, "InitiatingHeapOccupancyPercent");
    }
    if (word.startsWith("-Xms") || word.startsWith("-ms")) {
      return List.of(name, "MinHeapSize");
    }
    return word.startsWith("-Xmn") ? List.of(name, "NewSize") : List.of(name);
  }

  /** Whether a script or a template has yet to fill something in, as in {@code -Xmx$HEAP}. */
  public boolean hasPlaceholder() {
    return PLACEHOLDER.matcher(word).find();
  }

  /** Whether it is one of {@link #namesSet}. */
  public boolean sets(String setting) {
    return name.equals(setting)
        || ((setting.endsWith("Size") || name.equals("G1IHOP")) && namesSet().contains(setting));
  }

  /** The value as a whole number or a size in bytes; empty if a JVM would not read it as one. */
  public OptionalLong number() {
    return Sizes.strict(value);
  }

  public OptionalDouble decimal() {
    return Sizes.isDecimal(value)
        ? OptionalDouble.of(Double.parseDouble(value))
        : OptionalDouble.empty();
  }

  public Topic topic() {
    return Topics.of(this);
  }

  /** Whether it selects, sizes or tunes the collector. Logging does not count. */
  public boolean shapesGc() {
    return EnumSet.of(Topic.COLLECTOR, Topic.HEAP, Topic.TUNING).contains(topic());
  }

  /** The collectors under which it has an effect. */
  public Set<Collector> collectors() {
    return Topics.collectors(this);
  }

  /** The collector that it switches on or off. */
  public Optional<Collector> selects() {
    for (Collector collector : Collector.values()) {
      if (collector.flagName().equals(name)) {
        return Optional.of(collector);
      }
    }
    return Optional.empty();
  }

  /** The flag without what may be private: property values, agent options, commands and paths. */
  public Flag redacted() {
    if (isSwitch()
        || (number().isPresent() && isHotSpot())
        || (shapesGc() && (decimal().isPresent() || hasPlaceholder()))) {
      return this;
    }
    int keep = word.startsWith("-") ? word.length() : 0;
    boolean harmless = word.equals("-verbose:gc") || word.equals("-Xlog:disable");
    for (int at = word.startsWith(XX) ? XX.length() : 0; at < keep && !harmless; at++) {
      if (word.charAt(at) == '=' || (word.charAt(at) == ':' && !word.startsWith("-D"))) {
        keep = at + 1;
        break;
      }
    }
    return keep == word.length() ? this : parse(word.substring(0, keep) + "...");
  }

  @Override
  public String toString() {
    return word;
  }
}
