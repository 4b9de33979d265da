package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.PERMANENT;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Lifetimes;
import gclab.simulator.workload.Retention;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The live set at the end of each logged interval. Old collections pin it. Between and without
 * them, a leak looks just like turnover, so the share of lasting data that stays for good is a
 * guess, and the ensemble spans it.
 */
final class LiveCurve {
  private static final double SETTLED_SHARE = Constants.of("live.settledShare");
  private static final double LEAST_INHERITED = Constants.of("live.leastInherited");
  private static final double LEAK_RARITY = Constants.of("live.leakRarity");
  private static final double FLOOR_NOISE = Constants.of("live.floorNoise");

  private final List<Observation.Floor> floors;
  private final boolean fromStart;

  /** Whether it rises above the floors around it, as only the most pessimistic curve does. */
  private final boolean peaks;

  private final double[] certainMb;
  private final double[] passingMb;
  private final double[] doubtfulMb;

  private LiveCurve(
      Observation observation, Lifetimes lifetimes, double[][] births, boolean peaks) {
    this.peaks = peaks;
    floors = peaks ? observation.floors() : withoutPeaks(observation.floors());
    fromStart = observation.load().fromStart();
    List<Interval> intervals = observation.intervals();
    certainMb = new double[intervals.size()];
    passingMb = new double[intervals.size()];
    doubtfulMb = new double[intervals.size()];
    var stockMb = new double[CLASSES];
    var surviving = new double[CLASSES];
    for (int k = 0; k < CLASSES && !fromStart; k++) {
      stockMb[k] =
          k == PERMANENT
              ? 0
              : Math.min(births[k][0] * lifetimes.meanMb(k), intervals.get(0).found().heapMb() / 4);
    }
    double lastingBornMb = stockMb[LONG];
    int[] times = observation.times();
    int pinnedTo = floors.isEmpty() ? 0 : floors.get(floors.size() - 1).interval();
    for (int i = 0; i < intervals.size(); i++) {
      double allocatedMb = intervals.get(i).allocatedMb();
      lifetimes.survivalOver(allocatedMb, surviving);
      for (int k = 0; k < CLASSES; k++) {
        stockMb[k] =
            stockMb[k] * surviving[k]
                + births[k][i] * lifetimes.aliveMb(k, allocatedMb, surviving[k]);
        passingMb[i] += k == PERMANENT || k == LONG ? 0 : stockMb[k];
      }
      // Where a sample skips, the old generation shows what was promoted meanwhile.
      lastingBornMb +=
          times[i] == 0 && i > pinnedTo
              ? Math.max(0, intervals.get(i).found().oldMb() - intervals.get(i - 1).found().oldMb())
              : births[LONG][i] * allocatedMb;
      certainMb[i] = passingMb[i] + stockMb[PERMANENT] + SETTLED_SHARE * stockMb[LONG];
      doubtfulMb[i] = lastingBornMb - SETTLED_SHARE * stockMb[LONG];
    }
  }

  /** {@code pessimism}, from 0 to 1, is where in the plausible range this curve lies. */
  static Retention fit(
      Observation observation, Lifetimes lifetimes, double[][] births, double pessimism) {
    var curve = new LiveCurve(observation, lifetimes, births, pessimism == 1);
    List<Interval> intervals = observation.intervals();
    double inheritedShare =
        curve.fromStart ? 0 : LEAST_INHERITED + (1 - LEAST_INHERITED) * pessimism;
    double inheritedMb =
        Math.max(0, inheritedShare * intervals.get(0).found().heapMb() - curve.certainMb[0]);
    double leakShare = curve.leakShare(Math.pow(Math.min(1, pessimism / 0.9), LEAK_RARITY));
    var liveMb = new double[intervals.size()];
    Arrays.setAll(liveMb, i -> inheritedMb + curve.certainMb[i] + leakShare * curve.doubtfulMb[i]);
    curve.pin(liveMb);
    double highestMb =
        observation.given().mapToDouble(each -> each.found().heapMb()).max().orElseThrow();
    var perLoadMb = new double[liveMb.length];
    for (int i = 0; i < liveMb.length; i++) {
      liveMb[i] =
          clamp(
              liveMb[i],
              0,
              intervals.get(i).given() ? intervals.get(i).found().heapMb() : highestMb);
      perLoadMb[i] = Math.min(liveMb[i], curve.passingMb[i] + leakShare * curve.doubtfulMb[i]);
    }
    return new Retention(births, liveMb, perLoadMb);
  }

