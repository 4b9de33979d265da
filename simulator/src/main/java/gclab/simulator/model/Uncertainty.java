package gclab.simulator.model;

import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import gclab.simulator.Range;
import gclab.simulator.Ranges;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The width of a prediction's ranges. Independent errors add in quadrature on a log scale: how real
 * runs differ from each other, the error of carrying costs over, the ensemble's spread, and each
 * step beyond what was checked against real JVMs.
 */
final class Uncertainty {
  // Half-widths of 80% ranges, from the recorded runs.
  private static final double BETWEEN_RUNS = 0.2;
  private static final double OTHER_FLAGS = 0.2;
  private static final double OTHER_COLLECTOR = 0.27;
  private static final double OTHER_RELEASE = 0.06;
  private static final double SERIAL_OR_NOT = 0.3;
  private static final double TAIL = 0.35;
  private static final double ENSEMBLE_WEIGHT = 0.7;

  /** Beyond this factor in heap size, no prediction was checked. */
  private static final double CHECKED_HEAP_FACTOR = 4;

  private final List<String> notes = new ArrayList<>();
  private final Consensus consensus;
  private double variance;

  /**
   * @param misfit the log of the replay's total pause over the logged one
   */
  Uncertainty(
      History history,
      Config logged,
      Config target,
      double load,
      double misfit,
      Consensus consensus) {
    this.consensus = consensus;
    add(BETWEEN_RUNS);
    if (!target.sameAs(logged)) {
      add(OTHER_FLAGS);
    }
    if (target.collector() != logged.collector()) {
      add(OTHER_COLLECTOR);
      // Serial copies breadth first, and what that costs depends on the shape of the data.
      add(
          target.collector() == Collector.SERIAL || logged.collector() == Collector.SERIAL
              ? SERIAL_OR_NOT
              : 0);
    }
    if (target.jdk() != logged.jdk()) {
      add(OTHER_RELEASE);
      notes.add(
          "JDK "
              + target.jdk()
              + "'s class library may allocate more or less for the same work; this assumes the same bytes.");
    }
    double heapFactor = Math.abs(Math.log(target.heap().maxMb() / logged.heap().maxMb()));
    if (heapFactor > Math.log(CHECKED_HEAP_FACTOR)) {
      widen(
          0.25 * (heapFactor - Math.log(CHECKED_HEAP_FACTOR / 2)),
          "The heap differs from the logged one by more than was checked against real JVMs. A log from a heap in between would help.");
    }
    double threadFactor =
        Math.abs(Math.log((double) target.youngThreads() / logged.youngThreads()));
    if (Math.max(target.youngThreads(), logged.youngThreads()) > 2 && threadFactor > 0) {
      widen(
          0.3 * threadFactor,
          "Pauses would use "
              + Units.count(target.youngThreads(), "thread")
              + " instead of "
              + logged.youngThreads()
              + ", and scaling beyond two threads is assumed, not measured. A short run with that many would help.");
    }
    if (target.compressedOops() != logged.compressedOops()) {
      widen(
          0.2,
          "Object references change size at this heap, so every object was taken to "
              + (target.compressedOops() ? "shrink by a quarter." : "grow by a third."));
    }
    if (load != 1) {
      add(0.25 * Math.abs(Math.log(load)));
    }
    if (!history.showsGenerations() && !target.sameAs(logged)) {
      widen(0.3, "The log has heap totals only, so what survives a young collection is a guess.");
    }
    if (Math.abs(misfit) > Math.log(1.2)) {
      widen(
          Math.abs(misfit),
          "The replay of the logged flags misses the log's total pause by "
              + Units.percent(Math.abs(Math.expm1(misfit)))
              + ".");
    }
    dissent();
  }

  List<String> notes() {
    return notes;
  }

  Ranges around(Figures figures) {
    double total = width(0, consensus.spread(member -> (double) member.totalNanos()));
    double tail = width(TAIL, consensus.spread(member -> (double) member.p99Nanos()));
    Optional<Range> throughput = Optional.empty();
    if (figures.throughput().isPresent()) {
      double share = figures.throughput().getAsDouble();
      throughput =
          Optional.of(
              new Range(
                  share / (share + (1 - share) * total), share / (share + (1 - share) / total)));
    }
    return new Ranges(
        new Range((double) figures.totalNanos() / total, (double) figures.totalNanos() * total),
        new Range((double) figures.p99Nanos() / tail, (double) figures.p99Nanos() * tail),
        throughput);
  }

  /** Says when a minority of the plausible workloads fares much worse, or better. */
  private void dissent() {
    int size = consensus.members().size();
    String plausible = " of the " + size + " workloads that fit the log ";
    if (consensus.failing() > 0 && consensus.failing() < size) {
      notes.add(
          consensus.failing()
              + plausible
              + "would run out of memory here; the log does not show the live set well enough to tell.");
    } else if (consensus.compacting() > 0 && 2 * consensus.compacting() < size) {
      notes.add(consensus.compacting() + plausible + "would need full collections here.");
    }
  }

  private double width(double extra, double spread) {
    return Math.exp(Math.sqrt(variance + extra * extra + Math.pow(ENSEMBLE_WEIGHT * spread, 2)));
  }

  private void widen(double halfWidth, String reason) {
    add(halfWidth);
    notes.add("The ranges are wider than usual. " + reason);
  }

  private void add(double halfWidth) {
    variance += halfWidth * halfWidth;
  }
}
