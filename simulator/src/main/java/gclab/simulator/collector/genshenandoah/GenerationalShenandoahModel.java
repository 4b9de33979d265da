package gclab.simulator.collector.genshenandoah;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.simulator.collector.Experiment;
import gclab.simulator.collector.shenandoah.ShenandoahModel;
import gclab.simulator.workload.Survivors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Young cycles on Shenandoah's triggers, and old marking whenever the old generation has grown
 * enough.
 */
final class GenerationalShenandoahModel extends ShenandoahModel {
  private static final Cause OVERGROWN = Cause.of("Old has overgrown");
  private static final Cause MIXED = Cause.of("Expedite mixed evacuation of");

  private static final double NOTABLE_MORTALITY = 0.1;
  private static final double LEAST_GROWTH = 0.125;
  private static final double IGNORED_OLD_SHARE = 0.1;

  private final double[] lastByAge = new double[Survivors.MAX_AGE + 2];
  private double growth = 0.5;
  private double oldLiveMb = maxMb / 16;
  private boolean bootstrapping;

  /** What old marking found, once it is over. */
  private @Nullable Marked candidates;

  GenerationalShenandoahModel(Experiment experiment) {
    super(experiment);
  }

  @Override
  protected void direct() {
    if (doomedMb == 0) {
      candidates = null;
    }
    super.direct();
    if (young.busy() || old.busy()) {
      return;
    }
    if (candidates != null) {
      start(MIXED);
    } else if (oldMb > Math.max(IGNORED_OLD_SHARE * maxMb, (1 + growth) * oldLiveMb)) {
      bootstrapping = true;
      start(OVERGROWN);
    }
  }

  @Override
  protected void start(Cause cause) {
    old.report();
    Round round = round(cause, Cycle.Scope.YOUNG);
    Marked marked = markYoung(round, threshold());
    Arrays.setAll(lastByAge, age -> app.young().liveMbAt(age));
    Marked found = candidates;
    if (found == null) {
      collect(round, marked);
    } else {
      candidates = null;
      doomedMb = 0;
      collect(round, marked.plus(new Marked(0, 0, found.garbageMb(), 0, found.moveMs())));
    }
  }

  @Override
  protected void completed() {
    if (bootstrapping) {
      bootstrapping = false;
      Marked marked = markOld(app.young().liveMbFrom(0), false);
      doomedMb = marked.garbageMb();
      oldLiveMb = oldMb;
      growth = Math.max(LEAST_GROWTH, growth / 2);
      old.work("Concurrent marking", Cycle.Scope.OLD, marked.markMs(), () -> candidates = marked);
    }
  }

  /**
   * One above the oldest age that still loses a notable share. Nothing is promoted while it learns.
   */
  private int threshold() {
    Survivors ages = app.young();
    int age = Survivors.MAX_AGE - 1;
    while (age > 0
        && !learning()
        && (lastByAge[age] < 0.004
            || ages.liveMbAt(age) > (1 - NOTABLE_MORTALITY) * lastByAge[age])) {
      age--;
    }
    return age + 1;
  }
}
