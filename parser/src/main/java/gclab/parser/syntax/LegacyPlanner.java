package gclab.parser.syntax;

import static gclab.parser.assemble.SegmentClock.MILLI;
import static gclab.parser.assemble.SegmentClock.SECOND;
import static gclab.parser.syntax.NumberField.number;
import static gclab.parser.syntax.Plan.used;

import gclab.parser.assemble.JvmFacts.Figure;
import gclab.parser.event.Jvm.Feature;
import gclab.parser.event.Jvm.Format;
import gclab.parser.scan.Shape;
import gclab.parser.syntax.Plan.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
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

  private static final Pattern ADDRESSES =
      Pattern.compile("\\[(0x0*[0-9a-f]{1,15}), \\w+, (0x0*[0-9a-f]{1,15})\\)");

  private final PhraseMatcher signs = new PhraseMatcher(SIGNS);

  @SuppressWarnings("NullAway") // ShapeParser supplies the tokens.
  private final LegacyParser parser = new LegacyParser(null);

  final ShapeParser text = new ShapeParser(parser, LegacyParser.INT);

  /** Null if the line is not in this format. */
  @Nullable Plan plan(String shape) {
    Plan plan = parse(shape);
    String start = shape.stripLeading();
    boolean isDated = start.startsWith(Shape.DATE + ":");
    if (plan != null && plan.hasSteps() && (isDated || start.startsWith(Shape.DEC + ":"))) {
      plan.momentSlot = 0;
      plan.momentIsDate = isDated;
    }
    return plan;
  }

  private @Nullable Plan parse(String shape) {
    text.open(shape, 0);
    Token first = text.next();
    LegacyParser.OpeningContext opening = text.parse(parser::opening);
    Plan plan = opening == null ? null : opening.accept(this);
    if (plan != null) {
      return plan;
    }
    boolean known = opening instanceof LegacyParser.KnownDetailContext;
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
              || text.parse(parser::opening) instanceof LegacyParser.KnownDetailContext
              || shape.startsWith("[", afterStamps.getStartIndex());
      text.rewind(afterStamps);
    }
    // G1 and Parallel indent the brackets in which they give details.
    known |= shape.startsWith(" ") && shape.startsWith("[", first.getStartIndex());
    if (!items.readOne() && !known && !hasSign) {
      return null;
    }
    List<Step> steps = items.readRest();
    if (!items.gcOutput && !known) {
      return null;
    }
    if (!known && !stamped && items.gcOutputIndex > 0) {
      int start = RecordStarts.record(shape, items.gcOutputIndex);
      return start > 0
          ? Plan.wrapper(Kind.BEFORE_RECORD, start, null)
          : Plan.wrapper(Kind.BEFORE_MIDDLE, items.gcOutputIndex, null);
    }

    return steps.isEmpty() ? Plan.IGNORED : used(steps.toArray(new Step[0]));
  }

  @Override
  public Plan visitBanner(LegacyParser.BannerContext opening) {
    // A vendor's name may come first; the version is the note that starts with a number.
    LegacyParser.NoteContext numbered = null;
    for (LegacyParser.NoteContext note : opening.note()) {
      if (text.shape().charAt(note.getStart().getStartIndex() + 1) == Shape.DEC) {
        numbered = note;
      }
    }
    var version = numbered == null ? null : text.words(numbered);
    return used(
        (line, segment) -> {
          var facts = segment.stream.header(Format.LEGACY, true).facts;
          if (version != null) {
            String note = version.in(line);
            facts.version(note.substring(1, note.length() - 1));
          }
        });
  }

  @Override
  public Plan visitMemory(LegacyParser.MemoryContext opening) {
    NumberField bytes = number(opening.physical, 1024);
    return used(
        (line, segment) ->
            segment.stream.header(Format.LEGACY, false).facts.set(Figure.MEMORY, bytes.in(line)));
  }

  /** PrintCommandLineFlags prints them bare, in any release. */
  @Override
  public Plan visitFlags(LegacyParser.FlagsContext opening) {
    int from = opening.first.getStartIndex();
    int to = text.shape().length();
    if (from == opening.getStart().getStartIndex()
        && !text.shape().contains("-XX:+PrintCommandLineFlags")) {
      return Plan.PLAIN;
    }
    return new Plan(
        Kind.COMMAND_LINE,
        (line, segment) ->
            segment.stream.header(null, false).facts.commandLine(flagWords(line.text(from, to))));
  }

  /** Values are logged without quotes, so only the next flag ends one. */
  private static List<String> flagWords(String flags) {
    String[] words = flags.split(" (?=-XX:)", -1);
    return IntStream.range(0, words.length)
        .filter(i -> isWhole(words[i].strip(), i == words.length - 1))
        .mapToObj(i -> words[i].strip())
        .toList();
  }

  /**
   * On standard output an application can write into the line. Only a command has spaces, and the
   * JVM sorts those before its -XX:+Use flags.
   */
  private static boolean isWhole(String flag, boolean isLast) {
    String text = isLast ? "[^ ]*" : "([^ ]*|\\D.*)";
    return flag.matches("-XX:(.?\\w*|[^+-]\\w*=" + text + ")");
  }

  @Override
  public Plan visitSimulated(LegacyParser.SimulatedContext opening) {
    return used(
        (line, segment) -> segment.stream.header(null, false).facts.feature(Feature.SIMULATED));
  }

  @Override
  public Plan visitRotation(LegacyParser.RotationContext opening) {
    return opening.created == null
        ? Plan.IGNORED
        : used((line, segment) -> segment.stream.header(Format.LEGACY, false).rotatedIn = true);
  }

  @Override
  public Plan visitRegionSize(LegacyParser.RegionSizeContext opening) {
    NumberField bytes = text.quantity(opening.size());
    return used((line, segment) -> segment.facts.set(Figure.REGION, bytes.in(line)));
  }

  @Override
  public Plan visitPermGenTotal(LegacyParser.PermGenTotalContext opening) {
    return used((line, segment) -> segment.facts.jdkRange(5, 7));
  }

  /** Each generation's first and last address span all that it may grow to. */
  @Override
  public Plan visitReservation(LegacyParser.ReservationContext opening) {
    boolean young = opening.young != null;
    boolean whole = opening.whole != null;
    return used(
        (line, segment) -> {
          long youngBytes = segment.facts.get(Figure.MAX_YOUNG);
          boolean due = young ? youngBytes == 0 : whole || youngBytes > 0;
          if (due && segment.facts.get(Figure.MAX_HEAP) == 0) {
            Matcher range = ADDRESSES.matcher(line.text());
            long bytes =
                range.find() ? Long.decode(range.group(2)) - Long.decode(range.group(1)) : 0;
            if (bytes > 0) {
              segment.facts.set(young ? Figure.MAX_YOUNG : Figure.MAX_HEAP, youngBytes + bytes);
            }
          }
        });
  }

  @Override
  public Plan visitExit(LegacyParser.ExitContext opening) {
    return used((line, segment) -> segment.events.heapSummary());
  }

  @Override
  public Plan visitSafepointRow(LegacyParser.SafepointRowContext row) {
    String operation = text.of(row.operation());
    NumberField uptime = number(row.uptime, SECOND);
    Step place = new Decorators(-1, uptime).placeLegacy(false);
    NumberField sync = number(row.sync, MILLI);
    NumberField cleanup = number(row.cleanup, MILLI);
    NumberField work = number(row.work, MILLI);
    return used(
        (line, segment) -> {
          if (segment.events.hasOnlySafepointRows()) {
            place.run(line, segment);
          }
        },
        (line, segment) -> {
          long nanos = sync.in(line) + cleanup.in(line) + work.in(line);
          segment.events.safepointRow(uptime.in(line), nanos, sync.in(line), operation);
        });
  }

  @Override
  public Plan visitTableRow(LegacyParser.TableRowContext opening) {
    return text.shape().contains("secs]") ? Plan.UNREAD : Plan.IGNORED;
  }
}
