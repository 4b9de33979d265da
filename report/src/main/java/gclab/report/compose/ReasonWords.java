package gclab.report.compose;

import gclab.analysis.advice.Amendment;
import gclab.analysis.flags.Change;
import gclab.parser.event.Collector;
import gclab.simulator.tune.Recommendation;
import java.util.List;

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
                      ? "A heap that starts at its full size needs no collections to grow."
                      : "This is today's maximum, stated so that it no longer depends on the machine.";
    } else if (ground instanceof Amendment.Turn turn) {
      return turn.why()
          + (amendment.added().has("UseAdaptiveSizePolicy")
              ? " The sizes hold only with adaptive sizing off."
              : "");
    } else if (ground instanceof Amendment.Carried carried) {
      return carried.change().reason();
    }
    return amendment.added().isEmpty()
        ? "This repeats a default, does nothing here, or usually does harm."
        : "The rest of the line needs this.";
  }
}
