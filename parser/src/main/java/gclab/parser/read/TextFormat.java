package gclab.parser.read;

import gclab.parser.assemble.RunAssembler;
import gclab.parser.event.Run;
import gclab.parser.format.FileAccount;
import gclab.parser.format.InputFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** GC logs, as the JVM wrote them or as a log platform hands them out. It claims any file. */
public final class TextFormat implements InputFormat {
  private final RunAssembler assembler;
  private final LineUnwrapper unwrapper;

  public TextFormat(RunAssembler assembler, boolean cachesPlans) {
    this.assembler = assembler;
    unwrapper = new LineUnwrapper(cachesPlans);
  }

  @Override
  public boolean claims(byte[] head) {
    return true;
  }

  @Override
  public FileAccount read(String name, byte[] firstBytes, InputStream content) throws IOException {
    var head = new FileHead(firstBytes);
    String other = head.knownOtherFile();
    if (other != null) {
      return new FileAccount.Skipped(other);
    }
    var layout = new FileLayout(content, unwrapper, head.looksBinary());
    var parser = new FileParser(name, head.looksBinary(), assembler);
    int segmentsBefore = assembler.size();
    Optional<String> damage = layout.readOldestFirst(parser);
    parser.close();
    if (assembler.size() > segmentsBefore) {
      return parser.account(
          damage,
          layout.isNewestFirst()
              ? List.of("its times run backwards, so it was read from the last line to the first")
              : List.of());
    }
    if (damage.isPresent()) {
      return new FileAccount.Skipped(damage.get());
    }
    return parser.firstUnread.isEmpty()
        ? head.whatItIs(parser.lines, layout.beginning())
        : new FileAccount.Broken(
            "it looks like a GC log, but no collection in it was understood; see line "
                + parser.firstUnread.keySet().iterator().next());
  }

  @Override
  public List<Run> addRuns(List<Run> others, Notes notes) {
    List<Run> runs = new ArrayList<>(others);
    runs.addAll(assembler.runs());
    for (RunAssembler.Guess guess : assembler.guesses()) {
      notes.guessed(guess.file(), guess.assumption());
    }
    return runs;
  }
}
