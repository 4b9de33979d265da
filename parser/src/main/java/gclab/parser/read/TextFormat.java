package gclab.parser.read;

import gclab.parser.assemble.Pieces;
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
  private final Pieces pieces;
  private final Messages messages;

  public TextFormat(Pieces pieces, boolean cachesPlans) {
    this.pieces = pieces;
    messages = new Messages(cachesPlans);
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
    var delivery = new Delivery(content, messages, head.looksBinary());
    var reading = new FileReading(name, head.looksBinary(), pieces);
    int piecesBefore = pieces.size();
    Optional<String> damage = delivery.readOldestFirst(reading);
    reading.close();
    if (pieces.size() > piecesBefore) {
      return reading.account(
          damage,
          delivery.isNewestFirst()
              ? List.of("its times run backwards, so it was read from the last line to the first")
              : List.of());
    }
    if (damage.isPresent()) {
      return new FileAccount.Skipped(damage.get());
    }
    return reading.firstUnread.isEmpty()
        ? head.whatItIs(reading.lines, delivery.beginning())
        : new FileAccount.Broken(
            "it looks like a GC log, but no collection in it was understood; see line "
                + reading.firstUnread.keySet().iterator().next());
  }

  @Override
  public List<Run> addRuns(List<Run> others, Notes notes) {
    List<Run> runs = new ArrayList<>(others);
    runs.addAll(pieces.runs());
    for (Pieces.Guess guess : pieces.guesses()) {
      notes.guessed(guess.file(), guess.assumption());
    }
    return runs;
  }
}
