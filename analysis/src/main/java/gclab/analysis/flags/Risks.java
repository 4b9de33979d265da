package gclab.analysis.flags;

import gclab.analysis.flags.Problem.Kind;
import gclab.analysis.flags.Problem.Severity;
import gclab.analysis.hotspot.G1Regions;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Settings that a JVM obeys in silence and that usually do harm. */
final class Risks {

  /** Wider pointers make a typical heap about half as large again. */
  private static final double WIDE_POINTER_GROWTH = 1.5;

  private static final long SHORTEST_G1_GOAL_MS = 5;
  private static final long MOST_SURVIVOR_RATIO = 128;
  private static final double MOST_RAM_PERCENTAGE = 90;

  private static final Pattern IN_BYTES =
      Pattern.compile(
          "MaxRAM|(.*Region|.*Heap|.*New|Old|.*Metaspace|MaxDirectMemory|GCLogFile)Size");

  private final FlagLine line;
  private final int jdk;
  private final Collector collector;
  private final List<Fault> faults = new ArrayList<>();

  Risks(FlagLine line, int jdk, Collector collector) {
    this.line = line;
    this.jdk = jdk;
    this.collector = collector;
  }

  List<Fault> find() {
    compressedPointers();
    for (Flag flag : line.effective().flags()) {
      if (IN_BYTES.matcher(flag.name()).matches() && flag.value().matches("[1-9]\\d{0,4}")) {
        String meant = FlagValues.withValue(flag, flag.value() + "m").word();
        add(
            flag.name(),
            Severity.WARNING,
            "has no unit, so it is in bytes. Did you mean " + meant + "?");
      }
    }
    if (!line.has("MaxHeapSize")
        && line.decimal("MaxRAMPercentage").orElse(0) > MOST_RAM_PERCENTAGE) {
      add(
          "MaxRAMPercentage",
          Severity.WARNING,
          "leaves little for metaspace, threads and buffers, so the process may be killed. About 75.0 is safer.");
    }
    if (!line.has("MaxHeapSize") && line.number("MaxRAMFraction").orElse(0) == 1) {
      add(
          "MaxRAMFraction",
          Severity.WARNING,
          "gives all memory to the heap, so the process may be killed. Use -XX:MaxRAMPercentage=75.0.");
    }
    if (collector == Collector.G1) {
      g1();
    }
    if (line.number("MaxTenuringThreshold").orElse(1) == 0
        && collector != Collector.ZGC
        && collector != Collector.SHENANDOAH) {
      add(
          "MaxTenuringThreshold",
          Severity.WARNING,
          "promotes everything that is live at a young collection, which fills the old generation with garbage.");
    }
    if (line.number("SurvivorRatio").orElse(0) > MOST_SURVIVOR_RATIO
        && !collector.collectsInCycles()) {
      add(
          "SurvivorRatio",
          Severity.WARNING,
          "leaves next to no survivor space, so what is live at a young collection is promoted at once.");
    }
    if (line.number("SoftRefLRUPolicyMSPerMB").orElse(1) == 0) {
      add(
          "SoftRefLRUPolicyMSPerMB",
          Severity.INFO,
          "clears soft references at once, so caches and reflection data are built again and again.");
    }
    if (line.isOn("DisableExplicitGC")) {
      add(
          "DisableExplicitGC",
          Severity.INFO,
          "also disables the collection that frees direct buffers when their limit is reached.");
    }
    if (line.cpus().isPresent()
        && line.number("ParallelGCThreads").orElse(0) > line.cpus().getAsInt()) {
      add(
          "ParallelGCThreads",
          Severity.WARNING,
          "is more than the "
              + Units.count(line.cpus().getAsInt(), "CPU")
              + ", so the threads wait for each other.");
    }
    return faults;
  }

  private void compressedPointers() {
    long heap = line.number("MaxHeapSize").orElse(0);
    long end = line.compressedReferences(collector, jdk).largestHeapBytes();
    if (heap > end && heap < end * WIDE_POINTER_GROWTH) {
      add(
          "MaxHeapSize",
          Severity.WARNING,
          "is just past the end of compressed pointers, so it may hold fewer objects than "
              + Flag.size("-Xmx", end / Units.GB * Units.GB)
              + ".");
    }
  }

  private void g1() {
    if ((line.has("NewSize") && line.number("NewSize").equals(line.number("MaxNewSize")))
        || (line.has("NewRatio") && !line.has("NewSize") && !line.has("MaxNewSize"))) {
      add(
          line.has("NewSize") ? "NewSize" : "NewRatio",
          Severity.WARNING,
          "fixes the size of G1's young generation, so the pause goal no longer steers it.");
    }
    if (line.number("MaxGCPauseMillis").orElse(SHORTEST_G1_GOAL_MS) < SHORTEST_G1_GOAL_MS) {
      add(
          "MaxGCPauseMillis",
          Severity.WARNING,
          "is rarely within G1's reach, and chasing it shrinks the young generation to its minimum.");
    }
    long region = line.number("G1HeapRegionSize").orElse(0);
    if (Long.bitCount(region) > 1 && region > Units.MB) {
      add(
          "G1HeapRegionSize",
          Severity.INFO,
          "is not a power of two, so JDK "
              + jdk
              + " makes it "
              + Sizes.format(G1Regions.sizeBytes(jdk, 0, 0, OptionalLong.of(region)))
              + ".");
    }
  }

  private void add(String name, Severity severity, String afterFlag) {
    faults.add(Fault.silent(Kind.RISKY, severity, line.find(name).orElseThrow(), afterFlag));
  }
}
