package gclab.analysis.findings.rules;

import static gclab.parser.Units.GB;
import static gclab.parser.Units.MB;
import static gclab.parser.Units.MILLISECOND;
import static gclab.parser.Units.SECOND;
import static gclab.parser.Units.size;

import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.Sizes;
import gclab.parser.event.Collector;
import gclab.parser.event.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/** Remedies that several rules give, with values for the run at hand. */
final class Remedies {
  /** Up to here references take four bytes under every collector that can compress them. */
  static final long LARGEST_COMPRESSED_HEAP = 31 * GB;

  /** A heap of up to this size holds less than the largest compressed one. */
  static final long SMALLEST_USEFUL_WIDE_HEAP = 48 * GB;

  /** The rest is for metaspace, threads, code, buffers and the collector's own tables. */
  static final double HEAP_SHARE_OF_MEMORY = 0.75;

  static final String HEAP_DUMP_ON_ERROR = "-XX:+HeapDumpOnOutOfMemoryError";

  private Remedies() {}

  static Remedy tune(String text, String... add) {
    return new Remedy(text, List.of(add), List.of(), Remedy.Kind.TUNING);
  }

  static Remedy set(String text, String... add) {
    return new Remedy(text, List.of(add), List.of(), Remedy.Kind.SETTING);
  }

  static Remedy investigate(String text, String... add) {
    return new Remedy(text, List.of(add), List.of(), Remedy.Kind.INVESTIGATION);
  }

  /** Rounds up to a size that people would type: one of eight steps between powers of two. */
  static long roundUp(double bytes) {
    long step = step(bytes);
    return (long) Math.ceil(bytes / (double) step) * step;
  }

  static long roundDown(double bytes) {
    long step = step(bytes);
    return Math.max(1, (long) (bytes / (double) step)) * step;
  }

  private static long step(double bytes) {
    return Math.max(8 * MB, Long.highestOneBit((long) bytes) / 4);
  }

  /** Both ends, since a stale -Xms above a new -Xmx stops a JVM from starting. */
  static List<String> fixedHeap(long bytes) {
    return List.of("-Xms" + Sizes.format(bytes), "-Xmx" + Sizes.format(bytes));
  }

  /** Three times the live set and at least half as much again as now, as far as memory allows. */
  static Remedy largerHeap(Subject subject, String then) {
    if (subject.room().maxBytes().isEmpty()) {
      return tune(
          ("Give the heap more room: raise -Xms and, if it is lower, -Xmx above the "
                  + size((double) subject.room().committedBytes())
                  + " that the log shows. "
                  + then)
              .strip());
    }
    long now = subject.room().heapBytes();
    long wanted = roundUp(Math.max(1.5 * (double) now, 3.0 * (double) subject.liveBytes()));
    if (wanted > LARGEST_COMPRESSED_HEAP
        && wanted < SMALLEST_USEFUL_WIDE_HEAP
        && !subject.uses(Collector.ZGC)) {
      wanted =
          now * 1.2 <= LARGEST_COMPRESSED_HEAP
              ? LARGEST_COMPRESSED_HEAP
              : SMALLEST_USEFUL_WIDE_HEAP;
    }
    long heap = Math.min(wanted, affordableHeap(subject));
    if (heap < now * 1.15) {
      return investigate(
          ("A heap of "
                  + size((double) wanted)
                  + " would help, but there is no memory for it: raise the machine's or container's memory to "
                  + size(wanted / HEAP_SHARE_OF_MEMORY)
                  + ", or keep less data. "
                  + then)
              .strip());
    }
    return tune(
        ("Raise the heap from " + size((double) now) + " to " + size((double) heap) + ". " + then)
            .strip(),
        "-Xmx" + Sizes.format(heap));
  }

  static long affordableHeap(Subject subject) {
    OptionalLong memory = subject.jvm().memoryBytes();
    return memory.isPresent()
        ? roundDown(memory.getAsLong() * HEAP_SHARE_OF_MEMORY)
        : Long.MAX_VALUE;
  }

