package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.tune.Search.Candidate;
import gclab.simulator.tune.Tuning.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the search over the collectors, and decides what the answer is. */
final class SimulatedAdvice {
  private static final int MOST_RECOMMENDATIONS = 3;

  /** Latency that is still above this after tuning calls for another kind of collector. */
  private static final long LONG_TAIL_NANOS = 200 * Units.MILLISECOND;

  private final Baseline baseline;
  private final Selection selection;
  private final TuneRequest request;
  private final Figures before;

  /** Today's flags with only the changes that the findings, the release and the limits force. */
  private final FlagLine incumbent;

  SimulatedAdvice(Baseline baseline) {
    this.baseline = baseline;
    this.selection = new Selection(baseline);
    this.request = baseline.request();
    this.before = baseline.model().fit().replay().figures();
    this.incumbent = baseline.start().flags();
  }

  Tuning advise(Progress progress) {
    var found = new ArrayList<Candidate>();
    List<Collector> collectors = baseline.collectors();
    for (Collector collector : collectors) {
      progress.report(
          "Searching " + collector.label(),
          0.3 + 0.4 * collectors.indexOf(collector) / collectors.size());
      selection.bestFor(collector).ifPresent(found::add);
    }
    progress.report("Predicting the best flags", 0.7);
    boolean mayStay = mayStay(!found.isEmpty());
    List<Candidate> winners =
        selection.ranked(found).stream()
            .filter(candidate -> !mayStay || selection.clearlyBeats(candidate, incumbent))
            .limit(MOST_RECOMMENDATIONS)
            .toList();
    List<FlagLine> lines = winners.stream().map(Candidate::flags).toList();
    if (lines.isEmpty()
        && mayStay
        && hasSettingsToChange()
        && selection.judge().isSafe(incumbent)) {
      lines = List.of(incumbent);
    }
    List<Recommendation> recommendations =
        lines.parallelStream().map(line -> Writer.simulated(baseline, line)).toList();

    progress.report("Weighing heap against pauses", 0.8);
    Collector leading =
        winners.isEmpty()
            ? request.collector().orElse(baseline.collector())
            : winners.get(0).collector();
    Optional<Candidate> larger =
        larger(leading, lines.isEmpty() ? incumbent : lines.get(0), lines.isEmpty() && !mayStay);
    var charted = new ArrayList<>(winners);
    larger.ifPresent(charted::add);
    HeapCurve curve = selection.curve(leading, charted);

    Optional<Recommendation> first = recommendations.stream().findFirst();
    Figures reached = first.map(SimulatedAdvice::figures).orElse(before);
    boolean noneFits = first.isEmpty() && (!mayStay || baseline.ranOutOfHeap());
    boolean tooLong = selection.judge().overPauseLimit(reached) > 1;
    Outcome outcome =
        noneFits || tooLong
            ? Outcome.OUT_OF_REACH
            : first.isEmpty() ? Outcome.KEEP_FLAGS : Outcome.CHANGE_FLAGS;
    Optional<Recommendation> moreMemory =
        larger.map(candidate -> Writer.simulated(baseline, candidate.flags()));
    String summary =
        noneFits
            ? noneFits(moreMemory)
            : tooLong
                ? tooLong(first, reached)
                : first
                    .map(best -> winners.isEmpty() ? settingsOnly() : change(best))
                    .orElseGet(() -> keep(moreMemory));

    var notes = new ArrayList<>(Caveats.notes(baseline.known()));
    if (!noneFits
        && (tooLong
            || (request.goal() == Goal.LATENCY
                && request.maxPause().isEmpty()
                && reached.p99Nanos() > LONG_TAIL_NANOS))) {
      notes.add(Caveats.concurrentTrial(baseline.jdk()));
    }
    notes.addAll(Caveats.notes(baseline));
    return new Tuning(
        baseline.known().run(),
        request,
        outcome,
        summary + Caveats.unexplained(baseline),
        Wording.line(baseline.today(), baseline.settings().jdk()).words(),
        Figures.ofLogged(baseline.known().run()),
        Answer.of(baseline.model().fit()),
        recommendations,
        moreMemory,
        Optional.of(curve),
        notes);
  }

