package gclab.analysis.fleet;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * One kind of finding, and every run that has it.
 *
 * @param worst as the first of those runs has it
 * @param runs those in which it is no mere symptom, the worst first
 */
public record SharedFinding(Finding worst, List<Member> runs) {
  /** The most severe first, then the most widespread. */
  static List<SharedFinding> of(List<Member> members) {
    record Case(Member run, Finding finding) {}
    Map<FindingId, List<Case>> cases = new EnumMap<>(FindingId.class);
    for (Member run : members) {
      for (Finding finding : run.analysis().diagnosis().findings()) {
        cases.computeIfAbsent(finding.id(), any -> new ArrayList<>()).add(new Case(run, finding));
      }
    }
    List<SharedFinding> shared = new ArrayList<>();
    for (List<Case> alike : cases.values()) {
      alike.sort(
          Comparator.comparing((Case one) -> one.finding.severity())
              .thenComparingLong(one -> one.finding.stoppedNanos().orElse(0))
              .reversed());
      shared.add(new SharedFinding(alike.get(0).finding, alike.stream().map(Case::run).toList()));
    }
    shared.sort(
        Comparator.comparing((SharedFinding one) -> one.worst.severity())
            .thenComparing(one -> one.worst.id().endsTheJvm())
            .thenComparingInt(one -> one.runs.size())
            .reversed());
    return List.copyOf(shared);
  }
}
