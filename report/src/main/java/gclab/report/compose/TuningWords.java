package gclab.report.compose;

import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.flags.internal.PastedFlags;
import gclab.parser.event.Collector;
import gclab.parser.internal.Units;
import gclab.report.content.Block;
import gclab.report.content.Fact;
import gclab.report.content.Tone;
import gclab.report.text.Secrets;
import gclab.simulator.tune.Amendment;
import gclab.simulator.tune.Breach;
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

/** Words the question of a tuning, and what its answer leaves to do, for every format. */
public record TuningWords(Tuning tuning) {
  /** What was asked, by name; only what the user gave, apart from the goal. */
  public List<Fact> question() {
    TuneRequest request = tuning.request();
    List<Fact> asked = new ArrayList<>(List.of(Fact.of("goal", goal().id())));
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
    return new TuningHeadline(tuning).text();
  }

  /** Whether less memory was asked for a JVM that is short of it. */
  boolean needsMore() {
    boolean isShort = tuning.today().analysis().memoryNeed().isShort();
    return goal() == Goal.FOOTPRINT && tuning.best().isEmpty() && isShort;
  }

  /** Findings too slight for a warning, if they explain much of the pauses or an advised flag. */
  List<Finding> lesserCauses() {
    List<Amendment> changes = tuning.best().map(Recommendation::changes).orElse(List.of());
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
    boolean putOff = outcome.finding().id() == FindingId.MEMORY_LEAK && tuning.best().isPresent();
    if (outcome.result().isBetter()) {
      return "";
    } else if (putOff) {
      return "Add -XX:+HeapDumpOnOutOfMemoryError, or compare two runs of jcmd PID GC.class_histogram, to see what grows.";
    } else if (!remedy.changesFlags()
        || (tuning.best().isEmpty() && tuning.outcome() != Tuning.Outcome.KEEP_FLAGS)) {
      return remedy.text();
    }
    long heapBytes = remedy.added().number("MaxHeapSize").orElse(0);
    long advisedBytes =
        tuning.best().map(Recommendation::heapBytes).orElse(tuning.today().heapBytes());
    boolean withheld = rulesOut(heapBytes);
    if (heapBytes > advisedBytes && (withheld || tuning.withMoreMemory().isPresent())) {
      return "Its remedy takes more heap" + (withheld ? ", which your question rules out." : ".");
    }
    String noGain = "it is not predicted to do more for " + goal().id() + " than the line below";
    String reason = tuning.objection().map(new CaveatWords(tuning)::because).orElse(noGain);
    return (outcome.finding().id() == FindingId.EXPLICIT_GC ? "Remove the call. " : "")
        + "Its usual remedy (%s) is left out, because %s."
            .formatted(
                remedy.remove().isEmpty() ? remedy.added() : "dropping " + remedy.removed(),
                goal() == Goal.FOOTPRINT ? "it saves no memory" : reason);
  }

  private Goal goal() {
    return tuning.request().goal();
  }

  boolean rulesOut(long heapBytes) {
    return (goal() == Goal.FOOTPRINT && heapBytes > tuning.today().heapBytes())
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
