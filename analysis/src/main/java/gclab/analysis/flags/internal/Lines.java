package gclab.analysis.flags.internal;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.Problem;
import gclab.parser.event.Collector;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares and edits flag lines by what they set, so that -Xmx1g equals -XX:MaxHeapSize=1024m. */
public final class Lines {
  /** Values chosen for one collector seldom suit another. */
  private static final String[] TUNED_PER_COLLECTOR = {
    "NewSize",
    "MaxNewSize",
    "NewRatio",
    "OldSize",
    "SurvivorRatio",
    "TargetSurvivorRatio",
    "MaxTenuringThreshold",
    "MaxGCPauseMillis",
    "GCTimeRatio",
    "ConcGCThreads",
    "OldPLABSize"
  };

  private Lines() {}

  /** The flags of {@code line} whose setting {@code other} lacks. */
  public static FlagLine beyond(FlagLine line, FlagLine other) {
    return line.filter(flag -> !holds(other, flag));
  }

  public static boolean same(FlagLine one, FlagLine other) {
    return beyond(one, other).isEmpty() && beyond(other, one).isEmpty();
  }

  /** Whether the line ends up with this flag's value for all that the flag sets. */
  private static boolean holds(FlagLine line, Flag flag) {
    if (!flag.isHotSpot()) {
      return line.flags().contains(flag);
    }
    return flag.namesSet().stream()
        .allMatch(
            name ->
                line.find(name)
                    .filter(found -> Sizes.same(found.value(), flag.value()))
                    .isPresent());
  }

  /** Whether they set something in common. */
  public static boolean overlap(Flag one, Flag other) {
    return !Collections.disjoint(one.namesSet(), other.namesSet());
  }

  /** Takes out what these flags set; one without a value stands for any value. */
  public static FlagLine minus(FlagLine line, FlagLine unwanted) {
    return line.filter(
        flag ->
            unwanted.flags().stream()
                .noneMatch(
                    gone ->
                        overlap(gone, flag)
                            && (gone.value().isEmpty() || Sizes.same(gone.value(), flag.value()))));
  }

  /** The line under this collector, without what was tuned for another. */
  public static FlagLine under(FlagLine line, Collector collector) {
    if (line.collector().orElse(collector) != collector) {
      return line.without(TUNED_PER_COLLECTOR).switchedTo(collector);
    }
    return line.isOn(collector.flagName()) ? line : line.switchedTo(collector);
  }

  /** The line with this maximum in place of whatever gave it one. */
  public static FlagLine withMaxHeap(FlagLine line, long bytes) {
    return line.without(
            "MaxHeapSize",
            "MaxRAM",
            "MaxRAMPercentage",
            "MinRAMPercentage",
            "MaxRAMFraction",
            "MinRAMFraction",
            "UseCGroupMemoryLimitForHeap")
        .plus(Flag.size("-Xmx", bytes));
  }

  /** The line with a heap that starts and stays at this size. */
  public static FlagLine withFixedHeap(FlagLine line, long bytes) {
    return line.filter(flag -> flag.topic() != Flag.Topic.HEAP)
        .plus(Flag.size("-Xms", bytes), Flag.size("-Xmx", bytes));
  }

  /**
   * The line as it is pasted, in order. It loses the flags that the checks object to only since it
   * changed from {@code today}.
   */
  public static FlagLine tidy(FlagLine line, FlagLine today, int jdk) {
    FlagLine bare = inOrder(line.filter(flag -> flag.topic() != Flag.Topic.UNLOCK));
    Set<String> unsuited = objections(bare, jdk);
    if (!unsuited.isEmpty()) {
      unsuited.removeAll(objections(today, jdk));
    }
    return bare.filter(flag -> flag.topic() != Flag.Topic.TUNING || !unsuited.contains(flag.word()))
        .unlockedFor(jdk);
  }

  private static Set<String> objections(FlagLine line, int jdk) {
    return FlagCheck.problems(line.unlockedFor(jdk), jdk).stream()
        .filter(
            problem ->
                problem.kind() == Problem.Kind.CONFLICTING
                    || problem.kind() == Problem.Kind.INEFFECTIVE)
        .map(Problem::flag)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The collector, the heap, the young generation and the rest, with sizes in short form. */
  public static FlagLine inOrder(FlagLine line) {
    boolean fixedYoung = line.number("NewSize").equals(line.number("MaxNewSize"));
    List<String> first = List.of("InitialHeapSize", "MaxHeapSize", "NewSize", "MaxNewSize");
    return FlagLine.EMPTY.withFlags(
        line.effective().flags().stream()
            .map(flag -> shortForm(flag, fixedYoung))
            .distinct()
            .sorted(
                Comparator.comparingInt(
                    flag ->
                        flag.topic() == Flag.Topic.COLLECTOR
                            ? -1
                            : first.contains(flag.name())
                                ? first.indexOf(flag.name())
                                : first.size()))
            .toList());
  }

  private static Flag shortForm(Flag flag, boolean fixedYoung) {
    if (!flag.shapesGc()
        || !flag.name().endsWith("Size")
        || flag.number().isEmpty()
        || flag.namesSet().size() > 1) {
      return flag;
    }
    String prefix =
        flag.name().equals("MaxHeapSize")
            ? "-Xmx"
            : fixedYoung && flag.name().endsWith("NewSize") ? "-Xmn" : "-XX:" + flag.name() + "=";
    return Flag.size(prefix, flag.number().getAsLong());
  }
}
