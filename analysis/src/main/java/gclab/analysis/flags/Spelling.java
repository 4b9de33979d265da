package gclab.analysis.flags;

import gclab.analysis.flags.Problem.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Works out which flag was meant. */
final class Spelling {
  /** A name this near to only one flag is corrected; one further off is just suggested. */
  private static final int SURE_EDITS = 2;

  private static final int LONGEST_NAME = 80;
  private static final List<String> HEAP_OPTIONS = List.of("-Xmx", "-Xms", "-Xmn", "-Xss");

  private static final class Known {
    static final List<FlagInfo> FLAGS = FlagTable.all();
  }

  private record Guess(String name, boolean sure) {}

  private Spelling() {}

  static Fault unknown(Flag flag, int jdk, boolean tolerated) {
    Optional<Guess> guess = nearest(flag.name(), jdk);
    String message =
        tolerated
            ? "is not a flag of HotSpot, and is skipped in silence."
            : "is not a flag of HotSpot, so the JVM does not start.";
    Flag[] repair = {};
    if (guess.isPresent()) {
      int start = flag.isSwitch() ? "-XX:+".length() : "-XX:".length();
      Flag meant =
          Flag.parse(
              flag.word().substring(0, start)
                  + guess.get().name()
                  + flag.word().substring(start + flag.name().length()));
      message += " Did you mean " + meant.redacted() + "?";
      repair = guess.get().sure() ? new Flag[] {meant} : repair;
    } else {
      message += " Remove it, unless your vendor's build or platform adds it.";
    }
    return tolerated
        ? Fault.noisy(Kind.MISSPELT, flag, message, repair)
        : Fault.fatal(Kind.MISSPELT, flag, message, repair);
  }

  /**
   * For a slip in an option's prefix, as in {@code -xmx4g}, {@code Xmx4g} or {@code -XX+UseG1GC}.
   */
  static Optional<Flag> withSoundPrefix(String word) {
    int start = 0;
    while (start < word.length() && word.charAt(start) == '-') {
      start++;
    }
    String bare = word.substring(start);
    for (String option : HEAP_OPTIONS) {
      if (bare.regionMatches(true, 0, option, 1, 3)
          && Sizes.lenient(bare.substring(3)).isPresent()) {
        return Optional.of(Flag.parse(option + bare.substring(3)));
      }
    }
    int name = 0;
    while (name < bare.length() && "xX:;".indexOf(bare.charAt(name)) >= 0) {
      name++;
    }
    Flag meant = Flag.parse("-XX:" + bare.substring(name));
    return (name > 1 && bare.regionMatches(true, 0, "XX", 0, 2))
            || FlagTable.find(meant).isPresent()
        ? Optional.of(meant)
        : Optional.empty();
  }

  private static Optional<Guess> nearest(String name, int jdk) {
    if (name.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    String typed = name.toLowerCase(Locale.ROOT);
    var distance = new LevenshteinDistance(Math.max(SURE_EDITS, typed.length() / 3));
    String best = "";
    int bestRank = Integer.MAX_VALUE;
    boolean tied = false;
    for (FlagInfo info : Known.FLAGS) {
      String known = info.name().toLowerCase(Locale.ROOT);
      int edits =
          known.equals("use" + typed) || known.equals("use" + typed + "gc")
              ? 1
              : distance.apply(typed, known);
      if (edits >= 0) {
        // Of two equally near names, the one that this release has is the likelier.
        int rank = 2 * edits + (info.support(jdk).takesEffect() ? 0 : 1);
        tied = rank == bestRank || (tied && rank > bestRank);
        best = rank < bestRank ? info.name() : best;
        bestRank = Math.min(rank, bestRank);
      }
    }
    return best.isEmpty()
        ? Optional.empty()
        : Optional.of(new Guess(best, !tied && bestRank / 2 <= SURE_EDITS));
  }
}
