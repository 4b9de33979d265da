package gclab.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.RunAnalysis;
import gclab.analysis.flags.Flag;
import gclab.analysis.plan.FlagPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The remedies of one diagnosis make one plan, and each cause gets its own cure. */
class RemediesAgreeTest {
  @TempDir Path folder;

  static List<String> logs() throws IOException {
    return Logs.names();
  }

  @ParameterizedTest
  @MethodSource("logs")
  void noFlagGetsTwoValuesAndNoSymptomAddsAny(String log) {
    RunAnalysis run = Logs.analysis(log);
    List<Flag> added =
        run.diagnosis().all().stream()
            .filter(finding -> finding.remedy().changesFlags())
            .flatMap(finding -> finding.remedy().added().flags().stream())
            .distinct()
            .toList();

    assertThat(added).extracting(Flag::name).doesNotHaveDuplicates();
    assertThat(added)
        .extracting(Flag::word)
        .filteredOn(run.run().jvm().flags()::contains)
        .isEmpty();
    assertThat(run.diagnosis().findings())
        .flatExtracting(Finding::symptoms)
        .allMatch(
            symptom -> symptom.remedy().add().isEmpty() && symptom.remedy().remove().isEmpty());
  }

  @Test
  void aCureThatIsAlreadySetIsNotAddedAgain() {
    Remedy usual =
        Logs.diagnosis("references")
            .find(FindingId.SLOW_REFERENCE_PROCESSING)
            .orElseThrow()
            .remedy();
    Diagnosis set =
        Logs.diagnosis(
            "references", AnalysisOptions.DEFAULT.withCurrentFlags(usual.added().toString()));

    assertThat(usual.add()).isNotEmpty();
    assertThat(set.find(FindingId.SLOW_REFERENCE_PROCESSING).orElseThrow().remedy().add())
        .isEmpty();
  }

  @Test
  void fewerPauseThreadsTakeTheMarkingThreadsAlong() throws IOException {
    String log =
        header(
                "-XX:ConcGCThreads=5 -XX:MaxHeapSize=4294967296 -XX:ParallelGCThreads=20 -XX:+UseG1GC")
            + lines(
                40,
                i ->
                    "%d.000: [GC pause (G1 Evacuation Pause) (young) 900M->100M(4096M), 0.2000000 secs]\n [Times: user=0.40 sys=0.00, real=0.20 secs]"
                        .formatted(10 * i + 10));

    assertThat(FlagPlan.of(Logs.diagnose(folder, log)).added().words())
        .containsExactly("-XX:ParallelGCThreads=2", "-XX:ConcGCThreads=1");
  }

  /** One thread waits on the kernel while the others spin. Every collection was held up by JNI. */
  @Test
  void kernelTimeLeadsAndGcLockerIsNotBlamed() throws IOException {
    String log =
        lines(
            200,
            i ->
                young(
                    10 * i + 700,
                    "GCLocker Initiated GC",
                    i % 10 == 0 ? 2.0 : 0.02,
                    i % 10 == 0
                        ? "user=30.00 sys=8.00, real=2.00"
                        : "user=0.30 sys=0.00, real=0.02",
                    100));
    Diagnosis diagnosis = Logs.diagnose(folder, log);

    assertThat(diagnosis.findings().get(0).id()).isEqualTo(FindingId.HIGH_SYS_TIME);
    assertThat(diagnosis.findings().get(0).symptoms())
        .extracting(Finding::id)
        .contains(FindingId.LONG_PAUSE);
    assertThat(diagnosis.find(FindingId.GC_LOCKER).orElseThrow().stoppedNanos()).isEmpty();
  }

  @Test
  void aStarvedHostIsNotToldToEnlargeTheYoungGeneration() throws IOException {
    Function<String, String> log =
        times -> lines(200, i -> young(700 + 0.4 * i, "Allocation Failure", 0.2, times, 100));

    assertThat(
            FlagPlan.of(Logs.diagnose(folder, log.apply("user=0.60 sys=0.00, real=0.20")))
                .added()
                .has("NewSize"))
        .isTrue();
    assertThat(
            FlagPlan.of(Logs.diagnose(folder, log.apply("user=0.02 sys=0.00, real=0.20"))).steps())
        .isEmpty();
  }

