package gclab.simulator.settings;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.parser.BadInputException;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.CpuTime;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The JVM that wrote a log, from what it logged, what the user says and what its behaviour shows.
 *
 * @param flags the heap and GC flags that someone chose; what ergonomics chose is left out
 * @param flagsKnown whether the whole command line was logged
 * @param assumptions sentences on what had to be inferred
 */
public record LoggedJvm(
    Machine machine, FlagLine flags, boolean flagsKnown, List<String> assumptions) {
  private static final int USUAL_CPUS = 4;
  private static final double USUAL_MEMORY_MB = 4096;
  private static final double HEAP_ALIGNMENT_MB = 2;

  /** The share of its threads' time that a parallel pause spends on a CPU. */
  private static final double USUAL_UTILISATION = 0.85;

  /** JDK 8 logs these as if typed. Each comes after the flags that its ergonomic value rests on. */
  private static final List<String> MAY_BE_ERGONOMIC =
      List.of(
          "MaxHeapSize",
          "InitialHeapSize",
          "ParallelGCThreads",
          "ConcGCThreads",
          "G1HeapRegionSize",
          "MaxTenuringThreshold");

  private static final String[] ALWAYS_ERGONOMIC = {
    "OldSize",
    "OldPLABSize",
    "UseCompressedClassPointers",
    "MinHeapDeltaBytes",
    "MarkStackSize",
    "CompressedClassSpaceSize"
  };

  public LoggedJvm {
    assumptions = List.copyOf(assumptions);
  }

  public Config config() {
    return Ergonomics.apply(flags, machine);
  }

  /** With a flag that only replaying the log could reveal. */
  public LoggedJvm assuming(Flag flag, String because) {
    var more = new ArrayList<>(assumptions);
    more.add("Took " + flag + ", since " + because + ".");
    return new LoggedJvm(machine, flags.plus(flag), flagsKnown, more);
  }

  public static LoggedJvm of(Run run, FlagLine stated) {
    return of(
        run,
        stated,
        stated.jdk().orElse(run.jvm().likelyJdk()) <= 8 ? Collector.PARALLEL : Collector.G1);
  }

  /** With a guess for a log that does not name its collector. */
  public static LoggedJvm of(Run run, FlagLine stated, Collector guess) {
    Jvm jvm = run.jvm();
    var assumptions = new ArrayList<String>();
    FlagLine logged = FlagLine.of(jvm.flags()).filter(LoggedJvm::matters);
    int jdk = jdk(jvm, stated, assumptions);
    FlagCheck.requireAccepted(stated, jdk);
    FlagLine given = stated.filter(LoggedJvm::matters);
    Collector collector =
        jvm.collector()
            .or(() -> logged.plus(given).collector())
            .orElseGet(() -> assumed(guess, assumptions));
    Optional<Collector> statedCollector = given.collector();
    if (statedCollector.isPresent() && statedCollector.get() != collector) {
      throw new BadInputException(
          "--current-flags names "
              + statedCollector.get().label()
              + ", but the log was written by "
              + collector.label()
              + ". Give the flags that the logged JVM ran with; other flags go in --flags.");
    }
    int cpus = stated.cpus().orElseGet(() -> cpus(run, logged.plus(given), assumptions));
    double largestHeapMb = FlagInference.largestHeapMb(run);
    double memoryMb =
        jvm.memoryBytes().isPresent()
            ? jvm.memoryBytes().getAsLong() / Config.MB
            : Math.max(USUAL_MEMORY_MB, 2 * largestHeapMb);
    var machine = new Machine(jdk, cpus, memoryMb);

    FlagLine flags =
        withoutErgonomic(logged, collector, machine, jvm.memoryBytes().isPresent()).plus(given);
    if (flags.collector().isEmpty() && collector != Ergonomics.defaultCollector(machine)) {
      flags = FlagLine.of(Flag.selecting(collector)).plus(flags);
    }
    FlagLine inferred = FlagInference.of(run, flags, machine, !jvm.flags().isEmpty());
    if (!inferred.isEmpty()) {
      assumptions.add("Inferred " + inferred + " from the log's sizes and causes.");
    }
    if (jvm.flags().isEmpty() && given.isEmpty()) {
      assumptions.add(
          "The log does not record the JVM's flags, so any others were taken to be at their defaults.");
    }
    return new LoggedJvm(
        machine,
        FlagLine.EMPTY.withFlags(inferred.plus(flags).effective().flags()),
        !jvm.flags().isEmpty(),
        assumptions);
  }

  /** Whether a flag belongs in a scenario's settings. */
  static boolean matters(Flag flag) {
    return flag.shapesGc()
        || List.of("AlwaysPreTouch", "ActiveProcessorCount", "UseCompressedOops")
            .contains(flag.name());
  }

  private static int jdk(Jvm jvm, FlagLine stated, List<String> assumptions) {
    int jdk = stated.jdk().orElse(jvm.likelyJdk());
    if (jdk < 8) {
      assumptions.add("The log is from before JDK 8, and is modelled as JDK 8.");
      return 8;
    }
    if (stated.jdk().isEmpty() && jvm.jdk().isEmpty()) {
      assumptions.add(
          "The log does not state its JDK; its form suggests "
              + jdk
              + ". Say jdk=N in --current-flags if that is wrong.");
    }
    FlagTable.releaseNote(jdk).ifPresent(assumptions::add);
    return jdk;
  }

  private static Collector assumed(Collector guess, List<String> assumptions) {
    assumptions.add("The log does not name its collector, so " + guess.label() + " was assumed.");
    return guess;
  }

  private static int cpus(Run run, FlagLine flags, List<String> assumptions) {
    Jvm jvm = run.jvm();
    if (flags.number("ActiveProcessorCount").orElse(0) > 0) {
      return (int) flags.number("ActiveProcessorCount").getAsLong();
    } else if (jvm.cpus().isPresent()) {
      return jvm.cpus().getAsInt();
    }
    int threads =
        (int)
            flags
                .number("ParallelGCThreads")
                .orElse(jvm.parallelWorkers().orElseGet(() -> threadsSeen(run)));
    int cpus = threads > 0 ? Ergonomics.cpusFor(threads) : USUAL_CPUS;
    assumptions.add(
        "The log does not state its CPUs; "
            + Units.count(cpus)
            + (threads > 0 ? " would match its GC threads" : " were assumed")
            + ". Say cpus=N in --current-flags if that is wrong.");
    return cpus;
  }

  /** From the logged workers, or else from CPU time over real time; zero when nothing tells. */
  private static int threadsSeen(Run run) {
    int workers = 0;
    double cpuNanos = 0;
    double pausedNanos = 0;
    for (Pause pause : run.pauses()) {
      workers = Math.max(workers, pause.workers().orElse(0));
      CpuTime cpu = pause.cpu().orElse(null);
      if (cpu != null && pause.kind() == PauseKind.YOUNG) {
        cpuNanos += (double) (cpu.userNanos() + cpu.sysNanos());
        pausedNanos += (double) pause.durationNanos();
      }
    }
    if (workers > 0 || pausedNanos == 0 || run.jvm().uses(Collector.SERIAL)) {
      return workers;
    }
    double ratio = cpuNanos / pausedNanos;
    return (int) Math.max(2, Math.round(ratio < 2.3 ? 2 : ratio / USUAL_UTILISATION));
  }

  private static FlagLine withoutErgonomic(
      FlagLine logged, Collector collector, Machine machine, boolean memoryKnown) {
    FlagLine flags =
        logged
            .without(ALWAYS_ERGONOMIC)
            .filter(flag -> !(flag.name().equals("UseCompressedOops") && flag.isOn()));
    if (collector == Collector.CMS && flags.isOn("UseParNewGC")) {
      flags = flags.without("UseParNewGC");
    }
    if (collector == Collector.CMS) {
      flags = withoutIfSame(flags, machine, "NewSize", "MaxNewSize");
    }
    for (String name : MAY_BE_ERGONOMIC) {
      if (memoryKnown || !name.endsWith("HeapSize")) {
        flags = withoutIfSame(flags, machine, name);
      }
    }
    if (collector == Ergonomics.defaultCollector(machine)) {
      flags = flags.without(collector.flagName());
    }
    return readable(flags);
  }

  private static FlagLine withoutIfSame(FlagLine flags, Machine machine, String... names) {
    FlagLine fewer = flags.without(names);
    Config with = Ergonomics.apply(flags, machine);
    Config without = Ergonomics.apply(fewer, machine);
    boolean same =
        Math.abs(with.heap().initialMb() - without.heap().initialMb()) <= HEAP_ALIGNMENT_MB
            && Math.abs(with.heap().maxMb() - without.heap().maxMb()) <= HEAP_ALIGNMENT_MB
            && FlagInference.close(with.young().initialMb(), without.young().initialMb())
            && FlagInference.close(with.young().maxMb(), without.young().maxMb())
            && with.threads() == without.threads()
            && with.concurrentThreads() == without.concurrentThreads()
            && with.regionMb() == without.regionMb()
            && with.maxTenuringThreshold() == without.maxTenuringThreshold();
    return same ? fewer : flags;
  }

  /** JDK 8 logs sizes in bytes under their long names; people know them as -Xmx4g. */
  private static FlagLine readable(FlagLine flags) {
    boolean fixedYoung = flags.number("NewSize").equals(flags.number("MaxNewSize"));
    var rewritten = new ArrayList<Flag>();
    for (Flag flag : flags.flags()) {
      long bytes = flag.number().orElse(0);
      rewritten.add(
          switch (flag.name()) {
            case "MaxHeapSize" -> Flag.size("-Xmx", bytes);
            case "InitialHeapSize" -> Flag.size("-Xms", bytes);
            case "NewSize", "MaxNewSize" ->
                Flag.size(fixedYoung ? "-Xmn" : "-XX:" + flag.name() + "=", bytes);
            case "MetaspaceSize", "MaxMetaspaceSize", "G1HeapRegionSize" ->
                Flag.size("-XX:" + flag.name() + "=", bytes);
            default -> flag;
          });
    }
    return flags.withFlags(rewritten).effective();
  }
}
