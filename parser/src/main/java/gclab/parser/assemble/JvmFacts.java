package gclab.parser.assemble;

import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Jvm.Format;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the lines so far have said or shown about their JVM. */
public final class JvmFacts {
  /** The facts that are a number. A switch is 0 or 1. */
  public enum Figure {
    JDK,
    CPUS,
    MEMORY,
    MIN_HEAP,
    INITIAL_HEAP,
    MAX_HEAP,
    REGION,
    ESTIMATED_REGION,
    PARALLEL_WORKERS,
    CONCURRENT_WORKERS,
    COMPRESSED_OOPS,
    PRE_TOUCH
  }

  /** Stands for no upper bound in {@link #writtenBy}. */
  public static final int LATEST = Integer.MAX_VALUE;

  private static final double ROUNDING = 1.2;
  private static final int[] LIKELIEST_UNIFIED = {17, 11, 21, 25};
  private static final int[] LIKELIEST_LEGACY = {8, 7, 6};

  private final Map<Figure, Long> figures = new EnumMap<>(Figure.class);
  private final Set<Feature> features = EnumSet.noneOf(Feature.class);
  private List<String> flags = List.of();
  private @Nullable String version;
  private boolean hasCauses;
  private boolean lacksCauses;
  private int oldestJdk;
  private int newestJdk = LATEST;
  @Nullable Format format;
  @Nullable Collector collector;
  @Nullable String label;

  /** The words of an unknown prefix. They may name the JVM, or only the file that a line was in. */
  List<String> prefix = List.of();

  public void set(Figure figure, long value) {
    figures.put(figure, value);
  }

  /** Sets a figure unless it is known already, as from a header. */
  public void suggest(Figure figure, long value) {
    if (!figures.containsKey(figure)) {
      set(figure, value);
    }
  }

  /** Zero when unknown. */
  long get(Figure figure) {
    Long value = figures.get(figure);
    return value == null ? 0 : value;
  }

  public void collector(Collector shown) {
    collector = shown;
  }

  public boolean uses(Collector candidate) {
    return collector == candidate;
  }

  /** DefNew and ParNew run beside either old generation, so they only settle it provisionally. */
  public void suggestCollector(Collector likely) {
    if (collector == null) {
      collector = likely;
    }
  }

