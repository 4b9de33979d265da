package gclab.simulator.tune;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.GcLog;
import gclab.parser.GcLogReader;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.internal.Units;
import gclab.simulator.Recordings;
import gclab.simulator.collector.Knob;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each promise, on a line that breaks it and one that keeps it. The logs are of real JVMs. */
class PromiseTest {
  private static final TuneRequest THROUGHPUT = TuneRequest.of(Goal.THROUGHPUT);
  private static final TuneRequest FOOTPRINT = TuneRequest.of(Goal.FOOTPRINT);

  /** G1 in 1 GB, with about 115 MB alive. */
  private static final String ROOMY = "bench/recordings/first/cache/17-g1-big";

  @Test
  void starts() {
    TuningContext context = Samples.context(ROOMY, THROUGHPUT);

    assertThat(check(Promise.STARTS, context, Collector.G1, 1024, "-XX:MaxGCPauseMillis=0"))
        .contains(Breach.Kind.DOES_NOT_START);
    assertThat(check(Promise.STARTS, context, Collector.G1, 1024, "-XX:MaxGCPauseMillis=50"))
        .isEmpty();
  }

  @Test
  void fitsTheHost() {
    TuningContext context = Samples.context(ROOMY, THROUGHPUT);
    long hostMb = context.analysis.run().jvm().memoryBytes().orElseThrow() / MB;

    assertThat(check(Promise.FITS_THE_HOST, context, Collector.G1, hostMb - 64, ""))
        .contains(Breach.Kind.OVER_HOST);
    assertThat(check(Promise.FITS_THE_HOST, context, Collector.G1, hostMb / 2, "")).isEmpty();
  }

  @Test
  void fitsTheLimits() {
    TuningContext limited = Samples.context(ROOMY, THROUGHPUT.withMemoryLimit(GB));

    assertThat(check(Promise.FITS_THE_LIMITS, limited, Collector.G1, 1000, ""))
        .contains(Breach.Kind.OVER_LIMIT);
    assertThat(check(Promise.FITS_THE_LIMITS, limited, Collector.G1, 512, "")).isEmpty();
    assertThat(
            check(
                Promise.FITS_THE_LIMITS, Samples.context(ROOMY, FOOTPRINT), Collector.G1, 1100, ""))
        .contains(Breach.Kind.OVER_LIMIT);
  }

  @Test
  void holdsTheDataInTheHeapAndInTheOldGeneration() {
    TuningContext context = Samples.context(ROOMY, THROUGHPUT);

    assertThat(check(Promise.HOLDS_THE_DATA, context, Collector.G1, 128, ""))
        .contains(Breach.Kind.TOO_LITTLE_ROOM);
    assertThat(check(Promise.HOLDS_THE_DATA, context, Collector.SERIAL, 1024, "-Xmn900m"))
        .contains(Breach.Kind.OLD_TOO_SMALL);
    assertThat(check(Promise.HOLDS_THE_DATA, context, Collector.SERIAL, 1024, "-Xmn512m"))
        .isEmpty();
  }

  /** It ran with a pause goal of 10 ms, which its log does not state. */
  @Test
  void holdsOnlyKnownFlags(@TempDir Path folder) throws IOException {
    TuningContext context =
        Samples.context(
            Recordings.hidingItsPauseGoal("first/cache/17-g1-pause10", folder), THROUGHPUT);
    Line line = candidate(context, Collector.G1, 512, "").line();

    assertThat(line.inForce().has("MaxGCPauseMillis")).isTrue();
    assertThat(line.pasted()).hasToString("-XX:+UseG1GC -Xms512m -Xmx512m");
    assertThat(candidate(context, Collector.SERIAL, 384, "").line().changes())
        .flatExtracting(change -> change.removed().words())
        .containsExactly("-XX:+UseG1GC");
  }

  /** Before JDK 8, "Too small initial heap for new size specified" stops the JVM. */
  @Test
  void startsWithRoomBesideAFixedYoungGeneration() {
    TuningContext context =
        Samples.context(
            "bench/recordings/first/export/8-parallel", THROUGHPUT.withCurrentFlags("-Xms32m"));
    Draft draft =
        new Draft(Optional.of(Collector.PARALLEL), 384 * MB, List.of())
            .turning(Knob.Setting.YOUNG_SIZE, FlagLine.parse("-Xmn144m"));

    assertThat(new Line(draft, context).pasted().words()).contains("-Xms384m", "-Xmn144m");
  }

  @Test
  void startsALargerHeapWholeWhereTheJvmHadFilledTodays(@TempDir Path folder) throws IOException {
    var run =
        Recordings.rewritten(
            "first/cache/17-serial-tight",
            text -> text.replaceAll("(Heap (Min|Initial) Capacity): \\w+", "$1: 8M"),
            folder);
    TuningContext context = Samples.context(run, THROUGHPUT);

    assertThat(context.today.has("InitialHeapSize")).isFalse();
    assertThat(candidate(context, Collector.SERIAL, 512, "").line().pasted().words())
        .contains("-Xms512m");
  }

