package gclab.simulator.fit;

import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.workload.Cohort.BRIEF;
import static gclab.simulator.workload.Cohort.CLASSES;
import static gclab.simulator.workload.Cohort.LARGE;
import static gclab.simulator.workload.Cohort.LONG;
import static gclab.simulator.workload.Cohort.MEDIUM;
import static gclab.simulator.workload.Cohort.PERMANENT;

import gclab.simulator.base.Constants;
import gclab.simulator.observe.Interval;
import gclab.simulator.observe.Observation;
import gclab.simulator.workload.Cohort;
import gclab.simulator.workload.Lifetimes;
import gclab.simulator.workload.Survivors;

/**
 * Follows the logged collections with a guess at the lifetimes, and solves each interval for the
 * births that explain what it copied. A Cauchy loss on what remains unexplained scores the guess.
 */
final class Inversion {
  private static final double TOLERANCE = Constants.of("inversion.tolerance");
  private static final double START_UP_PERMANENCE = Constants.of("inversion.startUpPermanence");

  private static final double REPLACED_SHARE = Constants.of("live.settledShare");

  /**
   * The usual share of allocation that is born into each class.
   *
   * @param startUpEnd the intervals before this one build permanent data
   * @param proportionalFrom from this interval on, a surprise scales all classes alike; before it,
   *     it is lasting data
   */
  record Births(
      double brief, double medium, double lasting, int startUpEnd, int proportionalFrom) {}

  /** By class and interval, the share of the allocated bytes that is born into it. */
  final double[][] births;

  double loss;

  private final LoggedCollections collections;
  private final Observation.Ageing ageing;
  private final Lifetimes lifetimes;
  private final Births usual;

  private final Survivors young = new Survivors();
  private final Cohort promoted = new Cohort();
  private final double[] surviving = new double[CLASSES];
  private final double[] unit = new double[CLASSES];

  /** The births of this interval; those of permanent data are part of the lasting ones. */
  private final double[] born;

  private double roomMb;
  private double quietMb;
  private int threshold;

  /** Solves the first {@code count} intervals. */
  Inversion(LoggedCollections collections, int count, Lifetimes lifetimes, Births usual) {
    this.collections = collections;
    this.lifetimes = lifetimes;
    this.usual = usual;
    ageing = collections.ageing;
    births = new double[CLASSES][count];
    born = new double[] {usual.brief, usual.medium, usual.lasting, 0, 0};
    threshold = ageing.firstThreshold();
    roomMb = collections.intervals.get(0).found().roomMb();

    // In mid-life, the time before the log has filled the survivor space.
    for (int round = 0;
        !collections.observation.load().fromStart() && round <= Survivors.MAX_AGE;
        round++) {
      pass(collections.typicalMb);
      fillEden(0);
      young.scavenge(threshold, roomMb, promoted);
    }
    for (int i = 0; i < count; i++) {
      step(i);
    }
  }

  /** The births of every interval. */
  static double[][] births(LoggedCollections collections, Lifetimes lifetimes, Births usual) {
    return new Inversion(collections, collections.intervals.size(), lifetimes, usual).births;
  }

  private void step(int i) {
    Interval interval = collections.intervals.get(i);
    Interval.Found found = interval.found();
    roomMb = found.roomMb();
    pass(interval.allocatedMb());
    threshold = interval.threshold() >= 0 ? interval.threshold() : threshold;
    if (collections.quiet.get(i)) {
      young.endWork();
      unit[BRIEF] = 0;
      unit[MEDIUM] = 0;
    }
    births[LARGE][i] =
        collections.large.keptShare() * interval.step().largeMb() / interval.allocatedMb();
    double largeMb =
        collections.observation.copiesLargeArrays() ? unit[LARGE] * births[LARGE][i] : 0;
    boolean overflowed = found.survivorMb() >= 0.97 * roomMb && roomMb > 0;
    if (interval.measured()
        || (interval.evidence() == Interval.Evidence.SURVIVORS && !overflowed && threshold > 0)) {
      largeMb = solve(i, interval, overflowed, largeMb);
    } else if (collections.quiet.get(i)) {
      // Of what a full collection leaves, its growth is new, and a little may have been replaced.
      double leftMb = found.heapMb();
      boolean first = i == 0 && collections.observation.load().fromStart();
      double oldMb = first ? 0 : collections.intervals.get(Math.max(0, i - 1)).found().heapMb();
      double grownMb = clamp(leftMb - oldMb, 0, interval.allocatedMb());
      double newMb = Math.max(grownMb, Math.max(0, leftMb - quietMb) + REPLACED_SHARE * leftMb);
      born[LONG] = clamp(born[LONG], grownMb / unit[LONG], newMb / unit[LONG]);
    }
    quietMb = collections.quiet.get(i) ? found.heapMb() : quietMb;
    record(i);
    fillEden(largeMb);
    if (interval.evidence() == Interval.Evidence.NONE) {
      young.clear();
    } else {
      scavenge(i, interval);
    }
  }

