package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.Flag;
import gclab.analysis.intent.FlagChange;
import gclab.analysis.intent.TargetJvm;
import gclab.parser.event.Collector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What becomes of a finding under other flags.
 *
 * @param simulated whether a predicted figure shows it; otherwise it follows from the remedy alone
 */
public record FindingOutcome(Finding finding, Result result, boolean simulated) {
  /** Best first. */
  public enum Result {
    FIXED,
    IMPROVED,
    REMAINS,
    /** The cure lies in the application or the host. */
    NOT_FLAGS;

    public boolean isBetter() {
      return this == FIXED || this == IMPROVED;
    }
  }

  /** For each warning and critical finding, causes before their symptoms. */
  static List<FindingOutcome> of(Optional<Candidate> line, TuningContext context) {
    var gains = line.map(Effect::of).orElse(List.of()).stream().filter(Effect::isBetter).toList();
    var outcomes = new ArrayList<FindingOutcome>();
    TargetJvm target = context.target(line.flatMap(chosen -> chosen.draft().collector()));
    // Whoever asks about latency hears of the long pauses first.
    FindingId first = context.seeks(Goal.LATENCY) ? FindingId.LONG_PAUSE : null;
    var order = Comparator.comparing((Finding cause) -> cause.id() != first);
    for (Finding cause : context.causes().stream().sorted(order).toList()) {
      boolean followed = line.filter(chosen -> follows(chosen, cause)).isPresent();
      boolean curable = followed || cause.remedy().kind() != Remedy.Kind.INVESTIGATION;
      Result expected = followed ? Result.IMPROVED : curable ? Result.REMAINS : Result.NOT_FLAGS;
      for (Finding finding : Stream.concat(Stream.of(cause), cause.symptoms().stream()).toList()) {
        Optional<Effect> gain =
            gains.stream().filter(gained -> shows(gained, finding, curable)).findFirst();
        boolean ends =
            gain.filter(effect -> effect.to() == 0).isPresent()
                || line.filter(chosen -> ends(finding, followed, chosen)).isPresent();
        // One kind of failure may only have given way to another.
        boolean fails =
            finding.id().isFailure() && line.filter(FindingOutcome::stillFails).isPresent();
        Finding onTarget = finding.with(finding.remedy().on(target), finding.symptoms());
        // A setting that means nothing on the new release or collector has no trouble left to cure.
        ends |=
            finding.remedy().kind() == Remedy.Kind.SETTING
                && finding.remedy().changesFlags()
                && !onTarget.remedy().changesFlags();
        Result result =
            ends && !fails ? Result.FIXED : ends || gain.isPresent() ? Result.IMPROVED : expected;
        // More heap only puts a leak's failure off.
        result = finding.id() == FindingId.MEMORY_LEAK && curable ? Result.REMAINS : result;
        outcomes.add(new FindingOutcome(onTarget, result, gain.isPresent()));
      }
    }
    return outcomes.stream().filter(outcome -> outcome.finding.severity().isAlarm()).toList();
  }

  private static boolean stillFails(Candidate line) {
    return !line.compacts()
        && line.forecast().stream()
            .anyMatch(run -> run.line().failedPauses() > 0 || run.line().collections().full() > 1);
  }

  /** Whether the line makes the remedy's change, at its value or at another. */
  private static boolean follows(Candidate line, Finding cause) {
    TuningContext context = line.context();
    FlagChange cure = context.cureOf(cause, line.draft().collector());
    int direction = Long.compare(context.heapAfter(cure), context.heapBytes);
    Optional<Collector> called = cause.remedy().added().collector();
    if (called.isPresent()) {
      return called.equals(line.draft().collector()) || (line.moves() && !line.compacts());
    }
    Predicate<Amendment> cures =
        change ->
            change.reason().equals(new Amendment.Cure(cause))
                || change.added().filter(Flag::shapesGc).flags().stream().anyMatch(cure::sets)
                || change.removed().flags().stream().anyMatch(cure.removed().flags()::contains);
    return direction != 0
        ? direction == Long.compare(line.heapBytes(), context.heapBytes)
        : line.line().changes().stream().anyMatch(cures);
  }

  /** Some findings are nothing but a setting, and some lie in one collector and stay behind. */
  private static boolean ends(Finding finding, boolean followed, Candidate line) {
    return switch (finding.id()) {
      case RISKY_FLAGS, METASPACE_THRESHOLD_GC, PREVENTIVE_GC, MEMORY_OVERCOMMIT -> followed;
      case TOO_FEW_GC_THREADS -> line.moves() && line.context().inCycles();
      case HEAP_RESIZING -> followed || line.moves();
      case GENERATION_MISFIT, WRONG_COLLECTOR, HUMONGOUS_ALLOCATION, LONG_REMARK -> line.moves();
      case CONCURRENT_MODE_FAILURE, PROMOTION_FAILED -> line.moves();
      case EVACUATION_FAILURE, ALLOCATION_STALL -> line.moves() && !line.inCycles();
      default -> false;
    };
  }

  /** Whether the figure measures the finding. Time paused does so only where flags are the cure. */
  private static boolean shows(Effect effect, Finding finding, boolean curable) {
    return switch (finding.id()) {
      case FULL_GC, EXPLICIT_GC ->
          effect.figure() == Effect.Figure.FULL_COLLECTIONS && (curable || effect.to() == 0);
      case ALLOCATION_STALL -> effect.figure() == Effect.Figure.STALLS;
      case EVACUATION_FAILURE, CONCURRENT_MODE_FAILURE, PROMOTION_FAILED ->
          effect.figure() == Effect.Figure.FAILED_PAUSES;
      case LONG_PAUSE, LONG_REMARK -> effect.figure() == Effect.Figure.LONGEST_PAUSE;
      default -> curable && effect.figure() == Effect.Figure.TIME_PAUSED;
    };
  }
}
