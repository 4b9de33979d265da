package gclab.report.compose;

import gclab.analysis.flags.Flag;
import gclab.analysis.flags.internal.FlagTable;
import gclab.analysis.plan.SteadyState;
import gclab.parser.event.Timeline;
import gclab.parser.internal.Units;
import gclab.simulator.tune.Breach;
import gclab.simulator.tune.Caveat;
import gclab.simulator.tune.Effect;
import gclab.simulator.tune.Goal;
import gclab.simulator.tune.Recommendation;
import gclab.simulator.tune.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Words the limits, risks and notes of a tuning, and why a line is not recommended. */
public record CaveatWords(Tuning tuning) {
  /** What the advice rests on, and what else to try. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(tuning.today().analysis().flagNotes());
    notes.add(Background.unseenStartUp(tuning.run()));
    notes.addAll(sentences(tuning.notes()));
    tuning.request().jdk().ifPresent(jdk -> notes.add(FlagTable.releaseNote(jdk).orElse("")));
    notes.removeIf(String::isEmpty);
    return notes;
  }

  /** What bounded the answer. */
  public List<String> limits() {
    boolean shrinks = tuning.request().goal() == Goal.FOOTPRINT;
    boolean shrunk =
        tuning.best().filter(it -> it.heapBytes() < tuning.today().heapBytes()).isPresent();
    String refused =
        shrinks
            ? (shrunk ? "It goes no lower" : "No smaller heap is advised") + ", because "
            : tuning.withMoreMemory().isPresent()
                ? "No line with less memory is advised, because "
                : "The best line that was found is not advised, because ";
    var words = new TuningWords(tuning);
    boolean blocked = tuning.outcome() != Tuning.Outcome.KEEP_FLAGS && !words.lacksWork();
    Stream<String> objection =
        tuning.objection().stream()
            .filter(why -> shrinks ? !words.needsMore() : blocked && !why.isNeedless())
            .map(why -> refused + because(why) + ".");
    // Where that line is the only one, the headline and its card have said all this.
    boolean said = !words.overLimit().isEmpty() && tuning.recommendations().isEmpty();
    var limits = tuning.limits().stream().filter(it -> !said || it != Caveat.HEAP_LIMITED).toList();
    return Stream.concat(objection, sentences(limits).stream()).toList();
  }

  public List<String> sentences(List<Caveat> caveats) {
    return caveats.stream().map(this::sentence).toList();
  }

