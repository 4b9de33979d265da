package gclab.simulator.base;

import gclab.parser.event.Collector;
import java.util.Locale;
import java.util.stream.Stream;

/** A reason, assumption or caveat. Code goes by its kind, and people by its text. */
public record ModelNote(Kind kind, String text) {
  /** What can be remarked. */
  public enum Kind {
    // Why there is no answer.
    NO_MODEL("gclab has no model of %s; it simulates %s."),
    NO_HEAP_SIZES(
        "The log has no heap sizes. Log with -Xlog:gc* or, on JDK 8, -XX:+PrintGCDetails."),
    TOO_FEW_COLLECTIONS(
        "The log has %s, and a model needs at least %d. Log a longer run under load."),
    OVERWHELMING(
        "These flags would cause more collections for the logged work than gclab replays. Try a larger young generation or heap."),
    UNNAMED_COLLECTOR(
        "The log does not name its collector. Give the JVM's current flags to have others simulated."),
    POOR_FIT("No pauses are predicted, because a model of this log would be unreliable."),
    NO_CYCLE_DETAILS(
        "The log lacks the times, phases or sizes of its cycles. Log with -Xlog:gc* and the uptime decorator."),
    NO_RATE(
        "Whether %s keeps up depends on how fast the application allocates, and the log has no time stamps."),
    NO_MODEL_THERE("gclab has no model of %s on JDK %d, where only some builds have it."),
    OTHER_POLICY(
        "gclab has no model of %s; it simulates this collector's default way of starting cycles."),

    // What was assumed.
    RELEASE("%s"),
    PASTED("%s"),
    OLD_RELEASE("The log is from before JDK 8. It is modelled as JDK 8 with the logged sizes."),
    GUESSED_RELEASE(
        "The log does not state its JDK; its form suggests %d. Say jdk=N with the JVM's current flags if that is wrong."),
    GUESSED_COLLECTOR("The log does not name its collector, so %s was assumed."),
    CPUS_FROM_THREADS(
        "The log does not state its CPUs; %d would match its GC threads. Say cpus=N with the JVM's current flags if that is wrong."),
    GUESSED_CPUS(
        "The log does not state its CPUs; %d were assumed. Say cpus=N with the JVM's current flags if that is wrong."),
    INFERRED_FLAGS("Inferred %s from the log's sizes and causes."),
    GUESSED_FLAGS("Took %s, with which the replay follows the log."),
    DEFAULT_FLAGS(
        "The log does not record the JVM's flags, so any others were taken to be at their defaults."),
    CORRECTION("%s Scenarios under %s assume so too."),
    TOTALS_ONLY("The log has heap totals only, so survivors were estimated from pause times."),
    LIVE_SET_UNSEEN(
        "No old collection shows the live set after start-up, so anything from a little to most of what is promoted may stay alive."),
    NO_CLOCK("The log has no time stamps, so pauses were taken to fill %s of the time."),
    SAMPLED(
        "The log is long, so the model was fitted to %,d of its collections: the usual ones of each kind of stretch, and the extremes. It is replayed and graded over the whole length."),
    GAPS("The log has %s; only the time that it covers is replayed."),
    UNEXPLAINED_FULL(
        "Some full collections came with room to spare and no stated cause, as System.gc() or a full PermGen would. They recur in every scenario."),
    UNEXPLAINED_CYCLES(
        "Some concurrent cycles began with room to spare, as they do for class metadata. They recur under this collector."),
    GUESSED_ARRAYS(
        "Collections that began before eden was full show arrays of half a MB or more; their sizes are a guess."),
    STALLS(
        "%s of the time paused is in young pauses far longer than their work explains, as when the host stalls. They recur in every scenario."),
    LEARNED("Lifetimes and pause costs were also learned from %s of the same application."),
    LOG_LEFT_OUT("Left out log %d of the %d to learn from. %s"),
    ANOTHER_APPLICATION(
        "It looks like another application's: %s is %s times that in this run's log."),
    DEPARTS("The replay departs from the log most in %s: %s against the logged %s."),

