package gclab.simulator.tune;

import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.flags.Flag;
import gclab.analysis.flags.FlagLine;
import gclab.parser.InputSummary;
import gclab.parser.event.Jvm;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Model;
import gclab.simulator.Simulator;
import gclab.simulator.tune.Tuning.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * Recommends flags for a logged run. The same run and request always get the same answer.
 *
 * <pre>{@code
 * Tuning tuning = Tuner.tune(run, log.input(), TuneRequest.of(Goal.LATENCY), Progress.NONE);
 * tuning.recommendations().forEach(advice -> System.out.println(advice.flags()));
 * }</pre>
 */
public final class Tuner {
  private Tuner() {}

  /** {@code input} describes the reading that the run came from. */
  public static Tuning tune(Run run, InputSummary input, TuneRequest request, Progress progress) {
    progress.report("Diagnosing the log", 0);
    Case known = Case.of(run, input, request);
    Tuning tuning =
        known
            .trouble(FindingId.MEMORY_LEAK)
            .map(leak -> leaking(known, leak))
            .orElseGet(() -> search(known, progress));
    progress.report("Done", 1);
    return tuning;
  }

  private static Tuning search(Case known, Progress progress) {
    progress.report("Fitting a model", 0.05);
    Answer<Model> fitted = Simulator.fit(known.run(), known.request().currentFlags());
    return fitted
        .value()
        .map(model -> new SimulatedAdvice(Baseline.of(known, model)).advise(progress))
        .orElseGet(() -> fromFindings(known, fitted.declined().orElseThrow()));
  }

  private static Tuning leaking(Case known, Finding leak) {
    String summary =
        "Fix the leak first. " + leak.title() + ", so other flags would only put the failure off.";
    return unsimulated(
        known,
        Outcome.FIX_LEAK,
        summary,
        "A leaking application has no steady state to tune for.",
        List.of(),
        Optional.empty());
  }

  private static Tuning fromFindings(Case known, String whyNot) {
    FlagLine today = statedFlags(known);
    long todayHeap = today.number("MaxHeapSize").orElse(0);
    long allowed = known.allowedHeapBytes().orElse(todayHeap);
    if (allowed < todayHeap) {
      String summary =
          "gclab cannot tell whether a heap of " + Wording.size(allowed) + " is safe. " + whyNot;
      return unsimulated(
          known, Outcome.NOT_SIMULATED, summary, whyNot, List.of(), Optional.empty());
    }
    Remedies within = Remedies.all(known, today, allowed);
    Remedies unlimited = Remedies.all(known, today, Long.MAX_VALUE);
    List<Recommendation> recommendations =
        within.changes().isEmpty()
            ? List.of()
            : List.of(Writer.unsimulated(known, "The findings' remedies", today, within, whyNot));
    Optional<Recommendation> moreMemory =
        unlimited.flags().number("MaxHeapSize").orElse(0) <= allowed
            ? Optional.empty()
            : Optional.of(
                Writer.unsimulated(
                    known, "The findings' remedies, with a larger heap", today, unlimited, whyNot));
    String advice =
        recommendations.isEmpty()
            ? moreMemory.isEmpty() ? withoutFlags(known) : "The findings call for a larger heap."
            : "These flags follow from the findings, and are not simulated.";
    return unsimulated(
        known, Outcome.NOT_SIMULATED, advice + " " + whyNot, whyNot, recommendations, moreMemory);
  }

  /** For a log whose findings name no flags, which is not to say that all is well. */
  private static String withoutFlags(Case known) {
    return known.diagnosis().findings().stream()
        .filter(
            finding ->
                finding.severity() != Severity.INFO && finding.id() != FindingId.INCOMPLETE_LOG)
        .findFirst()
        .map(finding -> finding.title() + ". " + finding.remedy().text())
        .orElse("The findings call for no other flags.");
  }

  private static Tuning unsimulated(
      Case known,
      Outcome outcome,
      String summary,
      String whyNot,
      List<Recommendation> recommendations,
      Optional<Recommendation> moreMemory) {
    List<String> today = Wording.line(statedFlags(known), known.loggedJdk()).words();
    return new Tuning(
        known.run(),
        known.request(),
        outcome,
        summary,
        today,
        Figures.ofLogged(known.run()),
        Answer.decline(whyNot),
        recommendations,
        moreMemory,
        Optional.empty(),
        Caveats.notes(known));
  }

  /** The stated flags, completed from what the log says about the JVM. */
  private static FlagLine statedFlags(Case known) {
    Jvm jvm = known.run().jvm();
    FlagLine line =
        FlagLine.EMPTY.withFlags(known.stated().filter(Flag::shapesGc).effective().flags());
    if (line.collector().isEmpty() && jvm.collector().isPresent()) {
      line = line.plus(Flag.selecting(jvm.collector().get()));
    }
    if (jvm.has(Jvm.Feature.GENERATIONAL)
        && !line.has("ZGenerational")
        && !line.has("ShenandoahGCMode")) {
      line =
          line.plus(
              FlagLine.parse(
                  line.isOn("UseZGC")
                      ? known.loggedJdk() < 23 ? "-XX:+ZGenerational" : ""
                      : "-XX:ShenandoahGCMode=generational"));
    }
    if (line.flags().stream().noneMatch(flag -> flag.topic() == Flag.Topic.HEAP)
        && jvm.maxHeapBytes().isPresent()) {
      line =
          jvm.initialHeapBytes().equals(jvm.maxHeapBytes())
              ? line.plus(Flag.size("-Xms", jvm.maxHeapBytes().getAsLong()))
              : line;
      line = line.plus(Flag.size("-Xmx", jvm.maxHeapBytes().getAsLong()));
    }
    return line;
  }
}
