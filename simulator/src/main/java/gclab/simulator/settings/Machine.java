package gclab.simulator.settings;

/** What ergonomics starts from. */
public record Machine(int jdk, int cpus, double memoryMb) {}
