package gclab.report;

import gclab.parser.event.LogLine;
import gclab.parser.event.SourceRef;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Fetches the lines behind events, as {@code events -> GcLogReader.excerpts(inputs, events)} does.
 * That reads the input again, so it is called once at most, and only for HTML and PDF.
 */
@FunctionalInterface
public interface LogLines {
  /** For input that cannot be read twice. Evidence then gives only the file and line. */
  LogLines NONE = events -> Map.of();

  Map<SourceRef, List<LogLine>> of(Collection<SourceRef> events);
}
