package gclab.simulator.workload;

import gclab.parser.event.Pause;

/**
 * The allocation between two logged collections, and what the second one found.
 *
 * @param allocatedMb in all, including {@code largeMb} and {@code directMb}
 * @param largeMb in arrays that are large enough to be humongous
 * @param directMb that went straight to the old generation of another collector
 * @param survivorMb left in the survivor space, less its waste
 * @param survivorRoomMb what the survivor space could take in this pause
 * @param largeAliveMb of large arrays, after the pause
 * @param heapAfterMb heap use after the pause, without the padding of humongous regions
 * @param oldAfterMb likewise for the old generation, with humongous objects
 * @param grownMb heap committed during the pause
 */
public record Interval(
    Pause pause,
    Evidence evidence,
    double allocatedMb,
    double largeMb,
    double directMb,
    double mutatorMs,
    double survivorMb,
    double promotedMb,
    double survivorRoomMb,
    double largeAliveMb,
    double heapAfterMb,
    double oldAfterMb,
    double grownMb) {
  /** What a collection shows of the bytes that survived it. */
  public enum Evidence {
    SURVIVORS_AND_PROMOTION,
    /** A mixed pause, whose old regions hide promotion. */
    SURVIVORS,
    /** A full or failed collection. */
    NONE
  }

  public double edenMb() {
    return allocatedMb - largeMb - directMb;
  }

  Interval withMutatorMs(double ms) {
    return new Interval(
        pause,
        evidence,
        allocatedMb,
        largeMb,
        directMb,
        ms,
        survivorMb,
        promotedMb,
        survivorRoomMb,
        largeAliveMb,
        heapAfterMb,
        oldAfterMb,
        grownMb);
  }

  Interval withLarge(double allocated, double alive) {
    return new Interval(
        pause,
        evidence,
        allocatedMb,
        allocated,
        directMb,
        mutatorMs,
        survivorMb,
        promotedMb,
        survivorRoomMb,
        alive,
        heapAfterMb,
        oldAfterMb,
        grownMb);
  }

  public double copiedMb() {
    return survivorMb + promotedMb;
  }

  public boolean measured() {
    return evidence == Evidence.SURVIVORS_AND_PROMOTION;
  }
}
