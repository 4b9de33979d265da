package gclab.simulator.internal;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.Replay;
import gclab.simulator.collector.ReplaySums;
import gclab.simulator.fit.Fitted;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Sizes the doubts about a prediction by how far it extrapolates, and names the unusual ones. */
final class Uncertainty {
  /** A change of heap beyond this factor is in few recordings. */
  private static final double CHECKED_HEAP_FACTOR = 4;

  /** Among the recordings, most changes of heap are twofold and the rest fourfold. */
  private static final double TYPICAL_HEAP_FACTOR = 2.5;

  /** A pause or two more say nothing about ages. */
  private static final int SPARE_COLLECTIONS = 3;

  private final Map<Doubt, Double> sizes = new EnumMap<>(Doubt.class);
  final List<ModelNote> notes = new ArrayList<>();
  private final ResolvedJvm logged;
  private final ResolvedJvm jvm;
  private final ReplaySums after;

  /**
   * @param others the further logs that were learned from
   * @param misfit how far the replay of the logged flags misses the log's cost, on a log scale
   */
  Uncertainty(
      Observation log,
      List<Fitted> others,
      EnsembleReplay baseline,
      double misfit,
      EnsembleReplay predicted) {
    logged = baseline.experiment().jvm();
    jvm = predicted.experiment().jvm();
    ReplaySums before = baseline.sums();
    after = predicted.sums();
    // Of two runs' difference, half is the logged one's luck, which more logs average out.
    double luck = Math.sqrt((1 + 1.0 / (1 + others.size())) / 2);
    sizes.put(Doubt.BETWEEN_RUNS, luck);
    sizes.put(Doubt.FEW_CPUS, jvm.machine().cpus() <= 2 ? luck : 0);
    sizes.put(Doubt.MISFIT, misfit);
    sizes.put(Doubt.ENSEMBLE, predicted.spread());
    double load = predicted.experiment().load();
    double work =
        load * (double) predicted.experiment().schedule().steps() / (double) log.schedule().steps();
    double collections = work * collections(before) + SPARE_COLLECTIONS;
    double cost = Samples.apart(costMs(after) + 1, work * costMs(before) + 1);
    change(
        Samples.apart(collections(after) + SPARE_COLLECTIONS, collections),
        before.inCycles == after.inCycles ? cost : 0,
        heapChange());
    double forced = (1 - youngShare()) * after.forcedFulls / (after.fulls + 1);
    sizes.put(Doubt.FORCED_FULLS, after.inCycles ? 0 : forced);
    otherCollector(log, others);
    unchecked(predicted.experiment().workload(), load);
    runTime(baseline.typical(), predicted.typical());
    if (predicted.experiment().slowness() > 1) {
      notes.add(ModelNote.Kind.SLOW_RUN.with(Units.percent(predicted.experiment().slowness() - 1)));
    } else {
      predicted.dissent().ifPresent(notes::add);
    }
  }

  Doubts doubts() {
    return new Doubts(sizes);
  }

  /**
   * The doubts about a typical change of heap, where collections thin out as much. A heap that
   * keeps filling can only grow, and then fills less often, unless it {@code ranOut} and so hid how
   * much there was to keep.
   */
  Doubts ofAnotherHeap(boolean ranOut) {
    sizes.computeIfPresent(Doubt.FORCED_FULLS, (any, size) -> ranOut ? size : size / 2);
    double change = Math.log(TYPICAL_HEAP_FACTOR);
    change(change, youngShare() * change / 2, change);
    return doubts();
  }

  /** Each change is on a log scale. */
  private void change(double frequency, double cost, double heap) {
    sizes.put(Doubt.OTHER_AGES, frequency * (after.inCycles ? 1 : youngShare()));
    sizes.put(Doubt.OTHER_COST, cost);
    sizes.put(Doubt.OTHER_HEAP, heap);
  }

  private void otherCollector(Observation log, List<Fitted> others) {
    boolean learned = others.stream().anyMatch(other -> isLike(other.log().jvm()));
    double unseen = isLike(logged) ? 0 : learned ? 0.5 : 1;
    double young = youngShare();
    sizes.put(Doubt.OTHER_COPIER, unseen * young);
    sizes.put(Doubt.OTHER_COMPACTOR, after.inCycles ? 0 : unseen * (1 - young));
    sizes.put(Doubt.OTHER_CYCLES, after.inCycles ? unseen : 0);
    boolean fromCycles = logged.collector().collectsInCycles();
    if (!fromCycles && !log.showsGenerations() && !jvm.sameAs(logged)) {
      sizes.put(Doubt.UNSEEN_SURVIVORS, young);
      notes.add(ModelNote.Kind.SURVIVORS_GUESSED.with());
    }
    if (after.inCycles && !fromCycles && unseen == 1) {
      notes.add(ModelNote.Kind.OTHER_MARKING.with(jvm.collector()));
    }
    if (jvm.jdk() != logged.jdk()) {
      sizes.put(Doubt.OTHER_RELEASE, 1.0);
      notes.add(ModelNote.Kind.OTHER_LIBRARY.with(jvm.jdk()));
    }
  }

