package gclab.parser.syntax;

import static gclab.parser.assemble.JvmFacts.LATEST;
import static gclab.parser.scan.Line.ABSENT;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.JvmFacts;
import gclab.parser.assemble.JvmFacts.Figure;
import gclab.parser.assemble.OpenSegment;
import gclab.parser.assemble.PendingPause;
import gclab.parser.event.Collector;
import gclab.parser.event.ReferenceWork;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.parser.scan.Line;
import gclab.parser.syntax.Plan.Kind;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Change;
import gclab.parser.syntax.UnifiedParser.*;
import java.util.Set;
import org.antlr.v4.runtime.tree.RuleNode;

/** Plans the unified messages that add to the pause with their GC(n). */
final class DetailPlanner extends UnifiedBaseVisitor<Plan> {
  /** The top phases of G1's young pauses and of Parallel's full ones. */
  private static final Set<String> PHASES =
      Set.of(
          "Pre Evacuate Collection Set",
          "Merge Heap Roots",
          "Evacuate Collection Set",
          "Merge Optional Heap Roots",
          "Evacuate Optional Collection Set",
          "Post Evacuate Collection Set",
          "Other",
          "Pre Compact",
          "Marking Phase",
          "Summary Phase",
          "Forward",
          "Adjust Roots",
          "Adjust Pointers",
          "Compaction Phase",
          "Post Compact");

  /** The top phases of a remark or of a young pause outside G1, but inner ones of a full pause. */
  private static final Set<String> STEPS =
      Set.of(
          "Rescan",
          "Finalize Marking",
          "Reference Processing",
          "Weak Processing",
          "Class Unloading",
          "Scrub Symbol Table",
          "Scrub String Table",
          "Update Remembered Set Tracking Before Rebuild",
          "Reclaim Empty Regions",
          "Scavenge");

  private static final int G1_PHASE_INDENT = 2;

  /** At debug level G1 lists the steps of each phase. Those below them are left out. */
  private static final int G1_STEP_INDENT = 4;

  private interface Detail {
    void add(Line line, PendingPause pause, JvmFacts facts);
  }

  private final ShapeText text;
  private final Amount gcId;
  private final int indent;
  private final boolean isFineLevel;
  private final Plan otherwise;

  DetailPlanner(ShapeText text, Amount gcId, int indent, boolean isFineLevel, Plan otherwise) {
    this.otherwise = otherwise;
    this.text = text;
    this.gcId = gcId;
    this.indent = indent;
    this.isFineLevel = isFineLevel;
  }

  @Override
  public Plan visitChildren(RuleNode message) {
    return otherwise;
  }

