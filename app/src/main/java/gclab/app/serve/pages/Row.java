package gclab.app.serve.pages;

import gclab.app.serve.store.StoredLog;
import gclab.app.serve.store.Summary;
import gclab.app.serve.store.UploadedFile;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.report.compose.Words;
import gclab.report.content.Banner;
import gclab.report.content.Tone;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stored log as the pages describe it. */
public record Row(StoredLog log) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final DateTimeFormatter LOGGED =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm ")
          .appendOffset("+HH:MM", "UTC")
          .toFormatter(Locale.ROOT);

  public String id() {
    return log.id();
  }

  public String name() {
    return log.name();
  }

  String currentFlags() {
    return log.notes().currentFlags();
  }

  public String address() {
    return Addresses.log(id());
  }

  public String uploaded() {
    return TIME.format(log.uploaded());
  }

  /** Tells apart the many logs that are called gc.log. */
  public String choice() {
    return name() + " · " + facts() + " · uploaded " + uploaded();
  }

  String searchable() {
    return String.join(
        " ",
        choice(),
        banner().word(),
        banner().sentence(),
        String.join(" ", log.summary().map(Summary::pods).orElse(List.of())),
        String.join(" ", log.summary().map(Summary::filesRead).orElse(List.of())),
        log.files().stream().map(UploadedFile::name).collect(Collectors.joining(" ")));
  }

  public Banner banner() {
    return log.summary()
        .map(summary -> Words.banner(summary.verdict()))
        .orElse(new Banner(Tone.MUTED, "Pending", "Its verdict is being worked out again."));
  }

  /** "2026-03-04 14:03 +01:00 · 3.5 h · 4 GB heap · G1 · JDK 17 · 412 pauses · 40 KB". */
  public String facts() {
    return (start().isPresent() ? startInWords() + " · " : "") + factsAfterDate();
  }

  /** The first date in the log. */
  public Optional<OffsetDateTime> start() {
    return log.summary().flatMap(Summary::startTime);
  }

  public String startInWords() {
    return start().map(LOGGED::format).orElse("");
  }

  public String factsAfterDate() {
    String size = Units.size(log.bytes());
    return log.summary()
        .filter(Summary::wasRead)
        .map(read -> facts(read) + " · " + size)
        .orElse(size);
  }

  private static String facts(Summary summary) {
    String upTo = summary.runs() > 1 ? "up to " : "";
    return Stream.of(
            summary.start() == null ? "No dates" : "",
            summary.runs() > 1 ? Units.count(summary.runs(), "run") : "",
            summary.seconds() == null
                ? ""
                : upTo + Units.duration(summary.seconds() * Units.SECOND),
            summary.heapBytes() == null ? "" : upTo + Units.size(summary.heapBytes()) + " heap",
            String.join(", ", summary.collectors().stream().map(Collector::label).toList()),
            String.join(", ", summary.jdks().stream().map(jdk -> "JDK " + jdk).toList()),
            Units.count(summary.pauses(), "pause"))
        .filter(fact -> !fact.isEmpty())
        .collect(Collectors.joining(" · "));
  }

  boolean mayHaveSeveralRuns() {
    return log.summary().map(summary -> summary.runs() > 1).orElse(true);
  }
}
