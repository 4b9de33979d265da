package gclab.analysis.findings;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Everything that gclab diagnoses, roughly by how much it matters in production. */
public enum FindingId {
  OUT_OF_MEMORY("Out of memory"),
  UNFINISHED_COLLECTION("Unfinished collection"),
  GC_THRASHING("GC thrashing"),
  MEMORY_LEAK("Memory leak"),
  HEAP_TOO_SMALL("Heap too small"),
  HEAP_OVERSIZED("Heap oversized"),
  LONG_PAUSE("Long pauses"),
  HIGH_GC_OVERHEAD("High GC overhead"),
  FULL_GC("Full collections"),
  EVACUATION_FAILURE("Evacuation failure"),
  CONCURRENT_MODE_FAILURE("Concurrent mode failure"),
  PROMOTION_FAILED("Promotion failure"),
  PREMATURE_PROMOTION("Premature promotion"),
  FREQUENT_YOUNG_GC("Frequent young collections"),
  YOUNG_PAUSE_CREEP("Creeping young pauses"),
  SLOW_ROOT_SCANNING("Slow root scanning"),
  HUMONGOUS_ALLOCATION("Humongous allocation"),
  ALLOCATION_STALL("Allocation stalls"),
  OLD_CYCLE_CHURN("Back-to-back marking cycles"),
  EXPLICIT_GC("Explicit collections"),
  DIAGNOSTIC_GC("Diagnostic collections"),
  CODE_CACHE_GC("Collections for the code cache"),
  PREVENTIVE_GC("Preventive collections"),
  PERIODIC_GC("Periodic collections"),
  METASPACE_THRESHOLD_GC("Collections for metaspace"),
  METASPACE_LEAK("Metaspace leak"),
  GC_CPU_STARVED("GC short of CPU"),
  TOO_FEW_GC_THREADS("Too few GC threads"),
  HIGH_SYS_TIME("High kernel time"),
  SAFEPOINT_STALL("Safepoint stalls"),
  SLOW_REFERENCE_PROCESSING("Slow reference processing"),
  LONG_REMARK("Long remark pauses"),
  WRONG_COLLECTOR("Wrong collector"),
  GENERATION_MISFIT("Ill-fitting generations"),
  HEAP_RESIZING("Heap resizing"),
  GC_LOCKER("GCLocker"),
  MEMORY_OVERCOMMIT("Memory overcommit"),
  RISKY_FLAGS("Risky flags"),
  INCOMPLETE_LOG("Incomplete log");

  private final String label;

  FindingId(String label) {
    this.label = label;
  }

  /** The finding with this name in JSON, if there is one. */
  public static Optional<FindingId> of(String id) {
    return Arrays.stream(values()).filter(candidate -> candidate.id().equals(id)).findFirst();
  }

  /** The name in JSON and on the command line: "memory-leak". */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** "Memory leak". */
  public String label() {
    return label;
  }

  /** Whether this is the end of a JVM, past or coming, which outweighs any pause. */
  public boolean endsTheJvm() {
    return this == OUT_OF_MEMORY
        || this == UNFINISHED_COLLECTION
        || this == MEMORY_LEAK
        || this == METASPACE_LEAK;
  }

  /** Whether the collector fell behind the application. */
  public boolean isFailure() {
    return this == FULL_GC
        || this == EVACUATION_FAILURE
        || this == CONCURRENT_MODE_FAILURE
        || this == PROMOTION_FAILED
        || this == ALLOCATION_STALL;
  }

  /** The manual's entry, for reports to embed. */
  public Explanation explanation() {
    return Explanation.of(this);
  }
}
