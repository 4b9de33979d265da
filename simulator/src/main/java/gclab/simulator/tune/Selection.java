package gclab.simulator.tune;

import static gclab.parser.Units.MB;

import gclab.analysis.advice.Caveat;
import gclab.analysis.advice.Situation;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.plan.HeapSizes;
import gclab.analysis.plan.Lines;
import gclab.simulator.Figures;
import gclab.simulator.base.Constants;
import gclab.simulator.collector.CollectorKind;
import gclab.simulator.collector.all.CollectorKinds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Chooses a heap for each collector, and keeps what is safe and clearly better than the plan alone.
 * Its loops have fixed bounds and so has each replay, so its work is bounded whatever the log.
 */
final class Selection {
  static final double WORTHWHILE_HEAP_SHARE = Constants.of("tune.worthwhileHeap");
  private static final double TWICE_THE_HEAP = Constants.of("tune.twiceTheHeap");
  private static final double SETTLED_THROUGHPUT = Constants.of("tune.settledThroughput");
  private static final double UNSEEN_SHARE = Constants.of("tune.unseenShare");
  private static final int MOST_FALLBACKS = 3;

  private final Searches searches;
  private final CycleSizing sizing;
  private final Situation now;
  private final TuneRequest request;
  private final Aim replayed;
  private final CollectorKind home;
  private final double margin;

  /** Whether the plan has left today's collector, which the findings sized the heap for. */
  private final boolean moves;

  /** Who asks for less memory wants other tuning only to meet a limit. */
  private final boolean tunes;

  Selection(Searches searches, CycleSizing sizing) {
    this.searches = searches;
    this.sizing = sizing;
    now = searches.now;
    replayed = searches.replayed;
    request = replayed.request();
    home = searches.home;
    margin = searches.margin;
    moves = !isTodays(home);
    tunes =
        !now.seeksLessMemory()
            || now.startBytes() < now.heapBytes
            || request.maxPause().isPresent();
  }

  /** Best first, one for each collector; empty if today's flags should stay, or none can work. */
  List<Finalist> best(Progress progress) {
    if (now.startBytes() < now.leastBytes()) {
      return List.of();
    }
    Optional<Finalist> plain = moves ? plain(now.baseBytes()) : Optional.empty();
    Optional<Finalist> plan =
        plain.filter(small -> settles(small.figures())).or(() -> plain(now.startBytes()));
    var found = new ArrayList<Finalist>();
    List<CollectorKind> kinds = now.obstacle.isPresent() ? List.of() : kinds(now.mostBytes());
    for (CollectorKind kind : kinds) {
      double share = 0.3 + 0.5 * kinds.indexOf(kind) / kinds.size();
      progress.report("Searching " + kind.collector().label(), share);
      if (inCycles(kind) && (kind != home || moves || stallsToday())) {
        (kind == home
                ? sizing.sized(kind)
                : sizing.rival(kind, found).filter(rival -> beats(rival, plan)))
            .ifPresent(found::add);
        continue;
      }
      Optional<Finalist> best = now.seeksLessMemory() ? smallest(kind) : Optional.empty();
      if (best.isEmpty() && (tunes || plan.filter(this::costsTooMuch).isPresent())) {
        best = fastest(kind).filter(finalist -> beats(finalist, plan));
      }
      best.ifPresent(found::add);
    }
    if (now.mustChange() && found.stream().noneMatch(finalist -> finalist.kind() == home)) {
      plan.ifPresent(found::add);
    }
    found.sort(
        Comparator.comparing((Finalist each) -> !each.safe())
            .thenComparingLong(each -> now.seeksLessMemory() ? each.heapBytes() : 0)
            .thenComparingDouble(Finalist::cost));
    return found.stream().filter(each -> each.safe() || each.equals(found.get(0))).toList();
  }

  private static boolean inCycles(CollectorKind kind) {
    return kind.collector().collectsInCycles();
  }

  private boolean stallsToday() {
    return searches.logged.today().concurrent().stalls() > 0 && now.need.isShort();
  }

  private boolean isTodays(CollectorKind kind) {
    return now.today.collector().equals(Optional.of(kind.collector()));
  }

  /** The plan alone. */
  private Optional<Finalist> plain(long heapBytes) {
    return searches.finalist(home, heapBytes, now.start(Optional.empty(), heapBytes), 1);
  }

  /** Whether nothing is left that would call for more heap. */
  private static boolean settles(Figures figures) {
    return !figures.outOfMemory()
        && figures.collections().full() == 0
        && figures.throughput().orElse(1) >= SETTLED_THROUGHPUT;
  }

