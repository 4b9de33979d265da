package gclab.analysis.flags;

import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.List;

/** What changes between two releases although the flags stay the same. */
final class ReleaseNotes {
  private ReleaseNotes() {}

  static List<String> between(int fromJdk, int toJdk, FlagLine line) {
    var notes = new ArrayList<String>();
    Collector before = FlagCheck.collectorOf(line, fromJdk);
    Collector after = FlagCheck.collectorOf(line, toJdk);
    if (before != after) {
      notes.add(
          "The line names no collector, so it moves from "
              + before.label()
              + " to "
              + after.label()
              + ", the default of JDK "
              + toJdk
              + ". Add "
              + Flag.selecting(before)
              + " to stay.");
    } else if (line.collector().isEmpty()) {
      notes.add(
          "The line names no collector. JDK "
              + toJdk
              + " chooses "
              + after.label()
              + (after == Collector.SERIAL
                  ? " on one CPU."
                  : ", or Serial with one CPU or under 1792 MB of memory."));
    }
    if (after == Collector.G1
        && fromJdk <= 8
        && toJdk > 8
        && line.has("InitiatingHeapOccupancyPercent")
        && line.bool("G1UseAdaptiveIHOP").orElse(true)) {
      notes.add(
          "Since JDK 9, InitiatingHeapOccupancyPercent is only G1's starting value. Add -XX:-G1UseAdaptiveIHOP to hold it fixed.");
    }
    if (after == Collector.ZGC && fromJdk < 23 && toJdk >= 23 && !line.isOn("ZGenerational")) {
      notes.add(
          "ZGC is generational on JDK "
              + toJdk
              + ", and usually needs less spare heap than before.");
    }
    return notes;
  }
}