  private String sentence(Caveat caveat) {
    String heap = Units.size(tuning.today().heapBytes());
    int fromJdk = tuning.today().flags().jdk().orElseThrow();
    int toJdk = tuning.request().jdk().orElse(fromJdk);
    Timeline timeline = tuning.run().timeline();
    String length =
        timeline.hasClock() ? Units.duration(timeline.observedNanos()) : "an unknown time";
    boolean limited = tuning.request().memoryLimitBytes().isPresent();
    String share = limited ? ", of which the heap gets at most 75%," : "";
    String limit =
        tuning.request().goal() == Goal.FOOTPRINT ? "Your goal" : "The limit on memory" + share;
    return switch (caveat) {
      case MAXIMUM_UNSTATED ->
          "The log does not state -Xmx; %s is the most that the heap took. If yours is higher than this line's, keep yours."
              .formatted(heap);
      case HEAP_WAS_FULL ->
          "Live data filled the heap or was still growing, so the log does not show how much the application would keep. It may need more than this.";
      case STILL_GROWING ->
          "The floor of heap use rose in each quarter of the log. That may be old garbage, warm-up, or a leak, which no flag cures. A longer log would tell.";
      case ONLY_AT_START ->
          "The longest pauses all came while the JVM started. After the log's first quarter, none took over 20 ms.";
      case STAYS_TIGHT ->
          "Up to %s of this heap may be alive. If that is still growing, the failures return: check a longer log for a leak, or allow more heap."
              .formatted(Units.size(tuning.today().liveBytes()));
      case NO_STEADY_STATE ->
          "The log shows little steady work, and the application may behave differently under load. Confirm the advice with a log of a busy hour.";
      case SMALLER_HEAP ->
          (SteadyState.rises(tuning.run())
                  ? "The floor of heap use rose in each quarter of the log's %s, and up to %s may be alive. If that is a leak, this heap runs out sooner than today's."
                  : "The log covers %s, and points to at most %s alive. If the application ever keeps much more, this heap runs out sooner than today's.")
              .formatted(length, Units.size(tuning.today().liveBytes()));
      case NOT_SIMULATED ->
          "What these flags do is not simulated. Try them on one instance, and compare its log with this one.";
      case FULL_TO_COME ->
          "This collector frees the old generation only in full collections. A long run comes to them, and each lasts far longer than a young pause.";
      case CALLER_WAITS ->
          "The thread that calls System.gc() still waits for a whole cycle, which the delay leaves out. If it serves requests, remove the call.";
      case FILLS_THE_HEAP ->
          "Today's process uses under half its heap, and the new collector may use all of it. Check that the host has room for the whole memory limit.";
      case OTHER_COLLECTOR ->
          "Another collector changes the speed of the application's own code, which no GC log shows. Measure that on one instance first.";
      case MORE_MEMORY ->
          "The process needs more memory than today. Check that its host or container has that much to spare.";
      case DIRECT_MEMORY ->
          "The limit on direct buffers falls with -Xmx. If the application uses many, as Netty does, add %s and allow for them in the memory limit."
              .formatted(Flag.size("-XX:MaxDirectMemorySize=", tuning.today().heapBytes()));
      case FIXED_YOUNG ->
          "The young generation's size suits this log's load, and the JVM no longer adapts it freely. Tune again when the load changes.";
      case LOW_PAUSE_GOAL ->
          "So low a pause goal keeps the young generation small. Under more traffic G1 collects very often, and promotes more.";
      case OTHER_RELEASE ->
          "The application may allocate differently on JDK %d, which a log from JDK %d cannot show."
              .formatted(toJdk, fromJdk);
      case SHORT_LOG ->
          "The log covers %s, which may be too short to have seen the peak load. Confirm the advice with a log of a busy day."
              .formatted(length);
      case LOG_PATH ->
          "The line logs to gc.log in the working folder. Put the path of your -Xloggc in its place.";
      case TAKES_NO_LESS ->
          "The process has used only a part of today's heap. This line makes a lower memory limit safe, but the process will take no less than it does now.";
      case HEAP_LIMITED -> limit + " rules out more heap. " + whatMoreBuys();
      case HEAP_NOT_OFFERED -> whatMoreBuys() + " To allow that, add --max-heap or --memory-limit.";
      case HOST_IS_FULL ->
          "The %s of its host or container leave no room for a larger heap. Give the JVM more memory, or keep less alive."
              .formatted(hostMemory());
      case NEWER_RELEASE ->
          "Newer releases have collectors with shorter pauses. Ask again with a later JDK, such as 25.";
      case ZGC_BECOMES_GENERATIONAL ->
          "On JDK %d the same flags run generational ZGC, and not the single-generation ZGC of this log. Its CPU and memory use differ, so check a log from the new release."
              .formatted(toJdk);
      case KEEP_MAXIMUM ->
          "Keep your own -Xmx, which the log does not state."
              + (tuning.today().heapBytes() > 0
                  ? " This advice is for the " + heap + " that the heap took."
                  : "");
      case DROP_YOUNG_SIZE ->
          "If you set -Xmn, NewSize, MaxNewSize or a low pause goal that this line lacks, take that out too.";
      case CHECK_OTHER_FLAGS ->
          "The log does not show all your flags, and old ones for PermGen, CMS or printing can stop JDK %d. Check your whole line with gclab flags --jdk %<d.%s"
              .formatted(
                  toJdk,
                  tuning.run().jvm().collector().isPresent()
                      ? ""
                      : " Name your collector too, or it may change to G1.");
      case RESIDENT_TOO_LOW ->
          "Your resident size is left out, since the log shows more than that in the heap alone. Measure the process at its peak.";
      case FLAGS_UNKNOWN ->
          "The log does not record the JVM's flags. Remove the old ones only if you set them, and leave your others as they are.";
      case RELEASE_GUESSED ->
          "The log does not state its JDK, and the line is for JDK %d, which its form suggests. Name the JDK if that is wrong."
              .formatted(toJdk);
    };
  }

