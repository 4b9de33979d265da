package gclab.parser;

import static gclab.parser.Logs.*;
import static gclab.parser.Logs.figures;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.*;

import gclab.parser.event.*;
import java.util.*;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** A log gives the same events however it is wrapped, saved or mixed with other output. */
class WrappersTest {
  private static final String NOISE =
      "2026-03-04 09:15:02 INFO [http-8080-3] Müller saved (GC 12 ms) [cache 9K->8K]\n\tat a.B.c(B.java:7)\n";

  private static UnaryOperator<String> eachLine(UnaryOperator<String> wrap) {
    return text -> text.lines().map(wrap).collect(joining("\n", "", "\n"));
  }

  private static String docker(String piece) {
    return "{\"log\":\""
        + piece.replace("\"", "\\\"").replace(">", "\\u003e").replace("\n", "\\n")
        + "\",\"stream\":\"stdout\",\"time\":\"2026-03-04T09:15:02.118Z\"}";
  }

  private static String cri(String part, String piece) {
    return "2026-03-04T09:15:02.118273645Z stdout " + part + " " + piece;
  }

  static Stream<Arguments> deliveries() {
    Map<String, UnaryOperator<String>> forms = new TreeMap<>();
    forms.put("CRLF", text -> text.replace("\n", "\r\n"));
    forms.put("CR", text -> text.replace("\n", "\r"));
    forms.put(
        "decimal commas",
        text -> text.replaceAll("(?<![\\d.:])(\\d+)\\.(\\d+)(?![\\d.])", "$1,$2"));
    forms.put("escaped", text -> text.replace(">", "&gt;").replace(' ', '\u00A0'));
    forms.put("copytruncate", text -> "\0".repeat(1 << 20) + text);
    forms.put("application output", text -> text.replaceAll("(?m)^(?=\\[?\\d{4}-)", NOISE));
    forms.put(
        "unfinished application lines",
        text -> text.replaceAll("(?m)^(?=\\[?\\d{4}-)", "order 17 saved"));
    forms.put("a very long application line", text -> "x".repeat(300_000) + "\n" + text);
    forms.put("Docker", eachLine(line -> docker(line + "\n")));
    forms.put(
        "Docker in pieces",
        eachLine(
            line ->
                docker(line.substring(0, line.length() / 2))
                    + "\n"
                    + docker(line.substring(line.length() / 2) + "\n")));
    forms.put("CRI", eachLine(line -> cri("F", line)));
    forms.put(
        "CRI in pieces",
        eachLine(
            line ->
                cri("P", line.substring(0, line.length() / 2))
                    + "\n"
                    + cri("F", line.substring(line.length() / 2))));
    forms.put("journald", eachLine(line -> "Mar  4 09:15:02 web3 java[907]: " + line));
    forms.put(
        "journald with ISO dates",
        eachLine(line -> "2026-03-04T09:15:02+0100 web3 java[907]: " + line));
    forms.put("Compose in colour", eachLine(line -> "\033[36morders-1  | \033[0m" + line));
    forms.put(
        "kubectl",
        eachLine(line -> "[pod/orders-5d9c/app] 2026-03-04T09:15:02.118273645Z " + line));
    forms.put(
        "service wrapper", eachLine(line -> "INFO   | jvm 1    | 2026/03/04 09:15:02 | " + line));
    return Stream.of("g1-healthy", "cms-failures")
        .flatMap(
            log ->
                forms.entrySet().stream()
                    .map(form -> Arguments.of(log, Named.of(form.getKey(), form.getValue()))));
  }

  @ParameterizedTest
  @MethodSource("deliveries")
  void givesTheSameEvents(String name, UnaryOperator<String> deliver) {
    Run clean = run(text(name));
    Run delivered = run(deliver.apply(text(name)));
    assertThat(durations(delivered)).isEqualTo(loggedDurations(text(name)));
    assertThat(figures(delivered)).isEqualTo(figures(clean));
    assertThat(delivered.timeline()).isEqualTo(clean.timeline());
    assertThat(delivered.jvm().maxHeapBytes()).isEqualTo(clean.jvm().maxHeapBytes());
  }

