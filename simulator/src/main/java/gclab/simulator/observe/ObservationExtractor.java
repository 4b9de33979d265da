package gclab.simulator.observe;

import gclab.analysis.jvm.ResolvedJvm;
import gclab.parser.event.Cycle;
import gclab.parser.event.Pause;
import gclab.parser.event.Run;
import gclab.parser.event.Span;
import gclab.parser.internal.Units;
import gclab.simulator.workload.LoadProfile;
import gclab.simulator.workload.ReplaySchedule;
import gclab.simulator.workload.Trigger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads one run as an observation. Used once. */
public abstract class ObservationExtractor {
  /** No log shows less. */
  static final double LEAST_MB = 1.0 / 1024;

  protected final Run run;
  protected final ResolvedJvm jvm;
  protected final List<Interval> intervals = new ArrayList<>();
  final List<Observation.Floor> floors = new ArrayList<>();
  final List<Observation.Timing> timings = new ArrayList<>();

  ObservationExtractor(Run run, ResolvedJvm jvm) {
    this.run = run;
    this.jvm = jvm;
  }

  /** Empty if the log has no collection with sizes. */
  public abstract Optional<Observation> observe();

  /** Between jobs the application waits for a cycle that it asked for, and replays add that. */
  final void takeOutWaits(List<LoadProfile.Step> steps, List<Trigger> triggers) {
    for (Trigger call : triggers.stream().filter(Trigger::awaited).toList()) {
      int index = (int) call.at();
      Pause pause = intervals.get(index - 1).pause();
      var span = new Span(pause.startNanos(), pause.endNanos() + Units.MILLISECOND);
      for (Cycle cycle : Run.startingIn(run.cycles(), span).stream().limit(1).toList()) {
        LoadProfile.Step next = steps.get(index);
        double waitMs = Units.millis((double) cycle.durationNanos());
        // If that is nearly all the time, other threads went on working.
        double ms = Math.max(next.mutatorMs() / 4, next.mutatorMs() - waitMs);
        steps.set(
            index, new LoadProfile.Step(next.allocatedMb(), next.largeMb(), next.directMb(), ms));
      }
    }
  }

  /** Of what was read. Cycles count from a moment on. */
  final Observation observation(Observation.Ageing ageing, LoadProfile load, long fromNanos) {
    timings.sort(Comparator.comparingDouble(Observation.Timing::at));
    Totals totals = Totals.of(run, jvm.collector(), fromNanos);
    ReplaySchedule all = ReplaySchedule.of(0, load.steps().size());
    return new Observation(jvm, ageing, load, intervals, floors, timings, totals, all);
  }
}
