package gclab.app.serve.work;

import gclab.parser.internal.LimitExceededException;
import gclab.parser.internal.Units;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Jobs share one heap, and the one that finds it full need not be the one that filled it. So it
 * runs again alone, and is refused only if it still does not fit.
 */
final class SharedHeap {
  private final ReadWriteLock heap = new ReentrantReadWriteLock(true);

  <T> T run(Supplier<T> job) {
    try {
      return holding(heap.readLock(), job);
    } catch (OutOfMemoryError crowded) {
      try {
        return holding(heap.writeLock(), job);
      } catch (OutOfMemoryError alone) {
        throw new LimitExceededException(
            "This needs more than the server's heap of "
                + Units.size(Runtime.getRuntime().maxMemory())
                + ". Use part of the log, or have the server started with more memory.");
      }
    }
  }

  private static <T> T holding(Lock lock, Supplier<T> job) {
    lock.lock();
    try {
      return job.get();
    } finally {
      lock.unlock();
    }
  }
}
