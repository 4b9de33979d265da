package gclab.app.ask;

import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Sizes;
import gclab.analysis.window.Durations;
import gclab.parser.BadInputException;
import gclab.parser.event.Collector;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.TuneRequest;
import java.util.List;
import java.util.function.Function;

/** Reads the goal and the limits of a tuning. */
final class TuneFields {
  private TuneFields() {}

  /** Throws {@link BadInputException} for a value that cannot be read. */
  static TuneRequest request(Values values) {
    String goal = values.text(Field.GOAL);
    String maxHeap = values.text(Field.MAX_HEAP);
    String memoryLimit = values.text(Field.MEMORY_LIMIT);
    String resident = values.text(Field.RESIDENT);
    String maxPause = values.text(Field.MAX_PAUSE);
    String jdk = values.text(Field.JDK);
    String cpus = values.text(Field.CPUS);
    String collector = values.text(Field.COLLECTOR);
    var request = TuneRequest.of(goal == null ? Goal.THROUGHPUT : goal(goal));
    request = request.withCurrentFlags(values.textOrEmpty(Field.CURRENT_FLAGS));
    request = request.withLoad(values.factor(Field.LOAD));
    request = maxHeap == null ? request : request.withMaxHeap(Sizes.parse(maxHeap));
    request =
        memoryLimit == null ? request : request.withMemoryLimit(Sizes.parseLimit(memoryLimit));
    request =
        maxPause == null
            ? request
            : request.withMaxPause(Durations.parse("The maximum pause", maxPause));
    request = resident == null ? request : request.withResident(Sizes.parse(resident));
    request = jdk == null ? request : request.withJdk(FlagTable.parseRelease(jdk.strip()));
    request = cpus == null ? request : request.withCpus(cpuLimit(cpus));
    return collector == null
        ? request
        : request.withCollector(
            choice("collector", collector, List.of(Collector.values()), Collector::id));
  }

  /** A container's limit may be a fraction, or Kubernetes's thousandths. */
  private static double cpuLimit(String typed) {
    String text = typed.strip();
    if (!text.matches("\\d{1,4}(\\.\\d{1,3})?|\\d{1,7}m")) {
      throw new BadInputException("'" + typed + "' is not a number of CPUs, such as 4.");
    }
    return text.endsWith("m")
        ? Double.parseDouble(text.replace("m", "")) / 1000
        : Double.parseDouble(text);
  }

  static Goal goal(String typed) {
    return choice("goal", typed, List.of(Goal.values()), Goal::id);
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
