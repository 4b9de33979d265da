package gclab.analysis.findings;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.HOUR;
import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.parser.InputSummary;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.PauseDraft;
import gclab.parser.event.internal.PauseList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;

/** Weeks of a service with a known live set, seen through noisy full collections. */
@PropertyDefaults(tries = 30)
class LeakTrendTest {
  private static final int HOURS = 14 * 24;

  @Property(seed = "1")
  void steadyLeakGetsItsRateAndItsEnd(
      @ForAll long seed,
      @ForAll @IntRange(min = 3, max = 10) int mbPerHour,
      @ForAll @IntRange(min = 30, max = 2000) int collections) {
    Diagnosis diagnosis = diagnose(seed, collections, hour -> 800 + mbPerHour * hour);
    LeakTrend trend = diagnosis.leakTrend().orElseThrow();
    assertThat(diagnosis.find(FindingId.MEMORY_LEAK).orElseThrow().severity().isAlarm()).isTrue();
    assertThat(trend.bytesPerSecond() * 3600 / MB).isCloseTo(mbPerHour, withinPercentage(15));
    assertThat(trend.bytesPerSecond())
        .isBetween(trend.lowBytesPerSecond(), trend.highBytesPerSecond());
    double hoursLeft = (8192.0 - 800) / mbPerHour - HOURS;
    assertThat((double) trend.untilFull().orElseThrow().nanos() / HOUR)
        .isCloseTo(hoursLeft, withinPercentage(20));
  }

  @Property(seed = "5")
  void growthRateAndTimeLeftAgree(
      @ForAll long seed, @ForAll @IntRange(min = 30, max = 2000) int collections) {
    // This leak speeds up, so no one line fits it.
    Diagnosis diagnosis = diagnose(seed, collections, hour -> 800 + 5 * hour + hour * hour / 100);
    LeakTrend trend = diagnosis.leakTrend().orElseThrow();
    List<Figure> figures = diagnosis.find(FindingId.MEMORY_LEAK).orElseThrow().evidence().figures();
    double first = figures.get(0).value();
    double last = figures.get(1).value();
    assertThat(trend.bytesPerSecond() * trend.span().durationNanos() / 1e9)
        .isCloseTo(last - first, withinPercentage(0.1));
    assertThat(trend.bytesPerSecond() * trend.untilFull().orElseThrow().nanos() / 1e9)
        .isCloseTo(8.0 * GB - last, withinPercentage(0.1));
  }

  @Property(seed = "7")
  void aLeakThatSetsInLateIsDatedFromThen(@ForAll long seed) {
    int onset = HOURS - 30;
    Diagnosis diagnosis = diagnose(seed, 2000, hour -> 800 + 150 * Math.max(0, hour - onset));

    assertThat((double) diagnosis.leakTrend().orElseThrow().span().startNanos() / HOUR)
        .isBetween(onset - 15.0, onset + 10.0);
    assertThat(diagnosis.find(FindingId.MEMORY_LEAK).orElseThrow().remedy().text())
        .contains("The growth set in at");
  }

  @Property(seed = "6")
  void aFloorThatFallsAgainIsNoLeak(
      @ForAll long seed, @ForAll @IntRange(min = 100, max = 2000) int collections) {
    assertThat(
            diagnose(seed, collections, hour -> hour > HOURS - 8 ? 1400 : 800 + 10 * hour)
                .check(FindingId.MEMORY_LEAK))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  @Property(seed = "2")
  void leakThatBeginsLateIsFound(
      @ForAll long seed, @ForAll @IntRange(min = 200, max = 300) int fromHour) {
    assertThat(
            diagnose(seed, 1000, hour -> 800 + 30 * Math.max(0, hour - fromHour))
                .check(FindingId.MEMORY_LEAK))
        .isEqualTo(Diagnosis.Check.FOUND);
  }

  @Property(seed = "3")
  void cacheThatLevelsOffIsNoLeak(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 220) int fullAtHour,
      @ForAll @IntRange(min = 30, max = 2000) int collections) {
    assertThat(
            diagnose(seed, collections, hour -> 800 + 3000 * Math.min(1, hour / fullAtHour))
                .check(FindingId.MEMORY_LEAK))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  @Property(seed = "4")
  void dailyLoadIsNoLeak(
      @ForAll long seed,
      @ForAll @IntRange(max = 23) int startHour,
      @ForAll @IntRange(min = 30, max = 2000) int collections) {
    assertThat(
            diagnose(
                    seed,
                    collections,
                    hour -> 2000 + 1200 * Math.sin((hour + startHour) * Math.PI / 12))
                .check(FindingId.MEMORY_LEAK))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  /**
   * Each floor has up to 100 MB of passing data on top, and one in twenty a spike of a gigabyte.
   */
  private static Diagnosis diagnose(long seed, int collections, DoubleUnaryOperator liveMbAtHour) {
    var random = new Random(seed);
    var pauses = PauseList.builder();
    for (int i = 1; i <= collections; i++) {
      double hour = (double) HOURS * i / collections;
      long after =
          (long)
              ((liveMbAtHour.applyAsDouble(hour)
                      + random.nextInt(100)
                      + (random.nextInt(20) == 0 ? 1024 : 0))
                  * MB);
      pauses.add(
          new PauseDraft()
              .kind(PauseKind.FULL)
              .cause(Cause.of("System.gc()"))
              .startNanos((long) (hour * HOUR))
              .durationNanos(100 * MILLISECOND)
              .space(Space.HEAP, after + 2 * GB, after, 8 * GB));
    }
    Jvm jvm =
        Jvm.builder(Jvm.Format.UNIFIED, 17).collector(Collector.G1).maxHeapBytes(8 * GB).build();
    var run = new Run(jvm, Timeline.uptime((HOURS + 1) * HOUR), pauses.build(), List.of());
    return Analyzer.analyze(run, InputSummary.NONE, AnalysisOptions.DEFAULT).diagnosis();
  }
}
