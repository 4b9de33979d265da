package gclab.app.ask;

import gclab.app.OpenLog;
import gclab.report.Report;
import gclab.report.text.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Repeats a request in its report, with logs by their names and flags without private values. */
final class RequestEcho {
  /** These have rows of their own in every format. */
  private static final Set<Field> SHOWN_AS_ROWS = Set.of(Field.FLAGS, Field.FAIL_IF);

  private RequestEcho() {}

  static Report addTo(Report report, Kind kind, Values values, List<OpenLog> logs) {
    String others =
        logs.stream().skip(1).map(log -> log.origin().name()).collect(Collectors.joining(", "));
    Map<String, String> options = new LinkedHashMap<>();
    var caption = new StringBuilder();
    for (Field field : kind.fields()) {
      String typed = values.textOrEmpty(field);
      String shown =
          field == Field.AFTER || field == Field.LEARN_FROM
              ? others
              : field.holdsFlags() ? Secrets.typed(typed) : typed;
      if (!shown.isEmpty() && !SHOWN_AS_ROWS.contains(field)) {
        options.put(field.key(), shown);
        captionLabel(kind, field).ifPresent(label -> caption.append("; " + label + ": " + shown));
      }
    }
    return report.withRequest(options, caption.toString());
  }

  /** Empty for what the document's own caption gives. */
  private static Optional<String> captionLabel(Kind kind, Field field) {
    return Optional.ofNullable(
        switch (field) {
          case LEARN_FROM -> "also learned from";
          case COMPARED_GOAL -> "goal";
          case AFTER_FLAGS -> "flags after";
          case CURRENT_FLAGS ->
              kind == Kind.TUNE ? null : kind == Kind.COMPARE ? "flags before" : "current flags";
          case MAX_PAUSE -> kind == Kind.TUNE ? null : "longest acceptable pause";
          default -> null;
        });
  }
}
