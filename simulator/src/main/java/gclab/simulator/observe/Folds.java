package gclab.simulator.observe;

import gclab.simulator.base.Constants;
import java.util.List;
import java.util.function.IntPredicate;

/** The parts of a log that are withheld from a fit, to grade it by. */
public final class Folds {
  public static final List<Integer> ALL = List.of(0, 1);
  public static final int STRETCHES = (int) Constants.of("grade.stretches");

  private Folds() {}

  /** After the first quarter of so many parts, every other stretch; the two folds take turns. */
  public static IntPredicate withheld(int parts, int fold) {
    int stretches = Math.min(STRETCHES, parts / 2);
    return part -> isWithheld(stretchOf(part, parts, stretches), stretches, fold);
  }

  /** The same for the stretches of a long log themselves. */
  public static IntPredicate withheldStretches(int fold) {
    return stretch -> isWithheld(stretch, STRETCHES, fold);
  }

  static int stretchOf(int part, int parts, int stretches) {
    return (int) ((long) Math.min(part, parts - 1) * stretches / parts);
  }

  private static boolean isWithheld(int stretch, int stretches, int fold) {
    return 4 * stretch >= stretches && stretch % 2 == fold;
  }
}
