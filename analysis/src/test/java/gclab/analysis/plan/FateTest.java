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

class FateTest {
  @Test
  void aCauseWhoseSymptomStaysIsOnlyImproved() {
    Finding overhead = finding(FindingId.HIGH_GC_OVERHEAD, "");
    Finding cause = finding(FindingId.PREMATURE_PROMOTION, "-Xmn1g", overhead);

    assertThat(fate(cause, "-Xmn32m", "-Xmn1g")).isEqualTo(Fate.Result.FIXED);
    assertThat(fate(cause, "-Xmn32m", "-Xmn1g", overhead)).isEqualTo(Fate.Result.IMPROVED);
  }

  @Test
  void aHigherGoalEndsNoLongPause() {
    Finding pauses = finding(FindingId.LONG_PAUSE, "");

    assertThat(fate(pauses, "", "-XX:MaxGCPauseMillis=100")).isEqualTo(Fate.Result.FIXED);
    assertThat(fate(pauses, "", "-XX:MaxGCPauseMillis=1000")).isEqualTo(Fate.Result.REMAINS);
  }

  @Test
  void theWrongCollectorEndsWithAnyOther() {
    Diagnosis logged = diagnosis(finding(FindingId.WRONG_COLLECTOR, "-XX:+UseG1GC"));

    assertThat(
            Fate.of(
                logged,
                FlagLine.parse("-XX:+UseSerialGC"),
                Optional.of(FlagLine.parse("-XX:+UseZGC")),
                Optional.empty()))
        .extracting(Fate::result)
        .containsExactly(Fate.Result.FIXED);
  }

  /** Of a finding that the replay has too. */
  private static Fate.Result fate(Finding logged, String today, String line, Finding... predicted) {
    var simulated =
        new Fate.Simulated(
            new Fate.Diagnosed(diagnosis(logged), 1),
            new Fate.Diagnosed(diagnosis(predicted), 1),
            false);
    return Fate.of(
            diagnosis(logged),
            FlagLine.parse(today),
            Optional.of(FlagLine.parse(line)),
            Optional.of(simulated))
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
