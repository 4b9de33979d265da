package gclab.simulator.settings;

import static gclab.simulator.settings.Config.MB;
import static gclab.simulator.settings.Spaces.capacityMb;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.SpaceChange;
import gclab.parser.event.Tenuring;
import gclab.parser.event.Trait;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/**
 * Reads flags off a log's sizes and causes. A flag is inferred only where the default would
 * contradict the log.
 */
final class FlagInference {
  private static final int ENOUGH_SAMPLES = 10;

  private final Run run;
  private final Jvm jvm;
  private final FlagLine known;
  private final Machine machine;
  private FlagLine inferred = FlagLine.EMPTY;
  private double edenSeenMb;
  private double youngSeenMb;

  private FlagInference(Run run, FlagLine known, Machine machine) {
    this.run = run;
    this.jvm = run.jvm();
    this.known = known;
    this.machine = machine;
  }

  /** With a logged command line only the heap's size can be missing, where memory decided it. */
  static FlagLine of(Run run, FlagLine known, Machine machine, boolean commandLineLogged) {
    var inference = new FlagInference(run, known, machine);
    inference.measureEden();
    inference.heap();
    if (!commandLineLogged) {
      inference.switches();
      if (inference.config().collector() == Collector.G1) {
        inference.regions();
      } else {
        inference.generations();
      }
      inference.tenuring();
    }
    return inference.inferred;
  }

  static boolean close(double a, double b) {
    return Math.abs(a - b) <= 0.02 * Math.max(a, b);
  }

  static double largestHeapMb(Run run) {
    double largestMb = run.jvm().maxHeapBytes().orElse(0) / MB;
    for (Pause pause : run.pauses()) {
      largestMb =
          Math.max(
              largestMb,
              Math.max(
                  capacityMb(pause, Space.HEAP),
                  pause.heap().map(heap -> heap.beforeBytes() / MB).orElse(0.0)));
    }
    return largestMb;
  }

  private void heap() {
    double[] committed = sorted(this::committedMb);
    double mostMb =
        jvm.maxHeapBytes().isPresent()
            ? jvm.maxHeapBytes().getAsLong() / MB
            : Math.max(largestHeapMb(run), last(committed));
    boolean sizedByMemory =
        known.has("MaxRAMPercentage")
            || known.has("MaxRAMFraction")
            || known.has("MaxRAM")
            || !jvm.flags().isEmpty();
    // Without a stated maximum, a heap that still grows may be on its way to the ergonomic one.
    boolean explained =
        jvm.memoryBytes().isPresent()
            && (close(mostMb, config().heap().maxMb())
                || (jvm.maxHeapBytes().isEmpty()
                    && sizedByMemory
                    && mostMb < config().heap().maxMb()));
    if (!explained) {
      size("MaxHeapSize", "-Xmx", mostMb);
    }
    double leastMb =
        jvm.initialHeapBytes().isPresent()
            ? jvm.initialHeapBytes().getAsLong() / MB
            : committed.length == 0 ? mostMb : committed[0];
    boolean ergonomic =
        jvm.memoryBytes().isPresent()
            && (!jvm.flags().isEmpty()
                || (close(leastMb, config().heap().initialMb())
                    && !close(leastMb, mostMb)
                    && jvm.minHeapBytes().orElse(0) / MB < leastMb));
    if (!ergonomic) {
      double maxMb = config().heap().maxMb();
      size(
          "InitialHeapSize",
          "-Xms",
          jvm.initialHeapBytes().isEmpty() && leastMb > 0.88 * maxMb
              ? maxMb
              : Math.min(leastMb, maxMb));
    }
  }

  /** Logged capacity leaves out the empty survivor space, except under G1. */
  private double committedMb(Pause pause) {
    double capacityMb = capacityMb(pause, Space.HEAP);
    return capacityMb == 0 || jvm.uses(Collector.G1) ? capacityMb : capacityMb + survivorMb(pause);
  }

  private double survivorMb(Pause pause) {
    double loggedMb = capacityMb(pause, Space.SURVIVOR);
    double youngMb = capacityMb(pause, Space.YOUNG);
    if (loggedMb > 0 || youngMb == 0) {
      return loggedMb > 0 ? loggedMb : capacityMb(pause, Space.HEAP) / 29;
    }
    // Eden was full when the pause began, and the rest of the logged capacity is one survivor
    // space.
    return edenSeenMb > 0
            && edenSeenMb < youngMb
            && youngMb <= 2 * edenSeenMb
            && youngMb == youngSeenMb
        ? youngMb - edenSeenMb
        : youngMb / (jvm.uses(Collector.PARALLEL) ? 7 : 9);
  }

