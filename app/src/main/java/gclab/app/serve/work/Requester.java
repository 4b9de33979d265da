package gclab.app.serve.work;

import java.util.concurrent.CancellationException;

/** Whoever waits for a piece of work. The work lasts only as long as they do. */
public interface Requester {
  /** For the server's own work. */
  Requester SERVER = () -> false;

  /** Any thread may ask. Once true, it stays true. */
  boolean isCancelled();

  /** Hears what is being done, and how much of that is done, from 0 to 1. */
  default void onProgress(String stage, double share) {}

  /** Tells how far the work has come, and ends it if no one is listening. */
  default void advance(String stage, double share) {
    onProgress(stage, share);
    checkCancelled();
  }

  default void checkCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }
}
