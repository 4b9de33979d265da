package gclab.simulator.observe;

import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.event.Timeline;
import gclab.parser.event.internal.Bisection;
import gclab.simulator.base.Constants;
import gclab.simulator.observe.LogBlocks.Block;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.ReplaySchedule.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A long log repeats itself, so a stratified sample of its blocks represents the rest. Replays
 * still run for the whole log's length, and are graded by all of its pauses. Immutable.
 */
public final class LogSample {
  private static final int LONG_LOG = (int) Constants.of("sample.longLog");
  private static final int SURVEYED = (int) Constants.of("sample.surveyed");

  /** The most pauses that a cycle of ZGC or Shenandoah has. */
  private static final int PAUSES_PER_CYCLE = 8;

  private final Run whole;
  private final LiveLevel live;
  private final List<Block> blocks;
  private final int[] representatives;
  private final int[] chosen;

  private LogSample(Run whole) {
    this.whole = whole;
    live = new LiveLevel(whole);
    blocks = LogBlocks.of(whole, live);
    representatives = Strata.representatives(blocks, live.peakNanos());
    chosen =
        IntStream.range(0, representatives.length).filter(b -> representatives[b] == b).toArray();
  }

  /** Whether it is too long to be observed whole. */
  public static boolean isCalledFor(Run run) {
    return run.pauses().size() > LONG_LOG
        && LogBlocks.events(run).size() > LONG_LOG / PAUSES_PER_CYCLE;
  }

  public static LogSample of(Run run) {
    return new LogSample(run);
  }

  /** The chosen blocks, as a log with gaps. */
  public Run run() {
    return runOf(chosen);
  }

  /** With blocks from all over the log too, so that what is usual there is usual here. */
  public Run survey() {
    IntStream spread =
        IntStream.range(0, SURVEYED).map(i -> (int) ((i + 0.5) * blocks.size() / SURVEYED));
    return runOf(IntStream.concat(IntStream.of(chosen), spread).sorted().distinct().toArray());
  }

  private Run runOf(int[] some) {
    var spans = new ArrayList<Span>();
    for (int i = 0; i < some.length; i++) {
      Block block = blocks.get(some[i]);
      boolean goesOn = i > 0 && some[i - 1] + 1 == some[i];
      long fromNanos = goesOn ? spans.remove(spans.size() - 1).startNanos() : block.leadNanos;
      spans.add(new Span(fromNanos, block.toNanos - 1));
    }
    List<Run> parts = spans.stream().map(whole::within).toList();
    Timeline timeline = whole.timeline();
    return new Run(
        whole.jvm(),
        new Timeline(
            timeline.clock(),
            timeline.hasClock() ? joined(parts, part -> part.timeline().covered()) : spans,
            timeline.anchors()),
        whole.files(),
        joined(parts, Run::pauses),
        joined(parts, Run::concurrentPhases),
        joined(parts, Run::cycles),
        joined(parts, Run::safepoints),
        joined(parts, Run::stalls),
        joined(parts, Run::notices));
  }

  private static <T> List<T> joined(List<Run> parts, Function<Run, List<T>> list) {
    return parts.stream().flatMap(part -> list.apply(part).stream()).toList();
  }

  /** Makes what {@link #run} shows stand for the whole log. */
  public Observation standingForAll(Observation seen) {
    Map<Integer, Leg> legs = legs(seen);
    ReplaySchedule all = schedule(legs);
    int[] times = all.timesByStep(seen.load().steps().size());
    var steps = new ArrayList<>(seen.load().steps());
    var ranNanos = new double[blocks.size()];

    for (int b = 0; b < blocks.size(); b++) {
      ranNanos[representatives[b]] += blocks.get(b).ranNanos;
    }
    // Each stratum lasts exactly as long as in the log.
    legs.forEach(
        (b, leg) -> {
          double ownNanos = times[leg.from()] * blocks.get(b).ranNanos;
          for (int step = leg.from(); step < leg.to() && ownNanos > 0; step++) {
            steps.set(step, steps.get(step).lasting(ranNanos[b] / ownNanos));
          }
        });
    return new Observation(
        seen.jvm(),
        seen.ageing(),
        seen.load().withSteps(steps),
        seen.intervals(),
        live.pinning(seen, List.copyOf(legs.values())),
        seen.timings(),
        Totals.of(whole, seen.jvm().collector(), 0),
        all);
  }

  /** By chosen block. One whose collections have no sizes has none. */
  private Map<Integer, Leg> legs(Observation seen) {
    var legs = new TreeMap<Integer, Leg>();
    for (int b : chosen) {
      int from = stepAt(seen, blocks.get(b).fromNanos);
      int to =
          b == blocks.size() - 1 ? seen.load().steps().size() : stepAt(seen, blocks.get(b).toNanos);
      if (to > from) {
        legs.put(b, new Leg(from, to, 1));
      }
    }
    return legs;
  }

  private static int stepAt(Observation seen, long nanos) {
    return Bisection.countWhile(seen.intervals(), each -> each.pause().startNanos() < nanos);
  }

  /** Blocks differ in length, so a representative is played once its stratum owes half of it. */
  private ReplaySchedule schedule(Map<Integer, Leg> legs) {
    var owed = new int[blocks.size()];
    var played = new ArrayList<Leg>();
    for (int b = 0; b < blocks.size(); b++) {
      int like = representatives[b];
      int collections = blocks.get(like).collections;
      Leg leg = legs.get(like);
      for (owed[like] += blocks.get(b).collections;
          leg != null && 2 * owed[like] >= collections;
          owed[like] -= collections) {
        played.add(leg);
      }
    }
    return new ReplaySchedule(played.isEmpty() ? List.copyOf(legs.values()) : played);
  }
}
