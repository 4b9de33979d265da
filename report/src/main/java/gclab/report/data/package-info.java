/** Writes results for programs, as JSON and CSV. */
@NullMarked
package gclab.report.data;

import org.jspecify.annotations.NullMarked;
