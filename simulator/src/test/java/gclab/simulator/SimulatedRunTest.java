package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SimulatedRunTest {
  @Provide
  Arbitrary<String> recordings() {
    return Arbitraries.of(
        "first/cache/17-g1",
        "first/export/17-g1",
        "first/export/8-cms",
        "first/leak/17-parallel",
        "first/search/17-serial");
  }

  @Provide
  Arbitrary<String> scenarios() {
    Arbitrary<String> jvms =
        Arbitraries.of(
            "jdk=8 -XX:+UseSerialGC",
            "jdk=17 -XX:+UseSerialGC",
            "jdk=25 -XX:+UseSerialGC",
            "jdk=8 -XX:+UseParallelGC",
            "jdk=21 -XX:+UseParallelGC",
            "jdk=8 -XX:+UseConcMarkSweepGC",
            "jdk=11 -XX:+UseConcMarkSweepGC -XX:+CMSScavengeBeforeRemark",
            "jdk=8 -XX:+UseG1GC",
            "jdk=17 -XX:+UseG1GC",
            "jdk=25 -XX:+UseG1GC");
    Arbitrary<String> tuning =
        Arbitraries.of(
            "",
            "-Xmn8m",
            "-XX:NewRatio=1",
            "-XX:SurvivorRatio=1",
            "-XX:MaxTenuringThreshold=0",
            "-XX:MaxGCPauseMillis=3",
            "-XX:G1HeapRegionSize=16m",
            "-XX:InitiatingHeapOccupancyPercent=0",
            "-XX:MinHeapFreeRatio=0 -XX:MaxHeapFreeRatio=10",
            "cpus=32");
    return Combinators.combine(
            jvms,
            Arbitraries.integers().between(4, 12),
            Arbitraries.integers().between(0, 3),
            tuning)
        .as(
            (jvm, size, smaller, more) ->
                jvm + " -Xmx" + (1 << size) + "m -Xms" + (1 << (size - smaller)) + "m " + more)
        // G1 does not start with a single region.
        .filter(flags -> !(flags.contains("-Xmx16m") && flags.contains("RegionSize")));
  }

  @Property(tries = 150, seed = "5")
  void everySimulatedRunIsOneThatAJvmCouldLog(
      @ForAll("recordings") String recording, @ForAll("scenarios") String flags) {
    Prediction prediction = Recordings.predict(recording, flags);
    Run run = prediction.run();

    long previousEndNanos = 0;
    for (Pause pause : run.pauses()) {
      assertThat(pause.startNanos()).isGreaterThanOrEqualTo(previousEndNanos);
      assertThat(pause.durationNanos()).isPositive();
      previousEndNanos = pause.endNanos();
      long capacityBytes = pause.heap().orElseThrow().capacityBytes().orElseThrow();
      assertThat(capacityBytes).isLessThanOrEqualTo(prediction.settings().maxHeapBytes());
      assertThat(pause.heap().orElseThrow().afterBytes()).isLessThanOrEqualTo(capacityBytes);
      for (Space space : Space.values()) {
        pause
            .space(space)
            .ifPresent(
                change ->
                    assertThat(Math.min(change.beforeBytes(), change.afterBytes()))
                        .isNotNegative());
      }
    }
    assertThat(run.timeline().observedNanos()).isGreaterThanOrEqualTo(previousEndNanos);
    assertThat(prediction.range().totalNanos().contains((double) prediction.figures().totalNanos()))
        .isTrue();
  }

  @Property(tries = 10, seed = "5")
  void theSameQuestionGetsTheSameAnswer(
      @ForAll("recordings") String recording, @ForAll("scenarios") String flags) {
    Model again = Simulator.fit(Recordings.run(recording), "").value().orElseThrow();

    assertThat(again.predict(flags, 1).value().orElseThrow().run().pauses())
        .isEqualTo(Recordings.predict(recording, flags).run().pauses());
  }
}
