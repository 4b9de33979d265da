package gclab.parser.assemble;

import gclab.parser.event.Run;
import gclab.parser.format.ReadListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects the segments of all files, and sorts them into runs by their content alone. */
public final class RunAssembler {
  /**
   * A Kubernetes Deployment's name, its template's hash and a suffix, both in an alphabet without
   * vowels.
   */
  private static final Pattern POD_NAME =
      Pattern.compile("[a-z0-9-]{1,50}-[b-df4-9]{6,10}-[b-df-hj-np-tv-xz24-9]{5}");

  private final List<LogSegment> segments = new ArrayList<>();
  private final Guesses guesses = new Guesses();
  final ReadListener listener;

  public RunAssembler(ReadListener listener) {
    this.listener = listener;
  }

  void add(LogSegment segment) {
    if (segment.isLog()) {
      segment.order = segments.size();
      segments.add(segment);
    }
  }

  public int size() {
    return segments.size();
  }

  /** The runs, in the order of the input. */
  public List<Run> runs() {
    List<RunMatcher> matchers = matchers();
    matchers.sort(Comparator.comparingInt(RunMatcher::order));
    labelByPrefix(matchers);
    guesses.report(listener);
    return matchers.stream().map(matcher -> new RunBuilder(matcher.segments).build()).toList();
  }

  /**
   * A prefix may hold a user's name or a token, so a run gets only a number for it. The exception
   * is a first word that Kubernetes generated as a pod's name, which is what {@code stern} prints.
   */
  private static void labelByPrefix(List<RunMatcher> matchers) {
    List<JvmFacts> prefixed =
        matchers.stream()
            .map(matcher -> matcher.segments.get(0).facts)
            .filter(facts -> !facts.prefix.isEmpty())
            .toList();
    Map<List<String>, String> names = new HashMap<>();
    for (JvmFacts facts : prefixed) {
      String first = facts.prefix.get(0);
      names.putIfAbsent(
          facts.prefix, POD_NAME.matcher(first).matches() ? first : "JVM " + (names.size() + 1));
    }
    if (names.size() > 1) {
      for (JvmFacts facts : prefixed) {
        facts.label = (facts.label == null ? "" : facts.label + " ") + names.get(facts.prefix);
      }
    }
  }

  private List<RunMatcher> matchers() {
    List<LogSegment> inTime = new ArrayList<>(segments);
    inTime.sort(
        Comparator.comparingLong(LogSegment::sortKey)
            .thenComparingLong(segment -> -segment.extent.endNanos()));
    List<RunMatcher> matchers = new ArrayList<>();
    for (LogSegment segment : inTime) {
      RunMatcher best = null;
      long least = RunMatcher.UNRELATED;
      for (RunMatcher matcher : matchers) {
        long distance = matcher.distanceTo(segment);
        if (distance < least) {
          least = distance;
          best = matcher;
        }
      }
      if (best == null) {
        for (RunMatcher matcher : matchers) {
          matcher.noteWhyApart(segment, guesses);
        }
        matchers.add(new RunMatcher(segment));
      } else {
        best.join(segment, least, guesses);
      }
    }
    return matchers;
  }
}