    // What would narrow the ranges.
    LOG_GENERATIONS("Log the generations' sizes with %s."),
    LOG_OLD_COLLECTION(
        "Log a run that is long enough to collect the old generation, or run jcmd PID GC.run once under load."),
    LOG_AGES("Log how long objects live with %s."),
    LOG_TIME("Log the time with %s."),
    LOG_CAUSES("Log why collections run with -XX:+PrintGCCause."),
    LOG_LONGER("Log a longer run: this one has only %d collections to learn from."),
    GIVE_FLAGS("Give the JVM's current flags."),

    // What became of a scenario's flags.
    COLLECTOR_CHOSEN_AGAIN(
        "No flag names a collector, so this JVM chooses %s. Add %s to stay on %s."),
    DROPPED_WITH_COLLECTOR("Dropped with the old collector: %s."),
    DROPPED_BY_RELEASE("On JDK %d, %s no longer applies."),
    MIGRATED("On JDK %d, %s became %s."),
    HEAP_OVERRIDES_SHARE(
        "The logged -Xmx overrides any share of memory. Give -Xmx to change the heap."),
    BOUND_GAVE_WAY("Took %s too, since -Xms may not exceed -Xmx."),
    DROPPED_YOUNG_SIZE("Dropped the logged young size, which would fill this heap."),

    // Why there is no headroom, or no expectation of a later log.
    HEADROOM_NEEDS_CLOCK("The log has no time stamps, so it does not show its load."),
    HEADROOM_OF_A_LEAK(
        "The live set keeps growing, so this JVM runs out of memory at any load. Fix the leak first."),
    HEADROOM_OF_THE_DEAD(
        "The logged JVM ran out of memory, so the log does not show how much it needs."),
    REPLAY_MISSES("The replay of the log misses it by too much to build on."),
    LATER_FLAGS_UNKNOWN("The later log does not show its flags well enough. %s"),
    LOAD_UNKNOWN("The logs do not show loads that can be compared."),

    // How far to trust a prediction.
    OTHER_LIBRARY(
        "JDK %d's class library may allocate more or less for the same work; this assumes the same bytes. After JDK 8, most programs allocate up to a quarter less."),
    FAR_HEAP(
        "The ranges are wider than usual. The heap differs from the logged one by more than was checked against real JVMs. A log from a heap in between would help."),
    OTHER_THREADS(
        "The ranges are wider than usual. The collector would work with %d threads, and programs differ in what they gain from more. A short run with that many would help."),
    NEWER_SIZING(
        "The ranges are wider than usual. %s sizes its heap in a new way on JDK %d, and is modelled as on JDK 25."),
    OTHER_REFERENCES(
        "References or object headers change size here, so objects were taken to %s. Programs of small objects change the most, and those of arrays hardly at all."),
    SURVIVORS_GUESSED(
        "The ranges are wider than usual. The log has heap totals only, so what survives a young collection is a guess."),
    MAY_RUN_OUT(
        "OutOfMemoryError is a real risk. Up to %s may be alive at a peak that the log does not show, and a heap of %s leaves too little room for that."),
    SLOW_RUN(
        "This heap is at the edge. A usual run gets by, but one whose cycles take %s longer stalls, and real runs differ by that much. The figures are that run's."),
    SOME_STALL("%d of the %d workloads that fit the log would stall here."),
    OTHER_MARKING(
        "How fast %s marks was inferred from another collector's pauses, and may be off by half. A short log of it under this load would tell."),
    SOME_COMPACT("%d of the %d workloads that fit the log would need full collections here.");

    private final String sentence;

    Kind(String sentence) {
      this.sentence = sentence;
    }

    /** With the values that its sentence names, in their order. */
    public ModelNote with(Object... values) {
      Object[] worded =
          Stream.of(values).map(each -> each instanceof Collector it ? it.label() : each).toArray();
      return new ModelNote(this, String.format(Locale.ROOT, sentence, worded));
    }
  }
}
