package gclab.simulator.model;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.Units;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle;
import gclab.parser.event.EventList;
import gclab.parser.event.Jvm;
import gclab.parser.event.Notice;
import gclab.parser.event.PauseDraft;
import gclab.parser.event.PauseKind;
import gclab.parser.event.PauseList;
import gclab.parser.event.Run;
import gclab.parser.event.SourceRef;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.Trait;
import gclab.simulator.Settings;
import gclab.simulator.collectors.Experiment;
import gclab.simulator.collectors.Occupancy;
import gclab.simulator.collectors.Recorder;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.History;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Turns a replay into the parser's own events, and its JVM into public settings. */
final class RunRecorder implements Recorder {
  private final Config config;
  private final double stretch;
  private final long originNanos;
  private final PauseList.Builder pauses = PauseList.builder();
  private final EventList.Builder<Cycle> cycles = EventList.cycles();
  private final List<Notice> notices = new ArrayList<>();
  private final PauseDraft draft = new PauseDraft();
  private long pausedNanos;
  private long cycleStartNanos;
  private Cause cycleCause = Cause.UNSTATED;
  private long endNanos;

  private RunRecorder(Config config, double stretch, long originNanos) {
    this.config = config;
    this.stretch = stretch;
    this.originNanos = originNanos;
  }

  /**
   * @param stretch multiplies every pause's length
   */
  static Run of(Experiment experiment, double stretch) {
    History history = experiment.workload().history();
    Timeline logged = history.run().timeline();
    // A run that begins in mid-life must not look as if its heap had been empty at time zero.
    long originNanos =
        history.fromStart() && experiment.from() == 0
            ? 0
            : Math.max(
                Units.SECOND,
                history.intervals().get(Math.max(0, experiment.from() - 1)).pause().startNanos());
    var recorder = new RunRecorder(experiment.config(), stretch, originNanos);
    experiment.run(recorder);
    Timeline timeline =
        logged.hasClock()
            ? new Timeline(
                Timeline.Clock.UPTIME, List.of(new Span(originNanos, recorder.endNanos)), List.of())
            : Timeline.NO_CLOCK;
    return new Run(
        recorder.jvm(),
        timeline,
        List.of(),
        recorder.pauses.build(),
        List.of(),
        recorder.cycles.build(),
        List.of(),
        List.of(),
        List.copyOf(recorder.notices));
  }

  static Settings settings(Config config) {
    FlagLine flags =
        config.flags().collector().isPresent()
            ? config.flags()
            : FlagLine.of(Flag.selecting(config.collector())).plus(config.flags());
    return new Settings(
        config.collector(),
        config.jdk(),
        flags.unlockedFor(config.jdk()).words(),
        config.machine().cpus(),
        config.youngThreads(),
        bytes(config.heap().initialMb()),
        bytes(config.heap().maxMb()),
        bytes(config.young().maxMb()),
        config.collector() == Collector.G1
            ? OptionalLong.of(bytes(config.regionMb()))
            : OptionalLong.empty());
  }

  private Jvm jvm() {
    Jvm.Builder jvm =
        Jvm.builder(config.jdk() <= 8 ? Jvm.Format.LEGACY : Jvm.Format.UNIFIED, config.jdk())
            .collector(config.collector())
            .jdk(config.jdk())
            .flags(settings(config).flags())
            .cpus(config.machine().cpus())
            .minHeapBytes(bytes(config.heap().minMb()))
            .initialHeapBytes(bytes(config.heap().initialMb()))
            .maxHeapBytes(bytes(config.heap().maxMb()))
            .compressedOops(config.compressedOops())
            .preTouch(config.isOn("AlwaysPreTouch"));
    if (config.collector() != Collector.SERIAL) {
      jvm.parallelWorkers(config.threads());
    }
    if (config.collector() == Collector.G1) {
      jvm.regionBytes(bytes(config.regionMb())).concurrentWorkers(config.concurrentThreads());
    }
    return (config.parNew() ? jvm.feature(Jvm.Feature.PAR_NEW) : jvm).build();
  }

  @Override
  public void pause(double atMs, double durationMs, Step step, Occupancy before, Occupancy after) {
    long durationNanos = Math.round(stretch * durationMs * Units.MILLISECOND);
    draft
        .clear()
        .startNanos(nanos(atMs))
        .durationNanos(durationNanos)
        .kind(step.kind())
        .cause(step.cause());
    for (Trait trait : step.traits()) {
      draft.trait(trait);
    }
    space(Space.HEAP, before.usedMb(), after.usedMb(), after.heapCapacityMb());
    boolean g1 = config.collector() == Collector.G1;
    if (!g1 || step.kind().collectsYoung()) {
      space(
          Space.YOUNG,
          before.edenMb() + before.survivorMb(),
          after.edenMb() + after.survivorMb(),
          after.edenCapacityMb() + after.survivorCapacityMb());
      space(Space.EDEN, before.edenMb(), after.edenMb(), after.edenCapacityMb());
      space(Space.SURVIVOR, before.survivorMb(), after.survivorMb(), after.survivorCapacityMb());
      if (g1) {
        draft.space(Space.OLD, bytes(before.oldMb()), bytes(after.oldMb()));
        draft.space(Space.HUMONGOUS, bytes(before.humongousMb()), bytes(after.humongousMb()));
      } else {
        space(Space.OLD, before.oldMb(), after.oldMb(), after.oldCapacityMb());
      }
    }
    pauses.add(
        draft.workers(
            step.kind() == PauseKind.FULL ? config.fullThreads() : config.youngThreads()));
    pausedNanos += durationNanos;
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
    cycles.add(
        new Cycle(
            SourceRef.SIMULATED,
            cycleStartNanos,
            nanos(atMs) - cycleStartNanos,
            outcome,
            cycleCause));
  }

  @Override
  public void outOfMemory(double atMs, String detail) {
    notices.add(new Notice(SourceRef.SIMULATED, nanos(atMs), Notice.Type.OUT_OF_MEMORY, detail, 1));
  }

  @Override
  public void ended(double atMs) {
    endNanos = nanos(atMs);
  }

  @Override
  public boolean overwhelmed() {
    return pauses.size() >= Tally.MOST_PAUSES;
  }

  private long nanos(double ranMs) {
    return originNanos + Math.round(ranMs * Units.MILLISECOND) + pausedNanos;
  }

  static long bytes(double mb) {
    return Math.round(mb * 1024) * Units.KB;
  }
}
