package gclab.simulator.tune;

import static gclab.parser.Units.MB;

import gclab.analysis.advice.Amendment;
import gclab.analysis.advice.Situation;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.analysis.plan.Lines;
import gclab.analysis.stats.SpaceUse;
import gclab.parser.event.Space;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.base.Tasks;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.Knob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the best flags for one collector and heap, by turning one knob at a time until none helps.
 * Each flag that it sets must pay for itself with a gain beyond the model's error.
 */
final class Descent {
  static final double OLD_HEADROOM = Constants.of("tune.oldHeadroom");
  private static final double LEAST_YOUNG_MB = Constants.of("tune.leastYoungMb");
  private static final int MOST_PASSES = (int) Constants.of("tune.passes");

  /** Being unsafe outweighs any gain and any broken limit. */
  private static final double PRICE_OF_DANGER = 1e15;

  /** Outweighs any gain in a percentile, but not being unsafe. */
  private static final double PRICE_OF_DILUTION = 100;

  /** {@code price} is the factor that its flags must earn, and {@code cost} includes it. */
  record Attempt(FlagLine line, double price, double cost) {}

  final long heapBytes;
  final Knob.Panel panel;
  private final Situation now;
  private final List<Trials> jvms;
  private final Trials trials;
  private final double margin;
  private final FlagLine start;
  private final List<Knob> knobs;
  private final double leastOldMb;
  private final List<Attempt> ranked = new ArrayList<>();

  /** It is for the first of the {@code jvms}, and has to be safe for all. */
  Descent(Situation now, List<Trials> jvms, double margin, CollectorKind kind, long heapBytes) {
    this.now = now;
    this.jvms = jvms;
    this.trials = jvms.get(0);
    this.margin = margin;
    this.heapBytes = heapBytes;
    start = now.start(Optional.of(kind.collector()), heapBytes);
    TuneRequest request = trials.aim.request();
    boolean limited = request.maxPause().isPresent();
    boolean shortPauses = limited || request.goal() == Goal.LATENCY;
    panel =
        kind.knobs(
            new Knob.Brief(
                resolved(start),
                () -> jvms.stream().anyMatch(jvm -> jvm.danger(start) > 0),
                request.cpus().isPresent() || now.analysis.run().jvm().cpus().isPresent(),
                shortPauses,
                request.maxPause(),
                now.analysis));
    // Flags that only just make a smaller heap work are not worth the memory that they save.
    int count = now.seeksLessMemory() && !limited ? 1 : Integer.MAX_VALUE;
    knobs = panel.knobs().stream().limit(count).map(this::keepingThePlan).toList();
    leastOldMb = leastOldMb();
  }

  /** A search may better a remedy's value, but neither undo it nor bring back what it took out. */
  private Knob keepingThePlan(Knob knob) {
    boolean called = isCalledFor(knob);
    return knob.keeping(
        choice -> choice.isEmpty() ? !called : !now.plan.forbids(choice, now.today));
  }

  private boolean isCalledFor(Knob knob) {
    return knob.setting(now.plan.added()).flags().stream()
        .anyMatch(flag -> Lines.holds(start, flag));
  }

  /** A short log may never fill the old generation, so the live set has a say beside the replay. */
  private double leastOldMb() {
    double liveMb =
        (double) Math.max(now.need.seen() ? now.need.liveBytes() : 0, now.peersLiveBytes) / MB;
    double todayMb = oldMb(Lines.withMaxHeap(now.today, now.heapBytes));
    double inProportionMb =
        Math.max(oldMb(start), todayMb * Math.max(1, (double) heapBytes / now.heapBytes));
    double failedInMb = now.need.isShort() ? Math.min(todayMb, oldMb(start)) : 0;
    return 0.99 * Math.max(failedInMb, Math.min(inProportionMb, OLD_HEADROOM * liveMb));
  }

  Attempt best() {
    return ranked().get(0);
  }

  /** The best that was found, then the others that were tried, as fallbacks. Never empty. */
  List<Attempt> ranked() {
    if (ranked.isEmpty()) {
      Attempt best = attempt(start);
      var tried = new LinkedHashSet<>(List.of(best));
      long committed =
          Math.max(now.need.committedBytes(), start.number("InitialHeapSize").orElse(0));
      boolean mayCommit = !now.seeksLessMemory() && heapBytes <= Situation.MOST_STEP * committed;
      for (int pass = 0; pass < MOST_PASSES; pass++) {
        Attempt before = best;
        for (Knob knob : knobs) {
          best = turn(best, knob.choices().stream().map(knob.reset(best.line)::plus), tried);
        }
        best =
            mayCommit
                ? turn(best, Stream.of(Lines.withFixedHeap(best.line, heapBytes)), tried)
                : best;
        // Where no knob keeps the JVM alive, further passes only replay its death.
        if (best.equals(before) || trials.figures(best.line).outOfMemory()) {
          break;
        }
      }
      tried.remove(best);
      ranked.add(best);
      tried.stream().sorted(Comparator.comparingDouble(Attempt::cost)).forEach(ranked::add);
    }
    return ranked;
  }

  private Attempt turn(Attempt from, Stream<FlagLine> lines, Set<Attempt> tried) {
    List<FlagLine> sound = lines.map(this::withRoom).filter(this::isSound).toList();
    var options = new ArrayList<>(Tasks.map(sound, this::attempt));
    options.sort(Comparator.comparingDouble(Attempt::cost));
    tried.addAll(options);
    Attempt best = from;
    for (Attempt option : options) {
      // Only an option that could win is replayed under stress.
      double toBeat = withDanger(best) * (1 - 1e-9);
      best = option.cost < toBeat && withDanger(option) < toBeat ? option : best;
    }
    return best;
  }

