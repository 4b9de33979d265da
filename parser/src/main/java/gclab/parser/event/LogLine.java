package gclab.parser.event;

/** What a JVM wrote on one line of a file, and that line's number, from 1. */
public record LogLine(long number, String text) {}
