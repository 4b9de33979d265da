package gclab.simulator;

/**
 * One question and its answer.
 *
 * @param flags as typed
 */
public record Scenario(String flags, Answer<Prediction> prediction) {}
