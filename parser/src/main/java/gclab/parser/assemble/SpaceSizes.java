package gclab.parser.assemble;

import static gclab.parser.event.Space.EDEN;
import static gclab.parser.event.Space.HEAP;
import static gclab.parser.event.Space.OLD;
import static gclab.parser.event.Space.SURVIVOR;
import static gclab.parser.event.Space.YOUNG;
import static gclab.parser.scan.Line.ABSENT;

import gclab.parser.event.Space;
import gclab.parser.event.internal.PauseDraft;

/** Fills in the sizes of a pause that follow from those that were logged. */
public final class SpaceSizes {
  private static final long MEGABYTE = 1 << 20;
  private static final Space[] IN_REGIONS = {EDEN, SURVIVOR, OLD, Space.HUMONGOUS};

  private SpaceSizes() {}

  static long regionsBefore(PauseDraft pause) {
    long sum = 0;
    for (Space space : IN_REGIONS) {
      sum += Math.max(0, pause.before(space));
    }
    return sum;
  }

  /** Turns G1's counts of regions into bytes, or drops them if the size of a region is zero. */
  static void scaleRegions(PauseDraft pause, long bytes) {
    for (Space space : IN_REGIONS) {
      if (bytes > 0 && pause.has(space)) {
        long target = pause.capacity(space) == ABSENT ? ABSENT : pause.capacity(space) * bytes;
        pause.space(space, pause.before(space) * bytes, pause.after(space) * bytes, target);
      } else {
        pause.space(space, ABSENT, ABSENT);
      }
    }
  }

  /** Unified logging cuts the heap to megabytes, but gives its two generations in kilobytes. */
  static void refineHeap(PauseDraft pause) {
    if (pause.has(HEAP) && pause.has(YOUNG) && pause.has(OLD)) {
      long before = pause.before(YOUNG) + pause.before(OLD);
      long after = pause.after(YOUNG) + pause.after(OLD);
      if (Math.abs(before - pause.before(HEAP)) <= MEGABYTE
          && Math.abs(after - pause.after(HEAP)) <= MEGABYTE) {
        pause.space(HEAP, before, after, pause.capacity(HEAP));
      }
    }
  }

  /** When JDK 8 goes on to a full collection, each generation's figures cover only its own step. */
  static void spanBothSteps(PauseDraft pause) {
    if (pause.has(HEAP) && pause.has(YOUNG) && pause.has(OLD)) {
      long youngAfter = Math.max(0, pause.after(HEAP) - pause.after(OLD));
      long oldBefore = Math.max(0, pause.before(HEAP) - pause.before(YOUNG));
      pause.space(YOUNG, pause.before(YOUNG), youngAfter, pause.capacity(YOUNG));
      pause.space(OLD, oldBefore, pause.after(OLD), pause.capacity(OLD));
    }
  }

  /** From eden and the survivors, for which it has so much room. */
  public static void deriveYoung(PauseDraft pause, long room) {
    if (!pause.has(YOUNG) && pause.has(EDEN) && pause.has(SURVIVOR)) {
      long target = pause.capacity(EDEN) == ABSENT ? ABSENT : pause.capacity(EDEN) + room;
      long before = pause.before(EDEN) + pause.before(SURVIVOR);
      pause.space(YOUNG, before, pause.after(EDEN) + pause.after(SURVIVOR), target);
    }
  }

  /** Either generation from the other and the heap. */
  public static void deriveOtherGeneration(PauseDraft pause) {
    if (pause.has(HEAP) && pause.has(YOUNG) != pause.has(OLD)) {
      Space known = pause.has(YOUNG) ? YOUNG : OLD;
      long capacity = pause.capacity(known);
      pause.space(
          known == YOUNG ? OLD : YOUNG,
          Math.max(0, pause.before(HEAP) - pause.before(known)),
          Math.max(0, pause.after(HEAP) - pause.after(known)),
          capacity != ABSENT && pause.capacity(HEAP) >= capacity
              ? pause.capacity(HEAP) - capacity
              : ABSENT);
    }
  }
}
