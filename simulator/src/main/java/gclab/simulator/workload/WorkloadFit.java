package gclab.simulator.workload;

import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.MEDIUM;

import gclab.simulator.workload.Inversion.Births;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/**
 * Finds workloads that explain a log. One log samples survival at about one age, so many survival
 * curves fit it. This draws curves from a prior, weighs each by how well it explains the logged
 * collections, and picks a few that span the result.
 */
public final class WorkloadFit {
  private static final int CANDIDATES = 64;
  private static final int ROUNDS = 6;
  private static final int DIMENSIONS = 4;

  /** The collections on which curves are compared. */
  private static final int WINDOW = 160;

  /**
   * Errors of neighbouring collections are not independent, so a log counts as at most this many.
   */
  private static final double INDEPENDENT_COLLECTIONS = 16;

  // Mean lifetimes, in units of the log's own scale.
  private static final double BRIEF_LIFETIME = 0.1;
  private static final double SHORTEST_MEDIUM_LIFETIME = 0.7;
  private static final double LONGEST_MEDIUM_LIFETIME = 8;
  private static final double LONG_LIFETIME = 16;

  // Of an eden, the share that survives one collection and not the next, and the prior against
  // more.
  private static final double USUAL_DYING_SHARE = 0.01;
  private static final double DYING_PENALTY = 3;

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Candidate(
      double[] point, Lifetimes lifetimes, Births births, double loss, double lastingShare) {}

  private final History history;
  private final Schedule schedule;
  private final int window;
  private final double scaleMb;

  private WorkloadFit(History history) {
    this.history = history;
    schedule = new Schedule(history);
    window = Math.min(WINDOW, history.intervals().size());
    // Someone chose the heap to suit the application, so it says as much about lifetimes as eden
    // does.
    double heapMb =
        history.intervals().stream()
            .mapToDouble(interval -> interval.heapAfterMb() + interval.allocatedMb())
            .max()
            .orElse(1);
    scaleMb = Math.sqrt(schedule.typicalMb * heapMb / 2.5);
  }

  /**
   * An odd number of workloads, from the one that keeps the least alive to the one that keeps the
   * most.
   */
  public static List<Workload> ensemble(History history, int size) {
    var fit = new WorkloadFit(history);
    List<Candidate> candidates = fit.posterior();
    var floors = LiveCurve.floors(history);
    return IntStream.range(0, size)
        .parallel()
        .mapToObj(
            member -> {
              double quantile = (member + 0.5) / size;
              Candidate chosen = candidates.get((int) (quantile * CANDIDATES));
              double[][] births =
                  new Inversion(
                          fit.schedule, history.intervals().size(), chosen.lifetimes, chosen.births)
                      .births;
              return new Workload(
                  history,
                  chosen.lifetimes,
                  births,
                  LiveCurve.fit(
                      history,
                      chosen.lifetimes,
                      births,
                      floors,
                      member == size - 1 ? 1 : quantile));
            })
        .toList();
  }

  /**
   * Sequential Monte Carlo: the log's evidence is let in step by step, and the candidates move
   * between steps.
   */
  private List<Candidate> posterior() {
    var points = new SobolSequenceGenerator(DIMENSIONS);
    points.skipTo(1);
    var random = new SplittableRandom(1);
    List<Candidate> candidates =
        Stream.generate(() -> candidate(points.nextVector())).limit(2 * CANDIDATES).toList();
    double trust = trust();
    for (int round = 1; round <= ROUNDS; round++) {
      double[] weights =
          Samples.weights(
              candidates.stream()
                  .mapToDouble(candidate -> trust / ROUNDS * candidate.loss)
                  .toArray());
      var moved = new ArrayList<Candidate>();
      for (int i = 0; i < CANDIDATES; i++) {
        Candidate current = candidates.get((int) Samples.position(weights, (i + 0.5) / CANDIDATES));
        double stride = 0.3 * Math.pow(0.1, random.nextDouble());
        // Stepping out of the unit cube is reflected back in.
        Candidate proposed =
            candidate(
                Arrays.stream(current.point)
                    .map(
                        x -> 1 - Math.abs(1 - Math.abs(x + stride * (2 * random.nextDouble() - 1))))
                    .toArray());
        moved.add(
            Math.log(random.nextDouble()) < trust * round / ROUNDS * (current.loss - proposed.loss)
                ? proposed
                : current);
      }
      candidates = moved;
    }
    return candidates.stream().sorted(Comparator.comparingDouble(Candidate::lastingShare)).toList();
  }

