package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.capacityMb;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.cost.CostModel;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.PauseLogExtractor;
import gclab.simulator.workload.Application;
import gclab.simulator.workload.CostLevels;
import gclab.simulator.workload.CostResiduals;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Retention;
import gclab.simulator.workload.Work;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What one log says of its application's costs: the roots and density that give its young pauses
 * their shape, the level of each kind of work, and what is left over. Immutable.
 */
final class CostFit {
  private static final double LARGEST_RESIDUAL = Constants.of("young.largestResidual");

  /** Of what a full collection takes after its marking, the most that may be sweeping. */
  private static final double MOST_SWEPT = 0.9;

  /** The pauses that roots and density are fitted to, at the most. */
  private static final int SAMPLE = 120;

  /** The values of each that are tried, half a prior's spread apart. */
  private static final int GRID = 11;

  /** A young pause's time, and the model's for its parts in the usual application. */
  private record Timed(
      int interval, double ms, double fixedMs, double rootsMs, double moveMs, double traceMs) {
    Timed(int interval, double ms, CostModel by, CostModel.Scavenge work) {
      this(interval, ms, by.fixedMs(work), by.rootsMs(work), by.moveMs(work), by.traceMs(work));
    }

    double baseMs(double roots) {
      return fixedMs + roots * rootsMs;
    }

    double modelMs(double roots, double density) {
      return baseMs(roots) + moveMs + density * traceMs;
    }
  }

  /** A normal distribution on a log scale. */
  private record Estimate(double mean, double deviation) {
    double at(double deviations) {
      return Math.exp(mean + deviations * deviation);
    }
  }

  private final Constants constants;
  private final Observation log;
  private final CostModel model;
  private final int[] times;
  private final List<Timed> pauses = new ArrayList<>();
  private final Estimate roots;
  private final Estimate density;
  final List<CostLevels.Measured> measured = new ArrayList<>();
  private final Map<Work, List<CostResiduals.Old>> old = new EnumMap<>(Work.class);
  private final double sweepRatio;
  final CostLevels levels;

  /** The live set, which old work is costed by, is the likeliest one. */
  CostFit(CollectorKind kind, Observation log, Retention likeliest, Constants constants) {
    this.constants = constants;
    this.log = log;
    model = kind.costModel(constants, log.jvm().readingOnly(kind::reads));
    times = log.times();
    timeYoungPauses();
    double[] weights =
        Samples.weights(IntStream.range(0, GRID * GRID).mapToDouble(this::loss).toArray());
    roots = estimate(weights, cell -> offset(cell / GRID, "young.rootsSpread"));
    density = estimate(weights, cell -> offset(cell % GRID, "young.densitySpread"));
    if (!pauses.isEmpty()) {
      measureYoungLevels(roots.at(0), density.at(0));
    }
    List<Observation.Timing> fulls =
        log.timings().stream().filter(timing -> timing.work() == Work.COMPACTION).toList();
    // In a faster log, sweeping is faster too, once the rest is down to a third of its usual time.
    ToDoubleFunction<CostModel.Job> usualMs =
        job -> model.sweepMs(job) + model.oldMs(Work.COMPACTION, job) / 3;
    double allMs = Samples.sum(fulls, full -> usualMs.applyAsDouble(job(full, likeliest)));
    sweepRatio = Math.min(1, Samples.sum(fulls, CostFit::unmarkedMs) / (allMs + 1e-9));
    timeOldWork(likeliest);
    levels = new CostLevels(constants, List.of(measured));
  }

  /** {@code pooled} are the levels by this log and any others. */
  List<Workload> workloads(List<Fitted.Member> members, CostLevels pooled) {
    return members.stream()
        .map(it -> workload(it.solution(), it.costDeviations(), pooled))
        .toList();
  }

  private Workload workload(LifetimeFit.Solution solution, double deviations, CostLevels pooled) {
    double ownRoots = roots.at(deviations);
    double ownDensity = density.at(-deviations);
    List<CostResiduals.Young> young = residuals(ownRoots, ownDensity);
    double ratio =
        total(pause -> young.get(pause.interval).tookMs())
            / total(pause -> pause.modelMs(ownRoots, ownDensity));
    var timed = new CostResiduals.Timed(log.jvm(), young, ratio, sweepRatio, old, levels);
    var application =
        new Application(
            solution.lifetimes(),
            solution.large(),
            ownRoots,
            ownDensity,
            constants.get("heap.wideGrowth"),
            log.jvm(),
            workersWanted());
    return new Workload(
        application,
        log.load(),
        solution.retention(),
        new CostResiduals(timed, pooled, constants.get("young.carriesOver")));
  }

