package gclab.simulator.workload;

/** An application under one load: all that a collector's model is given besides its JVM. */
public record Workload(
    Application application, LoadProfile load, Retention retention, CostResiduals pace) {}
