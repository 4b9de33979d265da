package gclab.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is wrong with one run.
 *
 * @param findings the most important first, with symptoms folded under their cause
 * @param notApplicable troubles that this collector or JDK cannot have
 * @param leakTrend present when there is a memory-leak finding and the log has a clock
 */
public record Diagnosis(
    Verdict verdict,
    List<Finding> findings,
    List<Unchecked> unchecked,
    Set<FindingId> notApplicable,
    Optional<LeakTrend> leakTrend) {
  /** What became of one rule, the most informative first. */
  public enum Check {
    FOUND,
    CLEAR,
    NOT_APPLICABLE,
    UNCHECKED
  }

  public Diagnosis {
    findings = List.copyOf(findings);
    unchecked = List.copyOf(unchecked);
    notApplicable = Set.copyOf(notApplicable);
  }

  public Diagnosis withVerdict(Verdict other) {
    return new Diagnosis(other, findings, unchecked, notApplicable, leakTrend);
  }

  /** Every finding once: each cause, followed by its symptoms. */
  public List<Finding> all() {
    return findings.stream()
        .flatMap(cause -> Stream.concat(Stream.of(cause), cause.symptoms().stream()))
        .toList();
  }

  public Optional<Finding> find(FindingId id) {
    return all().stream().filter(finding -> finding.id() == id).findFirst();
  }

  /** Why a rule could not be checked, if so. */
  public Optional<Unchecked> whyUnchecked(FindingId id) {
    return unchecked.stream().filter(rule -> rule.id() == id).findFirst();
  }

  public Check check(FindingId id) {
    if (find(id).isPresent()) {
      return Check.FOUND;
    } else if (notApplicable.contains(id)) {
      return Check.NOT_APPLICABLE;
    }
    return whyUnchecked(id).isPresent() ? Check.UNCHECKED : Check.CLEAR;
  }
}
