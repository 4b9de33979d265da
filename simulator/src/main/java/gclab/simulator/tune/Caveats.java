package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.stats.Distribution;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What could go wrong with a recommendation, and what the advice as a whole rests on. */
final class Caveats {
  /** A figure that grows by this factor is worth a warning. */
  private static final double NOTABLE_GROWTH = 1.2;

  private static final double UNEXPLAINED_GROWTH = 3;
  private static final long NOTABLE_PAUSE_NANOS = 500 * Units.MILLISECOND;

  private Caveats() {}

  static List<String> risks(Baseline baseline, FlagLine line, Prediction prediction) {
    var risks = new ArrayList<String>();
    Settings was = baseline.settings();
    Settings now = prediction.settings();
    Figures before = baseline.model().fit().replay().figures();
    Figures after = prediction.figures();
    if (!before.outOfMemory() && after.totalNanos() > NOTABLE_GROWTH * before.totalNanos()) {
      risks.add(
          "Total pause time rises "
              + Wording.fromTo(before.totalNanos(), after.totalNanos())
              + ".");
    }
    if (after.maxNanos() > NOTABLE_GROWTH * before.maxNanos()) {
      risks.add(
          "The longest pause rises " + Wording.fromTo(before.maxNanos(), after.maxNanos()) + ".");
    }
    if (now.maxHeapBytes() < was.maxHeapBytes()) {
      risks.add(
          "If more than the "
              + Wording.size(baseline.liveBytes())
              + " that the log allows for is ever live, this heap runs out sooner than today's.");
    } else if (now.initialHeapBytes() > NOTABLE_GROWTH * baseline.committedBytes()
        || now.maxHeapBytes() > was.maxHeapBytes()) {
      risks.add(
          "The process needs more memory: a heap of up to "
              + Wording.size(now.maxHeapBytes())
              + ", where the logged one took "
              + Wording.size(Math.min(baseline.committedBytes(), was.maxHeapBytes()))
              + ".");
    }
    if (now.collector() == Collector.G1 && was.collector() != Collector.G1) {
      risks.add(
          "G1 does part of its work beside the application and needs more native memory. Neither is predicted, so watch CPU use and resident size.");
    } else if (!Knobs.isConcurrent(now.collector())
        && (Knobs.isConcurrent(was.collector()) || after.collections().full() == 0)) {
      risks.add(
          now.collector().label()
              + " frees the old generation only in full collections. A longer run than this log comes to one, and it lasts far longer than a young pause.");
    }
    if (!line.bool("UseAdaptiveSizePolicy").orElse(true)
        || (now.collector() == Collector.G1 && (line.has("NewSize") || line.has("MaxNewSize")))) {
      risks.add(
          "The young generation's sizes suit this log's load, and the JVM no longer adapts them freely. Tune again when the load changes.");
    }
    if (baseline.ranOutOfHeap()) {
      risks.add(
          "The logged heap was full, so the log does not show how much the application would have kept. It may need more than this.");
    }
    FlagLine guessed =
        line.filter(
            flag ->
                flag.topic() == Flag.Topic.TUNING
                    && !flag.name().equals("AlwaysPreTouch")
                    && !baseline.known().stated().has(flag.name())
                    && !Differences.missingFrom(baseline.today(), line).has(flag.name()));
    if (!guessed.isEmpty()) {
      risks.add(
          guessed
              + " is kept because the logged JVM behaved as if it were set. If it was not, tune again with --current-flags.");
    }
    if (now.jdk() != was.jdk()) {
      risks.add(
          "The application may allocate differently on JDK "
              + now.jdk()
              + ", which a log from JDK "
              + was.jdk()
              + " cannot show.");
    }
    if (baseline.model().fit().quality() == Fit.Quality.POOR) {
      risks.add(
          "The model reproduces this log poorly, so take the figures as a direction and try the flags on one instance first.");
    }
    return risks;
  }

  /**
   * A sentence for the summary, with a space before it, if the replay misses what matters in the
   * log.
   */
  static String unexplained(Baseline baseline) {
    long logged = baseline.known().statistics().pauses().map(Distribution::maxNanos).orElse(0L);
    long replayed = baseline.model().fit().replay().figures().maxNanos();
    if (logged > UNEXPLAINED_GROWTH * replayed
        && logged
            > baseline.request().maxPause().map(Duration::toNanos).orElse(NOTABLE_PAUSE_NANOS)) {
      return " The model does not explain the log's longest pause, of "
          + Wording.duration(logged)
          + ", so this advice does not address it: see gclab analyze.";
    }
    return baseline.model().fit().quality() == Fit.Quality.POOR
        ? " The model reproduces this log poorly, so take this as a direction."
        : "";
  }

  /** For a simulated answer. */
  static List<String> notes(Baseline baseline) {
    var notes = new ArrayList<String>();
    if (baseline.request().goal() == Goal.FOOTPRINT
        || baseline.mostHeapBytes() < baseline.heapBytes()) {
      String basis =
          baseline.sawLiveSet()
              ? "Going by the old collections, at most "
                  + Wording.size(baseline.liveBytes())
                  + " was live."
              : "The log has no old collection, so the live set is taken as the peak after young pauses, "
                  + Wording.size(baseline.liveBytes())
                  + ". That includes old garbage; a log with one jcmd PID GC.run at peak load may allow less.";
      notes.add(
          basis
              + " A smaller heap is at least "
              + Units.number(baseline.headroom())
              + " times the live set.");
    }
    if (baseline.known().stated().isEmpty()) {
      notes.add(
          "Today's flags were inferred from the log, so remove the old ones only if you set them. Give --current-flags to have all of yours carried over.");
    }
    long observed = baseline.known().run().timeline().observedNanos();
    if (observed < Units.DAY) {
      notes.add(
          (observed > 0
                  ? "The log covers " + Wording.duration(observed) + ", which may be"
                  : "The log has no clock, and may be")
              + " too short to have seen the peak load. Confirm the advice with a log of a busy day.");
    }
    if (baseline.collector() == Collector.CMS && baseline.request().jdk().isEmpty()) {
      notes.add(
          "CMS is deprecated since JDK 9 and gone from JDK 14. To prepare a move, tune with --jdk 21"
              + (baseline.collectors().contains(Collector.CMS)
                  ? "."
                  : "; to tune CMS itself, with --collector cms."));
    }
    return notes;
  }

  /** For any answer: the limits, and the troubles that no flag mends. */
  static List<String> notes(Case known) {
    var notes = new ArrayList<String>();
    for (Finding finding : known.diagnosis().findings()) {
      if (finding.severity() != Severity.INFO
          && finding.remedy().kind() == Remedy.Kind.INVESTIGATION
          && finding.id() != FindingId.INCOMPLETE_LOG) {
        notes.add(finding.title() + ". " + finding.remedy().text());
      }
    }
    known.memoryLimit().map(MemoryLimit::note).ifPresent(notes::add);
    if (known.request().jdk().isPresent()) {
      FlagTable.releaseNote(known.targetJdk()).ifPresent(notes::add);
    }
    return notes;
  }

  static String concurrentTrial(int jdk) {
    String how =
        jdk < 15
            ? "ZGC or Shenandoah, on JDK 17 or later"
            : "-XX:+UseZGC"
                + (jdk == 21 || jdk == 22 ? " -XX:+ZGenerational" : "")
                + " or -XX:+UseShenandoahGC";
    return "This pause goal is beyond the collectors that gclab models. A concurrent collector ("
        + how
        + ") is worth a real trial: it pauses for about a millisecond, and needs spare heap and CPU.";
  }
}
