package gclab.simulator.fit;

import gclab.parser.event.PauseKind;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.Replay;
import gclab.simulator.observe.CycleTrace.Sum;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** How closely a replay follows a log. */
public record Agreement(List<Gap> gaps) {
  /** What is compared, and how far off a good replay may be. */
  public enum Measure {
    COUNT("its number of pauses", "grade.count"),
    TOTAL("its time in pauses", "grade.total"),
    ELAPSED("how long it lasts", "grade.elapsed"),
    FULL("its full collections", "grade.full"),
    LONG_PAUSE("its long pauses", "grade.longPause"),
    OCCUPANCY("the heap in use after collections", "grade.occupancy"),
    CYCLES("its number of cycles", "grade.cycles"),
    BUSY("its concurrent work", "grade.busy"),
    STALLED("the time that threads waited for memory", "grade.stalled");

    public final String label;
    private final double limit;

    Measure(String label, String constant) {
      this.label = label;
      this.limit = Constants.of(constant);
    }
  }

  /** {@code error} is 1 at the limit of a good replay. Times are in ms and sizes in MB. */
  public record Gap(Measure measure, double replayed, double logged, double error) {
    public double change() {
      return (replayed + 1e-6) / (logged + 1e-6) - 1;
    }
  }

  private static final int MOST_RANKED = 10_000;

  /** Nobody notices that a pause this short is missed. */
  private static final double SHORT_PAUSE_MS = Constants.of("grade.shortPauseMs");

  /** Some of the pauses of a log or of replays. */
  private static final class Sums {
    private final Trace trace;
    private final double[] lengthsMs;
    double count;
    double totalMs;
    double longestMs;
    int fulls;
    private double sized;
    private double heapsMb;

    Sums(Trace trace, IntPredicate steps, IntToDoubleFunction stallMs) {
      this.trace = trace;
      lengthsMs = new double[trace.size()];
      for (int i = 0; i < trace.size(); i++) {
        int step = Trace.stepAt(trace.position(i));
        lengthsMs[i] = -1;
        if (steps.test(step)) {
          PauseKind kind = trace.kind(i);
          int times = trace.times(i);
          double ms =
              Math.max(
                  0, trace.ms(i) - (kind == PauseKind.YOUNG ? stallMs.applyAsDouble(step) : 0));
          lengthsMs[i] = ms;
          count += times;
          totalMs += times * ms;
          longestMs = Math.max(longestMs, ms);
          fulls += kind == PauseKind.FULL ? times : 0;
          if (kind.collectsYoung() && trace.heapAfterMb(i) > 0) {
            sized += times;
            heapsMb += times * trace.heapAfterMb(i);
          }
        }
      }
    }

    double heapMb() {
      return sized > 0 ? heapsMb / sized : 0;
    }

    double longMs(double quantile) {
      if (quantile == 1) {
        return longestMs;
      }
      // Thinned evenly, since an entry of a long log may count thousands of times.
      double stride = Math.max(1, count / MOST_RANKED);
      var some = DoubleStream.builder();
      double owed = stride / 2;
      for (int i = 0; i < lengthsMs.length; i++) {
        for (owed += lengthsMs[i] < 0 ? 0 : trace.times(i); owed >= stride; owed -= stride) {
          some.add(lengthsMs[i]);
        }
      }
      return Samples.quantile(some.build(), quantile, 0);
    }
  }

  /**
   * A replay that was not given some steps of a log.
   *
   * @param replayed the replay's steps that stand for those
   * @param stallMs by step, what no load foretells of its logged pause
   */
  public record Blind(
      Replay replay, IntPredicate withheld, IntPredicate replayed, IntToDoubleFunction stallMs) {}

  public Agreement {
    gaps = List.copyOf(gaps);
  }

  /** Over the steps that the observation was given. */
  public static Agreement of(Observation log, Replay replay) {
    IntPredicate given = log::isGiven;
    if (log.jvm().collector().collectsInCycles()) {
      return inCycles(log, new Blind(replay, given, given, step -> 0), 1);
    }
    var real = new Sums(log.pauses(), given, step -> 0);
    var model = new Sums(replay.pauses(), given, step -> 0);
    double ranMs = log.load().leadMs() + log.ranMs();
    var gaps = new ArrayList<>(gaps(log, model, real, 0, 1));
    gaps.add(relative(Measure.ELAPSED, replay.ranMs() + model.totalMs, ranMs + real.totalMs, 0));
    return new Agreement(gaps);
  }

