package gclab.simulator.collector.serial;

import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.Machine;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Inference;
import gclab.simulator.collector.Knob;
import gclab.simulator.collector.generational.DefNewModel;
import gclab.simulator.collector.generational.GenerationalDialects;
import gclab.simulator.collector.generational.GenerationalExtractor;
import gclab.simulator.collector.generational.GenerationalInference;
import gclab.simulator.cost.CostModel;
import gclab.simulator.dialect.Dialect;
import java.util.List;

/** DefNew, or on old releases ParNew, beside an old generation that one thread compacts. */
public final class SerialKind extends CollectorKind {
  private static final String FLAGS =
      DefNewModel.FLAGS + " MarkSweepDeadRatio MarkSweepAlwaysCompactCount";

  public SerialKind() {
    super(Collector.SERIAL, true, FLAGS, GenerationalExtractor::new, SerialModel::new);
  }

  @Override
  public Inference inference(Run run, FlagLine known, Machine machine) {
    return new GenerationalInference(run, known, machine);
  }

  @Override
  public CostModel costModel(Constants constants, ResolvedJvm jvm) {
    return new CostModel(constants, jvm, jvm.parNew() ? "parallel" : "serial", "serial");
  }

  @Override
  public List<Knob> knobs(ResolvedJvm jvm) {
    return List.of(Knob.youngSize(jvm), Knob.survivorSize());
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    return Dialect.isUnified(jvm)
        ? new GenerationalDialects.Unified(jvm, "Serial", "DefNew", "Tenured")
        : new GenerationalDialects.DefNew(jvm, "Tenured");
  }

  private static final class SerialModel extends DefNewModel {
    private int fullCollections;

    SerialModel(Experiment experiment) {
      super(experiment);
    }

    @Override
    protected double deadSpaceMb() {
      boolean thorough = ++fullCollections % jvm.number("MarkSweepAlwaysCompactCount") == 0;
      return thorough ? 0 : jvm.share("MarkSweepDeadRatio") * oldCapacityMb;
    }

    @Override
    protected boolean collectsAfterGrowth() {
      return jvm.has(JdkTrait.SERIAL_COLLECTS_AFTER_GROWTH);
    }
  }
}
