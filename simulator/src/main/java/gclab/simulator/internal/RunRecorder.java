package gclab.simulator.internal;

import static gclab.simulator.collector.Simulation.bytes;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.ConcurrentPhase;
import gclab.parser.event.Cycle;
import gclab.parser.event.GcEvent;
import gclab.parser.event.Jvm;
import gclab.parser.event.Notice;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Stall;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.EventList;
import gclab.parser.event.internal.PauseDraft;
import gclab.parser.event.internal.PauseList;
import gclab.parser.internal.Units;
import gclab.simulator.Settings;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.Listener;
import gclab.simulator.collector.Occupancy;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Turns a replay into the parser's own events, and its JVM into public settings. */
public final class RunRecorder implements Listener {
  private final boolean regional;
  private final boolean inCycles;

  private final long originNanos;
  private final boolean spreads;
  private final PauseList.Builder pauses = PauseList.builder();
  private final EventList.Builder<Cycle> cycles = EventList.cycles();
  private final List<Notice> notices = new ArrayList<>();

  /** By the time that had been skipped before them. */
  private final Map<Long, List<GcEvent>> bySkippedNanos = new TreeMap<>();

  private final PauseDraft draft = new PauseDraft();
  private long pausedNanos;
  private long cycleStartNanos;
  private Cause cycleCause = Cause.UNSTATED;
  private long endNanos;
  private long skippedNanos;
  private long countedToNanos;
  private int times = 1;

  private RunRecorder(ResolvedJvm jvm, long originNanos, boolean spreads) {
    this.spreads = spreads;
    this.regional = jvm.regionMb() > 0;
    this.inCycles = jvm.collector().collectsInCycles();
    this.originNanos = originNanos;
  }

  /** If it {@code spreads}, the time that a thinned schedule skips is left empty. */
  public static Run of(Experiment experiment, Timeline logged, long originNanos, boolean spreads) {
    var recorder = new RunRecorder(experiment.jvm(), originNanos, spreads);
    experiment.run(recorder);
    var covered = List.of(new Span(originNanos, recorder.endNanos));
    Timeline timeline =
        logged.hasClock()
            ? new Timeline(Timeline.Clock.UPTIME, covered, List.of())
            : Timeline.NO_CLOCK;
    return new Run(
        facts(experiment),
        timeline,
        List.of(),
        recorder.pauses.build(),
        recorder.packed(ConcurrentPhase.class, EventList::concurrentPhases),
        recorder.cycles.size() > 0
            ? recorder.cycles.build()
            : recorder.packed(Cycle.class, EventList::cycles),
        List.of(),
        recorder.packed(Stall.class, EventList::stalls),
        List.copyOf(recorder.notices));
  }

  static Settings settings(ResolvedJvm jvm, Workload workload) {
    FlagLine flags =
        jvm.flags().collector().isPresent()
            ? jvm.flags()
            : FlagLine.of(Flag.selecting(jvm.collector())).plus(jvm.flags());
    return new Settings(
        jvm.collector(),
        jvm.jdk(),
        flags.unlockedFor(jvm.jdk()).words(),
        jvm.machine().cpus(),
        threads(jvm, workload),
        bytes(jvm.heap().initialMb()),
        bytes(jvm.heap().maxMb()),
        bytes(jvm.young().maxMb()),
        jvm.regionMb() > 0 ? OptionalLong.of(bytes(jvm.regionMb())) : OptionalLong.empty());
  }

  /** The most that work in a young pause. */
  static int threads(ResolvedJvm jvm, Workload workload) {
    return jvm.youngThreads(jvm.heap().maxMb(), workload.application().workersWanted());
  }

