package gclab.parser.event;

import java.util.OptionalLong;

/**
 * A space's use around an event. Where the log gives one figure, before and after are equal.
 *
 * @param capacityBytes committed afterwards, which is not the maximum
 */
public record SpaceChange(long beforeBytes, long afterBytes, OptionalLong capacityBytes) {
  public SpaceChange(long beforeBytes, long afterBytes, long capacityBytes) {
    this(beforeBytes, afterBytes, OptionalLong.of(capacityBytes));
  }

  /** Negative when the space grew. */
  public long freedBytes() {
    return beforeBytes - afterBytes;
  }
}