  @Test
  void givesAMoveToConcurrentCompactionMoreRoom() {
    TuningContext context = Samples.context(ROOMY, THROUGHPUT);
    long liveMb = context.need.liveBytes() / MB;

    assertThat(check(Promise.HOLDS_THE_DATA, context, Collector.ZGC, 7 * liveMb / 4, ""))
        .contains(Breach.Kind.TOO_LITTLE_ROOM);
    assertThat(check(Promise.HOLDS_THE_DATA, context, Collector.G1, 7 * liveMb / 4, "")).isEmpty();
  }

  @Test
  void takesMemoryAwayOnlyOnEnoughEvidence() {
    GcLog log = Samples.read(ROOMY);
    TuningContext whole = Samples.context(ROOMY, FOOTPRINT);
    TuningContext startUp =
        Samples.context(log.runs().get(0).within(new Span(0, 2 * Units.SECOND)), FOOTPRINT);

    assertThat(check(Promise.ENOUGH_EVIDENCE, startUp, Collector.G1, 768, ""))
        .contains(Breach.Kind.NO_STEADY_STATE);
    assertThat(check(Promise.ENOUGH_EVIDENCE, whole, Collector.G1, 200, ""))
        .contains(Breach.Kind.BEYOND_ONE_STEP);
    assertThat(check(Promise.ENOUGH_EVIDENCE, whole, Collector.G1, 768, "")).isEmpty();
    TuningContext tried = Samples.context(ROOMY, FOOTPRINT.forTrial());
    assertThat(check(Promise.ENOUGH_EVIDENCE, tried, Collector.G1, 200, "")).isEmpty();
  }

  @Test
  void aBurstOfWorkBeforeLongIdlingIsNoSteadyState(@TempDir Path folder) throws IOException {
    Path source = Path.of(System.getProperty("gclab.root"), ROOMY + ".log.gz");
    String text;
    try (var in = new GZIPInputStream(Files.newInputStream(source))) {
      text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    // The JVM's summary at exit comes an hour after its last collection.
    String idled =
        text.replaceAll("(?m)^\\[\\d{4}-[^]]*]", "")
            .replaceAll("(?m)^\\[[\\d.]+s](?=.*gc,heap,exit)", "[3600.000s]");
    Run run = GcLogReader.read(Files.writeString(folder.resolve("gc.log"), idled)).runs().get(0);

    assertThat(
            check(Promise.ENOUGH_EVIDENCE, Samples.context(run, FOOTPRINT), Collector.G1, 768, ""))
        .contains(Breach.Kind.NO_STEADY_STATE);
  }

  /** Its real ZGC stalled in 448 MB, and not in 2 GB. */
  @Test
  void addsNoFailure() {
    TuningContext context = Samples.context("bench/recordings/services/indexer/25-g1", THROUGHPUT);

    assertThat(check(Promise.NO_NEW_FAILURE, context, Collector.ZGC, 448, "").orElseThrow())
        .isIn(Breach.Kind.STALLS, Breach.Kind.OUT_OF_MEMORY);
    assertThat(check(Promise.NO_NEW_FAILURE, context, Collector.ZGC, 3072, "")).isEmpty();
  }

  @Test
  void costsNoMoreThanTheGoalAllows() {
    TuningContext context = Samples.context(ROOMY, TuneRequest.of(Goal.LATENCY));

    assertThat(check(Promise.TOLERABLE_COST, context, Collector.PARALLEL, 1024, ""))
        .contains(Breach.Kind.FULL_TO_COME);
    // In 224 MB the real JVM paused three times as long as in 1 GB, for 9% more of its run.
    assertThat(
            check(Promise.TOLERABLE_COST, Samples.context(ROOMY, FOOTPRINT), Collector.G1, 224, ""))
        .contains(Breach.Kind.SLOWER);
    assertThat(check(Promise.TOLERABLE_COST, context, Collector.G1, 1024, "")).isEmpty();
  }

  @Test
  void leavesTheHealthyAloneUnlessAskedForWhatTheyLack() {
    String quiet = "bench/recordings/services/graph/25-zgc";

    assertThat(
            check(
                Promise.LEAVES_THE_HEALTHY_ALONE,
                Samples.context(quiet, THROUGHPUT),
                Collector.G1,
                768,
                ""))
        .contains(Breach.Kind.HEALTHY);
    assertThat(
            check(
                Promise.LEAVES_THE_HEALTHY_ALONE,
                Samples.context(quiet, FOOTPRINT),
                Collector.ZGC,
                640,
                ""))
        .isEmpty();
  }

  /** With the default young generation, the real JVM paused for under half as long. */
  @Test
  void servesTheGoal() {
    TuningContext context = Samples.context("serial-small-young", THROUGHPUT);

    assertThat(check(Promise.SERVES_THE_GOAL, context, Collector.SERIAL, 384, "-Xmn24m"))
        .contains(Breach.Kind.NO_CLEAR_GAIN);
    assertThat(check(Promise.SERVES_THE_GOAL, context, Collector.SERIAL, 384, "-Xmn128m"))
        .isEmpty();
  }

  private static Optional<Breach.Kind> check(
      Promise promise, TuningContext context, Collector collector, long heapMb, String flags) {
    return promise.check(candidate(context, collector, heapMb, flags)).map(Breach::kind);
  }

  private static Candidate candidate(
      TuningContext context, Collector collector, long heapMb, String flags) {
    String line = "%s -Xmx%dm %s".formatted(Flag.selecting(collector), heapMb, flags);
    return Candidate.of(Draft.given(FlagLine.parse(line), context), context);
  }
}
