package gclab.simulator.tune;

import gclab.analysis.RunAnalysis;
import gclab.analysis.advice.ContainerLimit;
import gclab.analysis.findings.Finding;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.fleet.Fleet.ApplicationMismatch;
import gclab.analysis.fleet.Member;
import gclab.parser.event.Run;
import gclab.simulator.Answer;
import gclab.simulator.Figures;
import gclab.simulator.Fit;
import gclab.simulator.Prediction;
import gclab.simulator.base.ModelNote;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The answer to "what should I run with?".
 *
 * @param fit declined where there is no model; nothing rests on a poor one
 * @param findings what becomes of each warning and critical finding, under the first recommendation
 *     or else today's flags
 * @param recommendations at most one for each collector, best first
 * @param objection why there is none or, for the goal of footprint, no smaller heap
 * @param collectors the best line for each, advised or not, where the question allows several
 * @param withMoreMemory what a heap above the limit would buy, where that is clearly more
 * @param limits those that shaped the answer
 * @param service empty for a single JVM
 * @param notes what the advice rests on, and what else to try
 */
public record Tuning(
    Today today,
    TuneRequest request,
    Outcome outcome,
    Answer<Fit> fit,
    List<FindingOutcome> findings,
    List<Recommendation> recommendations,
    Optional<Breach> objection,
    List<Recommendation> collectors,
    Optional<Recommendation> withMoreMemory,
    Optional<HeapCurve> curve,
    List<Caveat> limits,
    Optional<Service> service,
    List<Caveat> notes) {
  /**
   * The logged JVM.
   *
   * @param flags its heap and GC flags as they are stated, and the heap that its log shows
   * @param heapBytes zero if the log has no sizes
   * @param liveBytes the most that any JVM of the input may keep, at the load that is asked for
   * @param obstacle the finding that has to be mended before sizes are worth tuning
   * @param breach why its flags do not suit the limits or the load that are asked for
   * @param container the memory that today's flags need
   * @param atLoad what today's flags would do, where another load is asked for
   */
  public record Today(
      RunAnalysis analysis,
      Figures figures,
      FlagLine flags,
      long heapBytes,
      long liveBytes,
      Optional<Finding> obstacle,
      Optional<Breach> breach,
      @SuppressWarnings("exports") Optional<ContainerLimit> container,
      Optional<Prediction> atLoad) {}

  /**
   * Several JVMs that are to run one line.
   *
   * @param limitedBy the one that needs the most heap
   */
  public record Service(int runs, Member limitedBy, Optional<ApplicationMismatch> strangers) {}

  /** What kind of answer it is. */
  public enum Outcome {
    CHANGE_FLAGS,
    /** Nothing clearly wins. There are no recommendations. */
    KEEP_FLAGS,
    /** No flags meet the goal within the limits. Recommendations, if any, are the nearest. */
    OUT_OF_REACH,
    /** Flags would only put the failure off. There are no recommendations. */
    FIX_LEAK,
    /** There is no model, or a poor one. Recommendations, if any, come from the findings. */
    NOT_SIMULATED;

    /** The name in JSON. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** For an outcome of {@code NOT_SIMULATED}. */
  public static String whyNotSimulated(Answer<Fit> fit) {
    boolean poor = fit.value().filter(known -> known.quality() == Fit.Quality.POOR).isPresent();
    ModelNote.Kind reason = poor ? ModelNote.Kind.POOR_FIT : ModelNote.Kind.UNNAMED_COLLECTOR;
    return fit.declined().orElse(reason.with().text());
  }

  /** The first recommendation. */
  public Optional<Recommendation> best() {
    return recommendations.stream().findFirst();
  }

  public Run run() {
    return today.analysis().run();
  }

  public Figures logged() {
    return today.figures();
  }

  /** What recommendations are held against: the log or, for another load, today's flags at that. */
  public Figures baseline() {
    return today.atLoad().map(Prediction::figures).orElse(logged());
  }
}
