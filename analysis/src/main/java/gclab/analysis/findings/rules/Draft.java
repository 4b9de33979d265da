package gclab.analysis.findings.rules;

import gclab.analysis.code.Culprit;
import gclab.analysis.findings.Evidence;
import gclab.analysis.findings.Figure;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A finding as its rule puts it together, before it has a place in the diagnosis. */
final class Draft implements Ruling {
  private static final int MOST_EVENTS = 4;

  private Severity severity;
  private final String title;
  private final List<Figure> figures = new ArrayList<>();
  private final List<FindingId> causes = new ArrayList<>();

  private OptionalLong stoppedNanos = OptionalLong.empty();
  private String summary = "";
  private String mechanism = "";
  private List<GcEvent> events = List.of();
  private List<Culprit> code = List.of();
  private Optional<Span> span = Optional.empty();
  private boolean explainsOthers = true;
  private Remedy remedy = Remedies.investigate("");

  Draft(Severity severity, String title) {
    this.severity = severity;
    this.title = title;
  }

  static Draft warningIf(boolean costly, String title) {
    return new Draft(costly ? Severity.WARNING : Severity.INFO, title);
  }

  static Draft criticalIf(boolean dire, String title) {
    return new Draft(dire ? Severity.CRITICAL : Severity.WARNING, title);
  }

  Draft summary(String text) {
    summary = text;
    return this;
  }

  Draft summaryAlso(String sentence) {
    return summary((summary + " " + sentence).strip());
  }

  /** The methods behind it, and a sentence on the first. */
  Draft code(List<Culprit> culprits, String sentence) {
    code = culprits;
    return summaryAlso(sentence);
  }

  Draft remedyAlso(String sentence) {
    return remedyText(remedy.text() + " " + sentence);
  }

  Draft remedyText(String text) {
    return remedy(remedy.withText(text));
  }

  Draft mechanism(String text) {
    mechanism = text;
    return this;
  }

  Draft remedy(Remedy value) {
    remedy = value;
    return this;
  }

  Draft count(String label, double count) {
    return figure(label, count, Figure.Unit.COUNT);
  }

  Draft bytes(String label, long bytes) {
    return figure(label, (double) bytes, Figure.Unit.BYTES);
  }

  Draft nanos(String label, long nanos) {
    return figure(label, (double) nanos, Figure.Unit.NANOS);
  }

  Draft share(String label, double share) {
    return figure(label, share, Figure.Unit.SHARE);
  }

  Draft figure(String label, double value, Figure.Unit unit) {
    figures.add(new Figure(label, value, unit));
    return this;
  }

  Draft stopped(long nanos) {
    stoppedNanos = OptionalLong.of(nanos);
    return this;
  }

  /** These pauses are both the proof and the cost. */
  Draft pauses(String label, PauseSet pauses) {
    return count(label, pauses.size())
        .nanos("Longest", pauses.longestNanos())
        .stopped(pauses.totalNanos())
        .longestOf(pauses);
  }

  /** Shows the longest few of these events, and spans them all. */
  Draft longestOf(List<? extends GcEvent> all) {
    List<GcEvent> longest = new ArrayList<>();
    long barNanos = -1;
    for (GcEvent event : all) {
      if (event.durationNanos() > barNanos) {
        longest.add(event);
        if (longest.size() > MOST_EVENTS) {
          longest.sort(Comparator.comparingLong(GcEvent::durationNanos).reversed());
          barNanos = longest.remove(MOST_EVENTS).durationNanos();
        }
      }
    }
    longest.sort(Comparator.comparingLong(GcEvent::startNanos));
    return show(longest, all);
  }

  /** Shows the first and the last of these events and a few between them, and spans them all. */
  Draft spreadOf(List<? extends GcEvent> all) {
    List<GcEvent> spread = new ArrayList<>();
    for (int i = 0, shown = Math.min(MOST_EVENTS, all.size()); i < shown; i++) {
      spread.add(all.get((int) ((long) i * (all.size() - 1) / Math.max(1, shown - 1))));
    }
    return show(spread, all);
  }

  private Draft show(List<GcEvent> shown, List<? extends GcEvent> all) {
    events = shown;
    return all.isEmpty()
        ? this
        : during(new Span(all.get(0).startNanos(), all.get(all.size() - 1).endNanos()));
  }

  Draft during(Span value) {
    span = Optional.of(value);
    return this;
  }

  /** Names findings that this one follows from, should they be found; the likeliest first. */
  Draft because(FindingId... ids) {
    return because(List.of(ids));
  }

  Draft because(List<FindingId> ids) {
    causes.addAll(ids);
    return this;
  }

  /**
   * Lowers it to a note unless its time matters in this log. The time and the events come first.
   */
  Draft onlyIfFelt(Subject subject) {
    severity = subject.feels(stoppedNanos(), longestNanos()) ? severity : Severity.INFO;
    return this;
  }

  /** Of the events that it shows. */
  long longestNanos() {
    return events.stream().mapToLong(GcEvent::durationNanos).max().orElse(0);
  }

  boolean isCritical() {
    return severity == Severity.CRITICAL;
  }

  /** Says whether this has gone far enough to be the cause of other findings. */
  Draft explainsOthers(boolean value) {
    explainsOthers = value;
    return this;
  }

  boolean isAlarm() {
    return severity.isAlarm();
  }

  boolean canBeCause() {
    return explainsOthers && isAlarm();
  }

  long stoppedNanos() {
    return stoppedNanos.orElse(0);
  }

  List<FindingId> causes() {
    return causes;
  }

  /** A cause is as severe as the worst of its symptoms. */
  Finding finish(FindingId id, boolean hasClock, List<Finding> symptoms) {
    Severity worst = severity;
    for (Finding symptom : symptoms) {
      worst = symptom.severity().compareTo(worst) > 0 ? symptom.severity() : worst;
    }
    var evidence = new Evidence(summary, figures, hasClock ? span : Optional.empty(), events, code);
    return new Finding(id, worst, title, stoppedNanos, evidence, mechanism, remedy, symptoms);
  }
}
