package gclab.parser.syntax;

import static gclab.parser.assemble.SegmentClock.MILLI;
import static gclab.parser.assemble.SegmentClock.SECOND;
import static gclab.parser.scan.Line.ABSENT;
import static gclab.parser.syntax.NumberField.number;

import gclab.parser.assemble.LegacyRecords;
import gclab.parser.assemble.PauseTitle;
import gclab.parser.assemble.PendingPause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.PauseKind;
import gclab.parser.event.ReferenceWork;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans the items of JDK 5 to 8 that add to a pause. Other text gets null. */
final class LegacyDetailPlanner extends LegacyBaseVisitor<@Nullable Step> {
  /** The parts of a G1 pause that do not overlap. For a parallel one, its workers' mean is kept. */
  private static final Set<String> G1_PHASES =
      Set.of(
          "Root Region Scan Waiting",
          "Ext Root Scanning",
          "SATB Filtering",
          "Mark Stack Scanning",
          "Code Root Marking",
          "Update RS",
          "Scan RS",
          "Code Root Scanning",
          "Object Copy",
          "Termination",
          "Code Root Fixup",
          "Code Root Migration",
          "Code Root Purge",
          "String Dedup Fixup",
          "Clear CT",
          "Evacuation Failure",
          "Choose CSet",
          "Ref Proc",
          "Ref Enq",
          "Redirty Cards",
          "Humongous Register",
          "Humongous Reclaim",
          "Free CSet",
          "Expand Heap");

  private final ShapeParser text;

  LegacyDetailPlanner(ShapeParser text) {
    this.text = text;
  }

  private static Step on(
      Function<LegacyRecords, @Nullable PendingPause> which, PauseDetail detail) {
    return (line, segment) -> {
      PendingPause pause = which.apply(segment.legacy);
      if (pause != null) {
        detail.add(line, pause);
      }
    };
  }

  private static Step during(PauseDetail detail) {
    return on(LegacyRecords::current, detail);
  }

  private static Step after(PauseDetail detail) {
    return on(LegacyRecords::justEnded, detail);
  }

  @Override
  public Step visitCpu(LegacyParser.CpuContext item) {
    NumberField user = number(item.DEC(0), SECOND);
    NumberField sys = number(item.DEC(1), SECOND);
    NumberField real = number(item.DEC(2), SECOND);
    return (line, segment) -> segment.legacy.cpu(user.in(line), sys.in(line), real.in(line));
  }

  @Override
  public Step visitReferences(LegacyParser.ReferencesContext item) {
    ReferenceWork.Type type = PauseDetail.referenceType(text.of(item.type));
    // A second count, on the line for phantom references, is of cleaners.
    NumberField count = number(item.INT(0), 1);
    NumberField cleaners = number(item.INT(1), 1);
    NumberField took = number(item.DEC(), SECOND);
    return during(
        (line, pause) -> {
          pause.references(type, count.in(line), took.in(line));
          pause.references(type, cleaners.in(line), ABSENT);
        });
  }

  @Override
  public Step visitCmsMark(LegacyParser.CmsMarkContext item) {
    PauseKind kind = item.initial == null ? PauseKind.REMARK : PauseKind.INITIAL_MARK;
    Step old = occupancy(text, Space.OLD, item.occupancy());
    return (line, segment) -> {
      segment.legacy.cmsMark(kind);
      old.run(line, segment);
    };
  }

  @Override
  public Step visitYoungOccupancy(LegacyParser.YoungOccupancyContext item) {
    return occupancy(text, Space.YOUNG, item.occupancy());
  }

  static Step occupancy(ShapeParser text, Space space, LegacyParser.OccupancyContext occupancy) {
    NumberField used = text.quantity(occupancy.used);
    NumberField capacity = text.quantity(occupancy.capacity);
    return (line, segment) -> segment.legacy.occupancy(space, used.in(line), capacity.in(line));
  }

  @Override
  public Step visitG1Sizes(LegacyParser.G1SizesContext item) {
    var eden = text.sizes(item.change(0));
    var survivor = text.sizes(item.change(1));
    var heap = text.sizes(item.change(2));
    Step sizes =
        after(
            (line, pause) -> {
              eden.set(line, pause, Space.EDEN);
              survivor.set(line, pause, Space.SURVIVOR);
              heap.set(line, pause, Space.HEAP);
            });
    return (line, segment) -> {
      segment.facts.collector(Collector.G1);
      sizes.run(line, segment);
    };
  }

  @Override
  public Step visitEarlyG1Sizes(LegacyParser.EarlyG1SizesContext item) {
    var heap = text.sizes(item.change());
    return after((line, pause) -> heap.set(line, pause, Space.HEAP));
  }

  @Override
  public Step visitG1Workers(LegacyParser.G1WorkersContext item) {
    NumberField workers = number(item.INT(), 1);
    return after((line, pause) -> pause.workers((int) workers.in(line)));
  }

  @Override
  public Step visitG1Time(LegacyParser.G1TimeContext item) {
    String name = text.of(item.title());
    if (!G1_PHASES.contains(name)) {
      return defaultResult();
    }
    NumberField took = number(item.took, MILLI);
    boolean references = name.equals("Ref Proc");
    // Where several workers shared the step, the slowest one's time follows the mean.
    NumberField most =
        text.of(item).contains("Max:") ? new NumberField(took.slot() + 1, MILLI) : NumberField.NONE;
    return after(
        (line, pause) -> {
          pause.phase(name, took.in(line));
          pause.innerPhase(name, most.in(line));
          if (references) {
            pause.references(ReferenceWork.Type.ALL, ABSENT, took.in(line));
          }
        });
  }

  @Override
  public Step visitRemarkOnPause(LegacyParser.RemarkOnPauseContext item) {
    Trait trait = PauseTitle.traitOf(text.of(item.title()));
    return trait == null ? defaultResult() : during((line, pause) -> pause.trait(trait));
  }

  @Override
  public Step visitDutyCycle(LegacyParser.DutyCycleContext item) {
    return (line, segment) -> {
      segment.facts.collector(Collector.CMS);
      segment.facts.feature(Feature.INCREMENTAL_CMS);
    };
  }

  @Override
  public Step visitTenuring(LegacyParser.TenuringContext item) {
    return during(PauseDetail.tenuring(item));
  }

  @Override
  public Step visitAge(LegacyParser.AgeContext item) {
    return during(PauseDetail.age(item));
  }

  @Override
  public Step visitOverheadLimit(LegacyParser.OverheadLimitContext item) {
    return on(LegacyRecords::latest, (line, pause) -> pause.trait(Trait.OVERHEAD_LIMIT));
  }
}
