/** Says what is wrong with a run: the verdict, the findings, their evidence and their remedies. */
@NullMarked
package gclab.analysis.findings;

import org.jspecify.annotations.NullMarked;
