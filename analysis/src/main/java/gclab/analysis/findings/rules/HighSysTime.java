package gclab.analysis.findings.rules;

import static gclab.parser.internal.Units.count;

import gclab.analysis.findings.FindingId;
import gclab.analysis.intent.Intent;
import gclab.parser.event.Pause;

/** Pauses spent in the kernel. */
record HighSysTime(RuleContext context) {
  RuleResult check() {
    if (HostDelays.lacksCpuTimes(context)) {
      return context.isPauseless() ? RuleResult.NOT_APPLICABLE : Missing.CPU_TIMES;
    }
    PauseSet pauses = HostDelays.beyondFirstTouch(context);
    if (!HostDelays.matters(context, pauses)) {
      return RuleResult.CLEAR;
    }
    return FindingBuilder.warning(count(pauses.size(), "pause") + " lost much time in the kernel")
        .summary(
            context.cost(pauses) + " The worst shows " + HostDelays.times(pauses.longest()) + ".")
        .pauses("Pauses", pauses)
        .stopped(pauses.stream().mapToLong(HighSysTime::lostNanos).sum())
        .infoUnlessSignificant(context)
        .because(FindingId.MEMORY_OVERCOMMIT)
        .mechanism(
            "Collecting needs almost no system calls, so kernel time in a pause is the handling of memory. The usual causes are swapping, and compaction for transparent huge pages.")
        .remedy(
            Remedies.investigate(
                "Check that the host does not swap (si and so in vmstat) and has memory for the whole process. On Linux, set transparent huge pages to madvise. Only once you know that the host has that memory, touch the heap at start-up, which takes its page faults out of the pauses.",
                Intent.Setting.PRE_TOUCH));
  }

  private static long lostNanos(Pause pause) {
    long nanos = pause.cpu().orElseThrow().sysNanos() + Math.max(0, HostDelays.lostNanos(pause));
    return Math.min(pause.durationNanos(), nanos);
  }
}
