package gclab.simulator.tune;

import static gclab.parser.internal.Units.MB;
import static gclab.simulator.tune.Samples.tune;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.GcLog;
import gclab.parser.event.Collector;
import gclab.simulator.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a search leaves alone, although the model shows a gain. */
class RestraintTest {
  private static final String RECORDINGS = "bench/recordings/";
  private static final TuneRequest THROUGHPUT = TuneRequest.of(Goal.THROUGHPUT);
  private static final TuneRequest LATENCY = TuneRequest.of(Goal.LATENCY);

  @TempDir Path folder;

  /** The same pauses, with twenty times as long between them. */
  @Test
  void leavesAJvmThatHardlyPausesAsItIs() throws IOException {
    String log = "first/orders/17-serial";
    Tuning idle = tuneEdited(log, text -> stretched(text, 20), THROUGHPUT);

    assertThat(tune(RECORDINGS + log, THROUGHPUT).outcome()).isEqualTo(Tuning.Outcome.CHANGE_FLAGS);
    assertThat(idle.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(idle.withMoreMemory()).isEmpty();
    assertThat(
            tuneEdited(log, text -> stretched(text, 20), THROUGHPUT.withMaxHeap(2048 * MB))
                .outcome())
        .isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  /** The log's pauses of over 20 ms all come as its data loads. */
  @Test
  void pausesThatOnlyStartUpHasAreNoReasonToChangeUnlessTheyBreakALimit() {
    String log = RECORDINGS + "first/sessions/8-cms";

    assertThat(tune(log, LATENCY).outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(tune(log, LATENCY).limits()).contains(Caveat.ONLY_AT_START);
    assertThat(tune(log, LATENCY.withMaxPause(Duration.ofMillis(100))).recommendations())
        .isNotEmpty();
  }

  /** The real run with -Xms384m paused far less than this one, which began with 32 MB. */
  @Test
  void aHeapThatMayNotGrowCanStillStartAtItsFullSize() {
    TuneRequest request = THROUGHPUT.withCollector(Collector.G1).withMaxHeap(384 * MB);
    Tuning tuning = tune(RECORDINGS + "first/orders/17-g1-growing", request);

    assertThat(tuning.best().orElseThrow().flags()).contains("-Xms384m -Xmx384m");
  }

  /** The program ran to its end in this heap. */
  @Test
  void aLimitThatOnlyWithholdsAGainIsNotOutOfReach() {
    Tuning tuning =
        tune(
            RECORDINGS + "first/export/17-serial",
            THROUGHPUT.withCollector(Collector.SERIAL).withMaxHeap(384 * MB));

    assertThat(tuning.withMoreMemory()).isPresent();
    assertThat(tuning.outcome()).isNotEqualTo(Tuning.Outcome.OUT_OF_REACH);
  }

  @ParameterizedTest
  @ValueSource(strings = {"first/orders/8-cms", "first/cache/17-serial", "first/orders/17-g1"})
  void buysNoShortPausesWithATinyYoungGeneration(String log) {
    Tuning tuning = tune(RECORDINGS + log, LATENCY);

    assertThat(tuning.recommendations()).isNotEmpty();
    for (Recommendation advice : tuning.recommendations()) {
      boolean g1 = advice.line().isOn("UseG1GC");
      assertThat(advice.line().number("MaxNewSize").stream())
          .allMatch(bytes -> !g1 && bytes >= 64 * MB);
    }
  }

  @Test
  void takesNoHeapAwayForShorterPauses() {
    Tuning tuning = tune(RECORDINGS + "first/orders/8-cms-big", LATENCY.withJdk(25).withCpus(16));

    assertThat(tuning.recommendations())
        .isNotEmpty()
        .allMatch(advice -> advice.heapBytes() == tuning.today().heapBytes());
  }

  /** No pause of this log takes 10 ms, which is the lowest goal. */
  @Test
  void setsNoGoalThatG1MeetsWithoutOne() {
    Tuning tuning = tune("analysis/src/test/resources/gclab/analysis/findings/healthy-g1", LATENCY);

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
  }

  /** Only some vendors' JDK 11 has Shenandoah, and a log of it shows that this one does. */
  @Test
  void keepsAShenandoahThatTheVendorAdded() throws IOException {
    Tuning tuning =
        tuneEdited(
            "first/orders/25-shenandoah",
            text -> text.replaceAll("Version: 25\\S*", "Version: 11.0.20+8"),
            THROUGHPUT);

    assertThat(tuning.run().jvm().jdk()).hasValue(11);
    assertThat(tuning.recommendations())
        .isNotEmpty()
        .allMatch(advice -> advice.line().collector().orElseThrow() == Collector.SHENANDOAH);
  }

  /** A soft maximum above -Xmx stops the JVM, and this one is known only from the log. */
  @Test
  void carriesALoggedSoftMaximumIntoASmallerHeap() throws IOException {
    Tuning tuning =
        tuneEdited(
            "applications/kafka/25-zgc-large",
            text -> text.replace("Soft Max Capacity: 512M", "Soft Max Capacity: 480M"),
            THROUGHPUT.withCollector(Collector.ZGC).withMaxHeap(448 * MB));

    assertThat(tuning.today().flags().number("SoftMaxHeapSize")).hasValue(480 * MB);
    assertThat(tuning.recommendations().get(0).line().number("SoftMaxHeapSize").orElseThrow())
        .isLessThan(448 * MB);
  }

  /** The same job took 13.3 s under Shenandoah, and 8.9 s under G1 with no further flag. */
  @Test
  void setsNoPauseGoalForThroughput() {
    Tuning tuning = tune(RECORDINGS + "applications/javac/25-shenandoah-generational", THROUGHPUT);

    assertThat(tuning.recommendations().get(0).flags())
        .contains("-XX:+UseG1GC")
        .doesNotContain("MaxGCPauseMillis");
  }

  /** It never stalls, but took 8.9 s where G1 took 6.5 s in the same heap. */
  @Test
  void aCollectorThatTakesAQuarterOfTheCpusIsNotLeftAsQuiet() {
    Tuning tuning = tune(RECORDINGS + "applications/poi/25-zgc-large", THROUGHPUT);

    assertThat(tuning.recommendations().get(0).line().collector()).contains(Collector.G1);
  }

  /** Its log cleaner takes one buffer of 128 MB at start-up, and it runs in 288 MB. */
  @Test
  void anArrayThatDoesNotFitAtStartUpCallsForMoreHeap() {
    Tuning tuning = tune(RECORDINGS + "applications/kafka/25-parallel-starved", THROUGHPUT);

    assertThat(Samples.heapBytes(tuning)).isGreaterThanOrEqualTo(288 * MB);
  }

  /** That buffer fits no region, however large. */
  @Test
  void oneHugeArrayGetsNoLargerRegions() {
    Tuning tuning = tune(RECORDINGS + "applications/kafka/25-g1", THROUGHPUT);

    assertThat(tuning.recommendations())
        .isNotEmpty()
        .noneMatch(advice -> advice.line().has("G1HeapRegionSize"));
  }

  @Test
  void asksForNoMemoryThatWasOffered() {
    Tuning tuning = tune(RECORDINGS + "first/orders/17-g1", THROUGHPUT.withMaxHeap(1024 * MB));

    assertThat(tuning.limits()).doesNotContain(Caveat.HEAP_NOT_OFFERED);
  }

  @Test
  void namesARenamedFlagAmongThoseToRemove() {
    String old = "-XX:InitiatingHeapOccupancyPercent=30";
    Tuning tuning = tune("g1-healthy", THROUGHPUT.withJdk(27).withCurrentFlags("-Xmx384m " + old));

    assertThat(tuning.recommendations().get(0).remove().words()).contains(old);
  }

  @Test
  void aShortHeapThatNoModelCanSizeTakesMoreOfTheMemoryOnOffer() {
    GcLog log = Samples.read(RECORDINGS + "applications/hazelcast/25-shenandoah-generational");
    Function<TuneRequest, Tuning> unmodelled =
        request ->
            Tuner.tune(
                log.runs().get(0),
                List.of(),
                log.input(),
                request,
                Progress.NONE,
                (run, flags) -> Answer.decline("No model."));
    Tuning offered = unmodelled.apply(THROUGHPUT.withMemoryLimit(4096 * MB));

    assertThat(offered.outcome()).isEqualTo(Tuning.Outcome.NOT_SIMULATED);
    assertThat(Samples.heapBytes(offered))
        .isGreaterThan(Samples.heapBytes(unmodelled.apply(THROUGHPUT)));
  }

  @Test
  void keepingParallelForLatencySaysThatFullCollectionsWillCome() {
    Tuning tuning = tune(RECORDINGS + "applications/hazelcast/25-parallel-large", LATENCY);

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(tuning.limits()).contains(Caveat.FULL_TO_COME);
  }

  /** The same program paused for 515 ms in 512 MB, and for 664 ms in today's 384. */
  @Test
  void aBusyJobGetsTheHeapThatWasNamedForIt() {
    Tuning tuning =
        tune(RECORDINGS + "first/orders/17-serial-young32", THROUGHPUT.withMaxHeap(512 * MB));

    assertThat(tuning.best().orElseThrow().flags())
        .isEqualTo("-XX:+UseParallelGC -Xms512m -Xmx512m");
  }

  /** Its long pauses are full collections, which G1 would end at the price of its barriers. */
  @Test
  void throughputGetsNoCollectorThatIsPredictedSlower() throws IOException {
    UnaryOperator<String> rarerAndLonger =
        text ->
            stretched(text, 100).replaceAll("(?m)(Pause Full.*) (\\d+)\\.\\d+ms$", "$1 $20.000ms");
    String log = "first/export/17-parallel";

    assertThat(tuneEdited(log, rarerAndLonger, THROUGHPUT).recommendations())
        .allMatch(advice -> advice.line().isOn("UseParallelGC"));
    assertThat(tuneEdited(log, rarerAndLonger, LATENCY).best().orElseThrow().line().collector())
        .isNotEqualTo(Optional.of(Collector.PARALLEL));
  }

  /** Its live data fills the heap, and its host is edited to have no room for more. */
  @Test
  void aMemoryLimitTakesThePlaceOfAFullHost() throws IOException {
    String log = "analysis/src/test/resources/gclab/analysis/findings/crowded";
    UnaryOperator<String> small = text -> text.replace("Memory: 24102M", "Memory: 190M");

    assertThat(Samples.heapBytes(Samples.tuneEdited(log, small, THROUGHPUT, folder)))
        .isLessThanOrEqualTo(48 * MB);
    assertThat(
            Samples.heapBytes(
                Samples.tuneEdited(log, small, THROUGHPUT.withMemoryLimit(1024 * MB), folder)))
        .isGreaterThan(96 * MB);
  }

  /** A program calls System.gc() when it has the least alive, as between two jobs. */
  @Test
  void requestedCollectionsDoNotShowThePeakOfTheLiveSet() throws IOException {
    String log = "first/export/17-serial";
    UnaryOperator<String> requested =
        text -> text.replace("Full (Allocation Failure)", "Full (System.gc())");

    assertThat(tune(RECORDINGS + log, THROUGHPUT).today().analysis().memoryNeed().seen()).isTrue();
    assertThat(tuneEdited(log, requested, THROUGHPUT).today().analysis().memoryNeed().seen())
        .isFalse();
  }

  private static String stretched(String log, double times) {
    return Pattern.compile("\\[(\\d+\\.\\d+)s]")
        .matcher(log.replaceAll("(?m)^\\[\\d{4}-[^]]*]", ""))
        .replaceAll(
            uptime ->
                String.format(Locale.ROOT, "[%.3fs]", times * Double.parseDouble(uptime.group(1))));
  }

  private Tuning tuneEdited(String name, UnaryOperator<String> edit, TuneRequest request)
      throws IOException {
    return Samples.tuneEdited(RECORDINGS + name, edit, request, folder);
  }
}
