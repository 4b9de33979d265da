package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.simulator.base.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A small part of {@code bench/run Accuracy}: predictions beside what real JVMs then did. */
class AccuracyTest {
  private static final List<String> WORKLOADS =
      List.of("cache", "leak", "orders", "search", "sessions");
  private static final List<String> SOURCES = List.of("17-g1", "17-parallel", "17-serial");
  private static final Map<String, String> TARGETS =
      Map.of(
          "17-g1-big", "-XX:+UseG1GC -Xms1g -Xmx1g",
          "17-g1-pause10", "-XX:+UseG1GC -XX:MaxGCPauseMillis=10",
          "17-g1-growing", "-XX:+UseG1GC -Xms32m",
          "17-parallel-big", "-XX:+UseParallelGC -Xms1g -Xmx1g",
          "17-serial-young32", "-XX:+UseSerialGC -Xmn32m",
          "17-serial-tenure1", "-XX:+UseSerialGC -XX:SurvivorRatio=3 -XX:MaxTenuringThreshold=1",
          "11-cms", "jdk=11 -XX:+UseConcMarkSweepGC",
          "25-g1", "jdk=25 -XX:+UseG1GC");

  @Test
  void predictionsStayCloseToRealRuns() {
    var countErrors = new ArrayList<Double>();
    var totalErrors = new ArrayList<Double>();
    int inRange = 0;
    for (String workload : WORKLOADS) {
      for (var target : TARGETS.entrySet()) {
        Figures real = Figures.of(Recordings.run("first/" + workload + "/" + target.getKey()));
        for (String source : SOURCES) {
          Prediction prediction =
              Recordings.predict("first/" + workload + "/" + source, target.getValue());
          countErrors.add(error(prediction.figures().pauseCount(), real.pauseCount()));
          totalErrors.add(
              error((double) prediction.figures().totalNanos(), (double) real.totalNanos()));
          inRange += prediction.range().totalNanos().contains((double) real.totalNanos()) ? 1 : 0;
        }
      }
    }

    assertThat(median(countErrors)).isLessThan(0.05);
    assertThat(median(totalErrors)).isLessThan(0.2);
    assertThat((double) inRange / totalErrors.size()).isGreaterThan(0.72);
  }

  @ParameterizedTest
  @CsvSource({
    "first/cache/8-parallel-fixed",
    "first/cache/17-g1-tight",
    "first/export/17-g1-tight",
    "first/export/8-cms",
    "first/export/17-g1",
    "first/leak/17-serial-tight",
    "first/cache/17-serial-tight",
    "first/orders/8-g1",
    "second/ledger/17-g1",
    "second/ledger/17-parallel-growing",
    "second/batches/25-serial"
  })
  void aReplayResemblesItsLog(String recording) {
    Figures real = Figures.of(Recordings.run(recording));
    Figures replay = Recordings.model(recording).fit().replay().figures();

    assertThat(replay.pauseCount()).isCloseTo(real.pauseCount(), withinPercentage(20));
    assertThat(replay.totalNanos()).isCloseTo(real.totalNanos(), withinPercentage(30));
  }

  @ParameterizedTest
  @CsvSource({"cache", "export", "leak", "orders", "sessions"})
  void foreseesTheOutOfMemoryErrorOfARealRun(String workload) {
    Prediction prediction =
        Recordings.predict("first/" + workload + "/17-parallel", "-XX:+UseG1GC -Xms40m -Xmx40m");

    assertThat(prediction.figures().outOfMemory()).isTrue();
    assertThat(prediction.explanation()).contains("live data", "40 MB");
  }

  /** The real runs got through their evacuation failures, if any, without a full collection. */
  @ParameterizedTest
  @CsvSource({
    "services/indexer/25-g1, -Xms448m -Xmx448m",
    "services/shop/25-g1, -Xms448m -Xmx448m",
    "first/cache/17-g1, jdk=25"
  })
  void newerG1RecoversFromAFailedEvacuation(String recording, String flags) {
    assertThat(Recordings.predict(recording, flags).figures().collections().full()).isZero();
  }

  private static double error(double predicted, double real) {
    return Math.max(predicted / real, real / predicted) - 1;
  }

  private static double median(List<Double> values) {
    return Samples.median(values, Double::doubleValue, Double.NaN);
  }
}
