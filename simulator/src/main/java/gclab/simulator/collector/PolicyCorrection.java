package gclab.simulator.collector;

/**
 * Something about a collector at work that no flag sets and a model of bytes cannot foresee.
 *
 * @param usual its value unless a log shows another
 * @param sentence says what another value means, which stands for the {@code %s}
 */
public record PolicyCorrection(double usual, String sentence) {}
