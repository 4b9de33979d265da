/** Decides what a report says about each kind of result, and in which order. */
@NullMarked
package gclab.report.compose;

import org.jspecify.annotations.NullMarked;
