package gclab.parser.event;

/**
 * A statement by the JVM that belongs to no finished collection.
 *
 * @param detail a few of the JVM's words, such as "Java heap space"; never the application's
 * @param count how many things it is about, such as messages dropped; otherwise 1
 */
public record Notice(SourceRef source, long startNanos, Type type, String detail, long count)
    implements GcEvent {
  /** What was stated. */
  public enum Type {
    OUT_OF_MEMORY,
    GC_LOCKER_RETRY,
    MESSAGES_DROPPED,
    /** A collection began, and the log has no end for it. */
    UNFINISHED_COLLECTION,
    /** The heap summary that a JVM prints as it exits. */
    EXIT
  }

  @Override
  public long durationNanos() {
    return 0;
  }
}
