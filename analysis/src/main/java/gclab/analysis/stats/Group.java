package gclab.analysis.stats;

/** The durations that share a name, such as a cause. */
public record Group(String name, Distribution durations) {}
