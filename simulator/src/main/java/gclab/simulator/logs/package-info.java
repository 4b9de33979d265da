/** Writes a simulated run as the GC log that its JDK would have written. */
@NullMarked
package gclab.simulator.logs;

import org.jspecify.annotations.NullMarked;
