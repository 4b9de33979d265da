package gclab.simulator.tune;

import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.plan.SteadyState;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.parser.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A limit that shaped the advice, a risk in it, or what it rests on. Reports make words of it. */
public enum Caveat {
  // Risks.
  MAXIMUM_UNSTATED,
  HEAP_WAS_FULL,
  /** The heap ran short and is mostly full, and the line gives it no more. */
  STAYS_TIGHT,
  NO_STEADY_STATE,
  SMALLER_HEAP,
  NOT_SIMULATED,
  FULL_TO_COME,
  CALLER_WAITS,
  /** The process has touched little of its heap, and the new collector will use more. */
  FILLS_THE_HEAP,
  OTHER_COLLECTOR,
  MORE_MEMORY,
  DIRECT_MEMORY,
  FIXED_YOUNG,
  LOW_PAUSE_GOAL,
  OTHER_RELEASE,
  SHORT_LOG,
  LOG_PATH,
  // Limits.
  /** The process has touched no more heap than the new one, so it will take no less memory. */
  TAKES_NO_LESS,
  /** More heap would help, and a limit withholds it. */
  HEAP_LIMITED,
  /** More heap would help, and nobody has offered it. */
  HEAP_NOT_OFFERED,
  HOST_IS_FULL,
  /** Shorter pauses take a collector that this release lacks. */
  NEWER_RELEASE,
  /** The release has only generational ZGC, and the log is of the other. */
  ZGC_BECOMES_GENERATIONAL,
  /** The line names no heap, since the log does not state today's. */
  KEEP_MAXIMUM,
  /** The log suggests a fixed young generation, which the line has no place for. */
  DROP_YOUNG_SIZE,
  /** The release changes, and the log does not show all the flags that it might refuse. */
  CHECK_OTHER_FLAGS,
  /** The delay that was asked about arises while the JVM starts. */
  ONLY_AT_START,
  /** What collections leave rose all through the log, and no finding says so. */
  STILL_GROWING,
  /** The resident size that was given is less than the heap that the log shows in use. */
  RESIDENT_TOO_LOW,
  // Notes.
  FLAGS_UNKNOWN,
  RELEASE_GUESSED;

  private void addTo(List<Caveat> found, boolean holds) {
    if (holds) {
      found.add(this);
    }
  }

  /** The gravest first. */
  static List<Caveat> risks(Candidate line, TuningContext context) {
    var risks = new ArrayList<Caveat>();
    FlagLine set = Lines.beyond(line.line().gcFlags(), context.today);
    FlagLine stated = context.current.stated();
    int fromJdk = context.current.jdk();
    int toJdk = context.machine.jdk();
    boolean relogs = JdkTrait.UNIFIED_LOGGING.in(toJdk) && !JdkTrait.UNIFIED_LOGGING.in(fromJdk);
    MAXIMUM_UNSTATED.addTo(risks, line.grows() && !context.statesMaximum && !context.crowded);
    HEAP_WAS_FULL.addTo(risks, context.crowded);
    boolean isShort = context.need.isShort();
    boolean tight = isShort && 3 * context.need.liveBytes() > 2 * line.heapBytes();
    STAYS_TIGHT.addTo(risks, tight && !line.grows());
    NO_STEADY_STATE.addTo(risks, !context.steady && !isShort);
    SMALLER_HEAP.addTo(risks, line.shrinks() && context.neediest.liveBytes() > 0);
    boolean unseen = !line.draft().remedies().isEmpty() && Effect.of(line).isEmpty();
    NOT_SIMULATED.addTo(risks, line.prediction().isEmpty() || unseen);
    boolean sooner = line.shrinks() && context.logged.collections().full() == 0;
    FULL_TO_COME.addTo(risks, line.compacts() && (sooner || !context.compacts()));
    boolean called = context.analysis.diagnosis().find(FindingId.EXPLICIT_GC).isPresent();
    CALLER_WAITS.addTo(
        risks, called && (set.has("ExplicitGCInvokesConcurrent") || line.inCycles()));
    boolean unused = 2 * context.touchedHeapBytes < Math.min(line.heapBytes(), context.heapBytes);
    FILLS_THE_HEAP.addTo(risks, unused && line.moves() && !line.compacts());
    OTHER_COLLECTOR.addTo(risks, line.moves());
    MORE_MEMORY.addTo(risks, line.grows() && context.request.memoryLimitBytes().isEmpty());
    DIRECT_MEMORY.addTo(risks, line.shrinks() && !stated.has("MaxDirectMemorySize"));
    FIXED_YOUNG.addTo(risks, set.has("UseAdaptiveSizePolicy") || set.has("MaxNewSize"));
    LOW_PAUSE_GOAL.addTo(risks, set.number("MaxGCPauseMillis").orElse(200) <= 30);
    OTHER_RELEASE.addTo(risks, toJdk != fromJdk);
    SHORT_LOG.addTo(risks, context.analysis.run().timeline().observedNanos() < Units.DAY);
    LOG_PATH.addTo(risks, relogs && !stated.has("-Xloggc"));
    return List.copyOf(risks);
  }

