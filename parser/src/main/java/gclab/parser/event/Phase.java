package gclab.parser.event;

/** A timed part of a pause, under the JVM's name for it. A pause's phases do not overlap. */
public record Phase(String name, long durationNanos) {}
