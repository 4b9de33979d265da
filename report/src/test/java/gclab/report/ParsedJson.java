package gclab.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** Reads JSON back. */
final class ParsedJson {
  private ParsedJson() {}

  static JsonNode of(Report report) throws IOException {
    return of(Examples.text(report, Format.JSON));
  }

  static JsonNode of(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }
}
