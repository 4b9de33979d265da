package gclab.simulator.logs;

import static gclab.simulator.logs.LegacyText.cause;
import static gclab.simulator.logs.LegacyText.stamp;
import static gclab.simulator.logs.LegacyText.took;

import gclab.parser.Units;
import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Trait;

/**
 * JDK 8's G1 under {@code -XX:+PrintGC}: the detailed form would need phases that are not
 * simulated.
 */
final class LegacyG1Dialect implements Dialect {
  @Override
  public void header(StringBuilder out) {
    out.append("CommandLine flags: -XX:+PrintGC -XX:+PrintGCTimeStamps -XX:+UseG1GC\n");
  }

  @Override
  public void pause(StringBuilder out, Pause pause) {
    String record =
        switch (pause.kind()) {
          case REMARK -> "[GC remark";
          case CLEANUP -> "[GC cleanup " + heap(pause);
          case FULL -> "[Full GC " + cause(pause) + " " + heap(pause);
          default ->
              "[GC pause "
                  + cause(pause)
                  + (pause.kind() == PauseKind.MIXED ? "(mixed)" : "(young)")
                  + (pause.has(Trait.CONCURRENT_START) ? " (initial-mark)" : "")
                  + (pause.has(Trait.EVACUATION_FAILURE) ? "-- " : " ")
                  + heap(pause);
        };
    out.append(stamp(pause.startNanos()))
        .append(record)
        .append(took(pause.durationNanos()))
        .append('\n');
  }

  private static String heap(Pause pause) {
    SpaceChange heap = pause.space(Space.HEAP).orElseThrow();
    return size(heap.beforeBytes())
        + "->"
        + size(heap.afterBytes())
        + "("
        + size(heap.capacityBytes().orElse(heap.afterBytes()))
        + ")";
  }

  private static String size(long bytes) {
    return bytes >= 100 * Units.MB ? bytes / Units.MB + "M" : LegacyText.kilobytes(bytes);
  }

  @Override
  public void markingBegan(StringBuilder out, long atNanos) {
    out.append(stamp(atNanos)).append("[GC concurrent-mark-start]\n");
  }

  @Override
  public void markingEnded(StringBuilder out, long atNanos, long durationNanos) {
    out.append(stamp(atNanos))
        .append("[GC concurrent-mark-end")
        .append(took(durationNanos))
        .append('\n');
  }

  @Override
  public void cycleEnded(StringBuilder out, Cycle cycle, long sweptNanos) {
    if (cycle.outcome() == Cycle.Outcome.ABORTED) {
      out.append(stamp(cycle.endNanos())).append("[GC concurrent-mark-abort]\n");
    }
  }
}
