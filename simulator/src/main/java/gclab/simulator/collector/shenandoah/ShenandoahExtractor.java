package gclab.simulator.collector.shenandoah;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.base.Samples.clamp;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.Run;
import gclab.simulator.base.Constants;
import gclab.simulator.observe.CycleLogExtractor;
import gclab.simulator.observe.LoggedSizes;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Shenandoah logs no live set, but what each cycle leaves, and the mean of its last markings. */
final class ShenandoahExtractor extends CycleLogExtractor {
  private static final double WASTE = Constants.of("cycles.waste");
  private static final int MARKINGS_AVERAGED = 5;

  private final DescriptiveStatistics earlierMb = new DescriptiveStatistics(MARKINGS_AVERAGED);
  private int index;

  ShenandoahExtractor(Run run, ResolvedJvm jvm) {
    super(run, jvm, /* measuresAfterMarking= */ true);
  }

  @Override
  protected Work work(ConcurrentPhase phase) {
    String name = phase.name();
    return name.contains("marking")
        ? Work.MARKING
        : name.contains("update")
            ? Work.UPDATING
            : name.contains("evacuation") ? Work.RELOCATING : Work.UNLOADING;
  }

  /**
   * The mean of five markings stands for the middle one, unless that left far more than the usual
   * garbage: then it met a peak. Without the mean, what a cycle leaves is a bound. One that moves
   * nothing leaves much garbage, and so does a young one until the heap's use falls.
   */
  @Override
  protected OptionalDouble liveMb(Cycle cycle, double leftMb) {
    boolean moved = cycle.survivorBytes().orElse(1) > 0;
    double usualMb = earlierMb.getN() > 0 ? earlierMb.getMean() : leftMb;
    double garbageMb = Math.max(0, usualMb - cycle.liveBytes().orElse(0) / MB);
    double peakMb = moved ? (leftMb - 2 * garbageMb) / (1 + WASTE) : 0;
    boolean fell =
        earlierMb.getN() == 0 || leftMb < earlierMb.getElement((int) earlierMb.getN() - 1);
    earlierMb.addValue(leftMb);
    List<Cycle> all = run.cycles();
    while (all.get(index).startNanos() < cycle.startNanos()) {
      index++;
    }
    int lag =
        LoggedSizes.fromStart(run) ? Math.min(index, MARKINGS_AVERAGED / 2) : MARKINGS_AVERAGED / 2;
    for (int later = Math.min(index + lag, all.size() - 1);
        later >= Math.max(0, index - 1);
        later--) {
      if (all.get(later).liveBytes().isPresent()) {
        return OptionalDouble.of(
            clamp(all.get(later).liveBytes().getAsLong() / MB, peakMb, leftMb));
      }
    }
    boolean clean =
        fell || (moved && (cycle.scope() == Cycle.Scope.WHOLE_HEAP || index < MARKINGS_AVERAGED));
    return clean ? OptionalDouble.of(leftMb / (1 + WASTE)) : OptionalDouble.empty();
  }
}
