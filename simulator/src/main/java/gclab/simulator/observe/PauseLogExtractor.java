package gclab.simulator.observe;

import static gclab.analysis.jvm.ResolvedJvm.MB;
import static gclab.simulator.base.Samples.clamp;
import static gclab.simulator.observe.LoggedSizes.afterMb;
import static gclab.simulator.observe.LoggedSizes.beforeMb;
import static gclab.simulator.observe.LoggedSizes.capacityMb;
import static gclab.simulator.observe.LoggedSizes.freedMb;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.stats.LiveSet;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Run;
import gclab.parser.event.Space;
import gclab.parser.event.Span;
import gclab.parser.event.Tenuring;
import gclab.parser.event.Timeline;
import gclab.parser.event.Trait;
import gclab.parser.event.internal.PauseDraft;
import gclab.parser.internal.Units;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Samples;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.Survivors;
import gclab.simulator.workload.Trigger;
import gclab.simulator.workload.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Reads a run as an observation. Each collector says what its sizes mean. Used once. */
public abstract class PauseLogExtractor extends ObservationExtractor {
  /** Without a clock, pauses are taken to be this share of the time. */
  public static final double UNTIMED_PAUSE_SHARE = Constants.of("observe.untimedPauseShare");

  private static final double COPY_MB_PER_MS = Constants.of("observe.copyMbPerMs");
  private static final double START_UP_SLOWNESS = Constants.of("observe.startUpSlowness");

  /** A pause, so much of the application's time into an interval; NaN for the one that ends it. */
  private record Mark(Pause pause, int interval, double intoMs) {}

  // What the previous collection left, as logged.
  protected double heapMb;
  protected double youngMb;
  protected double humongousMb;
  protected double survivorMb;

  private final List<Mark> marks = new ArrayList<>();

  private final boolean fromStart;
  private boolean chained;
  private double mutatorMs;
  private double owedMb;

  protected PauseLogExtractor(Run run, ResolvedJvm jvm) {
    super(run, jvm);
    fromStart = LoggedSizes.fromStart(run);
    chained = fromStart;
  }

  /** Reads a collection, by way of {@link #interval}. */
  protected abstract Interval collection(Pause pause);

  /** Called for a pause that leaves the young generation alone. */
  protected void between(Pause pause) {}

  /** Adds what shows only once all intervals are read. */
  protected void complete() {}

  protected Observation.Ageing ageing() {
    int most = jvm.maxTenuringThreshold();
    return new Observation.Ageing(most, most, jvm.share("TargetSurvivorRatio"));
  }

  /** The garbage that was still in the heap at the low point that this interval ends in. */
  protected abstract double garbageMb(int interval);

  /** Whether the full collection that ends this interval was not for lack of space. */
  protected abstract boolean hadRoom(int interval, double usualPromotionMb);

  /** Sees each pause at its position, to {@link #time} concurrent work or to find triggers. */
  protected void placed(Pause pause, double at, List<Trigger> triggers) {}

  @Override
  public final Optional<Observation> observe() {
    read();
    if (intervals.isEmpty()) {
      return Optional.empty();
    }
    complete();
    List<LoadProfile.Step> steps = new ArrayList<>(intervals.stream().map(Interval::step).toList());
    steps.add(tail());
    var triggers =
        new ArrayList<>(Requests.in(intervals, jvm, fromStart, run.hasExit(), this::hadRoom));

    for (Mark mark : marks) {
      double into = mark.intoMs / Math.max(1e-9, steps.get(mark.interval).mutatorMs());
      double at = mark.interval + (into < 1 ? into : 1);
      Pause pause = mark.pause;
      timeOldWork(pause, at);
      placed(pause, at, triggers);
    }
    triggers.sort(Comparator.comparingDouble(Trigger::at));
    findFloors();
    takeOutWaits(steps, triggers);
    double leadMs = leadMs(steps);
    var load = new LoadProfile(steps, triggers, fromStart, leadMs, Requests.metaspaceMb(intervals));
    return Optional.of(observation(ageing(), load, 0));
  }

  private void read() {
    Timeline timeline = run.timeline();
    int stretch = 0;
    long resumedNanos = timeline.extent().map(Span::startNanos).orElse(0L);
    for (Pause pause : run.pauses()) {
      for (; stretch < timeline.stretchAt(pause.startNanos()); stretch++) {
        ran(resumedNanos, timeline.covered().get(stretch).endNanos());
        resumedNanos = timeline.covered().get(stretch + 1).startNanos();
        chained = false;
      }
      if (timeline.hasClock()) {
        ran(resumedNanos, pause.startNanos());
      } else {
        mutatorMs += ms(pause) / UNTIMED_PAUSE_SHARE;
      }
      // Stamps are rounded, so pauses may seem to overlap; the next one makes up for it.
      resumedNanos = Math.max(resumedNanos, pause.startNanos()) + pause.durationNanos();
      add(pause);
    }
    ran(resumedNanos, timeline.extent().map(Span::endNanos).orElse(0L));
  }

