package gclab.parser.syntax;

import static gclab.parser.scan.Line.ABSENT;
import static gclab.parser.syntax.ShapeText.MILLI;
import static gclab.parser.syntax.ShapeText.SECOND;
import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.Channel;
import gclab.parser.assemble.Heading;
import gclab.parser.assemble.JvmFacts;
import gclab.parser.assemble.LegacyRecords;
import gclab.parser.assemble.LegacyRecords.Bracket;
import gclab.parser.assemble.OpenSegment;
import gclab.parser.assemble.ShenandoahCycles.Role;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.syntax.LegacyParser.*;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Change;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.RuleNode;
import org.jspecify.annotations.Nullable;

/**
 * Plans the items of one line of JDK 5 to 8 that give a record its time and structure. A visit
 * returns whether the item is one that only a JVM would print.
 */
final class ItemPlanner extends LegacyBaseVisitor<Boolean> {
  private final LegacyParser parser;
  private final ShapeText text;
  private final List<Step> steps = new ArrayList<>();
  private Stamps stamps = Stamps.NONE;
  private boolean doubled;
  private boolean gcOutput;
  private boolean opensBracket;
  private int gcOutputIndex;
  private int itemsRead;

  ItemPlanner(LegacyParser parser, ShapeText text) {
    this.parser = parser;
    this.text = text;
  }

  /** Reads the stamps and the GC id that a line begins with, and tells whether there were any. */
  boolean readStamps() {
    while (!text.atEnd()) {
      Token first = text.next();
      ItemContext item = text.parse(parser::item);
      if (item instanceof DateStampContext || item instanceof UptimeStampContext) {
        item.accept(this);
      } else if (!(item instanceof StrayColonContext)) {
        text.rewind(first);
        break;
      }
    }
    return stamps.isPresent();
  }

  boolean readOne() {
    ItemContext item = text.parse(parser::item);
    boolean wasGcOutput = gcOutput;
    gcOutput |= item != null && item.accept(this);
    if (!wasGcOutput
        && !opensBracket
        && (item == null || item instanceof TextContext || item instanceof AsideContext)) {
      gcOutputIndex = text.next().getStartIndex();
    }
    itemsRead++;
    return gcOutput;
  }

  List<Step> readRest() {
    while (!text.atEnd()) {
      readOne();
    }
    // A stamp with nothing after it, or a second one, is for a record on the next line.
    if (doubled
        || (itemsRead <= 1
            && steps.isEmpty()
            && text.shape().stripTrailing().endsWith(":")
            && stamps.isPresent())) {
      Stamps at = takeStamps();
      steps.add((line, channel) -> at.place(line, channel));
    }
    return steps;
  }

  boolean isGcOutput() {
    return gcOutput;
  }

  /** Where the line's GC output starts, if other text comes first; otherwise zero. */
  int gcOutputIndex() {
    return gcOutputIndex;
  }

  private Stamps takeStamps() {
    Stamps taken = stamps;
    stamps = Stamps.NONE;
    doubled = false;
    return taken;
  }

  private boolean add(Step step) {
    return steps.add(step);
  }

  private static LegacyRecords records(Channel channel) {
    return channel.segment().legacy;
  }

  @Override
  public Boolean visitChildren(RuleNode item) {
    Step step = item.accept(new LegacyDetailPlanner(text));
    return !step.equals(LegacyDetailPlanner.NONE) && add(step);
  }

  @Override
  public Boolean visitDateStamp(DateStampContext item) {
    stamps = new Stamps(ShapeTokens.slot(item.getStart()), stamps.uptime());
    return false;
  }

  @Override
  public Boolean visitUptimeStamp(UptimeStampContext item) {
    doubled |= item.DEC().size() > 1 || stamps.uptime().isPresent();
    stamps =
        new Stamps(
            item.next == null ? stamps.dateSlot() : ShapeTokens.slot(item.next),
            amount(item.DEC(0), SECOND));
    return false;
  }

  @Override
  public Boolean visitPauseOpens(PauseOpensContext item) {
    List<String> notes = new ArrayList<>();
    while (!text.atEnd()) {
      Token first = text.next();
      PauseNoteContext note = text.parse(parser::pauseNote);
      if (note == null || note.note() == null) {
        text.rewind(first);
        break;
      }
      notes.add(text.inside(note.note()));
    }
    PauseKind kind =
        switch (item.step == null ? "" : text.of(item.step)) {
          case "remark" -> PauseKind.REMARK;
          case "cleanup" -> PauseKind.CLEANUP;
          default -> item.full == null ? PauseKind.YOUNG : PauseKind.FULL;
        };
    return pauseOpens(Headings.bracketed(kind, item.step != null, notes));
  }