  @Test
  void accountsForEveryLine() {
    InputSummary input =
        read(NOISE
                + "\n[0.1s][debug][gc,ergo] Heap sizing\n[1.0s][info][gc] GC(0) Pause Remark 9M->9M(64M) 1.000ms\n")
            .input();
    assertThat(List.of(input.foreignLines(), input.ignoredLines(), input.usedLines()))
        .containsExactly(2L, 2L, 1L);
  }

  @Test
  void anApplicationsBannerIsNotTheJvms() {
    Jvm jvm =
        run("Version: 2.1 (beta)\nMemory: 512M\n1.000: [GC 9120K->804K(31744K), 0.0041 secs]\n")
            .jvm();
    assertThat(jvm.version()).isEmpty();
    assertThat(jvm.memoryBytes()).isEmpty();
  }

  @Test
  void anUnreadLineHoldsNoApplicationOutput() {
    String text =
        """
        [info] Using G1
        kafka: Pause secret took 3.2ms
        [2026-03-04T09:15:02.118+0000] Pausing, as Pause secret took 3.2ms
        order secret [info] GC(0) Pause Remark 9M->9M(64M) 1.000ms
        """;
    assertThat(read(text).input().firstUnread())
        .extracting(InputSummary.UnreadLine::text)
        .containsExactly("...GC(0) Pause Remark 9M->9M(64M) 1.000ms");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7.000: [GC 7.000: [ParNewpassword=secret|7.000: [GC ...
      7.000: [GC 7.000: [ParNew 17 secret orders|7.000: [GC 7.000: [ParNew ...
      7.000: [GC 7.000: [ParNew[secret] saved|7.000: [GC 7.000: [ParNew ...
      """)
  void anExcerptStopsWhereAnApplicationWroteIntoTheLine(String line, String shown) {
    String text =
        line
            + "\n{Heap before GC secret\n: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]\n";
    var event = new SourceRef("gc.log", 1, 3);
    List<String> excerpt =
        withFiles(
                Map.of("gc.log", text.getBytes(UTF_8)),
                inputs -> GcLogReader.excerpts(inputs, List.of(event)))
            .get(event)
            .stream()
            .map(LogLine::text)
            .toList();
    assertThat(excerpt).hasSize(2).noneMatch(quoted -> quoted.contains("secret"));
    assertThat(excerpt.get(0)).startsWith(shown.replace(" ...", "")).endsWith(" ...");
  }

  @Test
  void anExcerptHoldsOnlyGcOutput() {
    String text =
        """
        app-1  | CommandLine flags: -XX:OnError=secret
        app-1  | 7.000: [GC 7.000: [ParNew
        app-1  | password=secret
        app-1  | [2026-03-04T09:15:02.118+0000] secret
        app-1  | 09:15:02 INFO secret: 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]
        """;
    var event = new SourceRef("gc.log", 1, 5);
    Map<SourceRef, List<LogLine>> excerpts =
        withFiles(
            Map.of("gc.log", text.getBytes(UTF_8)),
            inputs -> GcLogReader.excerpts(inputs, List.of(event)));
    assertThat(excerpts.get(event))
        .containsExactly(
            new LogLine(2, "7.000: [GC 7.000: [ParNew"),
            new LogLine(5, ": 90K->9K(99K), 0.0040 secs] 90K->20K(999K), 0.0041 secs]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      empty       |''
      no GC output|Dear support, our GC pauses are long.
      heap dump   |JAVA PROFILE 1.0.2
      OpenJ9      |<verbosegc xmlns="http://www.ibm.com/j9/verbosegc">
      GraalVM     |[Full GC (CollectOnAllocation) 9120K->804K, 0.0041 secs]
      reports     |{"schema": 1, "line": "[1.0s] GC(0) Pause Remark 9M->9M(64M) 1.000ms"}
      """)
  void refusesOtherFilesByName(String cause, String text) {
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> read(text))
        .withMessageContainingAll("gc.log", cause);
    assertThat(read(Map.of("gc.log", text("g1-healthy"), "other", text)).input().skipped())
        .singleElement()
        .satisfies(
            file -> assertThat(file.file() + file.reason()).startsWith("other").contains(cause));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jstat        |  S0     S1     E      O      M     CCS    YGC     YGCT    FGC    FGCT     GCT
      jstat        |Timestamp  S0C    S1C    S0U    S1U   TT MTT  DSS      EC       EU     YGC     YGCT
      Elasticsearch|[2025-05-12T07:10:05,200][WARN ][o.e.m.j.JvmGcMonitorService] [idx-2] [gc][old][4100][61] duration [11.0s], collections [1]/[12s]
      Elasticsearch|{"component": "o.e.m.j.JvmGcMonitorService", "message": "[gc][41] overhead, spent [1.2s] collecting in the last [2s]"}
      Cassandra    |INFO  [Service Thread] 2025-05-12 07:10:05,200 GCInspector.java:284 - G1 Young Generation GC in 412ms.  G1 Eden Space: 4194304 -> 0;
      no GC output |[0.031s][info][class,load] java.lang.Object source: shared objects file
      """)
  void namesAMonitorsOutputAndSaysHowToGetALog(String cause, String line) {
    String otherOutput = "2025-05-12 07:00:00 INFO started\n".repeat(9000);
    for (String text : List.of(line + "\n", otherOutput + line + "\n")) {
      assertThatExceptionOfType(BadInputException.class)
          .isThrownBy(() -> read(text))
          .withMessageContainingAll("gc.log", cause, "-Xlog:gc", "jcmd PID VM.log");
    }
  }

  @Test
  void knowsJstatsRowsWithoutTheirHeader() {
    String row =
        "  0.00   0.00 100.00  99.97  94.10  90.22   2210   61.402   340  911.200  -  -  972.602\n";
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> read(row.repeat(3)))
        .withMessageContaining("jstat");
  }

  @Test
  void linesWithIdsHideNoGcOutput() {
    var text = new StringBuilder();
    for (int i = 1; i <= 300; i++) {
      String id = "[" + UUID.nameUUIDFromBytes(new byte[] {(byte) i, (byte) (i >> 8)}) + "] ";
      text.append(id).append("GET /orders 200\n");
      if (i % 100 == 0) {
        text.append("[%d.000s] GC(%<d) Pause Remark 9M->9M(64M) 1.000ms%n".formatted(i));
        text.append(id).append("java.lang.OutOfMemoryError: Java heap space\n");
      }
    }
    GcLog log = read(text.toString());
    assertThat(log.runs().get(0).pauses()).hasSize(3);
    assertThat(log.runs().get(0).notices()).hasSize(3);
    assertThat(log.input().foreignLines()).isEqualTo(303);
  }

  @Test
  void readsOnAfterALineOverTheLimit() {
    String text = text("g1-healthy");
    int half = text.indexOf('\n', text.length() / 2) + 1;
    GcLog log = read(text.substring(0, half) + "x".repeat(65 << 20) + "\n" + text.substring(half));
    assertThat(log.runs()).extracting(Logs::durations).containsExactly(Logs.loggedDurations(text));
    assertThat(log.input().damaged())
        .singleElement()
        .matches(file -> file.reason().contains("64 MB"));
  }

  @Test
  void refusesBinaryDataAndAnEndlessLine() {
    var bytes = new byte[65 << 20];
    Arrays.fill(bytes, (byte) '[');
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> read(bytes))
        .withMessageContainingAll("gc.log", "64 MB");
    var noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> read(noise))
        .withMessageContainingAll("gc.log", "binary");
  }
}
