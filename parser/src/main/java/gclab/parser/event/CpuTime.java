package gclab.parser.event;

/** CPU time of the whole process during a pause. The JVM logs these in steps of 10 ms. */
public record CpuTime(long userNanos, long sysNanos, long realNanos) {}
