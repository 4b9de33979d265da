package gclab.simulator.tune;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.Flag.Topic;
import gclab.analysis.flags.FlagLine;
import gclab.parser.Units;
import gclab.simulator.Figures;
import java.util.ArrayList;
import java.util.Comparator;

/** Flags and figures as the advice writes them. */
final class Wording {
  private Wording() {}

  /** The collector, then the heap, then the rest, with sizes in their short forms. */
  static FlagLine line(FlagLine line, int jdk) {
    var flags = new ArrayList<Flag>();
    boolean fixedYoung =
        line.has("NewSize") && line.number("NewSize").equals(line.number("MaxNewSize"));
    for (Flag flag : line.filter(Flag::shapesGc).effective().flags()) {
      String prefix =
          switch (flag.name()) {
            case "MaxHeapSize" -> "-Xmx";
            case "InitialHeapSize" -> "-Xms";
            case "NewSize", "MaxNewSize" -> fixedYoung ? "-Xmn" : "-XX:" + flag.name() + "=";
            default -> "-XX:" + flag.name() + "=";
          };
      flags.add(
          flag.name().endsWith("Size") && flag.number().isPresent()
              ? Flag.size(prefix, flag.number().getAsLong())
              : flag);
    }
    flags.sort(
        Comparator.comparing(
            (Flag flag) ->
                flag.topic() == Topic.COLLECTOR
                    ? 0
                    : flag.topic() == Topic.HEAP ? 1 : flag.name().endsWith("NewSize") ? 2 : 3));
    return FlagLine.EMPTY.withFlags(flags.stream().distinct().toList()).unlockedFor(jdk);
  }

  static String size(long bytes) {
    return Units.size((double) bytes);
  }

  static String duration(long nanos) {
    return Units.duration((double) nanos);
  }

  /** "total pause time from 4.1 s to 1.2 s": the figures that the request is about. */
  static String effect(TuneRequest request, Figures before, Figures after) {
    if (before.outOfMemory()) {
      return "no OutOfMemoryError, and " + duration(after.totalNanos()) + " of pauses in all";
    }
    String total = "total pause time " + fromTo(before.totalNanos(), after.totalNanos());
    String longest = "the longest pause " + fromTo(before.maxNanos(), after.maxNanos());
    if (request.goal() == Goal.LATENCY) {
      return "p99 " + fromTo(before.p99Nanos(), after.p99Nanos()) + " and " + longest;
    }
    return request.maxPause().isPresent() ? total + " and " + longest : total;
  }

  static String fromTo(long beforeNanos, long afterNanos) {
    return "from " + duration(beforeNanos) + " to " + duration(afterNanos);
  }
}
