package gclab.simulator.workload;

import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.PERMANENT;
import static gclab.simulator.workload.Samples.clamp;

import gclab.analysis.stats.LiveSet;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import gclab.simulator.settings.Config;
import java.util.ArrayList;
import java.util.List;

/**
 * The live set at the end of each logged interval. Old collections pin it. Between and without
 * them, a leak looks just like turnover, so the share of lasting data that stays for good is a
 * guess, and the ensemble spans it.
 */
public final class LiveCurve {
  /** The live set that an old collection revealed at the end of an interval. */
  record Floor(int interval, double liveMb) {}

  /**
   * New lasting data mostly replaces older data, so only part of its stock adds to the live set.
   */
  private static final double SETTLED_SHARE = 0.15;

  private final double[] liveMb;
  private final double[] perLoadMb;
  private final boolean pinned;

  private LiveCurve(double[] liveMb, double[] perLoadMb, boolean pinned) {
    this.liveMb = liveMb;
    this.perLoadMb = perLoadMb;
    this.pinned = pinned;
  }

  /** More traffic keeps more requests and sessions alive, but no more start-up data. */
  public double atEndOf(int interval, double load) {
    return liveMb[interval] + (load - 1) * perLoadMb[interval];
  }

  /** Whether an old collection in the later part of the log measured it. */
  public boolean pinned() {
    return pinned;
  }

  /**
   * @param pessimism from 0 to 1: where in the plausible range this curve lies
   */
  static LiveCurve fit(
      History history,
      Lifetimes lifetimes,
      double[][] births,
      List<Floor> floors,
      double pessimism) {
    List<Interval> intervals = history.intervals();
    int count = intervals.size();
    var certainMb = new double[count];
    var passingMb = new double[count];
    var doubtfulMb = new double[count];
    var stockMb = new double[CLASSES];
    var surviving = new double[CLASSES];
    for (int k = 0; k < CLASSES && !history.fromStart(); k++) {
      stockMb[k] =
          k == PERMANENT
              ? 0
              : Math.min(births[k][0] * lifetimes.meanMb(k), intervals.get(0).heapAfterMb() / 4);
    }
    double lastingBornMb = stockMb[LONG];
    for (int i = 0; i < count; i++) {
      double allocatedMb = intervals.get(i).allocatedMb();
      lifetimes.survivalOver(allocatedMb, surviving);
      for (int k = 0; k < CLASSES; k++) {
        stockMb[k] =
            stockMb[k] * surviving[k]
                + births[k][i] * lifetimes.aliveMb(k, allocatedMb, surviving[k]);
        passingMb[i] += k == PERMANENT || k == LONG ? 0 : stockMb[k];
      }
      lastingBornMb += births[LONG][i] * allocatedMb;
      certainMb[i] = passingMb[i] + stockMb[PERMANENT] + SETTLED_SHARE * stockMb[LONG];
      doubtfulMb[i] = lastingBornMb - SETTLED_SHARE * stockMb[LONG];
    }

    double inheritedMb =
        history.fromStart()
            ? 0
            : Math.max(0, (0.4 + 0.6 * pessimism) * intervals.get(0).heapAfterMb() - certainMb[0]);
    // Most applications are steady, so only the pessimistic end takes much of it for a leak.
    double leakShare =
        leakShare(
            history, floors, certainMb, doubtfulMb, Math.pow(Math.min(1, pessimism / 0.9), 3));
    var liveMb = new double[count];
    for (int i = 0; i < count; i++) {
      liveMb[i] = inheritedMb + certainMb[i] + leakShare * doubtfulMb[i];
    }
    pin(liveMb, floors, history.fromStart());
    for (int i = 0; i < count; i++) {
      liveMb[i] = clamp(liveMb[i], 0, intervals.get(i).heapAfterMb());
      passingMb[i] = Math.min(liveMb[i], passingMb[i] + leakShare * doubtfulMb[i]);
    }
    return new LiveCurve(
        liveMb,
        passingMb,
        !floors.isEmpty() && floors.get(floors.size() - 1).interval >= count / 4);
  }

