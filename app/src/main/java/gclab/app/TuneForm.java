package gclab.app;

import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Sizes;
import gclab.analysis.window.Durations;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.TuneRequest;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The goal and constraints of a tuning as typed, on the command line or in a page. Null is unset.
 */
public record TuneForm(
    @Nullable String goal,
    @Nullable String currentFlags,
    @Nullable String maxHeap,
    @Nullable String memoryLimit,
    @Nullable String maxPause,
    @Nullable String jdk,
    @Nullable String cpus,
    @Nullable String collector) {

  /** Throws {@link BadInputException} for a value that cannot be read. */
  public TuneRequest request() {
    var request =
        TuneRequest.of(
            goal == null
                ? Goal.THROUGHPUT
                : choice("goal", goal, List.of(Goal.values()), Goal::id));
    request = currentFlags == null ? request : request.withCurrentFlags(currentFlags);
    request = maxHeap == null ? request : request.withMaxHeap(Sizes.parse(maxHeap));
    request = memoryLimit == null ? request : request.withMemoryLimit(Sizes.parse(memoryLimit));
    request =
        maxPause == null
            ? request
            : request.withMaxPause(Durations.parse("The maximum pause", maxPause));
    request = jdk == null ? request : request.withJdk(FlagTable.parseRelease(jdk.strip()));
    request = cpus == null ? request : request.withCpus(wholeCpus(cpus));
    return collector == null
        ? request
        : request.withCollector(
            choice("collector", collector, List.of(Collector.values()), Collector::id));
  }

  /** A container's limit may be a fraction, or Kubernetes's thousandths; the JVM rounds it up. */
  private static int wholeCpus(String typed) {
    String text = typed.strip();
    if (!text.matches("\\d{1,4}(\\.\\d{1,3})?|\\d{1,7}m")) {
      throw new BadInputException("'" + typed + "' is not a number of CPUs, such as 4.");
    }
    return (int)
        Math.ceil(
            text.endsWith("m")
                ? Double.parseDouble(text.replace("m", "")) / 1000
                : Double.parseDouble(text));
  }

  private static <T> T choice(String what, String typed, List<T> choices, Function<T, String> id) {
    return choices.stream()
        .filter(choice -> id.apply(choice).equalsIgnoreCase(typed.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "There is no "
                        + what
                        + " '"
                        + typed
                        + "'. Choose from "
                        + String.join(", ", choices.stream().map(id).toList())
                        + "."));
  }
}
