package gclab.simulator.model;

import gclab.parser.Units;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.simulator.Fit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LongSummaryStatistics;
import java.util.function.Predicate;

/** Grades a replay, and says where it departs most from its log, and what usually causes that. */
final class Mismatch {
  private enum Part {
    YOUNG(
        "young pauses",
        kind -> kind == PauseKind.YOUNG,
        "The young generation was sized by flags or rules that the log does not show."),
    FULL(
        "full collections",
        kind -> kind == PauseKind.FULL,
        "They follow from fragmentation, class metadata or the last few percent of a full heap, which a model of bytes sees only roughly."),
    CYCLES(
        "pauses of concurrent cycles",
        kind -> kind != PauseKind.YOUNG && kind != PauseKind.FULL,
        "Cycles started or ran by flags or timing that the log does not show.");

    final String label;
    final String reason;

    @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
    private final Predicate<PauseKind> holds;

    Part(String label, Predicate<PauseKind> holds, String reason) {
      this.label = label;
      this.holds = holds;
      this.reason = reason;
    }

    LongSummaryStatistics in(Run run) {
      return run.pauses().stream()
          .filter(pause -> holds.test(pause.kind()))
          .mapToLong(Pause::durationNanos)
          .summaryStatistics();
    }
  }

  private Mismatch() {}

  static Fit.Quality quality(double countError, double totalError) {
    if (Math.abs(countError) <= 0.1 && Math.abs(totalError) <= 0.2) {
      return Fit.Quality.GOOD;
    }
    return Math.abs(countError) <= 0.25 && Math.abs(totalError) <= 0.5
        ? Fit.Quality.FAIR
        : Fit.Quality.POOR;
  }

  static String between(Run logged, Run replay) {
    double loggedNanos = 1.0 + logged.pauses().stream().mapToLong(Pause::durationNanos).sum();
    Part worst =
        Arrays.stream(Part.values())
            .max(
                Comparator.comparingDouble(
                    part ->
                        Math.abs(part.in(logged).getSum() - part.in(replay).getSum()) / loggedNanos
                            + 2.0
                                * Math.abs(part.in(logged).getCount() - part.in(replay).getCount())
                                / logged.pauses().size()))
            .orElseThrow();
    LongSummaryStatistics real = worst.in(logged);
    LongSummaryStatistics simulated = worst.in(replay);
    boolean asMany = 10 * Math.abs(real.getCount() - simulated.getCount()) <= real.getCount();
    String reason =
        asMany
            ? "Their logged times do not follow their work, as when the host stretches pauses."
            : worst.reason;
    return "The replay departs from the log most in its "
        + worst.label
        + ": "
        + describe(simulated)
        + " against the logged "
        + describe(real)
        + ". "
        + reason;
  }

  private static String describe(LongSummaryStatistics pauses) {
    return Units.count(pauses.getCount()) + " in " + Units.duration((double) pauses.getSum());
  }
}
