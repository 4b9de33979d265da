package gclab.simulator.observe;

import static gclab.simulator.observe.LoggedSizes.beforeMb;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cause;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Space;
import gclab.parser.event.Trait;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the collections that something outside the heap asked for, and the JVMs that heed it. */
public final class Requests {
  /** The flags that decide it. */
  public static final Set<String> FLAGS = Set.of("MetaspaceSize", "DisableExplicitGC");

  // HotSpot's first metadata threshold, and the least by which each later one is higher.
  private static final double FIRST_METASPACE_MB = 21;
  private static final double METASPACE_GROWTH = 1 / 0.6;

  /** A collection that finds less than this share of the previous one's eden was not needed. */
  private static final double NEEDLESS_SHARE = Constants.of("observe.needlessShare");

  /** Parallel answers one call with two collections, at most so far apart. */
  private static final double SAME_CALL_MS = 10;

  private Requests() {}

  /** {@code System.gc()} or {@code jcmd GC.run}, which flags may turn into a concurrent cycle. */
  public static boolean isByUser(Cause cause) {
    return cause.type() == Cause.Type.EXPLICIT || cause.text().equals("Diagnostic Command");
  }

  /**
   * {@code hadRoom} is {@link PauseLogExtractor#hadRoom}. A JVM that has not {@code exited} is
   * taken for a server, whose other threads work on while one calls {@code System.gc()}.
   */
  static List<Trigger> in(
      List<Interval> intervals,
      ResolvedJvm logged,
      boolean fromStart,
      boolean exited,
      BiPredicate<Integer, Double> hadRoom) {
    var triggers = new ArrayList<Trigger>();
    double firstMb = firstThresholdMb(logged);
    // Thresholds that the logged JVM started above are crossed early, while classes load.
    for (double mb = FIRST_METASPACE_MB;
        fromStart && mb < Math.min(firstMb, peakMetaspaceMb(intervals));
        mb *= METASPACE_GROWTH) {
      triggers.add(metadata((triggers.size() + 1) / 2.0, Cause.of("Metadata GC Threshold"), mb));
    }
    boolean quiet = !comeByTimer(intervals);
    double thresholdMb = firstMb;
    Stream<Interval> measured = intervals.stream().filter(Interval::measured);
    double promotionMb =
        Samples.quantile(measured.mapToDouble(it -> it.found().promotedMb()), 0.95, 0);
    for (int i = 0; i < intervals.size(); i++) {
      Pause pause = intervals.get(i).pause();
      Cause cause = pause.cause();
      Pause next = intervals.get(Math.min(i + 1, intervals.size() - 1)).pause();
      if (pause.kind() == PauseKind.YOUNG
          && next.kind() == PauseKind.FULL
          && next.cause().equals(cause)) {
        continue; // A scavenge before the full collection that was asked for.
      }
      switch (cause.type()) {
        case METADATA -> {
          double usedMb = beforeMb(pause, Space.METASPACE);
          triggers.add(
              metadata(i + 1, cause, usedMb > 0 ? Math.max(firstMb, usedMb) : thresholdMb));
          thresholdMb *= METASPACE_GROWTH;
        }
        case EXPLICIT ->
            triggers.add(
                new Trigger(
                    i + 1, cause, jvm -> !jvm.isOn("DisableExplicitGC"), quiet, quiet && exited));
        case DIAGNOSTIC -> triggers.add(new Trigger(i + 1, cause, jvm -> true));
        case CODE_CACHE ->
            triggers.add(new Trigger(i + 1, cause, jvm -> jvm.has(JdkTrait.CODE_CACHE_COLLECTS)));
        case GC_LOCKER -> {
          JdkTrait bug =
              logged.has(JdkTrait.GC_LOCKER_COLLECTS_TWICE)
                  ? JdkTrait.GC_LOCKER_COLLECTS_TWICE
                  : JdkTrait.GC_LOCKER_COLLECTS;
          double needlessMb = i > 0 ? NEEDLESS_SHARE * intervals.get(i - 1).allocatedMb() : 0;
          if (pause.kind() != PauseKind.FULL && intervals.get(i).allocatedMb() < needlessMb) {
            triggers.add(new Trigger(i - 0.5, cause, jvm -> jvm.has(bug)));
          }
        }
        case UNSTATED -> {
          if (pause.kind() == PauseKind.FULL
              && !pause.has(Trait.BEGAN_AS_YOUNG)
              && !pause.has(Trait.PROMOTION_FAILED)
              && hadRoom.test(i, promotionMb)) {
            triggers.add(new Trigger(i + 1, cause, jvm -> true));
          }
        }
        default -> {}
      }
    }
    return triggers;
  }

  /** Whether {@code System.gc()} is called by a timer, as RMI does, and not at the end of a job. */
  private static boolean comeByTimer(List<Interval> intervals) {
    List<Pause> calls =
        intervals.stream()
            .filter(each -> each.step().mutatorMs() > SAME_CALL_MS)
            .map(Interval::pause)
            .filter(pause -> pause.cause().type() == Cause.Type.EXPLICIT)
            .toList();
    // A timer counts from the start of the last call, or from its end.
    return isPeriod(calls, Pause::startNanos) || isPeriod(calls, Pause::endNanos);
  }

  /** Jobs seldom end as evenly as a timer fires, and short ones not after whole seconds. */
  private static boolean isPeriod(List<Pause> calls, ToLongFunction<Pause> from) {
    double[] seconds =
        IntStream.range(1, calls.size())
            .mapToDouble(
                i ->
                    Units.seconds(
                        (double) (calls.get(i).startNanos() - from.applyAsLong(calls.get(i - 1)))))
            .toArray();
    double usual = Samples.quantile(seconds, 0.5, 0);
    double spread = Samples.quantile(seconds, 0.75, 0) - usual;
    return usual > 59
        ? spread < 0.02 * usual
        : seconds.length > 1 && usual > 0.9 && spread + Math.abs(usual - Math.rint(usual)) < 0.015;
  }

  /** By interval; empty if none shows it. Before JDK 9 only a full collection does. */
  static List<Double> metaspaceMb(List<Interval> intervals) {
    var byInterval = new Double[intervals.size()];
    double latestMb = peakMetaspaceMb(intervals);
    for (int i = byInterval.length - 1; i >= 0; i--) {
      double loggedMb = beforeMb(intervals.get(i).pause(), Space.METASPACE);
      latestMb = loggedMb > 0 ? loggedMb : latestMb;
      byInterval[i] = latestMb;
    }
    return latestMb > 0 ? List.of(byInterval) : List.of();
  }

  private static double peakMetaspaceMb(List<Interval> intervals) {
    return Samples.max(intervals, each -> beforeMb(each.pause(), Space.METASPACE));
  }

  private static Trigger metadata(double at, Cause cause, double levelMb) {
    return new Trigger(at, cause, jvm -> levelMb >= firstThresholdMb(jvm));
  }

  private static double firstThresholdMb(ResolvedJvm jvm) {
    return jvm.givenMb("MetaspaceSize").orElse(FIRST_METASPACE_MB);
  }
}
