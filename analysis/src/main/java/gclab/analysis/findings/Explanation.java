package gclab.analysis.findings;

/** What holds for a kind of finding in any log, in plain text. */
public record Explanation(String meaning, String threshold, String remedy) {}