  private double withDanger(Attempt attempt) {
    return attempt.cost * (1 + PRICE_OF_DANGER * danger(attempt.line));
  }

  boolean isSafe(FlagLine line) {
    return danger(line) == 0;
  }

  private double danger(FlagLine line) {
    double cramped = oldMb(line) < leastOldMb ? 10 : 0;
    return cramped + jvms.stream().mapToDouble(jvm -> jvm.danger(line)).max().orElseThrow();
  }

  /** A young generation of a given size must fit into the initial heap. */
  private FlagLine withRoom(FlagLine line) {
    long young = line.number("NewSize").orElse(0);
    boolean cramped =
        4 * young > 3 * line.number("InitialHeapSize").orElse(0) && !Lines.same(line, start);
    FlagLine roomy =
        Lines.withMaxHeap(Lines.withFixedHeap(line, Math.min(heapBytes, 2 * young)), heapBytes);
    return Lines.inOrder(cramped ? roomy : line).unlockedFor(now.jdk);
  }

  private boolean isSound(FlagLine line) {
    return isOneStep(line)
        && oldMb(line) >= leastOldMb
        && Lines.objections(line, now.jdk).isEmpty();
  }

  /** The model is not trusted with a young generation far from any that the log shows. */
  private boolean isOneStep(FlagLine line) {
    double youngMb = youngMb(line);
    return youngMb == 0
        || youngMb == youngMb(start)
        || (youngMb >= leastYoungMb()
            && youngMb * MB <= Situation.MOST_STEP * now.need.committedBytes());
  }

  /**
   * Half the logged size, and all of a fixed generation that was too small. Only a limit overrules
   * this.
   */
  private double leastYoungMb() {
    if (trials.aim.request().maxPause().isPresent()) {
      return 0;
    }
    long logged =
        now.analysis
            .statistics()
            .space(Space.YOUNG)
            .map(SpaceUse::peakBytes)
            .orElse(now.need.committedBytes() / 3);
    double usualMb = (double) Math.min(logged, heapBytes / 3) / MB;
    boolean tooSmall =
        hasBoundary(resolved(start))
            && Stream.of(FindingId.PREMATURE_PROMOTION, FindingId.FREQUENT_YOUNG_GC)
                .anyMatch(id -> now.analysis.diagnosis().find(id).isPresent());
    return tooSmall ? usualMb : Math.max(usualMb / 2, Math.min(usualMb, LEAST_YOUNG_MB));
  }

  /** Zero where the collector sizes it freely. */
  private double youngMb(FlagLine line) {
    ResolvedJvm jvm = resolved(line);
    return hasBoundary(jvm)
        ? jvm.young().maxMb()
        : jvm.givenMb("MaxNewSize").orElse(jvm.givenMb("NewSize").orElse(0));
  }

  private static boolean hasBoundary(ResolvedJvm jvm) {
    return jvm.regionMb() == 0 && !jvm.collector().collectsInCycles();
  }

  private double oldMb(FlagLine line) {
    ResolvedJvm jvm = resolved(line);
    return jvm.heap().maxMb()
        - (hasBoundary(jvm) ? jvm.young().maxMb() : jvm.givenMb("NewSize").orElse(0));
  }

  private ResolvedJvm resolved(FlagLine line) {
    return Ergonomics.apply(line, trials.machine());
  }

  private Attempt attempt(FlagLine line) {
    double margins = line.number("InitialHeapSize").equals(start.number("InitialHeapSize")) ? 0 : 1;
    for (Knob knob : knobs) {
      FlagLine setting = knob.setting(line);
      // A remedy's value is a first guess, so another is no further change. Dropping a flag
      // simplifies the line, so a slighter gain justifies it.
      boolean same = Lines.same(setting, knob.setting(start));
      margins +=
          same
              ? 0
              : isCalledFor(knob) && !setting.isEmpty()
                  ? 0
                  : setting.isEmpty() ? 0.5 : knob.margins();
    }
    double price = Math.pow(margin, margins);
    Figures figures = trials.figures(line);
    // More short pauses lower a percentile, and spare nobody a long one.
    double dilution =
        trials.aim.delaysMore(figures, trials.figures(start), margin * margin)
            ? PRICE_OF_DILUTION
            : 1;
    return new Attempt(line, price, price * dilution * trials.aim.cost(figures));
  }

  /** Why each knob stands otherwise on this line than among those of today's flags that count. */
  List<Amendment.Turn> turns(FlagLine line) {
    var turns = new ArrayList<Amendment.Turn>();
    FlagLine today = line.collector().equals(now.today.collector()) ? now.today : FlagLine.EMPTY;
    FlagLine tidied = Lines.tidy(today, now.jdk);
    for (Knob knob : panel.knobs()) {
      if (Lines.same(knob.setting(tidied), knob.setting(line))) {
        continue;
      }
      double before =
          knob.level().applyAsDouble(resolved(knob.reset(line).plus(knob.setting(today))));
      Knob.Purpose purpose = knob.purpose();
      String why =
          knob.level().applyAsDouble(resolved(line)) > before ? purpose.up() : purpose.down();
      turns.add(
          new Amendment.Turn(knob.names(), knob.setting(line).isEmpty() ? purpose.unset() : why));
    }
    return turns;
  }
}
