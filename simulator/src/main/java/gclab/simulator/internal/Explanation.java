package gclab.simulator.internal;

import static gclab.analysis.jvm.ResolvedJvm.MB;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.internal.Units;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.ReplaySums;
import java.util.ArrayList;
import java.util.List;

/** Says why one simulated run differs from another, by the mechanisms that account for the time. */
final class Explanation {
  /** A change smaller than this factor is not worth a word. */
  private static final double NOTABLE = 1.15;

  private final ReplaySums before;
  private final ReplaySums after;
  private final List<String> clauses = new ArrayList<>();

  private Explanation(ReplaySums before, ReplaySums after) {
    this.before = before;
    this.after = after;
  }

  static String of(Listener.Shortage shortage, double liveMb, ResolvedJvm jvm) {
    return shortage == Listener.Shortage.METASPACE
        ? "The log shows more class metadata than MaxMetaspaceSize allows."
        : "The live data, up to about %s, leaves the collector no room to work in a heap of %s."
            .formatted(size(liveMb), size(jvm.heap().maxMb()));
  }

  static String between(ReplaySums before, ReplaySums after) {
    String text = String.join("; ", new Explanation(before, after).clauses());
    return text.isEmpty()
        ? "Collections come about as often as logged, and each has about as much to do."
        : Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
  }

  private List<String> clauses() {
    if (after.inCycles) {
      cycles();
    } else if (before.inCycles) {
      String cycles = Units.count(before.cycles, "concurrent cycle");
      String fulls = after.fulls > 0 ? " and " + Units.count(after.fulls, "full collection") : "";
      say("the work of %s is done in %s%s", cycles, Units.count(after.young, "young pause"), fulls);
    } else {
      youngPauses();
      oldCollections();
    }
    if (grows(after) && !grows(before)) {
      say(
          "the heap grows by %s during pauses, which AlwaysPreTouch makes long (an -Xms as large as -Xmx avoids that)",
          size(after.touchedMb));
    }
    return clauses;
  }

  private void cycles() {
    String busy = Units.duration(Units.MILLISECOND * after.busyMs);
    String was =
        Units.duration(Units.MILLISECOND * before.busyMs) + " in " + Units.count(before.cycles);
    String cycles = Units.count(after.cycles, "concurrent cycle");
    if (!before.inCycles) {
      say(
          "the work of the pauses is done beside the application, in %s that take %s",
          cycles, busy);
    } else if (differs(before.cycles, after.cycles) || differs(before.busyMs, after.busyMs)) {
      say("collecting takes %s in %s, instead of %s", busy, cycles, was);
    }
    if (after.stalls > 0) {
      String stalls = Units.count(after.stalls, "stall");
      say("the heap runs out before a cycle has freed it, which makes %s", stalls);
    } else if (before.stalls > 0) {
      say("every cycle ends before the heap runs out");
    }
    if (after.pacedNanos > 0) {
      say("pacing holds a thread up for %s in all", Units.duration(after.pacedNanos));
    }
  }

  private void youngPauses() {
    if (before.young == 0 || after.young == 0) {
      clauses.add(
          after.young == 0
              ? "eden never fills, or only full collections empty it"
              : "young collections take over from full ones");
      return;
    }
    double edenBefore = before.edenMb / before.young;
    double edenAfter = after.edenMb / after.young;
    if (differs(before.young, after.young)) {
      String arrays =
          2 * after.humongous > after.young ? "humongous arrays start most pauses and " : "";
      String eden =
          differs(edenBefore, edenAfter)
              ? "averages " + size(edenAfter) + " instead of " + size(edenBefore)
              : "fills " + (after.young > before.young ? "sooner" : "later");
      String often = often((double) after.young / before.young);
      say("%seden %s, so young pauses come %s", arrays, eden, often);
    }
    double copiedBefore = before.copiedMb / before.young;
    double copiedAfter = after.copiedMb / after.young;
    double nanosBefore = Units.MILLISECOND * before.youngMs / before.young;
    double nanosAfter = Units.MILLISECOND * after.youngMs / after.young;
    if (!differs(nanosBefore, nanosAfter)) {
      return;
    }
    boolean longer = nanosAfter > nanosBefore;
    String takes =
        "takes " + Units.duration(nanosAfter) + " instead of " + Units.duration(nanosBefore);
    if (differs(copiedBefore, copiedAfter) && longer == (copiedAfter > copiedBefore)) {
      say(
          "a young pause copies %s instead of %s and %s",
          size(copiedAfter), size(copiedBefore), takes);
    } else if (grows(before) == grows(after)) {
      String speed = longer ? "more slowly" : "faster";
      say("this JVM scans and copies %s, so a young pause %s", speed, takes);
    }
  }

  private void oldCollections() {
    int fullBefore = before.forcedFulls;
    int fullAfter = after.forcedFulls;
    boolean more = fullAfter > fullBefore;
    String promotion =
        differs(before.promotedMb, after.promotedMb)
                && (after.promotedMb > before.promotedMb) == more
            ? size(after.promotedMb)
                + " is promoted instead of "
                + size(before.promotedMb)
                + " and "
            : "";
    if (differs(fullBefore, fullAfter) && more) {
      boolean fails = after.failed > before.failed;
      String why = fails ? "concurrent collection falls behind" : "the old generation fills";
      say("%s%s, which takes %s", promotion, why, Units.count(fullAfter, "full collection"));
    } else if (differs(fullBefore, fullAfter) && fullAfter == 0) {
      say("%sno full collection is needed", promotion);
    } else if (differs(fullBefore, fullAfter)) {
      say("%sthe old generation fills less often", promotion);
    } else if (after.ofCycles > 2 * before.ofCycles && 5 * after.ofCycles > after.young) {
      say("concurrent cycles add %s", Units.count(after.ofCycles - before.ofCycles, "pause"));
    }
    int avoided = (before.fulls - fullBefore) - (after.fulls - fullAfter);
    if (avoided > 0) {
      say(
          "%s for metaspace or System.gc() would not happen",
          Units.count(avoided, "full collection"));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The module does not depend on those annotations.
  private void say(String clause, Object... values) {
    clauses.add(clause.formatted(values));
  }

  /** Whether pauses have to touch a notable amount of new heap. */
  private static boolean grows(ReplaySums sums) {
    return sums.touchedMb > 0.2 * sums.capacityMb;
  }

  private static String size(double mb) {
    return Units.size(MB * mb);
  }

  private static String often(double factor) {
    return factor > 1
        ? Units.number(Math.round(10 * factor) / 10.0) + " times as often"
        : Units.percent(Math.min(99, Math.round(100 * (1 - factor))) / 100.0) + " less often";
  }

  private static boolean differs(double a, double b) {
    return a > NOTABLE * b || b > NOTABLE * a;
  }
}
