package gclab.parser;

import static gclab.parser.Logs.text;
import static gclab.parser.Logs.withFiles;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.LogLine;
import gclab.parser.event.Pause;
import gclab.parser.event.SourceRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application prints never comes out again, and what the JVM prints comes out whole. */
class QuotingTest {
  private static final List<String> INTRUDERS =
      List.of(
          "2026-12-31 07:27:04 INFO login user=bob password=hunter2",
          "hunter",
          " paid by card 41111111 (hunter) took 3.2ms",
          "41111111 is the card of hunter",
          "[hunter] saved",
          "{\"level\":\"info\",\"token\":\"hunter\"}");

  /** All the text of a reading, and of the excerpts of all its lines. */
  private static String everythingSaid(String log) {
    List<SourceRef> lines = new ArrayList<>();
    for (long line = 1; line <= log.lines().count(); line++) {
      lines.add(new SourceRef("gc.log", line, line));
    }
    return withFiles(
        Map.of("gc.log", log.getBytes(UTF_8)),
        inputs ->
            GcLogReader.read(inputs, ReadOptions.DEFAULT)
                + " "
                + GcLogReader.excerpts(inputs, lines).values());
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1-healthy", "cms-failures", "11-serial-standard"})
  void textThatCutsIntoAnyLineIsNeverShown(String name) {
    var random = new Random(1);
    List<String> lines = text(name).lines().limit(400).toList();
    for (int round = 0; round < 30; round++) {
      var log = new StringBuilder();
      for (String line : lines) {
        int at = random.nextInt(line.length() + 1);
        String intruder = INTRUDERS.get(random.nextInt(INTRUDERS.size()));
        // Letters alone on the end of a flag's name make just another name.
        boolean cuts =
            random.nextInt(3) == 0 && !(line.contains("-XX:") && intruder.equals("hunter"));
        log.append(line, 0, at)
            .append(cuts ? intruder + "\n" : "")
            .append(line.substring(at))
            .append('\n');
      }
      assertThat(everythingSaid(log.toString()).split("[,\\n] ?"))
          .filteredOn(said -> said.contains("hunter") || said.contains("41111111"))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [1.0s][gc] GC(2) Pause Young (Normal) 23M->2026-12-31 INFO bob|[1.0s][gc] GC(2) Pause Young (Normal) 23M-> ...
      [1.0s][gc] GC(2) Pause Young (Normal) 23M->4111 1111          |[1.0s][gc] GC(2) Pause Young (Normal) 23M-> ...
      [1.0s][gc] GC(2) Pause Remark 9M->9M(64M) 1.000msHello Bob    |[1.0s][gc] GC(2) Pause Remark 9M->9M(64M) ...
      [1.0s][gc] Allocation Stall (session-bob) 12.204ms            |[1.0s][gc] Allocation Stall (...) 12.204ms
      [1.0s][web3][gc] GC(2) Pause Remark 9M->9M(64M) 1.000ms       |[1.0s][...][gc] GC(2) Pause Remark 9M->9M(64M) 1.000ms
      """)
  void aLineIsShownAsFarAsItIsSurelyTheJvms(String line, String shown) {
    assertThat(everythingSaid("[0.003s][gc] Using G1\n" + line)).contains(shown);
  }

  static Stream<String> realLogs() throws IOException {
    List<String> names = new ArrayList<>();
    for (Path folder :
        List.of(
            Logs.path("g1-healthy.log.gz").getParent(),
            Logs.path("11-serial-standard.log.gz").getParent())) {
      try (Stream<Path> files = Files.list(folder)) {
        files
            .map(file -> file.getFileName().toString())
            .filter(file -> file.endsWith(".log.gz"))
            .sorted()
            .forEach(file -> names.add(file.replace(".log.gz", "")));
      }
    }
    return names.stream();
  }

  /** Where this fails, the JVM has a word that jvm-words.txt lacks. */
  @ParameterizedTest
  @MethodSource("realLogs")
  void theJvmsOwnLinesAreShownWhole(String name) {
    var inputs = List.of(LogInput.of(Logs.path(name + ".log.gz")));
    Set<Object> kinds = new HashSet<>();
    List<Pause> pauses =
        GcLogReader.read(inputs, ReadOptions.DEFAULT).runs().get(0).pauses().stream()
            .filter(
                pause ->
                    kinds.add(
                        List.of(
                            pause.name(), pause.cause(), pause.traits(), pause.phases().size())))
            .toList();
    assertThat(kinds.toString()).doesNotContain("...");
    assertThat(
            GcLogReader.excerpts(inputs, pauses.stream().map(Pause::source).toList())
                .values()
                .stream()
                .flatMap(List::stream)
                .map(LogLine::text))
        .filteredOn(line -> line.endsWith(" ..."))
        .isEmpty();
  }
}
