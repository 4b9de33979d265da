package gclab.parser.event;

import java.util.Optional;

/**
 * A statement by the JVM that belongs to no finished collection.
 *
 * @param detail a few of the JVM's words, such as "Java heap space"; never the application's
 * @param count how many things it is about, such as messages dropped; otherwise 1
 * @param unfinished what is known of the pause, for {@link Type#UNFINISHED_COLLECTION}
 */
public record Notice(
    SourceRef source,
    long startNanos,
    Type type,
    String detail,
    long count,
    Optional<UnfinishedPause> unfinished)
    implements GcEvent {
  public Notice(SourceRef source, long startNanos, Type type, String detail, long count) {
    this(source, startNanos, type, detail, count, Optional.empty());
  }

  /** What was stated. */
  public enum Type {
    /** The detail names what ran out, and is empty where the JVM does not say. */
    OUT_OF_MEMORY,
    GC_LOCKER_RETRY,
    MESSAGES_DROPPED,
    /** A collection began, and the log has no end for it. */
    UNFINISHED_COLLECTION,
    /** The heap summary that a JVM prints as it exits. */
    EXIT
  }

  /** The least that an unfinished pause took; otherwise zero. */
  @Override
  public long durationNanos() {
    return unfinished.isPresent() ? unfinished.get().leastNanos() : 0;
  }
}