  private void switches() {
    if (jvm.preTouch().orElse(false)) {
      add(Flag.of("AlwaysPreTouch", true));
    }
    if (!jvm.compressedOops().orElse(true) && config().compressedOops()) {
      add(Flag.of("UseCompressedOops", false));
    }
    if (jvm.has(Jvm.Feature.PAR_NEW) && jvm.uses(Collector.SERIAL) && machine.jdk() == 8) {
      add(Flag.of("UseParNewGC", true));
    }
    if (jvm.parallelWorkers().orElse(0) > 0
        && jvm.parallelWorkers().getAsInt() != config().threads()) {
      add(Flag.of("ParallelGCThreads", jvm.parallelWorkers().getAsInt()));
    }
    if (jvm.concurrentWorkers().orElse(0) > 0
        && jvm.concurrentWorkers().getAsInt() != config().concurrentThreads()) {
      add(Flag.of("ConcGCThreads", jvm.concurrentWorkers().getAsInt()));
    }
    boolean marks = jvm.uses(Collector.CMS) || jvm.uses(Collector.G1);
    if (marks
        && run.pauses().stream()
            .anyMatch(
                pause ->
                    pause.kind() == PauseKind.YOUNG
                        && pause.cause().type() == Cause.Type.EXPLICIT)) {
      add(Flag.of("ExplicitGCInvokesConcurrent", true));
    }
    if (jvm.uses(Collector.CMS)
        && run.pauses().stream().anyMatch(pause -> pause.has(Trait.SCAVENGED_FIRST))) {
      add(Flag.of("CMSScavengeBeforeRemark", true));
    }
  }

  private void regions() {
    OptionalLong regionBytes = jvm.regionBytes();
    if (regionBytes.isPresent() && regionBytes.getAsLong() / MB != config().regionMb()) {
      size("G1HeapRegionSize", "-XX:G1HeapRegionSize=", regionBytes.getAsLong() / MB);
    }
    // Adaptive sizing starts at the minimum and returns to it, so a target that never moves is
    // fixed.
    double[] targets =
        sorted(
            pause ->
                capacityMb(pause, Space.EDEN) == 0
                    ? 0
                    : capacityMb(pause, Space.EDEN)
                        + pause
                            .space(Space.SURVIVOR)
                            .map(space -> space.afterBytes() / MB)
                            .orElse(0.0));
    if (targets.length < ENOUGH_SAMPLES || known.has("NewRatio")) {
      return;
    }
    double usualMb = at(targets, 0.5);
    Config config = config();
    double slackMb = 1.5 * config.regionMb();
    boolean constant = last(targets) - at(targets, 0.02) <= slackMb;
    boolean atDefaultBound =
        Math.abs(usualMb - config.young().maxMb()) <= slackMb
            || Math.abs(usualMb - config.young().initialMb()) <= slackMb;
    if (constant && !atDefaultBound && !known.has("MaxNewSize")) {
      size("NewSize", "-Xmn", usualMb);
    } else if (last(targets) > config.young().maxMb() + slackMb
        || (last(targets) - at(targets, 0.4) <= slackMb
            && last(targets) < 0.8 * config.young().maxMb()
            && !atDefaultBound
            && targets.length > 5 * ENOUGH_SAMPLES)) {
      size("MaxNewSize", "-XX:MaxNewSize=", last(targets));
    }
  }

