package gclab.report.compose;

import gclab.analysis.advice.Amendment;
import gclab.analysis.flags.Change;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.plan.Lines;
import gclab.parser.event.Collector;
import gclab.simulator.tune.Recommendation;
import java.util.List;
import java.util.regex.Pattern;

/** Words why each flag of a recommendation differs from today's. */
public final class ReasonWords {
  private ReasonWords() {}

  public static List<Change> changes(Recommendation advice) {
    return advice.changes().stream()
        .map(
            each ->
                new Change(
                    each.removed().words(),
                    each.added().words(),
                    reason(
                        each,
                        advice.line().collector().filter(Collector::collectsInCycles).isPresent())))
        .toList();
  }

  private static String reason(Amendment amendment, boolean inCycles) {
    Amendment.Ground ground = amendment.ground();
    if (ground instanceof Amendment.Cure cure) {
      FlagLine wanted = cure.finding().remedy().added();
      if (!wanted.isEmpty()
          && !amendment.added().isEmpty()
          && !amendment.added().has("ExplicitGCInvokesConcurrent")
          && amendment.added().flags().stream()
              .allMatch(
                  flag ->
                      flag.topic() != Flag.Topic.HEAP
                          && wanted.flags().stream().noneMatch(own -> Lines.overlap(own, flag)))) {
        return cure.finding().title()
            + ". The cure is "
            + wanted
            + ", for which the new release has this flag.";
      }
      boolean own =
          cure.finding().remedy().changesFlags()
              && !amendment.added().has("ExplicitGCInvokesConcurrent");
      return cure.finding().title()
          + ". "
          + (own || cure.finding().remedy().added().has("ExplicitGCInvokesConcurrent")
              ? cure.finding().remedy().text()
              : "Under this collector such calls can start a concurrent cycle instead.");
    } else if (ground instanceof Amendment.NewCollector next) {
      return (next.retired()
                  .map(old -> old.label() + " is deprecated or gone on this release. ")
                  .orElse("")
              + next.merit()
                  .orElse(
                      next.retired().isPresent()
                          ? ""
                          : "This is the collector that was asked for."))
          .strip();
    } else if (ground instanceof Amendment.NewHeap heap) {
      return inCycles && heap.toBytes() != heap.fromBytes()
          ? "A heap of "
              + Words.size(heap.toBytes())
              + " instead of "
              + Words.size(heap.fromBytes())
              + " holds the live data and what is allocated while a cycle runs."
          : heap.toBytes() > heap.fromBytes()
              ? "A heap of "
                  + Words.size(heap.toBytes())
                  + " instead of "
                  + Words.size(heap.fromBytes())
                  + " fills less often, so more objects have died by each collection."
              : heap.toBytes() < heap.fromBytes()
                  ? "A heap of "
                      + Words.size(heap.toBytes())
                      + " instead of "
                      + Words.size(heap.fromBytes())
                      + " still has room above the live data."
                  : amendment.added().has("InitialHeapSize")
                      ? amendment.added().number("InitialHeapSize").orElse(0) < heap.toBytes()
                          ? "The heap starts with room for the young generation and for old data."
                          : "A heap that starts at its full size needs no collections to grow."
                      : "This is today's maximum, stated so that it no longer depends on the machine.";
    } else if (ground instanceof Amendment.Turn turn) {
      return turn.why()
          + (amendment.added().has("UseAdaptiveSizePolicy")
              ? " The sizes hold only with adaptive sizing off."
              : "");
    } else if (ground instanceof Amendment.Carried carried) {
      return carried.change().reason();
    } else if (ground instanceof Amendment.Objection objection) {
      return objection
          .problem()
          .message()
          .replaceFirst("^" + Pattern.quote(objection.problem().flag()), "It");
    }
    return amendment.added().isEmpty()
        ? "This repeats a default, or does not suit the rest of the line."
        : "The rest of the line needs this.";
  }
}
