/** Writes a report as one self-contained page. */
@NullMarked
package gclab.report.html;

import org.jspecify.annotations.NullMarked;
