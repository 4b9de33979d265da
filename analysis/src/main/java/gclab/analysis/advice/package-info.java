/** What advice is measured by: the goals' objectives, round heap sizes and a process's memory. */
@NullMarked
package gclab.analysis.advice;

import org.jspecify.annotations.NullMarked;
