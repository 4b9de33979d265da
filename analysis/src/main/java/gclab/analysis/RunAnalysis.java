package gclab.analysis;

import gclab.analysis.findings.Diagnosis;
import gclab.analysis.stats.Statistics;
import gclab.parser.event.Run;

/** One JVM's events, their figures, and what is wrong. */
public record RunAnalysis(Run run, Statistics statistics, Diagnosis diagnosis) {}
