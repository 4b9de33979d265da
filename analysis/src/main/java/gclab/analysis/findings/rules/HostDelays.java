package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.FindingId;
import gclab.parser.event.CpuTime;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The pauses whose user, system and real times point to the machine under the JVM.
 *
 * @param waited those with far more real time than CPU time
 * @param inKernel those whose system time rivals their user time
 */
record HostDelays(PauseSet waited, PauseSet inKernel) {
  static final String CHECK = "Check the host for swapping or CPU throttling at those times.";
  static final String MECHANISM =
      "The CPU times show that these pauses went on waiting or in the kernel. Whichever phase was running then looks slow, and no heap setting changes that.";

  /** User, system and real time may each be off by a step of the 10 ms clock. */
  private static final long CLOCK_ERROR = 30 * MILLISECOND;

  /** Windows charges CPU time in whole ticks, so each thread's time may be off by one. */
  private static final long WINDOWS_TICK = SECOND / 64;

  private static final double RIVALS_USER_TIME = 0.75;

  /** While one thread is in the kernel throughout, the others spin, which counts as user time. */
  private static final double RIVALS_SPINNING = 0.1;

  /** A generous price for the page faults of a megabyte that was never used before. */
  private static final long FIRST_TOUCH_PER_MB = 10 * MILLISECOND;

  static HostDelays of(Run run, PauseIndex pauses) {
    long errorNanos =
        countsInTicks(pauses.slow)
            ? CLOCK_ERROR + WINDOWS_TICK * run.jvm().parallelWorkers().orElse(8)
            : CLOCK_ERROR;
    PauseSet timed = pauses.slow.where(pause -> pause.cpu().isPresent());
    PauseSet inKernel = timed.where(pause -> isInKernel(pause, errorNanos));
    PauseSet waited = timed.where(pause -> lostNanos(pause) > cpuNanos(pause) / 2 + errorNanos);
    boolean ownWork = isInOneKindOnly(inKernel, timed, run.pauses().size());
    return new HostDelays(waited, ownWork ? inKernel.subList(0, 0) : inKernel);
  }

  /** Whether user times, as rounded to 10 ms, are all multiples of Windows' tick. */
  private static boolean countsInTicks(PauseSet pauses) {
    double[] errors =
        pauses.sample(200).stream()
            .flatMap(pause -> pause.cpu().stream())
            .mapToDouble(cpu -> (double) cpu.userNanos())
            .distinct()
            .map(nanos -> Math.abs(Math.IEEEremainder(nanos, WINDOWS_TICK)))
            .toArray();
    return errors.length >= 5 && Arrays.stream(errors).allMatch(nanos -> nanos <= 5 * MILLISECOND);
  }

  private static boolean isInKernel(Pause pause, long errorNanos) {
    CpuTime cpu = pause.cpu().orElseThrow();
    boolean spinning = cpu.sysNanos() >= Math.max(SECOND, pause.durationNanos());
    return cpu.sysNanos()
            >= Math.max(Math.max(PauseIndex.SLOW_NANOS, errorNanos), pause.durationNanos() / 10)
        && cpu.sysNanos() >= (spinning ? RIVALS_SPINNING : RIVALS_USER_TIME) * cpu.userNanos();
  }

  /**
   * A host that swaps slows every kind of pause. System time in one kind alone comes from GC
   * threads that yield to each other. Young pauses are the bulk of any log, so for them that takes
   * most pauses, and slow pauses of other kinds to compare with.
   */
  private static boolean isInOneKindOnly(PauseSet inKernel, PauseSet timed, int pauses) {
    if (inKernel.size() < 3) {
      return false;
    }
    Pause middle = inKernel.get(inKernel.size() / 2);
    Predicate<Pause> alike =
        pause ->
            pause.kind() == middle.kind()
                && pause.has(Trait.PROMOTION_FAILED) == middle.has(Trait.PROMOTION_FAILED);
    boolean ordinary = middle.kind() == PauseKind.YOUNG && !middle.has(Trait.PROMOTION_FAILED);
    int others = inKernel.where(alike.negate()).size();
    int slowOthers = timed.where(alike.negate()).size();
    boolean common = inKernel.size() * 2 > pauses;
    return others <= 0.1 * inKernel.size()
        && others * 2 <= slowOthers
        && (ordinary ? common && slowOthers >= 5 : !common);
  }

  static long cpuNanos(Pause pause) {
    return pause.cpu().map(cpu -> cpu.userNanos() + cpu.sysNanos()).orElse(0L);
  }

  /** The time in which no thread ran. */
  static long lostNanos(Pause pause) {
    return Math.min(pause.cpu().orElseThrow().realNanos(), pause.durationNanos()) - cpuNanos(pause);
  }

  /** Whether the slow pauses lack CPU times. Some old JVMs print them, but always as zero. */
  static boolean lacksCpuTimes(RuleContext context) {
    CpuTime total = context.statistics.cpu().orElse(null);
    return !context.pauses.slow.isEmpty()
        && (total == null || total.userNanos() + total.sysNanos() == 0);
  }

  /** One such pause may be chance; it counts when it is long, or when they recur and add up. */
  static boolean matters(RuleContext context, PauseSet pauses) {
    return pauses.longestNanos() >= SECOND
        || (pauses.size() >= 3
            && pauses.totalNanos() >= 500 * MILLISECOND
            && context.shareOfPauses(pauses.totalNanos()) >= 0.1);
  }

  /** The pauses in the kernel, but for those that reached enough new memory to explain that. */
  static PauseSet beyondFirstTouch(RuleContext context) {
    PauseSet suspects = context.hostDelays.inKernel;
    if (suspects.isEmpty()) {
      return suspects;
    }
    List<Pause> all = context.run.pauses();
    // With pre-touch, or in a log that begins later, only a growing capacity shows new memory.
    boolean byUse =
        context.atStartUp(all.get(0))
            && !context.jvm().preTouch().orElse(context.flags.isOn("AlwaysPreTouch"));
    ToLongFunction<Pause> used =
        pause -> pause.kind().collectsYoung() ? Occupancy.afterBytes(pause, Space.HEAP) : 0;
    long[] reached =
        Occupancy.runningMax(all, byUse ? used : pause -> Occupancy.capacity(pause, Space.HEAP));
    return suspects.whereRow(
        row -> {
          // The first collections also fill each survivor space for the first time.
          long newBytes = reached[row] - (byUse && row < 3 ? 0 : reached[Math.max(0, row - 1)]);
          return all.get(row).cpu().orElseThrow().sysNanos() > newBytes / MB * FIRST_TOUCH_PER_MB;
        });
  }

  /** The troubles of the host that explain most of these pauses. */
  static List<FindingId> behind(RuleContext context, PauseSet pauses) {
    List<FindingId> causes = new ArrayList<>();
    if (pauses.isMostlyIn(beyondFirstTouch(context))) {
      causes.add(FindingId.HIGH_SYS_TIME);
    }
    if (pauses.isMostlyIn(context.hostDelays.waited) && !lacksCpuTimes(context)) {
      causes.add(FindingId.GC_CPU_STARVED);
    }
    return causes;
  }

  /** "user 0.1 s, sys 0 ms, real 2 s". */
  static String times(Pause pause) {
    CpuTime cpu = pause.cpu().orElseThrow();
    return "user %s, sys %s, real %s"
        .formatted(duration(cpu.userNanos()), duration(cpu.sysNanos()), duration(cpu.realNanos()));
  }
}
