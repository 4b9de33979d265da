package gclab.simulator.workload;

import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LARGE;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.MEDIUM;
import static gclab.simulator.workload.Cohort.PERMANENT;

import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;
import gclab.simulator.workload.Interval.Evidence;

/**
 * Follows the logged collections with a guess at the lifetimes, and solves each interval for the
 * births that explain what it copied. How much it had to bend tells how good the guess was.
 */
final class Inversion {
  /** The relative error that the model's own coarseness leaves. */
  private static final double TOLERANCE = 0.06;

  /** Of the lasting data that start-up adds, the share that never dies. */
  private static final double START_UP_PERMANENCE = 0.85;

  /**
   * The usual share of allocation that is born into each class.
   *
   * @param startUpEnd the intervals before this one build permanent data
   * @param proportionalFrom from this interval on, a surprise scales all classes alike; before it,
   *     it is lasting data
   */
  record Births(
      double brief, double medium, double lasting, int startUpEnd, int proportionalFrom) {}

  final double[][] births;
  double loss;

  private final Schedule schedule;
  private final Lifetimes lifetimes;
  private final Births usual;
  private final Survivors young = new Survivors();
  private final Cohort promoted = new Cohort();
  private final double[] surviving = new double[CLASSES];
  private final double[] unit = new double[CLASSES];
  private double brief;
  private double medium;
  private double lasting;
  private double permanent;
  private int threshold;
  private boolean adapting;

  /** Solves the first {@code count} intervals. */
  Inversion(Schedule schedule, int count, Lifetimes lifetimes, Births usual) {
    this.schedule = schedule;
    this.lifetimes = lifetimes;
    this.usual = usual;
    births = new double[CLASSES][count];
    brief = usual.brief;
    medium = usual.medium;
    lasting = usual.lasting;
    threshold = schedule.firstThreshold;
    if (!schedule.fromStart) {
      adapting = true;
      warmUp();
    }
    for (int i = 0; i < count; i++) {
      step(i);
    }
  }

  /** Fills the survivor space as the time before the log would have. */
  private void warmUp() {
    Interval first = schedule.intervals.get(0);
    for (int round = 0; round <= Survivors.MAX_AGE; round++) {
      pass(schedule.typicalMb);
      fillEden();
      young.scavenge(threshold, first.survivorRoomMb(), promoted);
      if (schedule.collector != Collector.PARALLEL) {
        threshold =
            young.threshold(schedule.targetShare * first.survivorRoomMb(), schedule.maxThreshold);
      }
    }
  }

  private void step(int i) {
    Interval interval = schedule.intervals.get(i);
    double roomMb = interval.survivorRoomMb();
    boolean overflowed = interval.survivorMb() >= 0.97 * roomMb && roomMb > 0;
    if (schedule.collector != Collector.PARALLEL) {
      threshold = young.threshold(schedule.targetShare * roomMb, schedule.maxThreshold);
    }
    pass(interval.allocatedMb());
    chooseThreshold(i, interval);
    double largeMb = schedule.collector == Collector.G1 ? 0 : unit[LARGE] * largeBirths(interval);
    double carriedMb = young.liveMbFrom(1);
    double tenuredMb = young.liveMbFrom(Math.max(1, threshold));
    boolean informative =
        interval.measured()
            || (interval.evidence() == Evidence.SURVIVORS && !overflowed && threshold > 0);
    if (informative) {
      double copiedMb =
          interval.measured() ? interval.copiedMb() : interval.survivorMb() + tenuredMb;
      double scaleMb = copiedMb + schedule.resolutionMb;
      boolean telling = interval.allocatedMb() > 0.05 * schedule.typicalMb;
      if (i > 0 && telling) {
        double expectedMb = carriedMb + largeMb + newMb();
        loss += 0.5 * cauchy(2 * (copiedMb - expectedMb) / (scaleMb + expectedMb));
      }
      if (carriedMb > copiedMb) {
        loss += cauchy((carriedMb - copiedMb) / scaleMb);
        young.scaleSurvivors(copiedMb / carriedMb);
        tenuredMb *= copiedMb / carriedMb;
        carriedMb = copiedMb;
      }
      if (telling) {
        largeMb = Math.min(largeMb, copiedMb - carriedMb);
        explain(i, Math.min(copiedMb - carriedMb - largeMb, interval.edenMb()));
      }
      if (interval.measured() && threshold > 0) {
        double excessMb = tenuredMb - interval.promotedMb();
        loss += cauchy((overflowed ? Math.max(0, excessMb) : excessMb) / scaleMb);
      }
    }
    record(i, interval);
    fillEden();
    young.eden().mb[LARGE] = largeMb;
    if (interval.evidence() == Evidence.NONE) {
      young.clear();
      adapting |= interval.pause().kind() == PauseKind.FULL;
      return;
    }
    // Where the rule would promote more than was logged, the older cohorts must have stayed.
    int applied = threshold;
    while (interval.measured()
        && !overflowed
        && applied > 0
        && applied < schedule.maxThreshold
        && young.liveMbFrom(applied) + young.liveMbFrom(applied + 1) > 2 * interval.promotedMb()
        && young.liveMbFrom(applied) > 0) {
      applied++;
    }
    double stayedMb = young.scavenge(applied, interval.survivorMb(), promoted);
    if (stayedMb > 0 && stayedMb < interval.survivorMb()) {
      young.scaleSurvivors(interval.survivorMb() / stayedMb);
    }
    double[] ages = schedule.ages[i];
    for (int age = 1; age <= ages.length; age++) {
      loss +=
          cauchy(
                  (young.liveMbAt(age) - ages[age - 1])
                      / (interval.survivorMb() + schedule.resolutionMb))
              * 2
              / ages.length;
    }
  }

