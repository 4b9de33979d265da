/** Writes a report for paper, with no browser, display or installed font. */
@NullMarked
package gclab.report.pdf;

import org.jspecify.annotations.NullMarked;
