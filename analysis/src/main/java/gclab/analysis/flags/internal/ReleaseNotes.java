package gclab.analysis.flags.internal;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import java.util.ArrayList;
import java.util.List;

/** What changes between two releases although the flags stay the same. */
record ReleaseNotes(int fromJdk, int toJdk, FlagLine line) {
  private static final String SMALL = " with one CPU or under 1792 MB of memory";

  List<String> all() {
    var notes = new ArrayList<String>();
    Collector collector = FlagCheck.collectorOf(line, toJdk);
    if (line.actedOnBy(toJdk).collector().isEmpty()) {
      notes.add(defaultCollector(FlagCheck.collectorOf(line, fromJdk), collector));
    }
    if (gains(JdkTrait.COMPACT_HEADERS_BY_DEFAULT) && !line.has("UseCompactObjectHeaders")) {
      notes.add("Object headers are compact by default on JDK " + toJdk + ", so objects shrink.");
    }
    if (gains(JdkTrait.INITIAL_HEAP_IS_MINIMAL)
        && !line.has("InitialRAMPercentage")
        && !line.has("InitialHeapSize")) {
      notes.add("Without -Xms, the heap now starts at its minimum, not at 1/64 of the memory.");
    }
    if (collector == Collector.G1
        && gains(JdkTrait.G1_ADAPTIVE_IHOP)
        && line.has("InitiatingHeapOccupancyPercent")
        && line.bool("G1UseAdaptiveIHOP").orElse(true)) {
      notes.add(
          "Since JDK 9, InitiatingHeapOccupancyPercent is only G1's starting value. Add -XX:-G1UseAdaptiveIHOP to hold it fixed.");
    }
    if (collector == Collector.ZGC
        && gains(JdkTrait.ZGC_GENERATIONAL_BY_DEFAULT)
        && !line.isOn("ZGenerational")) {
      notes.add("ZGC is now generational, and usually needs less spare heap than before.");
    }
    if (toJdk == FlagTable.OLDEST && line.update().isEmpty()) {
      for (Flag flag : line.flags()) {
        JdkNames.UPDATE
            .releases(flag.name())
            .ifPresent(
                since -> notes.add(flag.name() + " needs 8u" + since.getMinimum() + " or later."));
      }
    }
    long shareBytes = line.compressedReferences(collector, toJdk).largestShareBytes();
    if (gains(JdkTrait.MEMORY_SHARE_OUTRANKS_COMPRESSED_REFERENCES)
        && line.has("MaxRAMPercentage")
        && !line.has("MaxHeapSize")
        && !line.has("UseCompressedOops")
        && shareBytes > 0) {
      notes.add(
          "Where MaxRAMPercentage comes to more than %s, JDK %s caps the heap, and JDK %s gives up compressed pointers instead. Add -XX:+UseCompressedOops to keep the cap."
              .formatted(Units.size(shareBytes), fromJdk, toJdk));
    }
    return notes;
  }

  private String defaultCollector(Collector before, Collector after) {
    if (before != after) {
      return "The line names no collector, so it moves from %s to %s, the default of JDK %s. Add %s to stay."
          .formatted(before.label(), after.label(), toJdk, Flag.selecting(before));
    }
    String choice = "The line names no collector. JDK " + toJdk + " chooses " + after.label();
    if (!JdkTrait.SERIAL_IS_DEFAULT_ON_SMALL_MACHINES.in(toJdk)) {
      return "%s on every machine. Earlier releases choose Serial%s; add -XX:+UseSerialGC to stay with it there."
          .formatted(choice, SMALL);
    }
    return choice + (after == Collector.SERIAL ? " on one CPU." : ", or Serial" + SMALL + ".");
  }

  private boolean gains(JdkTrait trait) {
    return !trait.in(fromJdk) && trait.in(toJdk);
  }
}
