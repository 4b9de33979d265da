package gclab.parser;

import gclab.parser.InputSummary.FileProblem;
import gclab.parser.InputSummary.UnreadLine;
import gclab.parser.assemble.RunAssembler;
import gclab.parser.capture.CaptureFormat;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.format.FileAccount;
import gclab.parser.format.InputFormat;
import gclab.parser.jfr.RecordingFormat;
import gclab.parser.read.TextFormat;
import gclab.parser.source.ContentVisitor;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One reading of some inputs: each file is read in its format, or is skipped with a reason. */
final class InputReader implements ContentVisitor, InputFormat.Notes {
  private static final int FILES_NAMED = 5;

  /** The last that claims a file gets it. */
  private final List<InputFormat> formats;

  private final List<String> files = new ArrayList<>();
  private final List<UnreadLine> firstUnread = new ArrayList<>();
  private final List<FileProblem> skipped = new ArrayList<>();
  private final List<FileProblem> damaged = new ArrayList<>();
  private final List<FileProblem> guesses = new ArrayList<>();
  private final Set<String> advice = new LinkedHashSet<>();
  private long usedLines;
  private long ignoredLines;
  private long foreignLines;
  private long unreadLines;

  private InputReader(ReadLimits limits, boolean cachesPlans) {
    formats =
        List.of(
            new TextFormat(new RunAssembler(limits), cachesPlans),
            new RecordingFormat(limits),
            new CaptureFormat());
  }

  /** Without {@code cachesPlans} the grammars see every line, which only a test has time for. */
  static GcLog read(List<LogInput> inputs, ReadOptions options, boolean cachesPlans) {
    var limits = new ReadLimits(options);
    var reading = new InputReader(limits, cachesPlans);
    limits.walk(inputs, reading);
    return reading.result(inputs);
  }

  @Override
  public void file(String name, InputStream content) throws IOException {
    byte[] head = content.readNBytes(InputFormat.HEAD_BYTES);
    var whole = new PushbackInputStream(content, InputFormat.HEAD_BYTES);
    whole.unread(head);
    InputFormat reader = formats.get(0);
    for (InputFormat format : formats) {
      reader = format.claims(head) ? format : reader;
    }
    add(name, reader.read(name, head, whole));
  }

  @Override
  public void skipped(String name, String reason) {
    skipped.add(new FileProblem(name, reason));
  }

  @Override
  public void guessed(String file, String assumption) {
    guesses.add(new FileProblem(file, assumption));
  }

  @Override
  public void skipped(String file, FileAccount.Skipped why) {
    files.remove(file);
    skipped.add(new FileProblem(file, why.reason()));
    if (!why.advice().isEmpty()) {
      advice.add(why.advice());
    }
  }

  private void add(String name, FileAccount account) {
    if (account instanceof FileAccount.Skipped refusal) {
      skipped(name, refusal);
    } else if (account instanceof FileAccount.Broken broken) {
      damaged(name, broken.reason());
    } else if (account instanceof FileAccount.Read read) {
      files.add(name);
      usedLines += read.usedLines();
      ignoredLines += read.ignoredLines();
      foreignLines += read.foreignLines();
      unreadLines += read.unreadLines();
      for (Map.Entry<Long, String> line : read.firstUnread().entrySet()) {
        if (firstUnread.size() < FileAccount.Read.MOST_SHOWN) {
          var source = new SourceRef(name, line.getKey(), line.getKey());
          firstUnread.add(new UnreadLine(source, line.getValue()));
        }
      }
      if (read.damage().isPresent()) {
        damaged.add(new FileProblem(name, read.damage().get()));
      }
      for (String guess : read.guesses()) {
        guessed(name, guess);
      }
    }
  }

  @Override
  public void damaged(String name, String reason) {
    // A damaged archive is the real cause, so it replaces what was said of the content.
    skipped.removeIf(problem -> problem.file().equals(name));
    damaged.removeIf(problem -> problem.file().equals(name));
    damaged.add(new FileProblem(name, reason));
  }

  private GcLog result(List<LogInput> inputs) {
    List<Run> runs = new ArrayList<>();
    for (InputFormat format : formats) {
      runs = new ArrayList<>(format.addRuns(runs, this));
    }
    if (runs.isEmpty()) {
      skipped.addAll(0, damaged);
      throw new BadInputException(
          refusal(inputs)
              + (advice.isEmpty() ? "" : skipped.size() == 1 ? " " : "\n")
              + String.join(" ", advice));
    }
    if (runs.size() > 1 && runs.stream().noneMatch(run -> run.timeline().anchors().isEmpty())) {
      runs.sort(Comparator.comparing(run -> run.timeline().anchors().get(0).time().toInstant()));
    }
    return new GcLog(
        runs,
        new InputSummary(
            files,
            usedLines,
            ignoredLines,
            foreignLines,
            unreadLines,
            firstUnread,
            skipped,
            damaged,
            guesses));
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
