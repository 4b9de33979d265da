package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MILLISECOND;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.findings.Severity;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.Distribution;
import gclab.analysis.stats.SafepointTimes;
import gclab.analysis.stats.Tally;
import gclab.parser.event.Pause;
import gclab.parser.event.Safepoint;
import java.util.ArrayList;
import java.util.List;

/** The application was stopped for much longer than collections explain. */
record SafepointStall(RuleContext context) {
  private static final long LONG_STOP = 100 * MILLISECOND;
  private static final long ALARMING_STOP = 500 * MILLISECOND;

  /** A share of the run, for stops of any length. */
  private static final double ALARMING_SHARE = 0.05;

  /** A stop and its pause are stamped at different moments. */
  private static final long STAMP_ERROR = 20 * MILLISECOND;

  RuleResult check() {
    SafepointTimes times = context.statistics.safepoints().orElse(null);
    if (times == null) {
      return Missing.SAFEPOINTS;
    }
    // Without names or pauses, a stop may well be a collection.
    boolean unexplained = context.hidesPauses() && !context.bySafepoints();
    List<Safepoint> stalls = new ArrayList<>();
    long lostNanos = 0;
    long worstNanos = 0;
    Safepoint worst = null;
    if (times.stopped().maxNanos() >= LONG_STOP) {
      for (Safepoint stop : context.run.safepoints()) {
        long nanos = stop.durationNanos() < LONG_STOP ? 0 : beyondCollecting(stop);
        if (nanos >= LONG_STOP && nanos * 4 >= stop.durationNanos()) {
          stalls.add(stop);
          lostNanos += nanos;
          worst = nanos > worstNanos ? stop : worst;
          worstNanos = Math.max(worstNanos, nanos);
        }
      }
    }
    long allLostNanos = times.stopped().totalNanos() - context.statistics.pausedNanos();
    if (allLostNanos >= SECOND
        && allLostNanos > 2 * lostNanos
        && context.shareOfRun(allLostNanos)
            >= (unexplained ? HighGcOverhead.OVERALL : ALARMING_SHARE)) {
      return manyShortStops(times, allLostNanos, unexplained);
    }
    boolean alarming =
        worstNanos >= ALARMING_STOP
            || (!unexplained && stalls.size() >= 3 && context.shareOfRun(lostNanos) >= 0.01);
    if (worst == null || (!alarming && worstNanos < 2 * LONG_STOP)) {
      return RuleResult.CLEAR;
    }
    boolean slowToStop = worst.reachingNanos().orElse(0) * 2 >= worstNanos;
    String title =
        slowToStop
            ? "Threads took up to %s to reach a safepoint"
                .formatted(duration(worst.reachingNanos().orElse(0)))
            : "The application was stopped for up to "
                + duration(worstNanos)
                + (unexplained ? "" : " outside collections");
    FindingBuilder finding =
        worstNanos >= RuleContext.OUTAGE_NANOS
            ? new FindingBuilder(Severity.CRITICAL, title)
            : FindingBuilder.warningIf(alarming, title);
    String beyond = unexplained ? " in all." : " longer than any GC pause within.";
    String which =
        context.at(worst) + (worst.operation().isEmpty() ? "" : ", for " + worst.operation() + ",");
    return explain(finding, slowToStop, worst.operation())
        .summary(count(stalls.size(), "stop") + " lasted " + duration(lostNanos) + beyond)
        .summary("The worst" + which + " took " + duration(worst.durationNanos()) + ".")
        .count("Long stops", stalls.size())
        .nanos("Longest, without GC", worstNanos)
        .stopped(lostNanos)
        .longestOf(stalls);
  }

  private FindingBuilder manyShortStops(SafepointTimes times, long lostNanos, boolean unexplained) {
    Distribution stops = times.stopped();
    String costliest =
        times.byOperation().stream()
            .map(Tally::name)
            .filter(name -> !VmOperation.named(name).collects())
            .findFirst()
            .orElse("");
    double share = context.shareOfRun(lostNanos);
    String title = unexplained ? "Stops took " : "Stops other than collections took ";
    FindingBuilder finding =
        FindingBuilder.criticalIf(
            share >= HighGcOverhead.CRITICAL_SHARE, title + percent(share) + " of the run");
    boolean slowToStop = times.reaching().map(Distribution::totalNanos).orElse(0L) * 2 >= lostNanos;
    String gc =
        unexplained
            ? ""
            : ", of which GC pauses explain " + duration(stops.totalNanos() - lostNanos);
    return explain(finding, slowToStop, costliest)
        .summary(
            "%s safepoints stopped the application for %s%s."
                .formatted(count(stops.count()), duration(stops.totalNanos()), gc))
        .summaryIf(!costliest.isEmpty(), "The costliest other operation was " + costliest + ".")
        .count("Safepoints", stops.count())
        .stopped(lostNanos)
        .longestOf(context.run.safepoints());
  }

  private long beyondCollecting(Safepoint stop) {
    long nanos = stop.durationNanos();
    List<Pause> begun = context.pausesUntil(stop.endNanos());
    for (int i = begun.size() - 1;
        i >= 0 && nanos > 0 && begun.get(i).endNanos() >= stop.startNanos() - STAMP_ERROR;
        i--) {
      nanos -= begun.get(i).durationNanos();
    }
    // A stop that ends before the first pause may hold one that the log was cut in the middle of.
    boolean unseen =
        begun.isEmpty()
            && !context.hidesPauses()
            && (stop.operation().isEmpty() || VmOperation.named(stop.operation()).collects())
            && stop.equals(context.run.safepoints().get(0));
    return Math.max(unseen ? 0 : nanos, stop.reachingNanos().orElse(0));
  }

  private FindingBuilder explain(FindingBuilder finding, boolean slowToStop, String operation) {
    if (slowToStop) {
      return finding
          .mechanism(
              "A pause can begin only when every thread has reached a safepoint, and those that have stopped wait for the last. A long counted loop, a huge array copy, a page fault or a starved CPU holds it up.")
          .remedy(
              Remedies.investigate(
                  "Have the JVM name the threads that are late, then split the loop or copy that they are in.",
                  Intent.Setting.LOG_LATE_THREADS));
    }
    VmOperation known = VmOperation.named(operation);
    return finding
        .becauseIf(
            known == VmOperation.HEAP_DUMP || known == VmOperation.OUT_OF_MEMORY,
            FindingId.OUT_OF_MEMORY)
        .mechanism(
            "The JVM also stops all threads for thread dumps, deoptimisation, class redefinition and, in older releases, biased locks. These stops are as real as GC pauses but do not show among them.")
        .remedy(remedy(operation));
  }

  private Remedy remedy(String name) {
    VmOperation operation = VmOperation.named(name);
    if (operation == VmOperation.BIASED_LOCKS) {
      return Remedies.set(operation.advice, Intent.Setting.NO_BIASED_LOCKING);
    } else if (operation.collects()) {
      return Remedies.investigate(
          "The operation is a collection, so the rest of its time went on writing the log or on the host. "
              + HostDelays.CHECK);
    } else if (!name.isEmpty()) {
      return Remedies.investigate(
          operation == VmOperation.UNKNOWN
              ? "Find the tool or agent that asks for " + name + "."
              : operation.advice);
    }
    String text =
        "See which operations these are. Thread dumps and deadlock checks come from monitoring; if the operation is a collection, "
            + (context.hidesPauses()
                ? "only a GC log can say why it is long."
                : "the rest of its time went on writing the log or on the host.");
    return Remedies.investigate(text, Intent.Setting.LOG_SAFEPOINT_OPERATIONS);
  }
}
