package gclab.simulator.collector.parallel;

import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.collector.generational.GenerationalInference;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/** Parallel's young generation may have any size within its bounds, and survivors of two sizes. */
final class ParallelInference extends GenerationalInference {
  private static final long FIXED_RATIO = 6;

  ParallelInference(Run run, FlagLine known, Machine machine) {
    super(run, known, machine);
  }

  /** A full collection takes a scavenge's place while eden holds what the old space cannot. */
  @Override
  protected boolean fillsEden(Pause pause, Pause next) {
    return super.fillsEden(pause, next)
        || (afterMb(pause, Space.YOUNG) > 0
            && pause.kind() == PauseKind.FULL
            && pause.cause().type() != Cause.Type.EXPLICIT);
  }

  /** It is the occupied one after the next scavenge, and zero where that is not known. */
  @Override
  protected IntToDoubleFunction toSpaceMb() {
    return i -> {
      double nowMb = collections.get(i).survivorMb();
      double nextMb = collections.get(Math.min(i + 1, collections.size() - 1)).survivorMb();
      return Double.isNaN(nowMb) ? 0 : Double.isNaN(nextMb) ? nowMb : Math.min(nowMb, nextMb);
    };
  }

  @Override
  protected double youngMb(ResolvedJvm jvm, Layout layout) {
    // The spaces need not touch, so a smaller sum of them says little.
    return Math.min(jvm.young().maxMb(), Math.max(layout.youngMb(), 2 * jvm.young().minMb() / 3));
  }

  @Override
  protected double tolerance() {
    return 3 * super.tolerance();
  }

  @Override
  protected void survivors() {
    double[] capacities =
        collections.stream()
            .mapToDouble(filled -> capacityMb(filled.pause(), Space.YOUNG))
            .toArray();
    // The policy ignores the scavenges that System.gc() brings.
    long scavenges =
        collections.stream()
            .map(Filled::pause)
            .filter(it -> it.kind() == PauseKind.YOUNG && it.cause().type() != Cause.Type.EXPLICIT)
            .count();
    if (scavenges < ENOUGH_SAMPLES
        || capacities[0] == 0
        || DoubleStream.of(capacities).distinct().count() > 1) {
      return;
    }
    if (!oldResizes()) {
      add(Flag.of("UseAdaptiveSizePolicy", false));
    }
    if (survivorRatio(FIXED_RATIO) != FIXED_RATIO || oldResizes()) {
      add(Flag.of("SurvivorRatio", survivorRatio(FIXED_RATIO)));
    }
  }
}
