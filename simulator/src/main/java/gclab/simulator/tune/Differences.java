package gclab.simulator.tune;

import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import java.util.List;

/**
 * Compares flag lines by what they set, so that {@code -Xmx1g} equals {@code
 * -XX:MaxHeapSize=1024m}.
 */
final class Differences {
  private Differences() {}

  static Change between(FlagLine before, FlagLine after, String reason) {
    return new Change(
        missingFrom(after, before).words(), missingFrom(before, after).words(), reason);
  }

  /** The flags of {@code line} that {@code other} does not match. */
  static FlagLine missingFrom(FlagLine other, FlagLine line) {
    return line.filter(flag -> !matches(other, flag));
  }

  static boolean same(FlagLine one, FlagLine other) {
    return missingFrom(one, other).isEmpty() && missingFrom(other, one).isEmpty();
  }

  private static boolean matches(FlagLine line, Flag flag) {
    List<String> names =
        flag.name().equals("InitialHeapSize") ? List.of(flag.name()) : flag.namesSet();
    return names.stream()
        .allMatch(
            name ->
                line.find(name)
                    .filter(
                        found ->
                            flag.number().isPresent()
                                ? found.number().equals(flag.number())
                                : found.value().equals(flag.value()))
                    .isPresent());
  }
}
