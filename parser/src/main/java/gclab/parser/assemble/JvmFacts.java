package gclab.parser.assemble;

import static gclab.parser.assemble.JvmFacts.LATEST;
import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Jvm.Format;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    MAX_YOUNG,
    SOFT_HEAP,
    REGION,
    ESTIMATED_REGION,
    PARALLEL_WORKERS,
    CONCURRENT_WORKERS,
    PAUSE_GOAL,
    COMPRESSED_OOPS,
    PRE_TOUCH
  }

  /** Stands for no upper bound in {@link #jdkRange}. */
  public static final int LATEST = Integer.MAX_VALUE;

  /** In a logged command line the JVM has spelled out every value. */
  private static final Map<String, Figure> FLAGS =
      Map.of(
          "-XX:MinHeapSize",
          Figure.MIN_HEAP,
          "-XX:InitialHeapSize",
          Figure.INITIAL_HEAP,
          "-XX:MaxHeapSize",
          Figure.MAX_HEAP,
          "-XX:G1HeapRegionSize",
          Figure.REGION,
          "-XX:ParallelGCThreads",
          Figure.PARALLEL_WORKERS,
          "-XX:ConcGCThreads",
          Figure.CONCURRENT_WORKERS,
          "-XX:ActiveProcessorCount",
          Figure.CPUS);

  private static final Pattern RELEASE = Pattern.compile("(?:1[.,])?+(\\d{1,3})");
  private static final double ROUNDING = 1.2;
  private static final int[] LIKELIEST_UNIFIED = {17, 11, 21, 25};
  private static final int[] LIKELIEST_LEGACY = {8, 7, 6};

  private final Map<Figure, Long> figures = new EnumMap<>(Figure.class);
  private final Set<Feature> features = EnumSet.noneOf(Feature.class);
  public List<String> flags = List.of();
  private @Nullable String version;
  private boolean hasCauses;
  private boolean lacksCauses;
  private int oldestJdk;
  private int newestJdk = LATEST;
  public @Nullable Format format;
  public @Nullable Collector collector;
  public @Nullable String label;

  /** The words of an unknown prefix. They may name the JVM, or only the file that a line was in. */
  List<String> prefix = List.of();

  public void set(Figure figure, long value) {
    figures.put(figure, value);
  }

  /** Sets a figure unless it is known already, as from a header. */
  public void suggest(Figure figure, long value) {
    figures.putIfAbsent(figure, value);
  }

  /** Zero when unknown. */
  public long get(Figure figure) {
    return figures.getOrDefault(figure, 0L);
  }

  public void collector(Collector shown) {
    collector = shown;
  }

  public boolean uses(Collector candidate) {
    return collector == candidate;
  }

  /** For a sign that does not settle it: DefNew and ParNew run beside either old generation. */
  public void suggestCollector(Collector likely) {
    collector = collector == null ? likely : collector;
  }

  public void feature(Feature feature) {
    features.add(feature);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Narrows the possible releases, by a form of line that only these print. */
  public void jdkRange(int oldest, int newest) {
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
    version = logged.split(" ", 2)[0];
    Matcher release = RELEASE.matcher(version);
    if (release.lookingAt()) {
      set(Figure.JDK, Integer.parseInt(release.group(1)));
    }
  }

  public void commandLine(List<String> words) {
    flags = words;
    for (String word : words) {
      String[] flag = word.split("=", 2);
      Figure figure = FLAGS.get(flag[0]);
      if (figure != null && flag.length == 2 && flag[1].matches("[1-9]\\d{0,16}")) {
        set(figure, Long.parseLong(flag[1]));
      }
      for (Collector named : Collector.values()) {
        collector = word.equals("-XX:+" + named.flagName()) ? named : collector;
      }
      int on = word.startsWith("-XX:+") ? 1 : 0;
      switch (word) {
        case "-XX:+UseParallelOldGC" -> collector(Collector.PARALLEL);
        case "-XX:+UseParNewGC" -> {
          feature(Feature.PAR_NEW);
          suggestCollector(Collector.SERIAL);
        }
        case "-XX:+CMSIncrementalMode" -> feature(Feature.INCREMENTAL_CMS);
        case "-XX:+UseCompressedOops", "-XX:-UseCompressedOops" -> set(Figure.COMPRESSED_OOPS, on);
        case "-XX:+AlwaysPreTouch", "-XX:-AlwaysPreTouch" -> set(Figure.PRE_TOUCH, on);
        default -> {}
      }
    }
  }

  boolean mayBeSameJvm(JvmFacts other) {
    return agree(format, other.format)
        && mayBeSameCollector(collector, other.collector)
        && agree(label, other.label)
        && agree(version, other.version)
        && agreeOn(Figure.MAX_HEAP, other)
        && agreeOn(Figure.REGION, other);
  }

  /** The header that JDK 8 repeats after rotation also has the flags that ergonomics set since. */
  boolean hasOtherFlags(JvmFacts other) {
    return !flags.containsAll(other.flags) && !other.flags.containsAll(flags);
  }

  /** Allows for rounding: the JVM aligns the sizes that it is given, and its log rounds again. */
  private boolean agreeOn(Figure figure, JvmFacts other) {
    long less = Math.min(get(figure), other.get(figure));
    return less == 0 || Math.max(get(figure), other.get(figure)) < ROUNDING * less;
  }

  /** Whether this JVM's heap, if its limit is known, can have been so large. */
  boolean mayCommit(long bytes) {
    return get(Figure.MAX_HEAP) == 0 || bytes < ROUNDING * get(Figure.MAX_HEAP);
  }

  /** A stretch of a CMS log without an old collection can look like Serial's. */
  public static boolean mayBeSameCollector(@Nullable Collector one, @Nullable Collector other) {
    return agree(
        one == Collector.CMS ? Collector.SERIAL : one,
        other == Collector.CMS ? Collector.SERIAL : other);
  }

  private static boolean agree(@Nullable Object one, @Nullable Object other) {
    return one == null || other == null || one.equals(other);
  }

  /** Adds what another part of the same run knows. */
  void merge(JvmFacts other) {
    other.figures.forEach(figures::putIfAbsent);
    features.addAll(other.features);
    jdkRange(other.oldestJdk, other.newestJdk);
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

  public Jvm toJvm() {
    boolean estimated = !figures.containsKey(Figure.REGION) && get(Figure.ESTIMATED_REGION) > 0;
    if (estimated) {
      feature(Feature.REGION_SIZE_ESTIMATED);
    }
    return new Jvm(
        format == null ? Format.LEGACY : format,
        likelyJdk(),
        Optional.ofNullable(collector),
        count(Figure.JDK),
        Optional.ofNullable(version),
        Optional.ofNullable(label),
        flags,
        count(Figure.CPUS),
        amount(Figure.MEMORY),
        amount(Figure.MIN_HEAP),
        amount(Figure.INITIAL_HEAP),
        amount(Figure.MAX_HEAP),
        amount(Figure.SOFT_HEAP),
        amount(estimated ? Figure.ESTIMATED_REGION : Figure.REGION),
        count(Figure.PARALLEL_WORKERS),
        count(Figure.CONCURRENT_WORKERS),
        amount(Figure.PAUSE_GOAL),
        Optional.ofNullable(figures.get(Figure.COMPRESSED_OOPS)).map(on -> on != 0),
        Optional.ofNullable(figures.get(Figure.PRE_TOUCH)).map(on -> on != 0),
        features);
  }

  private OptionalLong amount(Figure figure) {
    return PendingPause.optional(figures.getOrDefault(figure, ABSENT));
  }

  private OptionalInt count(Figure figure) {
    int count = (int) Math.min(get(figure), Integer.MAX_VALUE);
    return figures.containsKey(figure) ? OptionalInt.of(count) : OptionalInt.empty();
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
