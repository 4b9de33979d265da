package gclab.parser.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import gclab.parser.scan.Line;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes the logged text out of the JSON lines of Docker, journald and log shippers. */
final class JsonRecords {
  /** Docker cuts long lines into pieces, of which only the last ends with a newline. */
  @SuppressWarnings("ArrayRecordComponent") // It is passed on once, never compared.
  record Entry(byte[] text, boolean isPiece, boolean isStandardError, String writer) {}

  /** The fields, at any depth, in which shippers name a host, container or process. */
  private static final Set<String> WRITERS =
      Set.of(
          "_HOSTNAME",
          "_PID",
          "CONTAINER_NAME",
          "pod",
          "pod_name",
          "container_name",
          "container_id",
          "instance_id",
          "logStreamName");

  private final JsonFactory factory = new JsonFactory();

  /** Null if the line is no such record. */
  @Nullable Entry read(Line line) {
    String text = null;
    String stream = null;
    boolean isDockers = true;
    var writer = new TreeMap<String, String>();
    try (JsonParser json = factory.createParser(line.text())) {
      json.nextToken();
      for (String field; (field = json.nextFieldName()) != null; ) {
        boolean isText = json.nextToken() == JsonToken.VALUE_STRING;
        switch (field) {
          case "log", "msg", "message", "MESSAGE", "textPayload", "line" -> {
            text = isText ? json.getText() : text;
            isDockers &= field.equals("log");
          }
          case "stream" -> stream = json.getText();
          case "time", "attrs" -> {}
          default -> isDockers = false;
        }
        findWriter(json, writer);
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
            "stderr".equals(stream),
            writer.isEmpty() ? "" : String.join(" ", writer.values()));
  }

  /** Reads to the end of the current value. */
  private static void findWriter(JsonParser json, Map<String, String> writer) throws IOException {
    int depth = 0;
    for (JsonToken token = json.currentToken(); token != null; token = json.nextToken()) {
      String field = json.currentName();
      if (token.isScalarValue() && field != null && WRITERS.contains(field)) {
        writer.put(field, json.getText());
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return;
      }
    }
  }
}
