package gclab.simulator;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.ModelNote;
import gclab.simulator.base.Samples;
import gclab.simulator.fit.Agreement;
import gclab.simulator.fit.Fitted;
import gclab.simulator.observe.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The width of a prediction's ranges. Independent errors add in quadrature on a log scale: how real
 * runs differ from each other, the error of carrying costs over, the ensemble's spread, and each
 * step beyond what was checked against real JVMs.
 */
final class Uncertainty {
  private final List<ModelNote> notes = new ArrayList<>();
  private final Consensus consensus;
  private double variance;

  /** How far the ranges lie above the figures, on a log scale. */
  private double leaning;

  /** {@code fit} is empty for the replay of the logged flags. */
  Uncertainty(
      Fitted fitted,
      ResolvedJvm logged,
      Fitted.Target target,
      Consensus consensus,
      Optional<Fit> fit) {
    this.consensus = consensus;
    Observation log = fitted.source().observation();
    ResolvedJvm jvm = target.jvm();
    // Of two runs' difference, half is the logged one's luck, which more logs average out.
    double logs = 1 + fitted.teachers().size();
    add("range.betweenRuns", Math.sqrt((1 + 1 / logs) / 2));
    add("range.load", Math.log(target.load()));
    if (!jvm.sameAs(logged)) {
      add("range.otherFlags", 1);
      // The more a scenario is to change, the more of its figure is the model's and not the log's.
      Figures typical = consensus.members().get(consensus.member());
      double loggedCount =
          target.load()
              * (double) target.schedule().steps()
              / (double) log.schedule().steps()
              * (double) log.pauses().pauses();
      // Pauses that are only a cycle's seams do not compare with others.
      boolean alike =
          jvm.collector() == logged.collector()
              || !(jvm.collector().collectsInCycles() || logged.collector().collectsInCycles());
      add(
          alike ? "range.change" : "range.otherMarking",
          alike ? Math.log((typical.pauseCount() + 1) / (loggedCount + 1)) : 1);
      if (!log.showsGenerations()) {
        widen("range.totalsOnly", 1, ModelNote.Kind.SURVIVORS_GUESSED.with());
      }
    }
    List<ResolvedJvm> seen =
        Stream.concat(Stream.of(fitted), fitted.teachers().stream())
            .map(each -> each.source().observation().jvm())
            .toList();
    add(
        "range.otherCollector",
        jvm.collector() == logged.collector() && jvm.generational() == logged.generational()
            ? 0
            : seen.stream().anyMatch(each -> each.collector() == jvm.collector())
                ? Math.pow(logs, -Constants.of("range.learning"))
                : 1);
    if (jvm.collector().collectsInCycles()
        && seen.stream().noneMatch(each -> each.collector().collectsInCycles())) {
      notes.add(ModelNote.Kind.OTHER_MARKING.with(jvm.collector()));
    }
    // One thread copies breadth first, and what that costs depends on the shape of the data.
    add(
        "range.workersOrNot",
        seen.stream().anyMatch(each -> each.hasWorkers() == jvm.hasWorkers()) ? 0 : 1);
    if (jvm.jdk() != logged.jdk()) {
      add("range.otherRelease", 1);
      notes.add(ModelNote.Kind.OTHER_LIBRARY.with(jvm.jdk()));
      // Later libraries allocate less or the same, as compact strings halve most text.
      leaning =
          Constants.of("range.compactStrings")
              * Boolean.compare(
                  logged.has(JdkTrait.COMPACT_STRINGS), jvm.has(JdkTrait.COMPACT_STRINGS));
    }
    double beyond =
        Samples.apart(jvm.heap().maxMb(), logged.heap().maxMb())
            - Math.log(Constants.of("range.checkedHeapFactor"));
    if (beyond > 0) {
      widen("range.farHeap", beyond + Math.log(2), ModelNote.Kind.FAR_HEAP.with());
    }
    int threads = RunRecorder.threads(jvm, fitted.likeliest());
    int loggedThreads = RunRecorder.threads(logged, fitted.likeliest());
    if (jvm.collector().collectsInCycles()) {
      int seenWorkers = logged.collector().collectsInCycles() ? logged.concurrentThreads() : 1;
      if (jvm.concurrentThreads() != seenWorkers) {
        widen(
            "range.threads",
            Samples.apart(jvm.concurrentThreads(), seenWorkers) / 2,
            ModelNote.Kind.OTHER_WORKERS.with(jvm.concurrentThreads()));
      }
    } else if (logged.collector().collectsInCycles()
        ? threads > 2
        : threads != loggedThreads && Math.max(threads, loggedThreads) > 2) {
      loggedThreads = logged.collector().collectsInCycles() ? 2 : loggedThreads;
      widen(
          "range.threads",
          Samples.apart(threads, loggedThreads),
          ModelNote.Kind.OTHER_THREADS.with(threads, loggedThreads));
    }
    double swell = fitted.likeliest().application().swell(jvm);
    if (swell != 1) {
      widen(
          "range.references",
          jvm.compressedOops() == logged.compressedOops() ? 0.25 : 1,
          ModelNote.Kind.OTHER_REFERENCES.with(
              (swell > 1 ? "grow by " : "shrink by ")
                  + Math.round(100 * Math.abs(swell - 1))
                  + "%"));
    }
    fit.map(known -> known.whole().gap(Agreement.Measure.TOTAL))
        .filter(gap -> gap.error() > 1)
        .ifPresent(
            gap ->
                widen(
                    "range.misfit",
                    Math.log1p(gap.change()),
                    ModelNote.Kind.MISFIT.with(Units.percent(Math.abs(gap.change())))));
    int size = consensus.members().size();
    if (consensus.failing() > 0 && consensus.failing() < size) {
      notes.add(ModelNote.Kind.SOME_RUN_OUT.with(consensus.failing(), size));
    } else if (consensus.compacting() > 0 && 2 * consensus.compacting() < size) {
      notes.add(ModelNote.Kind.SOME_COMPACT.with(consensus.compacting(), size));
    } else if (consensus.stalling() > 0 && !consensus.fallsBehind()) {
      notes.add(ModelNote.Kind.SOME_STALL.with(consensus.stalling(), size));
    }
  }

  List<ModelNote> notes() {
    return notes;
  }

  Ranges around(Figures figures) {
    double total = factor(0, member -> (double) member.totalNanos());
    double tail = factor(Constants.of("range.tail"), member -> (double) member.p99Nanos());
    double busy = factor(Constants.of("range.busy"), member -> (double) member.busyNanos());
    return new Ranges(
        around(figures.totalNanos(), total),
        around(figures.p99Nanos(), tail),
        figures.throughput().stream()
            .mapToObj(
                share ->
                    new Range(
                        share / (share + (1 - share) * total),
                        share / (share + (1 - share) / total)))
            .findFirst(),
        around(figures.busyNanos(), busy));
  }

  private Range around(long nanos, double factor) {
    double middle = (double) nanos * Math.exp(leaning);
    return new Range(middle / factor, middle * factor);
  }

  private double factor(double extra, ToDoubleFunction<Figures> figure) {
    double spread = Constants.of("range.ensemble") * consensus.spread(figure);
    return Math.exp(Math.sqrt(variance + extra * extra + spread * spread));
  }

  private void widen(String halfWidth, double times, ModelNote reason) {
    add(halfWidth, times);
    notes.add(reason);
  }

  private void add(String halfWidth, double times) {
    variance += Math.pow(Constants.of(halfWidth) * times, 2);
  }
}
