/**
 * What findings ask of a JVM, and the one place that makes flags of it for a release and collector.
 */
@NullMarked
package gclab.analysis.intent;

import org.jspecify.annotations.NullMarked;
