package gclab.report.compose;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.LeakTrend;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.internal.PastedFlags;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import gclab.parser.event.PauseKind;
import gclab.parser.internal.Units;
import gclab.report.content.Block;
import gclab.report.content.Fact;
import gclab.report.content.Tone;
import gclab.report.text.Secrets;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.tune.Amendment;
import gclab.simulator.tune.Breach;
import gclab.simulator.tune.Caveat;
import gclab.simulator.tune.Effect;
import gclab.simulator.tune.FindingOutcome;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Words the question and the answer of a tuning, for every format. */
public final class TuningWords {
  /** Of the run time: so little that the user is sent to look elsewhere. */
  private static final double LITTLE = 0.05;

  private static final long FELT_NANOS = 20 * Units.MILLISECOND;

  private final Tuning tuning;
  private final Goal goal;
  private final Optional<Recommendation> first;

  public TuningWords(Tuning tuning) {
    this.tuning = tuning;
    goal = tuning.request().goal();
    first = tuning.best();
  }

  /** What was asked, by name; only what the user gave, apart from the goal. */
  public List<Fact> question() {
    TuneRequest request = tuning.request();
    List<Fact> asked = new ArrayList<>(List.of(Fact.of("goal", goal.id())));
    Function<String, LongConsumer> size =
        name -> bytes -> asked.add(Fact.of(name, Units.size(bytes)));
    request
        .maxPause()
        .ifPresent(limit -> asked.add(Fact.of("longest pause", Units.duration(limit.toNanos()))));
    request.maxHeapBytes().ifPresent(size.apply("largest heap"));
    request.memoryLimitBytes().ifPresent(size.apply("memory limit"));
    request.residentBytes().ifPresent(size.apply("resident size"));
    request.jdk().ifPresent(jdk -> asked.add(Fact.of("JDK", String.valueOf(jdk))));
    request.cpuLimit().ifPresent(cpus -> asked.add(Fact.of("CPUs", Units.number(cpus))));
    request.collector().ifPresent(only -> asked.add(Fact.of("collector", only.label())));
    if (request.load() != 1) {
      asked.add(Fact.of("load", Units.number(request.load()) + " times the logged"));
    }
    givenFlags().ifPresent(flags -> asked.add(Fact.of("current flags", flags)));
    return asked;
  }

  /** The pasted flags, without private values. */
  public Optional<String> givenFlags() {
    return Optional.of(
            PastedFlags.read(tuning.request().currentFlags())
                .text(flag -> Secrets.isHarmless(flag) ? flag : flag.redacted()))
        .filter(text -> !text.isEmpty());
  }