  static List<Caveat> limits(Selection selection, TuningContext context) {
    var limits = new ArrayList<Caveat>();
    Optional<FlagLine> line = selection.chosen().map(Candidate::inForce);
    Optional<Candidate> more = selection.more;
    long heapBytes = selection.heapBytes();
    int jdk = context.machine.jdk();
    boolean measured = context.residentBytes.isPresent();
    long takenBytes = measured ? context.touchedHeapBytes : context.need.committedBytes();
    TAKES_NO_LESS.addTo(limits, heapBytes < context.heapBytes && heapBytes >= takenBytes);
    Optional<Breach.Kind> broken = more.flatMap(Promise.FITS_THE_LIMITS::check).map(Breach::kind);
    boolean limited = broken.equals(Optional.of(Breach.Kind.OVER_LIMIT));
    (limited ? HEAP_LIMITED : HEAP_NOT_OFFERED).addTo(limits, more.isPresent());
    boolean cramped = context.crowded && more.isEmpty() && heapBytes <= context.heapBytes;
    boolean hemmedIn =
        context.hostBytes().isPresent() && !context.target(selection.collector()).canGrow();
    HOST_IS_FULL.addTo(limits, cramped && hemmedIn);
    long longestNanos = context.seeks(Goal.LATENCY) ? Goal.FOOTPRINT.unfeltNanos : Long.MAX_VALUE;
    longestNanos = Math.min(longestNanos, context.request.pauseLimitNanos());
    boolean tooLong =
        context.obstacle.isEmpty()
            && !context.crowded
            && selection.reached().maxNanos() > longestNanos;
    NEWER_RELEASE.addTo(limits, tooLong && !JdkTrait.ZGC_PAUSES_UNDER_A_MILLISECOND.in(jdk));
    boolean unseen =
        context.logged.forcedFulls() == 0 && !context.warnsOf(any -> true) && line.isEmpty();
    boolean matters = context.compacts() && context.isSearchable() && context.seeks(Goal.LATENCY);
    FULL_TO_COME.addTo(limits, unseen && matters);
    Jvm jvm = context.analysis.run().jvm();
    boolean single = jvm.uses(Collector.ZGC) && !jvm.has(Jvm.Feature.GENERATIONAL);
    boolean becomes = JdkTrait.ZGC_GENERATIONAL_BY_DEFAULT.in(jdk) && jdk != context.current.jdk();
    boolean kept = selection.collector().equals(jvm.collector());
    ZGC_BECOMES_GENERATIONAL.addTo(limits, single && becomes && kept);
    boolean stays = line.isPresent() && heapBytes == context.heapBytes;
    KEEP_MAXIMUM.addTo(limits, stays && !context.statesMaximum);
    boolean unpins = line.filter(flags -> !flags.has("MaxNewSize")).isPresent();
    boolean told = context.warnsOf(finding -> finding.remedy().removed().has("MaxNewSize"));
    DROP_YOUNG_SIZE.addTo(limits, unpins && !told && context.assumed.has("MaxNewSize"));
    boolean unknown =
        jvm.format() == Jvm.Format.LEGACY && context.current.stated().flags().isEmpty();
    CHECK_OTHER_FLAGS.addTo(limits, unknown && line.isPresent() && jdk > context.current.jdk());
    boolean fills = SteadyState.keepsFilling(context.analysis.run(), context.need);
    STILL_GROWING.addTo(limits, fills && !context.crowded && heapBytes >= context.heapBytes);
    ONLY_AT_START.addTo(limits, context.pausesAtStartOnly && context.seeks(Goal.LATENCY));
    long givenBytes = context.request.residentBytes().orElse(Long.MAX_VALUE);
    RESIDENT_TOO_LOW.addTo(limits, givenBytes <= context.touchedHeapBytes);
    return List.copyOf(limits);
  }

  static List<Caveat> notes(TuningContext context) {
    var notes = new ArrayList<Caveat>();
    FlagLine stated = context.current.stated();
    boolean named = context.request.jdk().isPresent() || stated.jdk().isPresent();
    FLAGS_UNKNOWN.addTo(notes, stated.isEmpty());
    RELEASE_GUESSED.addTo(notes, context.analysis.run().jvm().jdk().isEmpty() && !named);
    return List.copyOf(notes);
  }
}
