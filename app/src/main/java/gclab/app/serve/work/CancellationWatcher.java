package gclab.app.serve.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Interrupts work whose requester has left. An interrupt also closes any file channel in use, so
 * this is only for waiting and computing.
 */
final class CancellationWatcher {
  private static final long EVERY_MILLIS = 100;
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  /** Work that ends soon after an interrupt. */
  interface Interruptible<T> {
    T run() throws InterruptedException;
  }

  private final Thread worker = Thread.currentThread();
  private boolean over;

  private CancellationWatcher() {}

  /**
   * Runs the work on this thread, and throws {@link CancellationException} if that is interrupted.
   */
  static <T> T run(Requester requester, Interruptible<T> work) {
    var watcher = new CancellationWatcher();
    Future<?> polling =
        TIMER.scheduleWithFixedDelay(
            () -> watcher.poll(requester), EVERY_MILLIS, EVERY_MILLIS, TimeUnit.MILLISECONDS);
    try {
      return work.run();
    } catch (InterruptedException e) {
      throw new CancellationException();
    } finally {
      polling.cancel(false);
      watcher.end();
    }
  }

  private synchronized void poll(Requester requester) {
    if (!over && requester.isCancelled()) {
      worker.interrupt();
    }
  }

  /** The thread goes on to serve others, so no interrupt may outlive the work. */
  private synchronized void end() {
    over = true;
    Thread.interrupted();
  }

  private static ScheduledThreadPoolExecutor timer() {
    var timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              var thread = new Thread(task, "gclab-cancellation");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
