package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;

import gclab.parser.event.Pause;
import gclab.parser.event.Phase;
import gclab.parser.event.Trait;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the part of a pause that takes its time. */
final class Phases {
  /** These wait for other steps, or hold them, so a step that is as telling comes first. */
  private static final Set<String> UNSPECIFIC =
      Set.of(
          "Termination",
          "Pre Evacuate Collection Set",
          "Merge Heap Roots",
          "Evacuate Collection Set",
          "Post Evacuate Collection Set",
          "Other");

  private Phases() {}

  /** The longest step that is at least a third of the pause; failing that, such a wider phase. */
  static Optional<Phase> dominant(Pause pause) {
    Phase dominant = null;
    for (List<Phase> phases : List.of(pause.phases(), pause.innerPhases())) {
      for (Phase phase : phases) {
        if (phase.durationNanos() * 3 >= pause.durationNanos()
            && (dominant == null || outranks(phase, dominant))) {
          dominant = phase;
        }
      }
    }
    return Optional.ofNullable(dominant);
  }

  private static boolean outranks(Phase one, Phase other) {
    boolean otherIsUnspecific = UNSPECIFIC.contains(other.name());
    return UNSPECIFIC.contains(one.name()) == otherIsUnspecific
        ? one.durationNanos() > other.durationNanos()
        : otherIsUnspecific;
  }

  static Optional<Bottleneck> bottleneckIn(Pause pause) {

    // One worker copies while the others wait for it.
    if (showCopying(pause)
        && pause.phases().stream()
            .anyMatch(
                phase ->
                    phase.name().equals("Termination")
                        && phase.durationNanos() * 2 >= pause.durationNanos())) {
      return Optional.of(Bottleneck.UNSHARED);
    }
    return dominant(pause).flatMap(phase -> Bottleneck.named(phase.name()));
  }

  /** The bottleneck of those pauses that make up at least half of the time. */
  static Optional<Bottleneck> behind(PauseSet pauses) {
    Map<Bottleneck, Long> nanos = new EnumMap<>(Bottleneck.class);
    for (Pause pause : pauses) {
      if (!SlowReferenceProcessing.dominates(pause) && !pause.has(Trait.EVACUATION_FAILURE)) {
        bottleneckIn(pause)
            .ifPresent(found -> nanos.merge(found, pause.durationNanos(), Long::sum));
      }
    }
    return nanos.entrySet().stream()
        .filter(sum -> sum.getValue() * 2 >= pauses.totalNanos())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  static boolean showCopying(Pause pause) {
    return dominant(pause).filter(phase -> phase.name().equals("Object Copy")).isPresent();
  }

  /** ", with 80% of it in "Object Copy"", or nothing. */
  static String dominantIn(Pause pause) {
    return dominant(pause)
        .map(
            phase ->
                ", with "
                    + percent(Math.min(1, Fill.share(phase.durationNanos(), pause.durationNanos())))
                    + " of it in \""
                    + phase.name()
                    + "\"")
        .orElse("");
  }
}
