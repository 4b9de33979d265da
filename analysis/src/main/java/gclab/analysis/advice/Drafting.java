package gclab.analysis.advice;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagCheck;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.flags.FlagTable;
import gclab.analysis.flags.Problem;
import gclab.analysis.plan.Lines;
import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A chosen line as it is pasted, with an account of every difference from today's. */
public final class Drafting {
  private final Situation situation;
  private final FlagLine line;
  private final List<Amendment> amendments = new ArrayList<>();
  private FlagLine removed;
  private FlagLine added;

  /**
   * The result.
   *
   * @param line with the other flags that have to be added
   * @param shares the same for the memory limit, if one was given
   * @param remove without private values
   */
  public record Pasted(
      FlagLine line, Optional<FlagLine> shares, FlagLine remove, List<Amendment> changes) {}

  private Drafting(Situation situation, FlagLine line) {
    this.situation = situation;
    this.line = line;
    removed = Lines.beyond(situation.today, line);
    // A logged command line has -Xms under another name.
    boolean sameStart =
        line.number("InitialHeapSize").equals(situation.today.number("InitialHeapSize"));
    added =
        Lines.beyond(line, situation.today)
            .filter(flag -> !(sameStart && flag.name().equals("InitialHeapSize")));
  }

  /** A search, if there was one, supplies the collector's {@code merit} and its {@code turns}. */
  public static Pasted of(
      Situation situation, FlagLine line, Optional<String> merit, List<Amendment.Turn> turns) {
    var drafting = new Drafting(situation, line);
    drafting.explainAll(merit, turns);
    // What a variable hides stays as the user wrote it, unless the line sets it or has no use for
    // it.
    FlagLine whole =
        line.plus(
            FlagLine.EMPTY.withFlags(
                situation.current.stated().flags().stream()
                    .filter(flag -> flag.hasPlaceholder() && flag.topic() == Flag.Topic.TUNING)
                    .filter(
                        flag ->
                            FlagTable.accepts(flag.name(), situation.jdk) && !line.has(flag.name()))
                    .filter(any -> line.collector().equals(situation.today.collector()))
                    .toList()));
    FlagLine typed = Lines.inOrder(situation.current.stated().filter(Flag::shapesGc));
    // A log's own record of the command line includes what the JVM chose, which nobody can remove.
    FlagLine remove =
        Lines.beyond(
            typed
                .filter(
                    flag ->
                        !situation.analysis.run().jvm().flags().contains(flag.word())
                            && situation.today.has(flag.name()))
                .plus(situation.today)
                .effective(),
            line);
    for (Amendment other : otherFlags(situation)) {
      drafting.amendments.add(other);
      whole = whole.plus(other.added());
      remove = remove.plus(other.removed());
    }
    FlagLine pasted = whole;
    long heapBytes = line.number("MaxHeapSize").orElse(0);
    Optional<FlagLine> shares =
        situation
            .memoryLimit
            .filter(limit -> heapBytes > 0 && heapBytes <= limit.heapBytes())
            .map(limit -> limit.asShares(pasted, situation.jdk))
            .filter(inShares -> startsOnTheLoggedUpdate(inShares, situation));
    return new Pasted(pasted, shares, remove, drafting.amendments);
  }

  private static boolean startsOnTheLoggedUpdate(FlagLine line, Situation situation) {
    String version = situation.analysis.run().jvm().version().orElse("");
    return FlagCheck.problems(line.withUpdate(FlagTable.parseUpdate(version)), situation.jdk)
        .stream()
        .noneMatch(
            problem ->
                problem.kind() == Problem.Kind.REMOVED
                    && problem.severity() == Problem.Severity.ERROR);
  }