  private void ran(long fromNanos, long toNanos) {
    mutatorMs += Math.max(0, Units.millis((double) (toNanos - fromNanos)));
  }

  private void add(Pause pause) {
    boolean collects = pause.kind().collectsYoung() || pause.has(Trait.SCAVENGED_FIRST);
    chained &= !collects || pause.heap().isPresent();
    if (!collects || pause.heap().isEmpty() || isIdle(pause)) {
      marks.add(new Mark(pause, intervals.size(), mutatorMs));
      between(pause);
      return;
    }
    if (!chained) {
      // The collection before it is not in the log, and will have left about as much as it does.
      boolean split = pause.space(Space.YOUNG).isPresent();
      youngMb = Math.min(afterMb(pause, Space.YOUNG), beforeMb(pause, Space.YOUNG));
      heapMb =
          beforeMb(pause, Space.HEAP)
              - Math.min(jvm.young().maxMb(), freedMb(pause, split ? Space.YOUNG : Space.HEAP));
      humongousMb = beforeMb(pause, Space.HUMONGOUS);
      survivorMb = split ? youngMb : guessedSurvivorMb(pause, jvm.young().maxMb() / 10);
    }
    marks.add(new Mark(pause, intervals.size(), Double.NaN));
    Interval interval = collection(pause);
    intervals.add(interval);
    chained = true;
    mutatorMs = 0;
    heapMb = afterMb(pause, Space.HEAP);
    youngMb = afterMb(pause, Space.YOUNG);
    humongousMb = afterMb(pause, Space.HUMONGOUS);
    survivorMb = interval.found().survivorMb();
  }

  /** A young pause that stands for nothing: it was refused, or found no eden in a full heap. */
  private boolean isIdle(Pause pause) {
    return pause.kind() != PauseKind.FULL
        && freedMb(pause, Space.HEAP) == 0
        && (ms(pause) <= 1 || beforeMb(pause, Space.HEAP) > 0.98 * jvm.heap().maxMb());
  }

  /** The allocation since the previous collection. */
  protected final LoadProfile.Step step(double allocatedMb, double largeMb, double directMb) {
    return new LoadProfile.Step(Math.max(LEAST_MB, allocatedMb), largeMb, directMb, mutatorMs);
  }

  /** Rounded sizes can make promotion look negative by so much, which later pauses make up for. */
  protected final double promotedMb(Pause pause, double loggedMb, double roundingMb) {
    if (evidence(pause) != Interval.Evidence.SURVIVORS_AND_PROMOTION) {
      return 0;
    }
    double mb = Math.max(0, loggedMb - owedMb);
    owedMb = clamp(owedMb - loggedMb, 0, roundingMb);
    return mb;
  }

  /** {@code tenuring} is the table with the threshold that this collection applied. */
  protected final Interval interval(
      Pause pause, LoadProfile.Step step, Interval.Found found, Optional<Tenuring> tenuring) {
    boolean grows = !intervals.isEmpty() && jvm.heap().initialMb() < jvm.heap().maxMb();
    double grownMb = grows ? capacityMb(pause, Space.HEAP) - capacityMb(previous(), Space.HEAP) : 0;
    int threshold = Math.min(Survivors.MAX_AGE, tenuring.map(Tenuring::threshold).orElse(-1));
    return new Interval(pause, step, evidence(pause), found, Math.max(0, grownMb), threshold);
  }

  private static Interval.Evidence evidence(Pause pause) {
    boolean failed = pause.has(Trait.EVACUATION_FAILURE) || pause.has(Trait.PROMOTION_FAILED);
    if (failed || pause.kind() == PauseKind.FULL) {
      return Interval.Evidence.NONE;
    }
    return pause.kind() == PauseKind.YOUNG
        ? Interval.Evidence.SURVIVORS_AND_PROMOTION
        : Interval.Evidence.SURVIVORS;
  }

  /** The latest collection; one that says nothing if there was none. */
  protected final Pause previous() {
    return intervals.isEmpty()
        ? new PauseDraft().build()
        : intervals.get(intervals.size() - 1).pause();
  }

  /** The sum of the logged age table, which has no waste in it. */
  protected static OptionalDouble agedMb(Pause pause) {
    List<Long> ages = pause.tenuring().map(Tenuring::ageBytes).orElse(List.of());
    return ages.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(ages.stream().mapToLong(Long::longValue).sum() / MB);
  }

  /**
   * Heap totals hide the survivors. Growth is put in their space until that holds what a pause of
   * this length would copy.
   */
  protected final double hiddenSurvivorMb(Pause pause, double grownMb, double roomMb) {
    double usualMb = Math.max(guessedSurvivorMb(pause, roomMb), Math.min(survivorMb, roomMb));
    return pause.kind() == PauseKind.FULL ? 0 : clamp(survivorMb + grownMb, 0, usualMb);
  }

  private double guessedSurvivorMb(Pause pause, double roomMb) {
    return Math.min(roomMb / 2, COPY_MB_PER_MS * Math.sqrt(threads(pause, jvm)) * ms(pause));
  }

