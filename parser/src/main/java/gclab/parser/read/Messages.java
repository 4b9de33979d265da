package gclab.parser.read;

import gclab.parser.scan.Line;
import gclab.parser.scan.LineJoiner;
import gclab.parser.scan.LineSplitter;
import gclab.parser.scan.LineTooLongException;
import gclab.parser.scan.ShapeCache;
import gclab.parser.syntax.LinePlanner;
import gclab.parser.syntax.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the wrappers off a file's lines, and hands each message on with its plan. */
final class Messages {
  private static final int MOST_WRAPPERS = 8;

  /** Receives the lines of one file. */
  interface Listener {
    /** A new line of the file begins; it ends the reading by returning false. */
    boolean lineBegins(long number, boolean shortened);

    /** What the line holds: usually one message, none if it is a piece or cannot be unwrapped. */
    void message(Line line, Plan plan, Writer writer);

    /** The line is someone else's, whatever is in it. */
    void foreign();
  }

  /** Who the wrappers around a message say wrote it. */
  static final class Writer {
    long key;
    final List<String> names = new ArrayList<>();
    private final long[] namedKeys = new long[MOST_WRAPPERS + 1];
    private int depth;

    /** Makes a name only when it differs from the last line's, since that is slow. */
    private void add(Plan plan, Line line) {
      long part = plan.writerKey(line);
      if (part != 0 && isNew(part)) {
        names.add(plan.writerName(line));
      }
    }

    private void add(String name) {
      if (!name.isEmpty() && isNew(name.hashCode())) {
        names.add(name);
      }
    }

    /** Goes one wrapper deeper, and tells whether that one's name is yet to be added. */
    private boolean isNew(long part) {
      key = key * 31 + part;
      boolean isNew = depth == names.size() || namedKeys[depth] != key;
      if (isNew) {
        names.subList(depth, names.size()).clear();
        namedKeys[depth] = key;
      }
      depth++;
      return isNew;
    }

    @Nullable String name() {
      return depth == 0 ? null : String.join(" ", names.subList(0, depth));
    }
  }

  private final LineSplitter lines = new LineSplitter();
  private final ShapeCache<Plan> plans;
  private final Writer writer = new Writer();
  private final @Nullable LineJoiner[] joiners = new LineJoiner[2];
  private @Nullable JsonRecords json;

  Messages(boolean cachesPlans) {
    plans = new ShapeCache<>(new LinePlanner(cachesPlans), cachesPlans);
  }

  void read(InputStream text, Listener listener) throws IOException, LineTooLongException {
    lines.open(text);
    joiners[0] = null;
    joiners[1] = null;
    for (long number = 1;
        lines.next() && listener.lineBegins(number, lines.shortened());
        number++) {
      writer.key = 0;
      writer.depth = 0;
      unwrap(lines.line(), 0, false, listener);
    }
  }

  private void unwrap(Line line, int depth, boolean rejoined, Listener listener) {
    Plan plan = plans.planFor(line);
    writer.add(plan, line);
    if (!plan.wraps()) {
      listener.message(line, plan, writer);
    } else if (depth == MOST_WRAPPERS) {
      listener.foreign();
    } else if (plan.kind == Plan.Kind.JSON) {
      unwrapJson(line, depth, rejoined, listener);
    } else {
      line.skip(plans.payloadOffset());
      LineJoiner joiner =
          plan.kind == Plan.Kind.WRAPPER || rejoined ? null : joiner(plan.isStandardError());
      if (joiner == null || (plan.kind == Plan.Kind.LAST_PIECE && joiner.isEmpty())) {
        unwrap(line, depth + 1, rejoined, listener);
      } else {
        joiner.append(line);
        if (plan.kind == Plan.Kind.LAST_PIECE) {
          unwrapJoined(joiner, depth, listener);
        }
      }
    }
  }

  private void unwrapJson(Line line, int depth, boolean rejoined, Listener listener) {
    if (json == null) {
      json = new JsonRecords();
    }
    JsonRecords.Entry entry = rejoined ? null : json.read(line);
    if (entry == null) {
      listener.foreign();
      return;
    }
    writer.add(entry.writer());
    LineJoiner joiner = joiner(entry.isStandardError());
    joiner.append(entry.text(), 0, entry.text().length);
    if (!entry.isPiece()) {
      unwrapJoined(joiner, depth, listener);
    }
  }

  private void unwrapJoined(LineJoiner joiner, int depth, Listener listener) {
    long key = writer.key;
    int writers = writer.depth;
    do {
      writer.key = key;
      writer.depth = writers;
      unwrap(joiner.take(), depth + 1, true, listener);
    } while (!joiner.isEmpty());
  }

  private LineJoiner joiner(boolean standardError) {
    int stream = standardError ? 1 : 0;
    LineJoiner joiner = joiners[stream];
    if (joiner == null) {
      joiner = new LineJoiner();
      joiners[stream] = joiner;
    }
    return joiner;
  }
}
