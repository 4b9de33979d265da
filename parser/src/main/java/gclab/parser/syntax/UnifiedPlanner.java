package gclab.parser.syntax;

import static gclab.parser.assemble.JvmFacts.LATEST;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.Heading;
import gclab.parser.assemble.JvmFacts;
import gclab.parser.assemble.OpenSegment;
import gclab.parser.assemble.ShenandoahCycles.Role;
import gclab.parser.assemble.ZCycles.Row;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle.Scope;
import gclab.parser.scan.Shape;
import gclab.parser.syntax.Plan.Kind;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Change;
import gclab.parser.syntax.UnifiedParser.*;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.RuleNode;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Plans the unified messages about pauses and cycles, and passes the others on. */
final class UnifiedPlanner extends UnifiedBaseVisitor<Plan> {
  /** Steps within another step, by how their titles begin. A line may have no level to tell by. */
  private static final List<String> INNER_STEPS =
      List.of(
          "Mark From Roots",
          "Mark Try",
          "Mark Idle",
          "Mark Root",
          "Mark Follow",
          "Roots ",
          "Weak Roots ",
          "References ",
          "Classes ",
          "Relocate Remset",
          "Remap Roots ",
          "Remap Remembered",
          "String Dedup");

  @SuppressWarnings("NullAway") // ShapeText supplies the tokens.
  private final UnifiedParser parser = new UnifiedParser(null);

  private final ShapeText text = new ShapeText(parser, UnifiedParser.INT);
  private Amount gcId = Amount.NONE;
  private String zGeneration = "";
  private Decorators decorators = new Decorators();
  private int indent;

  Plan plan(String shape, Decorators lineDecorators) {
    decorators = lineDecorators;
    if (decorators.hasOtherTags && !shape.contains("messages dropped") && !shape.contains("GC(")) {
      return Plan.OTHER_LOGGING;
    }
    text.open(shape, decorators.messageIndex);
    Token first = text.next();
    GcIdContext prefix = text.parse(parser::gcId);
    gcId = amount(prefix == null ? null : prefix.id, 1);
    if (prefix == null || prefix.id == null) {
      text.rewind(first);
    } else {
      indent = text.next().getStartIndex() - prefix.getStop().getStopIndex() - 2;
    }
    first = text.next();
    ZGenerationContext generation = text.parse(parser::zGeneration);
    zGeneration = generation == null || generation.name == null ? "" : text.of(generation.name);
    if (zGeneration.isEmpty()) {
      text.rewind(first);
    }
    MessageContext message = text.parse(parser::message);
    return message == null ? unknown() : message.accept(this);
  }

  /** Detail of no use, unless it ends as a pause's summary does. */
  private Plan unknown() {
    String shape = text.shape().stripTrailing();
    boolean summary =
        shape.endsWith(Shape.DEC + "ms")
            && (shape.contains("Pause") || (gcId.isPresent() && shape.contains("M->")));
    // An application may speak of pauses, and bracket its dates as the JVM does.
    boolean anyones = !decorators.hasGcTags && !gcId.isPresent();
    if (summary
        && !decorators.isFineLevel
        && (!anyones || shape.contains("M->") || shape.contains(") Pause "))) {
      return Plan.UNREAD;
    }
    return anyones && decorators.hasClock() ? Plan.OTHER_LOGGING : Plan.IGNORED;
  }

  @Override
  public Plan visitChildren(RuleNode message) {
    Plan plan = message.accept(new RuntimePlanner(text, gcId, unknown()));
    return gcId.isPresent()
        ? message.accept(new DetailPlanner(text, gcId, indent, decorators.isFineLevel, plan))
        : plan;
  }

  static Plan timed(Step step) {
    var plan = new Plan(Kind.USED, step);
    plan.timed = true;
    return plan;
  }

  @Override
  public Plan visitJvmHeader(JvmHeaderContext message) {
    HeaderContext header = message.header();
    boolean repeated = header instanceof CapacityContext capacity && capacity.share() != null;
    if (gcId.isPresent() && !repeated) {
      return Plan.IGNORED;
    }
    Plan plan = timed(header.accept(new HeaderPlanner(text, decorators.isFineLevel)));
    plan.commonplace =
        !(header instanceof UsingContext
            || header instanceof InitializingZgcContext
            || header instanceof RegionSizeContext
            || header instanceof HeapAddressContext);
    return plan;
  }

  @Override
  public Plan visitPauseSubphase(PauseSubphaseContext message) {
    return Plan.IGNORED;
  }

