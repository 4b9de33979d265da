package gclab.analysis.plan;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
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
public record Fate(Finding finding, Result result, boolean simulated) {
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

  /**
   * The diagnoses of a log's replay, and of the same work under other flags.
   *
   * @param compacts whether the prediction has full collections
   */
  public record Simulated(Diagnosed replay, Diagnosed prediction, boolean compacts) {}

  /** Of a part of a simulated run, which is so many times as long. */
  public record Diagnosed(Diagnosis diagnosis, double times) {}

  /** These are nothing but a setting, so they end with it. */
  private static final Set<FindingId> ENDED_BY_THEIR_REMEDY =
      EnumSet.of(
          FindingId.RISKY_FLAGS,
          FindingId.METASPACE_THRESHOLD_GC,
          FindingId.PREVENTIVE_GC,
          FindingId.WRONG_COLLECTOR,
          FindingId.HEAP_RESIZING,
          FindingId.MEMORY_OVERCOMMIT);

  /**
   * These lie in one collector, or in how it sizes its generations, so they stay behind with it.
   */
  private static final Set<FindingId> ENDED_BY_ANOTHER_COLLECTOR =
      EnumSet.of(FindingId.HEAP_RESIZING, FindingId.GENERATION_MISFIT, FindingId.WRONG_COLLECTOR);

  /** A replay with less of a finding's stopped time has not reproduced it. */
  private static final double REPRODUCED = 0.5;

  private static final double CLEARLY_LESS = 0.75;

  private static final String GOAL = "MaxGCPauseMillis";
  private static final long USUAL_GOAL_MS = 200;

  /** For each warning and critical finding, causes before their symptoms. */
  public static List<Fate> of(
      Diagnosis logged, FlagLine today, Optional<FlagLine> advised, Optional<Simulated> simulated) {
    FlagLine line = advised.orElse(today);
    var fates = new ArrayList<Fate>();
    for (Finding cause : logged.findings()) {
      boolean remedied =
          (advised.isPresent() && follows(cause.remedy(), today, line))
              || (ENDED_BY_ANOTHER_COLLECTOR.contains(cause.id())
                  && !line.collector().equals(today.collector()));
      boolean elsewhere = cause.remedy().kind() == Remedy.Kind.INVESTIGATION;
      Result untouched = elsewhere ? Result.NOT_FLAGS : Result.REMAINS;
      for (Finding finding :
          Stream.concat(Stream.of(cause), cause.symptoms().stream())
              .filter(each -> each.severity().isAlarm())
              .toList()) {
        Result expected =
            !remedied
                ? untouched
                : finding.equals(cause) && ENDED_BY_THEIR_REMEDY.contains(cause.id())
                    ? Result.FIXED
                    : Result.IMPROVED;
        Optional<Result> shown =
            simulated
                .filter(both -> finding.id() != FindingId.LONG_PAUSE || !raisesGoal(today, line))
                .flatMap(both -> shown(finding, both))
                .filter(result -> isCredible(result, finding, cause, remedied))
                .map(
                    result ->
                        result == Result.FIXED && lingers(finding, simulated.orElseThrow())
                            ? Result.IMPROVED
                            : result);
        fates.add(new Fate(finding, shown.orElse(expected), shown.isPresent()));
      }
    }
    return fates;
  }

  /** With the flags that its remedy has on that JVM. */
  public Fate on(TargetJvm target) {
    return new Fate(
        finding.with(finding.remedy().on(target), finding.symptoms()), result, simulated);
  }

  /** The rule lets longer pauses pass under a higher goal, which makes none of them shorter. */
  private static boolean raisesGoal(FlagLine today, FlagLine line) {
    return line.number(GOAL).orElse(0) > today.number(GOAL).orElse(USUAL_GOAL_MS);
  }

  /** A cause is not fixed while the prediction still warns of one of its symptoms. */
  private static boolean lingers(Finding finding, Simulated both) {
    return finding.symptoms().stream()
        .flatMap(symptom -> both.prediction.diagnosis.find(symptom.id()).stream())
        .anyMatch(left -> left.severity().isAlarm());
  }

  /** The model knows sizes and collectors, but few settings, and nothing of the application. */
  private static boolean isCredible(
      Result result, Finding finding, Finding cause, boolean remedied) {
    return switch (cause.remedy().kind()) {
      case TUNING -> true;
      case SETTING -> result != Result.REMAINS || !remedied;
      case INVESTIGATION ->
          !MemoryNeed.meansFullHeap(cause)
              && (result == Result.FIXED
                  || (result == Result.IMPROVED && finding.id() == FindingId.LONG_PAUSE));
    };
  }

  /** Whether the line has made the remedy's change, at its value or at another. */
  private static boolean follows(Remedy remedy, FlagLine today, FlagLine line) {
    FlagLine changed = Lines.beyond(line, today);
    FlagLine read =
        remedy
            .added()
            .filter(flag -> line.collector().map(flag.collectors()::contains).orElse(true));
    // A setting is always carried along, though a release may rename it or make it the default.
    return remedy.changesFlags()
        && read.isEmpty() == remedy.add().isEmpty()
        && Lines.minus(line, remedy.removed()).equals(line)
        && (remedy.kind() == Remedy.Kind.SETTING
            || read.flags().stream()
                .allMatch(
                    flag ->
                        Lines.holds(line, flag)
                            || (changed.has(flag.name()) && !shrinks(flag, today, line))));
  }

  private static boolean shrinks(Flag wanted, FlagLine today, FlagLine line) {
    long was = today.number(wanted.name()).orElse(0);
    return wanted.number().orElse(0) > was && line.number(wanted.name()).orElse(0) <= was;
  }

  private static Optional<Result> shown(Finding finding, Simulated both) {
    Diagnosis.Check check = both.prediction.diagnosis.check(finding.id());
    if (check == Diagnosis.Check.NOT_APPLICABLE
        && both.replay.diagnosis.check(finding.id()) != check
        && finding.remedy().kind() != Remedy.Kind.INVESTIGATION) {
      // A failure that this collector cannot have may live on as its ordinary full collections.
      return Optional.of(
          both.compacts && MemoryNeed.FAILURES.contains(finding.id())
              ? Result.REMAINS
              : Result.FIXED);
    }
    return both.replay
        .diagnosis
        .find(finding.id())
        .filter(
            replayed ->
                check != Diagnosis.Check.UNCHECKED
                    && both.replay.times * stopped(replayed) >= REPRODUCED * stopped(finding))
        .map(
            replayed ->
                both.prediction
                    .diagnosis
                    .find(finding.id())
                    .map(
                        left ->
                            both.prediction.times * stopped(left)
                                    < CLEARLY_LESS
                                        * Math.min(
                                            both.replay.times * stopped(replayed), stopped(finding))
                                ? Result.IMPROVED
                                : Result.REMAINS)
                    .orElse(Result.FIXED));
  }

  private static double stopped(Finding finding) {
    return (double) finding.stoppedNanos().orElse(0);
  }
}
