package gclab.simulator.collector.parallel;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.simulator.collector.generational.GenerationalExtractor;
import gclab.simulator.observe.LoggedSizes;
import gclab.simulator.observe.Observation;

/** Parallel keeps resizing its survivor spaces, and pays no heed to ages. */
final class ParallelExtractor extends GenerationalExtractor {
  ParallelExtractor(Run run, ResolvedJvm jvm) {
    super(run, jvm);
  }

  @Override
  protected double survivorRoomMb(Pause pause, double edenMb) {
    boolean adapted =
        jvm.isOn("UseAdaptiveSizePolicy")
            && (intervals.size() > ParallelPolicy.READY_AFTER || !LoggedSizes.fromStart(run));
    return adapted
        ? jvm.young().maxMb() / ParallelKind.survivorParts(jvm, "MinSurvivorRatio")
        : jvm.young().initialMb() / ParallelKind.survivorParts(jvm, "InitialSurvivorRatio");
  }

  @Override
  protected boolean fixesEden() {
    return false;
  }

  @Override
  protected Observation.Ageing ageing() {
    int most = jvm.maxTenuringThreshold();
    boolean adaptive = jvm.isOn("UseAdaptiveSizePolicy");
    int first = LoggedSizes.fromStart(run) ? (int) jvm.number("InitialTenuringThreshold") : 1;
    return new Observation.Ageing(adaptive ? Math.min(most, first) : most, most, 0);
  }
}
