package gclab.analysis.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gclab.analysis.Analyzer;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.Machine;
import gclab.parser.GcLogReader;
import gclab.parser.internal.Units;
import gclab.testing.RealJdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerLimitTest {
  private static final int HEAP_MB = Integer.getInteger("gclab.residentHeapMb", 128);

  @TempDir static Path folder;

  @BeforeAll
  static void compile() {
    String source =
        System.getProperty("gclab.root")
            + "/analysis/src/test/resources/gclab/analysis/plan/Resident.java";
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "--release",
                    "8",
                    "-Xlint:-options",
                    "-d",
                    folder.toString(),
                    source))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "8, Parallel",
    "8, ConcMarkSweep",
    "8, G1",
    "11, G1",
    "17, Serial",
    "17, Parallel",
    "17, G1",
    "17, Z",
    "17, Shenandoah",
    "21, G1",
    "25, Serial",
    "25, Parallel",
    "25, G1",
    "25, Z",
    "25, Shenandoah"
  })
  void aRealJvmStaysWithinIt(int release, String collector) throws Exception {
    assumeTrue(
        Files.exists(Path.of("/proc/self/status")), "Resident memory is read from Linux's /proc.");
    RealJdk jdk = RealJdk.orSkip(release);
    List<String> flags =
        List.of(
            "-XX:+Use" + collector + "GC",
            "-Xms" + HEAP_MB + "m",
            "-Xmx" + HEAP_MB + "m",
            "-XX:+AlwaysPreTouch");
    assumeTrue(
        jdk.start(folder, flags.subList(0, 1)).started(), "This build has no " + collector + ".");
    Path log = folder.resolve(release + collector + ".log");
    List<String> command = new ArrayList<>(List.of(jdk.home().resolve("bin/java").toString()));
    command.addAll(flags);
    command.addAll(
        release == 8
            ? List.of("-Xloggc:" + log, "-XX:+PrintGCDetails")
            : List.of("-Xlog:gc*:file=" + log));
    command.addAll(
        List.of(
            "-cp",
            folder.toString(),
            "Resident",
            "" + HEAP_MB * Units.MB,
            "" + (collector.equals("Z") && release < 23)));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    long resident = Units.KB * Long.parseLong(output.replaceAll("(?s).*resident (\\d+).*", "$1"));

    var machine = new Machine(release, Runtime.getRuntime().availableProcessors(), 1 << 16);
    long limit =
        ContainerLimit.of(
                Ergonomics.apply(FlagLine.of(flags), machine),
                ContainerLimit.Seen.mostOf(
                    Analyzer.analyze(GcLogReader.read(log)).runs().stream()
                        .map(run -> ContainerLimit.Seen.in(run.run(), run.statistics(), release))
                        .toList()))
            .bytes();
    System.out.printf(
        "JDK %d, %s: %d MB resident, limit %d MB%n",
        release, collector, resident / Units.MB, limit / Units.MB);
    assertThat(limit).isBetween(resident, resident + resident / 4 + 320 * Units.MB);
  }

  @Test
  void whatFlagsOrARecordingShowOfNativeMemoryIsAdded() {
    var nothing = new ContainerLimit.Seen(OptionalLong.of(20 * Units.MB), OptionalLong.empty(), 0);
    var recorded =
        new ContainerLimit.Seen(nothing.metaspaceBytes(), OptionalLong.of(2 * Units.GB), 0);
    assertThat(limit("-Xmx1g", nothing)).isLessThan(3 * Units.GB / 2);
    assertThat(limit("-Xmx1g -XX:MaxDirectMemorySize=2g", nothing)).isGreaterThan(3 * Units.GB);
    assertThat(limit("-Xmx1g", recorded)).isGreaterThan(3 * Units.GB);
    assertThat(limit("-Xmx1g -Xss8m", nothing))
        .isBetween(limit("-Xmx1g", nothing) + 200 * Units.MB, 2 * Units.GB);
  }

  @Test
  void aSmallContainerLeavesMostOfItselfToTheHeapWhereNoLogShowsMetaspace() {
    var nothing = new ContainerLimit.Seen(OptionalLong.empty(), OptionalLong.empty(), 0);
    var logged = new ContainerLimit.Seen(OptionalLong.of(96 * Units.MB), OptionalLong.empty(), 0);
    String flags = "-XX:+UseG1GC -Xmx288m";

    assertThat(limit(flags, nothing.inContainerOf(512 * Units.MB)))
        .isLessThanOrEqualTo(512 * Units.MB);
    assertThat(limit(flags, nothing.inContainerOf(2 * Units.GB))).isEqualTo(limit(flags, logged));
    assertThat(limit(flags, logged.inContainerOf(512 * Units.MB))).isGreaterThan(512 * Units.MB);
  }

  private static long limit(String flags, ContainerLimit.Seen seen) {
    return ContainerLimit.of(
            Ergonomics.apply(FlagLine.parse(flags), new Machine(21, 4, 16_384)), seen)
        .bytes();
  }

  /** Native Memory Tracking shows the reservation, though the heap is never touched. */
  @ParameterizedTest
  @CsvSource({
    "8, -XX:+UseParallelGC", "8, -XX:+UseG1GC", "11, -XX:+UseConcMarkSweepGC",
        "17, -XX:+UseSerialGC",
    "17, -XX:+UseG1GC", "21, -XX:+UseG1GC", "21, -XX:+UseParallelGC", "23, -XX:+UseParallelGC",
    "25, -XX:+UseG1GC", "25, -XX:+UseShenandoahGC",
        "25, -XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational"
  })
  void theCollectorsShareIsWhatARealJvmReserves(int release, String collector) {
    FlagLine line = FlagLine.parse(collector + " -Xms64m -Xmx256g");
    List<String> flags = new ArrayList<>(line.words());
    flags.addAll(
        List.of(
            "-XX:NativeMemoryTracking=summary",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+PrintNMTStatistics"));
    RealJdk.Start start = RealJdk.orSkip(release).start(folder, flags);
    assumeTrue(start.started(), start.output());
    Matcher gc = Pattern.compile("- +GC \\(reserved=(\\d+)(KB)?").matcher(start.output());
    assertThat(gc.find()).as(start.output()).isTrue();
    double reserved = Double.parseDouble(gc.group(1)) * (gc.group(2) == null ? 1 : Units.KB);

    assertThat(
            ContainerLimit.reservedPerHeap(
                Ergonomics.apply(line, new Machine(release, 2, 1 << 20))))
        .isCloseTo(reserved / (256 * Units.GB), within(0.002));
  }

  /** The peaks of {@code Resident}, which take minutes to measure in such heaps. */
  @ParameterizedTest
  @CsvSource({
    "17, -XX:+UseSerialGC, 1098, 4180",
    "17, -XX:+UseParallelGC, 1116, 4236",
    "8, -XX:+UseConcMarkSweepGC, 1249, 4409",
    "8, -XX:+UseG1GC, 1304, 4565",
    "11, -XX:+UseG1GC, 1381, 4577",
    "17, -XX:+UseG1GC, 1142, 4335",
    "25, -XX:+UseG1GC, 1122, 4256",
    "25, -XX:+UseZGC, 1292, 4547",
    "25, -XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational, 1210, 4576"
  })
  void itCoversMeasuredPeaksAndTheirGrowthWithTheHeap(
      int release, String collector, long in1gMb, long in4gMb) {
    var seen = new ContainerLimit.Seen(OptionalLong.of(Units.MB), OptionalLong.empty(), 0);
    for (int gb : new int[] {1, 4, 256}) {
      var jvm =
          Ergonomics.apply(
              FlagLine.parse(collector + " -Xmx" + gb + "g"), new Machine(release, 2, 1 << 20));
      long peakMb = in1gMb + (gb - 1) * (in4gMb - in1gMb) / 3;
      assertThat(ContainerLimit.of(jvm, seen).sumBytes() / Units.MB)
          .as("%d GB", gb)
          .isBetween(peakMb, peakMb + peakMb / 12 + 160);
    }
  }

  @Test
  void aMeasurementReplacesTheAllowancesUnlessNoJvmIsThatSmall() {
    String flags = "-XX:+UseG1GC -Xmx352m";
    OptionalLong classes = OptionalLong.of(60 * Units.MB);

    assertThat(limit(flags, new ContainerLimit.Seen(classes, OptionalLong.empty(), 0)))
        .isGreaterThan(640 * Units.MB);
    assertThat(limit(flags, new ContainerLimit.Seen(classes, OptionalLong.of(150 * Units.MB), 0)))
        .isBetween(502 * Units.MB, 600 * Units.MB);
    assertThat(limit(flags, new ContainerLimit.Seen(classes, OptionalLong.of(Units.MB), 0)))
        .isGreaterThan(476 * Units.MB);
  }
}
