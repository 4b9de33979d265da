package gclab.report.compose;

import gclab.analysis.advice.Caveat;
import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.flags.PastedFlags;
import gclab.analysis.plan.Fate;
import gclab.analysis.plan.HeapSizes;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.report.model.Block;
import gclab.report.model.Fact;
import gclab.report.model.Tone;
import gclab.report.text.Secrets;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.TuneRequest;
import gclab.simulator.tune.Tuning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words the question and the answer of a tuning, for every format. */
public final class TuningWords {
  private final Tuning tuning;

  public TuningWords(Tuning tuning) {
    this.tuning = tuning;
  }

  /** What was asked, by name; only what the user gave, apart from the goal. */
  public List<Fact> question() {
    TuneRequest request = tuning.request();
    List<Fact> asked = new ArrayList<>(List.of(Fact.of("goal", request.goal().id())));
    request
        .maxPause()
        .ifPresent(limit -> asked.add(Fact.of("longest pause", Words.duration(limit.toNanos()))));
    request
        .maxHeapBytes()
        .ifPresent(bytes -> asked.add(Fact.of("largest heap", Words.size(bytes))));
    request
        .memoryLimitBytes()
        .ifPresent(bytes -> asked.add(Fact.of("memory limit", Words.size(bytes))));
    request.jdk().ifPresent(jdk -> asked.add(Fact.of("JDK", String.valueOf(jdk))));
    request.cpus().ifPresent(cpus -> asked.add(Fact.of("CPUs", String.valueOf(cpus))));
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

  /** The answer in a sentence or two. */
  public String summary() {
    Optional<Recommendation> first = tuning.recommendations().stream().findFirst();
    return (switch (tuning.outcome()) {
          case FIX_LEAK -> "Fix the application first: other flags would only put the failure off.";
          case CHANGE_FLAGS ->
              obstacle().map(text -> text + " ").orElse("") + change(first.orElseThrow());
          case KEEP_FLAGS -> obstacle().orElseGet(this::keep);
          case OUT_OF_REACH -> outOfReach(first);
          case NOT_SIMULATED -> unsimulated(first) + " " + Tuning.whyNotSimulated(tuning.fit());
        })
        .strip();
  }

  private Optional<String> obstacle() {
    return tuning
        .today()
        .obstacle()
        .filter(first -> !first.remedy().changesFlags())
        .map(first -> "No heap or GC flag cures the main trouble, so deal with that first.");
  }

  private String change(Recommendation best) {
    boolean same =
        best.heapBytes() == tuning.today().heapBytes()
            && best.line().collector().equals(tuning.today().flags().collector());
    String from =
        best.heapBytes() == tuning.today().heapBytes()
            ? ""
            : (best.heapBytes() < tuning.today().heapBytes() ? ", down from " : ", up from ")
                + Words.size(tuning.today().heapBytes());
    return (same
            ? "Stay on " + title(best) + ", with the flags below."
            : "Run " + title(best) + from + ".")
        + Promises.of(tuning, best)
            .filter(any -> obstacle().isEmpty())
            .map(text -> " " + text)
            .orElse("");
  }

  private String keep() {
    if (tuning.request().goal() == Goal.FOOTPRINT) {
      return "Keep your flags: no clearly smaller heap is safe.";
    }
    double paused = 1 - tuning.baseline().throughput().orElse(0);
    return tuning.fates().isEmpty() && tuning.request().goal() == Goal.THROUGHPUT && paused < 0.01
        ? "Keep your flags: pauses take only " + Units.percent(paused) + " of the time."
        : "Keep your flags: within "
            + Words.size(tuning.today().heapBytes())
            + " of heap, nothing safe does clearly better.";
  }

  private String outOfReach(Optional<Recommendation> first) {
    Figures reached =
        first
            .flatMap(best -> best.prediction().value())
            .map(Prediction::figures)
            .orElse(tuning.baseline());
    Optional<Duration> missed =
        tuning.request().maxPause().filter(limit -> reached.maxNanos() > limit.toNanos());
    boolean noRoom =
        first.isEmpty()
            && tuning.limits().stream().anyMatch(limit -> limit.kind() == Caveat.Kind.HEAP_LIMIT);
    if (missed.isPresent() && !noRoom) {
      return "No flags reach this goal of "
          + Words.duration(missed.get().toNanos())
          + ". The nearest is "
          + first.map(TuningWords::title).orElse("what you run today")
          + ", with a longest pause of "
          + Words.duration(reached.maxNanos())
          + ".";
    }
    String what =
        tuning.request().goal() == Goal.FOOTPRINT && !noRoom
            ? "No smaller heap is safe."
            : "No flags are safe within this much heap.";
    return what
        + first
            .map(best -> " The line below keeps " + Words.size(best.heapBytes()) + ".")
            .orElse("")
        + tuning
            .withMoreMemory()
            .map(more -> " The nearest that works well is " + title(more) + limitFor(more) + ".")
            .orElse("");
  }

  private String limitFor(Recommendation advice) {
    return tuning.request().memoryLimitBytes().isEmpty()
        ? ""
        : ", which needs a memory limit of at least "
            + Words.size(
                Math.max(
                    advice.container().map(ContainerLimit::bytes).orElse(0L),
                    (long) (advice.heapBytes() / HeapSizes.SHARE_OF_MEMORY)));
  }

  private String unsimulated(Optional<Recommendation> first) {
    if (first.isPresent()) {
      return obstacle().map(text -> text + " ").orElse("")
          + (tuning.request().goal() == Goal.FOOTPRINT
                  && first.get().heapBytes() >= tuning.today().heapBytes()
              ? "gclab cannot tell that a smaller heap is safe. "
              : "")
          + "The flags below follow from the findings and the question, and have no predicted figures.";
    } else if (tuning.withMoreMemory().isPresent()) {
      return "The findings call for a larger heap than the question allows.";
    } else if (tuning.request().goal() == Goal.FOOTPRINT
        || tuning.limits().stream().anyMatch(limit -> limit.kind() == Caveat.Kind.HEAP_LIMIT)) {
      return "gclab cannot tell that a smaller heap is safe.";
    }
    return obstacle().orElse("The findings call for no other flags.");
  }

  /** "G1 with 2 GB of heap". */
  public static String title(Recommendation advice) {
    return advice.line().collector().map(Collector::label).orElse("your collector")
        + (advice.heapBytes() > 0 ? " with " + Words.size(advice.heapBytes()) + " of heap" : "");
  }

  static String result(Fate fate) {
    return switch (fate.result()) {
      case FIXED -> "Fixed";
      case IMPROVED -> "Improved";
      case REMAINS -> "Remains";
      case NOT_FLAGS -> "Not flags";
    };
  }

  /** What to do about the causes that the line leaves as they are. */
  public List<String> leftToDo() {
    return tuning.fates().stream()
        .filter(this::isLeft)
        .map(fate -> fate.finding().title() + ". " + fate.finding().remedy().text())
        .toList();
  }

  boolean isCause(Fate fate) {
    return tuning.today().analysis().diagnosis().findings().stream()
        .anyMatch(cause -> cause.id() == fate.finding().id());
  }

  boolean isLeft(Fate fate) {
    return isCause(fate)
        && fate.result().compareTo(Fate.Result.REMAINS) >= 0
        && !fate.finding().remedy().changesFlags();
  }

  /** The name of the run that needs the most heap. */
  public Optional<String> limitedBy() {
    return tuning.service().map(service -> service.limitedBy().name());
  }

  /** For whom the line is, where that is more than one JVM. */
  List<Block> service() {
    return tuning.service().stream()
        .flatMap(
            service ->
                Stream.concat(
                    service.strangers().stream()
                        .map(
                            two ->
                                new Block.Text(
                                    FleetView.mismatch(two)
                                        + " One line is safe for all, but suits none as well as its own would: tune each by itself.",
                                    Tone.WARNING)),
                    Stream.of(
                        Block.text(
                            "Of the "
                                + Units.count(service.runs(), "run")
                                + ", "
                                + service.limitedBy().name()
                                + " needs the most heap, and limits the advice for all."))))
        .toList();
  }
}
