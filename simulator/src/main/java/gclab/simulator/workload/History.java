package gclab.simulator.workload;

import static gclab.simulator.settings.Config.MB;

import gclab.parser.Units;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Notice;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.Trait;
import gclab.simulator.settings.Config;
import gclab.simulator.settings.Spaces;
import java.util.ArrayList;
import java.util.List;

/**
 * What a log shows of its application, on a clock of MB allocated. Gaps in the log are closed up.
 *
 * @param fromStart whether the heap was empty at the beginning
 * @param bootMs the time before the application began to allocate
 * @param tailMb allocated after the last collection
 * @param peakMetaspaceMb zero if the log does not tell
 */
public record History(
    Run run,
    Config config,
    List<Interval> intervals,
    boolean fromStart,
    double bootMs,
    double tailMb,
    List<Trigger> triggers,
    LargeObjects large,
    double peakMetaspaceMb) {
  /** HotSpot's first metadata threshold, and the least by which each later one is higher. */
  public static final double FIRST_METASPACE_MB = 21;

  public static final double METASPACE_GROWTH = 1 / 0.6;

  public static History of(Run run, Config config) {
    boolean fromStart = fromStart(run);
    List<Interval> intervals = IntervalReader.read(run, config, fromStart);
    double bootMs = 0;
    if (fromStart && intervals.size() > 1) {
      Interval first = intervals.get(0);
      bootMs =
          Math.max(
              0,
              first.mutatorMs()
                  - 1.5
                      * first.allocatedMb()
                      * intervals.get(1).mutatorMs()
                      / intervals.get(1).allocatedMb());
      intervals.set(0, first.withMutatorMs(first.mutatorMs() - bootMs));
    }
    intervals =
        List.copyOf(
            config.collector() == Collector.G1
                ? intervals
                : Shortfalls.withLargeArrays(intervals, config));
    double peakMetaspaceMb =
        run.pauses().stream().mapToDouble(History::metaspaceMb).max().orElse(0);
    return new History(
        run,
        config,
        intervals,
        fromStart,
        bootMs,
        tailMb(run, intervals),
        triggers(intervals, config),
        LargeObjects.of(intervals, config),
        peakMetaspaceMb);
  }

  /** Whether the log gives the young generation's size, and not heap totals alone. */
  public boolean showsGenerations() {
    return intervals.stream().anyMatch(interval -> interval.pause().space(Space.YOUNG).isPresent());
  }

  /** Of what the logged pause copied, the part in large arrays. */
  public double largeCopiedMb(Interval interval) {
    return config.collector() == Collector.G1
        ? 0
        : Math.min(interval.largeAliveMb(), 0.9 * interval.copiedMb());
  }

  public double allocatedMb() {
    return intervals.stream().mapToDouble(Interval::allocatedMb).sum() + tailMb;
  }

  /** The interval in the middle of allocation, so that bursts of tiny collections do not count. */
  public double typicalIntervalMb() {
    double[] sorted = intervals.stream().mapToDouble(Interval::allocatedMb).sorted().toArray();
    double remainingMb = (allocatedMb() - tailMb) / 2;
    for (double mb : sorted) {
      remainingMb -= mb;
      if (remainingMb <= 0) {
        return mb;
      }
    }
    return 1;
  }

  private static boolean fromStart(Run run) {
    if (run.timeline().clock() == Timeline.Clock.UPTIME) {
      return run.timeline().extent().map(Span::startNanos).orElse(1L) == 0;
    }
    // Without uptimes, a first collection that finds nothing but eden in the heap tells the same.
    Pause first =
        run.pauses().stream().filter(pause -> pause.heap().isPresent()).findFirst().orElse(null);
    return first != null
        && !run.timeline().hasClock()
        && (first.gcId().orElse(1) == 0
            || first.space(Space.OLD).map(old -> old.beforeBytes() == 0).orElse(false));
  }

  /**
   * Up to a logged exit at the latest rate; otherwise half an interval, which rounds counts evenly.
   */
  private static double tailMb(Run run, List<Interval> intervals) {
    List<Interval> latest = intervals.subList(Math.max(0, intervals.size() - 4), intervals.size());
    double meanMb = latest.stream().mapToDouble(Interval::allocatedMb).average().orElse(0);
    double meanMs = latest.stream().mapToDouble(Interval::mutatorMs).average().orElse(0);
    Notice exit =
        run.notices().stream()
            .filter(notice -> notice.type() == Notice.Type.EXIT)
            .findFirst()
            .orElse(null);
    if (exit == null || meanMs <= 0 || run.jvm().likelyJdk() <= 8) {
      return meanMb / 2;
    }
    double sinceMs =
        Units.millis(
            (double) (exit.startNanos() - latest.get(latest.size() - 1).pause().endNanos()));
    return meanMb * Samples.clamp(sinceMs / meanMs, 0.05, 0.95);
  }

  private static List<Trigger> triggers(List<Interval> intervals, Config config) {
    var triggers = new ArrayList<Trigger>();
    double atMb = 0;
    double thresholdMb = config.givenMb("MetaspaceSize").orElse(FIRST_METASPACE_MB);
    double previousMb = 0;
    double oldMb = 0;
    double filledMb = 0;
    boolean edenFillsFirst =
        config.collector() == Collector.SERIAL || config.collector() == Collector.CMS;
    double promotionMb =
        Samples.quantile(
            intervals.stream()
                .filter(Interval::measured)
                .mapToDouble(Interval::promotedMb)
                .toArray(),
            0.95,
            0);
    for (Interval interval : intervals) {
      atMb += interval.allocatedMb();
      Pause pause = interval.pause();
      Cause.Type type = pause.cause().type();
      // Parallel scavenges before a full collection of the same cause; CMS starts its cycle after
      // one.
      boolean collectsOld =
          pause.kind() == PauseKind.FULL
              || pause.has(Trait.CONCURRENT_START)
              || config.collector() == Collector.CMS;
      if (type == Cause.Type.METADATA && collectsOld) {
        double levelMb = Math.max(thresholdMb, metaspaceMb(pause));
        triggers.add(
            new Trigger(
                atMb, pause.cause(), metaspaceMb(pause) > 0 ? metaspaceMb(pause) : levelMb));
        thresholdMb = levelMb * METASPACE_GROWTH;
      } else if (collectsOld
          && (type == Cause.Type.EXPLICIT
              || type == Cause.Type.DIAGNOSTIC
              || type == Cause.Type.CODE_CACHE)) {
        triggers.add(new Trigger(atMb, pause.cause(), 0));
      } else if (type == Cause.Type.UNSTATED
          && isUnforced(pause)
          && (oldMb + 3 * promotionMb < 0.8 * oldCapacityMb(pause, config)
              || (edenFillsFirst
                  && interval.allocatedMb() < 0.7 * filledMb
                  && interval.heapAfterMb() < oldCapacityMb(pause, config)))) {
        triggers.add(new Trigger(atMb, pause.cause(), 0));
      } else if (type == Cause.Type.GC_LOCKER && interval.allocatedMb() < 0.2 * previousMb) {
        triggers.add(new Trigger(atMb, pause.cause(), 0));
      }
      previousMb = interval.allocatedMb();
      oldMb = interval.oldAfterMb();
      filledMb = interval.measured() ? interval.allocatedMb() : filledMb;
    }
    return List.copyOf(triggers);
  }

  /** Whether it is a full collection that no failed young one led to. */
  private static boolean isUnforced(Pause pause) {
    return pause.kind() == PauseKind.FULL
        && !pause.has(Trait.BEGAN_AS_YOUNG)
        && !pause.has(Trait.PROMOTION_FAILED);
  }

  private static double oldCapacityMb(Pause pause, Config config) {
    double share =
        config.collector() == Collector.G1 ? 0.8 : config.old().maxMb() / config.heap().maxMb();
    double loggedMb = Spaces.capacityMb(pause, Space.OLD);
    return loggedMb > 0 ? loggedMb : share * Spaces.capacityMb(pause, Space.HEAP);
  }

  /** Where CMS's initial marks fell. */
  public List<Trigger> cycleStarts() {
    var starts = new ArrayList<Trigger>();
    double atMb = 0;
    int index = 0;
    for (Pause pause : run.pauses()) {
      for (;
          index < intervals.size() - 1
              && intervals.get(index).pause().startNanos() < pause.startNanos();
          index++) {
        atMb += intervals.get(index).allocatedMb();
      }
      if (pause.kind() == PauseKind.INITIAL_MARK) {
        Interval next = intervals.get(index);
        double ahead =
            Units.millis((double) (next.pause().startNanos() - pause.startNanos()))
                / (next.mutatorMs() + 1e-9);
        starts.add(
            new Trigger(
                atMb + next.allocatedMb() * Samples.clamp(1 - ahead, 0, 1),
                Cause.of("CMS Initial Mark"),
                0));
      }
    }
    return starts;
  }

  private static double metaspaceMb(Pause pause) {
    return pause.space(Space.METASPACE).map(space -> space.beforeBytes() / MB).orElse(0.0);
  }
}
