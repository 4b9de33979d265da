package gclab.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.simulator.KnownApplication;
import gclab.simulator.base.Constants;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostLevelsTest {
  private static final CostLevels.Task G1 = young("-XX:+UseG1GC");
  private static final CostLevels.Task PARALLEL = young("-XX:+UseParallelGC");

  @Test
  void whatALogMeasuredHoldsForItsCollectorAndInPartForAnother() {
    CostLevels levels = measured(1000);
    assertThat(levels.of(G1)).isBetween(0.99, 1.0);
    assertThat(levels.of(PARALLEL)).isStrictlyBetween(0.0, levels.of(G1));
  }

  @Test
  void littleEvidenceCountsForLess() {
    assertThat(measured(0.1).of(G1)).isStrictlyBetween(0.0, measured(10).of(G1));
  }

  private static CostLevels measured(double evidence) {
    return new CostLevels(
        Constants.SHIPPED, List.of(List.of(new CostLevels.Measured(G1, 1, evidence))));
  }

  private static CostLevels.Task young(String flags) {
    return CostLevels.Task.of(Work.YOUNG, KnownApplication.jvm(flags));
  }
}
