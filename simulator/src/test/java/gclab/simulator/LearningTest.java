package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.Workload;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fits to several logs. */
class LearningTest {
  private static final String ORDERS = "first/orders/17-g1";

  /** The real run with these flags is {@code 17-parallel-big}. */
  @Test
  void otherLogsRemoveOneLogsBiasAndNarrowTheRange() {
    String flags = "jdk=17 -XX:+UseParallelGC -Xms1g -Xmx1g";
    double real = (double) Figures.of(Recordings.run("first/cache/17-parallel-big")).totalNanos();
    Prediction alone = Recordings.predict("first/cache/8-cms", flags);
    Prediction learned =
        learned(
                "first/cache/8-cms",
                "first/cache/17-g1",
                "first/cache/17-parallel",
                "first/cache/17-serial")
            .predict(flags, 1)
            .value()
            .orElseThrow();

    assertThat(Samples.apart((double) learned.figures().totalNanos(), real))
        .isLessThan(Samples.apart((double) alone.figures().totalNanos(), real));
    assertThat(learned.range().totalNanos().contains(real)).isTrue();
    assertThat(learned.range().totalNanos().high() / learned.range().totalNanos().low())
        .isLessThan(alone.range().totalNanos().high() / alone.range().totalNanos().low());
  }

  /**
   * Only CMS collected the old generation of this leak. In 224 MB it really took 29 full
   * collections.
   */
  @Test
  void takesTheLiveSetFromTheLogThatSawIt() {
    Model model = learned("first/leak/17-serial", "first/leak/17-g1", "first/leak/8-cms");
    assertThat(
            model
                .predict("-Xms224m -Xmx224m", 1)
                .value()
                .orElseThrow()
                .figures()
                .collections()
                .full())
        .isGreaterThan(29 / 4);
  }

  @Test
  void quietLogsDoNotOutvoteTheMainLogsTrouble() {
    Workload quiet = KnownApplication.workload();
    int steps = quiet.load().steps().size();
    var births = new double[Cohort.CLASSES][steps];
    for (int k = 0; k < Cohort.CLASSES; k++) {
      for (int step = 0; step < steps; step++) {
        boolean burst = k == Cohort.MEDIUM && step >= 272;
        births[k][step] = burst ? 0.3 : quiet.retention().births(k, step);
      }
    }
    String flags = "-XX:+UseSerialGC -Xms600m -Xmx600m -Xmn200m";
    Run troubled =
        KnownApplication.run(
            new Workload(
                quiet.application(),
                quiet.load(),
                quiet.retention().withBirths(births),
                quiet.residuals()),
            flags);
    Run calm = KnownApplication.run(quiet, flags);
    int fulls = Figures.of(troubled).collections().full();
    Model model = Simulator.fit(troubled, "", List.of(calm, calm, calm)).value().orElseThrow();

    assertThat(Figures.of(calm).collections().full()).isLessThan(fulls / 2);
    assertThat(model.fit().assumptions()).anyMatch(text -> text.contains("3 other logs"));
    assertThat(model.predict("", 1).value().orElseThrow().figures().collections().full())
        .isGreaterThanOrEqualTo(fulls * 3 / 4);
  }

  @ParameterizedTest
  @CsvSource({
    "first/cache/17-parallel",
    "first/export/8-cms",
    "first/search/17-serial",
    "second/ledger/8-cms"
  })
  void leavesOutAnotherApplicationsLog(String other) {
    Model model = learned(ORDERS, other);

    assertThat(model.fit().assumptions())
        .anyMatch(
            text -> text.startsWith("Left out log 1 of") && text.contains("another application"));
    assertThat(model.predict("-Xmx1g", 1).value().orElseThrow().figures())
        .isEqualTo(Recordings.predict(ORDERS, "-Xmx1g").figures());
  }

  @Test
  void saysWhyItCouldNotUseALog() {
    Run whole = Recordings.run("first/orders/17-serial");
    Run tooShort = whole.within(new Span(0, whole.pauses().get(2).startNanos()));

    assertThat(
            Simulator.fit(Recordings.run(ORDERS), "", List.of(whole, tooShort))
                .value()
                .orElseThrow()
                .fit()
                .assumptions())
        .anyMatch(text -> text.contains("learned from 1 other log"))
        .anyMatch(
            text -> text.startsWith("Left out log 2 of") && text.contains("3 usable collections"));
  }

  private static Model learned(String recording, String... others) {
    return Simulator.fit(
            Recordings.run(recording), "", Stream.of(others).map(Recordings::run).toList())
        .value()
        .orElseThrow();
  }
}
