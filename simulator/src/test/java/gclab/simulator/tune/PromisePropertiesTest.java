package gclab.simulator.tune;

import static gclab.parser.internal.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.analysis.flags.internal.FlagCheck;
import gclab.analysis.flags.internal.Lines;
import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.KnownApplication;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Simulator;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/**
 * The promises as a user would check them, over generated JVMs, sick ones included, and questions.
 */
class PromisePropertiesTest {
  /** Five collectors, at most six heaps each, and two replays for each of some 20 choices. */
  private static final int MOST_REPLAYS = 1200;

  private static final List<String> COLLECTORS =
      List.of("Serial", "Parallel", "ConcMarkSweep", "G1");

  @Property(tries = 30, seed = "24", shrinking = ShrinkingMode.OFF)
  void everyLineKeepsThem(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    String flags = flags(random);
    long heapBytes = FlagLine.parse(flags).number("MaxHeapSize").orElseThrow();
    TuneRequest request = request(random, flags);
    var replays = new AtomicLong();

    Tuning tuning =
        Tuner.tune(
            logged(flags),
            List.of(),
            InputSummary.NONE,
            request,
            Progress.NONE,
            (run, stated) -> {
              Answer<Model> fitted = Simulator.fit(run, stated);
              return fitted
                  .value()
                  .map(model -> Answer.of(counting(model, replays)))
                  .orElse(fitted);
            });

    String question = request.toString();
    assertThat(replays.get()).as(question).isLessThanOrEqualTo(MOST_REPLAYS);
    Statistics.label("line")
        .collect(!tuning.recommendations().isEmpty())
        .coverage(lines -> lines.check(true).percentage(share -> share > 40));
    if (tuning.outcome() == Tuning.Outcome.CHANGE_FLAGS) {
      assertThat(tuning.recommendations()).as(question).isNotEmpty();
    }
    for (Recommendation advice : tuning.recommendations()) {
      assertThat(advice.heapBytes())
          .as(question)
          .isLessThanOrEqualTo(request.maxHeapBytes().orElse(Long.MAX_VALUE))
          .isLessThanOrEqualTo(request.goal() == Goal.FOOTPRINT ? heapBytes : Long.MAX_VALUE);
      assertThat(advice.container().orElseThrow().bytes())
          .as(question)
          .isLessThanOrEqualTo(request.memoryLimitBytes().orElse(Long.MAX_VALUE));
    }
    for (Recommendation advice :
        Stream.concat(tuning.recommendations().stream(), tuning.withMoreMemory().stream())
            .toList()) {
      isSafe(advice, tuning, question + " -> " + advice.flags());
    }
  }

  private static void isSafe(Recommendation advice, Tuning tuning, String asked) {
    FlagLine today = FlagLine.parse(tuning.request().currentFlags());
    int jdk = tuning.request().jdk().orElse(today.jdk().orElseThrow());
    assertThat(FlagCheck.problems(advice.line(), jdk))
        .as(asked)
        .noneMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    // The application keeps 60 MB from its start-up alone.
    assertThat(advice.heapBytes())
        .as(asked)
        .isGreaterThan((long) (1.25 * KnownApplication.START_UP_MB * MB));
    List<Flag> explained =
        advice.changes().stream().flatMap(change -> change.added().flags().stream()).toList();
    assertThat(Lines.beyond(advice.line(), today).flags()).as(asked).isSubsetOf(explained);
    if (advice.heapBytes() < tuning.today().heapBytes()) {
      assertThat(advice.risks()).as(asked).contains(Caveat.DIRECT_MEMORY);
    }
    advice
        .prediction()
        .value()
        .map(Prediction::figures)
        .ifPresent(
            after -> {
              assertThat(after.outOfMemory()).as(asked).isFalse();
              if (tuning.request().load() == 1
                  && !tuning.logged().outOfMemory()
                  && !TuningContext.compacts(advice.line().collector())) {
                int replayed =
                    tuning.fit().value().orElseThrow().replay().figures().collections().full();
                assertThat(after.collections().full())
                    .as(asked)
                    .isLessThanOrEqualTo(Math.max(replayed, tuning.logged().collections().full()));
                assertThat(after.concurrent().stalls()).as(asked).isZero();
              }
            });
  }

  @Property(tries = 6, seed = "24", shrinking = ShrinkingMode.OFF)
  void aHigherLoadGetsNoSmallerHeap(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    String flags =
        "jdk=17 cpus=4 -XX:+Use%sGC -Xms%dm -Xmx%<dm"
            .formatted(random.nextBoolean() ? "G1" : "Parallel", 1024 + 128 * random.nextInt(8));
    Run run = logged(flags);

    List<Long> heaps =
        Stream.of(1.0, 2.0, 4.0)
            .map(
                load ->
                    Tuner.tune(
                        run,
                        InputSummary.NONE,
                        TuneRequest.of(Goal.FOOTPRINT).withCurrentFlags(flags).withLoad(load),
                        Progress.NONE))
            .map(
                tuning ->
                    tuning.recommendations().stream()
                        .map(Recommendation::heapBytes)
                        .findFirst()
                        .orElse(tuning.today().heapBytes()))
            .toList();

    assertThat(heaps).as(flags).isSorted();
    assertThat(heaps.get(0))
        .as(flags)
        .isLessThan(FlagLine.parse(flags).number("MaxHeapSize").orElseThrow());
  }

  private static String flags(Random random) {
    int collector = random.nextInt(COLLECTORS.size());
    // From a heap that the application's 80 MB barely fit in, to a roomy one.
    int heapMb = (int) (96 * Math.pow(12, Math.pow(random.nextDouble(), 2))) / 2 * 2;
    return "jdk=%d cpus=%d -XX:+Use%sGC -Xms%dm -Xmx%<dm"
            .formatted(
                collector == 2 ? 8 : 17, 1 + random.nextInt(8), COLLECTORS.get(collector), heapMb)
        + (random.nextBoolean() ? " -Xmn" + heapMb / (3 + random.nextInt(5)) + "m" : "");
  }

  private static TuneRequest request(Random random, String flags) {
    TuneRequest request =
        TuneRequest.of(List.of(Goal.values()).get(random.nextInt(3))).withCurrentFlags(flags);
    request =
        switch (random.nextInt(5)) {
          case 0 -> request.withMaxHeap((32L + random.nextInt(2048)) * MB);
          case 1 -> request.withMemoryLimit((512L + random.nextInt(2048)) * MB);
          case 2 -> request.withMaxPause(Duration.ofMillis(5 + random.nextInt(200)));
          case 3 -> request.withLoad(1 + 3 * random.nextDouble());
          default -> request;
        };
    return random.nextBoolean()
        ? request
        : request.withJdk(List.of(17, 21, 25).get(random.nextInt(3)));
  }

  private static Run logged(String flags) throws IOException {
    Path folder = Files.createTempDirectory("gclab");
    try {
      return KnownApplication.logged(flags, folder);
    } finally {
      try (Stream<Path> logs = Files.list(folder)) {
        for (Path log : logs.toList()) {
          Files.delete(log);
        }
      }
      Files.delete(folder);
    }
  }

  private static Model counting(Model model, AtomicLong replays) {
    return (Model)
        Proxy.newProxyInstance(
            Model.class.getClassLoader(),
            new Class<?>[] {Model.class},
            (proxy, method, arguments) -> {
              replays.addAndGet(method.getReturnType() == Answer.class ? 1 : 0);
              Object result = method.invoke(model, arguments);
              return result instanceof Model shortened ? counting(shortened, replays) : result;
            });
  }
}
