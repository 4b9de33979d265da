package gclab.analysis.fleet;

import gclab.analysis.RunAnalysis;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.Metric;
import gclab.analysis.window.internal.RunNames;
import gclab.parser.event.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * The runs of one input, grouped by pod and compared with each other.
 *
 * @param members in the input's order
 * @param pods crash loops first, then restarts, then outliers, then the rest from worst to best
 * @param podsWithoutLog the names of further pods, none of whose files gave a run
 * @param outliers the most striking first; a run may stand out in several figures
 * @param mismatch two runs that are plainly not of one application, if there are such
 */
public record Fleet(
    List<Member> members,
    List<Pod> pods,
    List<String> podsWithoutLog,
    List<Spread> spreads,
    List<Outlier> outliers,
    List<SharedFinding> findings,
    Optional<ApplicationMismatch> mismatch) {
  /** Two runs that differ too much, in what neither load nor flags change, to be one program. */
  public record ApplicationMismatch(Member lesser, Member greater, Sign sign) {
    /** How they differ. */
    public enum Sign {
      /** They have loaded very different amounts of classes. */
      CLASSES,
      /** With the same collector and heap, one keeps and promotes far more. */
      LIFETIMES
    }
  }

  /** With fewer pauses, or so much shorter than usual, a run shows only its warm-up. */
  private static final int FEWEST_PAUSES = 5;

  private static final double LEAST_SHARE_OF_USUAL_LENGTH = 0.1;

  public static Fleet of(List<RunAnalysis> runs) {
    RunNames names = RunNames.of(runs.stream().map(RunAnalysis::run).toList());
    Map<String, List<Member>> byPod = new LinkedHashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      byPod
          .computeIfAbsent(names.pods().get(i), any -> new ArrayList<>())
          .add(new Member(i + 1, names.runs().get(i), runs.get(i)));
    }
    List<Pod> pods = new ArrayList<>();
    byPod.forEach((name, own) -> pods.add(Pod.of(name, own)));
    List<Member> members =
        pods.stream()
            .flatMap(pod -> pod.runs().stream())
            .sorted(Comparator.comparingInt(Member::number))
            .toList();
    int usualRestarts = usualRestarts(pods);
    List<Member> comparable = comparable(members, pods);
    List<Spread> spreads = Spread.of(comparable);
    List<Outlier> outliers = outliers(spreads);
    Map<Integer, Double> extremity = new HashMap<>();
    outliers.forEach(odd -> extremity.putIfAbsent(odd.run().number(), odd.extremity()));
    ToDoubleFunction<Member> extremityOf = run -> extremity.getOrDefault(run.number(), 0.0);
    pods.sort(
        Comparator.comparing((Pod pod) -> !pod.crashLoop().isEmpty())
            .thenComparingInt(pod -> Math.max(usualRestarts, pod.restarts()))
            .thenComparingDouble(
                pod -> pod.runs().stream().mapToDouble(extremityOf).max().orElse(0))
            .thenComparingInt(pod -> pod.worst().rank())
            .reversed());
    return new Fleet(
        members,
        List.copyOf(pods),
        runs.isEmpty() ? List.of() : RunNames.podsWithoutLog(runs.get(0).input()),
        spreads,
        outliers,
        SharedFinding.of(members),
        SameApplication.mismatchAmong(comparable));
  }

  public Member worst() {
    return Collections.max(members, Member.BY_SEVERITY);
  }

  /** The pods that restarted more often than most do, crash loops aside. */
  public List<Pod> restarting() {
    int usual = usualRestarts(pods);
    return pods.stream()
        .filter(pod -> pod.crashLoop().isEmpty() && pod.restarts() > usual)
        .toList();
  }

  /** The lower median, so that a rollout that restarted every pod singles out none. */
  private static int usualRestarts(List<Pod> pods) {
    int[] restarts = pods.stream().mapToInt(Pod::restarts).sorted().toArray();
    return restarts.length == 0 ? 0 : restarts[(restarts.length - 1) / 2];
  }

  private static List<Member> comparable(List<Member> members, List<Pod> pods) {
    long[] lengths =
        pods.stream().mapToLong(pod -> pod.longest().observedNanos()).sorted().toArray();
    long usualNanos = lengths.length == 0 ? 0 : lengths[lengths.length / 2];
    Predicate<Run> busy = run -> run.pauses().size() + run.cycles().size() >= FEWEST_PAUSES;
    return members.stream()
        .filter(run -> run.observedNanos() >= LEAST_SHARE_OF_USUAL_LENGTH * usualNanos)
        .filter(run -> busy.test(run.analysis().run()))
        .toList();
  }

  /**
   * A run is judged by its live set where that is known, and by its heap after collections where
   * not. A live set that is only an upper bound varies too much with the garbage in it.
   */
  private static List<Outlier> outliers(List<Spread> spreads) {
    boolean comparable =
        spreads.stream().anyMatch(it -> it.metric() == Metric.LIVE_SET && it.ranked().size() > 2);
    Predicate<Member> byLiveSet =
        run ->
            comparable
                && !run.analysis().statistics().liveSet().map(LiveSet::upperBound).orElse(true);
    return spreads.stream()
        .flatMap(spread -> spread.outliers().stream())
        .filter(
            it -> it.metric() != (byLiveSet.test(it.run()) ? Metric.HEAP_AFTER : Metric.LIVE_SET))
        .sorted(Comparator.comparingDouble(Outlier::extremity).reversed())
        .toList();
  }
}
