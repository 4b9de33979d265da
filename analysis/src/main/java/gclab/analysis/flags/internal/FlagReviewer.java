package gclab.analysis.flags.internal;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagReview;
import gclab.analysis.flags.Problem;
import gclab.analysis.flags.Problem.Kind;
import gclab.parser.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Makes a {@link FlagReview}: settles the two releases, then checks, migrates and explains. */
public final class FlagReviewer {
  private static final Set<Kind> OF_ANOTHER_RELEASE =
      Set.of(Kind.REMOVED, Kind.DEPRECATED, Kind.BUILD_DEPENDENT);

  private FlagReviewer() {}

  public static FlagReview review(String text, FlagReview.Options options) {
    PastedFlags pasted = PastedFlags.read(text, options.argumentFiles());
    if (pasted.flags().isEmpty()) {
      throw pasted.noOptions();
    }
    int named = options.jdk().orElse(pasted.jdk().orElse(options.fromJdk().orElse(0)));
    int jdk = named > 0 ? named : likelyRelease(pasted::on);
    if (!FlagTable.covers(jdk)) {
      throw new BadInputException(
          "gclab knows the flags of JDK 8 and later, not those of JDK %s. Give a later release to move to."
              .formatted(jdk));
    }
    FlagLine line = pasted.on(jdk).withUpdate(options.update());
    OptionalInt from = options.fromJdk().isPresent() ? options.fromJdk() : origin(line, jdk);
    Migration migration = Migration.leavingCms(line.withJdk(from.orElse(jdk)), jdk);
    FlagLine migrated = migration.flags();

    var notes = new ArrayList<String>();
    if (named == 0) {
      notes.add(
          "No release was given, so the flags are checked against JDK %s, the likeliest for them. Name your release to be sure."
              .formatted(jdk));
    }
    FlagTable.releaseNote(jdk).ifPresent(notes::add);
    notes.addAll(new ReleaseNotes(from.orElse(jdk), jdk, migrated).all());
    notes.addAll(pasted.readingNotes(jdk));
    return new FlagReview(
        from,
        jdk,
        FlagCheck.collectorOf(migrated, jdk),
        pasted.quoted(migrated.words()),
        pasted.command(migrated),
        Stream.concat(FlagCheck.problems(line, jdk).stream(), pasted.misplaced())
            .sorted(Comparator.comparing(Problem::severity))
            .toList(),
        migration.changes(),
        Meanings.explain(line, migrated, jdk),
        notes);
  }

  /**
   * A {@code jdk=N} other than the target, or else an earlier release that suits the line better.
   */
  private static OptionalInt origin(FlagLine line, int jdk) {
    if (line.jdk().orElse(jdk) != jdk) {
      return line.jdk();
    }
    int likely = likelyRelease(release -> line);
    return likely < jdk && misfits(line, likely) < misfits(line, jdk)
        ? OptionalInt.of(likely)
        : OptionalInt.empty();
  }

  /** The newest long-term release that suits the line best, unless the very newest is better. */
  private static int likelyRelease(IntFunction<FlagLine> lineOn) {
    return Stream.concat(
            FlagTable.RELEASES.stream().sorted(Comparator.reverseOrder()),
            Stream.of(FlagTable.NEWEST))
        .min(Comparator.comparingLong(release -> misfits(lineOn.apply(release), release)))
        .orElseThrow();
  }

  /** A flag that stops the release counts twice as much as one that draws a warning. */
  private static long misfits(FlagLine line, int jdk) {
    return FlagCheck.faults(line.filter(Spelling::isKnown), jdk).stream()
        .filter(fault -> OF_ANOTHER_RELEASE.contains(fault.kind()))
        .mapToLong(fault -> fault.isFatal() ? 2 : 1)
        .sum();
  }
}
