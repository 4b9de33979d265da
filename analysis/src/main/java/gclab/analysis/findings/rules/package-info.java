/** One small rule for each finding, and the facts about a run that the rules share. */
@NullMarked
package gclab.analysis.findings.rules;

import org.jspecify.annotations.NullMarked;
