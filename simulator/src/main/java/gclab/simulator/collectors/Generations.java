package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.simulator.settings.Bounds;
import gclab.simulator.settings.Config;
import gclab.simulator.workload.Mutator;

/** A heap of one young and one old generation, as under Serial, Parallel and CMS. */
abstract class Generations extends Simulation {
  static final Cause ALLOCATION_FAILURE = Cause.of("Allocation Failure");

  /** The share of the heap that a thrashing JVM allocates between full collections. */
  private static final double LEAST_FREE_SHARE = 0.01;

  final Bounds oldBounds;
  final PaddedAverage promotion = new PaddedAverage(0.1, 3);
  double oldCapacityMb;
  double oldMb;
  double survivorMb;
  int threshold;

  /** Live data that the latest compaction could not put in the old generation. */
  private double homelessMb;

  Generations(Experiment experiment) {
    super(experiment);
    oldBounds = config.old();
    oldCapacityMb = oldBounds.initialMb();
    threshold = config.maxTenuringThreshold();
  }

  abstract double edenCapacityMb();

  abstract double survivorCapacityMb();

  /** Eden is full, or a large object does not fit in the old generation. */
  abstract void allocationFailed(boolean inOld);

  /** Sets the young generation's size, in a heap that has none of its own history. */
  abstract void inheritYoung(double youngMb);

  /** Runs the application until a space fills or the time is up, and collects if need be. */
  final Mutator.Stop allocate(double limitMs, double untilMb) {
    double oldFreeMb = Math.max(oldBounds.maxMb() - oldMb, LEAST_FREE_SHARE * edenCapacityMb());
    Mutator.Stop stop =
        app.run(edenCapacityMb() - app.edenMb(), oldFreeMb, NEVER, limitMs, untilMb);
    fillOld(app.takeOutsideMb());
    if (stop == Mutator.Stop.EDEN_FULL || stop == Mutator.Stop.OUTSIDE_LIMIT) {
      allocationFailed(stop == Mutator.Stop.OUTSIDE_LIMIT);
    }
    return stop;
  }

  /** The old generation commits memory on demand. */
  final void fillOld(double mb) {
    oldMb = Math.min(oldBounds.maxMb(), oldMb + mb);
    oldCapacityMb = Math.max(oldCapacityMb, oldMb);
  }

  /** The promotion guarantee: usual promotion, or else all that is young, must fit. */
  final boolean promotionLikelyFits(double freeMb) {
    return freeMb > Math.min(promotion.padded(), app.edenMb() + survivorMb);
  }

  /**
   * Compacts the heap, leaving up to so much dead space. Live data that the old generation cannot
   * take stays in eden.
   *
   * @return the time that it takes
   */
  final double compact(double deadSpaceMb) {
    double usedMb = occupancy().usedMb();
    double liveMb = Math.min(usedMb, app.liveMb());
    double garbageMb = Math.max(0, oldMb - liveMb);
    oldMb = 0;
    survivorMb = 0;
    fillOld(liveMb + Math.min(garbageMb, deadSpaceMb));
    // The survivor space takes some of it too, so a heap can thrash with eden all but full.
    homelessMb = Math.max(0, app.liveMb() - oldBounds.maxMb());
    emptyYoung(
        Math.max(
            0,
            Math.min(
                homelessMb,
                edenCapacityMb()
                    - Math.min(edenCapacityMb() / 2, LEAST_FREE_SHARE * config.heap().maxMb()))));
    return timings.fullMs(liveMb, usedMb);
  }

  /** Whether a compaction has left too little to go on. */
  final boolean exhausted() {
    // The logged JVM got through with this live set, however narrowly.
    Config logged = experiment.workload().history().config();
    boolean proven =
        logged.collector() == config.collector()
            && logged.heap().maxMb() <= config.heap().maxMb()
            && experiment.load() <= 1;
    return homelessMb
        > (proven
            ? config.young().maxMb()
            : 0.9 * Math.max(edenCapacityMb(), config.young().maxMb() / 3));
  }

  @Override
  void inherit(double committedMb, double liveMb, double garbageMb) {
    double share = committedMb / config.heap().maxMb();
    inheritYoung(config.young().clamp(share * config.young().maxMb()));
    oldCapacityMb = oldBounds.clamp(share * oldBounds.maxMb());
    oldMb = 0;
    fillOld(liveMb + Math.min(garbageMb, 0.9 * Math.max(0, oldCapacityMb - liveMb)));
  }

  @Override
  final Occupancy occupancy() {
    double edenCapacityMb = edenCapacityMb();
    return new Occupancy(
        Math.min(app.edenMb(), edenCapacityMb),
        edenCapacityMb,
        survivorMb,
        Math.max(survivorMb, survivorCapacityMb()),
        oldMb,
        oldCapacityMb,
        0,
        edenCapacityMb + Math.max(survivorMb, survivorCapacityMb()) + oldCapacityMb);
  }
}
