/** Writes results for people and programs. */
@NullMarked
package gclab.report;

import org.jspecify.annotations.NullMarked;
