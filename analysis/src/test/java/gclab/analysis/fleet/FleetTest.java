package gclab.analysis.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.Recorded;
import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.FindingId;
import gclab.analysis.stats.Metric;
import gclab.parser.event.Run;
import gclab.parser.event.Timeline;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FleetTest {
  @ParameterizedTest
  @MethodSource("gclab.analysis.Recorded#repeated")
  void equalPodsHaveNoOutlier(String name) {
    String again = name + "-again";
    for (Fleet fleet : List.of(pods(name, again, name, again, name), pods(again, again, name))) {
      assertThat(fleet.outliers()).extracting(odd -> odd.metric() + " " + odd.ratio()).isEmpty();
      assertThat(fleet.mismatch()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sessions, leak",
    "sessions, cache",
    "orders, cache",
    "orders, leak",
    "search, orders"
  })
  void thePodThatKeepsMoreComesFirst(String usual, String odd) {
    String same = usual + "/17-g1";
    Fleet fleet = pods(same, same + "-again", odd + "/17-g1", same, same + "-again");
    assertThat(fleet.outliers()).extracting(each -> each.run().name()).containsOnly("pod-3");
    assertThat(fleet.outliers()).extracting(Outlier::metric).contains(Metric.HEAP_AFTER);
    assertThat(fleet.pods().get(0).name()).isEqualTo("pod-3");
  }

  @Test
  void aFindingOfAllIsSaidOnce() {
    assertThat(pods("export/17-g1", "export/17-g1-again", "export/17-g1").findings())
        .filteredOn(shared -> shared.worst().id() == FindingId.HUMONGOUS_ALLOCATION)
        .singleElement()
        .satisfies(shared -> assertThat(shared.runs()).hasSize(3));
  }

  @Test
  void otherProgramsAreNoticedAndOtherFlagsAreNot() {
    assertThat(pods("sessions/17-g1", "cache/17-g1", "orders/17-g1").mismatch()).isPresent();
    assertThat(
            pods("sessions/17-g1", "sessions/8-cms", "sessions/17-g1-big", "sessions/17-serial")
                .mismatch())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 0", "4, 1, 4", "4, 600, 0"})
  void briefLivesInQuickSuccessionAreACrashLoop(int lives, int minutesApart, int inLoop) {
    List<RunAnalysis> runs = new ArrayList<>();
    for (int i = 0; i < lives; i++) {
      runs.add(placed("sessions/17-g1-starved", "sick", (long) i * minutesApart));
      runs.add(placed("sessions/17-g1", "well-" + i, 0));
    }
    Pod sick = Fleet.of(runs).pods().get(0);
    assertThat(sick.name()).isEqualTo("sick");
    assertThat(sick.runs()).hasSize(lives);
    assertThat(sick.crashLoop()).hasSize(inLoop);
  }

  private static Fleet pods(String... names) {
    return Fleet.of(
        IntStream.range(0, names.length)
            .mapToObj(i -> placed(names[i], "pod-" + (i + 1), 0))
            .toList());
  }

  private static RunAnalysis placed(String name, String pod, long minute) {
    RunAnalysis recorded = Recorded.run(name);
    Run run = recorded.run();
    var start =
        new Timeline.Anchor(0, OffsetDateTime.parse("2026-03-04T10:00Z").plusMinutes(minute));
    return new RunAnalysis(
        new Run(
            run.jvm(),
            new Timeline(run.timeline().clock(), run.timeline().covered(), List.of(start)),
            List.of("pods/" + pod + "/gc.log"),
            run.pauses(),
            run.concurrentPhases(),
            run.cycles(),
            run.safepoints(),
            run.stalls(),
            run.notices()),
        recorded.statistics(),
        recorded.diagnosis());
  }
}