  @Test
  void aHeapThatAdaptiveSizingShrankIsPinned() throws IOException {
    String log =
        header("-XX:InitialHeapSize=6442450944 -XX:MaxHeapSize=6442450944 -XX:+UseParallelGC")
            + lines(20, i -> full(700 + 120 * i, 700, 600, 720, 0.4));

    assertThat(FlagPlan.of(Logs.diagnose(folder, log)).added().words())
        .containsExactly("-XX:-UseAdaptiveSizePolicy");
    assertThat(
            Logs.diagnose(
                    folder, log.replace("InitialHeapSize=6442450944", "InitialHeapSize=1073741824"))
                .check(FindingId.HEAP_RESIZING))
        .isEqualTo(Diagnosis.Check.CLEAR);
  }

  /** Live data is 50 MB for five hours, but for a minute of full collections at 1,900 MB. */
  @Test
  void oneRunawayRequestIsNotCuredWithMoreHeap() throws IOException {
    String calm = "user=0.03 sys=0.00, real=0.01";
    String header =
        header("-XX:InitialHeapSize=3221225472 -XX:MaxHeapSize=3221225472 -XX:+UseParallelGC");
    String burst = lines(12, i -> full(10_000 + 5 * i, 2040, 1900, 2048, 3));
    Finding cause =
        Logs.diagnose(
                folder,
                header
                    + lines(100, i -> young(100 * i + 1, "Allocation Failure", 0.01, calm, 50))
                    + burst
                    + lines(80, i -> young(10_100 + 100 * i, "Allocation Failure", 0.01, calm, 50)))
            .findings()
            .get(0);

    assertThat(cause.remedy().kind()).isEqualTo(Remedy.Kind.INVESTIGATION);
    assertThat(cause.remedy().text()).contains("one request or job");
    assertThat(
            Logs.diagnose(folder, header + burst)
                .findings()
                .get(0)
                .remedy()
                .added()
                .has("MaxHeapSize"))
        .isTrue();
  }

  /** Every tenth pause is a full collection. Kernel time is in one kind, or in both. */
  @ParameterizedTest
  @CsvSource({"0.00, 3.00, CLEAR", "0.40, 0.00, CLEAR", "0.40, 3.00, FOUND"})
  void kernelTimeInOneKindOfPauseIsNotSwapping(
      String youngSys, String fullSys, Diagnosis.Check check) throws IOException {
    String log =
        lines(
            200,
            i ->
                i % 10 == 9
                    ? full(700 + 10 * i, 2000, 100, 2048, 2)
                        + " [Times: user=3.00 sys="
                        + fullSys
                        + ", real=2.00 secs]"
                    : young(
                        700 + 10 * i,
                        "Allocation Failure",
                        0.1,
                        "user=0.30 sys=" + youngSys + ", real=0.10",
                        100));
    assertThat(Logs.diagnose(folder, log).check(FindingId.HIGH_SYS_TIME)).isEqualTo(check);
  }

  /** Pauses of 150 ms, whose user times are multiples of Windows' tick of 15.6 ms, or are not. */
  @ParameterizedTest
  @CsvSource({"0.00 0.02 0.03 0.05 0.06, CLEAR", "0.00 0.01 0.03 0.04 0.06, FOUND"})
  void coarseCpuTimesAreNoStarvation(String userTimes, Diagnosis.Check check) throws IOException {
    String[] user = userTimes.split(" ", -1);
    String log =
        lines(
            100,
            i ->
                young(
                    700 + 5 * i,
                    "Allocation Failure",
                    0.15,
                    "user=" + user[i % 5] + " sys=0.00, real=0.15",
                    100));
    assertThat(Logs.diagnose(folder, log).check(FindingId.GC_CPU_STARVED)).isEqualTo(check);
  }

