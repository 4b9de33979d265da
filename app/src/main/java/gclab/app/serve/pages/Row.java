package gclab.app.serve.pages;

import gclab.app.serve.store.UploadedFile;
import gclab.app.serve.work.ListedLog;
import gclab.app.serve.work.Summary;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.report.compose.Words;
import gclab.report.model.Banner;
import gclab.report.model.Tone;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stored log in words. */
public record Row(ListedLog listed) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final DateTimeFormatter LOGGED =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm ")
          .appendOffset("+HH:MM", "UTC")
          .toFormatter(Locale.ROOT);

  public String id() {
    return listed.log().id();
  }

  public String name() {
    return listed.name();
  }

  String currentFlags() {
    return listed.log().notes().currentFlags();
  }

  public String address() {
    return Addresses.log(id());
  }

  public String uploaded() {
    return TIME.format(listed.log().uploaded());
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
        String.join(" ", listed.summary().map(Summary::pods).orElse(List.of())),
        String.join(" ", listed.summary().map(Summary::filesRead).orElse(List.of())),
        listed.log().files().stream().map(UploadedFile::name).collect(Collectors.joining(" ")));
  }

  public Banner banner() {
    return listed
        .summary()
        .map(summary -> Words.banner(summary.verdict()))
        .orElse(new Banner(Tone.MUTED, "Pending", "Its verdict is being worked out again."));
  }

  /** "2026-03-04 14:03 +01:00 · 3.5 h · 4 GB heap · G1 · JDK 17 · 412 pauses · 40 KB". */
  public String facts() {
    return (start().isPresent() ? startInWords() + " · " : "") + factsAfterDate();
  }

  /** The first date in the log. */
  public Optional<OffsetDateTime> start() {
    return listed.summary().flatMap(Summary::startTime);
  }

  public String startInWords() {
    return start().map(LOGGED::format).orElse("");
  }

  public String factsAfterDate() {
    Optional<Summary> summary = listed.summary().filter(Summary::wasRead);
    return Stream.of(
            summary.filter(known -> known.start() == null).map(known -> "No dates"),
            summary
                .map(Summary::runs)
                .filter(runs -> runs > 1)
                .map(runs -> Units.count(runs, "run")),
            summary
                .map(Summary::seconds)
                .map(seconds -> upTo() + Units.duration(seconds * Units.SECOND)),
            summary
                .map(Summary::heapBytes)
                .map(bytes -> upTo() + Units.size((double) bytes) + " heap"),
            summary
                .map(Summary::collectors)
                .filter(all -> !all.isEmpty())
                .map(all -> all.stream().map(Collector::label).collect(Collectors.joining(", "))),
            summary
                .map(Summary::jdks)
                .filter(all -> !all.isEmpty())
                .map(
                    all -> all.stream().map(jdk -> "JDK " + jdk).collect(Collectors.joining(", "))),
            summary.map(known -> Units.count(known.pauses(), "pause")),
            Optional.of(size()))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" · "));
  }

  private String upTo() {
    return mayHaveSeveralRuns() ? "up to " : "";
  }

  boolean mayHaveSeveralRuns() {
    return listed.summary().map(summary -> summary.runs() > 1).orElse(true);
  }

  private String size() {
    return Units.size((double) listed.log().bytes());
  }
}
