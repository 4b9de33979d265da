package gclab.report.compose;

import gclab.analysis.advice.Caveat;
import gclab.analysis.flags.FlagTable;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words the limits, risks and notes of a tuning. */
public final class CaveatWords {
  private final Tuning tuning;

  public CaveatWords(Tuning tuning) {
    this.tuning = tuning;
  }

  /** What the advice rests on, and what else to try. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(tuning.today().analysis().flagNotes());
    notes.add(Background.unseenStartUp(tuning.today().analysis().run()));
    notes.removeIf(String::isEmpty);
    notes.addAll(sentences(tuning.notes()));
    tuning.request().jdk().stream()
        .mapToObj(FlagTable::releaseNote)
        .flatMap(Optional::stream)
        .forEach(notes::add);
    return notes;
  }

  public List<String> sentences(List<Caveat> caveats) {
    return caveats.stream().map(this::sentence).toList();
  }

  private String sentence(Caveat caveat) {
    long first = caveat.amounts().isEmpty() ? 0 : caveat.amounts().get(0);
    long last = caveat.amounts().isEmpty() ? 0 : caveat.amounts().get(caveat.amounts().size() - 1);
    return switch (caveat.kind()) {
      case HEAP_LIMIT -> "Your limit held the heap to " + Words.size(first) + ".";
      case UNASKED_HEAP ->
          "The heap was held to "
              + Words.size(first)
              + ", since you named no limit up to which it may grow. "
              + tuning
                  .withMoreMemory()
                  .map(more -> TuningWords.title(more) + " would do better.")
                  .orElse("More would help.");
      case LARGEST_STEP ->
          "The heap was held to "
              + Words.size(first)
              + ": one step goes to four times today's at most, within the machine's memory and short of losing compressed references.";
      case PAUSE_LIMIT ->
          "Your limit of " + Words.duration(first) + " on the longest pause came before the goal.";
      case ONE_COLLECTOR -> "Only the collector that you asked for was considered.";
      case LIVE_SET ->
          "The live set peaked at "
              + Words.size(first)
              + ", so the heap stays at "
              + Words.size(last)
              + " or more.";
      case PEAK_USE ->
          "No late old collection shows the live set. Up to "
              + Words.size(first)
              + " stayed in the heap, garbage included, so it stays at "
              + Words.size(last)
              + " or more. One jcmd PID GC.run at peak load may allow less.";
      case OTHER_JVM ->
          tuning
                  .service()
                  .map(service -> "The run " + service.limitedBy().name())
                  .orElse("This JVM")
              + (tuning.request().load() > 1 ? ", at this load," : "")
              + " needs a heap of "
              + Words.size(last)
              + ", with up to "
              + Words.size(first)
              + " alive.";
      case SHORT_OF_MEMORY ->
          "This JVM already runs short of room in its heap, so the heap does not shrink.";
      case ONE_STEP ->
          "One step goes no lower than "
              + Words.size(first)
              + ", a quarter of today's heap. Tune again on the next log.";
      case PAUSES_GROW -> "A smaller heap would pause much more, or need more full collections.";
      case OLD_RELEASE ->
          "On JDK "
              + first
              + " only today's collector was considered. A later JDK would allow G1, which works to a pause goal.";
      case NOT_SIMULATED ->
          "These flags are not simulated. Try them on one instance, and compare its log with this one.";
      case UNSAFE ->
          "There is little to spare: at up to "
              + first
              + "% of the logged load, the model sees stalls, more full collections or marking than today, or worse.";
      case MAXIMUM_UNSTATED ->
          "The log does not state -Xmx; "
              + Words.size(first)
              + " is the most that the heap took. If yours is higher than this line's, keep yours.";
      case LOG_PATH ->
          "The line logs to gc.log in the working folder. Put the path of your -Xloggc in its place.";
      case TOTAL_RISES ->
          "Time paused rises from "
              + Words.duration(first)
              + " to about "
              + Words.duration(last)
              + ".";
      case LONGEST_RISES ->
          "The longest pause rises from "
              + Words.duration(first)
              + " to about "
              + Words.duration(last)
              + ".";
      case SMALLER_HEAP ->
          (tuning.request().load() > 1
                  ? "At this load the log points to at most "
                  : "The log shows at most ")
              + Words.size(first)
              + " alive"
              + (tuning.run().timeline().hasClock()
                  ? " in " + Words.duration(tuning.run().timeline().observedNanos())
                  : "")
              + ". If the application ever keeps much more, this heap runs out sooner than today's.";
      case MORE_MEMORY ->
          "The process needs more memory: a heap of "
              + Words.size(first)
              + ", where the logged one took "
              + Words.size(last)
              + ". Check that the host or container has it.";
      case HEAP_WAS_FULL ->
          "The logged heap was full, so the log does not show how much the application would have kept. It may need more than this.";
      case CONCURRENT_WORK ->
          "The new collector works beside the application and needs more native memory. Neither is predicted, so watch CPU use and resident size.";
      case FULL_TO_COME ->
          "This collector frees the old generation only in full collections. A longer run than this log comes to one, and it lasts far longer than a young pause.";
      case SHORT_LOG ->
          (first > 0
                  ? "The log covers " + Words.duration(first) + ", which may be"
                  : "The log has no clock, and may be")
              + " too short to have seen the peak load. Confirm the advice with a log of a busy day.";
      case FIXED_YOUNG ->
          "The young generation's sizes suit this log's load, and the JVM no longer adapts them freely. Tune again when the load changes.";
      case INFERRED ->
          caveat.flags()
              + " is kept because the logged JVM behaved as if it were set. If it was not, tune again with the JVM's current flags.";
      case OTHER_RELEASE ->
          "The application may allocate differently on JDK "
              + last
              + ", which a log from JDK "
              + first
              + " cannot show.";
      case MEMORY_LIMIT ->
          "Of the "
              + Words.size(first)
              + " memory limit, "
              + Words.size(last)
              + " is left for what is not heap: metaspace, compiled code, threads and direct buffers. A GC log does not show native memory, so check the process's resident size.";
      case FLAGS_UNKNOWN ->
          "Today's flags were inferred from the log, so remove the old ones only if you set them. Give the JVM's current flags to have all of yours carried over.";
      case RELEASE_GUESSED ->
          "The log does not state its JDK, and the line is for JDK "
              + first
              + ", which its form suggests. Name the JDK if that is wrong.";
      case TRY_PAUSELESS ->
          "Shorter pauses take ZGC or Shenandoah, on JDK 17 or later. Ask again for such a release.";
      case CYCLES_COST ->
          "Collection takes about "
              + CostTable.cores(last / 1000.0)
              + " cores"
              + (first > 0 ? " instead of " + CostTable.cores(first / 1000.0) : "")
              + ". The collector's barriers also slow the application a little, which is not predicted.";
      case FEW_CPUS ->
          "There are too few CPUs for "
              + caveat.flags().collector().orElseThrow().label()
              + ": it would keep about "
              + CostTable.cores(first / 1000.0)
              + " of the "
              + last
              + " busy, and compete with the application. Where that needs them, G1 serves it better.";
      case WOULD_STALL ->
          caveat.flags().collector().orElseThrow().label()
              + " would risk stalls within "
              + Words.size(first)
              + " of heap, so it is not advised.";
      case SHORT_ENOUGH ->
          "ZGC and Shenandoah are not worth their CPU and heap here: the pauses are short enough without them.";
    };
  }
}
