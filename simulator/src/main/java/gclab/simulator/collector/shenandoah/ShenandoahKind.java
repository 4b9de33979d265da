package gclab.simulator.collector.shenandoah;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.simulator.base.ModelNote;
import gclab.simulator.collector.cycles.CycleKind;
import gclab.simulator.dialect.Dialect;
import java.util.Optional;

/** Shenandoah under its adaptive heuristic, with one generation or two. */
public final class ShenandoahKind extends CycleKind {
  private static final String FLAGS =
      """
      SoftMaxHeapSize ShenandoahGCHeuristics ShenandoahMinFreeThreshold ShenandoahInitFreeThreshold
      ShenandoahLearningSteps ShenandoahAllocSpikeFactor ShenandoahEvacReserve ShenandoahImmediateThreshold
      ShenandoahGuaranteedGCInterval ShenandoahPacing ShenandoahPacingMaxDelay""";

  public ShenandoahKind(boolean generational) {
    super(
        Collector.SHENANDOAH,
        generational,
        FLAGS,
        ShenandoahExtractor::new,
        generational ? GenerationalShenandoahModel::new : ShenandoahModel::new,
        JdkTrait.SHENANDOAH_SCANS_STACKS_CONCURRENTLY,
        JdkTrait.SHENANDOAH_GENERATIONAL_IS_A_PRODUCT);
  }

  @Override
  protected Flag form(boolean generational) {
    return Flag.of("ShenandoahGCMode", generational ? "generational" : "satb");
  }

  /** The compact heuristic alone starts a cycle for the bytes since the last. */
  @Override
  protected Optional<Flag> revealed(Run run) {
    return run.cycles().stream()
        .filter(cycle -> cycle.cause().text().equals("Allocated since last cycle"))
        .findFirst()
        .map(any -> Flag.of("ShenandoahGCHeuristics", "compact"));
  }

  @Override
  public Optional<ModelNote> declines(ResolvedJvm jvm) {
    if (!FlagTable.accepts(collector().flagName(), jvm.jdk())) {
      return Optional.of(ModelNote.Kind.NO_MODEL_THERE.with(collector(), jvm.jdk()));
    }
    Optional<String> passive = jvm.text("ShenandoahGCMode").filter("passive"::equals);
    return jvm.text("ShenandoahGCHeuristics")
        .filter(name -> !name.equals("adaptive"))
        .map(name -> "Shenandoah's " + name + " heuristic")
        .or(() -> passive.map(name -> "Shenandoah's passive mode"))
        .map(ModelNote.Kind.OTHER_POLICY::with);
  }

  @Override
  public Dialect dialect(Jvm jvm) {
    return new ShenandoahDialect(jvm);
  }
}