  /** The planned collector, then the others that are worth a search in this heap. */
  private List<CollectorKind> kinds(long heapBytes) {
    boolean open = tunes && request.collector().isEmpty() && JdkTrait.METASPACE.in(now.jdk);
    Stream<CollectorKind> others =
        CollectorKinds.ALL.stream()
            .filter(kind -> CollectorKinds.of(kind.collector()).equals(Optional.of(kind)))
            .filter(kind -> open && kind != home && isOption(kind, heapBytes));
    return Stream.concat(Stream.of(home), others).toList();
  }

  private boolean isOption(CollectorKind kind, long heapBytes) {
    // A full collection comes in the end, even if the log is too short to need one.
    boolean mayCompact =
        request.goal() == Goal.THROUGHPUT
            && !now.need.isShort()
            && now.need.liveBytes() <= Constants.of("tune.smallLiveMb") * MB
            && 1 - searches.logged.today().throughput().orElse(0)
                >= Constants.of("tune.shareWorthFulls");
    boolean hasRoom = heapBytes >= Descent.OLD_HEADROOM * now.need.liveBytes();
    // Who has chosen a collector without long pauses is not sent back to one with them.
    return (!inCycles(home) || (inCycles(kind) && now.need.isShort()))
        && (!isTodays(kind) || request.maxPause().isPresent())
        && !now.isRetired(kind.collector())
        && (kind.marksConcurrently() ? hasRoom : mayCompact || !home.marksConcurrently())
        && searches.descent(kind, heapBytes).panel.welcomesNewcomers();
  }

  /** Tries the least size, and then halves the ladder. */
  private Optional<Finalist> smallest(CollectorKind kind) {
    long today = now.knowsMaximum() ? now.heapBytes : now.need.committedBytes();
    long most = Math.min(now.startBytes(), (long) (WORTHWHILE_HEAP_SHARE * today));
    List<Long> heaps =
        searches.ladder(now.comfortableBytes(), now.need.isShort() ? 0 : most, Searches.FINE_STEP);
    Optional<Finalist> smallest = Optional.empty();
    for (int low = 0, high = heaps.size(), next = 0; low < high; next = (low + high) / 2) {
      FlagLine line = searches.descent(kind, heaps.get(next)).best().line();
      boolean holds =
          searches.stretches.stream().allMatch(each -> each.keepsLimits(line))
              && searches.whole.keepsLimits(line);
      Optional<Finalist> found =
          holds ? searches.bestIn(kind, heaps.get(next)).filter(Finalist::safe) : Optional.empty();
      if (found.isPresent()) {
        smallest = found;
        high = next;
      } else {
        low = next + 1;
      }
    }
    return smallest;
  }

  /** Takes more memory only for as long as it clearly helps. */
  private Optional<Finalist> fastest(CollectorKind kind) {
    long least = now.baseBytes();
    Descent chosen = searches.descent(kind, least);
    var heaps = new TreeSet<>(List.of(now.startBytes(), now.mostBytes()));
    heaps.addAll(
        searches.ladder(
            (long) (Searches.COARSE_STEP * least),
            (long) (now.mostBytes() / Searches.FINE_STEP),
            Searches.COARSE_STEP));
    if (!moves
        || now.allowedBytes().isPresent()
        || !chosen.isSafe(chosen.best().line())
        || !settles(searches.whole.figures(chosen.best().line()))) {
      Comparator<Descent> order = Comparator.comparing(each -> !each.isSafe(each.best().line()));
      order =
          order.thenComparingDouble(
              each -> each.best().cost() * searches.priceOfHeap(each.heapBytes));
      for (long heap : heaps) {
        chosen =
            order.compare(searches.descent(kind, heap), chosen) < 0
                ? searches.descent(kind, heap)
                : chosen;
      }
    }
    Descent descent = chosen;
    Descent.Attempt attempt =
        descent.ranked().stream()
            .limit(MOST_FALLBACKS)
            .filter(each -> descent.isSafe(each.line()) && searches.whole.danger(each.line()) == 0)
            .findFirst()
            .orElse(descent.best());
    return searches.finalist(kind, descent.heapBytes, attempt.line(), attempt.price());
  }

  /** A remedy may work against the goal, as a larger young generation does against short pauses. */
  private boolean costsTooMuch(Finalist plan) {
    return now.obstacle.isEmpty()
        && now.mustChange()
        && !replayed.isNoWorse(plan.figures(), 1 / margin);
  }

