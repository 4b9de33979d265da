package gclab.simulator.collectors;

import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import java.util.Set;

/** Hears a simulation's events, in order. Moments are in the time that the application has run. */
public interface Recorder {
  /** What a pause is. */
  record Step(PauseKind kind, Cause cause, Set<Trait> traits) {
    Step(PauseKind kind, Cause cause, Trait... traits) {
      this(kind, cause, Set.of(traits));
    }
  }

  void pause(double atMs, double durationMs, Step step, Occupancy before, Occupancy after);

  void cycleStarted(double atMs, Cause cause);

  void cycleEnded(double atMs, Cycle.Outcome outcome);

  /** Ends the run; {@code detail} is the error's message. */
  void outOfMemory(double atMs, String detail);

  /** The end of the run, with or without an error. */
  void ended(double atMs);

  /** Whether to give up before the work is done. */
  boolean overwhelmed();
}