  private void chooseThreshold(int i, Interval interval) {
    int logged = schedule.thresholds[i];
    if (logged >= 0) {
      threshold = logged;
    } else if (schedule.adaptive && threshold > 0 && (i >= 5 || adapting)) {
      // Parallel lowers its threshold until full collections cost enough to push back; then
      // promotion tells.
      int best = Math.max(1, threshold - 1);
      for (int other = best + 1;
          adapting
              && interval.measured()
              && other <= Math.min(threshold + 1, schedule.maxThreshold);
          other++) {
        if (Math.abs(young.liveMbFrom(other) - interval.promotedMb())
            < 0.7 * Math.abs(young.liveMbFrom(best) - interval.promotedMb())) {
          best = other;
        }
      }
      threshold = best;
    }
  }

  private void pass(double allocatedMb) {
    lifetimes.survivalOver(allocatedMb, surviving);
    young.age(surviving);
    for (int k = 0; k < CLASSES; k++) {
      unit[k] = lifetimes.aliveMb(k, allocatedMb, surviving[k]);
    }
  }

  private double newMb() {
    return brief * unit[BRIEF] + medium * unit[MEDIUM] + lasting * unit[LONG];
  }

  private void explain(int i, double newMb) {
    double passingMb = usual.brief * unit[BRIEF] + usual.medium * unit[MEDIUM];
    double usualMb = passingMb + usual.lasting * unit[LONG];
    double factor =
        i >= usual.proportionalFrom
            ? newMb / (usualMb + 1e-12)
            : Math.min(1, newMb / (passingMb + 1e-12));
    if (newMb < passingMb && i < usual.proportionalFrom) {
      loss += 0.5 * cauchy((passingMb - newMb) / (passingMb + schedule.resolutionMb));
    }
    brief = factor * usual.brief;
    medium = factor * usual.medium;
    lasting = Math.max(0, newMb - factor * passingMb) / unit[LONG];
  }

  private void record(int i, Interval interval) {
    permanent =
        i < usual.startUpEnd ? START_UP_PERMANENCE * Math.max(0, lasting - usual.lasting) : 0;
    births[BRIEF][i] = brief;
    births[MEDIUM][i] = medium;
    births[LONG][i] = lasting - permanent;
    births[PERMANENT][i] = permanent * unit[LONG] / unit[PERMANENT];
    births[LARGE][i] = largeBirths(interval);
  }

  private double largeBirths(Interval interval) {
    return schedule.largeKeptShare * interval.largeMb() / interval.allocatedMb();
  }

  private void fillEden() {
    double[] eden = young.eden().mb;
    eden[BRIEF] = brief * unit[BRIEF];
    eden[MEDIUM] = medium * unit[MEDIUM];
    eden[LONG] = (lasting - permanent) * unit[LONG];
    eden[PERMANENT] = permanent * unit[LONG];
  }

  private static double cauchy(double error) {
    double z = error / TOLERANCE;
    return Math.log(1 + z * z);
  }
}
