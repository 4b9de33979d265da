package gclab.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.simulator.workload.ReplaySchedule.Leg;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ReplayScheduleTest {
  private static final int STEPS = 80;

  /** Low numbers are far more common than high ones, and the odd ones do not count. */
  private static ReplaySchedule of(List<Integer> draws) {
    return new ReplaySchedule(
        draws.stream()
            .map(
                draw ->
                    new Leg(
                        10 * Integer.numberOfLeadingZeros(draw << 24 | 1 << 24), 0, 1 - draw % 2))
            .map(leg -> new Leg(leg.from(), leg.from() + 10, leg.times()))
            .toList());
  }

  @Property(seed = "1", tries = 200)
  void thinningKeepsWhatEachStepCountsFor(
      @ForAll @Size(min = 1, max = 3000) List<@IntRange(max = 255) Integer> draws,
      @ForAll @IntRange(min = 10, max = 5000) int steps) {
    ReplaySchedule whole = of(draws);
    ReplaySchedule thinned = whole.thinned(steps);
    assertThat(thinned.timesByStep(STEPS)).isEqualTo(whole.timesByStep(STEPS));
    assertThat(10 * thinned.legs().size()).isLessThanOrEqualTo(2 * steps + 2 * STEPS);
  }

  @Property(seed = "1", tries = 200)
  void anExcerptHasTheHardestStep(
      @ForAll @Size(min = 1, max = 3000) List<@IntRange(max = 255) Integer> draws) {
    ReplaySchedule whole = of(draws);
    int hardest = whole.legs().get(0).from() + 3;
    List<Leg> excerpt = whole.excerpt(60, hardest).legs();
    assertThat(excerpt).anyMatch(leg -> leg.holds(hardest)).hasSizeLessThanOrEqualTo(6);
  }
}
