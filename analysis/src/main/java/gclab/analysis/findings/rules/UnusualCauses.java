package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.GB;
import static gclab.parser.internal.Units.MB;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.size;

import gclab.analysis.findings.FindingId;
import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.intent.Intent;
import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import java.util.List;
import java.util.Set;

/** The rules for collections that start although eden is not full, one for each cause. */
record UnusualCauses(RuleContext context) {
  /** With tiered compilation, which is the default. */
  private static final long USUAL_CODE_CACHE = 240 * MB;

  private static final long LARGEST_CODE_CACHE = 2 * GB;

  /** The other periodic causes end with warm-up, or keep their own cost to 2% of the time. */
  private static final Set<String> TIMERS =
      Set.of("G1 Periodic Collection", "Timer", "Time since last GC");

  /** Collections that the JVM starts in order to free compiled code. */
  RuleResult codeCache() {
    CollectionsByCause all =
        CollectionsByCause.by(context, cause -> cause.type() == Cause.Type.CODE_CACHE);
    // Under a tenth of the cache is free. One or two can come from a burst of compilation.
    int urgent =
        CollectionsByCause.by(context, cause -> cause.text().equals("CodeCache GC Aggressive"))
            .size();
    if (all.fulls().isEmpty() && !all.dominates() && urgent < 3) {
      return RuleResult.CLEAR;
    }
    String title =
        urgent >= Math.min(3, all.size())
            ? "A nearly full code cache forced "
            : "Growth of compiled code caused ";
    long bytes = context.flags.number("ReservedCodeCacheSize").orElse(USUAL_CODE_CACHE);
    return all.evidenceFor(
            FindingBuilder.warningIf(urgent >= 3 || all.isCostly(), title + all.counted()))
        .mechanism(
            "From JDK 20 only a collection of the whole heap frees compiled code. The JVM starts one when that code has grown by a share of the cache, and again and again once the cache is nearly full.")
        .remedy(
            bytes >= LARGEST_CODE_CACHE
                ? Remedies.investigate(
                    "The code cache is as large as it can be, so find what keeps generating code.")
                : Remedies.set(
                    "Raise the code cache, or take out a flag that has made it small. If it fills again, the application keeps generating code; jcmd PID Compiler.codecache shows its use.",
                    new Intent.CodeCache(2 * bytes)));
  }

  /** G1 keeps collecting early, for fear of an evacuation failure. */
  RuleResult preventive() {
    CollectionsByCause all = CollectionsByCause.by(context, Cause::isPreventive);
    if (!all.dominates()) {
      boolean can = context.uses(Collector.G1) && context.has(JdkTrait.G1_PREVENTIVE_COLLECTIONS);
      return can || all.size() > 0 ? RuleResult.CLEAR : RuleResult.NOT_APPLICABLE;
    }
    return all.finding("G1 ran " + count(all.size(), "preventive collection"))
        .summary("Each freed about " + size(all.pauses().medianOf(Occupancy::freedBytes)) + ".")
        .because(CauseGrouping.FULL_HEAP)
        .because(FindingId.EVACUATION_FAILURE)
        .mechanism(
            "G1 starts a young collection early when it predicts that the survivors will not fit in the free regions. The prediction is often far too high, and then each collection frees little and the next follows at once.")
        .remedy(
            Remedies.set(
                "Turn preventive collections off; JDK 21 no longer has them. If evacuation failures then appear, the heap is too small.",
                Intent.Setting.NO_PREVENTIVE_GC));
  }

  /** A collector's own timer starts collections that cost real time. */
  RuleResult periodic() {
    CollectionsByCause all = CollectionsByCause.by(context, cause -> TIMERS.contains(cause.text()));
    if (all.fulls().isEmpty() && !all.isCostly()) {
      return RuleResult.CLEAR;
    }
    String flag =
        context.uses(Collector.G1)
            ? "-XX:G1PeriodicGCInterval"
            : context.uses(Collector.ZGC)
                ? "-XX:ZCollectionInterval"
                : "-XX:ShenandoahGuaranteedGCInterval";
    List<String> given = context.flagsLike(flag + ".*");
    var remove = new Intent.Remove(given.isEmpty() ? List.of(flag) : given);
    return all.finding("The collector's timer started " + all.counted())
        .mechanism(
            "A timer collects the whole heap whether or not it is full, to return memory or to process references. Each time costs as much as there is live data.")
        .remedy(
            all.fulls().isEmpty()
                ? Remedies.set("Take " + flag + " out, or set it to several minutes.", remove)
                : Remedies.set(
                    "Make the timer start a concurrent cycle instead.",
                    Intent.Setting.CONCURRENT_PERIODIC_GC));
  }
}
