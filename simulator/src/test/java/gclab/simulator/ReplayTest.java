package gclab.simulator;

import static gclab.simulator.Recordings.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.GcLogReader;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a replay of the logged flags keeps of its log. */
class ReplayTest {
  @ParameterizedTest
  @ValueSource(strings = {"first/orders/17-g1", "first/orders/17-parallel", "first/orders/8-cms"})
  void keepsAnIdleEnd(String recording) {
    Run run = Recordings.run(recording);
    long endNanos = 3 * run.timeline().observedNanos();

    assertThat(
            replayed(new Run(run.jvm(), Timeline.uptime(endNanos), run.pauses(), run.cycles()))
                .timeline()
                .observedNanos())
        .isCloseTo(endNanos, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "first/export/17-parallel",
        "first/leak/17-serial-tight",
        "first/cache/17-serial-tight"
      })
  void keepsTheClockOfALogThatEndsInAFullCollection(String recording) {
    Run whole = Recordings.run(recording);
    Pause full =
        whole.pauses().stream()
            .filter(pause -> pause.kind() == PauseKind.FULL)
            .reduce((first, later) -> later)
            .orElseThrow();
    Run run = whole.within(new Span(0, full.endNanos()));

    assertThat(replayed(run).timeline().observedNanos())
        .isCloseTo(run.timeline().observedNanos(), withinPercentage(10));
  }

  @Test
  void usesTheThreadsThatTheJvmTook(@TempDir Path folder) throws IOException {
    String log;
    try (var in =
        new GZIPInputStream(Files.newInputStream(Recordings.path("first/orders/17-g1")))) {
      log =
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .replace("2 total, 2 available", "64 total, 64 available")
              .replace("Parallel Workers: 2", "Parallel Workers: 43")
              .replace("Using 2 workers of 2", "Using 9 workers of 43");
    }
    Run run = GcLogReader.read(Files.writeString(folder.resolve("gc.log"), log)).runs().get(0);

    assertThat(replayed(run).pauses())
        .filteredOn(pause -> pause.kind() == PauseKind.YOUNG)
        .isNotEmpty()
        .allMatch(pause -> pause.workers().orElseThrow() == 9);
  }

  /** Each pause is explained once it is seen, but none follows from the ones around it. */
  @Test
  void aLogThatNoFitCouldForeseeIsNotCalledGood() {
    Run real = Recordings.run("first/sessions/17-serial-young32");
    int stretch = real.pauses().size() / 24;
    Run run =
        edited(
            real,
            (pause, draft) ->
                draft.durationNanos(
                    pause.durationNanos() * (pause.gcId().orElse(0) / stretch % 2 == 0 ? 1 : 4)));
    Fit fit = Simulator.fit(run, "").value().orElseThrow().fit();

    assertThat(fit.whole().worst().error()).isLessThan(1);
    assertThat(fit.quality()).isNotEqualTo(Fit.Quality.GOOD);
    assertThat(fit.expectedError())
        .isGreaterThan(Simulator.fit(real, "").value().orElseThrow().fit().expectedError());
  }

  @Test
  void stopsWhenItsThreadIsInterrupted() {
    Run run = Recordings.run("first/orders/17-g1");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Simulator.fit(run, "")).isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
  }

  private static Run replayed(Run run) {
    return Simulator.fit(run, "").value().orElseThrow().fit().replay().run();
  }
}
