package gclab.simulator.collector.genzgc;

import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Simulation;
import gclab.simulator.collector.zgc.ZgcKind;
import java.util.Set;

/** ZGC with a young generation, whose minor cycles go on while a major one works on the old. */
public final class GenerationalZgcKind extends ZgcKind {
  private static final Set<String> FLAGS =
      CollectorKind.names(
          """
      SoftMaxHeapSize ZAllocationSpikeTolerance ZCollectionInterval ZCollectionIntervalMinor
      ZCollectionIntervalMajor ZProactive ZTenuringThreshold""");

  @Override
  public boolean generational() {
    return true;
  }

  @Override
  public Set<String> flags() {
    return FLAGS;
  }

  @Override
  public Simulation model(Experiment experiment) {
    return new GenerationalZgcModel(experiment);
  }
}