  private void timeYoungPauses() {
    for (int i = 0; i < log.intervals().size(); i++) {
      Interval interval = log.intervals().get(i);
      Interval.Found found = interval.found();
      double ms = PauseLogExtractor.ms(interval.pause());
      if (interval.measured() && ms > 0) {
        double largeMb = Math.min(found.largeAliveMb(), 0.9 * found.copiedMb());
        var work =
            new CostModel.Scavenge(
                interval.allocatedMb(),
                found.copiedMb(),
                found.promotedMb(),
                log.copiesLargeArrays() ? largeMb : 0,
                capacityMb(interval.pause(), Space.HEAP),
                PauseLogExtractor.threads(interval.pause(), log.jvm()));
        double ownMs = Math.max(ms / LARGEST_RESIDUAL, ms - model.growthMs(interval.grownMb()));
        pauses.add(new Timed(i, ownMs, model, work));
      }
    }
  }

  private double offset(int index, String spread) {
    return (index - GRID / 2) * constants.get(spread) / 2;
  }

  /**
   * The negative log posterior of one cell of the grid. The right cell leaves residuals that stay
   * put while the copied bytes vary; where those do not vary, the priors decide.
   */
  private double loss(int cell) {
    double rootsHere = Math.exp(offset(cell / GRID, "young.rootsSpread"));
    double densityHere = Math.exp(offset(cell % GRID, "young.densitySpread"));
    var errors = new double[Math.min(SAMPLE, pauses.size())];
    double mean = 0;
    for (int i = 0; i < errors.length; i++) {
      Timed pause = pauses.get((int) ((long) i * pauses.size() / errors.length));
      errors[i] = Math.log(pause.ms / pause.modelMs(rootsHere, densityHere));
      mean += errors[i] / errors.length;
    }
    double scatter = 1e-3;
    for (double error : errors) {
      scatter += Math.abs(error - mean) / errors.length;
    }
    // A Laplace likelihood of unknown width. Neighbouring pauses are not independent.
    double independent =
        Math.min(Math.max(0, errors.length - 1), constants.get("young.independent"));
    return independent * Math.log(scatter + 0.05)
        + Math.pow(mean / constants.get("young.machineSpread"), 2) / 2
        + (Math.pow(cell / GRID - GRID / 2, 2) + Math.pow(cell % GRID - GRID / 2, 2)) / 8;
  }

  private static Estimate estimate(double[] weights, IntToDoubleFunction value) {
    double all = 0;
    double sum = 0;
    double squares = 0;
    for (int cell = 0; cell < weights.length; cell++) {
      double x = value.applyAsDouble(cell);
      all += weights[cell];
      sum += weights[cell] * x;
      squares += weights[cell] * x * x;
    }
    return new Estimate(sum / all, Math.sqrt(Math.max(0, squares / all - sum * sum / all / all)));
  }

  /** By interval. What a pause took beyond a few times its usual residual was not its work. */
  private List<CostResiduals.Young> residuals(double withRoots, double withDensity) {
    double usual = Samples.median(pauses, it -> it.ms / it.modelMs(withRoots, withDensity), 1);
    var young =
        new ArrayList<>(Collections.nCopies(log.intervals().size(), CostResiduals.Young.UNTIMED));
    for (Timed pause : pauses) {
      double modelMs = pause.modelMs(withRoots, withDensity);
      double tookMs = Math.min(pause.ms, LARGEST_RESIDUAL * usual * modelMs);
      young.set(pause.interval, new CostResiduals.Young(modelMs, tookMs, pause.ms - tookMs));
    }
    return young;
  }

  /** The log tells each part of its young pauses as well as that part weighs in them. */
  private void measureYoungLevels(double withRoots, double withDensity) {
    List<CostResiduals.Young> young = residuals(withRoots, withDensity);
    double tookMs = total(pause -> young.get(pause.interval).tookMs());
    double baseShare =
        total(pause -> pause.baseMs(withRoots))
            / total(pause -> pause.modelMs(withRoots, withDensity));
    double[] shares = {baseShare, Math.max(1e-6, 1 - baseShare)};
    double[] usualMs = {total(it -> it.baseMs(1)), total(it -> it.modelMs(1, 1) - it.baseMs(1))};
    double count = Math.min(pauses.size(), constants.get("young.independent"));
    for (int part = 0; part < shares.length; part++) {
      double level = Math.log(shares[part] * tookMs / usualMs[part]);
      measure(Work.YOUNG, part, level, count * shares[part] * shares[part]);
    }
  }

