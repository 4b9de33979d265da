package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.collector.Knob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The decisions that make a {@link Line} out of today's flags.
 *
 * @param collector empty if the log does not name it
 * @param heapBytes zero if the log has no sizes
 * @param remedies the findings whose intents it follows
 * @param turns the flags that were chosen for each setting
 * @param given flags that the caller adds to all these
 */
record Draft(
    Optional<Collector> collector,
    long heapBytes,
    List<Finding> remedies,
    Map<Knob.Setting, FlagLine> turns,
    FlagLine given) {
  Draft(Optional<Collector> collector, long heapBytes, List<Finding> remedies) {
    this(collector, heapBytes, remedies, Map.of(), FlagLine.EMPTY);
  }

  /** Today's flags with these added. */
  static Draft given(FlagLine flags, TuningContext context) {
    return new Draft(
        flags.collector().or(context.today::collector),
        flags.number("MaxHeapSize").orElse(context.heapBytes),
        List.of(),
        Map.of(),
        flags.filter(flag -> flag.topic() != Flag.Topic.COLLECTOR).without("MaxHeapSize"));
  }

  /** The same decisions in another heap, but for young sizes, which might fill a smaller one. */
  Draft inHeap(long otherBytes) {
    var others = new TreeMap<>(turns);
    others.computeIfPresent(
        Knob.Setting.INITIAL_HEAP, (any, old) -> FlagLine.of(Flag.size("-Xms", otherBytes)));
    if (otherBytes < heapBytes) {
      others.keySet().removeAll(List.of(Knob.Setting.YOUNG_SIZE, Knob.Setting.YOUNG_CAP));
    }
    return new Draft(collector, otherBytes, remedies, others, given);
  }

  Draft toggling(Finding cause) {
    var others = new ArrayList<>(remedies);
    if (!others.remove(cause)) {
      others.add(cause);
    }
    return new Draft(collector, heapBytes, others, turns, given);
  }

  Draft turning(Knob.Setting setting, FlagLine choice) {
    var others = new TreeMap<>(turns);
    others.put(setting, choice);
    return new Draft(collector, heapBytes, remedies, others, given);
  }
}
