package gclab.parser.syntax;

import static gclab.parser.scan.Line.ABSENT;
import static gclab.parser.syntax.ShapeText.MILLI;
import static gclab.parser.syntax.ShapeText.SECOND;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.PendingPause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.PauseKind;
import gclab.parser.event.ReferenceWork;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.parser.scan.Line;
import gclab.parser.syntax.LegacyParser.*;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Change;
import java.util.Set;
import org.antlr.v4.runtime.tree.RuleNode;
import org.jspecify.annotations.Nullable;

/** Plans the items of JDK 5 to 8 that add to a pause. Other text gets {@link #NONE}. */
final class LegacyDetailPlanner extends LegacyBaseVisitor<Step> {
  static final Step NONE = (line, channel) -> {};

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

  private interface Detail {
    void add(Line line, PendingPause pause);
  }

  private final ShapeText text;

  LegacyDetailPlanner(ShapeText text) {
    this.text = text;
  }

  @Override
  public Step visitChildren(RuleNode item) {
    return NONE;
  }

  private static Step during(Detail detail) {
    return (line, channel) -> {
      PendingPause pause = channel.segment().legacy.current();
      if (pause != null) {
        detail.add(line, pause);
      }
    };
  }

  private static Step after(Detail detail) {
    return (line, channel) -> {
      PendingPause pause = channel.segment().legacy.justEnded();
      if (pause != null) {
        detail.add(line, pause);
      }
    };
  }

  @Override
  public Step visitCpu(CpuContext item) {
    Amount user = amount(item.DEC(0), SECOND);
    Amount sys = amount(item.DEC(1), SECOND);
    Amount real = amount(item.DEC(2), SECOND);
    return (line, channel) ->
        channel.segment().legacy.cpu(user.in(line), sys.in(line), real.in(line));
  }

  @Override
  public Step visitReferences(ReferencesContext item) {
    ReferenceWork.Type type = DetailPlanner.referenceType(text.of(item.type));
    // A second count, on the line for phantom references, is of cleaners.
    Amount count = amount(item.INT(0), 1);
    Amount cleaners = amount(item.INT(1), 1);
    Amount took = amount(item.DEC(), SECOND);
    return during(
        (line, pause) -> {
          pause.references(type, count.in(line), took.in(line));
          pause.references(type, cleaners.in(line), ABSENT);
        });
  }

  @Override
  public Step visitCmsMark(CmsMarkContext item) {
    PauseKind kind = item.initial == null ? PauseKind.REMARK : PauseKind.INITIAL_MARK;
    Step old = occupancy(text, Space.OLD, item.occupancy());
    return (line, channel) -> {
      channel.segment().legacy.cmsMark(kind);
      old.run(line, channel);
    };
  }

  @Override
  public Step visitYoungOccupancy(YoungOccupancyContext item) {
    return occupancy(text, Space.YOUNG, item.occupancy());
  }

  static Step occupancy(ShapeText text, Space space, OccupancyContext occupancy) {
    Amount used = text.quantity(occupancy.used);
    Amount capacity = text.quantity(occupancy.capacity);
    return (line, channel) ->
        channel.segment().legacy.occupancy(space, used.in(line), capacity.in(line));
  }

  @Override
  public Step visitG1Sizes(G1SizesContext item) {
    Change eden = change(text, item.change(0));
    Change survivor = change(text, item.change(1));
    Change heap = change(text, item.change(2));
    Step sizes =
        after(
            (line, pause) -> {
              DetailPlanner.set(line, pause, Space.EDEN, eden);
              DetailPlanner.set(line, pause, Space.SURVIVOR, survivor);
              DetailPlanner.set(line, pause, Space.HEAP, heap);
            });
    return (line, channel) -> {
      channel.segment().facts.collector(Collector.G1);
      sizes.run(line, channel);
    };
  }

  @Override
  public Step visitEarlyG1Sizes(EarlyG1SizesContext item) {
    Change heap = change(text, item.change());
    return after((line, pause) -> DetailPlanner.set(line, pause, Space.HEAP, heap));
  }

  @Override
  public Step visitG1Workers(G1WorkersContext item) {
    Amount workers = amount(item.INT(), 1);
    return after((line, pause) -> pause.draft.workers((int) workers.in(line)));
  }

  @Override
  public Step visitG1Time(G1TimeContext item) {
    String name = text.of(item.title());
    Amount took = amount(item.took, MILLI);
    boolean references = name.equals("Ref Proc");
    // The slowest worker's time follows the mean. One thread's stack or one table is not shared
    // out.
    Amount most = text.of(item).contains("Max:") ? new Amount(took.slot() + 1, MILLI) : Amount.NONE;
    return !G1_PHASES.contains(name)
        ? NONE
        : after(
            (line, pause) -> {
              pause.phase(name, took.in(line));
              pause.innerPhase(name, most.in(line));
              if (references) {
                pause.references(ReferenceWork.Type.ALL, ABSENT, took.in(line));
              }
            });
  }

  @Override
  public Step visitRemarkOnPause(RemarkOnPauseContext item) {
    Trait trait = Headings.traitOf(text.of(item.title()));
    return trait == null ? NONE : during((line, pause) -> pause.trait(trait));
  }

  @Override
  public Step visitDutyCycle(DutyCycleContext item) {
    return (line, channel) -> {
      channel.segment().facts.collector(Collector.CMS);
      channel.segment().facts.feature(Feature.INCREMENTAL_CMS);
    };
  }

  @Override
  public Step visitTenuring(TenuringContext item) {
    Amount desired = amount(item.INT(0), 1);
    Amount threshold = amount(item.INT(1), 1);
    Amount max = amount(item.INT(2), 1);
    return during(
        (line, pause) ->
            pause.draft.tenuring(desired.in(line), (int) threshold.in(line), (int) max.in(line)));
  }

  @Override
  public Step visitAge(AgeContext item) {
    Amount age = amount(item.INT(0), 1);
    Amount bytes = amount(item.INT(1), 1);
    return during((line, pause) -> pause.draft.age((int) age.in(line), bytes.in(line)));
  }

  @Override
  public Step visitOverheadLimit(OverheadLimitContext item) {
    return (line, channel) -> {
      PendingPause pause = channel.segment().legacy.latest();
      if (pause != null) {
        pause.trait(Trait.OVERHEAD_LIMIT);
      }
    };
  }

  static Change change(ShapeText text, @Nullable ChangeContext change) {
    return change == null
        ? Change.NONE
        : new Change(
            text.quantity(change.before),
            text.quantity(change.after),
            text.quantity(change.capacity));
  }
}
