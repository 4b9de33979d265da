/** Writes a report for a terminal, and makes foreign text harmless. */
@NullMarked
package gclab.report.text;

import org.jspecify.annotations.NullMarked;