  /**
   * Over the steps that were withheld from each replay's fit. No load foretells a stall, or any one
   * odd pause. So stalls do not count, each sum may be off by one pause, and the 95th percentile
   * stands for the long ones.
   */
  public static Agreement whereWithheld(Observation log, List<Blind> replays) {
    var gaps = new ArrayList<Gap>();
    for (Blind blind : replays) {
      Sums real = new Sums(log.pauses(), blind.withheld, blind.stallMs);
      Sums model = new Sums(blind.replay.pauses(), blind.replayed, step -> 0);
      gaps.addAll(
          log.jvm().collector().collectsInCycles()
              ? inCycles(log, blind, 0).gaps
              : gaps(log, model, real, 1, Math.min(0.95, 1 - 1.0 / real.count)));
    }
    return new Agreement(
        gaps.stream()
            .collect(Collectors.groupingBy(Gap::measure, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(Agreement::mean)
            .toList());
  }

  /** The worst replay's figures with the mean error, in which opposite misses cannot cancel. */
  private static Gap mean(List<Gap> gaps) {
    Gap worst = new Agreement(gaps).worst();
    return new Gap(
        worst.measure,
        worst.replayed,
        worst.logged,
        gaps.stream().mapToDouble(Gap::error).average().orElseThrow());
  }

  /**
   * Where pauses are only the seams of cycles, they are reported, and the cycles are judged.
   * Without a weight on stalls, the count of cycles that kept losing their race does not count
   * either.
   */
  private static Agreement inCycles(Observation log, Blind blind, double stallWeight) {
    Sums real = new Sums(log.pauses(), blind.withheld, step -> 0);
    Sums model = new Sums(blind.replay.pauses(), blind.replayed, step -> 0);
    ToDoubleFunction<Sum> replayed = sum -> blind.replay.cycles().of(sum, blind.replayed);
    ToDoubleFunction<Sum> logged = sum -> log.cycles().of(sum, blind.withheld);
    double cycles = Math.max(1, logged.applyAsDouble(Sum.CYCLES));
    double modelCycles = replayed.applyAsDouble(Sum.CYCLES);
    double busyMs = logged.applyAsDouble(Sum.BUSY_MS);
    double modelMs = replayed.applyAsDouble(Sum.STALLED_MS) + model.totalMs;
    double realMs = logged.applyAsDouble(Sum.STALLED_MS) + real.totalMs;
    double ranMs = log.ranMs();
    double stalled =
        stallWeight * Math.abs(modelMs - realMs) / (Measure.STALLED.limit * ranMs + realMs / 2);
    double modelMb = replayed.applyAsDouble(Sum.HEAP_AFTER_MB) / Math.max(1, modelCycles);
    double realMb = logged.applyAsDouble(Sum.HEAP_AFTER_MB) / cycles;
    double heap = Math.abs(modelMb - realMb) / log.jvm().heap().maxMb() / Measure.OCCUPANCY.limit;
    return new Agreement(
        List.of(
            relative(
                Measure.CYCLES,
                modelCycles,
                cycles,
                stallWeight == 0 && realMs > Measure.STALLED.limit * ranMs
                    ? modelCycles + cycles
                    : 1),
            relative(Measure.BUSY, replayed.applyAsDouble(Sum.BUSY_MS), busyMs, busyMs / cycles),
            new Gap(Measure.STALLED, modelMs, realMs, stalled),
            new Gap(Measure.OCCUPANCY, modelMb, realMb, heap),
            new Gap(Measure.COUNT, model.count, real.count, 0),
            new Gap(Measure.TOTAL, model.totalMs, real.totalMs, 0)));
  }

  private static List<Gap> gaps(
      Observation log, Sums model, Sums real, int spared, double longQuantile) {
    double modelMs = model.longMs(longQuantile);
    double realMs = real.longMs(longQuantile);
    double longer =
        Math.max(
            (modelMs + 1e-6) / (realMs + 1e-6),
            (realMs + SHORT_PAUSE_MS) / (modelMs + SHORT_PAUSE_MS));
    double fulls =
        Math.max(0, Math.abs(model.fulls - real.fulls) - spared)
            / Math.max(1, Measure.FULL.limit * real.fulls);
    boolean allOrNone = spared == 0 && (model.fulls == 0) != (real.fulls == 0);
    double modelMb = model.heapMb();
    double realMb = real.heapMb();
    double oddMs = (model.totalMs > real.totalMs ? model : real).longestMs;
    return List.of(
        relative(Measure.COUNT, model.count, real.count, spared),
        relative(Measure.TOTAL, model.totalMs, real.totalMs, spared * oddMs),
        new Gap(Measure.FULL, model.fulls, real.fulls, allOrNone ? Math.max(2, fulls) : fulls),
        new Gap(
            Measure.LONG_PAUSE,
            modelMs,
            realMs,
            Math.log(longer) / Math.log(Measure.LONG_PAUSE.limit)),
        new Gap(
            Measure.OCCUPANCY,
            modelMb,
            realMb,
            Math.abs(modelMb - realMb) / log.jvm().heap().maxMb() / Measure.OCCUPANCY.limit));
  }

  private static Gap relative(Measure measure, double replayed, double logged, double slack) {
    double off = Math.max(0, Math.abs(replayed - logged) - slack);
    return new Gap(measure, replayed, logged, off / (logged + 1e-6) / measure.limit);
  }

  public Gap worst() {
    return Collections.max(gaps, Comparator.comparingDouble(Gap::error));
  }

  public Gap gap(Measure measure) {
    return gaps.stream().filter(gap -> gap.measure == measure).findFirst().orElseThrow();
  }
}
