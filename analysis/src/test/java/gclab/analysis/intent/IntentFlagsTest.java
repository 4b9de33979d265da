package gclab.analysis.intent;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.analysis.flags.internal.FlagCheck;
import gclab.analysis.intent.Intent.Setting;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class IntentFlagsTest {
  private static final Intent CMS_THRESHOLD = new Intent.MarkingThreshold(Collector.CMS, 60, true);
  private static final Intent SHARE_REFERENCES = Setting.PARALLEL_REFERENCE_PROCESSING;

  static Stream<Arguments> cases() {
    return Stream.of(
        arguments(
            8,
            Collector.G1,
            List.of(Setting.LOG_SAFEPOINT_OPERATIONS),
            "-XX:+PrintSafepointStatistics -XX:PrintSafepointStatisticsCount=1"),
        arguments(
            25,
            Collector.G1,
            List.of(Setting.LOG_SAFEPOINT_OPERATIONS),
            "-Xlog:safepoint:file=safepoints.log"),
        arguments(
            8,
            Collector.CMS,
            List.of(CMS_THRESHOLD),
            "-XX:CMSInitiatingOccupancyFraction=60 -XX:+UseCMSInitiatingOccupancyOnly"),
        arguments(
            8,
            Collector.CMS,
            List.of(
                CMS_THRESHOLD,
                Setting.SCAVENGE_BEFORE_REMARK,
                new Intent.UseCollector(Collector.G1)),
            "-XX:+UseG1GC"),
        arguments(
            17,
            Collector.G1,
            List.of(Setting.NO_PREVENTIVE_GC),
            "-XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC"),
        arguments(
            21, Collector.G1, List.of(Setting.NO_PREVENTIVE_GC, Setting.NO_BIASED_LOCKING), ""),
        arguments(
            7, Collector.CMS, List.of(new Intent.MetadataLimit(256 * MB)), "-XX:MaxPermSize=256m"),
        arguments(
            17,
            Collector.SHENANDOAH,
            List.of(new Intent.ConcurrentThreads(6)),
            "-XX:ConcGCThreads=6 -XX:ParallelGCThreads=8"),
        arguments(
            17,
            Collector.PARALLEL,
            List.of(new Intent.Generations(GB, 2 * GB)),
            "-Xms3g -Xmx3g -Xmn1g"),
        arguments(17, Collector.G1, List.of(new Intent.Generations(GB, 2 * GB)), "-Xms3g -Xmx3g"),
        arguments(
            17,
            Collector.G1,
            List.of(new Intent.HeapAbove(GB), new Intent.HeapAbove(2 * GB)),
            "-Xmx6g"),
        arguments(17, Collector.PARALLEL, List.of(new Intent.HeapAbove(8 * GB)), "-Xmx12g"),
        arguments(7, Collector.PARALLEL, List.of(new Intent.UseCollector(Collector.G1)), ""),
        arguments(8, Collector.G1, List.of(SHARE_REFERENCES), "-XX:+ParallelRefProcEnabled"),
        arguments(17, Collector.G1, List.of(SHARE_REFERENCES), ""),
        arguments(25, Collector.ZGC, List.of(SHARE_REFERENCES), ""),
        arguments(17, Collector.G1, List.of(new Intent.InitialHeap(8 * GB)), "-Xms2g"),
        arguments(17, Collector.G1, List.of(new Intent.HeapAtMost(512 * MB)), "-Xms512m -Xmx512m"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void makesTheTargetsFlags(int jdk, Collector collector, List<Intent> intents, String flags) {
    assertThat(String.join(" ", IntentFlags.of(intents, target(jdk, collector)).added().words()))
        .isEqualTo(flags);
  }

  @ParameterizedTest
  @CsvSource({
    "8, CMS",
    "8, PARALLEL",
    "11, G1",
    "17, SERIAL",
    "17, SHENANDOAH",
    "21, ZGC",
    "25, G1",
    "25, PARALLEL",
    "25, ZGC"
  })
  void noSettingStopsAJvmOrDoesNothingInIt(int jdk, Collector collector) {
    TargetJvm target = target(jdk, collector);
    for (Setting setting : Setting.values()) {
      FlagChange change = IntentFlags.of(List.of(setting), target);
      assertThat(FlagCheck.problems(change.applyTo(target.flags()), jdk))
          .as("%s", setting)
          .noneMatch(
              problem ->
                  problem.severity() != Problem.Severity.INFO
                      && change.added().words().contains(problem.flag()));
    }
  }

  /** A heap of 1 to 2 GB, on 8 CPUs and 16 GB. */
  private static TargetJvm target(int jdk, Collector collector) {
    return new TargetJvm(
        jdk,
        Optional.of(collector),
        FlagLine.parse("-Xms1g -Xmx2g").plus(Flag.selecting(collector)),
        2 * GB,
        OptionalInt.of(8),
        OptionalLong.of(16 * GB),
        new ContainerLimit.Seen(OptionalLong.empty(), OptionalLong.empty(), 0));
  }
}
