package gclab.simulator.fit;

import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.MEDIUM;

import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.base.Tasks;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.LargeObjects;
import gclab.simulator.workload.Lifetimes;
import gclab.simulator.workload.Retention;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/**
 * Finds lifetimes that explain a log. A log measures survival at about one age, so many survival
 * curves fit it. This is importance sampling: it draws curves from a prior, weighs each by how well
 * it explains the logged collections, and takes evenly spaced quantiles of the posterior.
 */
final class LifetimeFit {
  private static final int CANDIDATES = (int) Constants.of("lifetime.candidates");

  private static final int WINDOW = (int) Constants.of("lifetime.window");
  private static final double INDEPENDENT = Constants.of("lifetime.independent");
  private static final double HEAP_OVER_SCALE = Constants.of("lifetime.heapOverScale");
  private static final double SMALL_EDEN = Constants.of("lifetime.smallEden");
  private static final double BRIEF_SCALES = Constants.of("lifetime.brief");
  private static final double SHORTEST_MEDIUM = Constants.of("lifetime.shortestMedium");
  private static final double LONGEST_MEDIUM = Constants.of("lifetime.longestMedium");
  private static final double LONG_SCALES = Constants.of("lifetime.long");
  private static final double USUAL_DYING = Constants.of("lifetime.usualDying");
  private static final double DYING_PENALTY = Constants.of("lifetime.dyingPenalty");
  private static final double FLOOR_NOISE = Constants.of("live.floorNoise");
  private static final double START_UP_EXCESS = Constants.of("lifetime.startUpExcess");
  private static final double START_UP_LEAST = Constants.of("lifetime.startUpLeast");

  private static final int DIMENSIONS = 4;

  /** One explanation of the log, with what it makes of the load. */
  record Solution(Lifetimes lifetimes, LargeObjects large, Retention retention) {}

  /** A survival curve, with its births. */
  private record Candidate(Lifetimes lifetimes, Inversion.Births births, double loss) {}

  private final LoggedCollections collections;
  private final int window;
  private final double scaleMb;
  private final double farMb;
  private final double heapMb;

  /** The most that an old collection found alive in mid-work; infinite if none did. */
  private final double mostLiveMb;

  private LifetimeFit(Observation observation) {
    collections = new LoggedCollections(observation);
    window = Math.min(WINDOW, collections.intervals.size());
    // Someone chose the heap to suit the application, so it says as much of lifetimes as eden does.
    heapMb = Samples.max(collections.intervals, it -> it.found().heapMb() + it.allocatedMb());
    scaleMb = Math.sqrt(collections.typicalMb * heapMb / HEAP_OVER_SCALE);
    // Sessions and caches last no shorter for a small eden, which only hides their end.
    double maxMb = observation.jvm().heap().maxMb();
    double smallness = SMALL_EDEN * maxMb / collections.typicalMb;
    farMb = Math.max(scaleMb, Math.min(smallness * scaleMb, maxMb / HEAP_OVER_SCALE));
    BitSet quiet = observation.quiet();
    mostLiveMb =
        observation.floors().stream()
            .filter(floor -> !quiet.get(floor.interval()))
            .mapToDouble(Observation.Floor::liveMb)
            .max()
            .orElse(Double.POSITIVE_INFINITY);
  }

  /** From the one that keeps the least alive to the one that keeps the most. */
  static List<Solution> ensemble(Observation observation, int size) {
    var fit = new LifetimeFit(observation);
    var points = new SobolSequenceGenerator(DIMENSIONS);
    points.skipTo(1);
    List<Candidate> candidates =
        Tasks.map(Stream.generate(points::nextVector).limit(CANDIDATES).toList(), fit::candidate)
            .stream()
            .sorted(Comparator.comparingDouble(fit::outliving))
            .toList();
    double[] weights = Samples.weights(candidates.stream().mapToDouble(Candidate::loss).toArray());
    return Tasks.map(
        IntStream.range(0, size).boxed().toList(),
        member -> {
          double quantile = (member + 0.5) / size;
          Candidate chosen = candidates.get((int) Samples.position(weights, quantile));
          double pessimism = size > 1 && member == size - 1 ? 1 : quantile;
          double[][] births = Inversion.births(fit.collections, chosen.lifetimes, chosen.births);
          Retention retention = LiveCurve.fit(observation, chosen.lifetimes, births, pessimism);
          return new Solution(chosen.lifetimes, fit.collections.large, retention);
        });
  }