  /** Sets the births so that the right amount is copied, and returns the large arrays among it. */
  private double solve(int i, Interval interval, boolean overflowed, double largeMb) {
    Interval.Found found = interval.found();
    double carriedMb = young.liveMbFrom(1);
    double tenuredMb = young.liveMbFrom(Math.max(1, threshold));
    double copiedMb = interval.measured() ? found.copiedMb() : found.survivorMb() + tenuredMb;
    double scaleMb = copiedMb + collections.resolutionMb;
    boolean telling = interval.allocatedMb() > collections.typicalMb / 20;
    if (i > 0 && telling) {
      double expectedMb =
          carriedMb
              + largeMb
              + born[BRIEF] * unit[BRIEF]
              + born[MEDIUM] * unit[MEDIUM]
              + born[LONG] * unit[LONG];
      loss += cauchy(2 * (copiedMb - expectedMb) / (scaleMb + expectedMb)) / 2;
    }
    if (carriedMb > copiedMb) {
      loss += cauchy((carriedMb - copiedMb) / scaleMb);
      young.scaleSurvivors(copiedMb / carriedMb);
      tenuredMb *= copiedMb / carriedMb;
      carriedMb = copiedMb;
    }
    if (telling) {
      largeMb = Math.min(largeMb, copiedMb - carriedMb);
      explain(i, Math.min(copiedMb - carriedMb - largeMb, interval.step().edenMb()));
    }
    if (interval.measured() && threshold > 0) {
      double excessMb = tenuredMb - found.promotedMb();
      // Overflow adds to promotion, and G1 logs that in whole regions.
      double offMb = overflowed ? excessMb : Math.abs(excessMb);
      loss += cauchy(Math.max(0, offMb - collections.observation.jvm().regionMb()) / scaleMb);
    }
    return largeMb;
  }

  private void scavenge(int i, Interval interval) {
    Interval.Found found = interval.found();
    double stayedMb = young.scavenge(threshold, found.survivorMb(), promoted);
    if (stayedMb > 0 && stayedMb < found.survivorMb()) {
      young.scaleSurvivors(found.survivorMb() / stayedMb);
    }
    double[] ages = collections.agesMb[i];
    for (int age = 1; age <= ages.length; age++) {
      double error =
          (young.liveMbAt(age) - ages[age - 1]) / (found.survivorMb() + collections.resolutionMb);
      loss += 2 * cauchy(error) / ages.length;
    }
  }

  private void pass(double allocatedMb) {
    if (ageing.targetShare() > 0) {
      threshold = young.threshold(ageing.targetShare() * roomMb, ageing.maxThreshold());
    }
    lifetimes.survivalOver(allocatedMb, surviving);
    young.age(surviving);
    for (int k = 0; k < CLASSES; k++) {
      unit[k] = lifetimes.aliveMb(k, allocatedMb, surviving[k]);
    }
  }

  private void explain(int i, double newMb) {
    if (collections.quiet.get(i)) {
      born[LONG] = newMb / unit[LONG];
      return;
    }
    double passingMb = usual.brief * unit[BRIEF] + usual.medium * unit[MEDIUM];
    boolean proportional = i >= usual.proportionalFrom;
    double factor =
        proportional
            ? newMb / (passingMb + usual.lasting * unit[LONG] + 1e-12)
            : Math.min(1, newMb / (passingMb + 1e-12));
    if (newMb < passingMb && !proportional) {
      loss += cauchy((passingMb - newMb) / (passingMb + collections.resolutionMb)) / 2;
    }
    double lastingMb = Math.max(0, newMb - factor * passingMb);
    double mediumMb = Math.min(newMb - lastingMb, factor * usual.medium * unit[MEDIUM]);
    born[LONG] = lastingMb / unit[LONG];
    born[MEDIUM] = mediumMb / unit[MEDIUM];
    born[BRIEF] = (newMb - lastingMb - mediumMb) / unit[BRIEF];
  }

  private void record(int i) {
    for (int k = 0; k < PERMANENT; k++) {
      births[k][i] = born[k];
    }
    born[PERMANENT] =
        i < usual.startUpEnd ? START_UP_PERMANENCE * Math.max(0, born[LONG] - usual.lasting) : 0;
    births[LONG][i] -= born[PERMANENT];
    births[PERMANENT][i] = born[PERMANENT] * unit[LONG] / unit[PERMANENT];
  }

  private void fillEden(double largeMb) {
    Cohort eden = young.eden();
    eden.set(BRIEF, born[BRIEF] * unit[BRIEF]);
    eden.set(MEDIUM, born[MEDIUM] * unit[MEDIUM]);
    eden.set(LONG, (born[LONG] - born[PERMANENT]) * unit[LONG]);
    eden.set(PERMANENT, born[PERMANENT] * unit[LONG]);
    eden.set(LARGE, largeMb);
  }

  private static double cauchy(double error) {
    return Math.log1p(error * error / (TOLERANCE * TOLERANCE));
  }
}