  @Override
  public Plan visitPause(PauseContext message) {
    int titleEnd = message.getStop().getStopIndex() + 1;
    List<String> notes = new ArrayList<>();
    Change sizes = Change.NONE;
    Amount took = Amount.NONE;
    boolean inTitle = true;
    boolean strange = false;
    while (!text.atEnd()) {
      PausePartContext part = text.parse(parser::pausePart);
      inTitle &= part != null && part.word() != null;
      if (part != null && inTitle) {
        titleEnd = part.getStop().getStopIndex() + 1;
      } else if (part != null && part.note() != null) {
        // Early builds of JDK 9 put times in parentheses.
        if (part.note().getChild(1) instanceof TerminalNode first
            && first.getSymbol().getType() != UnifiedParser.DEC) {
          notes.add(text.inside(part.note()));
        }
      } else if (part != null && part.change() != null) {
        sizes = change(text, part.change());
      } else if (part != null && part.duration() != null) {
        took = !took.isPresent() ? text.quantity(part.duration()) : took;
      } else {
        strange = true;
      }
    }
    boolean numbered = gcId.isPresent();

    String title = text.name(message.getStop().getStopIndex() + 1, titleEnd);
    Heading heading = Headings.titled(title, notes, zGeneration.equals("y"));
    boolean fromJvm =
        numbered
            || decorators.hasGcTags
            || heading.collector() != null
            || sizes.before().isPresent();
    if (decorators.isFineLevel || !fromJvm) {
      return Plan.IGNORED;
    }
    if (took.isPresent()) {
      return summary(heading, sizes, took);
    }
    if (!numbered) {
      return Plan.IGNORED;
    }
    Amount id = gcId;
    boolean isNew = heading.kind().collectsYoung();
    return strange || sizes.before().isPresent()
        ? Plan.UNREAD
        : timed(
            (line, channel) -> {
              long number = id.in(line);
              (isNew ? channel.collectionBegins(number) : channel.segment())
                  .unified.started(number, heading);
            });
  }

  private Plan summary(Heading heading, Change sizes, Amount took) {
    Amount id = gcId;
    boolean isNew = heading.kind().collectsYoung();
    return timed(
        (line, channel) -> {
          long number = id.in(line);
          OpenSegment segment = isNew ? channel.collectionBegins(number) : channel.segment();
          segment.unified.ended(
              number,
              heading,
              took.in(line),
              sizes.before().in(line),
              sizes.after().in(line),
              sizes.capacity().in(line));
        });
  }

