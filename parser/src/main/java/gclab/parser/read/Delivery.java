package gclab.parser.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one file holds its lines: as they are or in an export's records, behind which prefixes, and
 * in which order. A look at its beginning settles that, so that the rest can stream.
 */
final class Delivery {
  /** Enough for a header and some rows of the widest export. */
  private static final int FIRST_LOOK_BYTES = 128 << 10;

  /** An application may print much before the JVM prints anything. */
  private static final int LONGEST_LOOK_BYTES = 16 << 20;

  private static final int LOOK_GROWTH = 12;

  private final InputStream rest;
  private final Messages messages;
  private final @Nullable Export export;
  private final DeliverySurvey survey;
  private byte[] beginning;

  Delivery(InputStream content, Messages messages, boolean looksBinary) throws IOException {
    this.messages = messages;
    rest = content;
    beginning = content.readNBytes(FIRST_LOOK_BYTES);
    Export form = looksBinary ? null : Export.of(beginning);
    DeliverySurvey seen = look(form);
    for (int asked = FIRST_LOOK_BYTES;
        !looksBinary
            && !seen.hasEnough()
            && beginning.length == asked
            && asked < LONGEST_LOOK_BYTES; ) {
      asked = Math.min(LOOK_GROWTH * asked, LONGEST_LOOK_BYTES);
      extendTo(asked);
      seen = look(form);
    }
    // An application may begin by printing a table or a document.
    DeliverySurvey plain = form == null || seen.sawGcOutput() ? null : look(null);
    export = plain != null && plain.sawGcOutput() ? null : form;
    survey = plain != null && export == null ? plain : seen;
    survey.conclude();
  }

  private void extendTo(int bytes) throws IOException {
    int had = beginning.length;
    beginning = Arrays.copyOf(beginning, bytes);
    int length = had + rest.readNBytes(beginning, had, bytes - had);
    beginning = length == bytes ? beginning : Arrays.copyOf(beginning, length);
  }

  private DeliverySurvey look(@Nullable Export form) throws IOException {
    var look = new DeliverySurvey();
    messages.begin(null);
    // The look may end within a record. Real damage is met again when the file is read.
    read(new ByteArrayInputStream(beginning), form, look);
    return look;
  }

  boolean isNewestFirst() {
    return survey.isNewestFirst();
  }

  /** As much as was looked at, which is many megabytes if it held no GC output. */
  String beginning() {
    return new String(beginning, ISO_8859_1);
  }

  /** Reads the lines in the order in which they were written, and tells of any damage. */
  Optional<String> readOldestFirst(Messages.Listener listener) throws IOException {
    messages.begin(survey.prefixes());
    return read(
        whole(),
        isNewestFirst() ? new Reversal(export == null ? new PlainLines() : export) : export,
        listener);
  }

  /** Reads the lines in the order of their numbers. */
  void readAsStored(Messages.Listener listener) throws IOException {
    messages.begin(survey.prefixes());
    read(whole(), export, listener);
  }

  private InputStream whole() {
    return new SequenceInputStream(new ByteArrayInputStream(beginning), rest) {
      @Override
      public void close() {}
    };
  }

  private Optional<String> read(InputStream text, @Nullable Export form, Messages.Listener listener)
      throws IOException {
    return form == null
        ? messages.read(text, listener)
        : form.read(text, entry -> messages.read(entry, listener));
  }
}
