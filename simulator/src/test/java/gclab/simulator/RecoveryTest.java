package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.event.Run;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.serial.SerialKind;
import gclab.simulator.fit.Fitted;
import gclab.simulator.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulates a known application, writes its log, fits that, and gets the application back. */
class RecoveryTest {
  private static final String HEAP = " -Xms300m -Xmx300m";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseSerialGC",
        "-XX:+UseParallelGC",
        "jdk=11 -XX:+UseConcMarkSweepGC",
        "-XX:+UseG1GC"
      })
  void theFitPredictsWhatTheApplicationWouldDo(String collector) throws IOException {
    Model model =
        Simulator.fit(KnownApplication.logged(collector + HEAP, folder), "cpus=2")
            .value()
            .orElseThrow();
    assertThat(model.fit().whole().worst().error()).isLessThan(1);
    for (String flags :
        List.of(
            "jdk=17 -XX:+UseSerialGC -Xms600m -Xmx600m -Xmn300m",
            "jdk=17 -XX:+UseParallelGC -Xms300m -Xmx300m -Xmn50m")) {
      Figures truth = Figures.of(KnownApplication.run(KnownApplication.workload(), flags));
      Prediction prediction = model.predict(Model.Base.NO_FLAGS, flags, 1).value().orElseThrow();
      assertThat(prediction.figures().pauseCount())
          .isCloseTo(truth.pauseCount(), withinPercentage(12));
      assertThat(prediction.figures().totalNanos())
          .isCloseTo(truth.totalNanos(), withinPercentage(25));
      assertThat(prediction.range().totalNanos().contains((double) truth.totalNanos())).isTrue();
    }
  }

  @Test
  void theLiveSetAndTheCostsComeBack() throws IOException {
    Workload truth = KnownApplication.workload();
    Workload fitted =
        Fitted.of(
                new SerialKind(),
                KnownApplication.observed("-XX:+UseSerialGC -Xms200m -Xmx200m", folder))
            .likeliest();
    int last = fitted.load().steps().size() - 1;
    assertThat(fitted.retention().liveMb(last, 1))
        .isCloseTo(truth.retention().liveMb(Integer.MAX_VALUE, 1), withinPercentage(10));
    assertThat(fitted.application().density())
        .isCloseTo(KnownApplication.DENSITY, withinPercentage(20));
    assertThat(fitted.application().roots())
        .isCloseTo(KnownApplication.ROOTS, withinPercentage(50));
  }

  /** One log sees survival at one age. A second, with a far smaller eden, shows it at another. */
  @Test
  void twoLogsExplainMoreThanOne() throws IOException {
    String flags = "-XX:+UseSerialGC -Xms600m -Xmx600m -Xmn80m";
    Run small = KnownApplication.logged(flags, folder);
    Run large = KnownApplication.logged("-XX:+UseSerialGC -Xms2g -Xmx2g -Xmn1g", folder);
    assertThat(error(Simulator.fit(large, "", List.of(small)), flags, small))
        .isLessThan(error(Simulator.fit(large, ""), flags, small) / 2);
  }

  private static double error(Answer<Model> model, String flags, Run real) {
    Figures predicted =
        model.value().orElseThrow().predict(flags, 1).value().orElseThrow().figures();
    return Samples.apart((double) predicted.totalNanos(), (double) Figures.of(real).totalNanos());
  }
}
