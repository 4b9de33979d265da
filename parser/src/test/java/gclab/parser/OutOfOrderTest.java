package gclab.parser;

import static gclab.parser.Logs.MS;
import static gclab.parser.Logs.durations;
import static gclab.parser.Logs.loggedDurations;
import static gclab.parser.Logs.read;
import static gclab.parser.Logs.run;
import static gclab.parser.Logs.text;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gclab.parser.event.Notice;
import gclab.parser.event.Run;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One JVM's log is one run, in whatever order its parts come and whatever its clock does. */
class OutOfOrderTest {
  private static final String LOCAL_TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}";
  private static final String DATE = LOCAL_TIME + "\\+\\d{4}";

  private static String with(String name, String stamps) {
    String text = text(name);
    return switch (stamps) {
      case "uptime" -> text.replaceAll("\\[" + DATE + "]|" + DATE + ": ", "");
      case "date" -> text.replaceAll("\\[[\\d.]+s]|(?<=\\+\\d{4}: )[\\d.]+: ", "");
      default -> text;
    };
  }

  /** Unified logging rotates after any line, and JDK 8 between records. */
  private static List<String> parts(String text, int count) {
    List<Integer> starts =
        Pattern.compile(text.contains("GC(") ? "(?m)^." : "(?m)^[\\d:.T+ -]+\\[GC \\(A")
            .matcher(text)
            .results()
            .map(MatchResult::start)
            .toList();
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                text.substring(
                    i == 0 ? 0 : starts.get(starts.size() * i / count),
                    i == count - 1 ? text.length() : starts.get(starts.size() * (i + 1) / count)))
        .toList();
  }

  private static void assertWhole(GcLog log, String clean, long lostMillis) {
    assertThat(log.runs()).hasSize(1);
    Run run = log.runs().get(0);
    Run expected = run(clean);
    assertThat(durations(run)).isEqualTo(loggedDurations(clean));
    assertThat(run.timeline().covered()).hasSize(1);
    assertThat(run.timeline().observedNanos())
        .isCloseTo(expected.timeline().observedNanos(), within(lostMillis * MS));
    assertThat(run.notices().stream().map(Notice::type))
        .isEqualTo(expected.notices().stream().map(Notice::type).toList());
  }

  static Stream<Arguments> orders() {
    List<Arguments> cases = new ArrayList<>();
    for (String name : List.of("g1-leak", "cms-failures", "zgc")) {
      for (String stamps : List.of("both", "uptime", "date")) {
        for (String order : List.of("40123", "42301", "43210", "03412", "02413", "14023")) {
          cases.add(Arguments.of(Named.of(name + ", " + stamps, with(name, stamps)), order));
        }
      }
    }
    return cases.stream();
  }

  @ParameterizedTest
  @MethodSource("orders")
  void filesThatWereJoinedInAnyOrderAreOneRun(String text, String order) {
    List<String> parts = parts(text, order.length());
    assertWhole(read(order.chars().mapToObj(i -> parts.get(i - '0')).collect(joining())), text, 1);
  }

  @ParameterizedTest
  @CsvSource({"both, true", "both, false", "uptime, true", "uptime, false", "date, true"})
  void pagesOfAnExportMayRunAgainstTheirRows(String stamps, boolean rowsNewestFirst) {
    String text = with("g1-leak", stamps);
    List<String> pages = new ArrayList<>();
    for (String part : parts(text, 12)) {
      List<String> rows =
          new ArrayList<>(part.lines().map(line -> "web3,\"" + line + "\"\n").toList());
      if (rowsNewestFirst) {
        Collections.reverse(rows);
      }
      pages.add(rowsNewestFirst ? pages.size() : 0, "host,message\n" + String.join("", rows));
    }
    assertWhole(read(String.join("", pages)), text, 1);
  }

  @Test
  void datedLinesMayBeShuffled() {
    String text =
        text("g1-leak").lines().filter(line -> line.matches(".*Pause.*ms")).collect(joining("\n"));
    List<String> lines = new ArrayList<>(text.lines().toList());
    Collections.shuffle(lines, new Random(1));
    assertThat(durations(run(String.join("\n", lines)))).isEqualTo(loggedDurations(text));
  }

  @ParameterizedTest
  @CsvSource({"g1-leak, both", "g1-leak, uptime", "cms-failures, both"})
  void twoLivesThatWereJoinedNewestFirstStayTwo(String name, String stamps) {
    String first = with(name, stamps);
    String second =
        first.replace("2026-", "2027-").replaceAll("(?<=\\.\\d)\\d(?=\\d+( secs|ms))", "0");
    assertThat(read(second + first).runs())
        .extracting(Logs::durations)
        .containsExactlyInAnyOrder(loggedDurations(first), loggedDurations(second));
  }

  @Test
  void aBusyJvmBetweenAnIdleOnesPausesIsAnother() {
    String pause = ".000: [GC 9120K->804K(31744K), 0.0041 secs]\n";
    String text =
        Stream.of(100, 3700, 7300, 900, 901, 902, 903).map(at -> at + pause).collect(joining());
    assertThat(read(text).runs()).extracting(run -> run.pauses().size()).containsExactly(3, 4);
  }

  private static String datesBack(String text, int seconds) {
    var format = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS");
    return Pattern.compile(LOCAL_TIME)
        .matcher(text)
        .replaceAll(time -> LocalDateTime.parse(time.group()).minusSeconds(seconds).format(format));
  }

  @ParameterizedTest
  @CsvSource({
    "g1-leak, date, 2",
    "g1-leak, date, 3600",
    "g1-leak, both, 2",
    "g1-leak, both, 3600",
    "g1-leak, both, -3600",
    "zgc, date, 2",
    "cms-failures, date, 2",
    "cms-failures, both, 2",
    "cms-failures, both, 3600"
  })
  void aWallClockMayStep(String name, String stamps, int seconds) {
    String text = with(name, stamps);
    List<String> parts = parts(text, 3);
    // Only an uptime shows how much time passed between the two lines.
    assertWhole(
        read(parts.get(0) + parts.get(1) + datesBack(parts.get(2), seconds)),
        text,
        stamps.equals("date") ? 300 : 1);
  }

  @ParameterizedTest
  @CsvSource({"g1-leak, date", "g1-leak, both", "cms-failures, both"})
  void aWallClockMayStepBetweenRotatedFiles(String name, String stamps) {
    String text = with(name, stamps);
    List<String> parts = parts(text, 3);
    assertWhole(
        read(Map.of("gc.log.0", parts.get(0) + parts.get(1), "gc.log", datesBack(parts.get(2), 2))),
        text,
        stamps.equals("date") ? 300 : 1);
  }

  @Test
  void anUptimeMayStepBackWhileTheNumbersCarryOn() {
    String text = with("g1-leak", "uptime");
    List<String> parts = parts(text, 3);
    String stepped =
        Pattern.compile("\\[([\\d.]+)s]")
            .matcher(parts.get(2))
            .replaceAll(at -> "[" + new BigDecimal(at.group(1)).subtract(new BigDecimal(2)) + "s]");
    assertWhole(read(parts.get(0) + parts.get(1) + stepped), text, 300);
  }

  @ParameterizedTest
  @CsvSource({"both", "uptime"})
  void aRepeatedHeaderMayHaveMoreFlags(String stamps) {
    String text = with("cms-failures", stamps);
    String header = text.lines().limit(3).collect(joining("\n", "", "\n"));
    String repeated =
        "2026-12-31 07:00:00 GC log file created gc.log.1\n"
            + header.replace("flags: ", "flags: -XX:ConcGCThreads=1 ");
    List<String> parts = parts(text, 2);
    assertWhole(
        read(Map.of("gc.log.0", parts.get(0), "gc.log.1.current", repeated + parts.get(1))),
        text,
        1);
  }
}
