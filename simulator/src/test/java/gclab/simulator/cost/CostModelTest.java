package gclab.simulator.cost;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.KnownApplication;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.all.CollectorKinds;
import gclab.simulator.workload.Work;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostModelTest {
  /** Real logs unload classes in about the same time on one worker and on three. */
  @ParameterizedTest
  @CsvSource({
    "-XX:+UseZGC, UNLOADING, 0.8, 1.5",
    "-XX:+UseShenandoahGC, UNLOADING, 0.8, 1.5",
    "-XX:+UseZGC, MARKING, 2.3, 4",
    "-XX:+UseShenandoahGC, MARKING, 2.3, 4"
  })
  void fourWorkersShareTheMarkingButHardlyTheFixedWork(
      String collector, Work work, double leastSpeedUp, double mostSpeedUp) {
    ResolvedJvm jvm = KnownApplication.jvm(collector + " -Xmx4g cpus=16");
    CostModel costs = CollectorKinds.of(jvm).orElseThrow().costModel(Constants.SHIPPED, jvm);
    double aloneMs = costs.oldMs(work, new CostModel.Job(1000, 0, 0, 4096, 100, 1));
    double gangMs = costs.oldMs(work, new CostModel.Job(1000, 0, 0, 4096, 100, 4));

    assertThat(aloneMs / (gangMs / Workers.speed(4, 0, jvm))).isBetween(leastSpeedUp, mostSpeedUp);
  }
}
