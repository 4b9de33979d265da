/** Turns runs into chart descriptions of bounded size. */
@NullMarked
package gclab.report.chart;

import org.jspecify.annotations.NullMarked;
