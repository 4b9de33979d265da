package gclab.simulator;

import static gclab.simulator.Recordings.edited;
import static gclab.simulator.Recordings.model;
import static gclab.simulator.Recordings.predict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.BadInputException;
import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Span;
import gclab.parser.event.Trait;
import gclab.simulator.internal.Setup;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BehaviourTest {
  private static final String SESSIONS = "first/sessions/17-serial";

  @ParameterizedTest
  @CsvSource({"first/sessions/17-g1-starved, true", "first/sessions/17-serial-tight, false"})
  void aLoggedRunThatDiedIsShownAsSuch(String name, boolean died) {
    assertThat(Figures.ofLogged(Recordings.run(name)).outOfMemory()).isEqualTo(died);
  }

  @Test
  void moreLoadFillsEdenThatMuchMoreOften() {
    int logged = Recordings.run(SESSIONS).pauses().size();

    assertThat(model(SESSIONS).predict("", 1.5).value().orElseThrow().figures().pauseCount())
        .isCloseTo(logged * 3 / 2, withinPercentage(3));
    assertThatThrownBy(() -> WhatIf.of(Recordings.run(SESSIONS), "", List.of(), 0))
        .isInstanceOf(BadInputException.class);
  }

  /**
   * Real runs with a growing heap made five such full collections on JDK 17; JDK 25 lets the old
   * generation grow without.
   */
  @Test
  void serialCollectsWhenItsOldGenerationGrowsUntilThatWasDropped() {
    String growing = " -Xms32m -Xmx448m";

    assertThat(
            predict("second/sessions/17-serial", "jdk=17" + growing).figures().collections().full())
        .isBetween(3, 7);
    assertThat(
            predict("second/sessions/17-serial", "jdk=25" + growing).figures().collections().full())
        .isLessThanOrEqualTo(1);
  }

  @Test
  void cmsThatStartsTooLateLosesTheRace() {
    Prediction late =
        predict(
            "first/export/8-cms",
            "-XX:CMSInitiatingOccupancyFraction=99 -XX:+UseCMSInitiatingOccupancyOnly");

    assertThat(late.run().pauses()).anyMatch(pause -> pause.has(Trait.CONCURRENT_MODE_FAILURE));
  }

  /** The real G1 run of this program had 108 pauses, nearly all of them for humongous arrays. */
  @Test
  void largeArraysInASerialLogBecomeHumongousUnderG1() {
    List<Pause> pauses = predict("first/export/17-serial", "-XX:+UseG1GC").run().pauses();

    assertThat(
            pauses.stream()
                .filter(pause -> pause.cause().type() == Cause.Type.HUMONGOUS_ALLOCATION)
                .count())
        .isGreaterThan(50);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      System.gc()||1|0
      System.gc()|-XX:+DisableExplicitGC|0|0
      System.gc()|-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent|0|1
      Metadata GC Threshold|-XX:+UseParallelGC|1|0
      Metadata GC Threshold|-XX:+UseG1GC|0|1
      Metadata GC Threshold|-XX:MetaspaceSize=128m|0|0
      """)
  void requestsFromOutsideTheHeapFollowTheFlags(String cause, String flags, int full, int cycles) {
    Run real = Recordings.run("first/sessions/17-serial-tight");
    Run requested =
        edited(
            real,
            (pause, draft) ->
                draft.cause(pause.kind() == PauseKind.FULL ? Cause.of(cause) : pause.cause()));

    Figures figures =
        Simulator.fit(requested, "")
            .value()
            .orElseThrow()
            .predict("-Xms1g -Xmx1g " + (flags == null ? "" : flags), 1)
            .value()
            .orElseThrow()
            .figures();

    assertThat(figures.collections().full()).isEqualTo(full);
    assertThat(figures.collections().concurrentCycles()).isEqualTo(cycles);
  }

  @ParameterizedTest
  @CsvSource({
    "first/orders/17-g1",
    "first/leak/17-parallel",
    "first/cache/17-serial-young32",
    "first/sessions/8-cms"
  })
  void aLogThatBeginsInMidLifeStillReplays(String recording) {
    Run whole = Recordings.run(recording);
    Run later =
        whole.within(
            new Span(
                whole.pauses().get(whole.pauses().size() / 2).startNanos(),
                whole.timeline().observedNanos()));

    assertThat(Simulator.fit(later, "").value().orElseThrow().fit().quality())
        .isNotEqualTo(Fit.Quality.POOR);
  }

  @Test
  void heapTotalsAloneGiveWiderRangesAndSayWhatToLog() {
    Run totals =
        edited(
            Recordings.run(SESSIONS),
            (pause, draft) -> {
              SpaceChange heap = pause.heap().orElseThrow();
              draft
                  .clear()
                  .kind(pause.kind())
                  .cause(pause.cause())
                  .startNanos(pause.startNanos())
                  .durationNanos(pause.durationNanos())
                  .space(
                      Space.HEAP,
                      heap.beforeBytes(),
                      heap.afterBytes(),
                      heap.capacityBytes().orElseThrow());
            });
    Model model = Simulator.fit(totals, "").value().orElseThrow();

    assertThat(model.fit().whole().worst().error()).isLessThan(1);
    assertThat(model.fit().wouldNarrow()).anyMatch(advice -> advice.contains("-Xlog:gc*"));
    assertThat(width(model.predict("-Xmn64m", 1).value().orElseThrow()))
        .isGreaterThan(width(predict(SESSIONS, "-Xmn64m")));
  }

  @ParameterizedTest
  @CsvSource({"-Xms16g -Xmx16g -Xmn128m, heap", "-XX:+UseParallelGC cpus=32, threads"})
  void aScenarioBeyondWhatWasCheckedWidensTheRange(String flags, String reason) {
    Prediction far = predict(SESSIONS, flags);

    assertThat(width(far)).isGreaterThan(1.3 * width(predict(SESSIONS, "-XX:+UseParallelGC")));
    assertThat(far.notes()).anyMatch(note -> note.contains("wider") && note.contains(reason));
  }

  @Test
  void aShortenedModelReplaysThatManyCollections() {
    Model shortened = model("first/sessions/17-serial-young32").shortened(100);

    assertThat(shortened.estimate(Setup.AS_LOGGED).value().orElseThrow().pauseCount())
        .isBetween(98, 102);
  }

  @Test
  void aLogThatIsMostlyAStallIsReplayedButNotCalledGood() {
    Run stretched =
        edited(
            Recordings.run(SESSIONS),
            (pause, draft) ->
                draft.durationNanos(
                    pause.durationNanos() * (pause.gcId().orElse(0) == 73 ? 500 : 1)));

    Fit fit = Simulator.fit(stretched, "").value().orElseThrow().fit();

    assertThat(fit.quality()).isEqualTo(Fit.Quality.FAIR);
    assertThat(fit.assumptions()).anyMatch(text -> text.contains("host stalls"));
    assertThat(fit.replay().figures().maxNanos())
        .isCloseTo(Figures.of(stretched).maxNanos(), withinPercentage(10));
  }

  @Test
  void declinesTooFewCollections() {
    Run whole = Recordings.run(SESSIONS);

    assertThat(
            Simulator.fit(whole.within(new Span(0, whole.pauses().get(2).startNanos())), "")
                .declined())
        .hasValueSatisfying(reason -> assertThat(reason).contains("3 usable collections"));
  }

  private static double width(Prediction prediction) {
    return prediction.range().totalNanos().high() / prediction.range().totalNanos().low();
  }
}
