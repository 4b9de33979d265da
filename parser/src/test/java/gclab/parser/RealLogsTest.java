package gclab.parser;

import static gclab.parser.Logs.*;
import static org.assertj.core.api.Assertions.*;

import gclab.parser.event.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** Whole logs as real JVMs wrote them. */
class RealLogsTest {
  @ParameterizedTest
  @CsvSource({
    "g1-leak,G1,17",
    "25-g1,G1,25",
    "25-parallel,PARALLEL,25",
    "serial-small-young,SERIAL,17",
    "17-zgc,ZGC,17",
    "21-genzgc,ZGC,21",
    "zgc,ZGC,25",
    "21-shenandoah,SHENANDOAH,21",
    "cms-failures,CMS,8",
    "parallel-jdk8,PARALLEL,8"
  })
  void findsEveryPause(String name, Collector collector, int jdk) {
    String text = text(name);
    GcLog log = read(text);
    Run run = log.runs().get(0);
    assertThat(durations(run))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(loggedDurations(text));
    assertThat(run.jvm().collector()).contains(collector);
    assertThat(run.jvm().jdk()).hasValue(jdk);
    assertThat(log.input().lines()).isEqualTo(text.lines().count());
    assertThat(log.input().unreadLines() + log.input().foreignLines()).isZero();
    for (List<? extends GcEvent> events :
        List.of(
            run.pauses(), run.cycles(), run.concurrentPhases(), run.safepoints(), run.stalls())) {
      assertThat(events.stream().map(GcEvent::startNanos)).isSorted();
    }
  }

  /** One JVM wrote all of these at once. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "minimal.log",
        "millis.log",
        "nanos.log",
        "no-tags.log",
        "undecorated.log",
        "utc-pid.log",
        "rotated.tar"
      })
  void everySettingGivesTheSamePauses(String setting) {
    GcLog log = GcLogReader.read(path("11-serial-" + setting + ".gz"));
    assertThat(log.runs()).hasSize(1);
    assertThat(durations(log.runs().get(0))).isEqualTo(durations(run(text("11-serial-standard"))));
    assertThat(log.runs().get(0).jvm().likelyJdk()).isEqualTo(11);
    assertThat(log.input().unreadLines() + log.input().foreignLines()).isZero();
  }

  /** The counts are of the records that start a line, less those within a remark. */
  @ParameterizedTest
  @CsvSource({
    "8-cms-every-flag,48",
    "8-g1-every-flag,76",
    "8-parallel-every-flag,69",
    "11-zgc-debug-undecorated,3",
    "17-epsilon,0"
  })
  void looksThroughEveryKindOfDetail(String name, int pauses) {
    assertThat(run(text(name)).pauses()).hasSize(pauses);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1-humongous", "cms-failures", "11-cms", "21-genzgc", "8-g1-every-flag"})
  void cachedPlansGiveWhatTheGrammarsGive(String name) {
    List<LogInput> input = List.of(LogInput.of(path(name + ".log.gz")));
    assertCachingChangesNothing(input);
  }

  @Test
  void aKnownPrefixHidesNoRecord() {
    String text =
        text("cms-failures")
            .lines()
            .map(line -> "09:15:02 INFO saved all\napp | 09:15:02 INFO saved all " + line)
            .collect(Collectors.joining("\n"));
    withFiles(
        Map.of("gc.log", text.getBytes(StandardCharsets.UTF_8)),
        input -> assertCachingChangesNothing(input));
    assertThat(durations(read(text).runs().get(0)))
        .isEqualTo(loggedDurations(text("cms-failures")));
  }

  private static GcLog assertCachingChangesNothing(List<LogInput> input) {
    GcLog cached = InputReader.read(input, ReadOptions.DEFAULT, true);
    assertThat(cached).isEqualTo(InputReader.read(input, ReadOptions.DEFAULT, false));
    return cached;
  }
}
