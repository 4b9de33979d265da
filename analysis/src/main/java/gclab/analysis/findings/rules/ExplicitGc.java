package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.HOUR;
import static gclab.parser.internal.Units.MINUTE;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.Remedy;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.parser.event.Collector;
import gclab.parser.event.Pause;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;

/** Full collections that the application asked for. */
record ExplicitGc(RuleContext context) {
  RuleResult check() {
    PauseSet stated = context.fulls(FullTrigger.EXPLICIT);
    PauseSet unexplained = context.fulls(FullTrigger.UNKNOWN);
    PauseSet fulls = stated.isEmpty() ? unexplained : stated;
    long period = context.hasClock() && fulls.size() >= 3 ? periodNanos(fulls) : 0;
    if (stated.isEmpty() && period == 0) {
      return Missing.CAUSES.when(!unexplained.isEmpty());
    }
    // RMI asks hourly, and did so every minute before JDK 6.
    LongPredicate near =
        usual -> Math.abs(period - usual) < usual / 20 + Math.min(usual / 2, fulls.longestNanos());
    boolean rmi = near.test(HOUR) || near.test(MINUTE);
    String caller = stated.isEmpty() ? "A timer, probably calling System.gc()," : "System.gc()";
    String hint = rmi ? ", which points to RMI's distributed garbage collection." : ".";
    boolean over =
        context.pauseGoal.isPresent() && fulls.longestNanos() > context.pauseLimitNanos();
    String title = caller + " forced " + count(fulls.size(), "full collection");
    FindingBuilder finding =
        FindingBuilder.warningIf(context.costly(fulls) || over, title)
            .summary(context.cost(fulls))
            .summaryIf(period > 0, "They come every " + duration(period) + hint)
            .summaryIf(stated.isEmpty(), "The log names no cause, but the heap was not full.")
            .pauses("Full collections", fulls)
            .mechanism(
                "System.gc() stops the application and collects the whole heap, whether or not it is full. The callers are usually RMI's timer, a library, or the JDK itself when direct buffers run short.")
            .remedy(remedy(rmi));
    return period > 0 ? finding.nanos("Period", period) : finding;
  }

  /** Zero if there is none. A timer keeps the starts regular, and a loop the gaps between them. */
  private static long periodNanos(PauseSet fulls) {
    long period = regularNanos(fulls, Pause::startNanos);
    long gap = regularNanos(fulls, Pause::endNanos);
    return period > 0 || gap == 0 ? period : gap + fulls.totalNanos() / fulls.size();
  }

  /** The median time from each to the start of the next, if two thirds are within 2% of it. */
  private static long regularNanos(PauseSet fulls, ToLongFunction<Pause> from) {
    var intervals = new long[fulls.size() - 1];
    Arrays.setAll(intervals, i -> fulls.get(i + 1).startNanos() - from.applyAsLong(fulls.get(i)));
    Arrays.sort(intervals);
    long median = intervals[intervals.length / 2];
    long regular =
        Arrays.stream(intervals).filter(nanos -> Math.abs(nanos - median) <= median / 50).count();
    return median >= SECOND && regular * 3 >= intervals.length * 2L ? median : 0;
  }

  private Remedy remedy(boolean rmi) {
    String caveat = " Avoid -XX:+DisableExplicitGC: direct buffers rely on such calls to be freed.";
    if (context.marksOldGeneration() || context.uses(Collector.SHENANDOAH)) {
      return Remedies.set(
          "Make these calls start a concurrent cycle instead." + caveat,
          Intent.Setting.CONCURRENT_EXPLICIT_GC);
    } else if (rmi) {
      return Remedies.set(
          "RMI's timer is the likely caller, so have it ask only once a day." + caveat,
          Intent.Setting.DAILY_RMI_GC,
          Intent.Setting.CONCURRENT_EXPLICIT_GC);
    }
    String how = ": set a breakpoint in Runtime.gc, or search the code and its libraries";
    String text =
        "Find the caller and remove the call%s. Under G1 such calls can start a concurrent cycle instead."
            .formatted(context.has(JdkTrait.RECORDS_CALLERS_OF_SYSTEM_GC) ? "" : how);
    return Remedies.investigate(text + caveat, Intent.Setting.CONCURRENT_EXPLICIT_GC);
  }
}