  /**
   * Doubles the young generation, and grows the heap if the old generation cannot spare the room.
   */
  static Remedy largerYoung(Subject subject, String then, String... more) {
    long young = youngBytes(subject);
    long heap = subject.room().heapBytes();
    if (young == 0 || !subject.collectorKnown()) {
      return tune(
          ("Double the young generation with -Xmn, and add as much to -Xmx. " + then).strip());
    }
    List<String> add = new ArrayList<>();
    String text;
    if (subject.uses(Collector.G1)) {
      long larger =
          Math.min(
              roundUp(2.0 * (double) subject.room().committedBytes()), affordableHeap(subject));
      text =
          "G1 sizes the young generation from the pause goal and the committed heap, so raise whichever holds it back.";
      if (subject.flaggedGoalNanos().orElse(SECOND) < 100 * MILLISECOND) {
        add.add("-XX:MaxGCPauseMillis=" + 2 * subject.flaggedGoalNanos().getAsLong() / MILLISECOND);
      } else if (larger > subject.room().committedBytes()
          && subject.room().maxBytes().isPresent()) {
        add.addAll(larger <= heap ? List.of("-Xms" + Sizes.format(larger)) : fixedHeap(larger));
      }
    } else {
      long larger = roundUp(Math.max(2.0 * (double) young, heap / 4.0));
      long old =
          Math.min(
              subject.room().oldMaxBytes().orElse(heap - young),
              Math.max(heap / 2, 2 * subject.liveBytes()));
      long total = larger + old > heap ? roundUp((double) (larger + old)) : heap;
      if (total > heap && total > affordableHeap(subject)) {
        return investigate(
            ("A young generation of "
                    + size((double) larger)
                    + " would help, but there is no memory for it: allocate less, or add memory. "
                    + then)
                .strip());
      }
      text =
          "Raise the young generation from "
              + size((double) young)
              + " to "
              + size((double) larger)
              + (total > heap
                  ? ", and the heap to "
                      + size((double) total)
                      + " so that the old one keeps its room."
                  : ".");
      add.addAll(
          fixedHeap(
              total > heap || subject.room().maxBytes().isEmpty()
                  ? roundUp((double) total)
                  : heap / MB * MB));
      add.add("-Xmn" + Sizes.format(larger));
    }
    add.addAll(List.of(more));
    return new Remedy((text + " " + then).strip(), add, List.of(), Remedy.Kind.TUNING);
  }

  /** The young generation's size with both survivor spaces, or zero if the log does not tell. */
  static long youngBytes(Subject subject) {
    long logged = Room.greatestCapacity(subject.statistics(), Space.YOUNG);
    if (subject.uses(Collector.G1)) {
      return Math.max(logged, Room.greatestCapacity(subject.statistics(), Space.EDEN));
    }
    long rest = subject.room().heapBytes() - Room.greatestCapacity(subject.statistics(), Space.OLD);
    // A heap at its maximum gives the exact size; logged capacity leaves out one survivor space.
    return rest >= logged && rest <= logged * 1.5 ? rest : logged;
  }

  /** Moves to another collector, and drops the flags that only the present one reads. */
  static Remedy switchTo(Subject subject, Collector collector, String text) {
    List<String> remove = new ArrayList<>();
    List<String> kept = subject.flags().switchedTo(collector).words();
    for (Flag flag : subject.flags().flags()) {
      boolean pinsYoung = collector == Collector.G1 && pinsYoung(flag);
      if (flag.shapesGc() && (pinsYoung || !kept.contains(flag.word()))) {
        remove.add(flag.word());
      }
    }
    if (subject.flags().collector().isEmpty()) {
      subject.jvm().collector().ifPresent(present -> remove.add(Flag.selecting(present).word()));
    }
    return new Remedy(text, List.of(Flag.selecting(collector).word()), remove, Remedy.Kind.TUNING);
  }

  static boolean pinsYoung(Flag flag) {
    return !Collections.disjoint(flag.namesSet(), List.of("NewSize", "MaxNewSize", "NewRatio"));
  }
}
