package gclab.analysis.flags.internal;

import static org.apache.commons.lang3.StringUtils.defaultIfEmpty;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem.Kind;
import gclab.analysis.flags.Problem.Severity;
import gclab.analysis.flags.internal.FlagInfo.Support;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Collector;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;
import org.apache.commons.lang3.math.NumberUtils;

/** Which releases have an option, and what stands in for it on the others. */
final class Availability {
  /** A row of {@code lifetimes.tsv}, which describes the columns. */
  private record Entry(Pattern option, List<String> cells) {
    /** Loaded on first use, which a line of sound heap and GC flags never comes to. */
    static final List<Entry> ALL = FlagTable.rows("lifetimes.tsv").map(Entry::new).toList();

    Entry(String[] cells) {
      this(Pattern.compile(cells[0]), List.of(cells));
    }

    Support support(int jdk) {
      if (jdk < NumberUtils.toInt(cells.get(1), 0) || reached(cells.get(3).replace("!", ""), jdk)) {
        return Support.FATAL;
      }
      return reached(cells.get(2), jdk) ? Support.WARNS : Support.OK;
    }

    private static boolean reached(String release, int jdk) {
      return !release.isEmpty() && jdk >= Integer.parseInt(release);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // It is passed on, never compared.
  private record Successor(String advice, Flag... flags) {}

  private Availability() {}

  /** The fault of an option that takes no effect on this release. */
  static Optional<Fault> absence(Flag flag, FlagLine line, int jdk) {
    int firstUpdate = JdkNames.UPDATE.releases(flag.name()).map(Range::getMinimum).orElse(0);
    boolean tooEarly = jdk == FlagTable.OLDEST && line.update().orElse(firstUpdate) < firstUpdate;
    Support support = tooEarly ? Support.FATAL : support(flag, jdk);
    if (support.takesEffect()) {
      return Optional.empty();
    } else if (flag.name().contains("Shenandoah") && !JdkTrait.SHENANDOAH.in(jdk)) {
      String text = "exists only in some vendors' builds of JDK " + jdk + ". Others refuse it.";
      return Optional.of(Fault.advisory(Kind.BUILD_DEPENDENT, Severity.WARNING, flag, text));
    }
    boolean alwaysFatal =
        entry(flag).filter(entry -> entry.cells().get(3).endsWith("!")).isPresent();
    boolean ignored =
        support == Support.IGNORED || (line.isOn("IgnoreUnrecognizedVMOptions") && !alwaysFatal);
    Successor successor = successor(flag, jdk);
    String history = tooEarly ? "does not exist before JDK 8u" + firstUpdate : history(flag, jdk);
    String release = history.endsWith("JDK " + jdk) ? ", which" : "; JDK " + jdk;
    String text =
        history
            + (tooEarly ? "; your update" : release)
            + (ignored ? " ignores it. " : " does not start with it. ")
            + successor.advice();
    return Optional.of(
        Fault.fatal(Kind.REMOVED, flag, text, successor.flags()).toleratedIf(ignored));
  }

  static Optional<Fault> deprecation(Flag flag, int jdk) {
    if (support(flag, jdk) != Support.WARNS) {
      return Optional.empty();
    }
    Successor successor = successor(flag, jdk);
    String text = "is deprecated, and JDK " + jdk + " warns about it. " + successor.advice();
    // While they work, dropping these would change the collector or the heap's size.
    return Optional.of(
        (flag.selects().isPresent() && flag.isOn()) || flag.name().equals("MaxRAM")
            ? Fault.advisory(Kind.DEPRECATED, Severity.WARNING, flag, text)
            : Fault.warned(Kind.DEPRECATED, flag, text, successor.flags()));
  }

  private static Support support(Flag flag, int jdk) {
    // -mx1g sets a flag of the table too, but is an option of the launcher.
    return flag.isHotSpot() && flag.word().startsWith("-X")
        ? FlagTable.find(flag).orElseThrow().support(jdk)
        : entry(flag).map(entry -> entry.support(jdk)).orElse(Support.OK);
  }

  private static Optional<Entry> entry(Flag flag) {
    return Entry.ALL.stream()
        .filter(row -> row.option().matcher(flag.word()).matches())
        .findFirst();
  }

  /** Why the release does not have the option. */
  private static String history(Flag flag, int jdk) {
    int[] releases =
        IntStream.rangeClosed(FlagTable.OLDEST, FlagTable.NEWEST)
            .filter(release -> support(flag, release).takesEffect())
            .toArray();
    int last = IntStream.of(releases).filter(release -> release < jdk).max().orElse(0);
    if (releases.length == 0) {
      return "was removed " + (support(flag, 8) == Support.IGNORED ? "in" : "by") + " JDK 8";
    } else if (last == 0) {
      return "needs a newer release, such as JDK " + releases[0];
    }
    // Between two measured releases, only a flag that was made obsolete has a known date.
    boolean dated =
        !flag.isHotSpot()
            || support(flag, last + 1) == Support.IGNORED
            || FlagTable.MEASURED.containsAll(List.of(last, last + 1));
    return dated ? "was removed in JDK " + (last + 1) : "is gone by JDK " + jdk;
  }

  private static Successor successor(Flag flag, int jdk) {
    Entry entry = entry(flag).orElse(null);
    if (entry != null && !entry.cells().get(4).isEmpty()) {
      Flag[] flags =
          Stream.of(entry.cells().get(4).split(" "))
              .map(word -> Flag.parse(entry.option().matcher(flag.word()).replaceFirst(word)))
              .toArray(Flag[]::new);
      return new Successor(defaultIfEmpty(entry.cells().get(5), "Use " + flags[0] + "."), flags);
    } else if (entry != null) {
      return new Successor(defaultIfEmpty(entry.cells().get(5), "Remove it."));
    } else if (flag.name().endsWith("RAMFraction") && flag.number().orElse(0) > 0) {
      double percent = Math.floor(1e6 / (double) flag.number().getAsLong()) / 1e4;
      String name = flag.name().replace("Default", "").replace("Fraction", "Percentage");
      Flag share = Flag.of(name, BigDecimal.valueOf(percent).toPlainString());
      return new Successor("Use " + share + ".", share);
    } else if (flag.topic() == Flag.Topic.LOGGING && JdkTrait.UNIFIED_LOGGING.in(jdk)) {
      return new Successor("GC logging is set with -Xlog since JDK 9, as in -Xlog:gc*.");
    }
    boolean ofCms = flag.collectors().equals(Set.of(Collector.CMS)) && !JdkTrait.CMS.in(jdk);
    return new Successor(ofCms ? "It belonged to CMS. Remove it." : "Remove it.");
  }
}
