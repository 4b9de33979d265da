package gclab.parser.read;

import gclab.parser.InputSummary.UnreadLine;
import gclab.parser.assemble.Channel;
import gclab.parser.assemble.Cursor;
import gclab.parser.assemble.Pieces;
import gclab.parser.event.SourceRef;
import gclab.parser.scan.Line;
import gclab.parser.syntax.Plan;
import gclab.parser.syntax.Plan.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the plans of one file's lines, and counts what became of each line. */
final class FileReading implements Messages.Listener {
  static final int UNREAD_SHOWN = 10;

  private static final int SHOWN_CHARACTERS = 200;

  /** Bracketed fields, after what is left of a stamp that was cut. */
  private static final String DECORATORS = "([-+:.,T\\d]*+[mn]?s?])?(\\[[^\\]]*+])*+ ?";

  /** How many lines a JVM may print before the first that shows its log to be undecorated. */
  private static final int PREAMBLE_LINES = 40;

  /** A file that begins as binary data is given up after so many lines without GC output. */
  private static final int BINARY_LINES = 2000;

  final List<UnreadLine> firstUnread = new ArrayList<>();
  long lines;
  long usedLines;
  long foreignLines;
  long unreadLines;

  private final String file;
  private final boolean looksBinary;
  private final Pieces pieces;
  private final Cursor cursor;
  private final Map<Long, Channel> channels = new LinkedHashMap<>();
  private @Nullable Channel lastChannel;
  private long lastKey;
  private boolean shortened;
  private boolean counted;
  private boolean undecorated;
  private long plainLines;

  FileReading(String file, boolean looksBinary, Pieces pieces) {
    this.file = file;
    this.looksBinary = looksBinary;
    this.pieces = pieces;
    cursor = new Cursor(file);
  }

  @Override
  public boolean lineBegins(long number, boolean isShortened) {
    cursor.line = number;
    lines = number;
    shortened = isShortened;
    counted = false;
    return !looksBinary || usedLines > 0 || number < BINARY_LINES;
  }

  @Override
  public void message(Line line, Plan plan, Messages.Writer writer) {
    Kind kind = plan.kind;
    if (!undecorated && plan.isAmbiguous()) {
      kind = Kind.PLAIN;
    } else if (plan.hasSteps()) {
      cursor.misfit = false;
      plan.run(line, channel(writer));
      // What was dropped from the middle of a line may have been more pauses.
      kind = cursor.misfit || (shortened && kind == Kind.USED) ? Kind.UNREAD : kind;
      if (plan.isUndecorated() && !undecorated) {
        undecorated = true;
        foreignLines -= Math.min(plainLines, PREAMBLE_LINES);
      }
    }
    switch (kind) {
      case USED, COMMAND_LINE -> usedLines += count();
      case UNREAD -> unread(line);
      case FOREIGN -> foreign();
      case PLAIN -> {
        // Applications stand still during a pause, so what is printed then is the JVM's.
        if (!undecorated
            && (lastChannel == null || lastKey != writer.key || !lastChannel.isInLegacyPause())) {
          plainLines += counted ? 0 : 1;
          foreign();
        }
      }
      default -> {}
    }
  }

  @Override
  public void foreign() {
    foreignLines += count();
  }

  /** A JSON record may hold several messages, but is one line. */
  private int count() {
    int count = counted ? 0 : 1;
    counted = true;
    return count;
  }

  private void unread(Line line) {
    unreadLines += count();
    if (firstUnread.size() < UNREAD_SHOWN) {
      var shown = new StringBuilder();
      String text = withoutForeignStart(line.text().strip());
      for (int i = 0; i < Math.min(text.length(), SHOWN_CHARACTERS); i++) {
        shown.append(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
      }
      String ellipsis = text.length() > SHOWN_CHARACTERS ? "..." : "";
      firstUnread.add(
          new UnreadLine(new SourceRef(file, cursor.line, cursor.line), shown + ellipsis));
    }
  }

  /** What precedes GC(n) and is no row of decorators may be an application's unfinished line. */
  private static String withoutForeignStart(String text) {
    int id = text.indexOf("GC(");
    return id <= 0 || text.substring(0, id).matches(DECORATORS) ? text : "..." + text.substring(id);
  }

  private Channel channel(Messages.Writer writer) {
    if (lastChannel == null || writer.key != lastKey) {
      lastKey = writer.key;
      Channel channel = channels.get(lastKey);
      if (channel == null) {
        channel = new Channel(cursor, writer.name(), pieces);
        channels.put(lastKey, channel);
      }
      lastChannel = channel;
    }
    return lastChannel;
  }

  void close() {
    for (Channel channel : channels.values()) {
      channel.close();
    }
  }
}