  private double trust() {
    return Math.min(1, INDEPENDENT_COLLECTIONS / window);
  }

  private Candidate candidate(double[] point) {
    double mediumMb =
        scaleMb
            * SHORTEST_MEDIUM_LIFETIME
            * Math.pow(LONGEST_MEDIUM_LIFETIME / SHORTEST_MEDIUM_LIFETIME, point[0]);
    var lifetimes =
        new Lifetimes(
            BRIEF_LIFETIME * scaleMb,
            mediumMb,
            LONG_LIFETIME * scaleMb,
            history.large().lifetimeMb());
    // Each class's share of what first survives a usual eden.
    double briefShare = point[1] * point[1];
    double lastingShare = (1 - briefShare) * point[2] * point[2];
    double brief = briefShare / aliveMb(lifetimes, BRIEF, scaleMb);
    double medium = (1 - briefShare - lastingShare) / aliveMb(lifetimes, MEDIUM, scaleMb);
    double lasting = lastingShare / aliveMb(lifetimes, LONG, scaleMb);

    double[] scaled =
        new Inversion(
                schedule,
                window,
                lifetimes,
                new Births(1e-3 * brief, 1e-3 * medium, 1e-3 * lasting, 0, 0))
            .births[MEDIUM];
    double level = Samples.median(Arrays.copyOfRange(scaled, window / 3, window), 0) / medium;
    double[] solved =
        new Inversion(
                schedule,
                window,
                lifetimes,
                new Births(level * brief, level * medium, level * lasting, 0, window))
            .births[LONG];
    double laterLasting = mean(solved, window / 2, window);
    int startUpEnd = history.fromStart() ? startUpEnd(solved, laterLasting) : 0;
    boolean proportional = point[3] < 0.5;
    var births =
        new Births(
            level * brief,
            level * medium,
            proportional ? level * lasting : laterLasting,
            startUpEnd,
            proportional ? startUpEnd : Integer.MAX_VALUE);
    double loss = new Inversion(schedule, window, lifetimes, births).loss;

    // A full survivor space can mean much that dies soon or little that lasts; the latter is far
    // more usual.
    double dyingMb =
        births.brief() * aliveMb(lifetimes, BRIEF, scaleMb)
            + births.medium()
                * aliveMb(lifetimes, MEDIUM, scaleMb)
                * (1 - Math.exp(-scaleMb / mediumMb));
    loss +=
        DYING_PENALTY
            * Math.pow(Math.log(Math.max(1, dyingMb / scaleMb / USUAL_DYING_SHARE)), 2)
            / trust();

    double ageMb = 4 * scaleMb;
    double outlivingMb = births.medium() * Math.exp(-ageMb / mediumMb) + births.lasting();
    return new Candidate(point, lifetimes, births, loss, outlivingMb);
  }

  /**
   * Start-up lasts as long as the data that stays keeps arriving clearly faster than it does later.
   */
  private int startUpEnd(double[] lasting, double later) {
    int end = 0;
    double excessMb = 0;
    double mostMb = 0;
    for (int i = 0; i < 2 * window / 3; i++) {
      excessMb += (lasting[i] - 1.5 * later - 0.002) * history.intervals().get(i).allocatedMb();
      if (excessMb > mostMb) {
        mostMb = excessMb;
        end = i + 1;
      }
    }
    return end;
  }

  private double mean(double[] shares, int from, int to) {
    double bornMb = 0;
    double allocatedMb = 0;
    for (int i = from; i < to; i++) {
      bornMb += shares[i] * history.intervals().get(i).allocatedMb();
      allocatedMb += history.intervals().get(i).allocatedMb();
    }
    return bornMb / allocatedMb;
  }

  private static double aliveMb(Lifetimes lifetimes, int lifetimeClass, double allocatedMb) {
    return lifetimes.aliveMb(
        lifetimeClass, allocatedMb, Math.exp(-allocatedMb / lifetimes.meanMb(lifetimeClass)));
  }
}
