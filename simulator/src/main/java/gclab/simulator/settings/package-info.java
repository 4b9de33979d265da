/** Turns flags, a release and a machine into the sizes and switches that a JVM would run with. */
@NullMarked
package gclab.simulator.settings;

import org.jspecify.annotations.NullMarked;
