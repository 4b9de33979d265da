package gclab.simulator.logs;

import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Trait;

/** {@code -Xlog:gc*} with the default decorators, as JDK 11 to 25 word it. */
final class UnifiedDialect implements Dialect {
  private static final int TAGS_WIDTH = "gc,metaspace".length();

  private final Jvm jvm;
  private final int jdk;
  private final Collector collector;
  private long nextId;
  private long cycleId;

  UnifiedDialect(Jvm jvm, int jdk) {
    this.jvm = jvm;
    this.jdk = jdk;
    collector = jvm.collector().orElseThrow();
  }

  @Override
  public void header(StringBuilder out) {
    line(
        out,
        0,
        "gc",
        "Using " + (collector == Collector.CMS ? "Concurrent Mark Sweep" : collector.label()));
    if (jdk < 17) {
      jvm.regionBytes()
          .ifPresent(bytes -> line(out, 0, "gc,heap", "Heap region size: " + megabytes(bytes)));
      return;
    }
    line(out, 0, "gc,init", "Version: " + jdk + " (release)");
    jvm.cpus()
        .ifPresent(
            cpus -> line(out, 0, "gc,init", "CPUs: " + cpus + " total, " + cpus + " available"));
    jvm.regionBytes()
        .ifPresent(bytes -> line(out, 0, "gc,init", "Heap Region Size: " + megabytes(bytes)));
    jvm.initialHeapBytes()
        .ifPresent(bytes -> line(out, 0, "gc,init", "Heap Initial Capacity: " + megabytes(bytes)));
    jvm.maxHeapBytes()
        .ifPresent(bytes -> line(out, 0, "gc,init", "Heap Max Capacity: " + megabytes(bytes)));
    jvm.parallelWorkers()
        .ifPresent(workers -> line(out, 0, "gc,init", "Parallel Workers: " + workers));
  }

  @Override
  public void pause(StringBuilder out, Pause pause) {
    if (pause.kind() == PauseKind.INITIAL_MARK) {
      cycleId = nextId++;
    }
    String id = id(pause.kind().collectsYoung() ? nextId++ : cycleId);
    String title = id + "Pause " + title(pause);
    long endNanos = pause.endNanos();
    line(out, pause.startNanos(), "gc,start", title);
    if (pause.has(Trait.PROMOTION_FAILED)) {
      line(out, endNanos, "gc,promotion", id + "Promotion failed");
    }
    if (pause.has(Trait.EVACUATION_FAILURE)) {
      if (jdk < 18) {
        line(out, endNanos, "gc", id + "To-space exhausted");
      } else {
        title += jdk < 22 ? " (Evacuation Failure)" : " (Evacuation Failure: Allocation)";
      }
    }
    if (pause.kind().collectsYoung() && collector == Collector.G1) {
      regions(out, pause, id + "Eden", Space.EDEN);
      regions(out, pause, id + "Survivor", Space.SURVIVOR);
      regions(out, pause, id + "Old", Space.OLD);
      regions(out, pause, id + "Humongous", Space.HUMONGOUS);
    } else if (pause.kind().collectsYoung()) {
      generations(out, pause, id);
    }
    SpaceChange heap = pause.heap().orElseThrow();
    line(
        out,
        endNanos,
        "gc",
        title
            + " "
            + megabytes(heap.beforeBytes())
            + "->"
            + megabytes(heap.afterBytes())
            + "("
            + megabytes(heap.capacityBytes().orElse(heap.afterBytes()))
            + ") "
            + millis(pause.durationNanos()));
  }

  private String title(Pause pause) {
    String cause = pause.cause().text().isEmpty() ? "" : " (" + pause.cause().text() + ")";
    return switch (pause.kind()) {
      case INITIAL_MARK -> "Initial Mark";
      case REMARK -> "Remark";
      case CLEANUP -> "Cleanup";
      case FULL -> "Full" + cause;
      default -> "Young" + (collector == Collector.G1 ? " (" + g1Step(pause) + ")" : "") + cause;
    };
  }

  private static String g1Step(Pause pause) {
    if (pause.kind() == PauseKind.MIXED) {
      return "Mixed";
    } else if (pause.has(Trait.CONCURRENT_START)) {
      return "Concurrent Start";
    }
    return pause.has(Trait.PREPARE_MIXED) ? "Prepare Mixed" : "Normal";
  }

