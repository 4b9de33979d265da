package gclab.parser.assemble;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What had to be assumed to sort segments into runs. Each kind is told once, with its first case.
 */
final class Guesses {
  /** What was assumed about a segment and an earlier one. */
  enum Assumption {
    CONTINUES("taken to continue %s, since its times follow on; no dates or GC numbers confirm it"),
    SAME_NAME("taken for the same JVM as %s, by its name and folder; no dates confirm it"),
    LATER_IN_FILE("its stretches were taken for one JVM's; no dates confirm it"),
    CLOCK_STEP(
        "its clock goes back while its collections carry on, which was taken for a step of one JVM's clock"),
    OTHER_HEAP("taken for another JVM than %s, since their heaps differ too much in size"),
    OTHER_PREFIX("the text before its lines differs, and was taken to tell JVMs apart"),
    GOES_BACK(
        "its time goes back without a JVM's start, which was taken for another JVM; several that write at once need a prefix, a pid, or both date and uptime");

    private final String words;

    Assumption(String words) {
      this.words = words;
    }
  }

  private record Case(String file, String earlierFile) {}

  private final Map<Assumption, List<Case>> cases = new LinkedHashMap<>();

  void add(Assumption assumption, LogSegment segment, LogSegment earlier) {
    List<Case> known = cases.computeIfAbsent(assumption, any -> new ArrayList<>());
    if (known.stream().noneMatch(other -> other.file().equals(segment.file))) {
      known.add(new Case(segment.file, earlier.file));
    }
  }

  List<RunAssembler.Guess> told() {
    List<RunAssembler.Guess> told = new ArrayList<>();
    for (Map.Entry<Assumption, List<Case>> kind : cases.entrySet()) {
      Case first = kind.getValue().get(0);
      int more = kind.getValue().size() - 1;
      told.add(
          new RunAssembler.Guess(
              first.file(),
              kind.getKey().words.replace("%s", first.earlierFile())
                  + (more == 0
                      ? ""
                      : " (likewise " + more + (more == 1 ? " other file)" : " other files)"))));
    }
    return told;
  }
}
