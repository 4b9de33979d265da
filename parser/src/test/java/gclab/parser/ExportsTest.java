package gclab.parser;

import static gclab.parser.Logs.durations;
import static gclab.parser.Logs.figures;
import static gclab.parser.Logs.loggedDurations;
import static gclab.parser.Logs.read;
import static gclab.parser.Logs.run;
import static gclab.parser.Logs.text;
import static gclab.parser.Logs.withFiles;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.LogLine;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A log platform's export gives what the JVMs' own files give. */
class ExportsTest {
  private static final Pattern TIME = Pattern.compile("^\\[?(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12})");

  private record Row(String time, String pod, String text) {}

  private interface Form extends Function<List<Row>, String> {}

  /** A platform stamps each line as it arrives, which for an unstamped one is with the last. */
  private static List<Row> rows(String pod, String log) {
    List<Row> rows = new ArrayList<>();
    String time = "2026-01-01T00:00:00.000";
    for (String line : log.lines().toList()) {
      Matcher stamp = TIME.matcher(line);
      time = stamp.find() ? stamp.group(1) : time;
      rows.add(new Row(time, pod, line));
    }
    return rows;
  }

  private static String csv(String text) {
    return text.contains(",") || text.contains("\"")
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  private static String json(String text) {
    return '"' + text.replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private static Form form(String head, Function<Row, String> row, String between, String tail) {
    return rows -> rows.stream().map(row).collect(joining(between, head, tail));
  }

  private static Form lines(String head, Function<Row, String> row) {
    return form(head, row, "\n", "\n");
  }

  private static String id(Row row) {
    return UUID.nameUUIDFromBytes(row.toString().getBytes(UTF_8)).toString();
  }

  /** Those that say which pod wrote each line. */
  private static Map<String, Form> namingForms() {
    Map<String, Form> forms = new TreeMap<>();
    forms.put(
        "Kibana's CSV",
        lines(
            "\"@timestamp\",\"kubernetes.pod.name\",message\n",
            row ->
                "\"Dec 31, 2026 @ %s\",%s,%s"
                    .formatted(
                        row.time().substring(11),
                        row.pod(),
                        csv(row.text().replaceFirst("^-", "'-")))));
    forms.put(
        "Splunk's CSV",
        form(
            "_raw,_time,host,linecount\r\n",
            row -> csv(row.text()) + "," + row.time() + "," + row.pod() + ",1",
            "\r\n",
            ""));
    forms.put(
        "semicolons under a title",
        lines(
            "GC of shop, Tuesday\n\nDate;Host;Content\n",
            row -> row.time() + ";" + row.pod() + ";" + row.text()));
    forms.put(
        "tabs",
        lines("time\tpod\tlog\n", row -> row.time() + "\t" + row.pod() + "\t" + row.text()));
    forms.put(
        "CSV that quotes nothing",
        lines("time,message,pod\n", row -> row.time() + "," + row.text() + "," + row.pod()));
    forms.put(
        "CSV with a column of no known name",
        lines(
            "time,server,Ausgabe\n", row -> row.time() + "," + row.pod() + "," + csv(row.text())));
    forms.put(
        "a JSON array on one line",
        form(
            "[",
            row ->
                "{\"time\":\"%s\",\"pod\":\"%s\",\"message\":%s}"
                    .formatted(row.time(), row.pod(), json(row.text())),
            ",",
            "]"));
    forms.put(
        "Elasticsearch's indented hits",
        form(
            "{\n \"took\": 4,\n \"hits\": {\"hits\": [\n",
            row ->
                "{\n \"_source\": {\n  \"message\": %s,\n  \"@timestamp\": \"%s\",\n  \"host\": {\"name\": \"%s\"}\n }, \"sort\": [1]}"
                    .formatted(json(row.text()), row.time(), row.pod()),
            ",\n",
            "]}}"));
    forms.put(
        "CloudWatch's pairs",
        form(
            "{\"results\":[",
            row ->
                "[{\"field\":\"@timestamp\",\"value\":\"%s\"},{\"field\":\"@message\",\"value\":%s},{\"field\":\"@logStream\",\"value\":\"%s\"}]"
                    .formatted(row.time(), json(row.text()), row.pod()),
            ",",
            "]}"));
    forms.put(
        "Splunk's JSON lines",
        lines(
            "",
            row ->
                "{\"result\":{\"_time\":\"%s\",\"_raw\":%s,\"host\":\"%s\"}}"
                    .formatted(row.time(), json(row.text()), row.pod())));
    forms.put("stern", lines("", row -> row.pod() + " app " + row.text()));
    forms.put(
        "stern in colour",
        lines("", row -> "\033[32m" + row.pod() + "\033[0m \033[36mapp\033[0m " + row.text()));
    forms.put("a name in brackets", lines("", row -> "[" + row.pod() + "] " + row.text()));
    forms.put("a name and a colon", lines("", row -> row.pod() + ":" + row.text()));
    forms.put("an address", lines("", row -> "10.0.0." + row.pod().length() + ": " + row.text()));
    forms.put("a padded name", lines("", row -> "%-30s %s".formatted(row.pod(), row.text())));
    forms.put(
        "a time and a name", lines("", row -> row.time() + "Z " + row.pod() + " " + row.text()));
    forms.put(
        "a time in brackets and a name",
        lines("", row -> "[" + row.time() + "+0000] " + row.pod() + " " + row.text()));
    forms.put(
        "a name, a time, a level and an id",
        lines(
            "",
            row ->
                "%s|%s|%-5s|%s|%s"
                    .formatted(
                        row.pod(),
                        row.time().replace('T', ' '),
                        row.text().length() % 2 == 0 ? "INFO" : "ERROR",
                        id(row),
                        row.text())));
    forms.put(
        "a name within Docker's JSON",
        lines(
            "",
            row ->
                "{\"log\":%s,\"stream\":\"stdout\",\"time\":\"%s\"}"
                    .formatted(json(row.pod() + " > " + row.text() + "\n"), row.time())));
    return forms;
  }

  private static Map<String, Form> allForms() {
    Map<String, Form> forms = namingForms();
    forms.put("plain", lines("", Row::text));
    forms.put("CSV without a header", lines("", row -> row.time() + "," + csv(row.text()) + ",17"));
    forms.put("one column", lines("message\n", row -> csv(row.text())));
    forms.put(
        "an array of strings under a title",
        form("// GC of shop\n[", row -> json(row.text()), ",", "]"));
    forms.put(
        "Loki's streams",
        form(
            "{\"data\":{\"result\":[{\"stream\":{\"pod\":\"shop\"},\"values\":[",
            row ->
                "[\"%d\",%s]"
                    .formatted(Instant.parse(row.time() + "Z").toEpochMilli(), json(row.text())),
            ",",
            "]}]}}"));
    return forms;
  }

  private static List<Row> reversed(List<Row> rows) {
    List<Row> reversed = new ArrayList<>(rows);
    Collections.reverse(reversed);
    return reversed;
  }

  static Stream<Arguments> exports() {
    Map<String, Function<List<Row>, List<Row>>> orders =
        Map.of(
            "oldest first",
            rows -> rows,
            "reversed",
            ExportsTest::reversed,
            "sorted by falling time",
            rows -> rows.stream().sorted(Comparator.comparing(Row::time).reversed()).toList());
    List<Arguments> cases = new ArrayList<>();
    for (String log : List.of("g1-healthy", "cms-failures")) {
      allForms()
          .forEach(
              (name, form) ->
                  new TreeMap<>(orders)
                      .forEach(
                          (order, sort) ->
                              cases.add(
                                  Arguments.of(
                                      log, Named.of(name + ", " + order, sort.andThen(form))))));
    }
    return cases.stream();
  }

  @ParameterizedTest
  @MethodSource("exports")
  void givesTheSameEvents(String name, Function<List<Row>, String> export) {
    Run clean = run(text(name));
    Run exported = run(export.apply(rows("shop-7d9f-x2k4p", text(name))));
    assertThat(durations(exported)).isEqualTo(loggedDurations(text(name)));
    assertThat(figures(exported)).isEqualTo(figures(clean));
    assertThat(exported.timeline()).isEqualTo(clean.timeline());
    assertThat(exported.jvm().maxHeapBytes()).isEqualTo(clean.jvm().maxHeapBytes());
  }

  static Stream<Arguments> streams() {
    return Stream.of("g1-healthy", "cms-failures")
        .flatMap(
            log ->
                namingForms().entrySet().stream()
                    .map(form -> Arguments.of(log, Named.of(form.getKey(), form.getValue()))));
  }

  /** The two have the same stamps and take turns line by line, so only the name tells. */
  @ParameterizedTest
  @MethodSource("streams")
  void tellsTwoPodsApart(String name, Form form) {
    String first = text(name);
    String second = first.replaceAll("(?<=\\.\\d)\\d(?=\\d+( secs|ms))", "0");
    List<Row> one = rows("shop-7d9f-x2k4p", first);
    List<Row> other = rows("shop-5c-qzt", second);
    List<Row> both = new ArrayList<>();
    for (int i = 0; i < one.size(); i++) {
      both.addAll(List.of(one.get(i), other.get(i)));
    }
    for (List<Row> rows : List.of(both, reversed(both))) {
      List<Run> runs = read(form.apply(rows)).runs();
      assertThat(runs)
          .extracting(Logs::durations)
          .containsExactlyInAnyOrder(loggedDurations(first), loggedDurations(second));
      assertThat(runs).extracting(run -> run.jvm().label().orElseThrow()).doesNotHaveDuplicates();
    }
  }

  @Test
  void aPodThatStartsLateKeepsItsHeader() {
    String log = text("cms-failures");
    String stream =
        log.repeat(9).replaceAll("(?m)^", "web-a app ")
            + log.replace("2026-", "2027-").replaceAll("(?m)^", "web-b app ");
    GcLog read = read(stream);
    assertThat(read.runs())
        .filteredOn(run -> run.jvm().label().orElseThrow().equals("JVM 2"))
        .singleElement()
        .satisfies(run -> assertThat(run.jvm().flags()).isEqualTo(run(log).jvm().flags()))
        .satisfies(run -> assertThat(run.jvm().version()).isEqualTo(run(log).jvm().version()));
    assertThat(read.input().guesses())
        .anyMatch(guess -> guess.reason().contains("tell JVMs apart"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      'INFO user=alice@example.com token=t0k: '; 'INFO user=bob@example.com token=s3c: '; JVM 1; JVM 2
      'alice: '; 'bob: '; JVM 1; JVM 2
      'shop-7d9f8b6c5-x2k4p alice '; 'shop-7d9f8b6c5-qzt7n bob '; shop-7d9f8b6c5-x2k4p; shop-7d9f8b6c5-qzt7n
      """)
  void aPrefixTellsRunsApartButOnlyAPodsNameIsKept(
      String one, String other, String first, String second) {
    String log = text("g1-healthy");
    GcLog read =
        read(
            log.replaceAll("(?m)^", one)
                + log.replace("2026-", "2027-").replaceAll("(?m)^", other));
    assertThat(read.runs())
        .extracting(run -> run.jvm().label().orElseThrow())
        .containsExactly(first, second);
    assertThat(read.input().toString()).doesNotContain("alice", "bob");
  }

  @Test
  void aPrefixThatNamesTheFileDoesNotSplitARun() {
    String log = text("g1-healthy");
    int half = log.indexOf('\n', log.length() / 2) + 1;
    Run run =
        run(
            log.substring(0, half).replaceAll("(?m)^", "gc.log.0:")
                + log.substring(half).replaceAll("(?m)^", "gc.log:"));
    assertThat(durations(run)).isEqualTo(loggedDurations(log));
    assertThat(run.jvm().label()).isEmpty();
  }

  @Test
  void anEntryMayHoldARecordsLines() {
    String log = text("cms-failures");
    List<String> entries = new ArrayList<>(List.of(log.split("\n(?=\\d{4}-)")));
    Collections.reverse(entries);
    String table =
        entries.stream()
            .map(entry -> "web3," + csv(entry))
            .collect(joining("\n", "host,message\n", ""));
    assertThat(figures(run(table))).isEqualTo(figures(run(log)));
  }

  @Test
  void aLongExportIsReversedWholeAndKeepsItsLineNumbers() {
    int pauses = 120_000;
    var text = new StringBuilder();
    for (int id = pauses - 1; id >= 0; id--) {
      text.append(
          "["
              + (id + 1)
              + ".000s] GC("
              + id
              + ") Pause Young (Allocation Failure) 9M->1M(64M) 1.000ms\n");
    }
    GcLog log = read(text.toString());
    assertThat(log.runs())
        .singleElement()
        .satisfies(run -> assertThat(run.pauses()).hasSize(pauses));
    assertThat(log.runs().get(0).pauses().get(0).source().line()).isEqualTo(pauses);
    assertThat(log.input().guesses())
        .singleElement()
        .matches(guess -> guess.reason().contains("backwards"));
  }

  @Test
  void orderIsSeenAfterMuchOtherOutput() {
    String log = text("g1-healthy");
    String noise = "2026-03-04 09:15:02 INFO order saved\n".repeat(100_000);
    assertThat(durations(run(noise + lines("", Row::text).apply(reversed(rows("", log))))))
        .isEqualTo(loggedDurations(log));
  }

  @Test
  void aJsonArrayThatBreaksOffGivesItsWholeRecords() {
    String pause = "{\"message\":\"[%d.000s] GC(%<d) Pause Remark 9M->9M(64M) 1.000ms\"},";
    GcLog log = read("[" + pause.formatted(1) + pause.formatted(2) + "{\"message\": secret");
    assertThat(log.runs().get(0).pauses()).hasSize(2);
    assertThat(log.input().damaged())
        .singleElement()
        .matches(
            file -> file.reason().contains("ends at line 1") && !file.reason().contains("secret"));
  }

  @Test
  void aQuoteThatNeverClosesEndsTheTable() {
    GcLog log =
        read(
            "time,message\n1,[1.000s] GC(1) Pause Remark 9M->9M(64M) 1.000ms\n2,\""
                + "x\n".repeat(9 << 20));
    assertThat(log.runs().get(0).pauses()).hasSize(1);
    assertThat(log.input().damaged())
        .singleElement()
        .matches(file -> file.reason().contains("line 3"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\n  \"port\": 80\n}\n", "[\"a\", \"b\"]\n", "name,message\nbob,hello\n"})
  void whatAnApplicationPrintsFirstMakesNoExport(String start) {
    String log = text("g1-healthy");
    assertThat(durations(run(start + log))).isEqualTo(loggedDurations(log));
  }

  @Test
  void aTitleWithACommaMakesNoTable() {
    String log =
        "1.000: [GC 9120K->804K(31744K), 0.0041 secs]\n2.000: [GC 9120K->804K(31744K), 0.0042 secs]\n";
    assertThat(durations(run("GC log of web3, Tuesday\n" + log)))
        .containsExactly(4_100_000L, 4_200_000L);
  }

  @Test
  void anExcerptHoldsTheLinesOfItsOwnJvmAlone() {
    String start = "[1.000s][info][gc,start] GC(0) Pause Remark";
    String end = "[1.001s][info][gc] GC(0) Pause Remark 9M->9M(64M) %d.000ms";
    String table =
        "pod,message\na,\"%s\"\nb,\"%<s\"\nb,%s\na,%s\n"
            .formatted(start, end.formatted(2), end.formatted(1));
    SourceRef event = read(table).runs().get(0).pauses().get(0).source();
    assertThat(event).isEqualTo(new SourceRef("gc.log", 2, 5));
    Map<SourceRef, List<LogLine>> excerpts =
        withFiles(
            Map.of("gc.log", table.getBytes(UTF_8)),
            inputs -> GcLogReader.excerpts(inputs, List.of(event)));
    assertThat(excerpts.get(event)).map(LogLine::text).containsExactly(start, end.formatted(1));
  }
}
