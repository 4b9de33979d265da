package gclab.parser.read;

import gclab.parser.BadInputException;
import gclab.parser.GcLog;
import gclab.parser.InputSummary;
import gclab.parser.InputSummary.FileProblem;
import gclab.parser.InputSummary.UnreadLine;
import gclab.parser.LogInput;
import gclab.parser.ReadOptions;
import gclab.parser.assemble.Pieces;
import gclab.parser.scan.LineTooLongException;
import gclab.parser.source.Sources;
import gclab.parser.source.TextVisitor;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.List;

/** One reading of some inputs: each file is a GC log, or is skipped with a reason. */
public final class Reading implements TextVisitor {
  private static final int FILES_NAMED = 5;

  private final Messages messages;
  private final Pieces pieces = new Pieces();
  private final List<String> files = new ArrayList<>();
  private final List<UnreadLine> firstUnread = new ArrayList<>();
  private final List<FileProblem> skipped = new ArrayList<>();
  private final List<FileProblem> damaged = new ArrayList<>();
  private long lines;
  private long usedLines;
  private long foreignLines;
  private long unreadLines;

  private Reading(boolean cachesPlans) {
    messages = new Messages(cachesPlans);
  }

  /** Without {@code cachesPlans} the grammars see every line, which only a test has time for. */
  public static GcLog read(List<LogInput> inputs, ReadOptions options, boolean cachesPlans) {
    var reading = new Reading(cachesPlans);
    Sources.walk(inputs, options, reading);
    return reading.result(inputs);
  }

  @Override
  public void file(String name, InputStream text) throws IOException {
    byte[] firstBytes = text.readNBytes(FileHead.BYTES);
    var head = new FileHead(firstBytes);
    if (head.rulesOutHotSpotLog()) {
      skipped.add(new FileProblem(name, head.whatItIs(1)));
      return;
    }
    var whole = new PushbackInputStream(text, FileHead.BYTES);
    whole.unread(firstBytes);
    var reading = new FileReading(name, head.looksBinary(), pieces);
    int piecesBefore = pieces.size();
    try {
      messages.read(whole, reading);
    } catch (LineTooLongException e) {
      reading.close();
      (pieces.size() == piecesBefore ? skipped : damaged).add(new FileProblem(name, e.reason()));
      if (pieces.size() == piecesBefore) {
        return;
      }
    }
    reading.close();
    if (pieces.size() == piecesBefore) {
      String reason =
          reading.firstUnread.isEmpty()
              ? head.whatItIs(reading.lines)
              : "it looks like a GC log, but no collection in it was understood; see line "
                  + reading.firstUnread.get(0).source().line();
      skipped.add(new FileProblem(name, reason));
      return;
    }
    files.add(name);
    lines += reading.lines;
    usedLines += reading.usedLines;
    foreignLines += reading.foreignLines;
    unreadLines += reading.unreadLines;
    int room = FileReading.UNREAD_SHOWN - firstUnread.size();
    firstUnread.addAll(reading.firstUnread.subList(0, Math.min(room, reading.firstUnread.size())));
  }

  @Override
  public void damaged(String name, String reason) {
    // Damage explains better than the little that could be read.
    skipped.removeIf(problem -> problem.file().equals(name));
    (files.contains(name) || hasReadWithin(name) ? damaged : skipped)
        .add(new FileProblem(name, reason));
  }

  private boolean hasReadWithin(String archive) {
    return !files.isEmpty() && files.get(files.size() - 1).startsWith(archive + "/");
  }

  private GcLog result(List<LogInput> inputs) {
    if (files.isEmpty()) {
      throw new BadInputException(refusal(inputs));
    }
    long ignoredLines = lines - usedLines - foreignLines - unreadLines;
    return new GcLog(
        pieces.runs(),
        new InputSummary(
            files,
            usedLines,
            ignoredLines,
            foreignLines,
            unreadLines,
            firstUnread,
            skipped,
            damaged));
  }

  private String refusal(List<LogInput> inputs) {
    if (skipped.size() == 1) {
      return "Cannot read " + skipped.get(0).file() + ": " + skipped.get(0).reason() + ".";
    }
    var message = new StringBuilder("No GC log was found in ");
    message.append(inputs.size() == 1 ? inputs.get(0).name() : "these inputs");
    message.append(skipped.isEmpty() ? ": it holds no files." : ":");
    for (FileProblem problem : skipped.subList(0, Math.min(FILES_NAMED, skipped.size()))) {
      message.append("\n  ").append(problem.file()).append(": ").append(problem.reason());
    }
    if (skipped.size() > FILES_NAMED) {
      message.append("\n  and ").append(skipped.size() - FILES_NAMED).append(" more files");
    }
    return message.toString();
  }
}
