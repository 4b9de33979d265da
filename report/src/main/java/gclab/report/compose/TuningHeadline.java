package gclab.report.compose;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.LeakTrend;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.internal.Units;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.tune.Amendment;
import gclab.simulator.tune.Breach;
import gclab.simulator.tune.Caveat;
import gclab.simulator.tune.Effect;
import gclab.simulator.tune.FindingOutcome;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Recommendation.RunTime;
import gclab.simulator.tune.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The answer of a tuning in a few sentences: what is at stake, what to run, and its effects. */
record TuningHeadline(Tuning tuning, TuningWords words, Goal goal, Optional<Recommendation> first) {
  /** Of the run time: so little that the user is sent to look elsewhere. */
  private static final double LITTLE = 0.05;

  TuningHeadline(Tuning tuning) {
    this(tuning, new TuningWords(tuning), tuning.request().goal(), tuning.best());
  }

  String text() {
    if (words.needsMore() && tuning.outcome() != Tuning.Outcome.FIX_LEAK) {
      return "This log supports no smaller heap. Cure the trouble below first, and ask again with the next log.";
    }
    String obstacle = outside().map(cause -> cause.title() + ". Start there. ").orElse("");
    String died = tuning.logged().outOfMemory() ? "The JVM ran out of memory. " : "";
    String leak = " keeps growing. If that is a leak, flags only put the failure off. ";
    boolean isShort = tuning.today().analysis().memoryNeed().isShort();
    String floor =
        isShort && tuning.limits().contains(Caveat.STILL_GROWING) ? "Heap use" + leak : "";
    String grows = warnsOf(FindingId.MEMORY_LEAK) ? "Live data" + leak : floor;
    String cause = died + grows + atStake() + obstacle;
    return switch (tuning.outcome()) {
      case FIX_LEAK -> "Fix the application first: other flags would only put the failure off.";
      case CHANGE_FLAGS -> cause + change(first.orElseThrow());
      case KEEP_FLAGS -> cause + (obstacle.isEmpty() ? keep() : "Until then, keep your flags.");
      case OUT_OF_REACH, NOT_SIMULATED -> {
        if (first.isEmpty() && !obstacle.isEmpty()) {
          yield (cause + words.overLimit()).strip();
        }
        boolean simulated = tuning.outcome() == Tuning.Outcome.OUT_OF_REACH;
        yield simulated ? died + grows + obstacle + outOfReach() : cause + unsimulated();
      }
    };
  }

  private String untilFull() {
    Optional<LeakTrend> leak = tuning.today().analysis().diagnosis().leakTrend();
    long freeBytes = first.map(best -> best.heapBytes() - tuning.today().liveBytes()).orElse(0L);
    double nanos = leak.map(it -> freeBytes / it.bytesPerSecond() * Units.SECOND).orElse(0.0);
    return nanos > 0 && warnsOf(FindingId.MEMORY_LEAK)
        ? " At the logged growth, that heap fills in " + Units.duration(nanos) + "."
        : "";
  }

  /** An obstacle, or the leading warning where no flag cures it and it costs much of the time. */
  private Optional<Finding> outside() {
    Optional<Finding> leading =
        tuning.findings().stream()
            .findFirst()
            .filter(outcome -> outcome.result() == FindingOutcome.Result.NOT_FLAGS)
            .map(FindingOutcome::finding)
            .filter(cause -> 3 * cause.stoppedNanos().orElse(0) > tuning.logged().totalNanos());
    return tuning.today().obstacle().or(() -> leading).filter(any -> goal != Goal.FOOTPRINT);
  }