  private String hostMemory() {
    return Units.size(tuning.run().jvm().memoryBytes().orElse(0));
  }

  private String whatMoreBuys() {
    Recommendation more = tuning.withMoreMemory().orElseThrow();
    String gains =
        EffectWords.list(more, more.effects().stream().filter(Effect::isBetter).limit(2));
    return "Running "
        + TuningWords.title(more)
        + (more.changes().size() > 1 ? " and further flags" : "")
        + more.container()
            .map(limit -> ", in a memory limit of " + Units.size(limit.bytes()) + ",")
            .orElse("")
        + (gains.isEmpty() ? " would do better." : " would do better: " + gains + ".");
  }

  /** A clause without a full stop. */
  public String because(Breach breach) {
    String size = Units.size((long) breach.amount());
    String times = " at " + Units.number(breach.amount()) + " times the logged load";
    String load = breach.amount() == 1 ? "" : times;
    String holder =
        tuning.service().map(service -> service.limitedBy().name()).orElse("the application");
    return switch (breach.kind()) {
      case DOES_NOT_START -> "the JVM would refuse the line";
      case OVER_HOST -> "the process would need " + size + ", and the host has " + hostMemory();
      case OVER_LIMIT -> "your limit leaves " + size + " for the heap";
      case TOO_LITTLE_ROOM ->
          "%s may keep %s alive, which with room to work takes a heap of %s"
              .formatted(holder, Units.size(tuning.today().liveBytes()), size);
      case OLD_TOO_SMALL ->
          "its old generation would have too little room for the %s that may stay alive"
              .formatted(Units.size(tuning.today().liveBytes()));
      case ALREADY_SHORT -> "a JVM in this much trouble does not show how little heap would do";
      case LIVE_SET_UNKNOWN -> "the log does not show how much stays alive";
      case MAY_RUN_OUT -> "a peak of live data between collections might not fit";
      case NO_STEADY_STATE ->
          "the log shows too little steady work to tell what the application needs under load";
      case BEYOND_ONE_STEP ->
          breach.amount() >= (double) tuning.today().heapBytes()
              ? "there is no model to check one with"
              : "predictions for under "
                  + size
                  + ", a quarter of the logged heap, are unchecked; tune again on the next log";
      case MAXIMUM_UNSTATED ->
          "the log does not state today's maximum heap; give it with --current-flags";
      case OUT_OF_MEMORY -> "it would run out of memory" + load;
      case MOSTLY_PAUSED -> "it would be paused for most of the time" + load;
      case STALLS -> "it would add allocation stalls" + load;
      case FULL_COLLECTIONS -> "it would add full collections" + load;
      case FAILED_PAUSES -> "it would run out of room during collections" + load;
      case FULL_TO_COME ->
          "it frees old data only in full collections, which a longer run would come to";
      case LONGER_WAITS ->
          "its longest pause or stall would be about " + Units.duration((long) breach.amount());
      case MORE_LONG_WAITS ->
          "long pauses would come so often that the 99.9% delay is about "
              + Units.duration((long) breach.amount());
      case TOO_FEW_CPUS -> "its concurrent work would compete with the application for the CPUs";
      case SLOWER ->
          (tuning.run().timeline().hasClock() ? "the work" : "the pauses")
              + " would take "
              + EffectWords.longer(breach.amount());
      case HEALTHY -> "today's flags have no warning, and pause for under 1% of the time";
      case NO_CLEAR_GAIN ->
          "the gain in " + tuning.request().goal().id() + " is not sure to be worth the change";
    };
  }
}