  /** Five starved pauses of 300 ms, in 50 seconds or in 14 hours. */
  @ParameterizedTest
  @CsvSource({"10, WARNING", "10000, INFO"})
  void aFindingIsAWarningOnlyIfItsTimeMatters(int secondsApart, Severity severity)
      throws IOException {
    String log =
        lines(
            5,
            i ->
                young(
                    700 + secondsApart * i,
                    "Allocation Failure",
                    0.3,
                    "user=0.04 sys=0.00, real=0.30",
                    100));
    assertThat(Logs.diagnose(folder, log).find(FindingId.GC_CPU_STARVED).orElseThrow().severity())
        .isEqualTo(severity);
  }

  /** One System.gc() of 50 s, among young pauses of 1 s that take four times as long in all. */
  @Test
  void theCauseOfAnOutageLeadsLongPauses() throws IOException {
    String log =
        lines(
                200,
                i ->
                    young(
                        700 + 100 * i,
                        "Allocation Failure",
                        1,
                        "user=4.00 sys=0.00, real=1.00",
                        100))
            + full(30_000, 1900, 1500, 2048, 50).replace("Ergonomics", "System.gc()")
            + "\n";
    Finding first = Logs.diagnose(folder, log).findings().get(0);
    assertThat(first.id()).isEqualTo(FindingId.EXPLICIT_GC);
    assertThat(first.symptoms()).extracting(Finding::id).contains(FindingId.LONG_PAUSE);
  }

  /** The young generation has 14 MB of a heap that has committed 44 MB of its 4 GB. */
  @Test
  void aSmallInitialHeapIsNamed() throws IOException {
    String log =
        header("-XX:InitialHeapSize=46137344 -XX:MaxHeapSize=4294967296 -XX:+UseParallelGC")
            + lines(
                500,
                i ->
                    String.format(
                        Locale.ROOT,
                        "%.3f: [GC (Allocation Failure) [PSYoungGen: 13312K->1024K(14336K)] 23552K->11264K(45056K), 0.0080000 secs]",
                        1 + 0.1 * i));
    Finding first = Logs.diagnose(folder, log).findings().get(0);
    assertThat(first.title()).contains("small initial heap");
    assertThat(first.remedy().added().flags())
        .extracting(Flag::name)
        .containsExactly("InitialHeapSize");
  }

  @Test
  void incrementalModeIsTakenOutOfAFailingCms() throws IOException {
    String log =
        Logs.text("samples/cms-failures")
            .replaceAll("(\\[ParNew(?s:.*?)\\(380160K\\)), ", "$1 icms_dc=5 , ");
    assertThat(FlagPlan.of(Logs.diagnose(folder, log)).removed().words())
        .contains("-XX:+CMSIncrementalMode");
  }

  private static String header(String flags) {
    return "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08)\nCommandLine flags: "
        + flags
        + "\n";
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private static String young(double at, String cause, double seconds, String times, int oldMb) {
    return String.format(
        Locale.ROOT,
        "%.3f: [GC (%s) [PSYoungGen: 786432K->1024K(917504K)] %dK->%dK(3014656K), %.7f secs] [Times: %s secs]",
        at,
        cause,
        786432 + 1024 * oldMb,
        1024 + 1024 * oldMb,
        seconds,
        times);
  }

  private static String full(double at, int beforeMb, int afterMb, int oldMb, double seconds) {
    return String.format(
        Locale.ROOT,
        "%.3f: [Full GC (Ergonomics) [PSYoungGen: 1024K->0K(917504K)] [ParOldGen: %dK->%dK(%dK)] %dK->%3$dK(%dK), %.7f secs]",
        at,
        1024 * beforeMb,
        1024 * afterMb,
        1024 * oldMb,
        1024 + 1024 * beforeMb,
        917504 + 1024 * oldMb,
        seconds);
  }
}