  /** How much there is to be had, in the goal's own terms. */
  private String atStake() {
    Figures today = tuning.baseline();
    String load = tuning.today().atLoad().isPresent() ? " at this load" : "";
    if (goal == Goal.FOOTPRINT || today.delay().isEmpty() || today.outOfMemory()) {
      return "";
    }
    Optional<Integer> modelled = tuning.fit().value().map(fit -> fit.replay().settings().cpus());
    int cpus = modelled.orElse(tuning.run().jvm().cpus().orElse(0));
    boolean inCycles = tuning.run().jvm().collectsInCycles();
    double heldSeconds = Units.seconds((double) today.asFelt().totalNanos());
    double share = Math.min(1, heldSeconds / today.elapsedSeconds().orElseThrow());
    double busy = cpus > 0 ? today.gcCores().orElse(0) / cpus : 0;
    double cpuShare = inCycles || busy > 1.5 * share ? busy : 0;
    String cpu = cpuShare >= 0.01 ? " and takes " + Units.percent(cpuShare) + " of the CPUs" : "";
    if (goal == Goal.LATENCY) {
      String delay = EffectWords.duration(today.delay().get().p999Nanos());
      String wait = (delay.startsWith("under") ? "" : "at most ") + delay + load;
      String usual = "GC delays work by " + wait + " in an estimated 99.9% of cases" + cpu;
      String held = "GC holds threads up for " + Units.percent(share) + " of the time. ";
      boolean plain = first.isEmpty() && outside().isEmpty();
      return (3 * share > 1 ? held : "") + longestWait() + (plain ? usual + ". " : "");
    }
    double factor = first.flatMap(Recommendation::runTime).map(RunTime::factor).orElse(1.0);
    boolean slight = share + cpuShare < LITTLE && factor > 1 - LITTLE;
    boolean little = slight && tuning.findings().isEmpty() && !inCycles;
    // A symptom is listed without its figure.
    boolean hidden =
        tuning.findings().stream()
            .anyMatch(it -> it.finding().id() == FindingId.LONG_PAUSE && !words.isCause(it));
    return (hidden ? longestWait() : "")
        + (inCycles || !cpu.isEmpty() ? "GC holds threads up for " : "GC pauses take ")
        + (share < 0.001 ? "under 0.1%" : Units.percent(share))
        + " of the time"
        + cpu
        + load
        + (little ? ", so look elsewhere for a large gain. " : ". ");
  }

  /** The logged pause or stall that makes the tail, unless the line's effects say as much. */
  private String longestWait() {
    long nanos = tuning.logged().asFelt().maxNanos();
    boolean stall = nanos > tuning.logged().maxNanos();
    Stream<Pause> fulls = tuning.run().pauses().stream().filter(it -> it.kind() == PauseKind.FULL);
    boolean full = fulls.anyMatch(pause -> pause.durationNanos() == nanos);
    boolean within = tuning.request().maxPause().filter(it -> nanos <= it.toNanos()).isPresent();
    String which = stall ? "wait for memory" : full ? "pause, a full collection," : "pause";
    String took = Units.duration(nanos) + (within ? ", which is within your limit. " : ". ");
    var effects = first.stream().flatMap(best -> best.effects().stream());
    boolean told = effects.anyMatch(effect -> effect.figure() == Effect.Figure.LONGEST_PAUSE);
    boolean due = !told || ((full || stall) && !tuning.today().analysis().memoryNeed().isShort());
    return nanos > 0 && due ? "The longest " + which + " took " + took : "";
  }

  private boolean warnsOf(FindingId id) {
    return tuning.findings().stream().anyMatch(outcome -> outcome.finding().id() == id);
  }

  private String change(Recommendation best) {
    long todayBytes = tuning.today().heapBytes();
    String way = best.heapBytes() < todayBytes ? ", down from " : ", up from ";
    String from = best.heapBytes() == todayBytes ? "" : way + Units.size(todayBytes);
    // A JVM that died has no figures to compare with.
    boolean diedInCycles = tuning.logged().outOfMemory() && tuning.run().jvm().collectsInCycles();
    boolean pauses = best.line().collector().filter(Collector::collectsInCycles).isEmpty();
    return compulsion(best)
        + (best.moves() || !from.isEmpty()
            ? "Run " + TuningWords.title(best) + from + "."
            : "Stay on " + TuningWords.title(best) + ", with the flags below.")
        + (diedInCycles && pauses ? " Its pauses will be far longer than today's." : "")
        + untilFull()
        + (best.effects().stream().anyMatch(Effect::isBetter) ? "" : purpose())
        + EffectWords.sentences(best, goal);
  }