  /**
   * Regresses the floors on the doubtful data, drawn towards the guess while they show little of
   * it.
   */
  private static double leakShare(
      History history, List<Floor> floors, double[] certainMb, double[] doubtfulMb, double guess) {
    if (floors.isEmpty()) {
      return guess;
    }
    boolean throughOrigin = history.fromStart() && floors.size() < 4;
    double meanDoubtfulMb =
        throughOrigin
            ? 0
            : floors.stream().mapToDouble(floor -> doubtfulMb[floor.interval]).average().orElse(0);
    double meanExcessMb =
        throughOrigin
            ? 0
            : floors.stream()
                .mapToDouble(floor -> floor.liveMb - certainMb[floor.interval])
                .average()
                .orElse(0);
    double weight = Math.pow(0.15 * floors.get(0).liveMb, 2) + 1e-6;
    double product = weight * guess;
    for (Floor floor : floors) {
      double doubtful = doubtfulMb[floor.interval] - meanDoubtfulMb;
      product += doubtful * (floor.liveMb - certainMb[floor.interval] - meanExcessMb);
      weight += doubtful * doubtful;
    }
    return clamp(product / weight, 0, 1);
  }

  /** Bends the curve through the floors. */
  private static void pin(double[] liveMb, List<Floor> floors, boolean fromStart) {
    if (floors.isEmpty()) {
      return;
    }
    double[] gapsMb =
        floors.stream().mapToDouble(floor -> floor.liveMb - liveMb[floor.interval]).toArray();
    double firstMb = Math.max(1e-6, liveMb[floors.get(0).interval]);
    int next = 0;
    for (int i = 0; i < liveMb.length; i++) {
      while (next < floors.size() && floors.get(next).interval < i) {
        next++;
      }
      if (next == 0) {
        liveMb[i] += gapsMb[0] * (fromStart ? Math.min(1, liveMb[i] / firstMb) : 1);
      } else if (next == floors.size()) {
        liveMb[i] += gapsMb[next - 1];
      } else {
        int from = floors.get(next - 1).interval;
        liveMb[i] +=
            gapsMb[next - 1]
                + (gapsMb[next] - gapsMb[next - 1])
                    * (i - from)
                    / (floors.get(next).interval - from);
      }
    }
  }

  /** The log's low points, less the garbage that each kind of old collection leaves behind. */
  static List<Floor> floors(History history) {
    List<Interval> intervals = history.intervals();
    var floors = new ArrayList<Floor>();
    int index = 0;
    for (LiveSet.Floor floor : LiveSet.of(history.run()).map(LiveSet::floors).orElse(List.of())) {
      while (index < intervals.size() - 1
          && intervals.get(index).pause().startNanos() < floor.event().startNanos()) {
        index++;
      }
      Interval interval = intervals.get(index);
      if (interval.pause().startNanos() == floor.event().startNanos()) {
        double garbageMb =
            floor.basis() == LiveSet.Basis.FULL_COLLECTION
                ? deadSpaceMb(history.config(), interval)
                : floatingMb(history, index);
        floors.add(
            new Floor(
                index, Math.max(0.5 * interval.heapAfterMb(), interval.heapAfterMb() - garbageMb)));
      }
    }
    return floors;
  }

  private static double deadSpaceMb(Config config, Interval interval) {
    Pause pause = interval.pause();
    if (config.collector() != Collector.SERIAL || pause.kind() != PauseKind.FULL) {
      return 0;
    }
    double freedOldMb =
        pause.heap().map(heap -> heap.freedBytes() / Config.MB).orElse(0.0) - interval.edenMb();
    return clamp(
        0.04 * config.old().maxMb(),
        0,
        Math.min(0.15 * interval.heapAfterMb(), Math.max(0, freedOldMb)));
  }

  /** What died after marking began, and what G1 finds too costly to collect. */
  private static double floatingMb(History history, int index) {
    List<Interval> intervals = history.intervals();
    Config config = history.config();
    if (config.collector() != Collector.G1) {
      return intervals.get(index).promotedMb() + intervals.get(Math.max(0, index - 1)).promotedMb();
    }
    double promotedMb = 0;
    for (int i = index;
        i > Math.max(0, index - 50) && !intervals.get(i).pause().has(Trait.CONCURRENT_START);
        i--) {
      promotedMb += intervals.get(i).promotedMb();
    }
    return 0.7 * promotedMb
        + Math.min(
            0.8 * config.share("G1HeapWastePercent") * config.heap().maxMb(),
            0.15 * intervals.get(index).heapAfterMb());
  }
}
