package gclab.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Makes one long run of a short one by repeating its collections with later stamps and numbers. */
final class StretchedLog {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS");
  private static final Pattern BODY =
      Pattern.compile("(?ms)^[^\n]*(GC\\(0\\)|\\[GC ).*?(?=^([^\n]*gc,heap,exit|Heap$))");

  /** A date, the whole seconds of an uptime, or a collection's number. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12})|(?<![\\d:.])(\\d+)(?=\\.\\d{3}(?:s]|: ))|(?<=GC\\()(\\d+)");

  private final String header;
  private final String body;
  private final List<MatchResult> counters;

  StretchedLog(Path gzipped) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(gzipped))) {
      String text = new String(in.readAllBytes(), ISO_8859_1);
      MatchResult collections = BODY.matcher(text).results().findFirst().orElseThrow();
      header = text.substring(0, collections.start());
      body = collections.group();
    }
    counters = COUNTER.matcher(body).results().toList();
  }

  void write(Path file, long bytes) throws IOException {
    long seconds = largest(2) + 1;
    long ids = largest(3) + 1;
    List<LocalDateTime> dates =
        counters.stream()
            .filter(counter -> counter.group(1) != null)
            .map(counter -> LocalDateTime.parse(counter.group()))
            .toList();
    try (Writer out = Files.newBufferedWriter(file, ISO_8859_1)) {
      out.write(header);
      for (long lap = 0; lap * body.length() < bytes; lap++) {
        int written = 0;
        int date = 0;
        for (MatchResult counter : counters) {
          out.write(body, written, counter.start() - written);
          out.write(
              counter.group(1) != null
                  ? DATE.format(dates.get(date++).plusSeconds(lap * seconds))
                  : Long.toString(
                      Long.parseLong(counter.group())
                          + lap * (counter.group(2) != null ? seconds : ids)));
          written = counter.end();
        }
        out.write(body, written, body.length() - written);
      }
    }
  }

  private long largest(int group) {
    return counters.stream()
        .filter(counter -> counter.group(group) != null)
        .mapToLong(counter -> Long.parseLong(counter.group()))
        .max()
        .orElse(0);
  }
}
