package gclab.analysis.compare;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Diagnosis.Check;
import gclab.analysis.findings.Finding;
import gclab.analysis.stats.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import org.apache.commons.lang3.StringUtils;

/**
 * Two runs, or two sets of runs, side by side, normalised for length and load.
 *
 * @param sentence the outcome with its main figures
 * @param gone findings of the earlier run that the later one is clear of, or cannot have
 * @param appeared findings of the later run that the earlier one did not have
 * @param remaining findings of both, as the later run has them
 * @param unverified findings of the earlier run that the later log cannot check
 * @param caveats sentences on what limits the comparison
 */
public record Comparison(
    Deployment earlier,
    Deployment later,
    HostSpeed host,
    Outcome outcome,
    String sentence,
    List<Difference> differences,
    List<Finding> gone,
    List<Finding> appeared,
    List<Finding> remaining,
    List<Finding> unverified,
    List<String> caveats) {
  /** Whether the change helped. */
  public enum Outcome {
    BETTER,
    WORSE,
    MIXED,
    NO_CLEAR_CHANGE;

    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
      return StringUtils.capitalize(id().replace('-', ' '));
    }
  }

  public static Comparison of(RunAnalysis before, RunAnalysis after) {
    return of(List.of(before), List.of(after));
  }

  /** Figures are those of a side's runs together, and a side has the findings of any of them. */
  public static Comparison of(List<RunAnalysis> beforeRuns, List<RunAnalysis> afterRuns) {
    return of(beforeRuns, afterRuns, Optional.empty());
  }

  /** With a goal, its objective decides the outcome in place of the pauses. */
  public static Comparison of(
      List<RunAnalysis> beforeRuns, List<RunAnalysis> afterRuns, Optional<Objective> goal) {
    var before = new Deployment(beforeRuns);
    var after = new Deployment(afterRuns);
    List<Difference> measured = new ArrayList<>(Differences.of(before, after));
    goal.ifPresent(it -> measured.addAll(0, new GoalDifferences(before, after).of(it)));
    HostSpeed host = HostSpeed.of(before, after, measured);
    List<Difference> differences = measured.stream().map(host::allowedFor).toList();
    List<Finding> gone = before.findings(after, Check.CLEAR, Check.NOT_APPLICABLE);
    var reasons = new OutcomeReasons(differences, gone, before, after);
    return new Comparison(
        before,
        after,
        host,
        reasons.outcome,
        reasons.sentence,
        differences,
        gone,
        after.findings(before, Check.CLEAR, Check.NOT_APPLICABLE, Check.UNCHECKED),
        after.findings(before, Check.FOUND),
        before.findings(after, Check.UNCHECKED),
        ComparisonCaveats.of(before, after, differences, host));
  }

  /** Empty for a metric that was not compared. */
  public Optional<Difference> difference(Metric metric) {
    return differences.stream().filter(each -> each.metric() == metric).findFirst();
  }

  /**
   * Any percentile of the pauses, with the scatter that a {@code bound} on its relative change has
   * to allow for. Its metric is {@link Metric#MAX}. Empty if a side has no pauses.
   */
  public Optional<Difference> percentile(double percent, DoublePredicate bound) {
    return Differences.ofPercentile(this, percent, bound);
  }

  /** The longest of the earlier runs. */
  public RunAnalysis before() {
    return earlier.longest();
  }

  /** The longest of the later runs. */
  public RunAnalysis after() {
    return later.longest();
  }
}