  /**
   * The changes to flags that neither size nor tune the collector: remedies, then the release's.
   */
  private static List<Amendment> otherFlags(Situation situation) {
    var others = new ArrayList<Amendment>();
    for (Finding step : situation.plan.steps()) {
      Predicate<Flag> other = flag -> !flag.shapesGc() && flag.topic() != Flag.Topic.UNLOCK;
      FlagLine more =
          step.remedy()
              .added()
              .filter(
                  flag ->
                      other.test(flag)
                          && (!flag.isHotSpot()
                              || Lines.objections(FlagLine.of(flag), situation.jdk).isEmpty()));
      FlagLine fewer =
          step.remedy()
              .removed()
              .filter(
                  flag ->
                      other.test(flag)
                          || (flag.value().isEmpty()
                              && situation.today.flags().stream()
                                  .noneMatch(known -> Lines.overlap(known, flag))))
              .plus(situation.current.stated().filter(flag -> more.has(flag.name())));
      if (!more.isEmpty() || !fewer.isEmpty()) {
        others.add(new Amendment(fewer.redacted(), more, new Amendment.Cure(step)));
      }
    }
    for (Change change : situation.current.carryOthersTo(situation.jdk)) {
      others.add(
          new Amendment(
              FlagLine.of(change.removed()).redacted(),
              FlagLine.of(change.added()),
              new Amendment.Carried(change)));
    }
    return others;
  }

  private void explainAll(Optional<String> merit, List<Amendment.Turn> turns) {
    Optional<Collector> was = situation.today.collector();
    if (!line.collector().equals(was)) {
      FlagLine leftBehind =
          Lines.beyond(
              situation.today, Lines.under(situation.today, line.collector().orElseThrow()));
      explain(
          flag ->
              flag.topic() == Flag.Topic.COLLECTOR
                  || (leftBehind.flags().contains(flag) && !line.has(flag.name())),
          situation.plan.steps().stream()
              .filter(step -> step.remedy().added().collector().equals(line.collector()))
              .<Amendment.Ground>map(Amendment.Cure::new)
              .findFirst()
              .orElse(new Amendment.NewCollector(merit, was.filter(situation::isRetired))));
    }
    for (Finding step : situation.plan.steps()) {
      FlagLine concerned =
          step.remedy().added().plus(step.remedy().removed()).filter(Flag::shapesGc);
      if (Lines.beyond(step.remedy().added().filter(Flag::shapesGc), line).isEmpty()) {
        boolean resizes = concerned.has("MaxHeapSize");
        explain(
            flag ->
                (resizes && flag.topic() == Flag.Topic.HEAP)
                    || concerned.flags().stream().anyMatch(own -> Lines.overlap(own, flag)),
            new Amendment.Cure(step));
      }
    }
    explain(
        flag -> flag.topic() == Flag.Topic.HEAP,
        new Amendment.NewHeap(situation.heapBytes, line.number("MaxHeapSize").orElse(0)));
    turns.forEach(turn -> explain(flag -> turn.names().contains(flag.name()), turn));
    for (Change change : situation.planned.changes()) {
      // The release may have renamed a remedy's flag.
      Optional<Amendment.Ground> cure =
          situation.plan.steps().stream()
              .filter(step -> !Collections.disjoint(step.remedy().add(), change.removed()))
              .findFirst()
              .map(Amendment.Cure::new);
      explain(
          flag -> change.removed().contains(flag.word()) || change.added().contains(flag.word()),
          cure.orElse(new Amendment.Carried(change)));
    }
    // What is left of a remedy has been fitted to the heap or the collector.
    for (Finding finding : situation.analysis.diagnosis().all()) {
      explain(
          flag ->
              added.flags().contains(flag)
                  && (finding.id() == FindingId.EXPLICIT_GC
                      ? flag.name().startsWith("ExplicitGC")
                      : finding.remedy().added().has(flag.name())),
          new Amendment.Cure(finding));
    }
    for (Problem problem : Lines.objections(situation.today, situation.jdk)) {
      explain(
          flag -> removed.flags().contains(flag) && flag.word().equals(problem.flag()),
          new Amendment.Objection(problem));
    }
    explain(flag -> true, new Amendment.Tidying());
  }

  private void explain(Predicate<Flag> concerns, Amendment.Ground ground) {
    var amendment = new Amendment(removed.filter(concerns), added.filter(concerns), ground);
    if (!amendment.removed().isEmpty() || !amendment.added().isEmpty()) {
      amendments.add(amendment);
      removed = Lines.beyond(removed, amendment.removed());
      added = Lines.beyond(added, amendment.added());
    }
  }
}
