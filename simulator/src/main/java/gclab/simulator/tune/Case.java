package gclab.simulator.tune;

import gclab.analysis.AnalysisOptions;
import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Diagnosis;
import gclab.analysis.findings.Finding;
import gclab.analysis.findings.FindingId;
import gclab.analysis.findings.Severity;
import gclab.analysis.flags.FlagLine;
import gclab.analysis.stats.Statistics;
import gclab.parser.BadInputException;
import gclab.parser.InputSummary;
import gclab.parser.Units;
import gclab.parser.event.Collector;
import gclab.parser.event.Run;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is known before anything is simulated: the log, its diagnosis and the user's limits.
 *
 * @param stated the flags that the log and the user give for the logged JVM
 */
record Case(
    Run run,
    Statistics statistics,
    Diagnosis diagnosis,
    TuneRequest request,
    FlagLine stated,
    Optional<MemoryLimit> memoryLimit) {
  static Case of(Run run, InputSummary input, TuneRequest request) {
    FlagLine stated = FlagLine.of(run.jvm().flags()).plus(FlagLine.parse(request.currentFlags()));
    var options =
        new AnalysisOptions(
            Optional.of(request.currentFlags()).filter(flags -> !flags.isBlank()),
            request.maxPause());
    RunAnalysis analysis = Analyzer.analyze(run, input, options);
    Optional<MemoryLimit> limit =
        request.memoryLimitBytes().stream()
            .mapToObj(bytes -> MemoryLimit.of(bytes, analysis.statistics()).requireRoomForHeap())
            .findFirst();
    var known = new Case(run, analysis.statistics(), analysis.diagnosis(), request, stated, limit);
    known.requireSoundLimits();
    return known;
  }

  int loggedJdk() {
    return stated.jdk().orElse(run.jvm().likelyJdk());
  }

  int targetJdk() {
    return request.jdk().orElse(loggedJdk());
  }

  /** The most heap that the user allows, if they said. */
  OptionalLong allowedHeapBytes() {
    long allowed =
        Math.min(
            request.maxHeapBytes().orElse(Long.MAX_VALUE),
            memoryLimit.map(MemoryLimit::heapBytes).orElse(Long.MAX_VALUE));
    return allowed == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(allowed);
  }

  /** A finding of more than passing interest. */
  Optional<Finding> trouble(FindingId id) {
    return diagnosis.find(id).filter(finding -> finding.severity() != Severity.INFO);
  }

  private void requireSoundLimits() {
    long maxHeap = request.maxHeapBytes().orElse(Long.MAX_VALUE);
    if (maxHeap < Heaps.SMALLEST_BYTES) {
      throw new BadInputException(
          "--max-heap is only "
              + Units.size((double) maxHeap)
              + ". Give at least "
              + Units.size((double) Heaps.SMALLEST_BYTES)
              + ", with its unit, as in 512m or 4g.");
    }
    Collector wanted = request.collector().orElse(null);
    if (wanted != null && !run.jvm().uses(wanted) && !Knobs.MODELLED.contains(wanted)) {
      throw new BadInputException(
          "gclab has no model of "
              + wanted.label()
              + ", so it cannot tune for it. Choose serial, parallel, cms or g1.");
    } else if (wanted == Collector.CMS && targetJdk() >= 14) {
      throw new BadInputException(
          "JDK " + targetJdk() + " has no CMS. Choose g1, or leave the collector open.");
    }
  }
}
