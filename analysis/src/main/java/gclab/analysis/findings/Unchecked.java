package gclab.analysis.findings;

/**
 * A rule for which the log lacks the evidence.
 *
 * @param reason what is missing, as a sentence
 * @param needs the logging flags for that JDK that would supply it; where no flag can, a few words
 *     such as "a longer log"
 */
public record Unchecked(FindingId id, String reason, String needs) {}