  private void generations() {
    double[] young =
        sorted(
            pause ->
                capacityMb(pause, Space.YOUNG) == 0
                    ? 0
                    : capacityMb(pause, Space.YOUNG) + survivorMb(pause));
    double[] old = sorted(pause -> capacityMb(pause, Space.OLD));
    Config config = config();
    boolean parallel = config.collector() == Collector.PARALLEL;
    boolean fixedHeap = config.heap().initialMb() == config.heap().maxMb();
    double largestMb =
        young.length == 0
            ? edenSeenMb * 1.25
            : fixedHeap && old.length > 0 ? config.heap().maxMb() - last(old) : last(young);
    double smallestMb = young.length == 0 ? largestMb : young[0];
    double tolerance = young.length == 0 || (parallel && !fixedHeap) ? 0.25 : 0.02;
    boolean sized = known.has("NewSize") || known.has("MaxNewSize") || known.has("NewRatio");
    if (!sized && largestMb > 0) {
      double defaultMb = config.young().maxMb();
      boolean constant =
          fixedHeap
              || (young.length > 0
                  && close(at(young, 0.2), largestMb)
                  && largestMb > (1 + tolerance) * defaultMb)
              || (close(smallestMb, largestMb) && !close(largestMb, config.young().initialMb()));
      if (constant && Math.abs(largestMb - defaultMb) > tolerance * defaultMb) {
        size("NewSize", "-Xmn", largestMb);
      } else if (largestMb > (1 + tolerance) * defaultMb) {
        size("MaxNewSize", "-XX:MaxNewSize=", largestMb);
      }
    }
    if (young.length < ENOUGH_SAMPLES) {
      return;
    }
    if (parallel && young[0] == last(young) && known.bool("UseAdaptiveSizePolicy").isEmpty()) {
      add(Flag.of("UseAdaptiveSizePolicy", false));
    }
    if (!parallel || !config().isOn("UseAdaptiveSizePolicy")) {
      long ratio =
          Math.round(
              at(
                      sorted(
                          pause ->
                              capacityMb(pause, Space.YOUNG) == 0
                                  ? 0
                                  : capacityMb(pause, Space.YOUNG) / survivorMb(pause)),
                      0.5)
                  - 1);
      if (ratio >= 1 && ratio != (parallel ? 6 : 8)) {
        add(Flag.of("SurvivorRatio", ratio));
      }
    }
  }

  private void tenuring() {
    Tenuring logged =
        run.pauses().stream().flatMap(pause -> pause.tenuring().stream()).findFirst().orElse(null);
    double[] survivors =
        sorted(
            pause ->
                pause.kind() == PauseKind.YOUNG
                    ? pause
                        .space(jvm.uses(Collector.G1) ? Space.SURVIVOR : Space.YOUNG)
                        .map(space -> space.afterBytes() + 1.0)
                        .orElse(0.0)
                    : 0);
    if (logged != null && logged.maxThreshold() != config().maxTenuringThreshold()) {
      add(Flag.of("MaxTenuringThreshold", Math.min(15, logged.maxThreshold())));
    } else if (survivors.length >= ENOUGH_SAMPLES && last(survivors) == 1) {
      add(Flag.of("MaxTenuringThreshold", 0));
    }
  }

  /** What filled eden most often, and the young capacity at the time. */
  private void measureEden() {
    var filled = new double[run.pauses().size()];
    int count = 0;
    long afterBytes = -1;
    for (Pause pause : run.pauses()) {
      SpaceChange space = pause.space(Space.YOUNG).or(pause::heap).orElse(null);
      if (space != null && pause.kind().collectsYoung()) {
        if (afterBytes >= 0 && pause.kind() == PauseKind.YOUNG) {
          filled[count++] = (space.beforeBytes() - afterBytes) / MB;
        }
        afterBytes = space.afterBytes();
      }
    }
    Arrays.sort(filled, 0, count);
    edenSeenMb = count == 0 ? 0 : filled[3 * count / 4];
    youngSeenMb = at(sorted(pause -> capacityMb(pause, Space.YOUNG)), 0.75);
  }

  private void size(String name, String prefix, double mb) {
    if (!known.has(name)) {
      inferred = inferred.plus(Flag.size(prefix, Math.max(1, Math.round(mb)) << 20));
    }
  }

  private void add(Flag flag) {
    if (!known.has(flag.name())) {
      inferred = inferred.plus(flag);
    }
  }

  private Config config() {
    return Ergonomics.apply(inferred.plus(known), machine);
  }

  /** The positive values of a measure, over all pauses. */
  private double[] sorted(ToDoubleFunction<Pause> measure) {
    return run.pauses().stream().mapToDouble(measure).filter(value -> value > 0).sorted().toArray();
  }

  private static double at(double[] sorted, double share) {
    return sorted.length == 0 ? 0 : sorted[(int) (share * (sorted.length - 1))];
  }

  private static double last(double[] sorted) {
    return at(sorted, 1);
  }
}
