package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.SECOND;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Remedy;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.analysis.stats.LiveSet;
import gclab.analysis.stats.SpaceUse;
import gclab.parser.event.Cause;
import gclab.parser.event.Cycle;
import gclab.parser.event.Jvm;
import gclab.parser.event.Pause;
import gclab.parser.event.Space;

/** The rules about class metadata, which lived in PermGen before JDK 8. */
record Metaspace(RuleContext context) {
  private static final double LEAST_LEAK = 16.0 * MB;

  private boolean isPermGen() {
    return context.jvm().has(Jvm.Feature.PERM_GEN) || !context.has(JdkTrait.METASPACE);
  }

  String name() {
    return isPermGen() ? "PermGen" : "metaspace";
  }

  private String limitFlag() {
    return isPermGen() ? "MaxPermSize" : "MaxMetaspaceSize";
  }

  /** Zero if the log does not tell. */
  private long peakBytes() {
    return context.statistics.space(Space.METASPACE).map(SpaceUse::peakBytes).orElse(0L);
  }

  /** Twice the most that was used, and no less than an ordinary application needs. */
  private long ampleBytes() {
    return peakBytes() == 0 ? 256 * MB : Math.max(128 * MB, 2 * peakBytes());
  }

  Remedy largerLimit() {
    String then = " If it fills again, class loaders are leaking.";
    long known = Math.max(peakBytes(), context.flags.number(limitFlag()).orElse(0));
    return known == 0
        ? Remedies.set("Double -XX:" + limitFlag() + "." + then)
        : Remedies.set(
            "Raise the limit of " + name() + "." + then,
            new Intent.MetadataLimit(Math.max(ampleBytes(), 2 * known)));
  }

  /** Full collections, or cycle upon cycle, only to let class metadata grow. */
  RuleResult thresholdGc() {
    PauseSet fulls = context.fulls(FullTrigger.METADATA);
    CollectionsByCause concurrent =
        CollectionsByCause.by(context, cause -> cause.type() == Cause.Type.METADATA);
    FindingBuilder finding;
    if (!fulls.isEmpty()) {
      long peak = peakBytes();
      String when = context.atStartUp(fulls.get(fulls.size() - 1)) ? " at start-up" : "";
      String caused = count(fulls.size(), "full collection") + when;
      finding =
          FindingBuilder.warningIf(
                  fulls.totalNanos() >= SECOND
                      && context.isSignificant(fulls.totalNanos(), fulls.longestNanos()),
                  "Growth of " + name() + " caused " + caused)
              .summary(context.cost(fulls))
              .summaryIf(peak > 0, "Class metadata reached " + size(peak) + ".")
              .pauses("Full collections", fulls);
    } else if (concurrent.dominates() && concurrent.isCostly()) {
      finding = concurrent.finding("Class metadata caused " + concurrent.counted());
    } else {
      return Missing.CAUSES.when(!context.fulls(FullTrigger.UNKNOWN).isEmpty() && peakBytes() == 0);
    }
    return finding
        .because(FindingId.METASPACE_LEAK)
        .mechanism(
            "Before it lets class metadata pass a threshold, the JVM collects the heap in the hope of unloading classes. The threshold starts at about 21 MB and is raised only step by step.")
        .remedy(higherThreshold());
  }

  private Remedy higherThreshold() {
    long bytes = ampleBytes();
    String limit = limitFlag();
    boolean mayBeAtLimit = context.flags.isEmpty() && (context.marksOldGeneration() || isPermGen());
    String also = mayBeAtLimit ? " Raise -XX:" + limit + " too if it is lower." : "";
    String text = "Let " + name() + " grow to what is needed before it causes a collection." + also;
    return context.flags.number(limit).orElse(Long.MAX_VALUE) < bytes
        ? Remedies.set(text, new Intent.MetadataThreshold(bytes), new Intent.MetadataLimit(bytes))
        : Remedies.set(text, new Intent.MetadataThreshold(bytes));
  }

  /** Class metadata keeps growing, even through collections that can unload classes. */
  RuleResult leak() {
    if (context.floors().size() < RisingTrend.FEWEST_POINTS) {
      return Missing.oldCollections(context, RisingTrend.FEWEST_POINTS);
    } else if (context.floors().stream().filter(at -> bytesAt(at) > 0).count()
        < RisingTrend.FEWEST_POINTS) {
      return context.isLegacyLog() && context.hasGenerations()
          ? new Missing(
              "This JDK logs the size of class metadata only at full collections.",
              "-XX:+PrintHeapAtGC")
          : Missing.METASPACE;
    }
    RisingTrend rise = RisingTrend.in(context, Metaspace::bytesAt, LEAST_LEAK).orElse(null);
    // Reflection and lambdas add classes for hours; only growth well beyond that is a leak.
    if (rise == null || !rise.hasGrownByHalf()) {
      return RuleResult.CLEAR;
    }
    boolean ranOut = context.outOfMemory.filter(OutOfMemoryTrace::metadata).isPresent();
    long limit = context.flags.number(limitFlag()).orElse(0);
    double filled = Occupancy.share(rise.last().bytes(), limit);
    if (!rise.isLasting() && !ranOut && filled < 0.9) {
      return RuleResult.CLEAR;
    }
    String title = "Class metadata grew " + rise.describe(context);
    String reached = filled > 0 ? ", and has reached " + percent(filled) + " of its limit." : ".";
    return rise.addEvidence(context, FindingBuilder.criticalIf(ranOut || filled >= 0.9, title))
        .summary("What old collections leave in " + name() + " keeps rising" + reached)
        .stopped(context.fulls(FullTrigger.METADATA).totalNanos())
        .mechanism(
            "A class is unloaded only with its class loader, once nothing refers to either. Redeployments, scripts and generated proxies leak when one reference, often in a static field or thread-local, keeps each loader alive.")
        .remedy(
            Remedies.investigate(
                "The fault is in the application. Log which classes keep being loaded, then follow their loaders to a root in a heap dump.",
                Intent.Setting.LOG_CLASS_LOADING));
  }

  private static long bytesAt(LiveSet.Floor floor) {
    if (floor.event() instanceof Cycle cycle) {
      return cycle.metaspaceBytes().orElse(0);
    }
    return floor.event() instanceof Pause pause ? Occupancy.afterBytes(pause, Space.METASPACE) : 0;
  }
}
