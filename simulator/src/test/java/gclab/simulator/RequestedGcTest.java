package gclab.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.Notice;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Span;
import gclab.simulator.internal.FittedModel;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Workload;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls of {@code System.gc()} in a known application's run. */
class RequestedGcTest {
  private static final long MB = 1 << 20;
  private static final String PARALLEL = "-XX:+UseParallelGC -Xms4g -Xmx4g cpus=8 ";
  private static final String CONCURRENT_G1 = "-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent";

  @Test
  void workInProgressIsDeadWhereTheApplicationChoseTheMoment() {
    long busyBytes = requested(PARALLEL, false, PauseKind.YOUNG).afterBytesOr(Space.HEAP, 0);
    long quietBytes = requested(PARALLEL, true, PauseKind.YOUNG).afterBytesOr(Space.HEAP, 0);

    // By Little's law, births times mean life are alive, and nearly all of that is young.
    double inProgressMb = KnownApplication.MEDIUM_BIRTHS * KnownApplication.LIFETIMES.mediumMb();
    assertThat((busyBytes - quietBytes) / (double) MB).isBetween(inProgressMb, 1.2 * inProgressMb);
  }

  @Test
  void parallelCompactsFasterWithShadowRegions() {
    assertThat(requested(PARALLEL + "jdk=17", true, PauseKind.FULL).durationNanos())
        .isLessThan(requested(PARALLEL + "jdk=11", true, PauseKind.FULL).durationNanos());
  }

  /** Once ordinary collections have readied its policy, these scavenges size the survivors too. */
  @Test
  void parallelResizesItsSurvivorsAtSuchCalls() {
    Run job = called(PARALLEL, true, IntStream.range(150, 300));

    assertThat(
            job.pauses().stream()
                .filter(pause -> pause.cause().type() == Cause.Type.EXPLICIT)
                .map(RequestedGcTest::youngCapacityBytes)
                .distinct())
        .as("more sizes than two spaces that only swap")
        .hasSizeGreaterThan(2);
  }

  /** HotSpot counts whole regions, the archive's among them, and leaves at most 70% free. */
  @Test
  void g1ShrinksByTheRegionsInUse() {
    String flags = "-XX:+UseG1GC -XX:InitialHeapSize=2g -Xmx8g -XX:G1HeapRegionSize=32m jdk=21";
    SpaceChange heap = requested(flags, true, PauseKind.FULL).heap().orElseThrow();

    assertThat(heap.afterBytes()).isBetween(64 * MB, 96 * MB);
    assertThat(heap.capacityBytes()).hasValue((long) Math.ceil((3 + 1) / 0.3) * 32 * MB);
  }

  /** HotSpot returns from the call only when the cycle is over. */
  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseZGC", "-XX:+UseShenandoahGC", CONCURRENT_G1})
  void aJobWaitsForTheCycleThatItAsksFor(String collector) {
    String flags = collector + " -Xms4g -Xmx4g cpus=8";
    Run job = called(flags, true, IntStream.of(150));
    Run server = called(flags, false, IntStream.of(150));
    long cycleNanos =
        job.cycles().stream()
            .filter(cycle -> cycle.cause().type() == Cause.Type.EXPLICIT)
            .mapToLong(Cycle::durationNanos)
            .sum();

    assertThat(cycleNanos).isPositive();
    assertThat(job.timeline().observedNanos() - server.timeline().observedNanos())
        .isCloseTo(cycleNanos, withinPercentage(35));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseZGC", CONCURRENT_G1})
  void aReplayCountsThoseWaitsOnce(String collector) {
    String flags = collector + " -Xms4g -Xmx4g cpus=8";
    Run job = exited(called(flags, true, IntStream.range(1, 150).map(i -> 2 * i)));
    Figures replay = Simulator.fit(job, flags).value().orElseThrow().fit().replay().figures();

    assertThat(replay.elapsedSeconds().orElseThrow())
        .isCloseTo(job.timeline().observedNanos() / 1e9, withinPercentage(2));
  }

  /** No policy resizes the young generation for such a call, so its size says nothing of flags. */
  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseParallelGC", "-XX:+UseG1GC"})
  void jobsThatNeverFillEdenRevealNoYoungSize(String collector) {
    Run job = called(collector + " -Xms4g -Xmx4g cpus=8", true, IntStream.range(12, 300));
    Run late = job.within(new Span(10_000_000_000L, Long.MAX_VALUE / 2));

    assertThat(Simulator.fit(late, "").value().orElseThrow().settings().flags())
        .noneMatch(flag -> flag.toString().matches("-Xmn.*|.*(NewSize|AdaptiveSizePolicy).*"));
  }

  /** A thread that sleeps between its calls holds no other work up, and finds it in progress. */
  @ParameterizedTest
  @CsvSource({"5000, 5002, 5001, false", "5300, 5302, 5301, true", "5000, 5210, 4870, true"})
  void tellsATimerFromTheEndsOfJobs(long firstMs, long secondMs, long thirdMs, boolean quiet) {
    long[] gapsMs = {firstMs, secondMs, thirdMs};
    var calls = new AtomicInteger();
    var endNanos = new AtomicLong();
    Run spaced =
        Recordings.edited(
            called("-XX:+UseSerialGC -Xms4g -Xmx4g", true, IntStream.range(1, 300)),
            (pause, draft) -> {
              draft.startNanos(endNanos.get() + 1_000_000 * gapsMs[calls.getAndIncrement() % 3]);
              endNanos.set(draft.startNanos + pause.durationNanos());
            });
    var model = (FittedModel) Simulator.fit(spaced, "").value().orElseThrow();

    assertThat(model.fitted().log().quiet().isEmpty()).isEqualTo(!quiet);
  }

  private static long youngCapacityBytes(Pause pause) {
    return pause.space(Space.YOUNG).orElseThrow().capacityBytes().orElseThrow();
  }

  private static Run exited(Run run) {
    long endNanos = run.timeline().observedNanos();
    var exit = new Notice(SourceRef.SIMULATED, endNanos, Notice.Type.EXIT, "Heap", 1);
    return new Run(
        run.jvm(),
        run.timeline(),
        List.of(),
        run.pauses(),
        run.concurrentPhases(),
        run.cycles(),
        List.of(),
        run.stalls(),
        List.of(exit));
  }

  private static Run called(String flags, boolean quiet, IntStream steps) {
    Workload usual = KnownApplication.workload();
    List<Trigger> calls =
        steps
            .mapToObj(at -> new Trigger(at, Cause.of("System.gc()"), jvm -> true, quiet, quiet))
            .toList();
    var load = new LoadProfile(usual.load().steps(), calls, true, 0, List.of());
    var workload = new Workload(usual.application(), load, usual.retention(), usual.residuals());
    return KnownApplication.run(workload, flags);
  }

  private static Pause requested(String flags, boolean quiet, PauseKind kind) {
    return called(flags, quiet, IntStream.of(150)).pauses().stream()
        .filter(pause -> pause.kind() == kind && pause.cause().type() == Cause.Type.EXPLICIT)
        .findFirst()
        .orElseThrow();
  }
}
