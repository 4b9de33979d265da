package gclab.parser.syntax;

import static gclab.parser.syntax.ShapeText.amount;

import gclab.parser.assemble.JvmFacts.Figure;
import gclab.parser.assemble.OpenSegment;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Jvm.Format;
import gclab.parser.scan.Shape;
import gclab.parser.syntax.LegacyParser.*;
import gclab.parser.syntax.LegacyParser.PermGenTotalContext;
import gclab.parser.syntax.Plan.Kind;
import gclab.parser.syntax.ShapeText.Amount;
import gclab.parser.syntax.ShapeText.Words;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.RuleNode;
import org.jspecify.annotations.Nullable;

/** Plans the lines of JDK 5 to 8: a header's line as a whole, and any other item by item. */
final class LegacyPlanner extends LegacyBaseVisitor<@Nullable Plan> {
  /** A line that begins with other text is searched for items only if it holds one of these. */
  static final List<String> SIGNS =
      List.of(
          "secs]",
          "[GC",
          "[Full GC",
          "[CMS",
          "[Pause ",
          "[Concurrent ",
          "Total time for",
          "Desired survivor",
          "- age ",
          "GCTimeLimit of",
          "[Eden: ");

  private final PhraseMatcher signs = new PhraseMatcher(SIGNS);

  @SuppressWarnings("NullAway") // ShapeText supplies the tokens.
  private final LegacyParser parser = new LegacyParser(null);

  final ShapeText text = new ShapeText(parser, LegacyParser.INT);

  /** Null if the line is not in this format. */
  @Nullable Plan plan(String shape) {
    text.open(shape, 0);
    Token first = text.next();
    OpeningContext opening = text.parse(parser::opening);
    Plan plan = opening == null ? null : opening.accept(this);
    if (plan != null) {
      return plan;
    }
    boolean known = opening instanceof KnownDetailContext;
    boolean hasSign = signs.anyIn(shape);
    if (known && !hasSign && !shape.contains("->") && !shape.contains("(")) {
      return Plan.IGNORED;
    }
    text.rewind(first);
    var items = new ItemPlanner(parser, text);
    boolean stamped = items.readStamps();
    if (stamped && !known) {
      Token afterStamps = text.next();
      known =
          text.atEnd()
              || text.parse(parser::opening) instanceof KnownDetailContext
              || shape.startsWith("[", afterStamps.getStartIndex());
      text.rewind(afterStamps);
    }
    // G1 and Parallel indent the brackets in which they give details.
    known |= shape.startsWith(" ") && shape.startsWith("[", first.getStartIndex());
    if (!items.readOne() && !known && !hasSign) {
      return null;
    }
    List<Step> steps = items.readRest();
    if (!items.isGcOutput() && !known) {
      return null;
    }
    if (!known && !stamped && items.gcOutputIndex() > 0) {
      int start = RecordStarts.record(shape, items.gcOutputIndex());
      return start > 0
          ? Plan.wrapper(Kind.BEFORE_RECORD, start, null)
          : Plan.wrapper(Kind.BEFORE_MIDDLE, items.gcOutputIndex(), null);
    }
    if (steps.isEmpty()) {
      return Plan.IGNORED;
    }
    return Plan.of(Kind.USED, steps);
  }

  @Override
  public @Nullable Plan visitChildren(RuleNode opening) {
    return null;
  }

