package gclab.app.trial;

import static gclab.simulator.trial.Measure.MEMORY;
import static gclab.simulator.trial.Measure.TIME;

import gclab.analysis.advice.HeapSizes;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.flags.internal.Lines;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import gclab.parser.internal.Units;
import gclab.report.compose.CaveatWords;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Prediction;
import gclab.simulator.Settings;
import gclab.simulator.Simulator;
import gclab.simulator.trial.Contender;
import gclab.simulator.trial.Contender.Origin;
import gclab.simulator.trial.Measure;
import gclab.simulator.trial.Standings;
import gclab.simulator.trial.Trial;
import gclab.simulator.trial.Trial.Logged;
import gclab.simulator.tune.Breach;
import gclab.simulator.tune.Progress;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuner;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which line is most worth a run, by a model of the best one so far and of the other logs. */
final class Proposer {
  /** A judgement: beyond this much CPU time, optimized code has paid for its compilation. */
  private static final double SHORT_JOB_SECONDS = 60;

  /** A judgement: a smaller gain could not be told from noise. */
  private static final double WORTH_A_RUN = 0.98;

  /** About what the smallest program takes outside its heap. */
  private static final long BARE_JVM_BYTES = 40 * Units.MB;

  /** A judgement: 2 microseconds for the first touch of a page, which a short job feels. */
  private static final double PAGE_FAULT_NANOS_PER_BYTE = 0.5;

  private final Standings standings;
  private final Measure measure;
  private final Contender leader;
  private final Logged logged;
  private final int jdk;
  private final Answer<Model> model;
  private final Tuning tuning;

  Proposer(Standings standings, TuneRequest question) {
    this.standings = standings;
    measure = standings.measure();
    leader = standings.leader();
    logged = leader.logged();
    jdk = logged.run().jvm().likelyJdk();
    // Another compiler or object layout allocates differently, so its log teaches nothing.
    List<Run> others =
        standings.contenders().stream()
            .filter(each -> each.number() != leader.number() && !each.finished().isEmpty())
            .filter(each -> Lines.same(besideGc(each.line()), besideGc(leader.line())))
            .map(each -> each.logged().run())
            .toList();
    // The JVM took all its flags, so one that gclab does not know must not be held against it.
    FlagLine known = besideGc(logged.flags()).filter(flag -> FlagTable.accepts(flag.name(), jdk));
    String flags = known.plus(leader.line()).unlockedFor(jdk).toString();
    model = Simulator.fit(logged.run(), flags, others);
    TuneRequest request = question.withCurrentFlags(flags);
    // A JVM that ends at once may have been seen only as it started.
    long residentBytes = (long) leader.mean(MEMORY);
    request = residentBytes > BARE_JVM_BYTES ? request.withResident(residentBytes) : request;
    tuning =
        Tuner.tune(
            logged.run(),
            List.of(),
            logged.log().input(),
            request,
            Progress.NONE,
            (run, any) -> model);
  }

  private static FlagLine besideGc(FlagLine line) {
    return line.filter(flag -> flag.topic() == Flag.Topic.OTHER);
  }

  /** The user's own flags have to start and fit. Their runs tell the rest. */
  Contender given(FlagLine flags, int number) {
    Recommendation advice = check(List.of(flags)).get(0);
    double predicted = besideGc(flags).isEmpty() ? predicted(advice) : Double.NaN;
    // A run may pass in a heap with no room to spare, so a smaller one is held to the live set.
    boolean seen = tuning.today().analysis().memoryNeed().seen();
    Breach.Kind mildest =
        shrinks(advice) && seen ? Breach.Kind.MAY_RUN_OUT : Breach.Kind.OVER_LIMIT;
    Optional<String> unfit = objection(advice, mildest).map(new CaveatWords(tuning)::because);
    return new Contender(number, Origin.GIVEN, lineOf(advice, flags), predicted, unfit, List.of());
  }

