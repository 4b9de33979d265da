package gclab.simulator;

import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.PERMANENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.event.Cause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.internal.Units;
import gclab.simulator.base.ModelNote;
import gclab.simulator.internal.Playback;
import gclab.simulator.internal.Setup;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Retention;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A made-up month with daily waves, one burst of traffic and one peak of live data. */
class LongLogTest {
  private static final int STEPS = 30_000;
  private static final int BURST = 11_000;
  private static final int PEAK = 23_000;
  private static final String SERIAL = "-XX:+UseSerialGC -Xms1g -Xmx1g -Xmn120m";
  private static final String G1 = "-XX:+UseG1GC -Xms1g -Xmx1g -Xmn120m";
  private static final Workload MONTH = month(List.of());
  private static final Run LOG = KnownApplication.run(MONTH, SERIAL);
  private static final Model MODEL = Simulator.fit(LOG, "").value().orElseThrow();

  private static Workload month(List<Trigger> triggers) {
    var random = new Random(1);
    var steps = new ArrayList<LoadProfile.Step>();
    var births = new double[CLASSES][STEPS];
    var liveMb = new double[STEPS];
    Arrays.fill(births[BRIEF], 0.05);
    Arrays.fill(births[LONG], 0.002);
    Arrays.fill(births[PERMANENT], 0, 3, 0.2);
    for (int i = 0; i < STEPS; i++) {
      double ms = 4000 * (1.5 + Math.sin(i / 160.0)) * (0.8 + 0.4 * random.nextDouble());
      steps.add(new LoadProfile.Step(100, 0, 0, Math.abs(i - BURST) < 70 ? 40 : ms));
      liveMb[i] = Math.min(64, 21 * (i + 1)) + Math.max(0, 500 - Math.abs(i - PEAK) * 2.5);
      births[PERMANENT][i] += i > PEAK - 200 && i <= PEAK ? 0.025 : 0;
    }
    Workload brief = KnownApplication.workload();
    var all = new ArrayList<>(triggers);
    all.add(new Trigger(PEAK, Cause.of("Heap Dump Initiated GC"), jvm -> true));
    all.sort((a, b) -> Double.compare(a.at(), b.at()));
    return new Workload(
        brief.application(),
        new LoadProfile(steps, all, true, 0, List.of()),
        new Retention(births, liveMb, new double[STEPS]),
        brief.residuals());
  }

  private static void assertAlike(Figures predicted, Figures real) {
    assertThat(predicted.pauseCount()).isCloseTo(real.pauseCount(), withinPercentage(5));
    assertThat(predicted.totalNanos()).isCloseTo(real.totalNanos(), withinPercentage(10));
    assertThat(predicted.p95Nanos()).isCloseTo(real.p95Nanos(), withinPercentage(15));
    assertThat(Math.abs(predicted.collections().full() - real.collections().full()))
        .isLessThanOrEqualTo(Math.max(1, real.collections().full() / 5));
    assertThat(1 - predicted.throughput().orElseThrow())
        .isCloseTo(1 - real.throughput().orElseThrow(), withinPercentage(10));
  }

