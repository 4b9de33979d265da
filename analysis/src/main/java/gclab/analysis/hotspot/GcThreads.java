package gclab.analysis.hotspot;

import gclab.parser.event.Collector;

/**
 * The defaults of {@code ParallelGCThreads} and {@code ConcGCThreads}, before HotSpot's floor of 1.
 */
public final class GcThreads {
  private GcThreads() {}

  public static int parallel(Collector collector, int jdk, int cpus, double heapMb) {
    return switch (collector) {
      case ZGC -> zgc(0.6, jdk, cpus, heapMb);
      case SHENANDOAH -> cpus / 2;
      default -> cpus <= 8 ? cpus : 8 + 5 * (cpus - 8) / 8;
    };
  }

  /** {@code dynamic} is {@code UseDynamicNumberOfGCThreads}. */
  public static int concurrent(
      Collector collector, int jdk, int cpus, int parallel, double heapMb, boolean dynamic) {
    return switch (collector) {
      case ZGC ->
          zgc(dynamic && JdkTrait.ZGC_CHOOSES_WORKERS.in(jdk) ? 0.25 : 0.125, jdk, cpus, heapMb);
      case SHENANDOAH -> cpus / 4;
      case CMS -> (parallel + 3) / 4;
      default -> (parallel + 2) / 4;
    };
  }

  /** ZGC keeps a 2 MB page for each worker, and lets those take 2% of the heap. */
  private static int zgc(double cpuShare, int jdk, int cpus, double heapMb) {
    int byCpus = (int) Math.ceil(cpuShare * cpus);
    return JdkTrait.ZGC_CAPS_WORKERS_BY_HEAP.in(jdk)
        ? (int) Math.min(byCpus, heapMb / 100)
        : byCpus;
  }
}
