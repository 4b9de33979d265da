package gclab.analysis.findings.rules;

import static gclab.analysis.findings.rules.Phrases.percent;
import static gclab.parser.internal.Units.count;
import static gclab.parser.internal.Units.duration;
import static gclab.parser.internal.Units.number;

import gclab.analysis.findings.FindingId;
import gclab.analysis.intent.Intent;
import gclab.analysis.jvm.Ergonomics;
import gclab.analysis.stats.internal.HostUse;
import gclab.parser.event.Collector;
import gclab.parser.event.PauseKind;

/** GC threads were not running for much of their pauses. */
record GcCpuStarved(RuleContext context) {
  private static final int FEWEST_WORKERS = 4;

  /** A share of the workers, on average. */
  private static final double FEWEST_BUSY = 0.3;

  /** Shares of CPU periods: the first is mentioned, and the second needs no CPU times. */
  private static final double THROTTLED = 0.1, THROTTLED_HARD = 0.25;

  /** Throttling in a recording explains what CPU times show, and stands in for missing ones. */
  RuleResult check() {
    RuleResult found = byCpuTimes();
    HostUse host = HostUse.of(context.run);
    double share = host.throttledShare().orElse(0);
    double cores = host.quotaCores().orElse(0);
    String quota = cores > 0 ? " of " + number(cores) + " cores" : "";
    String measured =
        "The container used up its CPU quota%s in %s of its periods, and was held back for %s."
            .formatted(quota, percent(share), duration(host.throttledNanos().orElse(0)));
    String cure = "Raise the container's CPU limit, or take it off.";
    PauseSet slow = context.pauses.slow;
    if (found instanceof FindingBuilder finding && share >= THROTTLED) {
      return finding.summary(measured).share("Periods throttled", share).remedyAlso(cure);
    } else if (found instanceof Missing
        && share >= THROTTLED_HARD
        && HostDelays.matters(context, slow)) {
      return FindingBuilder.warning(
              "The container was throttled in " + percent(share) + " of its periods")
          .summary(measured + " A pause that runs into the quota waits for the next period.")
          .share("Periods throttled", share)
          .longestOf(slow)
          .mechanism(
              "A container that has used its share of CPU time is stopped until the next period, usually 100 ms on. GC threads use that share up quickly, as they all run at once.")
          .remedy(Remedies.investigate(cure));
    }
    return found;
  }

  private RuleResult byCpuTimes() {
    if (HostDelays.lacksCpuTimes(context)) {
      return context.isPauseless() ? RuleResult.NOT_APPLICABLE : Missing.CPU_TIMES;
    }
    PauseSet waited = context.hostDelays.waited();
    if (!HostDelays.matters(context, waited)) {
      return fewBusy();
    }
    long lostNanos = waited.stream().mapToLong(HostDelays::lostNanos).sum();
    return FindingBuilder.warning(
            "GC threads were kept waiting for %s in %s"
                .formatted(duration(lostNanos), count(waited.size(), "pause")))
        .summary(
            "Real time was far above the CPU time used. The worst pause%s shows %s."
                .formatted(context.at(waited.longest()), HostDelays.times(waited.longest())))
        .pauses("Pauses", waited)
        .stopped(lostNanos)
        .infoUnlessSignificant(context)
        .because(FindingId.MEMORY_OVERCOMMIT)
        .becauseIf(waited.isMostlyIn(context.hostDelays.inKernel()), FindingId.HIGH_SYS_TIME)
        .mechanism(
            "Real time above user and kernel time together means that no GC thread was running. They were waiting for a CPU, for swapped-out pages, or for a write to the log.")
        .remedy(
            Remedies.investigate(
                "Look at the host at those times: swapping (vmstat), a container's CPU throttling (cpu.stat), a busy hypervisor, or a slow disk under the log. If it swaps, a smaller heap helps; no other flag does."));
  }

  private RuleResult fewBusy() {
    long flagged = context.target.flags().number("ParallelGCThreads").orElse(0);
    int configured =
        context.uses(Collector.SERIAL) ? 1 : (int) Math.min(flagged, Integer.MAX_VALUE);
    // Short pauses are no evidence by themselves, since they hardly need their workers.
    int cpus = context.target.cpus().orElse(Integer.MAX_VALUE);
    boolean tooMany = configured > 2L * cpus;
    // Workers also stand idle while one of them does a step that cannot be shared.
    PauseSet parallel =
        (tooMany ? context.pauses.young : context.pauses.slow)
            .where(
                pause ->
                    pause.kind() == PauseKind.YOUNG
                        && pause.cpu().filter(cpu -> cpu.realNanos() > 0).isPresent()
                        && pause.workers().orElse(configured) >= FEWEST_WORKERS
                        && Bottleneck.in(pause).isEmpty());
    if (parallel.size() < 10 || context.shareOfPauses(parallel.totalNanos()) < 0.25) {
      return RuleResult.CLEAR;
    }
    double workers = parallel.median(pause -> pause.workers().orElse(configured));
    double busy =
        parallel.median(
            pause ->
                Occupancy.share(HostDelays.cpuNanos(pause), pause.cpu().orElseThrow().realNanos()));
    // Below one, the CPU times of such short pauses have only been rounded away.
    if (busy > FEWEST_BUSY * workers || (tooMany && busy < 1)) {
      return RuleResult.CLEAR;
    }
    long running = Math.max(tooMany ? Ergonomics.defaultThreads(cpus) : 0, Math.round(busy));
    return FindingBuilder.warning(
            "Only " + number(busy) + " of " + number(workers) + " GC threads ran at a time")
        .summary(
            "That is the typical ratio of CPU time to real time in %s young pauses. The longest shows %s."
                .formatted(count(parallel.size()), HostDelays.times(parallel.longest())))
        .pauses("Pauses", parallel)
        .infoUnlessSignificant(context)
        .mechanism(
            "The JVM starts GC threads for the CPUs that it sees, which may be more than a container's quota or a shared host gives it. They then take turns, and wait for each other.")
        .remedy(
            Remedies.tune(
                "Give the JVM the CPUs that it sees, or use only as many threads as can run.",
                new Intent.ParallelThreads((int) Math.max(2, running))));
  }
}