  private void measure(Work work, double tracingShare, double level, double evidence) {
    CostLevels.Task task = CostLevels.Task.of(work, log.jvm());
    measured.add(new CostLevels.Measured(task, tracingShare, level, evidence));
  }

  private double total(ToDoubleFunction<Timed> ms) {
    double sum = 1e-9;
    for (Timed pause : pauses) {
      sum += times[pause.interval] * ms.applyAsDouble(pause);
    }
    return sum;
  }

  private static double unmarkedMs(Observation.Timing full) {
    return full.ms() - (full.markingMs() < full.ms() ? full.markingMs() : 0);
  }

  private void timeOldWork(Retention retention) {
    double peakMb = retention.liveMb(retention.peak(1), 1);
    var evidence = new EnumMap<Work, Double>(Work.class);
    for (Observation.Timing timing : log.timings()) {
      CostModel.Job job = job(timing, retention);
      boolean full = timing.work() == Work.COMPACTION;
      double ms = timing.ms();
      double markingMs = 0;
      if (full) {
        ms -= Math.min(sweepRatio * model.sweepMs(job), MOST_SWEPT * unmarkedMs(timing));
        double modelMs = model.oldMs(Work.FULL_MARKING, job);
        markingMs =
            timing.markingMs() > 0 && timing.markingMs() < timing.ms()
                ? timing.markingMs()
                : ms * modelMs / (modelMs + model.oldMs(Work.COMPACTION, job));
      }
      int step = (int) clamp(Math.ceil(timing.at()) - 1, 0, times.length - 1);
      for (Work work :
          full ? List.of(Work.FULL_MARKING, Work.COMPACTION) : List.of(timing.work())) {
        double modelMs = model.oldMs(work, job);
        double tracing = model.tracingShare(work, job, modelMs);
        double tookMs = work == Work.FULL_MARKING ? markingMs : ms - markingMs;
        int count = Math.max(1, times[step]);
        old.computeIfAbsent(work, any -> new ArrayList<>())
            .add(new CostResiduals.Old(work, timing.at(), modelMs, tracing, tookMs, count));
        // Work on the few objects of start-up says little of work on the whole live set.
        evidence.merge(
            work, Math.pow(modelMs / model.oldMs(work, job(timing, peakMb)), 2), Double::sum);
      }
    }
    old.forEach(
        (work, pieces) -> {
          double modelMs = sum(pieces, CostResiduals.Old::modelMs);
          double tracing = sum(pieces, piece -> piece.tracingShare() * piece.modelMs()) / modelMs;
          double level = Math.log(sum(pieces, CostResiduals.Old::tookMs) / modelMs);
          measure(work, tracing, level, evidence.getOrDefault(work, 1.0));
        });
  }

  private static double sum(
      List<CostResiduals.Old> pieces, ToDoubleFunction<CostResiduals.Old> ms) {
    return Samples.sum(pieces, piece -> piece.times() * ms.applyAsDouble(piece));
  }

  private CostModel.Job job(Observation.Timing timing, Retention retention) {
    return job(timing, retention.liveMb(LoadProfile.stepAt(timing.at()), 1));
  }

  private CostModel.Job job(Observation.Timing timing, double liveMb) {
    double classesMb = log.load().metaspaceMbAt(timing.at());
    return new CostModel.Job(
        liveMb,
        timing.youngMb(),
        timing.oldMb(),
        timing.committedMb(),
        classesMb,
        timing.threads());
  }

  /** A JVM that used fewer GC threads than it had shows how many its application called for. */
  private int workersWanted() {
    int[] wanted =
        pauses.stream()
            .limit(SAMPLE)
            .map(timed -> log.intervals().get(timed.interval).pause())
            .filter(
                pause -> pause.workers().isPresent() && !log.jvm().collector().collectsInCycles())
            .mapToInt(
                pause -> {
                  int workers = pause.workers().getAsInt();
                  boolean byHeap = workers <= ResolvedJvm.threadsFor(capacityMb(pause, Space.HEAP));
                  return workers >= log.jvm().threads() ? Integer.MAX_VALUE : byHeap ? 0 : workers;
                })
            .sorted()
            .toArray();
    return wanted.length == 0 ? Integer.MAX_VALUE : wanted[wanted.length / 2];
  }
}
