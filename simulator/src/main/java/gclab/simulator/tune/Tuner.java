package gclab.simulator.tune;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.internal.Lines;
import gclab.analysis.fleet.Fleet;
import gclab.analysis.fleet.Member;
import gclab.analysis.plan.MemoryNeed;
import gclab.parser.InputSummary;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Model;
import gclab.simulator.Simulator;
import gclab.simulator.base.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Recommends flags for a logged run. The same run and request always get the same answer. */
public final class Tuner {
  private Tuner() {}

  /** {@code input} describes the reading that the run came from. */
  public static Tuning tune(Run run, InputSummary input, TuneRequest request, Progress progress) {
    return tune(run, List.of(), input, request, progress);
  }

  /**
   * The line is chosen for {@code run}, and has to be safe for the {@code others} too. Those may
   * have it in its place among them, so that runs keep their names.
   */
  public static Tuning tune(
      Run run, List<Run> others, InputSummary input, TuneRequest request, Progress progress) {
    return tune(run, others, input, request, progress, Simulator::fit);
  }

  /** {@code fitter} gives the model of a run with its current flags, as {@link Simulator} does. */
  public static Tuning tune(
      Run run,
      List<Run> others,
      InputSummary input,
      TuneRequest request,
      Progress progress,
      BiFunction<Run, String, Answer<Model>> fitter) {
    progress.report("Diagnosing the log", 0);
    List<Run> rest = new ArrayList<>(others);
    rest.remove(run);
    List<RunAnalysis> peers =
        Tasks.map(rest, other -> Analyzer.analyze(other, input, AnalysisOptions.DEFAULT));
    progress.report("Fitting a model", 0.05);
    var context = new TuningContext(run, peers, input, request, fitter);
    List<RunAnalysis> all = new ArrayList<>(peers);
    all.add(Math.max(0, others.indexOf(run)), context.analysis);
    Tuning tuning = answer(context, service(all), progress);
    progress.report("Done", 1);
    return tuning;
  }

  /**
   * Predicts today's flags with each of these changes, and objects to those that are unsafe or cost
   * too much. A change that names another collector drops the flags of today's.
   */
  public static List<Recommendation> check(
      Run run,
      InputSummary input,
      TuneRequest request,
      List<FlagLine> changes,
      BiFunction<Run, String, Answer<Model>> fitter) {
    var context = new TuningContext(run, List.of(), input, request, fitter);
    Set<Promise> promises = Promise.upTo(Promise.TOLERABLE_COST);
    return changes.stream()
        .map(flags -> Candidate.of(Draft.given(flags, context), context).predicted())
        .map(line -> Recommendation.of(line, Promise.firstBreach(promises, line)))
        .toList();
  }

  private static Tuning answer(
      TuningContext context, Optional<Tuning.Service> service, Progress progress) {
    Optional<Finding> leak = context.analysis.diagnosis().find(FindingId.MEMORY_LEAK);
    Optional<Selection> selection =
        leak.filter(it -> MemoryNeed.fillsAnyHeap(it) && !context.curable.contains(it)).isPresent()
            ? Optional.empty()
            : Optional.of(new Selection(context, progress));
    Tuning.Today today = today(context, selection.flatMap(found -> found.todaysBreach));
    Optional<Selection> searched = selection.filter(any -> context.isSearchable());
    Function<Candidate, Recommendation> advise = line -> Recommendation.of(line, Optional.empty());
    return new Tuning(
        today,
        context.request,
        selection.map(Selection::outcome).orElse(Tuning.Outcome.FIX_LEAK),
        context.fit,
        FindingOutcome.of(selection.flatMap(Selection::chosen), context),
        selection.stream().flatMap(found -> found.best.stream()).map(advise).toList(),
        selection.flatMap(Selection::objection),
        searched.map(Selection::options).orElse(List.of()),
        selection.flatMap(found -> found.more).map(advise),
        searched.map(found -> HeapCurve.of(found, today.flags(), context)),
        selection.map(found -> Caveat.limits(found, context)).orElse(List.of()),
        service,
        Caveat.notes(context));
  }

  private static Tuning.Today today(TuningContext context, Optional<Breach> breach) {
    FlagLine heap = context.assumed.filter(flag -> flag.topic() == Flag.Topic.HEAP);
    int jdk = context.current.jdk();
    boolean sized = context.statesMaximum || context.request.memoryLimitBytes().isPresent();
    return new Tuning.Today(
        context.analysis,
        context.logged,
        Lines.inOrder(heap.plus(context.today)).unlockedFor(jdk).withJdk(jdk),
        context.heapBytes,
        context.neediest.liveBytes(),
        context.obstacle,
        breach,
        context.containerFor(context.inForce()).filter(any -> sized),
        context.atLoad());
  }

  private static Optional<Tuning.Service> service(List<RunAnalysis> all) {
    if (all.size() < 2) {
      return Optional.empty();
    }
    Fleet fleet = Fleet.of(all);
    ToLongFunction<Member> need = member -> member.analysis().memoryNeed().comfortableBytes();
    Member neediest = Collections.max(fleet.members(), Comparator.comparingLong(need));
    return Optional.of(new Tuning.Service(all.size(), neediest, fleet.mismatch()));
  }
}