  /** Whether the plan leaves nothing that the finalist's changes would be worth making for. */
  private boolean shouldRest(Finalist plan, Finalist finalist) {
    // Who offers more heap asks what it buys, however little that is.
    boolean offered = now.allowedBytes().orElse(0) > now.heapBytes;
    return (!offered
            && replayed.isQuiet(plan.figures(), finalist.kind() != home)
            && !replayed.isFarShorter(finalist.figures(), plan.figures()))
        || (!inCycles(finalist.kind()) && request.maxPause().isEmpty() && curesUnseen(plan));
  }

  /** A search would fit the flags to pauses that the plan ends, and that the model still has. */
  private boolean curesUnseen(Finalist plan) {
    FlagLine replayedFlags = searches.whole.setup(plan.line(), 1).flags();
    FlagLine ignored = FlagLine.of(plan.prediction().ignoredFlags());
    double muchNanos = UNSEEN_SHARE * (double) now.analysis.statistics().pausedNanos();
    return now.plan.steps().stream()
        .filter(step -> step.remedy().kind() == Remedy.Kind.SETTING)
        .filter(step -> step.stoppedNanos().orElse(0) >= muchNanos)
        .flatMap(step -> step.remedy().added().flags().stream())
        .anyMatch(flag -> !replayedFlags.has(flag.name()) || ignored.has(flag.name()));
  }

  /** Whether it beats the plan alone by more than the model's error, and today's flags too. */
  private boolean beats(Finalist finalist, Optional<Finalist> alone) {
    Finalist plan = alone.orElse(null);
    // Today's figures are no measure where today's collector or heap cannot stay.
    boolean forced = moves || now.baseBytes() != now.heapBytes;
    if (plan == null
        || (!plan.safe()
            && finalist.safe()
            && (forced || (now.mustChange() && now.need.isShort())))) {
      return finalist.safe() || now.mustChange();
    }
    if (!forced && plan.safe() && shouldRest(plan, finalist)) {
      return false;
    }
    boolean better = finalist.cost() * margin < plan.cost() && (finalist.safe() || !plan.safe());
    if (forced || costsTooMuch(plan)) {
      return better && !Lines.same(finalist.line(), now.today);
    }
    Figures figures = finalist.figures();
    double gain = Math.pow(margin, finalist.kind() == home ? 2 : 3);
    return better
        && finalist.safe()
        && replayed.overAllowance(figures) <= 1
        && replayed.isNoWorse(figures, gain)
        && searches.logged.isNoWorse(figures, gain);
  }

  /**
   * The heap that the limits withhold or, where they withhold none, twice the heap if that pays.
   */
  Optional<Finalist> withMoreMemory(Optional<Finalist> first) {
    CollectorKind kind = first.map(Finalist::kind).orElse(home);
    long from = first.map(Finalist::heapBytes).orElse(now.startBytes());
    if (inCycles(kind) && first.map(best -> !best.safe()).orElse(now.mustChange())) {
      return sizing.beyond(kind, from);
    }
    if (now.isHeldBack()
        && (first.isEmpty() || (now.wantedBytes() > now.heapBytes && from >= now.startBytes()))) {
      return now.enoughBytes() > from ? searches.bestIn(kind, now.enoughBytes()) : Optional.empty();
    }
    long twice = HeapSizes.within(HeapSizes.roundDown(2.0 * from), now.references());
    if (now.obstacle.isPresent() || now.seeksLessMemory() || twice <= now.mostBytes()) {
      return Optional.empty();
    }
    var toBeat = new Aim(request, first.map(best -> best.figures()).orElse(replayed.today()));
    if (toBeat.isQuiet(toBeat.today(), false)) {
      return Optional.empty();
    }
    // Beside the leading collector, those for which only this heap has room.
    boolean lackedRoom =
        !inCycles(kind)
            && sizing.passedOver().stream().anyMatch(why -> why.kind() != Caveat.Kind.SHORT_ENOUGH);
    List<CollectorKind> tried = kinds(now.mostBytes());
    return kinds(twice).stream()
        .filter(each -> each == kind || (inCycles(each) ? lackedRoom : !tried.contains(each)))
        .flatMap(each -> searches.bestIn(each, twice).stream())
        .filter(more -> !inCycles(more.kind()) || CycleSizing.affordable(more.prediction()))
        .filter(more -> more.safe() && toBeat.isNoWorse(more.figures(), TWICE_THE_HEAP))
        .min(Comparator.comparingDouble(Finalist::cost));
  }
}
