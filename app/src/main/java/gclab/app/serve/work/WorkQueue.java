package gclab.app.serve.work;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Lets a few callers work at once and a bounded number wait, in order. The rest are refused. */
final class WorkQueue {
  private final String jobs;
  private final int placeCount;
  private final Semaphore places;
  private final Semaphore workers;

  /**
   * @param jobs what they are called, in the plural
   * @param placeCount for those that work and those that wait, together
   */
  WorkQueue(String jobs, int workerCount, int placeCount) {
    this.jobs = jobs;
    this.placeCount = placeCount;
    places = new Semaphore(placeCount);
    workers = new Semaphore(workerCount, true);
  }

  /**
   * Holds a place during the job, which calls {@link #inTurn} once it is ready for its heavy part.
   */
  <T> T admit(Supplier<T> job) {
    if (!places.tryAcquire()) {
      throw new BusyException(
          "The server is busy with " + placeCount + " " + jobs + ". Try again in a few seconds.");
    }
    try {
      return job.get();
    } finally {
      places.release();
    }
  }

  <T> T inTurn(Supplier<T> job) {
    workers.acquireUninterruptibly();
    try {
      return job.get();
    } finally {
      workers.release();
    }
  }
}
