/**
 * What a GC log says, as immutable values. Real and simulated runs share these types. Times are
 * nanoseconds on the run's {@link gclab.parser.event.Timeline}; what a log does not say is absent.
 */
@NullMarked
package gclab.parser.event;

import org.jspecify.annotations.NullMarked;