  public void feature(Feature feature) {
    features.add(feature);
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Notes a form that only these releases print. */
  public void writtenBy(int oldest, int newest) {
    oldestJdk = Math.max(oldestJdk, oldest);
    newestJdk = Math.min(newestJdk, newest);
  }

  /** Notes a collection of JDK 8 or earlier. JDK 8 gives the cause unless it is told not to. */
  void collected(boolean withCause) {
    hasCauses |= withCause;
    lacksCauses |= !withCause;
  }

  /** Takes a version such as 17.0.15+6 or 1.8.0_472-b08. */
  public void version(String logged) {
    // On standard output an application can write into the line.
    String text = logged.indexOf(' ') < 0 ? logged : logged.substring(0, logged.indexOf(' '));
    version = text;
    int from = text.startsWith("1.") || text.startsWith("1,") ? 2 : 0;
    int to = from;
    while (to < Math.min(text.length(), from + 3)
        && text.charAt(to) >= '0'
        && text.charAt(to) <= '9') {
      to++;
    }
    if (to > from) {
      set(Figure.JDK, Integer.parseInt(text, from, to, 10));
    }
  }

  public void flags(List<String> words) {
    flags = words;
    LoggedFlags.read(words, this);
  }

  boolean mayBeSameJvm(JvmFacts other) {
    return agree(format, other.format)
        && agree(family(), other.family())
        && agree(label, other.label)
        && agree(version, other.version)
        && agreeOn(Figure.MAX_HEAP, other)
        && agreeOn(Figure.REGION, other);
  }

  /** The header that JDK 8 repeats after rotation also has the flags that ergonomics set since. */
  boolean hasOtherFlags(JvmFacts other) {
    return !flags.containsAll(other.flags) && !other.flags.containsAll(flags);
  }

  /** The JVM rounds what it was asked for, and its log rounds again. */
  private boolean agreeOn(Figure figure, JvmFacts other) {
    long less = Math.min(get(figure), other.get(figure));
    return less == 0 || Math.max(get(figure), other.get(figure)) < ROUNDING * less;
  }

  /** Whether this JVM's heap, if its limit is known, can have been so large. */
  boolean mayCommit(long bytes) {
    return get(Figure.MAX_HEAP) == 0 || bytes < ROUNDING * get(Figure.MAX_HEAP);
  }

  /** A stretch of a CMS log without an old collection can look like Serial's. */
  private @Nullable Collector family() {
    return collector == Collector.CMS ? Collector.SERIAL : collector;
  }

  private static boolean agree(@Nullable Object one, @Nullable Object other) {
    return one == null || other == null || one.equals(other);
  }

  /** Adds what another part of the same run knows. */
  void absorb(JvmFacts other) {
    for (Map.Entry<Figure, Long> figure : other.figures.entrySet()) {
      suggest(figure.getKey(), figure.getValue());
    }
    features.addAll(other.features);
    writtenBy(other.oldestJdk, other.newestJdk);
    hasCauses |= other.hasCauses;
    lacksCauses |= other.lacksCauses;
    flags = flags.isEmpty() ? other.flags : flags;
    version = version == null ? other.version : version;
    format = format == null ? other.format : format;
    label = label == null ? other.label : label;
    prefix = prefix.isEmpty() ? other.prefix : prefix;
    if (collector == null || other.collector == Collector.CMS) {
      collector = other.collector;
    }
  }

  Jvm toJvm() {
    Jvm.Builder jvm =
        Jvm.builder(format == null ? Format.LEGACY : format, likelyJdk()).flags(flags);
    if (collector != null) {
      jvm.collector(collector);
    }
    if (version != null) {
      jvm.version(version);
    }
    if (label != null) {
      jvm.label(label);
    }
    for (Feature feature : features) {
      jvm.feature(feature);
    }
    for (Map.Entry<Figure, Long> figure : figures.entrySet()) {
      long value = figure.getValue();
      int count = (int) Math.min(value, Integer.MAX_VALUE);
      switch (figure.getKey()) {
        case JDK -> jvm.jdk(count);
        case CPUS -> jvm.cpus(count);
        case MEMORY -> jvm.memoryBytes(value);
        case MIN_HEAP -> jvm.minHeapBytes(value);
        case INITIAL_HEAP -> jvm.initialHeapBytes(value);
        case MAX_HEAP -> jvm.maxHeapBytes(value);
        case REGION -> jvm.regionBytes(value);
        case ESTIMATED_REGION -> {
          if (!figures.containsKey(Figure.REGION)) {
            jvm.regionBytes(value).feature(Feature.REGION_SIZE_ESTIMATED);
          }
        }
        case PARALLEL_WORKERS -> jvm.parallelWorkers(count);
        case CONCURRENT_WORKERS -> jvm.concurrentWorkers(count);
        case COMPRESSED_OOPS -> jvm.compressedOops(value != 0);
        case PRE_TOUCH -> jvm.preTouch(value != 0);
      }
    }
    return jvm.build();
  }

  /** Of the releases that the forms allow, the one most widely run. */
  private int likelyJdk() {
    if (figures.containsKey(Figure.JDK)) {
      return (int) get(Figure.JDK);
    }
    boolean unified = format == Format.UNIFIED;
    int newest = collector == Collector.CMS ? Math.min(newestJdk, 13) : newestJdk;
    newest = lacksCauses && !hasCauses && !unified ? Math.min(newest, 7) : newest;
    for (int jdk : unified ? LIKELIEST_UNIFIED : LIKELIEST_LEGACY) {
      if (jdk >= oldestJdk && jdk <= newest) {
        return jdk;
      }
    }
    int nearest = newest == LATEST ? oldestJdk : Math.max(oldestJdk, newest);
    return unified ? Math.max(9, nearest) : Math.min(8, nearest);
  }
}