  /** What rules today's flags out, whatever the line gains. */
  private String compulsion(Recommendation best) {
    Optional<Breach> breach = tuning.today().breach().filter(any -> goal != Goal.FOOTPRINT);
    if (breach.isPresent() && !tuning.logged().outOfMemory()) {
      String why = new CaveatWords(tuning).because(breach.get());
      String plain = "Today's line will not do, because " + why + ". ";
      return words.overLimit().isEmpty() ? plain : words.overLimit();
    }
    boolean carries =
        best.changes().stream().anyMatch(it -> it.reason() instanceof Amendment.Carried);
    boolean pays = best.moves() && best.effects().stream().anyMatch(Effect::isBetter);
    return carries && !pays ? "Some of today's flags have to change for the new release. " : "";
  }

  /** What a line is for, where no figure shows it. */
  private String purpose() {
    var causes =
        tuning.findings().stream().filter(it -> words.isCause(it) && it.result().isBetter());
    List<Finding> met =
        causes.map(FindingOutcome::finding).filter(it -> it.remedy().changesFlags()).toList();
    boolean plain = met.isEmpty() || tuning.logged().outOfMemory();
    return plain ? "" : " That is the usual cure for: " + FindingCards.labels(met) + ".";
  }

  private String keep() {
    if (goal == Goal.FOOTPRINT) {
      return "Keep your flags: this log supports no clearly smaller heap.";
    } else if (words.lacksWork()) {
      return "Keep your flags for now: the log shows too little steady work to judge other flags by. Tune again with a log of a busy hour.";
    }
    String more = tuning.withMoreMemory().map(it -> Units.size(it.heapBytes())).orElse("");
    String heap = Units.size(tuning.today().heapBytes());
    String answer =
        more.isEmpty()
            ? "Keep your flags: no safe change is sure to gain enough to be worth making."
            : "No safe change is sure to help within today's %s of heap, but %s would."
                .formatted(heap, more);
    return answer + (goal == Goal.THROUGHPUT ? besides() : "");
  }

  private String besides() {
    if (tuning.run().jvm().collectsInCycles()) {
      return " No log shows how much this collector slows your own code, so time the work under G1 too.";
    }
    return warnsOf(FindingId.LONG_PAUSE) ? " For shorter pauses, set the goal to latency." : "";
  }

  private String outOfReach() {
    Optional<Prediction> predicted = first.flatMap(best -> best.prediction().value());
    Figures reached = predicted.map(Prediction::figures).orElse(tuning.baseline());
    long longestNanos = reached.asFelt().maxNanos();
    long limitNanos = tuning.request().pauseLimitNanos();
    boolean cramped = first.isEmpty() && tuning.limits().contains(Caveat.HEAP_LIMITED);
    if (longestNanos > limitNanos && !cramped) {
      return "No safe flags keep every pause under %s. The nearest is %s, at %s.%s"
          .formatted(
              Units.duration(limitNanos),
              first.map(TuningWords::title).orElse("what you run today"),
              Units.duration(longestNanos),
              first.map(best -> EffectWords.sentences(best, goal)).orElse(""));
    } else if (first.isPresent()) {
      return "This log supports no smaller heap, but other flags should change. "
          + change(first.get());
    }
    return words.overLimit() + "No safe flags fit the memory that this JVM may use.";
  }

  String unsimulatedAnswer() {
    return first.isPresent() ? "Change flags" : lacksMemory() ? "Out of reach" : "No change";
  }

  private boolean lacksMemory() {
    return tuning.today().analysis().memoryNeed().isShort() || tuning.withMoreMemory().isPresent();
  }

  private String unsimulated() {
    String none = lacksMemory() ? "The JVM needs more heap." : "No finding calls for other flags.";
    String answer = first.map(this::change).orElse(words.overLimit() + none);
    return answer + " " + Tuning.whyNotSimulated(tuning.fit());
  }
}
