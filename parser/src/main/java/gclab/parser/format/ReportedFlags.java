package gclab.parser.format;

import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The flags that a JVM was given, with the values that it made of them. Its command line may hold
 * secrets, so it only tells which flags were given where ergonomics has since adjusted one.
 */
public final class ReportedFlags {
  /** Who last set a flag. */
  public enum Source {
    DEFAULT,
    ERGONOMICS,
    USER
  }

  /** The flags whose text is one of the JVM's own words. Any other may be private. */
  private static final Set<String> MODES =
      Set.of("ShenandoahGCMode", "ShenandoahGCHeuristics", "NativeMemoryTracking");

  private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w{0,100}");
  private static final Pattern MODE = Pattern.compile("[a-z]{1,16}");
  private static final Pattern MENTION =
      Pattern.compile("(?<!\\S)(?:-XX:[+-]?(\\w+)|(-Xm[nsx]|-Xss)\\d)");
  private static final String[] UNITS = {"", "k", "m", "g"};

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> asGiven = new HashSet<>();
  private final Set<String> ergonomic = new HashSet<>();

  /** These may also be words within a property's value. */
  private final Set<String> mentioned = new HashSet<>();

  /** Takes one row of the JVM's table of flags. */
  public void add(String name, String value, boolean isText, Source source) {
    if (!NAME.matcher(name).matches()
        || (isText && !(MODES.contains(name) && MODE.matcher(value).matches()))) {
      return;
    }
    values.put(name, value);
    // Starting a recording sets that one.
    if (source != Source.DEFAULT && !name.equals("FlightRecorder")) {
      (source == Source.ERGONOMICS ? ergonomic : asGiven).add(name);
    }
  }

  public void mentionedIn(String arguments) {
    for (Matcher mention = MENTION.matcher(arguments); mention.find(); ) {
      mentioned.add(mention.group(1) == null ? mention.group(2) : mention.group(1));
    }
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public boolean wasGiven(String name) {
    return asGiven.contains(name) || (ergonomic.contains(name) && mentioned.contains(name));
  }

  public boolean isOn(String name) {
    return "true".equals(values.get(name));
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public long number(String name, long otherwise) {
    String value = values.getOrDefault(name, "");
    return value.matches("\\d{1,18}") ? Long.parseLong(value) : otherwise;
  }

  /** As on a command line. Like JDK 8's logs, it names the collector even if nobody chose it. */
  public List<String> words(Optional<Collector> collector) {
    Set<String> names = new TreeSet<>(values.keySet());
    names.removeIf(name -> !wasGiven(name));
    collector.map(Collector::flagName).ifPresent(names::add);
    List<String> words = new ArrayList<>();
    abbreviate("-Xms", names, words, "InitialHeapSize", "MinHeapSize");
    abbreviate("-Xmx", names, words, "MaxHeapSize");
    abbreviate("-Xmn", names, words, "MaxNewSize", "NewSize");
    if (mentioned.contains("-Xss") && ergonomic.contains("ThreadStackSize")) {
      names.add("ThreadStackSize");
    }
    // The JVM refuses a flag that stands before the one that unlocks it.
    for (String unlock : List.of("UnlockDiagnosticVMOptions", "UnlockExperimentalVMOptions")) {
      if (isOn(unlock) && names.remove(unlock)) {
        words.add("-XX:+" + unlock);
      }
    }
    for (String name : names) {
      String value = values.get(name);
      if (value != null) {
        words.add(
            switch (value) {
              case "true" -> "-XX:+" + name;
              case "false" -> "-XX:-" + name;
              default -> "-XX:" + name + "=" + value;
            });
      }
    }
    return words;
  }

  private void abbreviate(String option, Set<String> names, List<String> words, String... flags) {
    long size = number(flags[0], 0);
    if (mentioned.contains(option)
        && size > 0
        && (asGiven.contains(flags[0]) || ergonomic.contains(flags[0]))) {
      int unit = Math.min(UNITS.length - 1, Long.numberOfTrailingZeros(size) / 10);
      words.add(option + (size >> (10 * unit)) + UNITS[unit]);
      List.of(flags).forEach(names::remove);
    }
  }
}