  /** The share of allocation that is still alive after a few edens. */
  private double outliving(Candidate candidate) {
    Inversion.Births births = candidate.births;
    return births.medium() * Math.exp(-4 * scaleMb / candidate.lifetimes.mediumMb())
        + births.lasting();
  }

  /** What a point of the unit cube stands for. */
  private Candidate candidate(double[] point) {
    double leastMb = SHORTEST_MEDIUM * scaleMb;
    double mediumMb = leastMb * Math.pow(LONGEST_MEDIUM * farMb / leastMb, point[0]);
    double largeMb = collections.large.lifetimeMb();
    var lifetimes = new Lifetimes(BRIEF_SCALES * scaleMb, mediumMb, LONG_SCALES * farMb, largeMb);
    Inversion.Births births = births(lifetimes, point);
    // Errors of neighbouring collections are not independent.
    double loss =
        Math.min(1, INDEPENDENT / window)
            * new Inversion(collections, window, lifetimes, births).loss;
    // A full survivor space can mean much that dies soon or, far more usually, little that lasts.
    double dyingMb =
        births.brief() * lifetimes.aliveMb(BRIEF, scaleMb)
            + births.medium()
                * lifetimes.aliveMb(MEDIUM, scaleMb)
                * (1 - Math.exp(-scaleMb / mediumMb));
    loss += DYING_PENALTY * squaredExcess(dyingMb / scaleMb, USUAL_DYING);
    // By Little's law, births and lifetimes give what is alive, which the live set bounds.
    double aliveMb =
        births.brief() * lifetimes.aliveMb(BRIEF, heapMb)
            + births.medium() * lifetimes.aliveMb(MEDIUM, heapMb)
            + births.lasting() * lifetimes.aliveMb(LONG, heapMb);
    loss +=
        squaredExcess(aliveMb, mostLiveMb + collections.resolutionMb)
            / (2 * FLOOR_NOISE * FLOOR_NOISE);
    return new Candidate(lifetimes, births, loss);
  }

  /** How far a value is above its bound, on a log scale. */
  private static double squaredExcess(double value, double bound) {
    return Math.pow(Math.log(Math.max(1, value / bound)), 2);
  }

  /** The point gives each class's share of what first survives; the log gives their level. */
  private Inversion.Births births(Lifetimes lifetimes, double[] point) {
    double briefShare = point[1] * point[1];
    double lastingShare = (1 - briefShare) * point[2] * point[2];
    double brief = briefShare / lifetimes.aliveMb(BRIEF, scaleMb);
    double medium = (1 - briefShare - lastingShare) / lifetimes.aliveMb(MEDIUM, scaleMb);
    double lasting = lastingShare / lifetimes.aliveMb(LONG, scaleMb);
    var faint = new Inversion.Births(1e-3 * brief, 1e-3 * medium, 1e-3 * lasting, 0, 0);
    double[] scaled = new Inversion(collections, window, lifetimes, faint).births[MEDIUM];
    double level = Samples.quantile(Arrays.stream(scaled, window / 3, window), 0.5, 0) / medium;
    var steady = new Inversion.Births(level * brief, level * medium, level * lasting, 0, window);
    double[] solved = new Inversion(collections, window, lifetimes, steady).births[LONG];
    IntToDoubleFunction allocatedMb = i -> collections.intervals.get(i).allocatedMb();
    double later =
        IntStream.range(window / 2, window)
                .mapToDouble(i -> solved[i] * allocatedMb.applyAsDouble(i))
                .sum()
            / IntStream.range(window / 2, window).mapToDouble(allocatedMb).sum();
    // Start-up lasts as long as the data that stays arrives clearly faster than it does later.
    int startUpEnd = 0;
    double excessMb = 0;
    double mostMb = 0;
    for (int i = 0; collections.observation.load().fromStart() && i < 2 * window / 3; i++) {
      excessMb +=
          (solved[i] - START_UP_EXCESS * later - START_UP_LEAST) * allocatedMb.applyAsDouble(i);
      startUpEnd = excessMb > mostMb ? i + 1 : startUpEnd;
      mostMb = Math.max(mostMb, excessMb);
    }
    boolean proportional = point[3] < 0.5;
    double usual = proportional ? steady.lasting() : later;
    int scalesFrom = proportional ? startUpEnd : Integer.MAX_VALUE;
    return new Inversion.Births(steady.brief(), steady.medium(), usual, startUpEnd, scalesFrom);
  }
}
