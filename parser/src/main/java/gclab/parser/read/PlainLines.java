package gclab.parser.read;

import gclab.parser.scan.LineSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** A text file as an export with an entry for each line. */
final class PlainLines implements Export {
  @Override
  public Optional<String> read(InputStream content, Sink sink) throws IOException {
    var lines = new LineSplitter();
    lines.open(content);
    boolean wanted = true;
    for (long number = 1; wanted && lines.next(); number++) {
      Entry.Part part = lines.shortened() ? Entry.Part.SHORTENED : Entry.Part.WHOLE;
      wanted = sink.accept(new Entry(number, lines.line().copy(), "", "", part));
    }
    return lines.damage();
  }
}
