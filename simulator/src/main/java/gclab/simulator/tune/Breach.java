package gclab.simulator.tune;

import java.util.Optional;

/**
 * Why a line is not recommended. Reports make words of it.
 *
 * @param amount what its kind says, or else zero
 */
public record Breach(Kind kind, double amount) {
  /** In the order of the promises that they break. */
  public enum Kind {
    DOES_NOT_START,
    /** The process needs so many bytes. */
    OVER_HOST,
    /** The limits leave so many bytes for the heap. */
    OVER_LIMIT,
    MAXIMUM_UNSTATED,
    /** The data takes a heap of so many bytes. */
    TOO_LITTLE_ROOM,
    OLD_TOO_SMALL,
    ALREADY_SHORT,
    LIVE_SET_UNKNOWN,
    MAY_RUN_OUT,
    NO_STEADY_STATE,
    /** The evidence supports no heap under so many bytes. */
    BEYOND_ONE_STEP,
    // These five happen at so many times the logged load.
    OUT_OF_MEMORY,
    MOSTLY_PAUSED,
    STALLS,
    FULL_COLLECTIONS,
    FAILED_PAUSES,
    /** The first of those that only make a line not worth having. */
    FULL_TO_COME,
    /** The longest pause or stall takes so many nanoseconds. */
    LONGER_WAITS,
    /** The 99.9% delay is so many nanoseconds. */
    MORE_LONG_WAITS,
    /** Collection takes this share of the CPUs. */
    TOO_FEW_CPUS,
    /** The work takes so many times as long. */
    SLOWER,
    HEALTHY,
    NO_CLEAR_GAIN;

    Optional<Breach> when(boolean broken) {
      return when(broken, 0);
    }

    Optional<Breach> when(boolean broken, double amount) {
      return broken ? Optional.of(new Breach(this, amount)) : Optional.empty();
    }
  }

  /** Whether the line may fail. Otherwise it is only predicted to cost too much, or gain little. */
  public boolean isUnsafe() {
    return kind.compareTo(Kind.FULL_TO_COME) < 0;
  }

  /** Whether the collector is predicted to fall behind, though the heap holds the data. */
  public boolean isFailure() {
    return isUnsafe() && kind.compareTo(Kind.STALLS) >= 0;
  }

  /** Whether nothing is wrong with the line, except that it gains too little. */
  public boolean isNeedless() {
    return kind == Kind.HEALTHY || kind == Kind.NO_CLEAR_GAIN;
  }
}
