package gclab.simulator;

import gclab.parser.event.Collector;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a JVM runs with, once its flags and ergonomics have been applied.
 *
 * @param flags the heap and GC flags in effect, ready to paste; what ergonomics chose is left out
 * @param gcThreads the most threads that work in a pause
 * @param maxYoungBytes the most that the young generation may grow to
 * @param regionBytes under G1 only
 */
public record Settings(
    Collector collector,
    int jdk,
    List<String> flags,
    int cpus,
    int gcThreads,
    long initialHeapBytes,
    long maxHeapBytes,
    long maxYoungBytes,
    OptionalLong regionBytes) {
  public Settings {
    flags = List.copyOf(flags);
  }
}
