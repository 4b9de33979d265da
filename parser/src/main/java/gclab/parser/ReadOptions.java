package gclab.parser;

/**
 * How to read.
 *
 * @param maxExpandedBytes the most that all input may come to once it is unpacked
 */
public record ReadOptions(long maxExpandedBytes, Progress progress) {
  public static final ReadOptions DEFAULT = new ReadOptions(64L << 30, (done, total) -> {});

  /** Hears how far reading has come, in bytes as stored. It may throw to stop the reading. */
  @FunctionalInterface
  public interface Progress {
    void advanced(long doneBytes, long totalBytes);
  }

  public ReadOptions withProgress(Progress listener) {
    return new ReadOptions(maxExpandedBytes, listener);
  }

  public ReadOptions withMaxExpandedBytes(long bytes) {
    return new ReadOptions(bytes, progress);
  }
}