  private boolean pauseOpens(Heading heading) {
    Stamps at = takeStamps();
    return add((line, channel) -> at.place(line, channel, true).legacy.pauseOpens(heading));
  }

  @Override
  public Boolean visitBareParNew(BareParNewContext item) {
    pauseOpens(Headings.bracketed(PauseKind.YOUNG, false, List.of()));
    add((line, channel) -> Generation.PAR_NEW.shows(channel.segment().facts));
    sizes(item.change());
    return closes(amount(item.DEC(), SECOND), true);
  }

  @Override
  public Boolean visitGenerationOpens(GenerationOpensContext item) {
    takeStamps();
    Generation generation = Generation.named(text.of(item.name));
    var bracket = new Bracket(generation.space, null, false);
    return add(
        (line, channel) -> {
          OpenSegment segment = channel.segment();
          generation.shows(segment.facts);
          if (generation.space == Space.YOUNG) {
            segment.legacy.youngOpens(bracket, generation.copies());
          } else {
            segment.legacy.oldOpens(bracket);
          }
        });
  }

  @Override
  public Boolean visitClassSpaceOpens(ClassSpaceOpensContext item) {
    boolean permGen = !text.of(item.getStop()).equals("Metaspace");
    var bracket = new Bracket(Space.METASPACE, null, false);
    return add(
        (line, channel) -> {
          JvmFacts facts = channel.segment().facts;
          facts.writtenBy(permGen ? 5 : 8, permGen ? 7 : 8);
          if (permGen) {
            facts.feature(Feature.PERM_GEN);
          }
          records(channel).opens(bracket);
        });
  }

  @Override
  public Boolean visitPhaseOpens(PhaseOpensContext item) {
    takeStamps();
    String name = text.of(item.phaseName());
    if (name.equals("GC Worker")) {
      return false;
    }
    var bracket =
        new Bracket(null, name, name.equals("weak refs processing") || name.equals("GC ref-proc"));
    return add((line, channel) -> records(channel).opens(bracket));
  }

  /** An unknown bracket counts only if it is timed; any other may never be closed. */
  @Override
  public Boolean visitOtherOpens(OtherOpensContext item) {
    boolean stamped = takeStamps().uptime().isPresent();
    if (stamped || text.shape().lastIndexOf("secs") > item.getStop().getStopIndex()) {
      opensBracket = add((line, channel) -> records(channel).opens(Bracket.OTHER));
    }
    return false;
  }

  @Override
  public Boolean visitAside(AsideContext item) {
    stamps = doubled ? stamps : Stamps.NONE;
    return false;
  }

  @Override
  public Boolean visitSizes(SizesContext item) {
    sizes(item.change());
    return itemsRead == 0;
  }

  private void sizes(ChangeContext change) {
    Change sizes = LegacyDetailPlanner.change(text, change);
    add(
        (line, channel) ->
            records(channel)
                .sizes(sizes.before().in(line), sizes.after().in(line), sizes.capacity().in(line)));
  }

  @Override
  public Boolean visitCloses(ClosesContext item) {
    closes(amount(item.DEC(), SECOND), item.comma != null);
    return item.DEC() != null;
  }

  private boolean closes(Amount took, boolean afterComma) {
    return add((line, channel) -> records(channel).closes(took.in(line), afterComma));
  }

  @Override
  public Boolean visitUnchangedSizes(UnchangedSizesContext item) {
    add(LegacyDetailPlanner.occupancy(text, Space.HEAP, item.occupancy()));
    return false;
  }

  @Override
  public Boolean visitCopyingFailed(CopyingFailedContext item) {
    add((line, channel) -> records(channel).copyingFailed());
    return false;
  }

  @Override
  public Boolean visitDashes(DashesContext item) {
    return itemsRead == 0 && text.shape().length() > 30 && text.shape().replace("-", "").isBlank();
  }

  @Override
  public Boolean visitCmsPhase(CmsPhaseContext item) {
    String title = text.of(item.title());
    return concurrent(Collector.CMS, title, amount(item.took, SECOND));
  }

