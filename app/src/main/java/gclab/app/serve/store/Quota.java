package gclab.app.serve.store;

import gclab.parser.internal.LimitExceededException;
import gclab.parser.internal.Units;

/** Room is taken before it is written to, so uploads that arrive together cannot pass the limit. */
public final class Quota {
  private final long maxBytes;
  private long takenBytes;

  Quota(long maxBytes, long takenBytes) {
    this.maxBytes = maxBytes;
    this.takenBytes = takenBytes;
  }

  synchronized void take(long bytes) {
    check(bytes);
    takenBytes += bytes;
  }

  /** Throws {@link LimitExceededException} unless so many bytes would fit now. */
  public synchronized void check(long bytes) {
    if (bytes > freeBytes()) {
      throw new LimitExceededException(
          "There is no room for this upload: the store's limit is "
              + Units.size(maxBytes)
              + ". Delete some logs, or compress this one.");
    }
  }

  synchronized void giveBack(long bytes) {
    takenBytes -= bytes;
  }

  public synchronized long freeBytes() {
    return Math.max(0, maxBytes - takenBytes);
  }
}