  /** Empty once nothing that has not been tried promises a gain. */
  Optional<Contender> next(boolean isJob) {
    // No flag shortens the time in which the JVM only waits.
    Trial first = leader.trials().get(0);
    if (measure == TIME
        && leader.disqualified().isEmpty()
        && first.cpuSeconds() < Standings.CLOSE_ENOUGH * first.seconds()) {
      return Optional.empty();
    }
    // What each line may do, as a factor of the leader's measure.
    Map<Contender, Double> hopes = new LinkedHashMap<>();
    Stream.of(tuning.recommendations(), tuning.collectors(), check(plainChanges()))
        .flatMap(List::stream)
        .filter(this::mayRun)
        .forEach(
            advice -> {
              double factor = Double.isFinite(factor(advice)) ? factor(advice) : 1;
              boolean isNew =
                  tried().noneMatch(line -> Lines.same(outline(line), outline(advice.line())));
              hopes.put(
                  proposed(lineOf(advice, FlagLine.EMPTY), predicted(advice)),
                  isNew ? factor * measure.luck() : factor);
            });
    // The optimizing compiler takes much of a short job's time and memory.
    if (isJob && first.cpuSeconds() < SHORT_JOB_SECONDS && (measure == TIME || measure == MEMORY)) {
      unjudged(Flag.of("TieredStopAtLevel", 1))
          .ifPresent(line -> hopes.put(line, Math.pow(measure.luck(), 3)));
    }
    unjudged(Flag.of("UseCompactObjectHeaders", true))
        .ifPresent(line -> hopes.put(line, measure.luck()));
    double held = leader.mean(measure);
    if (leader.disqualified().isEmpty()) {
      hopes.values().removeIf(hope -> hope > WORTH_A_RUN || !measure.matters(held, held * hope));
    }
    // A short drive would end before the full collection that such a server meets in time.
    hopes.keySet().removeIf(each -> !isJob && each.compacts() && !standings.today().compacts());
    hopes.keySet().removeIf(each -> tried().anyMatch(line -> Lines.same(line, each.line())));
    return hopes.entrySet().stream().min(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  /**
   * Whether a line is fast enough, and gains enough, is for its runs to say. So are failures that
   * the model expects in a smaller heap only because it takes old garbage to be alive.
   */
  private boolean mayRun(Recommendation advice) {
    boolean guessed = shrinks(advice) && !tuning.today().analysis().memoryNeed().seen();
    return objection(advice, Breach.Kind.TOO_FEW_CPUS).stream()
        .allMatch(breach -> guessed && breach.isFailure());
  }

  private boolean shrinks(Recommendation advice) {
    return advice.heapBytes() < tuning.today().heapBytes();
  }

  private Stream<FlagLine> tried() {
    return standings.contenders().stream().map(Contender::line);
  }

  private static FlagLine outline(FlagLine line) {
    return line.filter(flag -> flag.selects().isPresent() || flag.name().equals("MaxHeapSize"));
  }

  private static Optional<Breach> objection(Recommendation advice, Breach.Kind mildest) {
    return advice.objection().filter(breach -> breach.kind().compareTo(mildest) <= 0);
  }

  /** One change at a time. The tuner's lines make several, and need a log of many collections. */
  private List<FlagLine> plainChanges() {
    var changes = new ArrayList<FlagLine>();
    Stream.of(Collector.PARALLEL, Collector.SERIAL, Collector.G1, Collector.ZGC)
        .filter(each -> each != Collector.ZGC || (measure != TIME && measure != MEMORY))
        .forEach(each -> changes.add(FlagLine.of(Flag.selecting(each))));
    TuneRequest request = tuning.request();
    double heapBytes = (double) tuning.today().heapBytes();
    double mostBytes = (double) request.maxHeapBytes().orElse(Long.MAX_VALUE);
    double heldBytes = Math.min(heapBytes, leader.mean(MEMORY));
    List<Double> heaps =
        measure == MEMORY
            ? List.of(0.5 * heldBytes, 0.75 * heldBytes)
            : request.offersMemory() ? List.of(2 * heapBytes) : List.of();
    for (double bytes : heaps) {
      long roundBytes = HeapSizes.roundDown(Math.min(bytes, mostBytes));
      changes.add(Lines.withFixedHeap(FlagLine.EMPTY, roundBytes));
    }
    long youngBytes = measure == TIME ? leader.line().number("MaxNewSize").orElse(0) : 0;
    if (youngBytes >= 2 * HeapSizes.SMALLEST_BYTES) {
      changes.add(FlagLine.of(Flag.size("-Xmn", HeapSizes.roundDown(youngBytes / 2.0))));
    }
    return changes;
  }

  private List<Recommendation> check(List<FlagLine> changes) {
    return Tuner.check(
        logged.run(), logged.log().input(), tuning.request(), changes, (run, any) -> model);
  }

  /**
   * A flag that no model judges is tried once, where the release offers it and nobody set it. A
   * line that did its work and was disqualified says more of its heap than of the flag.
   */
  private Optional<Contender> unjudged(Flag flag) {
    boolean judged =
        standings.contenders().stream()
            .filter(each -> each.disqualified().isEmpty() || each.hasFailed())
            .anyMatch(each -> each.line().has(flag.name()));
    return FlagTable.find(flag.name())
        .filter(info -> info.support(jdk).takesEffect())
        .filter(any -> FlagLine.of(flag).unlockedFor(jdk).equals(FlagLine.of(flag)))
        .filter(info -> !info.defaultValue(jdk, Collector.G1).equals(Optional.of(flag.value())))
        .filter(any -> leader.disqualified().isEmpty() && !logged.flags().has(flag.name()))
        .filter(any -> !judged)
        .map(any -> proposed(leader.line().plus(flag), Double.NaN));
  }

  private Contender proposed(FlagLine line, double predicted) {
    int number = standings.contenders().size() + 1;
    return new Contender(number, Origin.PROPOSED, line, predicted, Optional.empty(), List.of());
  }

  private FlagLine lineOf(Recommendation advice, FlagLine added) {
    FlagLine others = Lines.beyond(besideGc(leader.line().plus(added)), advice.line());
    return new Overrides(standings.today(), advice.line().plus(others)).attainable();
  }

  private double predicted(Recommendation advice) {
    return measure == Measure.METRIC ? Double.NaN : factor(advice) * leader.mean(measure);
  }

  /** Beyond the leader's. A job fills its young generation, and often little else of the heap. */
  private double moreTouchedBytes(Recommendation advice) {
    Optional<Settings> from = model.value().map(Model::settings);
    Optional<Settings> to = advice.prediction().value().map(Prediction::settings);
    boolean byYoung =
        !leader.line().isOn("AlwaysPreTouch")
            && Stream.of(from, to)
                .allMatch(jvm -> jvm.filter(it -> !it.collector().collectsInCycles()).isPresent());
    return byYoung
        ? (double) (to.orElseThrow().maxYoungBytes() - from.orElseThrow().maxYoungBytes())
        : (double) Math.max(0, advice.heapBytes() - tuning.today().heapBytes());
  }

  /** The predicted share of the leader's measure, or not a number. A metric goes by the delay. */
  private double factor(Recommendation advice) {
    // Only the part of the heap that the process holds can be saved.
    double heldBytes = (double) tuning.today().analysis().memoryNeed().committedBytes();
    heldBytes = Math.min(heldBytes, leader.mean(MEMORY) - BARE_JVM_BYTES);
    return switch (measure) {
      case TIME ->
          advice.runTime().map(Recommendation.RunTime::factor).orElse(Double.NaN)
              + PAGE_FAULT_NANOS_PER_BYTE * moreTouchedBytes(advice) / leader.mean(TIME);
      case MEMORY -> 1 - Math.max(0, heldBytes - advice.heapBytes()) / leader.mean(MEMORY);
      case DELAY, METRIC ->
          advice.prediction().value().map(each -> each.figures().tailNanos()).orElse(Double.NaN)
              / tuning.logged().tailNanos();
    };
  }
}
