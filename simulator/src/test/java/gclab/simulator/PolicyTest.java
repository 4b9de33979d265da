package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Habits of HotSpot's collectors that a simulated run has to share. */
class PolicyTest {
  private static final long TICK_NANOS = 100_000_000;

  /** Its director looks at the heap ten times a second. */
  @Test
  void singleGenerationZgcStartsCyclesOnItsDirectorsTicks() {
    Run run = KnownApplication.run(KnownApplication.workload(), "-XX:+UseZGC -Xmx2g cpus=8");

    assertThat(run.cycles())
        .filteredOn(cycle -> cycle.cause().type() != Cause.Type.ALLOCATION_STALL)
        .hasSizeGreaterThan(10)
        .allMatch(
            cycle -> Math.abs(Math.IEEEremainder((double) cycle.startNanos(), TICK_NANOS)) < 5e6);
  }

  /** Each step of growth is a young and a full collection, which share one eden. */
  @ParameterizedTest
  @ValueSource(strings = {"batches", "broker", "cache", "sessions"})
  void aGrowingSerialHeapIsReplayedWithItsLoggedPausesAndSize(String program) {
    String recording = "second/" + program + "/17-serial-growing";
    Run logged = Recordings.run(recording);
    Run replayed = Recordings.model(recording).fit().replay().run();

    assertThat(replayed.pauses().size()).isCloseTo(logged.pauses().size(), withinPercentage(15));
    assertThat(lastCapacityBytes(replayed))
        .isCloseTo(lastCapacityBytes(logged), withinPercentage(15));
  }

  private static long lastCapacityBytes(Run run) {
    Pause last = run.pauses().get(run.pauses().size() - 1);
    return last.heap().orElseThrow().capacityBytes().orElseThrow();
  }
}
