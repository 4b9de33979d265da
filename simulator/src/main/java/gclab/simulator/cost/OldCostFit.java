package gclab.simulator.cost;

import static gclab.simulator.settings.Config.MB;

import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.simulator.workload.History;
import gclab.simulator.workload.Interval;
import gclab.simulator.workload.Workload;
import java.util.List;
import java.util.Locale;

/**
 * How the logged work on the old generation compares with the tariff. Each scale is one where the
 * log shows none.
 */
final class OldCostFit {
  /** One concurrent thread's speed at the usual density, in ms per MB. */
  static final double MARK_MS_PER_MB = 1.1;

  static final double AFTER_REMARK_MS_PER_MB = 0.45;

  final Collector collector;

  /** That of the data which lasts. */
  final double density;

  final Scale full = new Scale();
  final Scale initialMark = new Scale();
  final Scale remark = new Scale();
  final Scale cleanup = new Scale();
  final Scale marking = new Scale();
  final Scale afterRemark = new Scale();
  private int nextPhase;

  /** Logged over modelled time. */
  static final class Scale {
    private double loggedMs;
    private double modelledMs;
    private int count;

    private void add(double nanos, double modelMs) {
      loggedMs += Math.max(0.01, Units.millis(nanos));
      modelledMs += modelMs;
      count++;
    }

    /** A single pause may be a fluke, so it counts for less. */
    double value() {
      return count == 0 ? 1 : Math.pow(loggedMs / modelledMs, count / (count + 0.3));
    }
  }

  OldCostFit(Tariff tariff, Workload workload, YoungCostFit young) {
    History history = workload.history();
    collector = history.config().collector();
    List<Interval> intervals = history.intervals();
    double objects = 0;
    double lastingMb = 0;
    for (int i = 0; i < intervals.size(); i++) {
      double mb = workload.lastingMb(i) + 1e-9;
      objects += mb * young.density[i];
      lastingMb += mb;
    }
    density = Math.max(0.2, objects / lastingMb);
    for (int i = 0; i < intervals.size(); i++) {
      Interval interval = intervals.get(i);
      Pause pause = interval.pause();
      double usedMb = pause.heap().map(heap -> heap.beforeBytes() / MB).orElse(0.0);
      if (pause.kind() == PauseKind.FULL) {
        full.add(
            (double) pause.durationNanos(), tariff.fullMs(interval.heapAfterMb(), usedMb, density));
      }
    }
    addCycles(tariff, workload);
  }

  private void addCycles(Tariff tariff, Workload workload) {
    History history = workload.history();
    Run run = history.run();
    List<Interval> intervals = history.intervals();
    double speed = tariff.concurrentSpeed();
    int index = 0;
    long sinceNanos = -1;
    for (Pause pause : run.pauses()) {
      while (index < intervals.size() - 1
          && intervals.get(index + 1).pause().startNanos() <= pause.startNanos()) {
        index++;
      }
      double oldMb = intervals.get(index).oldAfterMb();
      double youngMb =
          pause
              .space(Space.YOUNG)
              .map(space -> space.afterBytes() / MB)
              .orElseGet(
                  () ->
                      Math.max(
                          0, pause.heap().map(heap -> heap.afterBytes() / MB).orElse(0.0) - oldMb));
      double markMs =
          MARK_MS_PER_MB * tariff.weight(density) * workload.live().atEndOf(index, 1) / speed + 1;
      double afterMs = AFTER_REMARK_MS_PER_MB * oldMb / speed + 1;
      boolean timed = collector == Collector.G1 && sinceNanos >= 0 && run.timeline().hasClock();
      if (pause.kind() == PauseKind.INITIAL_MARK) {
        initialMark.add((double) pause.durationNanos(), tariff.initialMarkMs(youngMb));
      } else if (pause.kind() == PauseKind.REMARK) {
        if (!pause.has(Trait.SCAVENGED_FIRST)) {
          remark.add((double) pause.durationNanos(), tariff.remarkMs(youngMb, oldMb));
        }
        if (timed) {
          marking.add((double) (pause.startNanos() - sinceNanos), markMs);
        } else if (collector == Collector.CMS) {
          addCmsPhases(run, pause, markMs, afterMs);
        }
        sinceNanos = pause.endNanos();
      } else if (pause.kind() == PauseKind.CLEANUP) {
        cleanup.add((double) pause.durationNanos(), tariff.cleanupMs(oldMb));
        if (timed && history.config().jdk() >= 11) {
          afterRemark.add((double) (pause.startNanos() - sinceNanos), afterMs);
        }
        sinceNanos = -1;
      } else if (pause.has(Trait.CONCURRENT_START)) {
        sinceNanos = pause.endNanos();
      }
    }
  }

  /** Takes the concurrent phases up to the sweep that follows a remark. */
  private void addCmsPhases(Run run, Pause remark, double markMs, double sweepMs) {
    List<ConcurrentPhase> phases = run.concurrentPhases();
    boolean swept = false;
    for (; nextPhase < phases.size() && !swept; nextPhase++) {
      ConcurrentPhase phase = phases.get(nextPhase);
      String name = phase.name().toLowerCase(Locale.ROOT);
      if (name.contains("mark")) {
        marking.add((double) phase.durationNanos(), markMs);
      } else if (name.contains("sweep")) {
        afterRemark.add((double) phase.durationNanos(), sweepMs);
      }
      swept = phase.startNanos() >= remark.startNanos();
    }
  }
}