  @Override
  public Boolean visitG1Phase(G1PhaseContext item) {
    String title = text.of(item.title());
    if (title.equals("mark-abort")) {
      Stamps at = takeStamps();
      return add((line, channel) -> at.place(line, channel).marking.aborted());
    }
    boolean ends = title.endsWith("-end");
    return concurrent(
        Collector.G1,
        ends ? title.substring(0, title.length() - 4) : title,
        ends ? amount(item.took, SECOND) : Amount.NONE);
  }

  /**
   * Names a step as unified logging does: "abortable-preclean" is "Concurrent Abortable Preclean".
   */
  private boolean concurrent(Collector collector, String title, Amount took) {
    var words = new StringBuilder("Concurrent");
    for (int i = 0; i < title.length(); i++) {
      char c = title.charAt(i);
      if (c != '-') {
        words.append(i == 0 || title.charAt(i - 1) == '-' ? " " + Character.toUpperCase(c) : c);
      }
    }
    String name = words.toString();
    boolean isSweep = title.equals("sweep");
    Stamps at = takeStamps();
    return add(
        (line, channel) -> {
          OpenSegment segment = at.place(line, channel);
          segment.facts.collector(collector);
          segment.legacy.otherRecord();
          if (took.isPresent()) {
            segment.marking.stepEnded(name, took.in(line), isSweep);
          }
        });
  }

  @Override
  public Boolean visitShenandoahStep(ShenandoahStepContext item) {
    String title = text.of(item.title());
    Heading heading = shenandoahPause(item.kind, title, item.note());
    Stamps at = takeStamps();
    if (item.took == null) {
      return add(
          (line, channel) -> at.place(line, channel).legacy.shenandoahStepStarts(heading, true));
    }
    Amount took = amount(item.took, MILLI);
    Change sizes = LegacyDetailPlanner.change(text, item.change());
    add((line, channel) -> at.place(line, channel).legacy.shenandoahStepEnds(took.in(line)));
    if (heading != null) {
      return add(
          (line, channel) ->
              records(channel)
                  .shenandoahPause(
                      heading,
                      took.in(line),
                      sizes.before().in(line),
                      sizes.after().in(line),
                      sizes.capacity().in(line)));
    }
    Role role = Headings.roleOf(title);
    String name = "Concurrent " + title;
    return add(
        (line, channel) ->
            channel
                .segment()
                .shenandoah
                .stepEnded(
                    ABSENT,
                    name,
                    role,
                    null,
                    took.in(line),
                    sizes.before().in(line),
                    sizes.after().in(line),
                    sizes.capacity().in(line)));
  }

  /** Null for a concurrent step. */
  private @Nullable Heading shenandoahPause(Token kind, String title, List<NoteContext> notes) {
    return text.of(kind).equals("Pause")
        ? Headings.titled(title, notes.stream().map(text::inside).toList(), false)
        : null;
  }

  /** So little may be anyone's, unless it has a stamp or names one of Shenandoah's pauses. */
  @Override
  public Boolean visitShenandoahHead(ShenandoahHeadContext item) {
    Heading heading = shenandoahPause(item.kind, text.of(item.title()), item.note());
    Stamps at = takeStamps();
    boolean named =
        heading != null
            && (heading.collector() == Collector.SHENANDOAH || heading.kind() == PauseKind.FULL);
    return (named || at.isPresent())
        && add(
            (line, channel) -> at.place(line, channel).legacy.shenandoahStepStarts(heading, false));
  }

  @Override
  public Boolean visitShenandoahTail(ShenandoahTailContext item) {
    Amount took = amount(item.took, MILLI);
    Change sizes = LegacyDetailPlanner.change(text, item.change());
    add(
        (line, channel) ->
            records(channel)
                .shenandoahTail(
                    took.in(line),
                    sizes.before().in(line),
                    sizes.after().in(line),
                    sizes.capacity().in(line)));
    return itemsRead == 0 || item.change() != null;
  }

  @Override
  public Boolean visitTrigger(TriggerContext item) {
    Cause cause =
        Headings.trigger(
            text.of(item.title()), item.note() == null ? null : text.inside(item.note()));
    return itemsRead == 0 && add((line, channel) -> channel.segment().shenandoah.triggered(cause));
  }

  @Override
  public Boolean visitStopped(StoppedContext item) {
    Stamps at = takeStamps();
    Amount total = amount(item.total, SECOND);
    Amount reaching = amount(item.reaching, SECOND);
    return add(
        (line, channel) ->
            at.place(line, channel).legacy.stopped(total.in(line), reaching.in(line)));
  }
}
