package gclab.app.serve.pages;

import gclab.app.serve.work.Listed;
import gclab.app.serve.work.Summary;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.report.compose.Words;
import gclab.report.model.Banner;
import gclab.report.model.Tone;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stored log in words. */
public record Row(Listed listed) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  public String id() {
    return listed.log().id();
  }

  public String name() {
    return listed.log().name();
  }

  public String address() {
    return Addresses.log(id());
  }

  public String uploaded() {
    return TIME.format(listed.log().uploaded());
  }

  /** Tells apart the many logs that are called gc.log. */
  public String choice() {
    return name() + " (" + size() + ", " + uploaded() + ")";
  }

  public Banner banner() {
    return listed
        .summary()
        .map(summary -> Words.banner(summary.verdict()))
        .orElse(new Banner(Tone.MUTED, "Pending", "Its verdict is being worked out again."));
  }

  /** "G1 · JDK 17 · 412 pauses · 40 KB". */
  public String facts() {
    Optional<Summary> summary = listed.summary();
    return Stream.of(
            summary.map(Summary::collector).map(Collector::label),
            summary.map(Summary::jdk).map(jdk -> "JDK " + jdk),
            summary
                .map(Summary::runs)
                .filter(runs -> runs > 1)
                .map(runs -> Units.count(runs, "run")),
            summary.map(known -> Units.count(known.pauses(), "pause")),
            Optional.of(size()))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" · "));
  }

  boolean mayHaveSeveralRuns() {
    return listed.summary().map(summary -> summary.runs() > 1).orElse(true);
  }

  private String size() {
    return Units.size((double) listed.log().bytes());
  }
}
