package gclab.parser.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A form of file in which logged text comes in entries. */
interface Export {
  /** Far more than any platform lets an entry hold. */
  int LONGEST_ENTRY_CHARACTERS = 16 << 20;

  /** Receives entries until it returns false. */
  @FunctionalInterface
  interface Sink {
    boolean accept(Entry entry) throws IOException;
  }

  /** Tells of the damage at which it had to stop, if there was any. */
  Optional<String> read(InputStream content, Sink sink) throws IOException;

  /** Null for a file that is to be read line by line. */
  static @Nullable Export of(byte[] beginning) throws IOException {
    int json = JsonStart.in(beginning);
    return json >= 0 ? new JsonExport(json) : CsvLayout.find(beginning);
  }
}