  private boolean isLike(ResolvedJvm other) {
    return other.collector() == jvm.collector() && other.generational() == jvm.generational();
  }

  private void unchecked(Workload workload, double load) {
    double reach = Math.abs(Math.log(load));
    boolean inCycles = jvm.collector().collectsInCycles();
    int threads = inCycles ? jvm.concurrentThreads() : RunRecorder.threads(jvm, workload);
    int loggedThreads =
        inCycles ? logged.concurrentThreads() : RunRecorder.threads(logged, workload);
    boolean onlyThreads = !jvm.sameAs(logged) && jvm.heap().equals(logged.heap());
    if (cpuChange() > 0 || (isLike(logged) && threads != loggedThreads && onlyThreads)) {
      reach += isLike(logged) ? Samples.apart(threads, loggedThreads) : cpuChange();
      notes.add(ModelNote.Kind.OTHER_THREADS.with(threads));
    }
    double beyond = heapChange() - Math.log(CHECKED_HEAP_FACTOR);
    if (beyond > 0) {
      reach += beyond;
      notes.add(ModelNote.Kind.FAR_HEAP.with());
    }
    boolean resizes =
        jvm.collector() == Collector.G1
            ? jvm.has(JdkTrait.G1_SHRINKS_AT_YOUNG_PAUSES)
                && jvm.heap().minMb() < jvm.heap().maxMb()
            : jvm.collector() == Collector.PARALLEL
                && jvm.has(JdkTrait.PARALLEL_SIZING_REWRITTEN)
                && jvm.isOn("UseAdaptiveSizePolicy");
    if (resizes) {
      reach += 1;
      notes.add(ModelNote.Kind.NEWER_SIZING.with(jvm.collector(), jvm.jdk()));
    }
    sizes.put(Doubt.UNCHECKED, reach);
    sizes.put(Doubt.TAIL, 1.0);
    double sizeFactor = workload.application().sizeFactor(jvm);
    if (sizeFactor != 1) {
      String percent = Math.round(100 * Math.abs(sizeFactor - 1)) + "%";
      notes.add(
          ModelNote.Kind.OTHER_REFERENCES.with(
              (sizeFactor > 1 ? "grow by " : "shrink by ") + percent));
    }
  }

  private void runTime(Replay before, Replay replay) {
    double collecting = Math.max(collectingShare(before), collectingShare(replay));
    boolean otherConcurrency = (before.sums().inCycles || after.inCycles) && !isLike(logged);
    sizes.put(Doubt.TIME_BETWEEN_RUNS, 1.0);
    sizes.put(Doubt.TIME_COLLECTING, jvm.sameAs(logged) ? 0 : collecting);
    // On other CPUs the application's own speed is unknown, as it is under other barriers.
    sizes.put(Doubt.TIME_OTHER_BARRIERS, isLike(logged) ? 0.0 : 1);
    sizes.put(Doubt.TIME_CONCURRENT, (otherConcurrency ? 1 : 0) + 3 * cpuChange());
  }

  private double cpuChange() {
    return Samples.apart(jvm.machine().cpus(), logged.machine().cpus());
  }

  /** Of the run's time, in pauses, in stalls, or with its CPUs at concurrent work. */
  private static double collectingShare(Replay replay) {
    ReplaySums sums = replay.sums();
    double ms = sums.pausedMs + sums.stalledMs + replay.concurrentMsPerCpu();
    return Math.min(1, ms / (sums.ranMs + sums.pausedMs + 1e-9));
  }

  /** Of the time in pauses; zero for a collector that works in cycles. */
  private double youngShare() {
    return after.youngMs / (after.pausedMs + 1e-9);
  }

  private double heapChange() {
    return Samples.apart(jvm.heap().maxMb(), logged.heap().maxMb());
  }

  private static int collections(ReplaySums sums) {
    return sums.inCycles ? sums.cycles : sums.young;
  }

  private static double costMs(ReplaySums sums) {
    return sums.inCycles ? sums.busyMs : sums.pausedMs;
  }
}
