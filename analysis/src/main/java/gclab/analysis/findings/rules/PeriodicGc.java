package gclab.analysis.findings.rules;

import gclab.analysis.findings.Remedy;
import gclab.analysis.intent.Intent;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Set;

/** A collector's own timer starts collections that cost real time. */
final class PeriodicGc {
  /** The other periodic causes end with warm-up, or keep their own cost to 2% of the time. */
  private static final Set<String> TIMERS =
      Set.of("G1 Periodic Collection", "Timer", "Time since last GC");

  private PeriodicGc() {}

  static Ruling check(Subject subject) {
    if (subject.collectorKnown() && !Room.hasRegions(subject.jvm())) {
      return Ruling.NOT_APPLICABLE;
    }
    Caused caused = Caused.by(subject, cause -> TIMERS.contains(cause.text()));
    if (caused.fulls().isEmpty() && !caused.isCostly(subject)) {
      return Ruling.CLEAR;
    }
    return caused
        .prove(
            subject,
            Draft.warningIf(
                caused.isCostly(subject), "The collector's timer started " + caused.counted()),
            "")
        .mechanism(
            "A timer collects the whole heap whether or not it is full, to return memory or to process references. Each time costs as much as there is live data.")
        .remedy(remedy(subject, caused));
  }

  private static Remedy remedy(Subject subject, Caused caused) {
    if (!caused.fulls().isEmpty()) {
      return Remedies.set(
          "Make the timer start a concurrent cycle instead.",
          Intent.Setting.CONCURRENT_PERIODIC_GC);
    }
    String name =
        subject.uses(Collector.G1)
            ? "G1PeriodicGCInterval"
            : subject.uses(Collector.ZGC)
                ? "ZCollectionInterval"
                : "ShenandoahGuaranteedGCInterval";
    List<String> given =
        subject.flags().filter(flag -> flag.word().startsWith("-XX:" + name)).words();
    return Remedies.set(
        "Take -XX:" + name + " out, or set it to several minutes.",
        new Intent.Remove(given.isEmpty() ? List.of("-XX:" + name) : given));
  }
}
