package gclab.app.serve.work;

import gclab.analysis.Analyzer;
import gclab.analysis.RunAnalysis;
import gclab.analysis.findings.Verdict;
import gclab.analysis.window.ChosenRun;
import gclab.parser.GcLog;
import gclab.parser.event.Collector;
import gclab.parser.event.Jvm;
import gclab.report.compose.AnalysisDocument;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the list says about a log.
 *
 * @param madeBy gclab's version, since another may judge differently
 * @param verdict that of the worst run
 * @param collector that of the longest run, as is {@code jdk}
 */
public record Summary(
    String madeBy,
    Verdict verdict,
    int runs,
    long pauses,
    @Nullable Collector collector,
    @Nullable Integer jdk) {
  private static final String VERSION =
      Objects.requireNonNullElse(Summary.class.getPackage().getImplementationVersion(), "source");

  public Summary {
    // It is read from a file, which may be damaged.
    Objects.requireNonNull(verdict.status());
    Objects.requireNonNull(verdict.sentence());
  }

  static Summary of(GcLog log) {
    List<RunAnalysis> runs = Analyzer.analyze(log).runs();
    int worst =
        Collections.max(
            IntStream.range(0, runs.size()).boxed().toList(),
            Comparator.comparing(runs::get, AnalysisDocument.IMPORTANCE));
    Verdict verdict = runs.get(worst).diagnosis().verdict();
    Jvm jvm = ChosenRun.of(log, null).run().jvm();
    return new Summary(
        VERSION,
        runs.size() == 1
            ? verdict
            : new Verdict(verdict.status(), "Run " + (worst + 1) + ": " + verdict.sentence()),
        runs.size(),
        log.runs().stream().mapToLong(run -> run.pauses().size()).sum(),
        jvm.collector().orElse(null),
        jvm.jdk().isPresent() ? Integer.valueOf(jvm.jdk().getAsInt()) : null);
  }

  static Summary unreadable(String reason) {
    return new Summary(VERSION, new Verdict(Verdict.Status.UNKNOWN, reason), 0, 0, null, null);
  }

  boolean isCurrent() {
    return VERSION.equals(madeBy);
  }
}