  /** The answer in a few sentences. */
  public String summary() {
    if (needsMore() && tuning.outcome() != Tuning.Outcome.FIX_LEAK) {
      return "This log supports no smaller heap. Cure the trouble below first, and ask again with the next log.";
    }
    boolean called = outside().filter(cause -> cause.id() == FindingId.EXPLICIT_GC).isPresent();
    String start =
        called ? ". Start by removing that call. " : ". No flag ends that, so start there. ";
    String obstacle = outside().map(cause -> cause.title() + start).orElse("");
    String died = tuning.logged().outOfMemory() ? "The JVM ran out of memory. " : "";
    boolean rises = warnsOf(FindingId.MEMORY_LEAK) || tuning.notes().contains(Caveat.STILL_GROWING);
    String grows = rises ? new CaveatWords(tuning).sentence(Caveat.STILL_GROWING) + " " : "";
    String cause = died + grows + atStake() + obstacle;
    return switch (tuning.outcome()) {
      case FIX_LEAK -> "Fix the application first: other flags would only put the failure off.";
      case CHANGE_FLAGS -> cause + change(first.orElseThrow());
      case KEEP_FLAGS -> cause + (obstacle.isEmpty() ? keep() : "Until then, keep your flags.");
      case OUT_OF_REACH, NOT_SIMULATED -> {
        if (first.isEmpty() && !obstacle.isEmpty()) {
          yield (cause + overLimit()).strip();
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

  /** Whether less memory was asked for a JVM that is short of it. */
  boolean needsMore() {
    boolean isShort = tuning.today().analysis().memoryNeed().isShort();
    return goal == Goal.FOOTPRINT && first.isEmpty() && isShort;
  }

  /** Findings too slight for a warning, if they explain much of the pauses or an advised flag. */
  List<Finding> lesserCauses() {
    List<Amendment> changes = first.map(Recommendation::changes).orElse(List.of());
    List<Amendment.Reason> reasons = changes.stream().map(Amendment::reason).toList();
    return tuning.today().analysis().diagnosis().findings().stream()
        .filter(cause -> !cause.severity().isAlarm())
        .filter(
            cause ->
                4 * cause.stoppedNanos().orElse(0) > tuning.logged().asFelt().totalNanos()
                    || cause.id() == FindingId.HIGH_GC_OVERHEAD
                    || reasons.contains(new Amendment.Cure(cause)))
        .toList();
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
    boolean little =
        tuning.findings().isEmpty()
            && !inCycles
            && share + cpuShare < LITTLE
            && tuning.recommendations().stream()
                .flatMap(best -> best.runTime().stream())
                .allMatch(time -> time.factor() > 1 - LITTLE);
    return (hidesLongPause() ? longestWait() : "")
        + (inCycles || !cpu.isEmpty() ? "GC holds threads up for " : "GC pauses take ")
        + (share < 0.001 ? "under 0.1%" : Units.percent(share))
        + " of the time"
        + cpu
        + load
        + (little ? ", so look elsewhere for a large gain. " : ". ");
  }

  /** The logged pause or stall that makes the tail. */
  private String longestWait() {
    long nanos = tuning.logged().asFelt().maxNanos();
    boolean stall = nanos > tuning.logged().maxNanos();
    Stream<Pause> fulls = tuning.run().pauses().stream().filter(it -> it.kind() == PauseKind.FULL);
    boolean full = fulls.anyMatch(pause -> pause.durationNanos() == nanos);
    boolean named = tuning.findings().stream().anyMatch(it -> namesWaits(it.finding().id()));
    boolean unnamed = nanos > FELT_NANOS && (full || stall) && !named;
    boolean within = tuning.request().maxPause().filter(it -> nanos <= it.toNanos()).isPresent();
    String which = stall ? "wait for memory" : full ? "pause, a full collection," : "pause";
    String took = Units.duration(nanos) + (within ? ", which is within your limit. " : ". ");
    boolean due =
        unnamed || hidesLongPause() || first.stream().allMatch(it -> it.effects().isEmpty());
    return nanos > 0 && due ? "The longest " + which + " took " + took : "";
  }

  /** Whether long pauses are warned of, and neither a title nor a figure says how long. */
  private boolean hidesLongPause() {
    var effects = first.stream().flatMap(best -> best.effects().stream());
    return tuning.findings().stream()
            .anyMatch(it -> it.finding().id() == FindingId.LONG_PAUSE && !isCause(it))
        && effects.noneMatch(effect -> effect.figure() == Effect.Figure.LONGEST_PAUSE);
  }

  private boolean warnsOf(FindingId id) {
    return tuning.findings().stream().anyMatch(outcome -> outcome.finding().id() == id);
  }

  private static boolean namesWaits(FindingId id) {
    return id.isFailure() || id == FindingId.LONG_PAUSE || id == FindingId.EXPLICIT_GC;
  }

  static boolean moves(Recommendation advice, Tuning tuning) {
    return !advice.line().collector().equals(tuning.today().flags().collector());
  }

  private String change(Recommendation best) {
    long todayBytes = tuning.today().heapBytes();
    boolean moves = moves(best, tuning);
    String way = best.heapBytes() < todayBytes ? ", down from " : ", up from ";
    String from = best.heapBytes() == todayBytes ? "" : way + Units.size(todayBytes);
    // A JVM that died has no figures to compare with.
    boolean diedInCycles = tuning.logged().outOfMemory() && tuning.run().jvm().collectsInCycles();
    boolean pauses = best.line().collector().filter(Collector::collectsInCycles).isEmpty();
    return compulsion(best)
        + (moves || !from.isEmpty()
            ? "Run " + title(best) + from + "."
            : "Stay on " + title(best) + ", with the flags below.")
        + (diedInCycles && pauses ? " Its pauses will be far longer than today's." : "")
        + untilFull()
        + (best.effects().stream().anyMatch(Effect::isBetter) ? "" : purpose())
        + EffectWords.sentences(best, moves, goal);
  }

  /** What rules today's flags out, whatever the line gains. */
  private String compulsion(Recommendation best) {
    boolean shrinks = best.heapBytes() < tuning.today().heapBytes();
    if (shrinks && goal != Goal.FOOTPRINT && tuning.request().offersMemory()) {
      return overLimit().isEmpty() ? "Today's heap does not fit your limit. " : overLimit();
    }
    boolean carries =
        best.changes().stream().anyMatch(it -> it.reason() instanceof Amendment.Carried);
    boolean pays = moves(best, tuning) && best.effects().stream().anyMatch(Effect::isBetter);
    return carries && !pays ? "Some of today's flags have to change for the new release. " : "";
  }

  /** Empty unless today's process is estimated to need more than the question's memory limit. */
  String overLimit() {
    long neededBytes = tuning.today().container().map(ContainerLimit::bytes).orElse(0L);
    boolean measured = tuning.request().residentBytes().isPresent();
    String measure = measured ? "" : " (if the process takes less, give its resident size)";
    return neededBytes > tuning.request().memoryLimitBytes().orElse(Long.MAX_VALUE)
        ? "Today's flags need an estimated %s, which is over your limit%s. "
            .formatted(Units.size(neededBytes), measure)
        : "";
  }

  /** What a line is for, where no figure shows it. */
  private String purpose() {
    var causes = tuning.findings().stream().filter(it -> isCause(it) && it.result().isBetter());
    List<Finding> met = causes.map(FindingOutcome::finding).toList();
    boolean plain = met.isEmpty() || tuning.logged().outOfMemory();
    return plain ? "" : " That is the usual cure for: " + FindingCards.labels(met) + ".";
  }

  private String keep() {
    if (goal == Goal.FOOTPRINT) {
      return "Keep your flags: this log supports no clearly smaller heap.";
    } else if (lacksWork()) {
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
              first.map(best -> EffectWords.sentences(best, moves(best, tuning), goal)).orElse(""));
    } else if (first.isPresent()) {
      return "This log supports no smaller heap, but other flags should change. "
          + change(first.get());
    } else if (!overLimit().isEmpty()) {
      return overLimit() + "No heap that fits is safe.";
    }
    return switch (tuning.objection().map(Breach::kind).orElse(Breach.Kind.NO_CLEAR_GAIN)) {
      case OVER_LIMIT, TOO_LITTLE_ROOM, OLD_TOO_SMALL, MAY_RUN_OUT ->
          "No safe heap fits the memory that this JVM may use.";
      default -> "No flags cure this within the memory that this JVM may use.";
    };
  }

  String unsimulatedAnswer() {
    return first.isPresent() ? "Change flags" : lacksMemory() ? "Out of reach" : "No change";
  }

  private boolean lacksMemory() {
    boolean full = tuning.limits().contains(Caveat.HOST_IS_FULL);
    return full
        || needsMore()
        || tuning.today().analysis().memoryNeed().isShort()
        || tuning.withMoreMemory().isPresent();
  }

  private String unsimulated() {
    String none = lacksMemory() ? "The JVM needs more heap." : "No finding calls for other flags.";
    return first.map(this::change).orElse(none) + " " + Tuning.whyNotSimulated(tuning.fit());
  }

  /** "G1 with 2 GB of heap". */
  public static String title(Recommendation advice) {
    return advice.line().collector().map(Collector::label).orElse("the same collector")
        + (advice.line().has("MaxHeapSize")
            ? " with " + Units.size(advice.heapBytes()) + " of heap"
            : "");
  }

  /** What to do about the causes that the line leaves as they are. */
  public List<String> leftToDo() {
    return tuning.findings().stream()
        .filter(outcome -> isCause(outcome) && !toDo(outcome).isEmpty())
        .map(outcome -> outcome.finding().title() + ". " + toDo(outcome))
        .toList();
  }

  /** Empty where the line deals with it. */
  String toDo(FindingOutcome outcome) {
    Remedy remedy = outcome.finding().remedy();
    boolean putOff = outcome.finding().id() == FindingId.MEMORY_LEAK && first.isPresent();
    if (outcome.result().isBetter()) {
      return "";
    } else if (putOff) {
      return "Add -XX:+HeapDumpOnOutOfMemoryError, or compare two runs of jcmd PID GC.class_histogram, to see what grows.";
    } else if (!remedy.changesFlags()
        || (first.isEmpty() && tuning.outcome() != Tuning.Outcome.KEEP_FLAGS)) {
      return remedy.text();
    }
    long heapBytes = remedy.added().number("MaxHeapSize").orElse(0);
    long advisedBytes = first.map(Recommendation::heapBytes).orElse(tuning.today().heapBytes());
    boolean withheld = rulesOut(heapBytes);
    if (heapBytes > advisedBytes && (withheld || tuning.withMoreMemory().isPresent())) {
      return "Its remedy takes more heap" + (withheld ? ", which your question rules out." : ".");
    }
    String noGain = "it is not predicted to do more for " + goal.id() + " than the line below";
    String reason = tuning.objection().map(new CaveatWords(tuning)::because).orElse(noGain);
    return (outcome.finding().id() == FindingId.EXPLICIT_GC ? "Remove the call. " : "")
        + "Its usual remedy (%s) is left out, because %s."
            .formatted(
                remedy.remove().isEmpty() ? remedy.added() : "dropping " + remedy.removed(),
                goal == Goal.FOOTPRINT ? "it saves no memory" : reason);
  }

  boolean rulesOut(long heapBytes) {
    return (goal == Goal.FOOTPRINT && heapBytes > tuning.today().heapBytes())
        || heapBytes > tuning.request().maxHeapBytes().orElse(Long.MAX_VALUE)
        || heapBytes > tuning.request().memoryLimitBytes().orElse(Long.MAX_VALUE);
  }

  boolean lacksWork() {
    return tuning.objection().filter(why -> why.kind() == Breach.Kind.NO_STEADY_STATE).isPresent();
  }

  boolean isCause(FindingOutcome outcome) {
    return tuning.today().analysis().diagnosis().findings().stream()
        .anyMatch(cause -> cause.id() == outcome.finding().id());
  }

  /** The name of the run that needs the most heap. */
  public Optional<String> limitedBy() {
    return tuning.service().map(service -> service.limitedBy().name());
  }

  /** For whom the line is, where that is more than one JVM. */
  static Block service(Tuning.Service service) {
    String apart =
        " One line is safe for all, but suits none as well as its own would: tune each by itself.";
    Optional<String> warning = service.strangers().map(two -> FleetHeadline.mismatch(two) + apart);
    return Block.all(
        new Block.Text(warning.orElse(""), Tone.WARNING),
        Block.text(
            "Of the %s, %s needs the most heap, and limits the advice for all."
                .formatted(Units.count(service.runs(), "run"), service.limitedBy().name())));
  }
}