  private static Jvm facts(Experiment experiment) {
    ResolvedJvm jvm = experiment.jvm();
    Jvm.Format format = jvm.has(JdkTrait.UNIFIED_LOGGING) ? Jvm.Format.UNIFIED : Jvm.Format.LEGACY;
    Jvm.Builder facts =
        Jvm.builder(format, jvm.jdk())
            .collector(jvm.collector())
            .jdk(jvm.jdk())
            .flags(settings(jvm, experiment.workload()).flags())
            .cpus(jvm.machine().cpus())
            .minHeapBytes(bytes(jvm.heap().minMb()))
            .initialHeapBytes(bytes(jvm.heap().initialMb()))
            .maxHeapBytes(bytes(jvm.heap().maxMb()))
            .compressedOops(jvm.compressedOops())
            .preTouch(jvm.isOn("AlwaysPreTouch"));
    if (jvm.hasWorkers()) {
      facts.parallelWorkers(jvm.threads());
    }
    if (jvm.regionMb() > 0) {
      facts.regionBytes(bytes(jvm.regionMb()));
    }
    if (experiment.kind().marksConcurrently()) {
      facts.concurrentWorkers(jvm.concurrentThreads());
    }
    if (jvm.collector().collectsInCycles() && jvm.generational()) {
      facts.feature(Jvm.Feature.GENERATIONAL);
    }
    return (jvm.parNew() ? facts.feature(Jvm.Feature.PAR_NEW) : facts).build();
  }

  @Override
  public void counting(double atMs, int newTimes) {
    skippedNanos += spreads ? (times - 1) * (nanos(atMs) - countedToNanos) : 0;
    countedToNanos = nanos(atMs);
    times = newTimes;
    endNanos = nanos(atMs);
  }

  @Override
  public void paused(Paused pause) {
    long durationNanos = Math.round(pause.ms() * Units.MILLISECOND);
    draft.clear().startNanos(nanos(pause.atMs())).durationNanos(durationNanos);
    pause.traits().forEach(draft.kind(pause.kind()).cause(pause.cause())::trait);
    Occupancy before = pause.before();
    Occupancy after = pause.after();
    if (!inCycles || pause.kind() == PauseKind.FULL || pause.kind() == PauseKind.DEGENERATED) {
      space(Space.HEAP, before.usedMb(), after.usedMb(), after.heapCapacityMb());
    }
    if (!inCycles && (!regional || pause.kind().collectsYoung())) {
      space(
          Space.YOUNG,
          before.edenMb() + before.survivorMb(),
          after.edenMb() + after.survivorMb(),
          after.edenCapacityMb() + after.survivorCapacityMb());
      space(Space.EDEN, before.edenMb(), after.edenMb(), after.edenCapacityMb());
      space(Space.SURVIVOR, before.survivorMb(), after.survivorMb(), after.survivorCapacityMb());
      if (regional) {
        draft.space(Space.OLD, bytes(before.oldMb()), bytes(after.oldMb()));
        draft.space(Space.HUMONGOUS, bytes(before.humongousMb()), bytes(after.humongousMb()));
      } else {
        space(Space.OLD, before.oldMb(), after.oldMb(), after.oldCapacityMb());
      }
    }
    pauses.add(draft.workers(pause.threads()));
    pausedNanos += durationNanos;
  }

  @Override
  public void emit(GcEvent event) {
    bySkippedNanos.computeIfAbsent(skippedNanos, any -> new ArrayList<>()).add(event);
  }

  private <E extends GcEvent> List<E> packed(
      Class<E> type, Supplier<EventList.Builder<E>> builder) {
    var moved = new ArrayList<E>();
    bySkippedNanos.forEach(
        (skipped, events) -> {
          List<E> some = events.stream().filter(type::isInstance).map(type::cast).toList();
          moved.addAll(builder.get().build(some).shifted(originNanos + skipped));
        });
    moved.sort(Comparator.comparingLong(GcEvent::startNanos));
    return builder.get().build(moved);
  }

  private void space(Space space, double beforeMb, double afterMb, double capacityMb) {
    draft.space(space, bytes(beforeMb), bytes(afterMb), bytes(capacityMb));
  }

  @Override
  public void cycleStarted(double atMs, Cause cause) {
    cycleStartNanos = nanos(atMs);
    cycleCause = cause;
  }

  @Override
  public void cycleEnded(double atMs, Cycle.Outcome outcome) {
    long lengthNanos = nanos(atMs) - cycleStartNanos;
    cycles.add(new Cycle(SourceRef.SIMULATED, cycleStartNanos, lengthNanos, outcome, cycleCause));
  }

  @Override
  public void outOfMemory(double atMs, Shortage shortage) {
    notices.add(
        new Notice(
            SourceRef.SIMULATED, nanos(atMs), Notice.Type.OUT_OF_MEMORY, shortage.message, 1));
  }

  private long nanos(double ranMs) {
    return originNanos + Math.round(ranMs * Units.MILLISECOND) + pausedNanos + skippedNanos;
  }
}