  /** Up to a logged exit at the latest rate; otherwise half an interval, which rounds evenly. */
  private LoadProfile.Step tail() {
    List<Interval> latest = intervals.subList(Math.max(0, intervals.size() - 4), intervals.size());
    double meanMb = Samples.sum(latest, Interval::allocatedMb) / latest.size();
    double meanMs = Samples.sum(latest, each -> each.step().mutatorMs()) / latest.size();
    // Before unified logging the exit has no stamp.
    boolean exited = jvm.has(JdkTrait.UNIFIED_LOGGING) && run.hasExit();
    double share = exited && meanMs > 0 ? clamp(mutatorMs / meanMs, 0.05, 0.95) : 0.5;
    return new LoadProfile.Step(share * meanMb, 0, 0, mutatorMs);
  }

  /**
   * Gives the first step the pace of those after it. A JVM idles while it boots, and a log in
   * mid-life begins with the end of a step.
   */
  private double leadMs(List<LoadProfile.Step> steps) {
    LoadProfile.Step first = steps.get(0);
    List<LoadProfile.Step> next = steps.subList(1, Math.min(fromStart ? 2 : 5, steps.size()));
    double pacedMs =
        first.allocatedMb()
            * next.stream().mapToDouble(LoadProfile.Step::mutatorMs).sum()
            / next.stream().mapToDouble(LoadProfile.Step::allocatedMb).sum();
    double ms =
        fromStart
            ? Math.min(first.mutatorMs(), START_UP_SLOWNESS * pacedMs)
            : Math.max(first.mutatorMs(), pacedMs);
    steps.set(0, new LoadProfile.Step(first.allocatedMb(), first.largeMb(), first.directMb(), ms));
    return first.mutatorMs() - ms;
  }

  private void timeOldWork(Pause pause, double at) {
    switch (pause.kind()) {
      case FULL -> time(Work.COMPACTION, pause, at, ms(pause));
      case INITIAL_MARK -> time(Work.INITIAL_MARK, pause, at, ms(pause));
      case CLEANUP -> time(Work.CLEANUP, pause, at, ms(pause));
      case REMARK -> {
        Interval earlier = intervals.get(Math.max(0, LoadProfile.stepAt(at) - 1));
        double scavengeMs =
            pause.has(Trait.SCAVENGED_FIRST) && earlier.measured() ? ms(earlier.pause()) : 0;
        time(Work.REMARK, pause, at, Math.max(ms(pause) / 4, ms(pause) - scavengeMs));
      }
      default -> {}
    }
  }

  /** The latest interval to have ended by a position, or else the first. */
  protected final Interval before(double at) {
    return intervals.get((int) clamp(at - 1, 0, intervals.size() - 1));
  }

  /** Notes old work that was done in or around this pause. */
  protected final void time(Work work, Pause pause, double at, double ms) {
    double oldMb = before(at).found().oldMb();
    double usedMb =
        work == Work.COMPACTION ? beforeMb(pause, Space.HEAP) : afterMb(pause, Space.HEAP);
    double youngUsedMb =
        work != Work.COMPACTION && pause.space(Space.YOUNG).isPresent()
            ? afterMb(pause, Space.YOUNG)
            : Math.max(0, usedMb - oldMb);
    double markingMs =
        work != Work.COMPACTION
            ? Double.NaN
            : pause.phases().stream()
                .filter(phase -> phase.name().contains("Mark"))
                .mapToDouble(phase -> Units.millis((double) phase.durationNanos()))
                .findFirst()
                .orElse(Double.NaN);
    timings.add(
        new Observation.Timing(
            work,
            at,
            Math.max(0.01, ms),
            markingMs,
            youngUsedMb,
            oldMb,
            capacityMb(pause, Space.HEAP),
            threads(pause, jvm)));
  }

  /** The log's low points, less the garbage that each old collection left behind. */
  private void findFloors() {
    int index = 0;
    for (LiveSet.Floor floor : LiveSet.of(run).map(LiveSet::floors).orElse(List.of())) {
      long atNanos = floor.event().startNanos();
      while (index < intervals.size() && intervals.get(index).pause().startNanos() < atNanos) {
        index++;
      }
      // A scavenge and the full collection after it may share a stamp.
      for (int i = index;
          i < intervals.size() && intervals.get(i).pause().startNanos() == atNanos;
          i++) {
        if (intervals.get(i).pause().equals(floor.event())) {
          double usedMb = intervals.get(i).found().heapMb();
          double liveMb = Math.max(usedMb / 4, usedMb - garbageMb(i));
          floors.add(new Observation.Floor(i, liveMb, floor.isExact()));
          index = i;
        }
      }
    }
  }

  /** The threads that worked in a young pause like this one. */
  public static int threads(Pause pause, ResolvedJvm jvm) {
    return pause.kind() == PauseKind.YOUNG && pause.workers().orElse(0) > 0
        ? pause.workers().getAsInt()
        : jvm.youngThreads(
            capacityMb(pause, Space.HEAP), pause.workers().orElse(Integer.MAX_VALUE));
  }

  public static double ms(Pause pause) {
    return Units.millis((double) pause.durationNanos());
  }
}
