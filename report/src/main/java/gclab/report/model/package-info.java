/** A report for people, free of any format: the text, HTML and PDF writers all draw it. */
@NullMarked
package gclab.report.model;

import org.jspecify.annotations.NullMarked;