  /** A cycle that freed less than those around it was most likely kept from seeing its garbage. */
  private static List<Observation.Floor> withoutPeaks(List<Observation.Floor> floors) {
    var lower = new ArrayList<>(floors);
    for (int i = 0; i < floors.size(); i++) {
      Observation.Floor floor = floors.get(i);
      int reach = floor.exact() ? 0 : Math.min(2, Math.min(i, floors.size() - 1 - i));
      DoubleStream near =
          floors.subList(i - reach, i + reach + 1).stream().mapToDouble(Observation.Floor::liveMb);
      lower.set(
          i,
          new Observation.Floor(
              floor.interval(),
              Math.min(floor.liveMb(), Samples.quantile(near, 0.5, 0)),
              floor.exact()));
    }
    return lower;
  }

  /** Regresses the floors on the doubtful data, drawn towards the guess while they show little. */
  private double leakShare(double guess) {
    if (floors.isEmpty()) {
      return guess;
    }
    ToDoubleFunction<Observation.Floor> doubtful = floor -> doubtfulMb[floor.interval()];
    ToDoubleFunction<Observation.Floor> excess =
        floor -> floor.liveMb() - certainMb[floor.interval()];
    // A few floors of a JVM that started empty are measured from that start.
    double centred = fromStart && floors.size() < 4 ? 0 : 1.0 / floors.size();
    double meanDoubtfulMb = centred * floors.stream().mapToDouble(doubtful).sum();
    double meanExcessMb = centred * floors.stream().mapToDouble(excess).sum();
    double weight = Math.pow(FLOOR_NOISE * floors.get(0).liveMb(), 2) + 1e-6;
    double product = weight * guess;
    for (Observation.Floor floor : floors) {
      double doubt = doubtful.applyAsDouble(floor) - meanDoubtfulMb;
      product += doubt * (excess.applyAsDouble(floor) - meanExcessMb);
      weight += doubt * doubt;
    }
    return clamp(product / weight, 0, 1);
  }

  /** Bends the curve through the floors. */
  private void pin(double[] liveMb) {
    double[] gapsMb =
        floors.stream().mapToDouble(floor -> floor.liveMb() - liveMb[floor.interval()]).toArray();
    double firstMb = floors.isEmpty() ? 0 : Math.max(1e-6, liveMb[floors.get(0).interval()]);
    for (int i = 0, next = 0; i < liveMb.length && !floors.isEmpty(); i++) {
      while (next < floors.size() && floors.get(next).interval() < i) {
        next++;
      }
      if (next == 0) {
        liveMb[i] += gapsMb[0] * (fromStart ? Math.min(1, liveMb[i] / firstMb) : 1);
      } else if (next == floors.size()) {
        liveMb[i] += gapsMb[next - 1];
      } else {
        int from = floors.get(next - 1).interval();
        liveMb[i] +=
            gapsMb[next - 1]
                + (gapsMb[next] - gapsMb[next - 1])
                    * (i - from)
                    / (floors.get(next).interval() - from);
        double lastMb = floors.get(next - 1).liveMb();
        double nextMb = floors.get(next).liveMb();
        liveMb[i] =
            clamp(
                liveMb[i],
                Math.min(lastMb, nextMb),
                peaks ? Double.MAX_VALUE : Math.max(lastMb, nextMb));
      }
    }
  }
}
