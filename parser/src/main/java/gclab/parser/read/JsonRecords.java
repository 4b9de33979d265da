package gclab.parser.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import gclab.parser.scan.Line;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes the logged text out of the JSON lines of Docker, journald and log shippers. */
final class JsonRecords {
  /** Docker cuts long lines into pieces, of which only the last ends with a newline. */
  @SuppressWarnings("ArrayRecordComponent") // It is passed on once, never compared.
  record Entry(byte[] text, boolean isPiece, boolean isStandardError) {}

  private final JsonFactory factory = new JsonFactory();

  /** Null if the line is no such record. */
  @Nullable Entry read(Line line) {
    String text = null;
    String stream = null;
    boolean isDockers = true;
    try (JsonParser json = factory.createParser(line.text())) {
      json.nextToken();
      for (String field; (field = json.nextFieldName()) != null; ) {
        boolean isText = json.nextToken() == JsonToken.VALUE_STRING;
        switch (field) {
          case "log", "message", "MESSAGE", "textPayload", "line" -> {
            text = isText ? json.getText() : text;
            isDockers &= field.equals("log");
          }
          case "stream" -> stream = json.getText();
          case "time", "attrs" -> {}
          default -> isDockers = false;
        }
        json.skipChildren();
      }
    } catch (IOException e) {
      // A record that is cut off after its text is still good.
      isDockers = false;
    }
    return text == null
        ? null
        : new Entry(
            text.getBytes(UTF_8),
            isDockers && stream != null && !text.endsWith("\n"),
            "stderr".equals(stream));
  }
}
