package gclab.simulator.collector.zgc;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.cycles.CycleKind;
import gclab.simulator.dialect.Dialect;
import gclab.simulator.observe.CycleLogExtractor;
import gclab.simulator.observe.ObservationExtractor;
import gclab.simulator.workload.Work;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** ZGC with one generation, as JDK 11 to 22 have it by default, or with two. */
public final class ZgcKind extends CycleKind {
  private static final String FLAGS =
      "SoftMaxHeapSize ZAllocationSpikeTolerance ZCollectionInterval ZProactive";
  private static final String GENERATIONAL_FLAGS =
      FLAGS + " ZCollectionIntervalMinor ZCollectionIntervalMajor ZTenuringThreshold";

  public ZgcKind(boolean generational) {
    super(
        Collector.ZGC,
        generational,
        generational ? GENERATIONAL_FLAGS : FLAGS,
        ZgcKind::newExtractor,
        generational ? GenerationalZgcModel::new : ZgcModel::new,
        JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND,
        JdkTrait.ZGC_GENERATIONAL_ON_REQUEST);
  }

  @Override
  protected Flag form(boolean generational) {
    return Flag.of("ZGenerational", generational);
  }

  /** The timer counts from the end of the last cycle over the whole heap. */
  @Override
  protected Optional<Flag> revealed(Run run) {
    List<Cycle> whole =
        run.cycles().stream().filter(cycle -> cycle.scope() == Cycle.Scope.WHOLE_HEAP).toList();
    DoubleStream idleNanos =
        IntStream.range(1, whole.size())
            .filter(i -> whole.get(i).cause().equals(ZgcSimulation.TIMER))
            .mapToDouble(i -> (double) (whole.get(i).startNanos() - whole.get(i - 1).endNanos()));
    long seconds = Math.round(Units.seconds(Samples.quantile(idleNanos, 0.5, 0)));
    return seconds > 0 ? Optional.of(Flag.of("ZCollectionInterval", seconds)) : Optional.empty();
  }

  private static ObservationExtractor newExtractor(Run run, ResolvedJvm jvm) {
    return new CycleLogExtractor(run, jvm, /* measuresAfterMarking= */ false) {
      @Override
      protected Work work(ConcurrentPhase phase) {
        return phase.name().contains("Mark")
            ? Work.MARKING
            : phase.name().endsWith("Relocate") ? Work.RELOCATING : Work.UNLOADING;
      }

      @Override
      protected OptionalDouble liveMb(Cycle cycle, double leftMb) {
        return cycle.scope() == Cycle.Scope.WHOLE_HEAP && cycle.liveBytes().isPresent()
            ? OptionalDouble.of(cycle.liveBytes().getAsLong() / MB)
            : OptionalDouble.empty();
      }
    };
  }

  @Override
  public FlagLine forNewcomers(int jdk) {
    return JdkTrait.ZGC_GENERATIONAL_ON_REQUEST.in(jdk) ? FlagLine.of(form(true)) : FlagLine.EMPTY;
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    return new ZgcDialect(jvm);
  }
}
