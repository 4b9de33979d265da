package gclab.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Evidence;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.findings.Verdict;
import gclab.analysis.flags.FlagLine;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FindingOutcomeTest {
  @Test
  void aCauseWhoseSymptomStaysIsOnlyImproved() {
    Finding overhead = finding(FindingId.HIGH_GC_OVERHEAD, "");
    Finding cause = finding(FindingId.PREMATURE_PROMOTION, "-Xmn1g", overhead);

    assertThat(outcome(cause, false)).isEqualTo(FindingOutcome.Result.FIXED);
    assertThat(outcome(cause, false, overhead)).isEqualTo(FindingOutcome.Result.IMPROVED);
    assertThat(outcome(cause, false, cause)).isEqualTo(FindingOutcome.Result.REMAINS);
  }

  @Test
  void aCollectorsOwnTroubleEndsWithAnyOther() {
    Finding lostRace = finding(FindingId.CONCURRENT_MODE_FAILURE, "");

    assertThat(outcome(lostRace, true, lostRace)).isEqualTo(FindingOutcome.Result.FIXED);
    assertThat(outcome(lostRace, false, lostRace)).isEqualTo(FindingOutcome.Result.REMAINS);
  }

  /** Of a finding that the replay has too. */
  private static FindingOutcome.Result outcome(
      Finding logged, boolean moves, Finding... predicted) {
    var simulated =
        new FindingOutcome.Simulated(
            new FindingOutcome.Diagnosed(diagnosis(logged), 1),
            new FindingOutcome.Diagnosed(diagnosis(predicted), 1));
    return FindingOutcome.of(diagnosis(logged), List.of(), moves, Optional.of(simulated))
        .get(0)
        .result();
  }

  private static Finding finding(FindingId id, String cure, Finding... symptoms) {
    return new Finding(
        id,
        Severity.WARNING,
        id.label(),
        OptionalLong.of(1000),
        new Evidence("", List.of(), Optional.empty(), List.of()),
        "",
        new Remedy("", Remedy.Kind.TUNING, List.of(), FlagLine.parse(cure).words(), List.of()),
        List.of(symptoms));
  }

  private static Diagnosis diagnosis(Finding... findings) {
    return new Diagnosis(
        new Verdict(Verdict.Status.WARNING, ""),
        List.of(findings),
        List.of(),
        Set.of(),
        Optional.empty());
  }
}
