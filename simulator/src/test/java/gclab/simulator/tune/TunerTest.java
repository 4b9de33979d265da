package gclab.simulator.tune;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static gclab.simulator.tune.Samples.after;
import static gclab.simulator.tune.Samples.tune;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.FlagPlan;
import gclab.analysis.stats.Statistics;
import gclab.parser.BadInputException;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.InputSummary;
import gclab.parser.event.Collector;
import gclab.parser.event.FlightData;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.KnownApplication;
import gclab.simulator.Model;
import gclab.simulator.Simulator;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TunerTest {
  private static final String SMALL_YOUNG = "serial-small-young";
  private static final String TROUBLES = "analysis/src/test/resources/gclab/analysis/findings/";
  private static final TuneRequest PLAIN = TuneRequest.of(Goal.THROUGHPUT);
  private static final TuneRequest THROUGHPUT =
      PLAIN.withCurrentFlags(
          "-XX:+UseSerialGC -Xms384m -Xmx384m -Xmn32m -XX:MaxMetaspaceSize=200m -Xss1m -Ddb.password=secret");

  @Test
  void mendsASmallYoungGenerationWithinTodaysHeap() {
    Tuning tuning = tune(SMALL_YOUNG, THROUGHPUT);

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.CHANGE_FLAGS);
    assertThat(after(best(tuning)).totalNanos()).isLessThan(tuning.logged().totalNanos() / 2);
    assertThat(tuning.recommendations())
        .allSatisfy(
            advice -> {
              assertThat(advice.heapBytes()).isLessThanOrEqualTo(384 * MB);
              assertThat(advice.flags())
                  .contains("-XX:MaxMetaspaceSize=200m")
                  .doesNotContain("-Xss", "secret");
              assertThat(advice.remove().words())
                  .contains("-Xmn32m")
                  .doesNotContain("-Xss1m", "-XX:MaxMetaspaceSize=200m");
              assertThat(advice.changes())
                  .anyMatch(change -> change.removed().words().contains("-Xmn32m"));
              assertThat(advice.risks()).contains(Caveat.SHORT_LOG);
            })
        .extracting(advice -> advice.line().collector())
        .doesNotHaveDuplicates();
    assertThat(tuning.findings())
        .isNotEmpty()
        .allMatch(
            outcome ->
                outcome.result() == FindingOutcome.Result.FIXED
                    || outcome.result() == FindingOutcome.Result.IMPROVED);
  }

  @Test
  void drawsHeapAgainstPausesAroundTheLoggedFigures() {
    Tuning tuning = tune(SMALL_YOUNG, THROUGHPUT);
    HeapCurve curve = tuning.curve().orElseThrow();

    assertThat(curve.today().figures()).isEqualTo(Figures.of(tuning.run()));
    assertThat(curve.points())
        .extracting(HeapCurve.Point::heapBytes)
        .isSorted()
        .anyMatch(heap -> heap < 384 * MB)
        .anyMatch(heap -> heap > 384 * MB);
  }

  @ParameterizedTest
  @EnumSource(names = {"THROUGHPUT", "LATENCY"})
  void drawsNoHeapAsRiskyThatIsLargerThanTheRecommendedOne(Goal goal) {
    Tuning tuning = tune("cms-failures", TuneRequest.of(goal));

    assertThat(tuning.curve().orElseThrow().points())
        .filteredOn(point -> point.heapBytes() >= best(tuning).heapBytes())
        .hasSize(3)
        .allMatch(HeapCurve.Point::safe);
  }

  @Test
  void givesG1AGoalUnderTheLimitOnPauses() {
    TuneRequest request =
        TuneRequest.of(Goal.LATENCY)
            .withCollector(Collector.G1)
            .withMaxPause(Duration.ofMillis(100));

    assertThat(best(tune("parallel-jdk8", request)).line().number("MaxGCPauseMillis").orElseThrow())
        .isBetween(10L, 90L);
  }

  @Test
  void answersTheSameEveryTimeAndReportsProgress() {
    var shares = new ArrayList<Double>();

    Tuning again = Samples.tuneAnew(SMALL_YOUNG, THROUGHPUT, (stage, share) -> shares.add(share));

    Tuning first = tune(SMALL_YOUNG, THROUGHPUT);
    assertThat(again.curve()).isEqualTo(first.curve());
    assertThat(again.recommendations())
        .extracting(Recommendation::flags)
        .isEqualTo(first.recommendations().stream().map(Recommendation::flags).toList());
    assertThat(shares).isSorted().startsWith(0.0).endsWith(1.0);
  }

  @Test
  void stopsWhenItsThreadIsInterrupted() {
    Progress interrupting =
        (stage, share) -> {
          if (share >= 0.3) {
            Thread.currentThread().interrupt();
          }
        };
    try {
      assertThatThrownBy(() -> Samples.tuneAnew(SMALL_YOUNG, THROUGHPUT, interrupting))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void shortensPausesWithoutLettingTheirTotalExplode() {
    Tuning tuning = tune("bench/recordings/first/orders/17-serial", TuneRequest.of(Goal.LATENCY));

    assertThat(after(best(tuning)).p99Nanos())
        .isLessThan((long) (0.7 * tuning.logged().p99Nanos()));
    assertThat(after(best(tuning)).totalNanos()).isLessThan(2 * tuning.logged().totalNanos());
  }

  @Test
  void sizesASmallerHeapFromThePeakWhenNoOldCollectionRan() {
    Tuning tuning = tune(SMALL_YOUNG, TuneRequest.of(Goal.FOOTPRINT));
    long peakBytes = Statistics.of(tuning.run()).space(Space.HEAP).orElseThrow().peakAfterBytes();

    assertThat(best(tuning).heapBytes()).isBetween((long) (1.49 * peakBytes), 330 * MB);
    assertThat(tuning.objection().map(Breach::kind)).contains(Breach.Kind.TOO_LITTLE_ROOM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cms-failures",
        TROUBLES + "crowded",
        TROUBLES + "thrashing",
        TROUBLES + "zgc-stalls"
      })
  void footprintLeavesTheHeapOfAJvmThatIsShortOfMemory(String log) {
    Tuning tuning = tune(log, TuneRequest.of(Goal.FOOTPRINT).withMemoryLimit(8 * GB));

    assertThat(tuning.outcome()).isNotEqualTo(Tuning.Outcome.CHANGE_FLAGS);
    assertThat(Samples.heapBytes(tuning)).isEqualTo(tuning.today().heapBytes());
    assertThat(tuning.objection().map(Breach::kind)).contains(Breach.Kind.ALREADY_SHORT);
  }

  @Test
  void growsTheHeapAsTheFindingsSayUnlessALimitForbidsIt() {
    Tuning free = tune(TROUBLES + "crowded", PLAIN);
    Tuning held = tune(TROUBLES + "crowded", PLAIN.withMaxHeap(free.today().heapBytes()));
    FlagLine called = FlagPlan.of(free.today().analysis().diagnosis()).added();

    // It thrashes, so it gets more than its live set calls for.
    assertThat(best(free).heapBytes())
        .isGreaterThan(called.number("MaxHeapSize").orElseThrow())
        .isEqualTo(3 * free.today().heapBytes());
    assertThat(Samples.heapBytes(held)).isEqualTo(free.today().heapBytes());
    assertThat(held.limits()).contains(Caveat.HEAP_LIMITED);
    assertThat(held.withMoreMemory().orElseThrow().heapBytes())
        .isGreaterThanOrEqualTo(called.number("MaxHeapSize").orElseThrow());
  }

  @Test
  void takesOutWhatAFindingRemoves(@TempDir Path folder) throws IOException {
    String flags = "jdk=17 -XX:+UseG1GC -Xms512m -Xmx512m -Xmn16m";
    Tuning tuning =
        Tuner.tune(
            KnownApplication.logged(flags, folder),
            InputSummary.NONE,
            PLAIN.withCurrentFlags(flags).withCollector(Collector.G1),
            Progress.NONE);

    assertThat(FlagPlan.of(tuning.today().analysis().diagnosis()).removed().words())
        .contains("-Xmn16m");
    assertThat(best(tuning).flags()).doesNotContain("-Xmn", "NewSize");
    assertThat(best(tuning).remove().words()).contains("-Xmn16m");
  }

  @Test
  void isSafeForEveryJvmOfTheInput() {
    Run modest = Samples.read("bench/recordings/first/leak/17-g1-big").runs().get(0);
    Run demanding = Samples.read("bench/recordings/first/cache/17-g1-big").runs().get(0);
    long heldBytes = Statistics.of(demanding).space(Space.HEAP).orElseThrow().peakAfterBytes();
    Run small = Samples.read("bench/recordings/first/orders/17-g1-big").runs().get(0);
    TuneRequest request = TuneRequest.of(Goal.FOOTPRINT);

    Tuning alone = Tuner.tune(small, InputSummary.NONE, request, Progress.NONE);
    Tuning together =
        Tuner.tune(
            small,
            List.of(modest, demanding),
            InputSummary.NONE,
            request,
            Progress.NONE,
            Simulator::fit);

    assertThat(best(alone).heapBytes()).isLessThan((long) (1.5 * heldBytes));
    assertThat(together.recommendations())
        .isNotEmpty()
        .allMatch(advice -> advice.heapBytes() >= 1.5 * heldBytes);
    assertThat(together.service().map(service -> service.limitedBy().analysis().run()))
        .containsSame(demanding);
    assertThat(alone.service()).isEmpty();
  }

  @Test
  void aPoorFitGivesTheFindingsLineAndNoFigures() {
    GcLog log = Samples.read(SMALL_YOUNG);
    Model model = Simulator.fit(log.runs().get(0), "").value().orElseThrow();
    Fit fit = model.fit();
    var poor =
        new Fit(fit.replay(), Fit.Quality.POOR, 2, fit.whole(), fit.assumed(), fit.narrowing());
    var missing =
        (Model)
            Proxy.newProxyInstance(
                Model.class.getClassLoader(),
                new Class<?>[] {Model.class},
                (proxy, method, arguments) ->
                    method.getReturnType() == Fit.class ? poor : method.invoke(model, arguments));

    Tuning tuning =
        Tuner.tune(
            log.runs().get(0),
            List.of(),
            log.input(),
            PLAIN,
            Progress.NONE,
            (run, flags) -> Answer.of(missing));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.NOT_SIMULATED);
    assertThat(tuning.curve()).isEmpty();
    assertThat(best(tuning).prediction().value()).isEmpty();
    assertThat(best(tuning).line().words())
        .containsAll(FlagPlan.of(tuning.today().analysis().diagnosis()).added().words());
  }

  @Test
  void leavesSizesAloneOnAStarvedHost() {
    Tuning tuning = tune(TROUBLES + "cpu-starved", PLAIN.withMaxHeap(8 * GB));

    assertThat(tuning.today().obstacle().orElseThrow().id()).isEqualTo(FindingId.GC_CPU_STARVED);
    assertThat(Samples.heapBytes(tuning)).isEqualTo(tuning.today().heapBytes());
    assertThat(tuning.collectors()).isEmpty();
    assertThat(tuning.withMoreMemory()).isEmpty();
  }

  @Test
  void migratesTheWholeLineAndKeepsSecrets() {
    Tuning tuning =
        tune(
            "parallel-jdk8",
            PLAIN
                .withJdk(21)
                .withCurrentFlags("-Xloggc:/var/log/gc.log -XX:+AggressiveOpts -Dkey=secret"));

    assertThat(best(tuning).remove().words())
        .contains("-XX:+PrintGCDateStamps", "-XX:+AggressiveOpts", "-Xloggc:...");
    assertThat(best(tuning).flags())
        .contains("-Xlog:gc*", "file=/var/log/gc.log")
        .doesNotContain("secret");
  }

  @Test
  void leavesCmsWithinTheSameHeap() {
    Tuning tuning = tune("cms-failures", PLAIN.withJdk(21));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.CHANGE_FLAGS);
    assertThat(best(tuning).line().collector()).contains(Collector.G1);
    assertThat(best(tuning).heapBytes()).isEqualTo(384 * MB);
  }

  @Test
  void keepsSoundFlags() {
    Tuning tuning = tune("g1-healthy", PLAIN.withCollector(Collector.G1));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(tuning.recommendations()).isEmpty();
  }

  @Test
  void leavesRoomInAContainerAndGivesTheHeapAsAShare() {
    Tuning tuning =
        tune(SMALL_YOUNG, THROUGHPUT.withMemoryLimit(GB).withCollector(Collector.SERIAL));
    FlagLine shares = best(tuning).containerLine().orElseThrow();

    assertThat(tuning.recommendations()).hasSize(1);
    assertThat(shares.collector()).contains(Collector.SERIAL);
    assertThat(best(tuning).heapBytes()).isLessThanOrEqualTo(768 * MB);
    assertThat(shares.decimal("MaxRAMPercentage").orElseThrow())
        .isCloseTo(100.0 * best(tuning).heapBytes() / GB, within(0.1));
  }

  @Test
  void saysWhenAPauseGoalIsOutOfReach() {
    Tuning tuning =
        tune("g1-healthy", TuneRequest.of(Goal.LATENCY).withMaxPause(Duration.ofMillis(1)));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.OUT_OF_REACH);
    assertThat(tuning.collectors())
        .filteredOn(option -> option.line().isOn("UseZGC"))
        .singleElement()
        .matches(option -> option.objection().isPresent());
  }

  @Test
  void neverSqueezesTheHeapBelowTheLiveSet() {
    Tuning tuning = tune("parallel-jdk8", PLAIN.withMaxHeap(64 * MB));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.OUT_OF_REACH);
    assertThat(tuning.recommendations()).isEmpty();
    assertThat(tuning.withMoreMemory()).isPresent();
  }

  @Test
  void neverKeepsAHeapInWhichTheJvmDied() {
    String log = "bench/recordings/second/broker/17-serial-starved";
    Tuning held = tune(log, PLAIN.withMaxHeap(32 * MB));

    assertThat(held.outcome()).isIn(Tuning.Outcome.OUT_OF_REACH, Tuning.Outcome.NOT_SIMULATED);
    assertThat(held.recommendations()).isEmpty();
    assertThat(best(tune(log, PLAIN)).heapBytes()).isGreaterThan(32 * MB);
  }

  @Test
  void givesAYoungJvmWhoseDataGrowsALargerHeap() {
    assertThat(best(tune("g1-leak", PLAIN)).heapBytes()).isGreaterThan(224 * MB);
  }

  /** The same log on a clock that is a thousand times slower. */
  @Test
  void sendsALeakBackToTheApplication(@TempDir Path folder) throws IOException {
    String text;
    try (var in =
        new GZIPInputStream(
            Files.newInputStream(
                Path.of(System.getProperty("gclab.root"), "samples/g1-leak.log.gz")))) {
      text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    GcLog log =
        GcLogReader.read(
            Files.writeString(
                folder.resolve("gc.log"),
                text.replaceAll("(?m)^\\[\\d{4}-[^]]*]\\[(\\d+)\\.(\\d+)s]", "[$1$2.000s]")));
    Tuning tuning =
        Tuner.tune(log.runs().get(0), log.input(), PLAIN.withMaxHeap(4 * GB), Progress.NONE);

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.FIX_LEAK);
    assertThat(tuning.recommendations()).isEmpty();
    assertThat(tuning.findings().get(0).result()).isEqualTo(FindingOutcome.Result.NOT_FLAGS);
  }

  @Test
  void leavesAHealthyZgcAlone() {
    Tuning tuning = tune("zgc", TuneRequest.of(Goal.LATENCY));

    assertThat(tuning.outcome()).isEqualTo(Tuning.Outcome.KEEP_FLAGS);
    assertThat(tuning.today().flags().words()).startsWith("-XX:+UseZGC", "-Xms1g", "-Xmx1g");
  }

  @Test
  void checksGivenFlagsAgainstThePromises() {
    GcLog log = Samples.read("bench/recordings/first/cache/17-g1-big");
    List<FlagLine> changes =
        Stream.of("-Xmx768m", "-Xmx64m", "-XX:MaxGCPauseMillis=0").map(FlagLine::parse).toList();

    List<Recommendation> checked =
        Tuner.check(log.runs().get(0), log.input(), PLAIN, changes, Simulator::fit);

    assertThat(checked.get(0).flags()).startsWith("-XX:+UseG1GC").endsWith("-Xmx768m");
    assertThat(checked.get(0).prediction().value()).isPresent();
    assertThat(checked)
        .extracting(
            line -> line.objection().filter(Breach::isUnsafe).map(Breach::kind).orElse(null))
        .containsExactly(null, Breach.Kind.TOO_LITTLE_ROOM, Breach.Kind.DOES_NOT_START);
  }

  @Test
  void leavesTheYoungGenerationOfASmallerHeapToG1(@TempDir Path folder) throws IOException {
    String flags = "jdk=17 -XX:+UseG1GC -Xms2g -Xmx2g -Xmn256m";
    TuneRequest request = TuneRequest.of(Goal.FOOTPRINT).withCurrentFlags(flags);

    Tuning tuning =
        Tuner.tune(
            KnownApplication.logged(flags, folder), InputSummary.NONE, request, Progress.NONE);

    assertThat(best(tuning).heapBytes()).isLessThan(GB);
    assertThat(best(tuning).line().has("MaxNewSize")).isFalse();
    assertThat(best(tuning).remove().words()).contains("-Xmn256m");
  }

  /** Without the header, only what was committed is known to be taken. */
  @Test
  void shrinksFromTheCommittedHeapWhereTheMaximumIsOnlyInferred(@TempDir Path folder)
      throws IOException {
    KnownApplication.logged("jdk=17 -XX:+UseParallelGC -Xms256m -Xmx8g", folder);
    Path log;
    try (Stream<Path> files = Files.list(folder)) {
      log = files.findFirst().orElseThrow();
    }
    Files.writeString(log, Files.readString(log).replaceAll("(?m)^.*Heap \\w+ Capacity.*\\n", ""));
    Run run = GcLogReader.read(log).runs().get(0);
    long committedBytes =
        Statistics.of(run).space(Space.HEAP).orElseThrow().maxCapacityBytes().orElseThrow();

    Tuning tuning =
        Tuner.tune(run, InputSummary.NONE, TuneRequest.of(Goal.FOOTPRINT), Progress.NONE);

    assertThat(run.jvm().maxHeapBytes()).isEmpty();
    assertThat(best(tuning).heapBytes()).isLessThan(committedBytes);
  }

  @Test
  void saysThatALaterReleaseMakesZgcGenerational() {
    String log = "bench/recordings/services/graph/21-zgc-single";

    assertThat(tune(log, TuneRequest.of(Goal.LATENCY).withJdk(25)).limits())
        .contains(Caveat.ZGC_BECOMES_GENERATIONAL);
    assertThat(tune(log, TuneRequest.of(Goal.LATENCY)).limits())
        .doesNotContain(Caveat.ZGC_BECOMES_GENERATIONAL);
  }

  /** Its live data fills the heap, and the container leaves no room for a larger one. */
  @Test
  void aContainersLimitBoundsTheLineButMayBeRaised() {
    Run run = Samples.read(TROUBLES + "crowded").runs().get(0);
    long limitBytes = tune(TROUBLES + "crowded", PLAIN).today().container().orElseThrow().bytes();
    var limit = new FlightData.HostSample(0, FlightData.Gauge.CONTAINER_LIMIT_BYTES, limitBytes);
    var data = new FlightData(List.of(), List.of(), List.of(), List.of(), List.of(limit));
    var captured =
        new Run(
            run.jvm(),
            run.timeline(),
            run.files(),
            run.pauses(),
            run.concurrentPhases(),
            run.cycles(),
            run.safepoints(),
            run.stalls(),
            run.notices(),
            Optional.of(data));

    Tuning tuning = Tuner.tune(captured, InputSummary.NONE, PLAIN, Progress.NONE);

    assertThat(Samples.heapBytes(tuning)).isEqualTo(tuning.today().heapBytes());
    assertThat(tuning.withMoreMemory().orElseThrow().container().orElseThrow().bytes())
        .isGreaterThan(limitBytes);
    assertThat(tuning.limits()).contains(Caveat.HEAP_LIMITED).doesNotContain(Caveat.HOST_IS_FULL);
  }

  @Test
  void refusesLimitsThatCannotBeMeant() {
    assertThatThrownBy(() -> THROUGHPUT.withMaxHeap(512))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("with its unit");
    assertThatThrownBy(() -> tune(SMALL_YOUNG, THROUGHPUT.withMemoryLimit(100 * MB)))
        .hasMessageContaining("no room for a heap");
    assertThatThrownBy(() -> tune(SMALL_YOUNG, THROUGHPUT.withCollector(Collector.CMS)))
        .hasMessageContaining("JDK 17 has no CMS");
    assertThatThrownBy(() -> tune(SMALL_YOUNG, THROUGHPUT.withCollector(Collector.EPSILON)))
        .hasMessageContaining("no model of Epsilon");
  }

  private static Recommendation best(Tuning tuning) {
    return tuning.recommendations().get(0);
  }
}
