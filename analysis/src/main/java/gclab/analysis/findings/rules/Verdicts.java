package gclab.analysis.findings.rules;

import static gclab.parser.Units.count;
import static gclab.parser.Units.duration;
import static gclab.parser.Units.percent;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.Severity;
import gclab.analysis.findings.Verdict;
import java.util.List;

/** Sums a run up in one sentence. */
final class Verdicts {
  private Verdicts() {}

  static Verdict of(Subject subject, List<Finding> findings) {
    if (findings.isEmpty() || !findings.get(0).severity().isAlarm()) {
      return quiet(subject);
    }
    Finding main = findings.get(0);
    var sentence = new StringBuilder(main.title());
    if (!main.symptoms().isEmpty() && main.symptoms().get(0).severity().isAlarm()) {
      sentence.append("; as a result, ").append(inSentence(main.symptoms().get(0).title()));
    }
    int others = -1;
    for (Finding finding : findings) {
      others += finding.severity().isAlarm() ? 1 : 0;
    }
    if (others > 0) {
      sentence.append(" (and ").append(count(others, "other problem")).append(')');
    }
    return new Verdict(
        main.severity() == Severity.CRITICAL ? Verdict.Status.CRITICAL : Verdict.Status.WARNING,
        sentence.append('.').toString());
  }

  private static Verdict quiet(Subject subject) {
    if (subject.hidesPauses()) {
      return new Verdict(
          Verdict.Status.UNKNOWN,
          "Nothing is wrong with the cycles, but the log does not show their pauses.");
    } else if (subject.statistics().pauseCount() == 0) {
      return new Verdict(
          Verdict.Status.UNKNOWN, "The log holds no collections, so there is nothing to judge.");
    }
    String cost =
        subject.observedNanos() > 0
            ? percent(subject.shareOfRun(subject.statistics().pausedNanos()))
                + " of "
                + duration((double) subject.observedNanos())
            : duration((double) subject.statistics().pausedNanos());
    return new Verdict(
        Verdict.Status.HEALTHY,
        "Healthy: "
            + count(subject.statistics().pauseCount(), "pause")
            + " took "
            + cost
            + ", the longest "
            + duration((double) subject.longestPauseNanos())
            + ".");
  }

  /** Lowers the first letter, unless the first word is a name such as G1 or System.gc(). */
  private static String inSentence(String title) {
    String word = title.substring(1, title.indexOf(' '));
    boolean name =
        word.chars().anyMatch(c -> !Character.isLowerCase(c) && c != '-')
            || title.startsWith("Shenandoah");
    return name ? title : Character.toLowerCase(title.charAt(0)) + title.substring(1);
  }
}