  @Test
  void aSampleReplaysTheWholeLogWithItsRareFullCollections() {
    assertThat(Figures.of(LOG).collections().full()).isBetween(4, 12);
    assertThat(MODEL.fit().assumed()).anyMatch(remark -> remark.kind() == ModelNote.Kind.SAMPLED);
    assertThat(MODEL.fit().whole().worst().error()).isLessThan(1);
    assertAlike(MODEL.fit().replay().figures(), Figures.of(LOG));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xms2g -Xmx2g", "-Xmn300m", "-XX:+UseG1GC -Xmn120m"})
  void aSampleAnswersAsTheWholeLogDoes(String flags) {
    Model whole = Simulator.fit(LOG, "", false).value().orElseThrow();
    assertAlike(
        MODEL.predict(flags, 1).value().orElseThrow().figures(),
        whole.predict(flags, 1).value().orElseThrow().figures());
  }

  @Test
  void theLargestLiveSetIsKept() {
    assertThat(MODEL.predict("-Xms512m -Xmx512m", 1).value().orElseThrow().figures().outOfMemory())
        .isTrue();
    assertThat(MODEL.predict("-Xms800m -Xmx800m", 1).value().orElseThrow().figures().outOfMemory())
        .isFalse();
  }

  @Test
  void thePeakLoadIsKept() {
    String flags = "jdk=17 -XX:+UseZGC -Xms700m -Xmx700m";
    Run calm =
        LOG.within(
            new Span(LOG.pauses().get(100).startNanos(), LOG.pauses().get(2000).startNanos()));
    assertThat(stalls(Simulator.fit(calm, "").value().orElseThrow(), flags)).isZero();
    assertThat(stalls(MODEL.shortened(600), flags)).isPositive();
  }

  private static int stalls(Model model, String flags) {
    return model
        .estimate(Setup.pasted(Model.Base.LOGGED_FLAGS, flags, 1, model.settings().jdk()))
        .value()
        .orElseThrow()
        .concurrent()
        .stalls();
  }

  @Test
  void oneLongPauseCountsOnce() {
    Run stalled =
        Recordings.edited(
            LOG,
            (pause, draft) -> {
              if (pause.equals(LOG.pauses().get(5000))) {
                draft.durationNanos(Units.SECOND);
              }
            });
    Run replay = Simulator.fit(stalled, "").value().orElseThrow().fit().replay().run();
    assertThat(replay.pauses().stream().filter(pause -> pause.kind() == PauseKind.YOUNG))
        .filteredOn(pause -> pause.durationNanos() > Units.SECOND / 2)
        .hasSize(1);
    assertThat(replay.pauses().size()).isCloseTo(LOG.pauses().size(), withinPercentage(2));
  }

  @Test
  void aChartHasPartOfThePausesOverTheWholeTime() {
    Run log =
        KnownApplication.run(
            MONTH, "-XX:+UseSerialGC -Xms700m -Xmx700m -Xmn40m -XX:MaxTenuringThreshold=0");
    Playback playback = Simulator.fit(log, "").value().orElseThrow().fit().replay().playback();
    Run drawn = playback.drawn().get();
    assertThat(playback.isDrawnInPart()).isTrue();
    assertThat(drawn.pauses().size()).isLessThan(log.pauses().size() / 2);
    assertThat(drawn.timeline().observedNanos())
        .isCloseTo(log.timeline().observedNanos(), withinPercentage(5));
  }

  @Test
  void hourlyRequestsRecurAsOftenAsLogged() {
    Cause explicit = Cause.of("System.gc()");
    Run log =
        KnownApplication.run(
            month(
                IntStream.range(1, 50)
                    .mapToObj(hour -> new Trigger(600 * hour, explicit, jvm -> true))
                    .toList()),
            G1);
    Model model = Simulator.fit(log, "").value().orElseThrow();
    assertAlike(model.fit().replay().figures(), Figures.of(log));
    assertThat(
            model
                .predict("-XX:+DisableExplicitGC", 1)
                .value()
                .orElseThrow()
                .figures()
                .collections()
                .full())
        .isEqualTo(1);
  }

  @Test
  void requestedCollectionsDoNotLimitHeadroom() {
    Cause explicit = Cause.of("System.gc()");
    List<Trigger> timer =
        IntStream.range(1, 600).mapToObj(i -> new Trigger(50 * i, explicit, jvm -> true)).toList();
    Run log = KnownApplication.run(month(timer), G1);
    Answer<Model> model = Simulator.fit(log, "");
    WhatIf whatIf = WhatIf.of(log, model, List.of("-Xms8g -Xmx8g"), 1);
    Scenario roomy = whatIf.withHeadroom(model, Optional.empty()).scenarios().get(0);
    Headroom headroom = roomy.headroom().orElseThrow().value().orElseThrow();
    assertThat(headroom.load()).as(headroom.limit().name()).isGreaterThan(1);
  }

  @Test
  void aLogWithoutAClockIsSampledToo() {
    var untimed = new Run(LOG.jvm(), Timeline.NO_CLOCK, LOG.pauses(), LOG.cycles());
    Figures replay = Simulator.fit(untimed, "").value().orElseThrow().fit().replay().figures();
    assertThat(replay.pauseCount()).isCloseTo(LOG.pauses().size(), withinPercentage(5));
    assertThat(replay.totalNanos()).isCloseTo(Figures.of(LOG).totalNanos(), withinPercentage(10));
  }
}
