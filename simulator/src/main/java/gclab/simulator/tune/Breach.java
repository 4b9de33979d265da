package gclab.simulator.tune;

import gclab.analysis.flags.Problem;

/** Why a line cannot be recommended. Reports make words of it. */
public sealed interface Breach {
  /** The target release refuses it. */
  record DoesNotStart(Problem problem) implements Breach {}

  /** The process needs more than the host has. */
  record OverHost(long needBytes, long hostBytes) implements Breach {}

  /** The question allows only this much heap. */
  record OverLimit(long allowedHeapBytes) implements Breach {}

  /**
   * The heap or its old generation has too little room above the data of some JVM in the input.
   *
   * @param seen whether an old collection showed {@code liveBytes}; otherwise it is an upper bound
   */
  record TooLittleRoom(long liveBytes, boolean seen, long leastHeapBytes) implements Breach {}

  /** A failure that today's flags do not have, at this factor of the logged load. */
  record NewFailure(Failure failure, double load) implements Breach {}

  /** What gives way. */
  enum Failure {
    OUT_OF_MEMORY,
    FULL_COLLECTIONS,
    STALLS,
    FAILED_PAUSES,
    MOSTLY_PAUSED
  }

  /** The longest pause or stall would grow to this. */
  record LongerWaits(long nanos) implements Breach {}

  /** The work would take this share longer. */
  record Slower(double share) implements Breach {}

  /** Collection would compete with the application. */
  record TooFewCpus(double cores, int cpus) implements Breach {}

  /** The evidence supports no smaller heap than this. */
  record BeyondOneStep(long leastHeapBytes) implements Breach {}

  /** The breaches that have no amount. */
  enum Plain implements Breach {
    /** The JVM already runs short of memory in this heap, or a larger one. */
    ALREADY_SHORT,
    LIVE_SET_UNKNOWN,
    /** A peak of the live set between collections may not fit. */
    MAY_RUN_OUT,
    /** The collector would come to full collections, which take too long for this JVM. */
    FULL_TO_COME,
    GUESSED_FLAG,
    NO_STEADY_STATE,
    /** The new maximum may be below the real one. */
    MAXIMUM_UNSTATED,
    /** The log is too short to fill so large a young generation often. */
    TOO_FEW_COLLECTIONS,
    HEALTHY,
    /** The gain is within the prediction's uncertainty, or too small to matter. */
    NO_CLEAR_GAIN
  }
}
