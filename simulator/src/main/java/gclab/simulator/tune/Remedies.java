package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Migration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Today's flags with the findings' remedies applied, carried to the target release.
 *
 * @param changes the reason for each difference
 */
record Remedies(FlagLine flags, List<Change> changes) {
  /** Only remedies that are right at any size, which a search then builds on. */
  static Remedies settings(Case known, FlagLine today) {
    return of(known, today, remedy -> remedy.kind() == Remedy.Kind.SETTING);
  }

  /** Also the findings' first estimates of sizes, where the heap stays within a limit. */
  static Remedies all(Case known, FlagLine today, long mostHeapBytes) {
    return of(
        known,
        today,
        remedy ->
            remedy.kind() != Remedy.Kind.INVESTIGATION
                && FlagLine.of(remedy.add()).number("MaxHeapSize").orElse(0) <= mostHeapBytes
                && suitsRequest(known.request(), remedy));
  }

  private static boolean suitsRequest(TuneRequest request, Remedy remedy) {
    return request.collector().isEmpty()
        || FlagLine.of(remedy.add())
            .collector()
            .map(request.collector().get()::equals)
            .orElse(true);
  }

  private static Remedies of(Case known, FlagLine today, Predicate<Remedy> wanted) {
    FlagLine line = today;
    FlagLine decided = FlagLine.EMPTY;
    var changes = new ArrayList<Change>();
    for (Finding finding : known.diagnosis().all()) {
      FlagLine added = FlagLine.of(finding.remedy().add()).filter(Flag::shapesGc);
      // Findings come most important first, so an earlier one keeps what it has set.
      boolean contested = added.flags().stream().map(Flag::name).anyMatch(decided::has);
      if (!matters(known, finding) || !wanted.test(finding.remedy()) || contested) {
        continue;
      }
      FlagLine before = line;
      List<String> gone =
          FlagLine.of(finding.remedy().remove()).flags().stream().map(Flag::name).toList();
      line = line.filter(flag -> !gone.contains(flag.name()));
      line = added.collector().map(line::switchedTo).orElse(line).plus(added).effective();
      decided = decided.plus(added);
      Change change =
          Differences.between(before, line, finding.title() + ". " + finding.remedy().text());
      if (!change.added().isEmpty() || !change.removed().isEmpty()) {
        changes.add(change);
      }
    }
    Migration migration =
        Migration.of(
            line.unlockedFor(known.loggedJdk()).withJdk(known.loggedJdk()), known.targetJdk());
    changes.addAll(migration.changes());
    return new Remedies(FlagLine.EMPTY.withFlags(migration.flags().flags()), changes);
  }

  private static boolean matters(Case known, Finding finding) {
    return finding.id() == FindingId.HEAP_OVERSIZED
        ? known.request().goal() == Goal.FOOTPRINT
        : finding.severity() != Severity.INFO || finding.remedy().kind() == Remedy.Kind.SETTING;
  }
}
