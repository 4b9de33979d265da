package gclab.simulator.collector.cms;

import static gclab.simulator.observe.LoggedSizes.beforeMb;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.generational.GenerationalExtractor;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Requests;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.Locale;

/** CMS frees old garbage between its pauses, and may start a cycle for reasons outside the heap. */
final class CmsExtractor extends GenerationalExtractor {
  private static final double ROOM_TO_SPARE = Constants.of("observe.roomToSpare");

  private boolean sweeping;
  private int nextPhase;
  private int cycledAt;

  /** The share of the old generation that was in use, at the most, while CMS let it be. */
  private double idleShare;

  CmsExtractor(Run run, ResolvedJvm jvm) {
    super(run, jvm);
  }

  @Override
  protected void between(Pause pause) {
    sweeping |= pause.kind() == PauseKind.REMARK;
    if (pause.kind() == PauseKind.INITIAL_MARK) {
      noteIdleness();
    }
    cycledAt = intervals.size();
  }

  /** What a sweep frees hides as much allocation in the heap's total. */
  @Override
  protected double edenMb(Pause pause, double grownMb) {
    sweeping &= pause.kind() == PauseKind.YOUNG && grownMb < filledMb;
    return sweeping ? filledMb : grownMb;
  }

  /** What was promoted while the cycle ran floats through it. */
  @Override
  protected double garbageMb(int index) {
    return intervals.get(index).pause().kind() == PauseKind.FULL
        ? 0
        : intervals.get(index).found().promotedMb()
            + intervals.get(Math.max(0, index - 1)).found().promotedMb();
  }

  @Override
  protected void placed(Pause pause, double at, List<Trigger> triggers) {
    if (pause.kind() == PauseKind.REMARK) {
      timePhases(pause, at);
    } else if (pause.kind() == PauseKind.INITIAL_MARK
        && !Requests.isByUser(before(at).pause().cause())
        && share(at, pause) < ROOM_TO_SPARE * idleShare) {
      // A start well below what CMS is known to put up with was not for the heap's sake.
      triggers.add(
          new Trigger(at, CmsKind.INITIAL_MARK, other -> other.collector() == Collector.CMS));
    }
  }

  private double share(double at, Pause pause) {
    double oldMb =
        pause.space(Space.OLD).isPresent()
            ? beforeMb(pause, Space.OLD)
            : before(at).found().oldMb();
    return oldMb / oldCapacityMb(pause);
  }

  /** Where CMS has been idle for a while, the collection before last saw no cycle due. */
  private void noteIdleness() {
    if (intervals.size() > cycledAt + 2) {
      Interval earlier = intervals.get(intervals.size() - 2);
      idleShare = Math.max(idleShare, earlier.found().oldMb() / oldCapacityMb(earlier.pause()));
    }
  }

  @Override
  protected void complete() {
    super.complete();
    noteIdleness();
  }

  /** Takes the concurrent phases up to the sweep that follows a remark. */
  private void timePhases(Pause remark, double at) {
    List<ConcurrentPhase> phases = run.concurrentPhases();
    for (boolean swept = false; nextPhase < phases.size() && !swept; nextPhase++) {
      ConcurrentPhase phase = phases.get(nextPhase);
      String name = phase.name().toLowerCase(Locale.ROOT);
      if (name.contains("mark") || name.contains("sweep")) {
        double ms = Units.millis((double) phase.durationNanos());
        time(name.contains("mark") ? Work.MARKING : Work.AFTER_REMARK, remark, at, ms);
      }
      swept = phase.startNanos() >= remark.startNanos();
    }
  }
}
