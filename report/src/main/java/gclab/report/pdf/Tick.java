package gclab.report.pdf;

/** A labelled place on an axis. */
public record Tick(double value, String label) {}
