package gclab.parser.event;

import java.util.OptionalLong;

/**
 * Reference processing within a pause. Its time may also be counted in one of the pause's phases.
 */
public record ReferenceWork(Type type, OptionalLong count, OptionalLong durationNanos) {
  /** {@code ALL} is a total, where the log gives one; never add it to the others. */
  public enum Type {
    SOFT,
    WEAK,
    FINAL,
    PHANTOM,
    JNI_WEAK,
    ALL
  }
}
