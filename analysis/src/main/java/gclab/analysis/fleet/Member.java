package gclab.analysis.fleet;

import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Verdict;
import gclab.analysis.stats.Metric;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One run among several.
 *
 * @param number its place in the input, from 1
 */
public record Member(int number, String name, RunAnalysis analysis) {
  /** Orders by verdict, worst last, and then by length. */
  public static final Comparator<Member> BY_SEVERITY =
      Comparator.comparingInt(Member::rank).thenComparingLong(Member::observedNanos);

  public Verdict verdict() {
    return analysis.diagnosis().verdict();
  }

  public Optional<Double> valueOf(Metric metric) {
    return metric.of(analysis.statistics());
  }

  public long observedNanos() {
    return analysis.run().timeline().observedNanos();
  }

  /** A run too short to judge says less about the input than a healthy one. */
  int rank() {
    return switch (verdict().status()) {
      case UNKNOWN -> 0;
      case HEALTHY -> 1;
      case WARNING -> 2;
      case CRITICAL -> 3;
    };
  }

  /** Whether it ran out of memory, or its log ends in a collection that had long been running. */
  public boolean died() {
    return has(FindingId.OUT_OF_MEMORY) || has(FindingId.UNFINISHED_COLLECTION);
  }

  /** The same run, with a verdict of at least this status that opens with news of its pod. */
  Member judged(Verdict.Status least, String news) {
    Verdict own = verdict();
    var verdict =
        new Verdict(
            Collections.max(List.of(least, own.status())),
            own.status().compareTo(Verdict.Status.WARNING) < 0
                ? news
                : news + " " + own.sentence());
    return new Member(
        number,
        name,
        new RunAnalysis(
            analysis.run(),
            analysis.statistics(),
            analysis.diagnosis().withVerdict(verdict),
            analysis.flagNotes(),
            analysis.input()));
  }

  /** As a warning, or worse. */
  public boolean has(FindingId id) {
    return analysis.diagnosis().find(id).filter(found -> found.severity().isAlarm()).isPresent();
  }
}
