package gclab.simulator;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.compare.Objective;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.stats.CollectionCounts;
import gclab.analysis.stats.ConcurrentWork;
import gclab.analysis.stats.Delay;
import gclab.analysis.stats.Distribution;
import gclab.analysis.stats.Throughput;
import gclab.analysis.stats.internal.GcCores;
import gclab.parser.InputSummary;
import gclab.parser.event.Notice;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.simulator.collector.ReplaySums;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * The figures by which runs, logged or simulated, are set side by side.
 *
 * @param pauses empty when the run has none
 * @param throughput the share of time not paused; empty without a clock
 * @param outOfMemory whether it meets an OutOfMemoryError; the other figures stop at a fatal one
 * @param elapsedSeconds how long the logged work takes; empty without a clock
 * @param failedPauses evacuation failures and concurrent mode failures
 * @param forcedFulls the full collections whose cause is a lack of room, and not a request
 */
public record Figures(
    Optional<Distribution> pauses,
    CollectionCounts collections,
    OptionalDouble throughput,
    boolean outOfMemory,
    Optional<Delay> delay,
    ConcurrentWork concurrent,
    OptionalDouble gcCores,
    OptionalDouble elapsedSeconds,
    int failedPauses,
    int forcedFulls) {
  public static Figures of(Run run) {
    return new Figures(
        Distribution.of(run.pauses()),
        CollectionCounts.of(run),
        Throughput.shareOf(run),
        run.notices().stream().anyMatch(notice -> notice.type() == Notice.Type.OUT_OF_MEMORY),
        Delay.of(run),
        ConcurrentWork.of(run),
        GcCores.of(run),
        run.timeline().hasClock()
            ? OptionalDouble.of(Units.seconds((double) run.timeline().observedNanos()))
            : OptionalDouble.empty(),
        (int) run.pauses().stream().filter(pause -> ReplaySums.isFailure(pause.traits())).count(),
        (int)
            run.pauses().stream()
                .filter(
                    pause ->
                        pause.kind() == PauseKind.FULL && ReplaySums.isForLackOfRoom(pause.cause()))
                .count());
  }

  /** Of a real run. Logs seldom state an OutOfMemoryError, but the last collections show one. */
  public static Figures ofLogged(Run run) {
    return of(run)
        .diagnosed(() -> Analyzer.analyze(run, InputSummary.NONE, AnalysisOptions.DEFAULT));
  }

  /** The same for a run that has been analyzed. */
  public static Figures ofLogged(RunAnalysis analysis) {
    return of(analysis.run()).diagnosed(() -> analysis);
  }

  private Figures diagnosed(Supplier<RunAnalysis> analysis) {
    if (outOfMemory || collections.full() == 0) {
      return this;
    }
    Optional<Finding> finding = analysis.get().diagnosis().find(FindingId.OUT_OF_MEMORY);
    return with(pauses, finding.filter(it -> it.severity() == Severity.CRITICAL).isPresent());
  }

  private Figures with(Optional<Distribution> lengths, boolean died) {
    return new Figures(
        lengths,
        collections,
        throughput,
        died,
        delay,
        concurrent,
        gcCores,
        elapsedSeconds,
        failedPauses,
        forcedFulls);
  }

  public int pauseCount() {
    return pauses.map(Distribution::count).orElse(0);
  }

  public long totalNanos() {
    return pauses.map(Distribution::totalNanos).orElse(0L);
  }

  public long p95Nanos() {
    return pauses.map(Distribution::p95Nanos).orElse(0L);
  }

  public long p99Nanos() {
    return pauses.map(Distribution::p99Nanos).orElse(0L);
  }

  public long maxNanos() {
    return pauses.map(Distribution::maxNanos).orElse(0L);
  }

  /** How long the work takes. Without a clock, the pauses stand for the run. */
  public double runNanos() {
    return elapsedSeconds.orElse(Units.seconds((double) totalNanos())) * Units.SECOND;
  }

  /** The delay that the goal of latency lowers. */
  public double tailNanos() {
    return Objective.tailNanos(delay, pauses);
  }

  public long busyNanos() {
    return concurrent.busyNanos().orElse(0);
  }

  /** The same with stalls and pacing counted as pauses, which to a request they are. */
  public Figures asFelt() {
    return with(delay.flatMap(Delay::lengths).or(() -> pauses), outOfMemory);
  }
}