  @Override
  public Plan visitBanner(BannerContext opening) {
    // A vendor's name may come first; the version is the note that starts with a number.
    NoteContext numbered = null;
    for (NoteContext note : opening.note()) {
      if (text.shape().charAt(note.getStart().getStartIndex() + 1) == Shape.DEC) {
        numbered = note;
      }
    }
    Words version = numbered == null ? null : text.words(numbered);
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          var facts = channel.header(Format.LEGACY, true).facts;
          if (version != null) {
            String note = version.in(line);
            facts.version(note.substring(1, note.length() - 1));
          }
        });
  }

  @Override
  public Plan visitMemory(MemoryContext opening) {
    Amount bytes = amount(opening.physical, 1024);
    return new Plan(
        Kind.USED,
        (line, channel) ->
            channel.header(Format.LEGACY, false).facts.set(Figure.MEMORY, bytes.in(line)));
  }

  /** PrintCommandLineFlags prints them bare, in any release. */
  @Override
  public Plan visitFlags(FlagsContext opening) {
    int from = opening.first.getStartIndex();
    int to = text.shape().length();
    if (from == opening.getStart().getStartIndex()
        && !text.shape().contains("-XX:+PrintCommandLineFlags")) {
      return Plan.PLAIN;
    }
    return new Plan(
        Kind.COMMAND_LINE,
        (line, channel) -> channel.header(null, false).facts.flags(flagWords(line.text(from, to))));
  }

  /** Values are logged without quotes, so only the next flag ends one. */
  private static List<String> flagWords(String flags) {
    List<String> words = new ArrayList<>();
    for (int from = 0; from < flags.length(); ) {
      int next = flags.indexOf(" -XX:", from);
      int to = next < 0 ? flags.length() : next;
      String flag = flags.substring(from, to).strip();
      if (isWhole(flag, next < 0)) {
        words.add(flag);
      }
      from = to + 1;
    }
    return words;
  }

  /**
   * On standard output an application can write into the line. Only a command has spaces, and the
   * JVM sorts those before its -XX:+Use flags.
   */
  private static boolean isWhole(String flag, boolean isLast) {
    int nameEnd = "-XX:+".length();
    while (nameEnd < flag.length()
        && (Character.isLetterOrDigit(flag.charAt(nameEnd)) || flag.charAt(nameEnd) == '_')) {
      nameEnd++;
    }
    boolean hasValue =
        flag.startsWith("=", nameEnd) && !flag.startsWith("-XX:+") && !flag.startsWith("-XX:-");
    boolean isNumber = nameEnd + 1 < flag.length() && Character.isDigit(flag.charAt(nameEnd + 1));
    return hasValue ? flag.indexOf(' ') < 0 || !(isLast || isNumber) : nameEnd >= flag.length();
  }

  @Override
  public Plan visitSimulated(SimulatedContext opening) {
    return new Plan(
        Kind.USED, (line, channel) -> channel.header(null, false).facts.feature(Feature.SIMULATED));
  }

  @Override
  public Plan visitRotation(RotationContext opening) {
    return opening.created == null
        ? Plan.IGNORED
        : new Plan(Kind.USED, (line, channel) -> channel.rotated());
  }

  @Override
  public Plan visitRegionSize(RegionSizeContext opening) {
    Amount bytes = text.quantity(opening.size());
    return new Plan(
        Kind.USED, (line, channel) -> channel.segment().facts.set(Figure.REGION, bytes.in(line)));
  }

  @Override
  public Plan visitPermGenTotal(PermGenTotalContext opening) {
    return new Plan(Kind.USED, (line, channel) -> channel.segment().facts.writtenBy(5, 7));
  }

  @Override
  public Plan visitExit(ExitContext opening) {
    return new Plan(Kind.USED, (line, channel) -> channel.segment().events.heapSummary());
  }

  @Override
  public Plan visitSafepointRow(SafepointRowContext row) {
    String operation = text.of(row.operation());
    var at = new Stamps(-1, amount(row.uptime, ShapeText.SECOND));
    Amount sync = amount(row.sync, ShapeText.MILLI);
    Amount cleanup = amount(row.cleanup, ShapeText.MILLI);
    Amount work = amount(row.work, ShapeText.MILLI);
    return new Plan(
        Kind.USED,
        (line, channel) -> {
          OpenSegment segment =
              channel.segment().events.hasOnlyTabledSafepoints()
                  ? at.place(line, channel)
                  : channel.segment();
          segment.events.tabledSafepoint(
              at.uptime().in(line),
              sync.in(line) + cleanup.in(line) + work.in(line),
              sync.in(line),
              operation);
        });
  }

  @Override
  public Plan visitTableRow(TableRowContext opening) {
    return text.shape().contains("secs]") ? Plan.UNREAD : Plan.IGNORED;
  }
}