  @Override
  public Plan visitMarkingCycle(MarkingCycleContext message) {
    if (message.duration() == null) {
      return Plan.IGNORED;
    }
    Amount id = gcId;
    Amount took = text.quantity(message.duration());
    boolean named = message.kind != null;
    boolean undone = named && text.of(message.kind).equals("Undo");
    return timed(
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          segment.facts.writtenBy(named ? 16 : 9, named ? LATEST : 15);
          segment.marking.ended(id.in(line), took.in(line), undone);
        });
  }

  @Override
  public Plan visitMarkingAborted(MarkingAbortedContext message) {
    return timed((line, channel) -> channel.segment().marking.aborted());
  }

  @Override
  public Plan visitConcurrentPhase(ConcurrentPhaseContext message) {
    String title = text.of(message.title());
    for (String inner : INNER_STEPS) {
      if (title.startsWith(inner)) {
        return Plan.IGNORED;
      }
    }
    if (decorators.isFineLevel
        || (!gcId.isPresent() && !decorators.hasGcTags && !decorators.hasClock())) {
      return Plan.IGNORED;
    }
    String name = text.of(message.getStart()) + " " + title;
    Amount id = gcId;
    Amount took = text.quantity(message.duration());
    Change sizes = change(text, message.change());
    Scope scope = message.note().isEmpty() ? null : Headings.scopeOf(text.inside(message.note(0)));
    Scope zScope =
        zGeneration.isEmpty()
            ? Scope.WHOLE_HEAP
            : zGeneration.equals("O") ? Scope.OLD : Scope.YOUNG;
    Role role = Headings.roleOf(title);
    boolean lowerCase = Character.isLowerCase(title.charAt(0));
    boolean isSweep = title.equals("Sweep");
    boolean isPreclean = title.equals("Preclean");
    int oldestJdk = title.endsWith("Scrub Regions") ? 20 : 9;
    return timed(
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          JvmFacts facts = segment.facts;
          facts.writtenBy(oldestJdk, LATEST);
          if (isSweep || lowerCase) {
            facts.suggestCollector(isSweep ? Collector.CMS : Collector.SHENANDOAH);
          }
          if (facts.uses(Collector.SHENANDOAH)) {
            segment.shenandoah.stepEnded(
                id.in(line),
                name,
                role,
                scope,
                took.in(line),
                sizes.before().in(line),
                sizes.after().in(line),
                sizes.capacity().in(line));
          } else if (facts.uses(Collector.ZGC)) {
            segment.zgc.stepEnded(name, zScope, took.in(line));
          } else if (!isPreclean || !facts.uses(Collector.G1)) {
            segment.marking.stepEnded(name, took.in(line), isSweep);
          }
        });
  }

  @Override
  public Plan visitZCycle(ZCycleContext message) {
    Amount id = gcId;
    Cause cause = Cause.of(text.inside(message.note()));
    boolean generational = !text.of(message.kind).equals("Garbage");
    Scope scope = text.of(message.kind).equals("Minor") ? Scope.YOUNG : Scope.WHOLE_HEAP;
    if (message.before == null && message.aborted == null) {
      return timed(
          (line, channel) ->
              channel.collectionBegins(id.in(line)).zgc.started(id.in(line), cause, generational));
    }
    Amount before = message.before == null ? Amount.NONE : text.quantity(message.before.size());
    Amount after = message.after == null ? Amount.NONE : text.quantity(message.after.size());
    Amount took = text.quantity(message.duration());
    return timed(
        (line, channel) ->
            channel
                .segment()
                .zgc
                .ended(
                    id.in(line),
                    scope,
                    cause,
                    generational,
                    before.in(line),
                    after.in(line),
                    took.in(line)));
  }

  /** The columns are Mark Start, Mark End, Relocate Start and Relocate End, then High and Low. */
  @Override
  public Plan visitZRow(ZRowContext message) {
    List<ShareContext> cells = message.share();
    Row row =
        switch (text.of(message.row)) {
          case "Capacity" -> Row.CAPACITY;
          case "Used" -> Row.PEAK;
          case "Reclaimed" -> Row.RECLAIMED;
          case "Promoted" -> Row.PROMOTED;
          default -> zGeneration.equalsIgnoreCase("y") ? Row.YOUNG_LIVE : Row.LIVE;
        };
    if (row == Row.PEAK) {
      // A generation's own table has no High column.
      return cells.size() < 5 ? Plan.IGNORED : zRow(row, cells.get(4).size());
    }
    // Later columns of the live data leave out what has been promoted meanwhile.
    int column = row == Row.LIVE || row == Row.YOUNG_LIVE ? 0 : Math.min(3, cells.size() - 1);
    return cells.isEmpty() ? Plan.IGNORED : zRow(row, cells.get(column).size());
  }

  @Override
  public Plan visitZMetaspace(ZMetaspaceContext message) {
    return zRow(Row.METASPACE, message.size());
  }

  @Override
  public Plan visitZRelocated(ZRelocatedContext message) {
    return zRow(Row.RELOCATED, message.moved);
  }

  @Override
  public Plan visitZWorkers(ZWorkersContext message) {
    return zWorkers(message.old != null, amount(message.active, 1));
  }

  @Override
  public Plan visitZWorkersAdjusted(ZWorkersAdjustedContext message) {
    return zWorkers(message.old != null, amount(message.active, 1));
  }

  private static Plan zWorkers(boolean old, Amount count) {
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().zgc.working(old, count.in(line)));
  }

  private Plan zRow(Row row, SizeContext size) {
    Amount id = gcId;
    Amount bytes = text.quantity(size);
    return !id.isPresent()
        ? Plan.IGNORED
        : new Plan(
            Kind.USED,
            (line, channel) -> channel.segment().zgc.row(id.in(line), row, bytes.in(line)));
  }

  @Override
  public Plan visitGeneration(GenerationContext message) {
    if (gcId.isPresent() || !text.of(message.space).equals("Metaspace")) {
      return visitChildren(message);
    }
    // Before JDK 25, Shenandoah logs this after a cycle and without its number.
    Amount bytes = change(text, message.whole).after();
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().shenandoah.metaspace(bytes.in(line)));
  }

  @Override
  public Plan visitExpectedLive(ExpectedLiveContext message) {
    Amount bytes = text.quantity(message.size());
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().shenandoah.expectsLive(bytes.in(line)));
  }

  @Override
  public Plan visitCollectionSet(CollectionSetContext message) {
    Amount bytes = text.quantity(message.size());
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().shenandoah.chose(bytes.in(line)));
  }

  @Override
  public Plan visitEvacuationPacer(EvacuationPacerContext message) {
    Amount bytes = text.quantity(message.size());
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().shenandoah.evacuates(bytes.in(line)));
  }

  @Override
  public Plan visitTrigger(TriggerContext message) {
    Cause cause =
        Headings.trigger(
            text.of(message.title()), message.reason == null ? null : text.inside(message.reason));
    return timed((line, channel) -> channel.segment().shenandoah.triggered(cause));
  }

  @Override
  public Plan visitLastDitch(LastDitchContext message) {
    return new Plan(Kind.USED, (line, channel) -> channel.segment().unified.lastDitchIsNext());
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
