import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Runs one workload for a fixed amount of work, then prints the JVM's own counters as JSON. */
public final class Run {
  /** Keeps results reachable so that the JIT cannot drop the work. */
  static volatile Object sink;

  private static final java.util.concurrent.atomic.AtomicLong allocatedByWorkers =
      new java.util.concurrent.atomic.AtomicLong();

  public static void main(String[] args) throws Exception {
    ((Runnable) Class.forName(args[0]).getDeclaredConstructor().newInstance()).run();
    long allocated = allocatedByThisThread() + allocatedByWorkers.get();
    StringBuilder counts = new StringBuilder();
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      counts.append(counts.length() == 0 ? "" : ",");
      counts.append('"').append(bean.getName()).append("\":").append(bean.getCollectionCount());
    }
    System.out.println("{\"allocatedBytes\":" + allocated + ",\"collections\":{" + counts + "}}");
  }

  /** Runs the work once per thread, with the thread's number, and counts what each allocated. */
  static void inThreads(int count, java.util.function.IntConsumer work) {
    Thread[] threads = new Thread[count];
    for (int i = 0; i < count; i++) {
      int number = i;
      threads[i] =
          new Thread(
              () -> {
                work.accept(number);
                allocatedByWorkers.addAndGet(allocatedByThisThread());
              });
      threads[i].setUncaughtExceptionHandler(
          (thread, error) -> {
            System.err.println(error instanceof OutOfMemoryError ? "OutOfMemoryError" : error);
            Runtime.getRuntime().halt(1);
          });
      threads[i].start();
    }
    try {
      for (Thread thread : threads) thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long allocatedByThisThread() {
    return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  static String words(java.util.Random random, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append('w')
          .append(Integer.toString((int) Math.pow(50_000, random.nextDouble()), 36))
          .append(' ');
    }
    return text.toString();
  }
}
