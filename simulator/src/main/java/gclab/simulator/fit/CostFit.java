package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.capacityMb;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.PERMANENT;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Space;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.cost.CostModel;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.observe.Trace;
import gclab.simulator.workload.Application;
import gclab.simulator.workload.CostResiduals;
import gclab.simulator.workload.Retention;
import gclab.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Splits logged pauses into the application's roots and density, and the pace that is left over.
 */
final class CostFit {
  private static final double ROOTS_SPREAD = Constants.of("roots.spread");
  private static final double DENSITY_SPREAD = Constants.of("density.spread");
  private static final double LEAST_DENSITY = Constants.of("density.least");
  private static final double BETWEEN_RUNS = Constants.of("range.betweenRuns");
  private static final double LEAST_LASTING = Constants.of("roots.leastLasting");

  /** Candidates for the roots, over two powers of ten. */
  private static final int GRID = 24;

  private final Constants constants;
  private final List<Fitted.Source> sources;
  private final List<Fitted> others;
  private final Observation observation;
  private final List<YoungPauses> logs;

  /** The others are fits of the same application, which have a say in its costs. */
  CostFit(Fitted.Source source, List<Fitted> others, Constants constants) {
    this.constants = constants;
    observation = source.observation();
    this.others = others;
    sources = Stream.concat(Stream.of(source), others.stream().map(Fitted::source)).toList();
    logs =
        sources.stream()
            .map(each -> new YoungPauses(each.observation(), each.costModel(constants)))
            .toList();
  }

  /** How much longer another log's young pauses took than they would in one's application. */
  static double slowness(Fitted one, Fitted other) {
    List<YoungPauses> logs = new CostFit(one.source(), List.of(other), Constants.SHIPPED).logs;
    double roots = one.likeliest().application().roots();
    double density = logs.get(0).meanDensity(roots);
    return Math.exp(logs.get(1).level(roots, density) - logs.get(0).level(roots, density));
  }

  /** {@code quantile} is where in their plausible range to put the roots. */
  Workload workload(LifetimeFit.Life life, double quantile) {
    Retention retention = life.retention();
    double roots = roots(retention, quantile);
    List<CostResiduals.Young> young = logs.get(0).pace(roots, constants.get("usualDensity"));
    double objects = 0;
    double lastingMb = 0;
    for (int i = 0; i < young.size(); i++) {
      double mb =
          (retention.births(LONG, i) + retention.births(PERMANENT, i))
                  * observation.intervals().get(i).allocatedMb()
              + 1e-9;
      objects += mb * young.get(i).density();
      lastingMb += mb;
    }
    double density = Math.max(LEAST_DENSITY, objects / lastingMb);
    double usual = logs.get(0).meanDensity(roots);
    List<CostResiduals.Timed> timed =
        IntStream.range(0, logs.size())
            .mapToObj(
                log ->
                    new CostResiduals.Timed(
                        sources.get(log).kind().collector(),
                        logs.get(log).level(roots, usual),
                        old(
                            sources.get(log),
                            log == 0 ? retention : others.get(log - 1).likeliest().retention(),
                            density)))
            .toList();
    ResolvedJvm jvm = observation.jvm();
    return new Workload(
        new Application(
            life.lifetimes(),
            life.large(),
            roots,
            density,
            jvm.compressedOops(),
            workersWanted(),
            jvm.isOn("UseCompactObjectHeaders")),
        observation.load(),
        retention,
        new CostResiduals(young, timed));
  }

  private List<CostResiduals.Old> old(Fitted.Source source, Retention retention, double density) {
    CostModel costs = source.costModel(constants);
    var old = new ArrayList<CostResiduals.Old>();
    int[] times = source.observation().times();
    for (Observation.Timing timing : source.observation().timings()) {
      double liveMb = retention.liveMb(Trace.stepAt(timing.at()), 1);
      var job =
          new CostModel.Job(liveMb, timing.youngMb(), timing.oldMb(), density, timing.threads());
      old.add(
          new CostResiduals.Old(
              timing.work(),
              timing.at(),
              costs.oldMs(timing.work(), job),
              timing.ms(),
              Math.max(1, times[(int) clamp(Math.ceil(timing.at()) - 1, 0, times.length - 1)])));
    }
    return old;
  }

  /** Where the copied bytes do not vary, priors decide. */
  private double roots(Retention retention, double quantile) {
    // New data that lasts is linked from old data, and each link dirties a card for a pause to
    // scan.
    int count = observation.intervals().size();
    double lastingShare =
        IntStream.range(count / 2, count)
            .mapToDouble(i -> retention.births(LONG, i))
            .average()
            .orElse(0);
    double usual =
        constants.get("usualRoots")
            * Math.pow(100 * (LEAST_LASTING + lastingShare), constants.get("rootsPerLasting"));
    double most = logs.get(0).mostRoots(usual);
    DoubleUnaryOperator candidate = step -> most * Math.pow(0.01, 1 - step / (GRID - 1));
    var losses = new double[GRID];
    for (int g = 0; g < GRID; g++) {
      double roots = candidate.applyAsDouble(g);
      losses[g] = Samples.prior(roots, usual, ROOTS_SPREAD);
      // The first log's density has its prior, and the others' are to be like it.
      double density = constants.get("usualDensity");
      for (YoungPauses log : logs) {
        YoungPauses.Explained explained = log.explain(roots, density);
        boolean first = log.equals(logs.get(0));
        losses[g] +=
            explained.loss()
                + Samples.prior(
                    explained.density() + LEAST_DENSITY,
                    density,
                    first ? DENSITY_SPREAD : BETWEEN_RUNS);
        density = first ? explained.density() + LEAST_DENSITY : density;
      }
    }
    return candidate.applyAsDouble(Samples.position(Samples.weights(losses), quantile) - 0.5);
  }

  /** A JVM that used fewer GC threads than it had shows how many its application called for. */
  private int workersWanted() {
    double[] wanted =
        observation
            .given()
            .filter(Interval::measured)
            .map(Interval::pause)
            .filter(pause -> pause.workers().isPresent())
            .mapToDouble(
                pause -> {
                  int workers = pause.workers().getAsInt();
                  boolean byHeap = workers <= ResolvedJvm.threadsFor(capacityMb(pause, Space.HEAP));
                  return workers >= observation.jvm().threads()
                      ? Integer.MAX_VALUE
                      : byHeap ? 0 : workers;
                })
            .sorted()
            .toArray();
    return wanted.length == 0 ? Integer.MAX_VALUE : (int) wanted[wanted.length / 2];
  }
}
