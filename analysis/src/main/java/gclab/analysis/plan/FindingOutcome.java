package gclab.analysis.plan;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.intent.TargetJvm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What becomes of a finding under other flags.
 *
 * @param simulated whether a prediction showed it; otherwise it follows from the remedy alone
 */
public record FindingOutcome(Finding finding, Result result, boolean simulated) {
  /** Best first. */
  public enum Result {
    FIXED,
    IMPROVED,
    REMAINS,
    /** The cure lies in the application or the host. */
    NOT_FLAGS;

    /** The name in JSON. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The diagnoses of a log's replay, and of the same work under other flags. */
  public record Simulated(Diagnosed replay, Diagnosed prediction) {}

  /** Of a part of a simulated run, which is so many times as long. */
  public record Diagnosed(Diagnosis diagnosis, double times) {
    private double stoppedNanos(Finding finding) {
      return times * (double) finding.stoppedNanos().orElse(0);
    }
  }

  /** These are nothing but a setting, so they end with it. */
  private static final Set<FindingId> ENDED_BY_THEIR_REMEDY =
      EnumSet.of(
          FindingId.RISKY_FLAGS,
          FindingId.METASPACE_THRESHOLD_GC,
          FindingId.PREVENTIVE_GC,
          FindingId.TOO_FEW_GC_THREADS,
          FindingId.HEAP_RESIZING,
          FindingId.MEMORY_OVERCOMMIT);

  /**
   * These lie in one collector, or in how it sizes its generations, so they stay behind with it.
   */
  private static final Set<FindingId> ENDED_BY_ANOTHER_COLLECTOR =
      EnumSet.of(
          FindingId.HEAP_RESIZING,
          FindingId.GENERATION_MISFIT,
          FindingId.WRONG_COLLECTOR,
          FindingId.CONCURRENT_MODE_FAILURE,
          FindingId.EVACUATION_FAILURE,
          FindingId.ALLOCATION_STALL,
          FindingId.HUMONGOUS_ALLOCATION);

  private static final double CLEARLY_LESS = 0.75;

  /**
   * For each warning and critical finding, causes before their symptoms.
   *
   * @param remedied the causes whose remedy the line follows
   * @param moves whether the line has another collector
   */
  public static List<FindingOutcome> of(
      Diagnosis logged, List<Finding> remedied, boolean moves, Optional<Simulated> simulated) {
    var outcomes = new ArrayList<FindingOutcome>();
    for (Finding cause : logged.findings()) {
      boolean followed =
          remedied.contains(cause) || (moves && ENDED_BY_ANOTHER_COLLECTOR.contains(cause.id()));
      Result expected =
          followed
              ? Result.IMPROVED
              : cause.remedy().kind() == Remedy.Kind.INVESTIGATION
                  ? Result.NOT_FLAGS
                  : Result.REMAINS;
      for (Finding finding :
          Stream.concat(Stream.of(cause), cause.symptoms().stream())
              .filter(each -> each.severity().isAlarm())
              .toList()) {
        // ZGC and Shenandoah both stall, so a move from one to the other may not end that.
        boolean recurs =
            finding.id() == FindingId.ALLOCATION_STALL
                && simulated
                    .flatMap(both -> both.prediction.diagnosis.find(finding.id()))
                    .isPresent();
        boolean ends =
            (moves && !recurs && ENDED_BY_ANOTHER_COLLECTOR.contains(finding.id()))
                || (remedied.contains(finding) && ENDED_BY_THEIR_REMEDY.contains(finding.id()));
        Optional<Result> shown =
            simulated
                .flatMap(both -> shown(finding, both))
                .filter(result -> !ends && isCredible(result, finding, cause, followed));
        outcomes.add(
            new FindingOutcome(
                finding,
                shown.orElse(ends ? Result.FIXED : expected),
                shown.isPresent() || (ends && moves && simulated.isPresent())));
      }
    }
    return outcomes;
  }

  /** With the flags that its remedy has on that JVM. */
  public FindingOutcome on(TargetJvm target) {
    return new FindingOutcome(
        finding.with(finding.remedy().on(target), finding.symptoms()), result, simulated);
  }

  /** The model knows sizes and collectors, but few settings, and nothing of the application. */
  private static boolean isCredible(
      Result result, Finding finding, Finding cause, boolean followed) {
    return switch (cause.remedy().kind()) {
      case TUNING -> true;
      case SETTING -> result != Result.REMAINS || !followed;
      case INVESTIGATION ->
          !MemoryNeed.meansFullHeap(cause)
              && (result == Result.FIXED
                  || (result == Result.IMPROVED && finding.id() == FindingId.LONG_PAUSE));
    };
  }

  /** Empty unless the replay has reproduced at least half of the finding. */
  private static Optional<Result> shown(Finding finding, Simulated both) {
    Diagnosis after = both.prediction.diagnosis;
    double loggedNanos = (double) finding.stoppedNanos().orElse(0);
    Finding replayed = both.replay.diagnosis.find(finding.id()).orElse(null);
    if (replayed == null
        || after.check(finding.id()) == Diagnosis.Check.UNCHECKED
        || 2 * both.replay.stoppedNanos(replayed) < loggedNanos) {
      return Optional.empty();
    }
    // A cause is not fixed while the prediction still warns of one of its symptoms.
    boolean lingers =
        finding.symptoms().stream()
            .flatMap(symptom -> after.find(symptom.id()).stream())
            .anyMatch(left -> left.severity().isAlarm());
    double beforeNanos = Math.min(both.replay.stoppedNanos(replayed), loggedNanos);
    return after
        .find(finding.id())
        .map(
            left ->
                both.prediction.stoppedNanos(left) < CLEARLY_LESS * beforeNanos
                    ? Result.IMPROVED
                    : Result.REMAINS)
        .or(() -> Optional.of(lingers ? Result.IMPROVED : Result.FIXED));
  }
}