  private void regions(StringBuilder out, Pause pause, String name, Space space) {
    SpaceChange change = pause.space(space).orElse(null);
    if (change != null && jvm.regionBytes().isPresent()) {
      boolean hasTarget = space == Space.EDEN || space == Space.SURVIVOR;
      String target =
          hasTarget ? "(" + regions(change.capacityBytes().orElse(change.afterBytes())) + ")" : "";
      line(
          out,
          pause.endNanos(),
          "gc,heap",
          name
              + " regions: "
              + regions(change.beforeBytes())
              + "->"
              + regions(change.afterBytes())
              + target);
    }
  }

  private long regions(long bytes) {
    return -Math.floorDiv(-bytes, jvm.regionBytes().orElseThrow());
  }

  private void generations(StringBuilder out, Pause pause, String id) {
    String young =
        collector == Collector.PARALLEL
            ? "PSYoungGen"
            : collector == Collector.CMS ? "ParNew" : "DefNew";
    String old =
        collector == Collector.PARALLEL
            ? "ParOldGen"
            : collector == Collector.CMS ? "CMS" : "Tenured";
    String parts =
        jdk >= 17 && pause.space(Space.EDEN).isPresent() && pause.space(Space.SURVIVOR).isPresent()
            ? " Eden: " + change(pause, Space.EDEN) + " From: " + change(pause, Space.SURVIVOR)
            : "";
    line(out, pause.endNanos(), "gc,heap", id + young + ": " + change(pause, Space.YOUNG) + parts);
    line(out, pause.endNanos(), "gc,heap", id + old + ": " + change(pause, Space.OLD));
  }

  private String change(Pause pause, Space space) {
    if (jdk < 17) {
      return LegacyText.change(pause, space);
    }
    SpaceChange change = pause.space(space).orElseThrow();
    return LegacyText.occupancy(new SpaceChange(0, change.beforeBytes(), change.capacityBytes()))
        + "->"
        + LegacyText.occupancy(change);
  }

  @Override
  public void markingBegan(StringBuilder out, long atNanos) {
    if (collector == Collector.G1) {
      cycleId = nextId++;
    }
    line(
        out,
        atNanos,
        "gc",
        id(cycleId) + (collector == Collector.G1 ? g1Cycle() : "Concurrent Mark"));
  }

  @Override
  public void markingEnded(StringBuilder out, long atNanos, long durationNanos) {
    if (collector == Collector.CMS) {
      line(out, atNanos, "gc", id(cycleId) + "Concurrent Mark " + millis(durationNanos));
    }
  }

  @Override
  public void cycleEnded(StringBuilder out, Cycle cycle, long sweptNanos) {
    long atNanos = cycle.endNanos();
    if (collector == Collector.G1) {
      if (cycle.outcome() == Cycle.Outcome.ABORTED) {
        line(out, atNanos, "gc,marking", id(cycleId) + "Concurrent Mark Abort");
      }
      String name = cycle.outcome() == Cycle.Outcome.UNDONE ? "Concurrent Undo Cycle" : g1Cycle();
      line(out, atNanos, "gc", id(cycleId) + name + " " + millis(cycle.durationNanos()));
    } else if (cycle.outcome() == Cycle.Outcome.COMPLETED) {
      line(out, atNanos, "gc", id(cycleId) + "Concurrent Sweep " + millis(sweptNanos));
      line(out, atNanos, "gc", id(cycleId) + "Concurrent Reset " + millis(0));
    }
  }

  private String g1Cycle() {
    return jdk < 17 ? "Concurrent Cycle" : "Concurrent Mark Cycle";
  }

  private static String id(long id) {
    return "GC(" + id + ") ";
  }

  private static String megabytes(long bytes) {
    return bytes / Units.MB + "M";
  }

  private static String millis(long nanos) {
    return Dialect.decimal(nanos, 6, 3) + "ms";
  }

  private static void line(StringBuilder out, long atNanos, String tags, String message) {
    out.append('[').append(Dialect.decimal(atNanos, 9, 3)).append("s][info][").append(tags);
    out.append(" ".repeat(TAGS_WIDTH - tags.length())).append("] ").append(message).append('\n');
  }
}