  /**
   * The first heap above the limit that clearly does better, or that is safe when nothing else is.
   */
  private Optional<Candidate> larger(Collector collector, FlagLine rival, boolean anySafe) {
    long from = baseline.mostHeapBytes();
    if (anySafe && from < baseline.heapBytes()) {
      var heaps =
          new ArrayList<>(
              Heaps.ladder(
                  Math.max(from + 1, baseline.leastHeapBytes()), baseline.heapBytes(), 1.25));
      heaps.add(baseline.heapBytes());
      return heaps.stream()
          .flatMap(
              heap ->
                  baseline.collectors().stream()
                      .flatMap(any -> selection.confirmed(any, heap).stream()))
          .findFirst();
    }
    long twice = Heaps.within(Heaps.roundDown(2.0 * from));
    boolean wanted =
        anySafe
            || request.goal() != Goal.FOOTPRINT
            || selection.judge().figures(rival).outOfMemory();
    return wanted && twice > from
        ? selection
            .confirmed(collector, twice)
            .filter(candidate -> anySafe || selection.clearlyBeats(candidate, rival))
        : Optional.empty();
  }

  private String limitFor(Recommendation advice) {
    long heap = advice.prediction().value().orElseThrow().settings().maxHeapBytes();
    return baseline
        .known()
        .memoryLimit()
        .map(limit -> ", which needs a memory limit of " + Wording.size(limit.neededFor(heap)))
        .orElse("");
  }

  /**
   * Dropping a flag that does nothing is no reason for new flags, unless the new release objects to
   * it.
   */
  private boolean hasSettingsToChange() {
    return baseline.jdk() == baseline.settings().jdk()
        ? !Differences.missingFrom(baseline.today(), incumbent).isEmpty()
        : !Differences.same(incumbent, baseline.today());
  }

  /** Whether today's collector and heap are within the request at all. */
  private boolean mayStay(boolean hasAlternative) {
    Collector today = baseline.settings().collector();
    boolean newlyDeprecated =
        today == Collector.CMS
            && baseline.jdk() > baseline.settings().jdk()
            && request.collector().isEmpty();
    return !baseline.diedIn(baseline.heapBytes())
        && baseline.heapBytes() <= baseline.mostHeapBytes()
        && request.collector().orElse(baseline.collector()) == today
        && !(newlyDeprecated && hasAlternative);
  }

  private static Figures figures(Recommendation recommendation) {
    return recommendation.prediction().value().orElseThrow().figures();
  }

  private String change(Recommendation best) {
    long heap = best.prediction().value().orElseThrow().settings().maxHeapBytes();
    String saving =
        heap < baseline.heapBytes() ? ", down from " + Wording.size(baseline.heapBytes()) : "";
    return "Run "
        + best.title()
        + saving
        + ". Predicted: "
        + Wording.effect(request, before, figures(best))
        + ".";
  }

  private static String settingsOnly() {
    return "Keep your collector and sizes: no others clearly do better. Change only the settings below.";
  }

  private String keep(Optional<Recommendation> moreMemory) {
    if (request.goal() == Goal.FOOTPRINT) {
      return "Keep your flags: no clearly smaller heap is safe without much more pausing.";
    }
    if (selection.judge().leavesNothingToGain(before)) {
      return "Keep your flags: pauses take only "
          + Units.percent(1 - before.throughput().orElseThrow())
          + " of the time.";
    }
    return "Keep your flags: within "
        + Wording.size(baseline.mostHeapBytes())
        + " of heap, nothing safe does clearly better."
        + moreMemory.map(more -> " More memory would help.").orElse("");
  }

  private String tooLong(Optional<Recommendation> first, Figures reached) {
    return "No flags reach this goal of "
        + Wording.duration(request.maxPause().orElseThrow().toNanos())
        + ". The nearest is "
        + first.map(Recommendation::title).orElse("what you run today")
        + ", with a longest pause of "
        + Wording.duration(reached.maxNanos())
        + ".";
  }

  private String noneFits(Optional<Recommendation> moreMemory) {
    return "No flags reach this goal: nothing is safe within "
        + Wording.size(baseline.mostHeapBytes())
        + (baseline.diedIn(baseline.mostHeapBytes())
            ? " of heap, since the JVM ran out of memory. "
            : " of heap, where up to " + Wording.size(baseline.liveBytes()) + " is live. ")
        + moreMemory
            .map(more -> "The nearest is " + more.title() + limitFor(more) + ".")
            .orElse("The application needs more memory, or has to keep less.");
  }
}