  private Plan detail(Detail detail) {
    Amount id = gcId;
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          PendingPause pause = segment.unified.detailOf(id.in(line));
          if (pause != null) {
            detail.add(line, pause, segment.facts);
          }
        });
  }

  @Override
  public Plan visitRegions(RegionsContext message) {
    Space space =
        switch (text.of(message.space)) {
          case "Eden" -> Space.EDEN;
          case "Survivor" -> Space.SURVIVOR;
          case "Humongous" -> Space.HUMONGOUS;
          default -> Space.OLD;
        };
    boolean archive = text.of(message.space).equals("Archive");
    Amount before = amount(message.before, 1);
    Amount after = amount(message.after, 1);
    Amount target = amount(message.target, 1);
    return detail(
        (line, pause, facts) -> {
          facts.collector(Collector.G1);
          if (archive) {
            facts.writtenBy(12, 20);
            pause.regions.add(space, before.in(line), after.in(line), ABSENT);
          } else {
            pause.regions.set(space, before.in(line), after.in(line), target.in(line));
          }
        });
  }

  @Override
  public Plan visitGeneration(GenerationContext message) {
    String name = text.of(message.space);
    Change whole = UnifiedPlanner.change(text, message.whole);
    if (name.equals("Metaspace")) {
      // Without a capacity before the arrow, the one after it is the reserved size.
      return metaspace(whole, message.whole.size().size() > 3);
    }
    Generation generation = Generation.named(name);
    Change eden = UnifiedPlanner.change(text, message.eden);
    Change from = UnifiedPlanner.change(text, message.from);
    boolean split = message.eden != null;
    return detail(
        (line, pause, facts) -> {
          generation.shows(facts);
          set(line, pause, generation.space, whole);
          if (split) {
            facts.writtenBy(14, LATEST);
            set(line, pause, Space.EDEN, eden);
            set(line, pause, Space.SURVIVOR, from);
          }
        });
  }

  private Plan metaspace(Change sizes, boolean hasCommitted) {
    Amount id = gcId;
    Change known = hasCommitted ? sizes : new Change(sizes.before(), sizes.after(), Amount.NONE);
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          PendingPause pause =
              segment.shenandoah.metaspace(known.after().in(line))
                  ? null
                  : segment.unified.detailOf(id.in(line));
          if (pause != null) {
            set(line, pause, Space.METASPACE, known);
          }
          if (!hasCommitted) {
            segment.facts.writtenBy(9, 13);
          }
        });
  }

  static void set(Line line, PendingPause pause, Space space, Change sizes) {
    pause.spaces.set(
        space, sizes.before().in(line), sizes.after().in(line), sizes.capacity().in(line));
  }

  @Override
  public Plan visitCpu(CpuContext message) {
    Amount id = gcId;
    Amount user = text.quantity(message.user);
    Amount sys = text.quantity(message.sys);
    Amount real = text.quantity(message.real);
    return new Plan(
        Kind.USED,
        (line, channel) ->
            channel.segment().unified.cpu(id.in(line), user.in(line), sys.in(line), real.in(line)));
  }

  @Override
  public Plan visitWorkers(WorkersContext message) {
    String task = text.of(message.title());
    Amount id = gcId;
    Amount active = amount(message.active, 1);
    Amount all = amount(message.all, 1);
    boolean inPause =
        task.equals("evacuation")
            || task.startsWith("full")
            || task.startsWith("init")
            || task.startsWith("final")
            || task.startsWith("stw");
    if (!inPause && !task.equals("marking")) {
      return Plan.IGNORED;
    }
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          segment.facts.suggest(
              inPause ? Figure.PARALLEL_WORKERS : Figure.CONCURRENT_WORKERS, all.in(line));
          if (inPause) {
            segment.unified.workers(id.in(line), active.in(line));
          }
        });
  }

  @Override
  public Plan visitTenuring(TenuringContext message) {
    Amount desired = amount(message.desired, 1);
    Amount threshold = amount(message.threshold, 1);
    Amount max = amount(message.max, 1);
    return detail(
        (line, pause, facts) ->
            pause.draft.tenuring(desired.in(line), (int) threshold.in(line), (int) max.in(line)));
  }

  @Override
  public Plan visitAge(AgeContext message) {
    Amount age = amount(message.age, 1);
    Amount bytes = amount(message.bytes, 1);
    return detail((line, pause, facts) -> pause.draft.age((int) age.in(line), bytes.in(line)));
  }

  @Override
  public Plan visitReferences(ReferencesContext message) {
    ReferenceWork.Type type = referenceType(text.of(message.type));
    if (message.count == null && message.duration() == null) {
      return new Plan(Kind.USED, (line, channel) -> channel.segment().unified.referenceType(type));
    }
    Amount count = amount(message.count, 1);
    Amount took = text.quantity(message.duration());
    return detail((line, pause, facts) -> pause.references(type, count.in(line), took.in(line)));
  }

  @Override
  public Plan visitDiscovered(DiscoveredContext message) {
    Amount id = gcId;
    Amount count = amount(message.INT(), 1);
    return new Plan(
        Kind.USED,
        (line, channel) -> channel.segment().unified.discovered(id.in(line), count.in(line)));
  }

  @Override
  public Plan visitReferenceCounts(ReferenceCountsContext message) {
    ReferenceWork.Type[] types = {
      ReferenceWork.Type.SOFT,
      ReferenceWork.Type.WEAK,
      ReferenceWork.Type.FINAL,
      ReferenceWork.Type.PHANTOM
    };
    int firstSlot = ShapeTokens.slot(message.getStart());
    return detail(
        (line, pause, facts) -> {
          for (int i = 0; i < types.length; i++) {
            pause.references(types[i], line.number(firstSlot + i), ABSENT);
          }
        });
  }

  @Override
  public Plan visitFullPhase(FullPhaseContext message) {
    return isFineLevel || indent > 0
        ? Plan.IGNORED
        : phase(text.of(message.title()), message.duration());
  }

  @Override
  public Plan visitPhase(PhaseContext message) {
    String name = text.of(message.title());
    if (PHASES.contains(name) && indent <= G1_PHASE_INDENT) {
      return phase(name, message.duration());
    }
    if (!STEPS.contains(name)) {
      return innerPhase(name, text.quantity(message.duration()));
    }
    Amount id = gcId;
    Amount took = text.quantity(message.duration());
    if (name.equals("Weak Processing") && indent == G1_STEP_INDENT) {
      return innerPhase(name, took);
    }
    boolean references = name.equals("Reference Processing");
    // Reference processing logs its own total as well, with a colon.
    boolean mayBePhase =
        indent == 0 && !text.shape().startsWith(":", message.title().getStop().getStopIndex() + 1);
    return new Plan(
        Kind.USED,
        (line, channel) ->
            channel
                .segment()
                .unified
                .step(id.in(line), name, took.in(line), references, mayBePhase));
  }

  @Override
  public Plan visitWorkerTimes(WorkerTimesContext message) {
    String name = text.of(message.title());
    return name.startsWith("GC Worker")
        ? otherwise
        : innerPhase(name, amount(message.most, ShapeText.MILLI));
  }

  private Plan innerPhase(String name, Amount took) {
    Amount id = gcId;
    return indent != G1_STEP_INDENT
        ? otherwise
        : new Plan(
            Kind.USED,
            (line, channel) ->
                channel.segment().unified.innerPhase(id.in(line), name, took.in(line)));
  }

  private Plan phase(String name, DurationContext duration) {
    Amount took = text.quantity(duration);
    int oldestJdk = name.equals("Merge Heap Roots") ? 14 : 9;
    return detail(
        (line, pause, facts) -> {
          facts.writtenBy(oldestJdk, LATEST);
          pause.phase(name, took.in(line));
        });
  }

  @Override
  public Plan visitToSpaceExhausted(ToSpaceExhaustedContext message) {
    return trait(Trait.EVACUATION_FAILURE);
  }

  @Override
  public Plan visitPromotionFailed(PromotionFailedContext message) {
    return trait(Trait.PROMOTION_FAILED);
  }

  @Override
  public Plan visitOverheadLimit(OverheadLimitContext message) {
    return trait(Trait.OVERHEAD_LIMIT);
  }

  private Plan trait(Trait trait) {
    Plan plan = detail((line, pause, facts) -> pause.trait(trait));
    // Should the log end here, this stamp says how long the pause had lasted.
    plan.timed = true;
    return plan;
  }

  static ReferenceWork.Type referenceType(String name) {
    return switch (name) {
      case "SoftReference" -> ReferenceWork.Type.SOFT;
      case "WeakReference" -> ReferenceWork.Type.WEAK;
      case "FinalReference" -> ReferenceWork.Type.FINAL;
      case "PhantomReference" -> ReferenceWork.Type.PHANTOM;
      default -> ReferenceWork.Type.JNI_WEAK;
    };
  }
}
