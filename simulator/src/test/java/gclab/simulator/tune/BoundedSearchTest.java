package gclab.simulator.tune;

import static gclab.parser.Units.MB;
import static org.assertj.core.api.Assertions.assertThat;

import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.KnownApplication;
import gclab.simulator.Model;
import gclab.simulator.Simulator;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever JVM wrote the log, sick ones included, a tuning ends after a bounded number of replays.
 */
class BoundedSearchTest {
  /** Four collectors, at most six heaps each and the curve's, three passes of some 30 choices. */
  private static final int MOST_REPLAYS = 3000;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void anyFittedWorkloadEnds(int seed, @TempDir Path folder) throws IOException {
    var random = new Random(seed * 7919L);
    String collector = List.of("Serial", "Parallel", "ConcMarkSweep", "G1").get(seed % 4);
    // From a heap that the application's 80 MB barely fit in, to a roomy one.
    int heapMb = (int) (96 * Math.pow(12, Math.pow(random.nextDouble(), 2))) / 2 * 2;
    String flags =
        "jdk=%d cpus=%d -XX:+Use%sGC -Xms%dm -Xmx%dm -Xmn%dm"
            .formatted(
                seed % 4 == 2 ? 8 : 17,
                1 + random.nextInt(8),
                collector,
                heapMb,
                heapMb,
                heapMb / (3 + random.nextInt(5)));
    Run run = KnownApplication.logged(flags, folder);
    TuneRequest request =
        TuneRequest.of(List.of(Goal.values()).get(seed % 3)).withCurrentFlags(flags);
    request =
        random.nextBoolean() ? request : request.withMaxHeap((32L + random.nextInt(4096)) * MB);
    var replays = new AtomicLong();

    Tuning tuning =
        Tuner.tune(
            run,
            List.of(),
            InputSummary.NONE,
            request,
            Progress.NONE,
            (logged, stated) -> {
              Answer<Model> fitted = Simulator.fit(logged, stated);
              return fitted
                  .value()
                  .map(model -> Answer.of(counting(model, replays)))
                  .orElse(fitted);
            });

    assertThat(replays.get()).as(flags).isLessThanOrEqualTo(MOST_REPLAYS);
    long mostBytes =
        Math.min(
            request.maxHeapBytes().orElse(Long.MAX_VALUE),
            request.goal() == Goal.FOOTPRINT ? heapMb * MB : Long.MAX_VALUE);
    assertThat(tuning.recommendations())
        .allSatisfy(advice -> assertThat(advice.heapBytes()).isBetween(1L, mostBytes));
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
