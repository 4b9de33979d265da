package gclab.simulator.logs;

import static gclab.simulator.logs.LegacyText.cause;
import static gclab.simulator.logs.LegacyText.change;
import static gclab.simulator.logs.LegacyText.occupancy;
import static gclab.simulator.logs.LegacyText.stamp;
import static gclab.simulator.logs.LegacyText.took;

import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;

/** JDK 8's {@code -XX:+PrintGCDetails} under Serial, Parallel and CMS. */
record LegacyDialect(Collector collector) implements Dialect {
  @Override
  public void header(StringBuilder out) {
    out.append("CommandLine flags: -XX:+PrintGC -XX:+PrintGCDetails -XX:+PrintGCTimeStamps -XX:+")
        .append(collector.flagName())
        .append('\n');
  }

  @Override
  public void pause(StringBuilder out, Pause pause) {
    String record =
        switch (pause.kind()) {
          case INITIAL_MARK -> "[GC (CMS Initial Mark) [1 CMS-initial-mark: " + occupancies(pause);
          case REMARK -> "[GC (CMS Final Remark) [1 CMS-remark: " + occupancies(pause);
          default ->
              (collector == Collector.PARALLEL ? parallel(pause) : generational(pause))
                  + " "
                  + change(pause, Space.HEAP);
        };
    out.append(stamp(pause.startNanos()))
        .append(record)
        .append(took(pause.durationNanos()))
        .append('\n');
  }

  private static String occupancies(Pause pause) {
    return occupancy(pause.space(Space.OLD).orElseThrow())
        + "] "
        + occupancy(pause.heap().orElseThrow());
  }

  private static String parallel(Pause pause) {
    String young = "[PSYoungGen: " + change(pause, Space.YOUNG) + "]";
    return pause.kind() == PauseKind.FULL
        ? "[Full GC " + cause(pause) + young + " [ParOldGen: " + change(pause, Space.OLD) + "]"
        : "[GC " + cause(pause) + (pause.has(Trait.PROMOTION_FAILED) ? "--" : "") + young;
  }

  private String generational(Pause pause) {
    String stamp = stamp(pause.startNanos());
    boolean failed = pause.has(Trait.PROMOTION_FAILED);
    String young =
        "[GC "
            + cause(pause)
            + stamp
            + (collector == Collector.CMS
                ? "[ParNew" + (failed ? " (promotion failed)" : "")
                : "[DefNew" + (failed ? " (promotion failed) " : ""))
            + ": ";
    if (pause.kind() != PauseKind.FULL) {
      return young + change(pause, Space.YOUNG) + took(pause.durationNanos());
    }
    String old =
        stamp
            + (collector == Collector.CMS ? "[CMS" + interruption(pause) : "[Tenured")
            + ": "
            + change(pause, Space.OLD)
            + took(pause.durationNanos());
    if (!failed && !pause.has(Trait.BEGAN_AS_YOUNG)) {
      return "[Full GC " + cause(pause) + old;
    }
    // The simulation times the pause as a whole, so all of it is shown in the old collection.
    var before = pause.space(Space.YOUNG).orElseThrow();
    String full = LegacyText.kilobytes(before.beforeBytes());
    return young
        + full
        + "->"
        + full
        + "("
        + LegacyText.kilobytes(before.capacityBytes().orElse(before.beforeBytes()))
        + ")"
        + took(0)
        + old;
  }

  private static String interruption(Pause pause) {
    if (pause.has(Trait.CONCURRENT_MODE_FAILURE)) {
      return " (concurrent mode failure)";
    }
    return pause.has(Trait.CONCURRENT_MODE_INTERRUPTED) ? " (concurrent mode interrupted)" : "";
  }

  @Override
  public void markingBegan(StringBuilder out, long atNanos) {
    out.append(stamp(atNanos)).append("[CMS-concurrent-mark-start]\n");
  }

  @Override
  public void markingEnded(StringBuilder out, long atNanos, long durationNanos) {
    phaseEnded(out, "mark", atNanos, durationNanos);
  }

  @Override
  public void cycleEnded(StringBuilder out, Cycle cycle, long sweptNanos) {
    if (cycle.outcome() == Cycle.Outcome.COMPLETED) {
      phaseEnded(out, "sweep", cycle.endNanos(), sweptNanos);
      phaseEnded(out, "reset", cycle.endNanos(), 0);
    }
  }

  private static void phaseEnded(
      StringBuilder out, String phase, long atNanos, long durationNanos) {
    String seconds = Dialect.decimal(durationNanos, 9, 3);
    out.append(stamp(atNanos))
        .append("[CMS-concurrent-" + phase + ": " + seconds + "/" + seconds + " secs]\n");
  }
}
